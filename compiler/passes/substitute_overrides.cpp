// Turns each override into a constant, with the host's value or else its default. Whatever depends
// on one can then be evaluated, which is where the errors of pipeline creation come from.
//
//   override size = 8;                         const size: i32 = 64i;
//   var<workgroup> a: array<f32, size>;   ->   var<workgroup> a: array<f32, size>;

#include <fmt/format.h>

#include <bit>

#include "compiler/rewrite/override_values.h"
#include "compiler/rewrite/rewriter.h"

namespace shadestep::passes {

namespace {

Node make_constant(Rewriter& r, Variable declaration, const MatchedOverrides& given) {
  Node initializer;
  if (const auto found = given.values.find(declaration.symbol()); found != given.values.end()) {
    r.because("The pipeline gives this override its value.");
    initializer = r.constant(found->second);
  } else if (declaration.initializer()) {
    r.because("The pipeline gives this override no value, so it keeps its default.");
    initializer = r.rewrite(declaration.initializer());
  } else {
    throw CompileError(declaration.span(),
                       fmt::format("the override '{}' has no default, so it must be given a value",
                                   r.name_of(declaration)));
  }
  const Node type =
      r.because("An override is never abstract, so the constant names its type.", [&] {
        return declaration.type_name() ? declaration.type_name() : r.type_name(declaration.type());
      });
  return r.variable(Kind::const_, declaration.symbol(),
                    {.type_name = type, .initializer = initializer});
}

void check_workgroup_size(Rewriter& r, Attribute size) {
  for (const Node dimension : size.arguments()) {
    if (const int64_t count = r.evaluated(dimension).as_int(); count < 1) {
      throw CompileError(dimension.span(),
                         fmt::format("a workgroup size must be at least 1, but is {}", count));
    }
  }
}

void check_subgroup_size(Rewriter& r, Attribute subgroup, Attribute workgroup) {
  const int64_t size = r.evaluated(subgroup.child(0)).as_int();
  if (size < 1 || !std::has_single_bit(static_cast<uint64_t>(size))) {
    throw CompileError(subgroup.span(),
                       fmt::format("a subgroup size must be a power of two, but is {}", size));
  }
  if (workgroup.number() % size != 0) {
    throw CompileError(
        workgroup.span(),
        fmt::format("the workgroup's width, {}, must be a multiple of the subgroup size, {}",
                    workgroup.number(), size));
  }
}

void check_entry_point(Rewriter& r, Function entry) {
  if (const Attribute workgroup = entry.attribute(AttributeKind::workgroup_size)) {
    check_workgroup_size(r, workgroup);
    if (const Attribute subgroup = entry.attribute(AttributeKind::subgroup_size)) {
      check_subgroup_size(r, subgroup, workgroup);
    }
  }
}

void run_substitute_overrides(Rewriter& r, PassContext& context) {
  const MatchedOverrides given = match_overrides(r.store(), r.program(), context.options.overrides);
  r.apply(Kind::override_, [&](Node node) {
    return node.is(Kind::override_) ? make_constant(r, node.as<Variable>(), given)
                                    : r.descend(node);
  });
  check_entry_point(r, r.program().entry_points().front());
}

}  // namespace

Pass substitute_overrides() {
  return {
      .name = "substitute-overrides",
      .summary = "Gives each override its value.",
      .explanation =
          "An override is a constant that the host chooses when it creates the pipeline. Each "
          "becomes an ordinary constant, with the given value or its default. Array sizes and the "
          "workgroup size are then known, and mistakes such as a division by an override that is "
          "zero are reported. Dawn and wgpu both substitute overrides themselves, because "
          "specialisation constants cannot do all of this and HLSL has none.",
      .trigger = "`override` declarations",
      .example_before = "override size = 8;",
      .example_after = "const size: i32 = 64i;",
      .needs_absent = {Form::other_entry_points},
      .removes = {Form::overrides},
      .run = run_substitute_overrides,
  };
}

}  // namespace shadestep::passes
