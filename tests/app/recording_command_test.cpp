// A recording is a whole bug report: made by `run`, and opened where nothing else is.

#include <doctest/doctest.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

std::string counting_shader(std::string_view step = "STEP") {
  return std::string(R"(
    #include "step.wgsl"
    override gain: f32;
    @group(0) @binding(0) var<storage, read> old: f32;
    @group(0) @binding(1) var<storage, read_write> next: f32;
    @compute @workgroup_size(1) fn count() { next = old + )")
      .append(step)
      .append(R"(; }
    @fragment fn show() -> @location(0) vec4f { return vec4f(old, gain, 0, 1); })");
}

constexpr std::string_view counting_frame = R"(version = 2
size = [4, 4]
each_frame = true
values = { old = 0, next = 0 }
overrides.gain = 5
[[calls]]
entry = "count"
dispatch = [1, 1, 1]
swap = ["old", "next"]
[[calls]]
entry = "show"
)";

constexpr std::string_view counting_alone = R"(version = 1
entry = "show"
size = [4, 4]
each_frame = true
dispatch = [1, 1, 1]
values = { old = 0, next = 0 }
overrides.gain = 5
feeds.old = "next"
stages.compute = "count"
)";

Finished run_with_status(const std::vector<std::string>& arguments, int status = 0) {
  Finished finished = run_shadestep(arguments, {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
  REQUIRE_MESSAGE(finished.status == status, finished.out, finished.err);
  return finished;
}

void check_pixel_of(std::vector<std::string> arguments, const std::string& value) {
  arguments.insert(arguments.end(), {"--pixel", "1,1"});
  const std::string out = run_with_status(arguments).out;
  CHECK_MESSAGE(out.find("pixel 1, 1 = " + value) != std::string::npos, out);
}

TEST_CASE("a simulation's frame is recorded with the state that reached it, and needs no file") {
  for (const std::string_view scene : {counting_frame, counting_alone}) {
    const Scratch elsewhere;
    const std::string recording = elsewhere.path("bug.recording");
    {
      const Scratch home;
      home.write("step.wgsl", "const STEP = 2.0;");
      home.write("a.scene.toml", scene);
      const std::string shader = home.write("a.wgsl", counting_shader());
      check_pixel_of({"run", shader, "--frames", "4", "--record", recording}, "8, 5, 0, 1");
      CHECK(read_file(recording).find(home.path()) == std::string::npos);

      run_with_status({"verify", shader, "--against", recording});
      home.write("a.wgsl", counting_shader("3"));
      const std::string edited = run_with_status({"verify", shader, "--against", recording}, 1).out;
      CHECK_MESSAGE(edited.find("differs from that of the recording") != std::string::npos, edited);
    }
    check_pixel_of({"run", recording}, "8, 5, 0, 1");
    const std::string later = elsewhere.path("later.recording");
    check_pixel_of({"run", recording, "--frames", "3", "--record", later}, "12, 5, 0, 1");
    check_pixel_of({"run", later}, "12, 5, 0, 1");
    run_with_status({"verify", recording});
  }
}

TEST_CASE("a recording holds copies, clears, and stages from two files") {
  const Scratch scratch;
  scratch.write("corner.wgsl", R"(
    @vertex fn corner(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4f(f32(i & 1) * 4 - 1, f32(i >> 1) * 4 - 1, 0, 1);
    })");
  scratch.write("a.wgsl", R"(
    @group(0) @binding(0) var copied: texture_2d<f32>;
    @fragment fn twice() -> @location(0) vec4f { return 2 * textureLoad(copied, vec2(0), 0); })");
  const std::string scene = scratch.write("a.scene.toml", R"(version = 2
    size = [4, 4]
    textures.first.format = "rgba32float"
    [[calls]]
    clear = { name = "first", clear_value = [1, 2, 3, 4] }
    [[calls]]
    copy = "first"
    to = "copied"
    [[calls]]
    stages.vertex_file = "corner.wgsl")");
  const std::string recording = scratch.path("a.recording");
  run_with_status({"run", scene, "--target", "glsl", "--record", recording});
  run_with_status({"verify", scene, "--against", recording});
  std::filesystem::remove(scratch.path("corner.wgsl"));
  check_pixel_of({"run", recording}, "2, 4, 6, 8");
  CHECK(run_with_status({"calls", recording}).out.find("first to copied") != std::string::npos);
}

TEST_CASE("every command opens a recording under any name, alone and with no warning") {
  const Scratch elsewhere;
  const std::string recording = elsewhere.path("attachment.bin");
  {
    const Scratch home;
    home.write("step.wgsl", "const STEP = 2.0;");
    home.write("a.scene.toml", counting_frame);
    run_with_status({"run", home.write("a.wgsl", counting_shader()), "--record", recording});
  }
  for (const char* command :
       {"check", "calls", "steps", "compile", "layout", "run", "verify", "test", "export"}) {
    CAPTURE(command);
    CHECK(run_with_status({command, recording}).err == "");
  }
  run_with_status({"trace", recording, "--pixel", "1,1"});
}

TEST_CASE("a toy's recording runs its first frame's call once, and compares at any frame") {
  const Scratch scratch;
  const std::string toy = scratch.write("toy.wgsl", R"(
    #dispatch_once start
    @compute @workgroup_size(4, 4) fn start(@builtin(global_invocation_id) id: vec3u) {
      textureStore(pass_out, id.xy, 0, vec4f(10));
    }
    @compute @workgroup_size(4, 4) fn main_image(@builtin(global_invocation_id) id: vec3u) {
      let more = textureLoad(pass_in, id.xy, 0, 0) + 1;
      textureStore(pass_out, id.xy, 0, more);
      textureStore(screen, id.xy, more);
    })");
  const std::string recording = scratch.path("a.recording");
  run_with_status({"run", toy, "--size", "4x4", "--record", recording});
  check_pixel_of({"run", recording, "--frames", "2"}, "12, 12");
  check_pixel_of({"run", toy, "--size", "4x4", "--frames", "3", "--record", recording}, "13, 13");
  run_with_status({"verify", toy, "--size", "4x4", "--against", recording});
}

TEST_CASE("a recording takes in another call's file from outside only if the user agrees") {
  const Scratch scratch;
  std::filesystem::create_directory(scratch.path("game"));
  const std::string paint = "@fragment fn main() -> @location(0) vec4f { return vec4f(1); }";
  scratch.write("private.wgsl", paint);
  scratch.write("game/b.wgsl", "#include \"../private.wgsl\"");
  scratch.write("game/a.wgsl", paint);
  for (const std::string file : {"../private.wgsl", "b.wgsl"}) {
    const std::string scene =
        scratch.write("game/a.scene.toml",
                      "version = 2\nsize = [4, 4]\n[[calls]]\nfile = '" + file + "'\n[[calls]]\n");
    std::vector<std::string> command{"run", scene, "--record", scratch.path("a.recording")};
    CHECK(run_with_status(command, 2).err.find("private.wgsl") != std::string::npos);
    command.emplace_back("--allow-outside-files");
    run_with_status(command);
  }
}

TEST_CASE("a recording of version 2 runs as it is, and serves to compare with") {
  const std::string recording = "tests/app/released/tinted.recording";
  check_pixel_of({"run", recording}, "0.25, 0.5, 0.75, 1");
  const Finished compared = run_with_status(
      {"verify", "tests/app/released/tinted.wgsl", "--json", "--against", recording});
  CHECK(nlohmann::json::parse(compared.out)["steps"].back()["result"] == "same");
}

}  // namespace
}  // namespace shadestep::test
