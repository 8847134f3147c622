// Two correct devices agree, and a wrong result still shows. One device is whichever is the
// default, and the other is SwiftShader, which comes with Chromium.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

constexpr std::string_view swiftshader_manifest = "/usr/lib/chromium/vk_swiftshader_icd.json";

bool lacks_swiftshader() { return !std::filesystem::exists(swiftshader_manifest); }

std::string record_on_swiftshader(const std::string& shader,
                                  const std::vector<std::string>& flags = {}) {
  const std::string recording = shader + ".recording";
  std::vector<std::string> arguments{"run", shader, "--record", recording, "--timeout", "120"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const Finished finished =
      run_shadestep(arguments, {"VK_DRIVER_FILES=" + std::string(swiftshader_manifest)});
  INFO(finished.err);
  REQUIRE(finished.status == 0);
  return recording;
}

nlohmann::json against_row(const std::string& shader, const std::string& other, int status,
                           const std::vector<std::string>& flags = {}) {
  std::vector<std::string> arguments{"verify", shader,      "--against", other,
                                     "--json", "--timeout", "120"};
  arguments.insert(arguments.end(), flags.begin(), flags.end());
  const Finished finished =
      run_shadestep(arguments, {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"});
  INFO(finished.err, finished.out);
  REQUIRE(finished.status == status);
  return nlohmann::json::parse(finished.out)["steps"].back();
}

std::string copy_example(const Scratch& scratch, const std::string& name) {
  scratch.write(name + ".scene.toml", read_file("assets/examples/" + name + ".scene.toml"));
  return scratch.write(name + ".wgsl", read_file("assets/examples/" + name + ".wgsl"));
}

std::string painter(const std::string& colour) {
  return "@group(0) @binding(0) var t: texture_2d<f32>;\n"
         "@group(0) @binding(1) var s: sampler;\n"
         "@fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return " +
         colour + "; }";
}

TEST_CASE("two devices agree on every example" * doctest::skip(lacks_swiftshader())) {
  const Scratch scratch;
  for (const std::string name : {"discard", "padding", "array_length", "first_index"}) {
    CAPTURE(name);
    const std::string shader = copy_example(scratch, name);
    const nlohmann::json row = against_row(shader, record_on_swiftshader(shader), 0);
    CHECK(row["result"] == "same");
    CHECK(row["typical_error"] < 0.005);
    CHECK(row["typical_error"] <= row["largest_error"]);
    CHECK(row["edge_pixels"] < 6000);
    if (name == "first_index") {
      CHECK(row["edge_pixels"] > 100);
    }
  }
}

TEST_CASE("two devices may differ by what each operation allows, and no more" *
          doctest::skip(lacks_swiftshader())) {
  const Scratch scratch;
  const auto check = [&](const std::string& colour, const std::string& error) {
    CAPTURE(colour);
    const std::string shader = scratch.write("right.wgsl", painter(colour));
    const std::string recording = record_on_swiftshader(shader, {"--size", "64x64"});
    CHECK(against_row(shader, recording, 0, {"--size", "8x8"})["result"] == "same");
    const nlohmann::json wrong = against_row(scratch.write("wrong.wgsl", painter(colour + error)),
                                             recording, 1, {"--size", "8x8"});
    CHECK(wrong["pixels"] > 0);
    CHECK(wrong["why"].get<std::string>().ends_with("by more than WGSL and Vulkan allow."));
  };
  check("vec4f(sin(uv * 3), cos(uv * 3))", " + 0.002");
  check("vec4f(uv * 0.7 + 0.1, sqrt(uv))", " + 0.0003");
  check("textureSample(t, s, uv * 0.9)", " + 0.02");
  check("vec4f(floor(uv * 8), 0, 1)", " + f32(all(vec2u(uv * 64) == vec2(7)))");
}

TEST_CASE("between devices, exact arithmetic stays exact" * doctest::skip(lacks_swiftshader())) {
  const Scratch scratch;
  const auto counter = [&](const std::string& name, const std::string& last) {
    return scratch.write(name, R"(
      struct Out { angles: array<f32, 8>, counts: array<u32, 8> }
      @group(0) @binding(0) var<storage, read_write> out: Out;
      @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
        out.angles[i] = sin(f32(i) * 0.4);
        out.counts[i] = u32(f32(i) * 3 + 1))" +
                                   last + "; }");
  };
  const std::string shader = counter("right.wgsl", "");
  const std::string recording = record_on_swiftshader(shader);
  CHECK(against_row(shader, recording, 0)["result"] == "same");
  CHECK(against_row(shader, recording, 1, {"--tolerance", "0"})["result"] == "changed");
  const nlohmann::json wrong = against_row(counter("wrong.wgsl", " - u32(i == 5)"), recording, 1);
  CHECK(wrong["bytes"] == 4);
  CHECK(wrong["outputs"][0]["first"] == "out.counts[5]");
}

TEST_CASE("a driver whose discard spoils derivatives gets no allowance for it" *
          doctest::skip(lacks_swiftshader())) {
  const Scratch scratch;
  const std::string shader = copy_example(scratch, "discard");
  // SwiftShader's own demote is right.
  const std::string recording =
      record_on_swiftshader(shader, {"--skip", "demote-to-helper", "--discard", "demote"});
  const Finished listed = run_shadestep({"devices", "--json"});
  for (const nlohmann::json devices = nlohmann::json::parse(listed.out)["devices"];
       const nlohmann::json& device : devices) {
    if (device["driver"].get<std::string>().starts_with("llvmpipe Mesa 22.")) {
      CHECK(against_row(shader, recording, 1, {"--device", device["index"].dump()})["pixels"] >
            1000);
    }
  }
}

}  // namespace
}  // namespace shadestep::test
