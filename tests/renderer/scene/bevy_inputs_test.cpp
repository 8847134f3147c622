// Bindings that are laid out as Bevy's get a mesh, a camera and a light.

#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

constexpr std::string_view as_in_bevy = R"(
  struct Grading { exposure: f32, post_saturation: f32 }
  struct Eye {
    clip_from_world: mat4x4f, unjittered_clip_from_world: mat4x4f,
    exposure: f32, viewport: vec4f, color_grading: Grading,
  }
  struct Instance {
    world_from_local: mat3x4f,
    local_from_world_transpose_a: mat2x4f, local_from_world_transpose_b: f32,
  }
  struct Sun { color: vec4f, direction_to_light: vec3f, flags: u32, cascades_overlap_proportion: f32 }
  struct Suns { directional_lights: array<Sun, 10>, n_directional_lights: u32, n_rect_lights: u32 }
  struct Clusters { data: array<array<vec4u, 2>> }
  @group(0) @binding(0) var<uniform> view: Eye;
  @group(0) @binding(1) var<uniform> lights: Suns;
  @group(0) @binding(2) var<storage> cluster_offsets_and_counts: Clusters;
  @group(0) @binding(3) var dt_lut_texture: texture_3d<f32>;
  @group(0) @binding(4) var dt_lut_sampler: sampler;
  @group(2) @binding(0) var<storage> mesh: array<Instance>;

  struct Out { @builtin(position) at: vec4f, @location(0) normal: vec3f }
  @vertex fn vertex(@builtin(instance_index) i: u32, @location(0) position: vec3f,
                    @location(1) normal: vec3f) -> Out {
    let a = mesh[i].local_from_world_transpose_a;
    let turn = mat3x3(a[0].xyz, vec3(a[0].w, a[1].xy), vec3(a[1].zw, mesh[i].local_from_world_transpose_b));
    return Out(view.clip_from_world * vec4(vec4(position, 1) * mesh[i].world_from_local, 1), turn * normal);
  }
  @fragment fn fragment(in: Out) -> @location(0) vec4f {
    var light = vec3f(cluster_offsets_and_counts.data[0][0].xyz);
    for (var i = 0u; i < lights.n_directional_lights; i++) {
      let sun = lights.directional_lights[i];
      light += sun.color.rgb * max(dot(in.normal, sun.direction_to_light), 0) * view.exposure;
    }
    return textureSampleLevel(dt_lut_texture, dt_lut_sampler, light / (light + 1), 0);
  })";

TEST_CASE("Bevy's bindings light one mesh") {
  const Pipeline pipeline(as_in_bevy, "size = [40, 32]");
  CHECK(pipeline.inputs.draw->call.instances == 1);
  CHECK(pipeline.field("view.viewport").value == Numbers{0, 0, 40, 32});
  CHECK(pipeline.field("view.color_grading.exposure").value == Numbers{0});
  CHECK(pipeline.field("lights.n_rect_lights").value == Numbers{0});
  CHECK(pipeline.field("cluster_offsets_and_counts.data[0][0]").value == Numbers{0, 0, 0, 0});
  const Texture picture = pipeline.run().outputs.at(0).texture;
  CHECK(texel_at(picture, 20, 16)[1] > 0.65);
  CHECK(texel_at(picture, 20, 12)[1] > texel_at(picture, 20, 20)[1]);
}

TEST_CASE("a scene's meaning replaces Bevy's") {
  const Pipeline pipeline(as_in_bevy,
                          "[meanings]\n\"lights.directional_lights[].color\" = \"half\"");
  const InputField color = pipeline.field("lights.directional_lights[0].color");
  CHECK(color.value[0] == 0.5);
  CHECK(color.guess.empty());
}

TEST_CASE("Bevy's 2D materials fill the picture, and its 3D ones get a mesh") {
  const auto shape = [](const std::string& more) {
    return Pipeline(
               "struct In { @location(0) world_position: vec4f, @location(1) world_normal: vec3f,"
               "@location(2) uv: vec2f, " +
               more + "} @fragment fn main(in: In) { _ = in.uv; }")
        .inputs.draw->shape;
  };
  CHECK(shape("") == MeshShape::screen);
  CHECK(shape("@location(6) @interpolate(flat) instance_index: u32") == MeshShape::sphere);
}

}  // namespace
}  // namespace shadestep::test
