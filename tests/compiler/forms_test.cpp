// What each pass says that it needs absent and removes, against real trees.

#include "compiler/pipeline/forms.h"

#include <doctest/doctest.h>

#include <filesystem>

#include "compiler/check/check.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/pipeline/pipeline.h"

namespace shadestep {
namespace {

TEST_CASE("every form is seen in a shader that has it, and in no other") {
  const std::pair<Form, std::string_view> cases[] = {
      {Form::other_entry_points, "@fragment fn other() {}"},
      {Form::overrides, "override n = 1;"},
      {Form::shadowed_names, "fn f(a: u32) { { let a = 1u; } }"},
      {Form::constant_expressions, "fn f() { let a = 1u + 2u; }"},
      {Form::compound_assignments, "fn f() { var a = 1u; a++; }"},
      {Form::for_and_while, "fn f() { while false {} }"},
      {Form::nested_effects,
       "var<private> n: u32; fn g() -> u32 { n = 1u; return n; } fn f() { n = n + g(); }"},
      {Form::pointer_lets, "fn f() { var a = 1u; let p = &a; }"},
      {Form::pointer_arguments,
       "fn g(p: ptr<function, u32>) {} fn f() { var a: array<u32, 2>; g(&a[0]); }"},
      {Form::padded_stores,
       "@group(0) @binding(0) var<storage, read_write> m: mat3x3f; fn f() { m = mat3x3f(); }"},
      {Form::uniforms_unlike_std140, "@group(0) @binding(0) var<uniform> m: mat2x2f;"},
      {Form::buffer_views, "@group(0) @binding(0) var<storage> b: buffer;"},
      {Form::external_textures, "@group(0) @binding(0) var t: texture_external;"},
  };
  const std::string entry = "@fragment fn main() {}";
  const Program without = check(Source("", entry)).program;
  for (const auto& [form, text] : cases) {
    const Checked with = check(Source("", entry + std::string(text)));
    REQUIRE(with.valid);
    const Pass needs{.name = "needs", .needs_absent = {form}};
    const Pass removes{.name = "removes", .removes = {form}};
    INFO(static_cast<int>(form));
    CHECK(check_forms(needs, with.program, without, Target::glsl));
    CHECK(!check_forms(needs, without, with.program, Target::glsl));
    CHECK(check_forms(removes, without, with.program, Target::glsl));
    CHECK(!check_forms(removes, with.program, without, Target::glsl));
  }
}

TEST_CASE("a form that is left names both passes") {
  const Program program = check(Source("", "@fragment fn main() { while false {} }")).program;
  const auto failure =
      check_forms(*find_pass("order-side-effects"), program, program, Target::vulkan);
  REQUIRE(failure);
  CHECK(failure->message() ==
        "before the pass 'order-side-effects', the shader has what 'lower-loops' must remove");
}

TEST_CASE("every pass keeps its word on every golden, for every target") {
  uint32_t steps = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator("tests/golden")) {
    if (!file.is_regular_file()) {
      continue;
    }
    const std::string text = *read_shader_file(file.path());
    const Program program =
        check(Source("", text.substr(0, text.find("// ---- expected")))).program;
    for (const Target target : {Target::vulkan, Target::glsl, Target::hlsl, Target::msl}) {
      const Lowering lowering = lower(program, {.target = target});
      for (size_t i = 1; i < lowering.steps.size(); ++i, ++steps) {
        const auto failure = check_forms(*lowering.steps[i].pass, lowering.steps[i - 1].program,
                                         lowering.steps[i].program, target);
        CHECK_MESSAGE(!failure, file.path().string(), ": ", failure->message());
      }
    }
  }
  CHECK(steps > 1000);
}

}  // namespace
}  // namespace shadestep
