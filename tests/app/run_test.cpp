// `shadestep run`, as a script uses it.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "renderer/image/image_file.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

constexpr std::string_view doubling = R"(
  @group(0) @binding(3) var<storage, read_write> data: array<u32>;
  @group(1) @binding(0) var<storage> spare: u32;
  @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= 2; })";

constexpr std::string_view tinting = R"(
  struct Params { tint: vec4f }
  @group(0) @binding(0) var<uniform> params: Params;
  @group(0) @binding(1) var image: texture_2d<f32>;
  @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
    return params.tint * textureLoad(image, vec2u(p.xy), 0);
  })";

Finished run(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "run");
  return run_shadestep(std::move(arguments), {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
}

void check_refused(const Finished& finished, int status, std::string_view words) {
  INFO(finished.err);
  CHECK(finished.status == status);
  CHECK(finished.err.find(words) != std::string::npos);
}

TEST_CASE("a flag's image replaces the scene's under either key, and stays sRGB") {
  const Scratch scratch;
  const std::string shader = scratch.write("a.wgsl", R"(
    @group(0) @binding(0) var t: texture_2d<f32>;
    @fragment fn fs() -> @location(0) vec4f { return floor(textureLoad(t, vec2(0), 0) * 10); })");
  scratch.write("black.pgm", std::string("P5 1 1 255\n\0", 12));
  const std::string grey = scratch.write("grey.pgm", "P5 1 1 255\n\x80");
  for (const std::string saved : {"t", "0:0"}) {
    scratch.write("a.scene.toml", "version = 1\n[textures]\n\"" + saved +
                                      "\" = { file = \"black.pgm\", srgb = true }\n");
    for (const std::string key : {"t=", "0:0="}) {
      const Finished run = run_shadestep(
          {"run", shader, "--size", "2x2", "--pixel", "0,0", "--texture", key + grey});
      CHECK_MESSAGE(run.out.find("= 2, 2, 2, 10") != std::string::npos, run.out, run.err);
    }
  }
}

TEST_CASE("run counts the pixels that were drawn, and those that are not finite") {
  const Scratch folder;
  const Finished finished = run({folder.write("a.wgsl", R"(
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      if p.x > 3 { discard; }
      return vec4f(1 / floor(p.x));
    })"),
                                 "--size", "4x2", "--json"});
  const auto color = nlohmann::json::parse(finished.out)["outputs"][0];
  CHECK(color["covered"] == 6);
  CHECK(color["not_finite"] == 2);
  CHECK(color["varies"] == true);
}

TEST_CASE("every command joins the files that the scene names") {
  const Scratch folder;
  folder.write("shared.wgsl", "struct Params { tint: vec4f }");
  folder.write("a.scene.toml", "version = 1\nprepend = [\"shared.wgsl\"]");
  const std::string shader = folder.write("a.wgsl", R"(
    @group(0) @binding(0) var<uniform> params: Params;
    @fragment fn main() -> @location(0) vec4f { return params.tint; })");
  for (const char* command : {"check", "layout", "steps", "compile", "run"}) {
    const Finished finished = run_shadestep({command, shader});
    INFO(command, ": ", finished.err);
    CHECK(finished.status == 0);
    CHECK(finished.err.empty());
  }
}

TEST_CASE("run takes bytes in and out, frame after frame") {
  const Scratch folder;
  const Finished finished = run({folder.write("a.wgsl", doubling), "--buffer",
                                 "0:3=" + folder.write("in", {"\1\0\0\0\3\0\0\0\5\0\0\0", 12}),
                                 "--buffer", "1:0=" + folder.write("spare", "abcd"), "--dispatch",
                                 "2", "--frames", "3", "--dump", "data=" + folder.path("out")});
  INFO(finished.err);
  CHECK(finished.status == 0);
  CHECK(read_file(folder.path("out")) == std::string("\x08\0\0\0\x18\0\0\0\5\0\0\0", 12));
  CHECK(finished.out.find("data[1] = 24") != std::string::npos);
}

