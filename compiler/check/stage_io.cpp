// The inputs and outputs of entry points: builtin values and locations.

#include <bit>

#include "compiler/check/rules.h"
#include "compiler/source/violation.h"

namespace shadestep::checker {
namespace {

// Where a value enters or leaves a stage.
enum Port : uint8_t {
  vertex_in = 1,
  vertex_out = 2,
  fragment_in = 4,
  fragment_out = 8,
  compute_in = 16,
  compute_out = 32
};

Port port_of(Stage stage, bool is_output) {
  return static_cast<Port>(1U << (static_cast<uint32_t>(stage) * 2 + (is_output ? 1 : 0)));
}

std::string describe(Port port) {
  const auto index = static_cast<uint32_t>(std::countr_zero(static_cast<uint32_t>(port)));
  return fmt::format("an {} of a {} shader", index % 2 == 0 ? "input" : "output",
                     spelling(static_cast<Stage>(index / 2)));
}

struct BuiltinRule {
  uint32_t ports = 0;
  TypeKind scalar = TypeKind::u32;
  uint32_t components = 1;
  std::optional<Extension> extension = std::nullopt;
};

constexpr uint32_t most_clip_distances = 8;

// In the order of BuiltinValue.
constexpr auto builtin_rules = std::to_array<BuiltinRule>({
    {vertex_out, TypeKind::f32, 1, Extension::clip_distances},           // clip_distances
    {fragment_out, TypeKind::f32},                                       // frag_depth
    {fragment_in, TypeKind::boolean},                                    // front_facing
    {compute_in, TypeKind::u32, 3},                                      // global_invocation_id
    {compute_in},                                                        // global_invocation_index
    {vertex_in},                                                         // instance_index
    {compute_in, TypeKind::u32, 3},                                      // local_invocation_id
    {compute_in},                                                        // local_invocation_index
    {compute_in, TypeKind::u32, 1, Extension::subgroups},                // num_subgroups
    {compute_in, TypeKind::u32, 3},                                      // num_workgroups
    {vertex_out | fragment_in, TypeKind::f32, 4},                        // position
    {fragment_in, TypeKind::u32, 1, Extension::primitive_index},         // primitive_index
    {fragment_in},                                                       // sample_index
    {fragment_in | fragment_out},                                        // sample_mask
    {compute_in, TypeKind::u32, 1, Extension::subgroups},                // subgroup_id
    {compute_in | fragment_in, TypeKind::u32, 1, Extension::subgroups},  // subgroup_invocation_id
    {compute_in | fragment_in, TypeKind::u32, 1, Extension::subgroups},  // subgroup_size
    {vertex_in},                                                         // vertex_index
    {compute_in, TypeKind::u32, 3},                                      // workgroup_id
    {compute_in},                                                        // workgroup_index
});

const BuiltinRule& rule_of(Attribute builtin) {
  return builtin_rules[static_cast<size_t>(builtin.builtin())];
}

void check_builtin_type(Attribute builtin, Type type) {
  const BuiltinRule& rule = rule_of(builtin);
  const Type wanted = Store::vector(Store::basic(rule.scalar), rule.components);
  if (builtin.builtin() == BuiltinValue::clip_distances) {
    if (!type.is(TypeKind::array) || type.element() != wanted || type.count() == 0 ||
        type.count() > most_clip_distances) {
      fail(builtin.span(), "'clip_distances' must be an array of 1 to {} f32, not {}",
           most_clip_distances, type.name());
    }
  } else if (type != wanted) {
    fail(builtin.span(), "'{}' must have the type {}, not {}", spelling(builtin.builtin()),
         wanted.name(), type.name());
  }
}

[[noreturn]] void fail_twice(Attribute second, Node first, std::string_view what) {
  throw CompileError(second.span(), fmt::format("{} is used twice", what),
                     {{first.span(), "it is first used here"}});
}

void claim_location(std::unordered_map<uint32_t, Node>& taken, Attribute location) {
  if (const auto [first, is_new] = taken.emplace(location.number(), location); !is_new) {
    fail_twice(location, first->second, fmt::format("location {}", location.number()));
  }
}

void check_dual_source(std::span<const Variable> located) {
  std::array<Variable, 2> sources;
  for (const Variable member : located) {
    const Attribute source = member.attribute(AttributeKind::blend_src);
    if (!source || member.attribute(AttributeKind::location).number() != 0) {
      fail(member.span(),
           "with dual-source blending, every location is '@location(0)' and has '@blend_src'");
    }
    if (const Variable first = std::exchange(sources[source.number()], member)) {
      fail_twice(source, first, fmt::format("'@blend_src({})'", source.number()));
    }
  }
  if (located.size() != sources.size()) {
    fail(located[0].span(), "dual-source blending needs both '@blend_src(0)' and '@blend_src(1)'");
  }
  if (located[0].type() != located[1].type()) {
    throw CompileError(located[1].span(), "both blend sources must have the same type",
                       {{located[0].span(), "the other is here"}});
  }
}

// All the inputs of an entry point, or all its outputs.
class PortChecker {
 public:
  PortChecker(Builder& builder, DiagnosticList& diagnostics, Port port)
      : builder_(builder), diagnostics_(diagnostics), port_(port) {}

  void add(Node attributes, Type type, Span span) {
    if (!type.is(TypeKind::structure)) {
      add_value(attributes, type, span);
      return;
    }
    for (const Node member : builder_.declaration(type.symbol()).children()) {
      if (member.type().is(TypeKind::structure)) {
        fail(member.span(), "a struct inside a struct cannot be {}", describe(port_));
      }
      add_value(member.as<Variable>().attributes(), member.type(), member.span());
    }
  }

