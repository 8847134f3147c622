// What is guessed for a shader, and how a scene's choices replace it. No device is needed.

#include "renderer/scene/files.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

Meaning meaning_of(const std::string& member) {
  const Pipeline pipeline("struct U { " + member + R"( }
    @group(0) @binding(0) var<uniform> u: U;
    @fragment fn main() { _ = u; })");
  return pipeline.inputs.buffers[0].fields[0].meaning;
}

DrawInput draw_of(const std::string& body, const std::string& globals = "") {
  return *Pipeline(globals +
                   "@vertex fn main(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32)"
                   " -> @builtin(position) vec4f {" +
                   body + "}")
              .inputs.draw;
}

constexpr std::string_view lights = R"(
  struct Light { position: vec3f, color: vec3f, power: f16 }
  struct World { numLights: u32, tint: vec4f, seconds: f32, lights: array<Light> }
  @group(0) @binding(0) var<storage> world: World;
  @group(0) @binding(1) var image: texture_2d<f32>;
  @fragment fn main() { _ = world.tint; _ = image; })";

Pipeline lit(const std::string& toml = "") {
  return Pipeline("enable f16;" + std::string(lights), toml);
}

TEST_CASE("names suggest meanings, in any style") {
  const std::pair<std::string, Meaning> cases[] = {
      {"iTime: f32", Meaning::time},
      {"deltaTime: f32", Meaning::delta_time},
      {"u_resolution: vec2f", Meaning::resolution},
      {"MOUSE: vec4f", Meaning::mouse},
      {"baseColorFactor: vec4f", Meaning::color},
      {"lightPos: vec3f", Meaning::light_position},
      {"cameraPosition: vec3f", Meaning::camera_position},
      {"uMVPMatrix: mat4x4f", Meaning::model_view_projection},
      {"invViewProj: mat4x4f", Meaning::inverse_view_projection},
      {"clip_from_world: mat4x4f", Meaning::view_projection},
      {"world_from_view: mat4x4f", Meaning::inverse_view},
      {"objectToWorld: mat4x4f", Meaning::model},
      {"light_view_proj: mat4x4f", Meaning::light_view_projection},
      {"normalMatrix: mat3x3f", Meaning::identity},
      {"camera_target: vec3f", Meaning::camera_target},
      {"fogEnd: f32", Meaning::large},
      {"MAX_STEPS: u32", Meaning::many},
      {"rotation: vec4f", Meaning::no_rotation},
      {"lifetime: f32", Meaning::half},
  };
  for (const auto& [member, meaning] : cases) {
    INFO(member);
    CHECK(spelling(meaning_of(member)) == spelling(meaning));
  }
}

TEST_CASE("a matrix and its inverse agree, and the camera looks at the origin") {
  const Pipeline pipeline(R"(
    struct U { viewProj: mat4x4f, viewProjInverse: mat4x4f, eye: vec3f }
    @group(0) @binding(0) var<uniform> u: U;
    @fragment fn main() { _ = u; })",
                          "[camera]\nyaw = 90\npitch = 0\ndistance = 5");
  const Numbers m = pipeline.field("u.viewProj").value;
  const Numbers inverse = pipeline.field("u.viewProjInverse").value;
  for (size_t i = 0; i < 16; ++i) {
    double product = 0;
    for (size_t k = 0; k < 4; ++k) {
      product += m[k * 4 + i % 4] * inverse[i / 4 * 4 + k];
    }
    CHECK(product == doctest::Approx(i % 5 == 0 ? 1 : 0).epsilon(1e-4));
  }
  CHECK(m[12] == doctest::Approx(0));
  CHECK(m[15] == doctest::Approx(5));
  CHECK(pipeline.field("u.eye").value[0] == doctest::Approx(5));
  CHECK(pipeline.inputs.uses_camera);
  CHECK_FALSE(pipeline.inputs.uses_time);
}

TEST_CASE("a count matches its array, and every guess is labelled") {
  const Pipeline guessed = lit();
  CHECK(guessed.inputs.buffers[0].elements == 4U);
  CHECK(guessed.field("world.numLights").value == Numbers{4});
  CHECK(guessed.field("world.tint").widget == Widget::color);
  CHECK(guessed.inputs.uses_time);
  CHECK(std::ranges::count(guessed.inputs.buffers[0].fields, "", &InputField::guess) == 0);
  CHECK(guessed.inputs.textures[0].texture.levels == 9);
  CHECK(lit("[buffers]\nworld = { elements = 2 }").field("world.numLights").value == Numbers{2});
}