TEST_CASE("run saves any channel in any range, and prints exact pixels") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", R"(
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f { return vec4f(2, 10 * p.x, -1, 1); })");
  const auto save = [&](std::vector<std::string> flags) {
    flags.insert(flags.end(), {shader, "--size", "2x1", "-o", folder.path("a.png")});
    return run(flags);
  };
  const auto saved = [&](uint32_t x) {
    return texel_at(*decode_image(read_file(folder.path("a.png")), ""), x, 0);
  };
  const Finished plain = save({"--pixel", "1,0"});
  CHECK(plain.out.find("pixel 1, 0 = 2, 15, -1, 1\n") != std::string::npos);
  CHECK(plain.err.find("try --range fit") != std::string::npos);
  CHECK(save({"--channels", "g", "--range", "0,25"}).err.empty());
  CHECK(saved(0) == Texel{0.2, 0.2, 0.2, 1});
  save({"--channels", "g", "--range", "fit"});
  CHECK(saved(0)[0] == 0);
  CHECK(saved(1)[0] == 1);
  check_refused(save({"--pixel", "2,0"}), 2, "within 2 x 1");
  check_refused(save({"--range", "1,1"}), 2, "two different numbers");
}

TEST_CASE("a saved scene gives the same picture, and flags go on top of it") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", tinting);
  const std::string image =
      folder.write("in.png", encode_png({2, 1, {255, 255, 255, 255, 100, 200, 40, 255}}));
  const auto picture = [&] {
    return decode_image(read_file(folder.path("out.png")), "")->texels.as<uint8_t>();
  };
  REQUIRE(run({shader, "--size", "2x1", "--set", "params.tint=1,0.5,0,1", "--texture",
               "0:1=" + image, "--target", "glsl", "--save-scene", folder.path("a.scene.toml")})
              .status == 0);

  const Finished again =
      run({shader, "-o", folder.path("out.png"), "--json", "--set", "params.tint.b=1"});
  CHECK(picture() == std::vector<uint8_t>{255, 128, 255, 255, 100, 100, 40, 255});
  const auto json = nlohmann::json::parse(again.out);
  CHECK(json["step"] == "glslang");
  CHECK(json["stages"][0]["origin"] == "generated");
  CHECK(json["inputs"][0]["guess"].is_null());
}

TEST_CASE("a buffer from a flag replaces the scene's values, and --set reaches overrides") {
  const Scratch folder;
  folder.write("a.scene.toml", "version = 1\n[values]\nn = 100");
  const std::string shader = folder.write("a.wgsl", R"(override more = 0u;
    @group(0) @binding(0) var<storage, read_write> n: u32;
    @compute @workgroup_size(1) fn main() { n += more; })");
  CHECK(run({shader, "--set", "more=2"}).out.ends_with("n = 102\n"));
  CHECK(run({shader, "--buffer", "0:0=" + folder.write("in", {"\7\0\0\0", 4})})
            .out.ends_with("n = 7\n"));
}

TEST_CASE("run names what is wrong with its flags") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", tinting);
  check_refused(run({shader, "--set", "params.tnt=1"}), 2,
                "--set params.tnt: the pipeline uses no such member");
  check_refused(run({folder.write("c.wgsl", doubling), "--set", "data[99999999]=1"}), 2,
                "an index is out of range");
  check_refused(run({shader, "--set", "params.tint=1;2"}), 2, "--set takes PATH=NUMBER");
  check_refused(run({shader, "--size", "64"}), 2, "--size takes WxH, not '64'");
  check_refused(run({shader, "--draw", "0x10"}), 2, "--draw takes VERTICES");
  check_refused(run({shader, "--size", "9999x1"}), 2, "must be from 1 to 4096");
  check_refused(run({shader, "--texture", "0:1=" + shader}), 2, "a.wgsl: it is not a PNG");
  check_refused(run({shader, "--buffer", "2:2=" + shader}), 2,
                "--buffer 2:2: the pipeline uses no such buffer");
  check_refused(run({shader, "--until", "glslang"}), 2, "target vulkan has no step 'glslang'");
  check_refused(run({shader, "--vertex-file", shader}), 2, "a.wgsl has no vertex entry point");
  check_refused(run({shader, "--vertex-file", folder.write("b.wgsl", "\nfn")}), 1, "b.wgsl:2:");
  check_refused(run({shader, "--timeout", "0"}), 2, "--timeout must be more than 0");
}

TEST_CASE("what run writes to standard output is the file alone") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", tinting);
  for (const std::string flag : {"--record", "--output"}) {
    CAPTURE(flag);
    const Finished saved = run({shader, "--size", "4x4", flag, folder.path("saved")});
    const Finished piped = run({shader, "--size", "4x4", flag, "-"});
    CHECK(piped.out.size() == std::filesystem::file_size(folder.path("saved")));
    CHECK(piped.err.find(saved.out.substr(0, saved.out.find(' '))) != std::string::npos);
  }
}