  bool has(BuiltinValue value) const {
    return static_cast<bool>(builtins_[static_cast<size_t>(value)]);
  }

 private:
  void add_value(Node attributes, Type type, Span span) {
    if (const Attribute builtin = find_attribute(attributes, AttributeKind::builtin)) {
      add_builtin(builtin);
    } else if (const Attribute location = find_attribute(attributes, AttributeKind::location)) {
      add_location(location, attributes, type, span);
    } else {
      fail(span, "{} needs {}", describe(port_),
           port_ == compute_in ? "'@builtin'" : "'@location' or '@builtin'");
    }
  }

  void add_builtin(Attribute builtin) {
    if ((rule_of(builtin).ports & port_) == 0) {
      fail(builtin.span(), "'{}' cannot be {}", spelling(builtin.builtin()), describe(port_));
    }
    if (const Node first =
            std::exchange(builtins_[static_cast<size_t>(builtin.builtin())], builtin)) {
      fail_twice(builtin, first, fmt::format("'{}'", spelling(builtin.builtin())));
    }
  }

  void add_location(Attribute location, Node attributes, Type type, Span span) {
    if (port_ == compute_in) {
      fail(location.span(), "a compute shader has no '@location' inputs");
    }
    if (const Attribute source = find_attribute(attributes, AttributeKind::blend_src)) {
      if (port_ != fragment_out) {
        fail(source.span(), "'@blend_src' cannot stand on {}", describe(port_));
      }
      return;
    }
    claim_location(locations_, location);
    const bool is_interpolated = port_ == vertex_out || port_ == fragment_in;
    if (is_interpolated && type.scalar().is_integer() &&
        !find_attribute(attributes, AttributeKind::interpolate)) {
      diagnostics_.add({.span = span,
                        .message = "an integer that passes from the vertex to the fragment stage "
                                   "needs '@interpolate(flat)'",
                        .violation = Violation::integer_not_flat});
    }
  }

  Builder& builder_;
  DiagnosticList& diagnostics_;
  Port port_;
  std::array<Node, builtin_rules.size()> builtins_;
  std::unordered_map<uint32_t, Node> locations_;
};

}  // namespace

void check_io_attributes(CheckContext& context, Node attributes, Type type) {
  if (!attributes) {
    return;
  }
  const Attribute builtin = find_attribute(attributes, AttributeKind::builtin);
  const Attribute location = find_attribute(attributes, AttributeKind::location);
  if (builtin && location) {
    fail(attributes.span(), "a value has either '@builtin' or '@location', not both");
  }
  if (builtin) {
    if (const std::optional<Extension> extension = rule_of(builtin).extension) {
      context.require(*extension, builtin.span());
    }
    check_builtin_type(builtin, type);
  }
  if (location && (type.kind() > TypeKind::vector || type.scalar().is(TypeKind::boolean))) {
    fail(location.span(), "a location holds a number or a vector of numbers, not {}", type.name());
  }
  for (const AttributeKind which : {AttributeKind::interpolate, AttributeKind::blend_src}) {
    if (const Attribute attribute = find_attribute(attributes, which); attribute && !location) {
      fail(attribute.span(), "'@{}' needs '@location' beside it", spelling(which));
    }
  }
  const Attribute interpolate = find_attribute(attributes, AttributeKind::interpolate);
  if (interpolate && type.scalar().is_integer() &&
      interpolate.interpolation() != Interpolation::flat) {
    fail(interpolate.span(), "the interpolation of an integer can only be 'flat'");
  }
  const Attribute invariant = find_attribute(attributes, AttributeKind::invariant);
  if (invariant && (!builtin || builtin.builtin() != BuiltinValue::position)) {
    fail(invariant.span(), "'@invariant' is only for '@builtin(position)'");
  }
}

void check_struct_locations(std::span<const Node> members) {
  std::vector<Variable> located;
  bool is_dual_source = false;
  for (const Node node : members) {
    if (const auto member = node.as<Variable>(); member.attribute(AttributeKind::location)) {
      located.push_back(member);
      is_dual_source = is_dual_source || member.attribute(AttributeKind::blend_src);
    }
  }
  if (is_dual_source) {
    check_dual_source(located);
    return;
  }
  std::unordered_map<uint32_t, Node> taken;
  for (const Variable member : located) {
    claim_location(taken, member.attribute(AttributeKind::location));
  }
}

void check_entry_point(CheckContext& context, const Syntax& syntax, Function function) {
  const Stage stage = *function.stage();
  PortChecker inputs(context.at(syntax), context.diagnostics(), port_of(stage, false));
  for (const Node parameter : function.parameters()) {
    inputs.add(parameter.as<Variable>().attributes(), parameter.type(), parameter.span());
  }
  PortChecker outputs(context.at(syntax), context.diagnostics(), port_of(stage, true));
  if (syntax.type()) {
    if (stage == Stage::compute) {
      fail(syntax.type().span, "a compute shader cannot return a value");
    }
    outputs.add(function.return_attributes(), function.type(), syntax.type().span);
  }
  if (stage == Stage::vertex && !outputs.has(BuiltinValue::position)) {
    fail(syntax.declared_name().span, "a vertex shader must return '@builtin(position)'");
  }
}

}  // namespace shadestep::checker