TEST_CASE("a scene's values win, the narrower path over the wider") {
  const Pipeline pipeline = lit(R"([values]
    "world.lights[1].color" = [1, 2, 3]
    "world.lights[].color" = 0.5
    "world.lights[].power" = [1, 2, 3, 4]
    world.tint.g = 9
    world.seconds = 7
    [meanings]
    "world.lights[].position" = "one")");
  CHECK(pipeline.field("world.lights[0].color").value == Numbers{0.5, 0.5, 0.5});
  CHECK(pipeline.field("world.lights[1].color").value == Numbers{1, 2, 3});
  CHECK(pipeline.field("world.lights[1].color").guess.empty());
  CHECK(pipeline.field("world.lights[3].position").value == Numbers{1, 1, 1});
  CHECK(pipeline.field("world.tint").value[1] == 9);
  CHECK_FALSE(pipeline.inputs.uses_time);
  CHECK(pipeline.inputs.unused.empty());
  // The third light's power is the half 3.0, at 48 + 2 * 32 + 28.
  CHECK(pipeline.inputs.buffers[0].bytes.as<uint16_t>()[70] == 0x4200);
}

TEST_CASE("choices that no longer fit are set aside with the reason") {
  const Pipeline pipeline =
      lit("[values]\nworld.gone = 1\nworld.tint = [1, 2]\nworld.numLights = -1\n"
          "[textures]\nphoto = { pattern = \"sky\" }");
  CHECK(pipeline.inputs.unused ==
        ByName<std::string>{{"world.gone", "the pipeline uses no such member or attribute"},
                            {"world.tint", "it takes 4 numbers, not 2"},
                            {"world.numLights", "-1 is not a value of type u32"},
                            {"photo", "the pipeline uses no such texture"}});
  CHECK(pipeline.field("world.numLights").value == Numbers{4});
}

TEST_CASE("a new frame shares what has not changed") {
  const Pipeline pipeline = lit();
  Scene later = pipeline.inputs.scene;
  later.clock.time = 3;
  const Inputs next = value_of(make_inputs(pipeline.plan, later, &pipeline.inputs));
  CHECK(next.textures[0].texture.texels.data() ==
        pipeline.inputs.textures[0].texture.texels.data());
  CHECK(next.buffers[0].bytes.as<float>()[8] == 3);
  CHECK(next.buffers[0].bytes == value_of(make_inputs(pipeline.plan, later)).buffers[0].bytes);
}

TEST_CASE("an edit shares the textures that are still the same, and no others") {
  const Pipeline pipeline = lit();
  const Pipeline edited(R"(
    @group(0) @binding(0) var sky: texture_2d<f32>;
    @group(0) @binding(1) var renamed: texture_2d<f32>;
    @fragment fn main() { _ = sky; _ = renamed; })");
  const Inputs next =
      value_of(make_inputs(edited.plan, edited.inputs.scene, &pipeline.inputs, false));
  CHECK(next.textures[0].texture == edited.inputs.textures[0].texture);
  CHECK(next.textures[1].texture.texels.data() ==
        pipeline.inputs.textures[0].texture.texels.data());
}

TEST_CASE("rows are found by index as they are by path") {
  const Pipeline pipeline = lit();
  const BufferInput& buffer = pipeline.inputs.buffers[0];
  const BufferRows rows("world", buffer.type, buffer.bytes.size() + 5);
  const std::vector<BufferRow> all = rows.find("world");
  REQUIRE(rows.size() == 3 + 4 * 3);
  REQUIRE(all.size() == rows.size());
  for (size_t i = 0; i < all.size(); ++i) {
    CHECK(rows[i].path == all[i].path);
    CHECK(rows[i].offset == all[i].offset);
  }
  CHECK(rows[7].path == "world.lights[1].color");
  CHECK(rows[7].offset == 48 + 32 + 16);
  for (const char* path :
       {"world.lights[4]", "world.lights[", "world.tint.q", "worldly", "world."}) {
    CHECK(rows.find(path).empty());
  }
}