TEST_CASE("compile and steps say when the other stage's file is missing") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", tinting);
  for (const std::string command : {"compile", "steps"}) {
    check_refused(run_shadestep({command, shader, "--vertex-file", folder.path("absent.wgsl")}), 2,
                  "absent.wgsl");
  }
}

TEST_CASE("an endless loop ends with its line and status 3") {
  const Scratch folder;
  const std::string shader =
      folder.write("a.wgsl", R"(@group(0) @binding(0) var<storage, read_write> n: u32;
    @compute @workgroup_size(1) fn main() {
      while n != 1 { n += 2; }
    })");
  check_refused(run({shader}), 3, "a.wgsl:3:7: error: this loop was stopped");
}

TEST_CASE("no command writes over a file that it reads, unless that updates it") {
  const Scratch folder;
  const std::string wgsl =
      "@group(0) @binding(0) var<storage, read_write> n: u32;\n@compute @workgroup_size(1) fn "
      "main() { n++; }";
  const std::string shader = folder.write("count.wgsl", wgsl);
  const std::string same = folder.path("./count.wgsl");
  for (const std::vector<std::string>& words :
       std::vector<std::vector<std::string>>{{"compile", shader, "-o", same},
                                             {"layout", shader, "-o", same},
                                             {"export", shader, "-o", same},
                                             {"run", shader, "--record", same},
                                             {"run", shader, "--save-scene", same},
                                             {"run", shader, "--dump", "0:0=" + same}}) {
    const Finished refused = run_shadestep(words);
    CHECK(refused.status == 2);
    CHECK_MESSAGE(refused.err.find("would overwrite") != std::string::npos, refused.err);
    REQUIRE(read_file(shader) == wgsl);
  }
  const std::string bytes = "0:0=" + folder.write("n.bin", "AAAA");
  CHECK(run_shadestep({"run", shader, "--buffer", bytes, "--dump", bytes}).status == 0);
  CHECK(read_file(folder.path("n.bin")) == "BAAA");
}

TEST_CASE("a loop that is stopped at every step is no pass's fault, and fails an export") {
  const Scratch folder;
  const std::string shader =
      folder.write("endless.wgsl",
                   "@group(0) @binding(0) var<storage, read_write> n: array<u32>;\n@compute "
                   "@workgroup_size(1) fn main() { while n[0] == 0 { n[1]++; } }");
  const std::string zeros = "0:0=" + folder.write("n.bin", std::string(8, '\0'));
  const Finished verified =
      run_shadestep({"verify", shader, "--buffer", zeros, "--loop-budget", "9"});
  CHECK(verified.status == 3);
  CHECK_MESSAGE(verified.out.ends_with("FAILED at source.\n"), verified.out);
  CHECK(run_shadestep({"export", shader, "--buffer", zeros, "--loop-budget", "9"}).status == 3);
}

TEST_CASE("a saved entry point or override that the shader lacks gets a warning") {
  const Scratch folder;
  const std::string shader = folder.write(
      "a.wgsl",
      "@id(7) override n = 1; override m = 1; @compute @workgroup_size(n, m) fn main() {}");
  folder.write("a.scene.toml", "version = 1\nentry = 'gone'\n[overrides]\n7 = 2\nm = 2\nnn = 3\n");
  const Finished done = run_shadestep({"run", shader});
  CHECK(done.status == 0);
  CHECK(done.err ==
        "warning: the scene's 'gone' is ignored: the shader has no such entry point\n"
        "warning: the scene's 'nn' is ignored: the shader has no such override\n");
}

TEST_CASE("a mistyped command is not taken for a file") {
  const Finished done = run_shadestep({"chek", "a.wgsl"});
  check_refused(done, 2, "there is no command or file 'chek'");
  CHECK(done.err.find("did you mean 'check'") != std::string::npos);
}

TEST_CASE("a picture that is named like another format gets a warning") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", tinting);
  CHECK(run({shader, "-o", folder.path("a.png")}).err.find("PNG") == std::string::npos);
  CHECK(run({shader, "-o", folder.path("a.jpg")}).err.find("a.jpg' holds a PNG") !=
        std::string::npos);
}

}  // namespace
}  // namespace shadestep::test
