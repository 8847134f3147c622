// `verify` and `devices`, as a user runs them.

#include <doctest/doctest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using nlohmann::json;

Finished validated_run(std::vector<std::string> arguments,
                       std::vector<std::string> environment = {}) {
  arguments.insert(arguments.end(), {"--timeout", "60"});
  environment.emplace_back("VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation");
  return run_shadestep(std::move(arguments), environment);
}

void check_refused(const Finished& finished, std::string_view cause) {
  INFO(finished.err);
  CHECK(finished.status == 2);
  CHECK(finished.err.find(cause) != std::string::npos);
}

json last_step(const Finished& finished, int status) {
  INFO(finished.err);
  REQUIRE(finished.status == status);
  return json::parse(finished.out)["steps"].back();
}

std::string scaler(const std::string& uniform, const std::string& factor) {
  return "@group(0) @binding(0) var<uniform> " + uniform +
         ": f32;\n"
         "@group(0) @binding(1) var<storage, read_write> out: array<f32, 2>;\n"
         "@compute @workgroup_size(1) fn main() { out[1] = " +
         uniform + " * " + factor + "; }";
}

TEST_CASE("verify reports each file, with images and the pixels at risk") {
  const Scratch scratch;
  const std::string padded = scratch.write("padded.wgsl", R"(
    struct Tint { @size(16) red: f32, green: f32 }
    @group(0) @binding(0) var<uniform> tint: Tint;
    @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
      if at.x < 1 { discard; }
      return vec4(tint.red, tint.green, dpdx(at.x), 1);
    })");
  const Finished finished = validated_run(
      {"verify", padded, scratch.write("bad.wgsl", "fn"), "--json", "--validate", "--target",
       "glsl", "--size", "8x8", "--set", "tint.green=0.5", "--images", scratch.path("images")});
  CHECK(finished.status == 1);
  const size_t line_end = finished.out.find('\n');
  const json report = json::parse(finished.out.substr(0, line_end));
  CHECK(report["ok"] == true);
  CHECK(report["discard"] == json{{"discarded", 8}, {"at_risk", 8}, {"at_risk_lines", {6}}});
  for (const json& step : report["steps"]) {
    CHECK(step["pixels"] == (step["pass"] == "pad-structs" ? 56 : 0));
  }
  CHECK(read_file(scratch.path("images/padded.pad-structs.color0.png")).substr(1, 3) == "PNG");
  CHECK(json::parse(finished.out.substr(line_end))["ok"] == false);
}

TEST_CASE("verify compares with a second shader, and with another compiler's binary") {
  const Scratch scratch;
  const std::string shader = scratch.write("a.wgsl", scaler("scale", "2"));
  CHECK(last_step(
            validated_run({"verify", shader, "--json", "--against",
                           scratch.write("b.wgsl", scaler("time", "(1 + 1)")), "--set", "scale=3"}),
            0)["result"] == "same");
  const json changed =
      last_step(validated_run({"verify", shader, "--json", "--against",
                               scratch.write("c.wgsl", scaler("scale", "5")), "--set", "scale=3"}),
                1);
  CHECK(changed["outputs"][0] == json{{"name", "out"},
                                      {"pixels", 0},
                                      {"bytes", 4},
                                      {"first", "out[1]"},
                                      {"before", "15"},
                                      {"after", "6"}});

  const std::string glsl = scratch.write("a.comp", R"(#version 450
    layout(binding = 0) uniform U { float scale; };
    layout(binding = 1) buffer B { float values[2]; };
    void main() { values[1] = scale + scale; })");
  REQUIRE(run_program({"glslangValidator", "-V", glsl, "-o", scratch.path("a.spv")}).status == 0);
  const json foreign =
      last_step(validated_run({"verify", shader, "--json", "--spirv", scratch.path("a.spv")}), 0);
  CHECK(foreign["pass"] == "spirv");
  CHECK(last_step(validated_run({"verify", scratch.path("c.wgsl"), "--json", "--spirv",
                                 scratch.path("a.spv")}),
                  1)["bytes"] == 4);
  check_refused(validated_run({"verify", shader, "--spirv", glsl}), "not a SPIR-V binary");
}

TEST_CASE("a recording brings its own inputs, and a damaged one is refused") {
  const Scratch scratch;
  const std::string shader = scratch.write("a.wgsl", scaler("scale", "2"));
  const std::string recording = scratch.path("a.recording");
  REQUIRE(
      validated_run({"run", shader, "--target", "glsl", "--set", "scale=21", "--record", recording})
          .status == 0);
  CHECK(last_step(validated_run({"verify", shader, "--json", "--against", recording}),
                  0)["result"] == "same");
  const json edited =
      last_step(validated_run({"verify", scratch.write("b.wgsl", scaler("scale", "3")), "--json",
                               "--against", recording}),
                1);
  CHECK(edited["outputs"][0]["before"] == "42");
  CHECK(edited["outputs"][0]["after"] == "63");

  const auto against = [&](const std::string& bytes) {
    return validated_run({"verify", shader, "--against", scratch.write("other", bytes)});
  };
  std::string bytes = read_file(recording);
  check_refused(against(bytes.substr(0, bytes.size() / 2)), "damaged or cut short");
  check_refused(against(std::string(bytes).replace(bytes.find('3'), 1, "9")),
                "not version 1, 2 or 3");
  bytes[bytes.size() - 40] ^= 1;
  check_refused(against(bytes), "damaged or cut short");
}

