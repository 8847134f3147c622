#include "compiler/reflect/interface.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

std::optional<uint32_t> number(Node attributes, AttributeKind which) {
  const Attribute attribute = find_attribute(attributes, which);
  return attribute ? std::optional(attribute.number()) : std::nullopt;
}

void add_varyings(const Program& program, Node declaration, Node attributes,
                  std::vector<Varying>& varyings) {
  const Type type = declaration.type();
  if (type.is(TypeKind::structure)) {
    for (const Node member : program.declaration(type.symbol()).children()) {
      add_varyings(program, member, Variable{member}.attributes(), varyings);
    }
    return;
  }
  Varying varying{
      .declaration = declaration,
      .name = std::string(declaration.is(Kind::function) ? "" : program.name(declaration)),
      .type = type,
      .location = number(attributes, AttributeKind::location),
      .blend_src = number(attributes, AttributeKind::blend_src),
      .invariant = static_cast<bool>(find_attribute(attributes, AttributeKind::invariant))};
  if (const Attribute builtin = find_attribute(attributes, AttributeKind::builtin)) {
    varying.builtin = builtin.builtin();
    varying.depth_mode = builtin.depth_mode();
  }
  if (const Attribute interpolate = find_attribute(attributes, AttributeKind::interpolate)) {
    varying.interpolation = interpolate.interpolation();
    varying.sampling = interpolate.sampling();
  }
  varyings.push_back(std::move(varying));
}

void add_global(const Program& program, Variable global, Interface& interface) {
  if (global.is(Kind::override_)) {
    interface.overrides.push_back({global, std::string(program.name(global)),
                                   number(global.attributes(), AttributeKind::id), global.type(),
                                   static_cast<bool>(global.initializer())});
  } else if (global.space() == AddressSpace::immediate) {
    interface.immediates = describe_resource(program, global);
  } else if (global.space() == AddressSpace::workgroup) {
    interface.workgroup_bytes += round_up(global.store_type().size(), 16);
  } else if (global.space() != AddressSpace::private_) {
    interface.resources.push_back(describe_resource(program, global));
  }
}

std::string list_entries(const Program& program, const std::vector<Function>& entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const Function entry : entries) {
    names.push_back(fmt::format("{} ({})", program.name(entry), spelling(*entry.stage())));
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

}  // namespace

Outcome<Function> choose_entry(const Program& program, std::string_view name) {
  const std::vector<Function> entries = program.entry_points();
  if (entries.empty()) {
    return Failure(
        FailureKind::usage,
        "the shader has no entry point: no function is marked @vertex, @fragment or @compute");
  }
  if (!name.empty()) {
    const auto named =
        std::ranges::find(entries, name, [&](Function entry) { return program.name(entry); });
    if (named == entries.end()) {
      return Failure(FailureKind::usage,
                     fmt::format("no entry point is named '{}'; the shader has {}", name,
                                 list_entries(program, entries)));
    }
    return *named;
  }
  const auto fragment = std::ranges::find(entries, Stage::fragment, &Function::stage);
  const bool is_pair = entries.size() == 2 && fragment != entries.end() &&
                       std::ranges::count(entries, Stage::vertex, &Function::stage) == 1;
  if (entries.size() > 1 && !is_pair) {
    return Failure(FailureKind::usage, fmt::format("choose an entry point with --entry: {}",
                                                   list_entries(program, entries)));
  }
  return is_pair ? *fragment : entries.front();
}

Resource describe_resource(const Program& program, Variable global) {
  const BindingPoint point{number(global.attributes(), AttributeKind::group).value_or(0),
                           number(global.attributes(), AttributeKind::binding).value_or(0)};
  return {global,          std::string(program.name(global)),
          point,           global.space(),
          global.access(), global.store_type()};
}

Interface reflect(const Program& program, Function entry) {
  Interface interface{.entry = entry,
                      .name = std::string(program.name(entry)),
                      .stage = entry.stage().value_or(Stage::compute)};
  for (const Node parameter : entry.parameters()) {
    add_varyings(program, parameter, Variable{parameter}.attributes(), interface.inputs);
  }
  if (entry.return_type_name()) {
    add_varyings(program, entry, entry.return_attributes(), interface.outputs);
  }
  if (const Attribute size = entry.attribute(AttributeKind::workgroup_size)) {
    std::ranges::transform(size.arguments(), interface.workgroup_size.begin(), [](Node extent) {
      return extent.value() ? static_cast<uint32_t>(extent.value().as_int()) : 0U;
    });
  }
  for (const Node global : reachable_globals(program, entry)) {
    interface.discards = interface.discards || global.contains(Kind::discard);
    if (global.is(Kind::var | Kind::override_)) {
      add_global(program, Variable{global}, interface);
    }
  }
  std::ranges::stable_sort(interface.resources, {}, &Resource::point);
  return interface;
}

}  // namespace shadestep
