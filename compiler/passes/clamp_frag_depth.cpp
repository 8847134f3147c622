// Clamps the depth that a fragment shader writes to the viewport's range, as WebGPU promises.
//
//   return depth;  ->  return clamp(depth, push_constants.min_depth, push_constants.max_depth);

#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/parts.h"
#include "compiler/rewrite/push_constants.h"

namespace shadestep::passes {
namespace {

void run_clamp_frag_depth(Rewriter& r, PassContext& context) {
  const Function entry = sole_entry(r.program());
  const std::optional<uint32_t> member =
      find_builtin_member(r.program(), entry.type(), BuiltinValue::frag_depth);
  if (!member && !is_builtin(entry.return_attributes(), BuiltinValue::frag_depth)) {
    return;
  }
  const PushConstants range =
      add_push_constants(r, context,
                         {{.kind = HostValue::Kind::min_depth, .name = "min_depth"},
                          {.kind = HostValue::Kind::max_depth, .name = "max_depth"}});
  const auto clamped = [&](Node depth) {
    return r.because(
        "WebGPU clamps a written depth to the viewport's range, and this target does not.",
        [&] { return r.call(Builtin::clamp, {depth, range.read(r, 0), range.read(r, 1)}); });
  };
  edit_results(r, [&](Node result) {
    if (!member) {
      return clamped(result);
    }
    r.because("The result is put together again, with its other members as they were.");
    std::vector<Node> outputs = members_of(r, result, "result");
    outputs[*member] = clamped(outputs[*member]);
    return r.construct(result.type(), outputs);
  });
}

}  // namespace

Pass clamp_frag_depth() {
  return {
      .name = "clamp-frag-depth",
      .summary = "Clamps a written depth to the viewport's depth range.",
      .explanation =
          "WebGPU clamps frag_depth to the viewport's minimum and maximum depth. Vulkan does so "
          "only when depth clamping is on, which also turns clipping off, and OpenGL clamps to 0 "
          "and 1 instead. This pass has the host send the range as push constants, and clamps in "
          "the shader. Tint does so for MSL as well.",
      .trigger = "a fragment shader that returns frag_depth",
      .example_before = "return depth;",
      .example_after = "return clamp(depth, push_constants.min_depth, push_constants.max_depth);",
      .effect = Effect::restores,
      .needs_absent = {Form::other_entry_points, Form::shadowed_names, Form::pointer_lets,
                       Form::pointer_arguments},
      .run = run_clamp_frag_depth,
  };
}

}  // namespace shadestep::passes
