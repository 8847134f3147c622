// Computes `subgroup_id` and `num_subgroups`, which HLSL lacks: one invocation of each subgroup
// draws a number from a counter in workgroup memory.
//
//   fn main(@builtin(subgroup_id) id: u32) {  ->  fn main() {
//                                                   let subgroup_number = draw_subgroup_number();
//                                                   let id = subgroup_number;

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

#include "compiler/check/check.h"
#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/functions.h"

namespace shadestep::passes {

namespace {

constexpr std::string_view draw_number = R"(
  fn f() -> u32 {
    atomicStore(&counter, 0u);
    workgroupBarrier();
    var number = 0u;
    if subgroupElect() {
      number = atomicAdd(&counter, 1u);
    }
    return subgroupBroadcastFirst(number);
  })";

bool is_missing(Node parameter) {
  return is_builtin(Variable{parameter}.attributes(), BuiltinValue::subgroup_id) ||
         is_builtin(Variable{parameter}.attributes(), BuiltinValue::num_subgroups);
}

Node compute_inputs(Rewriter& r, Function entry) {
  r.because("HLSL does not number its subgroups, so they count themselves.");
  const Node counter =
      r.declare(r.var(r.fresh("subgroup_counter"), AddressSpace::workgroup, Access::read_write,
                      {.type_name = r.type_name(r.store().atomic(Store::basic(TypeKind::u32)))}));
  const std::array names{SnippetName{"counter", counter.symbol()}};
  r.because("One invocation of each subgroup draws from the counter, and tells the others.");
  const Node draw =
      r.declare(check_snippet(r, draw_number, r.fresh("draw_subgroup_number"), names));

  std::vector<Node> kept;
  const Node prologue = r.emitted_block([&] {
    r.because("The number is drawn first of all, while every invocation is still running.");
    const Node number = r.hoist("subgroup_number", r.call(draw.symbol()));
    for (const Node parameter : entry.parameters()) {
      if (!is_missing(parameter)) {
        kept.push_back(parameter);
        continue;
      }
      const bool is_id = is_builtin(Variable{parameter}.attributes(), BuiltinValue::subgroup_id);
      r.because(is_id ? "The number that the subgroup drew stands in for the builtin."
                      : "Once all have drawn, the counter holds the number of subgroups.");
      const Node value =
          is_id ? number : r.call(Builtin::workgroup_uniform_load, {r.address_of(r.name(counter))});
      r.emit(r.variable(Kind::let, parameter.symbol(), {.initializer = value}));
    }
  });
  r.because("HLSL has no such input, so the body computes it.");
  return with_prologue(r, entry, kept, prologue);
}

void run_number_subgroups(Rewriter& r, PassContext& /*context*/) {
  r.apply<Function>([&](Function function) {
    return std::ranges::any_of(function.parameters(), is_missing) ? compute_inputs(r, function)
                                                                  : Node(function);
  });
}

}  // namespace

Pass number_subgroups() {
  return {
      .name = "number-subgroups",
      .summary = "Computes `subgroup_id` and `num_subgroups`.",
      .explanation =
          "HLSL tells an invocation its place in its subgroup, but not which subgroup of the "
          "workgroup that is, nor how many there are. Dividing the invocation's index by the "
          "subgroup size assumes that subgroups are filled in order, so Tint divides only in a "
          "linear workgroup, one that is a single row. Otherwise it has each subgroup draw a "
          "number from an atomic counter, as this pass always does. WGSL does not say "
          "which subgroup gets which number, so they may differ from the device's own.",
      .trigger = "the `subgroup_id` and `num_subgroups` inputs",
      .example_before = "fn main(@builtin(subgroup_id) id: u32) {\n}",
      .example_after =
          "fn main() {\n  let subgroup_number = draw_subgroup_number();\n"
          "  let id = subgroup_number;\n}",
      .effect = Effect::restores,
      .needs_absent = {Form::other_entry_points, Form::shadowed_names},
      .run = run_number_subgroups,
  };
}

}  // namespace shadestep::passes
