// What `compile`'s SPIR-V asks of a Vulkan host, judged by spirv-val.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

TEST_CASE("compile names a uniform buffer whose layout plain Vulkan refuses, and no other") {
  const Scratch folder;
  int refusals = 0;
  for (const char* members : {"a: f32, b: vec2f", "a: mat4x3f, b: f32", "a: array<vec3f, 2>",
                              "a: f32, b: mat2x2f", "a: array<f32, 4>", "a: One, b: f32",
                              "a: f32, b: One", "a: One, @align(16) b: f32", "a: mat2x2f"}) {
    CAPTURE(members);
    const std::string shader = folder.write("a.wgsl", fmt::format(R"(
      struct One {{ x: f32 }}
      struct Block {{ {} }}
      @group(0) @binding(0) var<uniform> block: Block;
      @compute @workgroup_size(1) fn main() {{ let copy = block; }})",
                                                                  members));
    const Finished compiled =
        run_shadestep({"compile", shader, "--emit", "spirv", "-o", folder.path("a.spv")});
    REQUIRE(compiled.status == 0);
    const bool is_refused =
        run_program({"spirv-val", "--target-env", "vulkan1.1", folder.path("a.spv")}).status != 0;
    CHECK((compiled.err.find("uniformBufferStandardLayout") != std::string::npos) == is_refused);
    refusals += is_refused ? 1 : 0;
  }
  CHECK(refusals == 5);
}

TEST_CASE("a vertex shader for Vulkan gives points their size") {
  const Scratch folder;
  const std::string shader =
      folder.write("a.wgsl", "@vertex fn main() -> @builtin(position) vec4f { return vec4f(1); }");
  const auto has_size = [&](const char* target) {
    return run_shadestep({"compile", shader, "--target", target, "--emit", "spirv-asm"})
               .out.find("PointSize") != std::string::npos;
  };
  CHECK(has_size("vulkan"));
  CHECK(has_size("glsl"));
  CHECK_FALSE(has_size("msl"));
}

}  // namespace
}  // namespace shadestep::test
