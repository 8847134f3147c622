// Where each attribute may stand, and which arguments it takes.

#include <bit>
#include <limits>

#include "compiler/check/rules.h"

namespace shadestep::checker {
namespace {

constexpr uint32_t on(AttributeSite site) { return 1U << static_cast<uint32_t>(site); }
constexpr uint32_t on_io = on(AttributeSite::member) | on(AttributeSite::entry_io);
constexpr int64_t any = std::numeric_limits<uint32_t>::max();

struct AttributeRule {
  uint32_t sites = 0;
  uint32_t fewest_arguments = 0;
  uint32_t most_arguments = 0;
  // Of integer arguments.
  int64_t lowest = 0;
  int64_t highest = any;
  bool power_of_two = false;
  Phase latest = Phase::constant;
};

// In the order of AttributeKind.
constexpr auto rules = std::to_array<AttributeRule>({
    {on(AttributeSite::member), 1, 1, 1, any, true},                       // align
    {on(AttributeSite::resource), 1, 1},                                   // binding
    {on(AttributeSite::member), 1, 1, 0, 1},                               // blend_src
    {on_io, 1, 2},                                                         // builtin
    {on(AttributeSite::function)},                                         // compute
    {on(AttributeSite::function)},                                         // fragment
    {on(AttributeSite::resource), 1, 1},                                   // group
    {on(AttributeSite::override_), 1, 1, 0, 65535},                        // id
    {on_io, 1, 2},                                                         // interpolate
    {on_io},                                                               // invariant
    {on_io, 1, 1},                                                         // location
    {on(AttributeSite::function)},                                         // must_use
    {on(AttributeSite::member), 1, 1, 1},                                  // size
    {on(AttributeSite::function), 1, 1, 1, any, true, Phase::override_},   // subgroup_size
    {on(AttributeSite::function)},                                         // vertex
    {on(AttributeSite::function), 1, 3, 1, any, false, Phase::override_},  // workgroup_size
    {on(AttributeSite::resource)},                                         // combined
});

// In the order of AttributeSite.
constexpr auto site_names = std::to_array<std::string_view>(
    {"a struct's member", "the parameter or result of a function that is no entry point",
     "an entry point's parameter or result", "a function", "a buffer, texture or sampler",
     "an override", "a statement", "this declaration"});

[[noreturn]] void fail_misplaced(const Syntax& attribute, std::string_view name, uint32_t allowed,
                                 AttributeSite site) {
  std::string places;
  for (size_t i = 0; i < site_names.size(); ++i) {
    if ((allowed >> i & 1U) != 0) {
      places += fmt::format("{}{}", places.empty() ? "" : " or on ", site_names[i]);
    }
  }
  throw CompileError(
      attribute.span,
      fmt::format("'@{}' cannot stand on {}", name, site_names[static_cast<size_t>(site)]),
      hint(fmt::format("it belongs on {}", places)));
}

void check_count(const Syntax& attribute, std::string_view name, const AttributeRule& rule) {
  if (attribute.count >= rule.fewest_arguments && attribute.count <= rule.most_arguments) {
    return;
  }
  if (rule.fewest_arguments != rule.most_arguments) {
    fail(attribute.span, "'@{}' takes {} to {} arguments", name, rule.fewest_arguments,
         rule.most_arguments);
  }
  fail(attribute.span, "'@{}' takes {}", name,
       rule.most_arguments == 0 ? "no arguments" : "one argument");
}

void check_range(Node argument, int64_t number, std::string_view name, const AttributeRule& rule) {
  if (number < rule.lowest) {
    fail(argument.span(), "the argument of '@{}' must be at least {}, not {}", name, rule.lowest,
         number);
  }
  if (number > rule.highest) {
    fail(argument.span(), "the argument of '@{}' must be at most {}, not {}", name, rule.highest,
         number);
  }
  if (rule.power_of_two && !std::has_single_bit(static_cast<uint64_t>(number))) {
    fail(argument.span(), "the argument of '@{}' must be a power of two, not {}", name, number);
  }
}

// All arguments get one type, i32 or u32.
Node check_integers(CheckContext& context, const Syntax& attribute, std::string_view name,
                    const AttributeRule& rule) {
  std::array<Node, 3> arguments;
  Type common;
  for (uint32_t i = 0; i < attribute.count; ++i) {
    const Node argument = arguments[i] = check_expression(context, attribute[i]);
    const Type type = argument.type().value_type();
    if (!type.is_integer()) {
      fail(attribute[i].span, "the argument of '@{}' must be i32 or u32, not {}", name,
           type.name());
    }
    if (argument.phase() > rule.latest) {
      require_phase(argument, rule.latest, fmt::format("the argument of '@{}'", name));
    }
    if (!type.is(TypeKind::abstract_int)) {
      if (common && common != type) {
        fail(attribute[i].span, "the arguments of '@{}' must all be i32 or all be u32", name);
      }
      common = type;
    }
  }
  for (uint32_t i = 0; i < attribute.count; ++i) {
    Builder& builder = context.at(attribute[i]);
    arguments[i] = builder.convert(arguments[i], common ? common : Store::basic(TypeKind::i32));
    if (const Value value = builder.evaluated(arguments[i])) {
      check_range(arguments[i], value.as_int(), name, rule);
    }
  }
  return context.at(attribute).attribute(attribute.as<AttributeKind>(),
                                         std::span<const Node>(arguments).first(attribute.count));
}

Enumerants check_builtin_value(const CheckContext& context, const Syntax& attribute) {
  const auto value = check_word<BuiltinValue>(context, attribute[0], "a builtin value");
  Enumerants enumerants{static_cast<uint8_t>(value), {}};
  if (attribute.count > 1) {
    if (value != BuiltinValue::frag_depth) {
      fail(attribute[1].span, "only 'frag_depth' takes a second argument");
    }
    enumerants.second =
        static_cast<uint8_t>(check_word<DepthMode>(context, attribute[1], "a depth mode"));
  }
  return enumerants;
}

Enumerants check_interpolation(const CheckContext& context, const Syntax& attribute) {
  const auto type = check_word<Interpolation>(context, attribute[0], "a kind of interpolation");
  Enumerants enumerants{static_cast<uint8_t>(type), {}};
  if (attribute.count > 1) {
    const auto sampling = check_word<Sampling>(context, attribute[1], "a kind of sampling");
    const bool flat = type == Interpolation::flat;
    if (flat != (sampling == Sampling::first || sampling == Sampling::either)) {
      fail(attribute[1].span, "the sampling of '{}' interpolation must be {}", spelling(type),
           flat ? "'first' or 'either'" : "'center', 'centroid' or 'sample'");
    }
    enumerants.second = static_cast<uint8_t>(sampling);
  }
  return enumerants;
}

Node check_attribute(CheckContext& context, const Syntax& attribute, AttributeSite site) {
  const auto which = attribute.as<AttributeKind>();
  const AttributeRule& rule = rules[attribute.detail];
  const std::string_view name = spelling(which);
  if ((rule.sites & on(site)) == 0) {
    fail_misplaced(attribute, name, rule.sites, site);
  }
  check_count(attribute, name, rule);
  if (which == AttributeKind::blend_src) {
    context.require(Extension::dual_source_blending, attribute.span);
  } else if (which == AttributeKind::subgroup_size) {
    context.require(Extension::subgroup_size_control, attribute.span);
  } else if (which == AttributeKind::combined) {
    context.require(Extension::shadestep_intrinsics, attribute.span);
  } else if (which == AttributeKind::builtin) {
    return context.at(attribute).attribute(which, check_builtin_value(context, attribute));
  } else if (which == AttributeKind::interpolate) {
    return context.at(attribute).attribute(which, check_interpolation(context, attribute));
  }
  return check_integers(context, attribute, name, rule);
}

Node check_filter(CheckContext& context, const Syntax& attribute, AttributeSite site,
                  std::unordered_map<std::string_view, Span>& earlier) {
  constexpr uint32_t sites = on(AttributeSite::function) | on(AttributeSite::statement);
  if ((sites & on(site)) == 0) {
    fail_misplaced(attribute, "diagnostic", sites, site);
  }
  const auto filter = check_diagnostic_filter(context, attribute).as<DiagnosticFilter>();
  const auto [first, is_new] = earlier.emplace(context.store().name(filter.rule()), attribute.span);
  if (!is_new) {
    throw CompileError(attribute.span,
                       fmt::format("the rule '{}' is filtered twice here", first->first),
                       {{first->second, "the other filter is here"}});
  }
  return filter;
}

}  // namespace

Node check_attributes(CheckContext& context, const Syntax& list, AttributeSite site) {
  if (!list) {
    return {};
  }
  NodeList nodes(context);
  std::array<const Syntax*, rules.size()> seen{};
  std::unordered_map<std::string_view, Span> filtered;
  for (const Syntax& attribute : list.children()) {
    if (attribute.form == SyntaxForm::diagnostic) {
      nodes.add(check_filter(context, attribute, site, filtered));
      continue;
    }
    if (const Syntax* first = std::exchange(seen[attribute.detail], &attribute)) {
      throw CompileError(
          attribute.span,
          fmt::format("'@{}' is given twice", spelling(attribute.as<AttributeKind>())),
          {{first->span, "it is first given here"}});
    }
    nodes.add(check_attribute(context, attribute, site));
  }
  return context.at(list).attributes(nodes.nodes());
}

}  // namespace shadestep::checker