TEST_CASE("verify compares with a second device, and with a recording from another driver") {
  const Scratch scratch;
  const std::string shader = scratch.write("a.wgsl", scaler("scale", "2"));
  CHECK(last_step(validated_run({"verify", shader, "--json", "--against", "lavapipe"}),
                  0)["pass"] == "against");
  check_refused(validated_run({"verify", shader, "--against", "abacus"}),
                "no file 'abacus', and no Vulkan device matches");
  check_refused(validated_run({"verify", shader, "--tolerance", "-1"}), "--tolerance");
  if (const char* manifest = std::getenv("SHADESTEP_SECOND_DRIVER")) {
    REQUIRE(validated_run({"run", shader, "--record", scratch.path("there")},
                          {std::string("VK_ICD_FILENAMES=") + manifest})
                .status == 0);
    CHECK(last_step(validated_run({"verify", shader, "--json", "--against", scratch.path("there")}),
                    0)["result"] == "same");
  }
}

TEST_CASE("verify says when nothing was drawn or stored, and why") {
  const Scratch scratch;
  const auto check = [&](const std::vector<std::string>& flags, const std::string& why) {
    std::vector<std::string> arguments{"verify", "--json"};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    const Finished finished = validated_run(arguments);
    INFO(finished.out, finished.err);
    const json report = json::parse(finished.out);
    CHECK(finished.status == (why.empty() ? 0 : 1));
    CHECK(report["compared"] == why.empty());
    CHECK(report["ok"] == why.empty());
    CHECK(report.value("why", "").find(why) != std::string::npos);
  };
  const std::string clipped = scratch.write("clipped.wgsl", R"(
    @vertex fn vs(@location(0) at: vec3f) -> @builtin(position) vec4f { return vec4f(at + 50, 1); }
    @fragment fn fs() -> @location(0) vec4f { return vec4f(1); })");
  check({clipped, "--size", "8x8"}, "Nothing was compared: nothing was drawn, since");
  check({clipped, "--size", "8x8", "--against", clipped}, "nothing was drawn");
  check({scratch.write("idle.wgsl", "@compute @workgroup_size(1) fn main() {}")},
        "uses no buffer or texture that it can write");

  check({scratch.write("silent.wgsl", "@fragment fn fs() {}"), "--size", "8x8"}, "has no output");
  scratch.write("clear.scene.toml", "version = 1\nsize = [8, 8]\n[draw]\nblend = \"alpha\"\n");
  check({scratch.write("clear.wgsl",
                       "@fragment fn fs() -> @location(0) vec4f { return vec4f(1, 0, 0, 0); }")},
        "blending left the background");
  check({scratch.write("exchange.wgsl", R"(
    @group(0) @binding(0) var<storage, read_write> lock: atomic<u32>;
    @compute @workgroup_size(1) fn main() { _ = atomicCompareExchangeWeak(&lock, 77777, 1); })")},
        "no invocation reaches a store to 'lock'");

  const std::string guarded = scratch.write("guarded.wgsl", R"(
    @group(0) @binding(0) var<uniform> wanted: u32;
    @group(0) @binding(1) var<storage, read_write> out: array<u32, 2>;
    @compute @workgroup_size(1) fn main() { if wanted == 1 { out[1] = 0; } })");
  check({guarded, "--set", "wanted=0"}, "no invocation reaches a store to 'out'");
  // A zero that is stored over a zero is a result all the same.
  check({guarded, "--set", "wanted=1"}, "");

  // A recording is judged on its own inputs.
  for (const std::string wanted : {"0", "1"}) {
    const std::string recording = scratch.path(wanted + ".recording");
    REQUIRE(validated_run({"run", guarded, "--set", "wanted=" + wanted, "--record", recording})
                .status == 0);
    check({guarded, "--set", wanted == "0" ? "wanted=1" : "wanted=0", "--against", recording},
          wanted == "0" ? "in the recording, no invocation" : "");
  }

  const std::string page = scratch.path("clipped.html");
  REQUIRE(validated_run({"export", clipped, "--size", "8x8", "-o", page}).status == 0);
  CHECK(read_file(page).find("Nothing was compared: nothing was drawn") != std::string::npos);
  CHECK(read_file(page).find("The same output") == std::string::npos);
}

TEST_CASE("devices lists the devices, or says why there is none") {
  const Finished listed = run_shadestep({"devices", "--json"});
  REQUIRE(listed.status == 0);
  CHECK(json::parse(listed.out)["devices"][0]["limits"]["maxPushConstantsSize"] >= 128);
  const Finished none =
      run_shadestep({"devices"}, {"VK_DRIVER_FILES=/none.json", "VK_ICD_FILENAMES=/none.json"});
  CHECK(none.status == 3);
  CHECK(none.err.find("no Vulkan device") != std::string::npos);
}

}  // namespace
}  // namespace shadestep::test
