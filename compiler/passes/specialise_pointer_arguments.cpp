// Copies a function for each kind of place that its pointer arguments point to, because SPIR-V can
// pass a pointer only to a whole function or private variable. The copy names the place itself, and
// takes the indices as arguments.
//
//   fn clear(p: ptr<storage, f32, read_write>) {        fn clear_cells(p_index: u32) {
//     *p = 0.0;                                           cells[p_index] = 0.0;
//   }                                             ->    }
//   clear(&cells[i]);                                   clear_cells(i);
//
// A storage texture is treated as a pointer to its variable, because GLSL's parameters cannot say a
// texel format.

#include "compiler/rewrite/specialised_calls.h"

namespace shadestep::passes {
namespace {

bool is_storage_texture(Node node) {
  return node.type().is(TypeKind::texture) && node.type().texture_kind() == TextureKind::storage;
}

void run_specialise_pointer_arguments(Rewriter& r, PassContext& /*context*/) {
  specialise_calls(r, is_storage_texture);
}

}  // namespace

Pass specialise_pointer_arguments() {
  return {
      .name = "specialise-pointer-arguments",
      .summary = "Copies functions for the places their pointers point to.",
      .explanation =
          "WGSL can pass a pointer to any part of any variable. SPIR-V for Vulkan can pass only a "
          "whole variable that belongs to the invocation, and GLSL and HLSL can only copy values "
          "in and out. So the function is copied for each kind of place, and gets just the "
          "indices. The same goes for a storage texture, whose format a GLSL parameter cannot "
          "say. Tint calls this direct variable access.",
      .trigger =
          "pointer arguments into buffers, workgroup memory or parts of a variable, and "
          "storage textures as arguments",
      .example_before = "fn clear(p: ptr<workgroup, f32>) {\n  *p = 0.0;\n}\nclear(&cells[i]);",
      .example_after =
          "fn clear_cells(p_index: u32) {\n  cells[p_index] = 0.0;\n}\nclear_cells(i);",
      .needs_absent = {Form::other_entry_points, Form::overrides, Form::shadowed_names,
                       Form::pointer_lets},
      .removes = {Form::pointer_arguments},
      .run = run_specialise_pointer_arguments,
  };
}

}  // namespace shadestep::passes
