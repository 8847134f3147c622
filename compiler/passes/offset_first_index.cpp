// Adds the draw call's first vertex and first instance to the built-in indices, on targets that
// count them from 0.
//
//       fn vs(@builtin(instance_index) i: u32) {
//
//   ->  fn vs(@builtin(instance_index) i_from_zero: u32) {
//         let i = i_from_zero + push_constants.first_instance;

#include <fmt/format.h>

#include <algorithm>

#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/parts.h"
#include "compiler/rewrite/push_constants.h"

namespace shadestep::passes {
namespace {

bool carries(const Program& program, Variable parameter, BuiltinValue index) {
  return is_builtin(parameter.attributes(), index) ||
         find_builtin_member(program, parameter.type(), index);
}

// The parameter's value, with `firsts` added to each of `indices` that it holds.
Node corrected(Rewriter& r, Variable parameter, const std::vector<BuiltinValue>& indices,
               const PushConstants& firsts) {
  const bool is_struct = parameter.type().is(TypeKind::structure);
  std::vector<Node> values{r.name(parameter)};
  if (is_struct) {
    values = members_of(r, values.front(), "inputs");
  }
  for (size_t i = 0; i < indices.size(); ++i) {
    if (carries(r.program(), parameter, indices[i])) {
      Node& value =
          values[find_builtin_member(r.program(), parameter.type(), indices[i]).value_or(0)];
      value = r.because(
          "This target counts from 0, so the draw call's first index comes from the host.",
          [&] { return r.binary(Builtin::add, value, firsts.read(r, i)); });
    }
  }
  return is_struct ? r.construct(parameter.type(), values) : values.front();
}

void run_offset_first_index(Rewriter& r, PassContext& context) {
  const TargetRules& rules = rules_of(context.options.target);
  std::vector<BuiltinValue> indices;
  std::vector<HostValue> values;
  const auto want = [&](BuiltinValue index, HostValue::Kind kind, std::string name) {
    if (std::ranges::any_of(sole_entry(r.program()).parameters(),
                            [&](Node p) { return carries(r.program(), Variable{p}, index); })) {
      indices.push_back(index);
      values.push_back({.kind = kind, .name = std::move(name)});
    }
  };
  if (rules.vertex_index_from_zero) {
    want(BuiltinValue::vertex_index, HostValue::Kind::first_vertex, "first_vertex");
  }
  want(BuiltinValue::instance_index, HostValue::Kind::first_instance, "first_instance");
  if (values.empty()) {
    return;
  }

  const PushConstants firsts = add_push_constants(r, context, std::move(values));
  edit_parameters(r, [&](Variable parameter) -> std::vector<Node> {
    if (std::ranges::none_of(indices,
                             [&](BuiltinValue i) { return carries(r.program(), parameter, i); })) {
      return {parameter};
    }
    r.because("What the target gives comes in under another name.");
    const Variable from_zero{r.variable(Kind::parameter,
                                        r.fresh(fmt::format("{}_from_zero", r.name_of(parameter))),
                                        {parameter.attributes(), parameter.type_name()})};
    r.because("The body finds the corrected value under the parameter's old name.");
    r.emit(r.variable(Kind::let, parameter.symbol(),
                      {.initializer = corrected(r, from_zero, indices, firsts)}));
    return {from_zero};
  });
}

}  // namespace

Pass offset_first_index() {
  return {
      .name = "offset-first-index",
      .summary = "Adds the draw call's first vertex and instance to the built-in indices.",
      .explanation =
          "In WGSL, vertex_index and instance_index start at the draw call's first vertex and "
          "first instance. Direct3D's SV_VertexID and SV_InstanceID, and OpenGL's gl_InstanceID, "
          "start at 0, so a draw that begins in the middle reads the wrong data. This pass has the "
          "host send the first indices as push constants, and adds them.",
      .trigger = "a vertex shader that takes instance_index, or on hlsl vertex_index",
      .example_before = "fn vs(@builtin(instance_index) i: u32) {",
      .example_after =
          "fn vs(@builtin(instance_index) i_from_zero: u32) {\n"
          "  let i = i_from_zero + push_constants.first_instance;",
      .effect = Effect::restores,
      .needs_absent = {Form::other_entry_points, Form::shadowed_names, Form::pointer_lets,
                       Form::pointer_arguments},
      .run = run_offset_first_index,
  };
}

}  // namespace shadestep::passes