TEST_CASE("the draw call fits what the shader does with its indices") {
  CHECK(draw_of("return vec4f(f32((v << 1) & 2), f32(v & 2), 0, 1);").call == DrawCall{3});
  CHECK(draw_of("let k = v; return array<vec4f, 36>()[k];").call == DrawCall{36});
  CHECK(draw_of("return vec4f(f32(v & 1), f32(v >> 1), 0, 1);").topology ==
        Topology::triangle_strip);
  CHECK(draw_of("return array<vec4f, 6>()[v] + at[i];",
                "@group(0) @binding(0) var<uniform> at: array<vec4f, 5>;")
            .call == DrawCall{6, 5});
  CHECK(draw_of("return array<vec4f, 6>()[v % 6] + at[v / 6];",
                "@group(0) @binding(0) var<uniform> at: array<vec4f, 5>;")
            .call == DrawCall{30});
  CHECK(draw_of("return mvp * points[v];", R"(
    @group(0) @binding(0) var<uniform> mvp: mat4x4f;
    @group(0) @binding(1) var<storage> points: array<vec4f>;)")
            .call == DrawCall{36});
}

TEST_CASE("attributes come from a mesh, and a matrix's columns from the instance") {
  const Pipeline pipeline(R"(
    @group(0) @binding(0) var<uniform> camera: mat4x4f;
    @vertex fn main(@location(0) p: vec3f, @location(1) aNormal: vec3f,
                    @location(4) model_0: vec4f, @location(5) model_1: vec4f,
                    @location(6) model_2: vec4f, @location(7) model_3: vec4f) -> @builtin(position) vec4f {
      return camera * mat4x4(model_0, model_1, model_2, model_3) * vec4f(p, 1);
    })");
  const DrawInput& draw = *pipeline.inputs.draw;
  CHECK(draw.shape == MeshShape::sphere);
  CHECK(draw.call.instances == 9);
  CHECK(draw.attributes[0].meaning == Meaning::position);
  CHECK_FALSE(draw.attributes[1].per_instance);
  CHECK(draw.attributes[5].per_instance);
  CHECK(draw.attributes[5].value[3] == 1);
  CHECK(draw.attributes[3].value[0] == 0);
  CHECK(covered_pixels(pipeline.run()) > 50);
}

TEST_CASE("overrides without a default are guessed, and the dispatch covers the data") {
  const std::string wgsl = R"(
    override group: u32;
    @id(7) override gain = 2.5;
    @group(0) @binding(0) var<storage, read_write> data: array<f32>;
    @compute @workgroup_size(group) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= gain; })";
  const Pipeline guessed(wgsl);
  CHECK(guessed.field("group").value == Numbers{8});
  CHECK_FALSE(guessed.field("group").guess.empty());
  CHECK(guessed.field("gain").value == Numbers{2.5});
  CHECK(guessed.inputs.dispatch->workgroups == std::array{128U, 1U, 1U});

  const Pipeline chosen(wgsl,
                        "[overrides]\ngroup = 1\n7 = 10\ngone = 1\n[values]\ndata = [1, 2, 3]");
  CHECK(chosen.run().result.buffers[0].as<float>() == std::vector<float>{10, 20, 30});
}

TEST_CASE("a resource that both stages use is one input, under its own name") {
  const Pipeline pipeline(R"(
@group(0) @binding(0) var<uniform> tint: vec4f;
@vertex fn vs() -> @builtin(position) vec4f { return tint; }
@fragment fn fs() -> @location(0) vec4f { return tint; })",
                          "values.tint = [1, 2, 3, 4]");
  CHECK(pipeline.inputs.buffers.size() == 1);
  CHECK(pipeline.field("tint").value == Numbers{1, 2, 3, 4});
}

TEST_CASE("a buffer past the limit, or too small a file, is refused") {
  const Pipeline pipeline = lit();
  Scene scene = pipeline.inputs.scene;
  scene.buffers["world"] = {.elements = 4000000000};
  check_fails(make_inputs(pipeline.plan, scene), FailureKind::usage, "the limit is 256 MiB");
  scene.buffers["0:0"] = {"a.bin", Blob::of(std::string_view("abcd"))};
  check_fails(make_inputs(pipeline.plan, scene), FailureKind::usage,
              "a.bin has 4 bytes, but 'world'");
}

TEST_CASE("a file that holds no whole number of elements is pointed out") {
  Scene scene = scene_of();
  scene.buffers["points"] = {"a.bin", Blob::of(std::vector<float>(9))};
  const Pipeline pipeline(R"(
    @group(0) @binding(0) var<storage> points: array<vec3f>;
    @compute @workgroup_size(1) fn main() { _ = points[0]; })",
                          scene);
  CHECK(pipeline.run().warnings.at(0).message ==
        "the file for 'points' ends 4 bytes into an element; they lie 16 bytes apart");
}

}  // namespace
}  // namespace shadestep::test
