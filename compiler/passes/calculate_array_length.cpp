// Works out `arrayLength` from the buffer's size, because HLSL knows only a buffer's bytes.
//
//       let n = arrayLength(&scene.lights);
//
//   ->  let scene_length = (__buffer_size(&scene) - 16u) / 32u;
//       let n = scene_length;

#include "compiler/rewrite/array_length.h"

namespace shadestep::passes {
namespace {

void run_calculate_array_length(Rewriter& r, PassContext& /*context*/) {
  replace_array_lengths(r,
                        "HLSL gives only the buffer's size in bytes. Take away what comes before "
                        "the array, and divide by its stride.",
                        [&](Variable buffer) {
                          r.ensure_enabled(Extension::shadestep_intrinsics);
                          return r.call(Builtin::buffer_size, {r.address_of(r.name(buffer))});
                        });
}

}  // namespace

Pass calculate_array_length() {
  return {
      .name = "calculate-array-length",
      .summary = "Works out arrayLength from the buffer's size in bytes.",
      .explanation =
          "In HLSL a storage buffer is a ByteAddressBuffer, which knows its size in bytes and "
          "nothing about what is in it. Taken for a length, that number is far too large. This "
          "pass subtracts the offset of the runtime-sized array and divides by its stride, which "
          "can be more than an element's size. Every compiler from WGSL to Direct3D does this.",
      .trigger = "calls of arrayLength, including those that robustness added",
      .example_before = "let n = arrayLength(&scene.lights);",
      .example_after =
          "let scene_length = (__buffer_size(&scene) - 16u) / 32u;\n"
          "let n = scene_length;",
      .effect = Effect::restores,
      .needs_absent = {Form::for_and_while, Form::pointer_lets, Form::pointer_arguments,
                       Form::buffer_views},
      .run = run_calculate_array_length,
  };
}

}  // namespace shadestep::passes
