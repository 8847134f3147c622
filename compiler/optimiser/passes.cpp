#include "compiler/optimiser/passes.h"

#include <algorithm>
#include <spirv-tools/optimizer.hpp>

namespace shadestep {
namespace {

using spvtools::Optimizer;
using enum EditKind;

OptimiserPass merge_returns() {
  constexpr std::string_view jumps = "This `return` now jumps to the function's one exit.";
  return {{.name = "opt-merge-returns",
           .summary = "Gives each function one exit.",
           .explanation =
               "A function that returns from inside an `if` or a loop cannot be pasted into its "
               "caller. So its body goes into a `switch` of one case, and each `return` stores its "
               "value and breaks out, to one exit at the end.",
           .trigger = "a function with an early `return`",
           .example_before = "OpReturnValue %a",
           .example_after = "OpStore %result %a\nOpBranch %exit"},
          [](Optimizer& o) { o.RegisterPass(spvtools::CreateMergeReturnPass()); },
          {{removed, spv::OpReturn, jumps},
           {removed, spv::OpReturnValue, jumps},
           {replaced, spv::OpReturn, jumps},
           {replaced, spv::OpReturnValue, jumps},
           {added, spv::OpSwitch, "A `switch` of one case gives each `return` a place to go."}}};
}

OptimiserPass inline_calls() {
  constexpr std::string_view pasted = "A copy of the function's body takes the call's place.";
  return {{.name = "opt-inline",
           .summary = "Replaces each call with the function's body.",
           .explanation =
               "GPUs seldom have a call stack, so drivers inline everything. Each copy can then be "
               "optimised for its own arguments, and the code grows. A function that nothing calls "
               "any more is removed.",
           .trigger = "a call of a function that has one exit",
           .example_before = "%y = OpFunctionCall %float %twice %x",
           .example_after = "%y = OpFMul %float %x %float_2"},
          [](Optimizer& o) {
            o.RegisterPass(spvtools::CreateInlineExhaustivePass());
            o.RegisterPass(spvtools::CreateEliminateDeadFunctionsPass());
          },
          {{removed, spv::OpFunctionCall, pasted},
           {replaced, spv::OpFunctionCall, pasted},
           {removed, spv::OpFunction, "Nothing calls this function any more."}}};
}

OptimiserPass private_to_local() {
  return {{.name = "opt-private-to-local",
           .summary = "Moves private variables into the entry point.",
           .explanation =
               "Once only the entry point is left, a `var<private>` is one of its local variables "
               "in all but name. The next passes work only on those.",
           .trigger = "a `var<private>`, in a shader with no calls left",
           .example_before = "%seed = OpVariable %pointer Private",
           .example_after = "%seed = OpVariable %pointer Function"},
          [](Optimizer& o) { o.RegisterPass(spvtools::CreatePrivateToLocalPass()); },
          {{added, spv::OpVariable, "Only this function uses it, so it becomes a local."},
           {replaced, spv::OpVariable, "Only this function uses it, so it becomes a local."}},
          Preparation::needs_no_calls};
}

OptimiserPass scalar_replacement() {
  return {{.name = "opt-scalars",
           .summary = "Splits local structs and arrays into their parts.",
           .explanation =
               "Only a variable that is read and written whole can become a value in a register. "
               "So scalar replacement makes each part of a local struct or array a variable, and a "
               "vector is loaded and stored whole. An index that is not constant prevents it.",
           .trigger = "a local variable whose parts are reached by constant indices",
           .example_before = "%p = OpAccessChain %pointer %ray %int_1\nOpStore %p %x",
           .example_after = "OpStore %ray_1 %x"},
          [](Optimizer& o) {
            o.RegisterPass(spvtools::CreateScalarReplacementPass(100));
            o.RegisterPass(spvtools::CreateLocalAccessChainConvertPass());
          },
          {{removed, spv::OpVariable, "Each part that is used becomes a variable of its own."},
           {added, spv::OpCompositeInsert, "The whole value is loaded, changed and stored again."},
           {replaced, spv::OpCompositeExtract, "The whole value is loaded, and the part is taken."},
           {removed, spv::OpAccessChain, "The part is reached with no pointer into the whole."}}};
}

OptimiserPass rewrite_to_ssa() {
  return {{.name = "opt-ssa",
           .summary = "Turns local variables into values.",
           .explanation =
               "In static single assignment form each value is set once, and a load is replaced by "
               "the value that was stored. Where paths with different values meet, an `OpPhi` "
               "picks the one from the block that was just left. The next step removes the stores.",
           .trigger = "a local variable that is only loaded and stored whole",
           .example_before = "%x = OpLoad %int %i",
           .example_after = "%x = OpPhi %int %int_0 %entry %next %continue"},
          [](Optimizer& o) { o.RegisterPass(spvtools::CreateSSARewritePass()); },
          {{added, spv::OpPhi, "Paths with different values meet here, so a phi picks one."},
           {removed, spv::OpLoad, "Its users take the value that was stored."}}};
}

OptimiserPass dead_code() {
  return {{.name = "opt-dead-code",
           .summary = "Removes what no output depends on.",
           .explanation =
               "Starting from the outputs and the stores to buffers, it keeps each instruction and "
               "branch that they depend on, and removes the rest. That includes unused pointers, "
               "which would keep their variables out of the next step.",
           .trigger = "an instruction that no output depends on",
           .example_before = "%sum = OpIAdd %int %a %b\nOpStore %unread %sum",
           .example_after = "; nothing"},
          [](Optimizer& o) {
            constexpr bool keeps_interface = true;
            o.RegisterPass(spvtools::CreateAggressiveDCEPass(keeps_interface));
          },
          {{removed, spv::OpVariable, "Nothing loads from this variable."},
           {removed, spv::OpStore, "Nothing loads what this stored."},
           {removed, spv::OpLoopMerge, "No output depends on this loop."},
           {removed, spv::OpSelectionMerge, "No output depends on this branch."},
           {removed, spv::OpNop, "No output depends on this."}}};
}

OptimiserPass dead_stores() {
  OptimiserPass pass = dead_code();
  pass.name = "opt-dead-stores";
  pass.summary = "Removes the variables that SSA replaced.";
  pass.explanation =
      "The removal of dead code, once more. Nothing loads from the variables that became values, "
      "so they go, and their stores with them.";
  return pass;
}

OptimiserPass propagate_constants() {
  return {
      {.name = "opt-constants",
       .summary = "Replaces values that are always the same with constants.",
       .explanation =
           "Constant propagation follows values through arithmetic, phis and branches, and skips "
           "paths that they rule out. So it finds what WGSL's `const` cannot: the arguments of an "
           "inlined call, and variables that never change.",
       .trigger = "a value that is computed from constants alone",
       .example_before = "%n = OpIAdd %int %int_1 %int_2\nOpStore %out %n",
       .example_after = "%n = OpIAdd %int %int_1 %int_2\nOpStore %out %int_3"},
      [](Optimizer& o) { o.RegisterPass(spvtools::CreateCCPPass()); },
      {{replaced, spv::OpBranchConditional, "The condition is always the same."},
       {replaced, spv::OpNop, "An operand is always the same, so it becomes a constant."}}};
}

OptimiserPass unroll() {
  return {{.name = "opt-unroll",
           .summary = "Writes out each turn of a short loop.",
           .explanation =
               "A loop that counts between constants becomes one copy of its body for each turn. "
               "The test and the jump back are saved, the counter becomes a constant in each copy, "
               "and the code grows.",
           .trigger = "a loop that counts to a constant in at most 32 turns, and has no `break`, "
                      "`continue` or `return`. On HLSL and MSL, its counter must be a `u32`",
           .example_before = "%i = OpPhi %int %int_0 %entry %next %continue\n"
                             "OpLoopMerge %merge %continue None\n; ...\nOpStore %out %i",
           .example_after = "OpStore %out %int_0\nOpStore %out %int_1"},
          [](Optimizer& o) { o.RegisterPass(spvtools::CreateLoopUnrollPass(true)); },
          {{removed, spv::OpLoopMerge, "The number of turns is known, so each is written out."},
           {removed, spv::OpPhi, "Each copy takes this value from the copy before."}},
          Preparation::choose_loops};
}

OptimiserPass simplify() {
  return {{.name = "opt-simplify",
           .summary = "Folds each instruction into a simpler one.",
           .explanation =
               "It computes what has constant operands, takes a part straight from where its "
               "vector was built, and applies algebra such as `x * 1 = x`. It may regroup "
               "floating-point arithmetic, as WGSL allows, so the last digits can change.",
           .trigger = "an instruction with a constant or freshly built operand",
           .example_before = "%y = OpFDiv %float %x %float_4",
           .example_after = "%y = OpFMul %float %x %float_0_25"},
          [](Optimizer& o) { o.RegisterPass(spvtools::CreateSimplificationPass()); },
          {{removed, spv::OpNop, "Its result is a constant, or a value that exists already."},
           {replaced, spv::OpNop, "It takes a simpler form, or simpler operands."}}};
}

OptimiserPass dead_branches() {
  return {{.name = "opt-dead-branches",
           .summary = "Removes branches that are never taken.",
           .explanation =
               "A branch on a constant becomes a plain jump, and the blocks that nothing reaches "
               "go. This is what makes an `override` or a constant argument free.",
           .trigger = "an `if` or a `switch` on a constant",
           .example_before = "OpSelectionMerge %merge None\nOpBranchConditional %true %a %b",
           .example_after = "OpBranch %a"},
          [](Optimizer& o) { o.RegisterPass(spvtools::CreateDeadBranchElimPass()); },
          {{removed, spv::OpSelectionMerge, "It always goes the same way."},
           {removed, spv::OpLabel, "Nothing jumps to this block any more."},
           {removed, spv::OpPhi, "Only one path still leads here."},
           {replaced, spv::OpPhi, "Fewer paths lead here."}}};
}

OptimiserPass redundancy() {
  return {{.name = "opt-redundancy",
           .summary = "Computes each value once.",
           .explanation =
               "It numbers values by their operation and operands, and reuses one that every path "
               "has computed already. A load is reused only from memory that cannot change.",
           .trigger = "an instruction that repeats an earlier one",
           .example_before = "%a = OpFMul %float %x %y\n%b = OpFMul %float %x %y\nOpStore %out %b",
           .example_after = "%a = OpFMul %float %x %y\nOpStore %out %a"},
          [](Optimizer& o) { o.RegisterPass(spvtools::CreateRedundancyEliminationPass()); },
          {{removed, spv::OpNop, "Every path to here has computed this already."}}};
}

OptimiserPass dead_code_again() {
  OptimiserPass pass = dead_code();
  pass.name = "opt-dead-code-again";
  pass.summary = "Removes what the last passes left unused.";
  pass.explanation =
      "Most passes only redirect the uses of a value, and leave its instruction where it is. So "
      "real optimisers remove dead code many times over.";
  return pass;
}

OptimiserPass merge_blocks() {
  return {{.name = "opt-merge-blocks",
           .summary = "Joins blocks that always follow each other.",
           .explanation =
               "Inlining, unrolling and removed branches leave chains of blocks with one way in "
               "and one way out. Each chain becomes one block.",
           .trigger = "a jump to a block that nothing else jumps to",
           .example_before = "OpBranch %next\n%next = OpLabel",
           .example_after = "; nothing"},
          [](Optimizer& o) { o.RegisterPass(spvtools::CreateBlockMergePass()); },
          {{removed, spv::OpLabel, "Only the block before leads here, so the two are joined."}}};
}

}  // namespace

std::span<const OptimiserPass> optimiser_passes() {
  static const std::vector<OptimiserPass> passes{
      merge_returns(),   inline_calls(),   private_to_local(), scalar_replacement(),
      dead_code(),       rewrite_to_ssa(), dead_stores(),      propagate_constants(),
      unroll(),          simplify(),       dead_branches(),    redundancy(),
      dead_code_again(), merge_blocks()};
  return passes;
}

const OptimiserPass* find_optimiser_pass(std::string_view name) {
  const auto found = std::ranges::find(optimiser_passes(), name, &OptimiserPass::name);
  return found == optimiser_passes().end() ? nullptr : &*found;
}

}  // namespace shadestep
