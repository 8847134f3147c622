// Declares each input and output of the entry point by itself, as SPIR-V and GLSL do.
//
//   fn fs(in: Varyings) -> Targets {  ->  fn fs(@location(0) in_uv: vec2f) -> @location(0) vec4f {
//                                           let in = Varyings(in_uv);

#include "compiler/rewrite/entry_io.h"

namespace shadestep::passes {
namespace {

void run_flatten_io(Rewriter& r, PassContext& /*context*/) {
  separate_interface(
      r, [](Type) { return true; },
      "Each input and output is declared by itself, and the struct becomes an ordinary one.");
}

}  // namespace

Pass flatten_io() {
  return {
      .name = "flatten-io",
      .summary = "Takes the entry point's input and output structs apart.",
      .explanation =
          "In WGSL one struct can be a stage's inputs or outputs and an ordinary value too. In "
          "SPIR-V and GLSL each input and output is a variable of its own, and HLSL and MSL want "
          "structs that serve for nothing else. This pass makes a parameter of each input and "
          "builds the user's struct from them. WGSL can return several outputs only in a struct, "
          "so they get one that has no other use.",
      .trigger = "an entry point that takes or returns a struct",
      .example_before = "fn fs(in: Varyings) -> Targets {",
      .example_after =
          "fn fs(@location(0) in_uv: vec2f) -> @location(0) vec4f {\n"
          "  let in = Varyings(in_uv);",
      .needs_absent = {Form::other_entry_points, Form::shadowed_names},
      .run = run_flatten_io,
  };
}

}  // namespace shadestep::passes
