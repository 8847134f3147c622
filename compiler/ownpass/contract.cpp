// The host has made its buffers, its other stage and its targets for the shader as it was written,
// and later passes do not look for what earlier ones have removed.

#include "compiler/ownpass/contract.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/pipeline/forms.h"
#include "compiler/reflect/interface.h"

namespace shadestep {
namespace {

using Breach = std::optional<Diagnostic>;

template <typename... Parts>
Diagnostic breach_at(Node node, fmt::format_string<Parts...> words, Parts&&... parts) {
  return {.span = node ? node.span() : Span{},
          .message = fmt::format(words, std::forward<Parts>(parts)...)};
}

// Compares types of two stores. The names of structs and of their members do not count.
class LayoutComparer {
 public:
  bool same(Type a, Type b) {
    if (a.kind() != b.kind() || a.count() != b.count() || a.extent() != b.extent()) {
      return false;
    }
    if (!a.is(TypeKind::structure)) {
      return a.is(TypeKind::array) ? a.stride() == b.stride() && same(a.element(), b.element())
                                   : a.name() == b.name();
    }
    return !compared_.emplace(a.id(), b.id()).second ||
           (a.size() == b.size() &&
            std::ranges::equal(a.members(), b.members(), [&](const Member& x, const Member& y) {
              return x.offset == y.offset && same(x.type, y.type);
            }));
  }

 private:
  std::set<std::pair<uint32_t, uint32_t>> compared_;
};

bool binds_alike(const Resource& a, const Resource& b) {
  return a.space == b.space && a.access == b.access && LayoutComparer().same(a.type, b.type);
}

// It may stop using a binding, or give one another name.
Breach changed_binding(const Interface& before, const Interface& after) {
  for (const Resource& resource : after.resources) {
    const auto named = std::ranges::find(before.resources, resource.name, &Resource::name);
    const auto bound = std::ranges::find(before.resources, resource.point, &Resource::point);
    const std::string point =
        fmt::format("@group({}) @binding({})", resource.point.group, resource.point.binding);
    if (named != before.resources.end() && named != bound) {
      return breach_at(resource.declaration, "moves the binding '{}' to {}", resource.name, point);
    }
    if (bound == before.resources.end()) {
      return breach_at(resource.declaration, "adds the binding '{}' at {}, where nothing is bound",
                       resource.name, point);
    }
    if (!binds_alike(*bound, resource)) {
      return breach_at(resource.declaration,
                       "changes the type, the layout or the access of the binding '{}'",
                       resource.name);
    }
  }
  if (after.immediates &&
      !(before.immediates && binds_alike(*before.immediates, *after.immediates))) {
    return breach_at(after.immediates->declaration, "changes the push constants");
  }
  return std::nullopt;
}

bool has_alike(std::span<const Varying> all, const Varying& wanted) {
  const auto key = [](const Varying& v) {
    return std::tuple(
        v.location, v.blend_src, v.builtin, v.interpolation,
        v.sampling.value_or(v.interpolation == Interpolation::flat ? Sampling::first
                                                                   : Sampling::center),
        v.type.name());
  };
  return std::ranges::any_of(all, [&](const Varying& each) { return key(each) == key(wanted); });
}

std::string varying_text(const Varying& varying) {
  return varying.builtin ? fmt::format("@builtin({})", spelling(*varying.builtin))
                         : fmt::format("@location({})", varying.location.value_or(0));
}

// It may drop an input, and ask for any builtin one.
Breach changed_signature(const Interface& before, const Interface& after) {
  for (const Varying& input : after.inputs) {
    if (!input.builtin && !has_alike(before.inputs, input)) {
      return breach_at(input.declaration, "adds or changes the input {}", varying_text(input));
    }
  }
  for (const Varying& output : after.outputs) {
    if (!has_alike(before.outputs, output)) {
      return breach_at(output.declaration, "adds or changes the output {}", varying_text(output));
    }
  }
  for (const Varying& output : before.outputs) {
    if (!has_alike(after.outputs, output)) {
      return breach_at(after.entry, "drops the output {}", varying_text(output));
    }
  }
  if (before.workgroup_size != after.workgroup_size) {
    return breach_at(after.entry.attribute(AttributeKind::workgroup_size),
                     "changes the workgroup's size");
  }
  return std::nullopt;
}

// By the name or the id that the host gives.
Variable override_for(const Program& program, std::string_view key) {
  for (const Node global : program.globals()) {
    if (global.is(Kind::override_)) {
      const Attribute id = Variable{global}.attribute(AttributeKind::id);
      if (program.name(global) == key || (id && std::to_string(id.number()) == key)) {
        return Variable{global};
      }
    }
  }
  return {};
}

Breach changed_overrides(const Lowering& so_far, const Program& output, const Interface& after) {
  const Program& input = so_far.steps.back().program;
  for (const auto& [key, value] : so_far.options.overrides) {
    const Variable was = override_for(input, key);
    const Variable now = override_for(output, key);
    if (was && (!now || now.type().kind() != was.type().kind())) {
      return breach_at(now, "drops or changes the override '{}', which has been given a value",
                       key);
    }
  }
  for (const OverrideInfo& each : after.overrides) {
    const Variable was = override_for(input, each.name);
    if (!each.has_default && (!was || was.initializer())) {
      return breach_at(each.declaration, "leaves the override '{}' with no value", each.name);
    }
  }
  return std::nullopt;
}

// After `demote-to-helper`, the debugger and the device's guards read this variable.
Breach dropped_discard_flag(const Program& input, const Program& output) {
  if (input.discard_flag() == Symbol::none) {
    return std::nullopt;
  }
  const std::string_view name = input.name(input.discard_flag());
  const Node flag = output.find_global(name);
  if (flag && flag.is(Kind::var) && Variable{flag}.space() == AddressSpace::private_ &&
      Variable{flag}.store_type().is(TypeKind::boolean)) {
    return std::nullopt;
  }
  return breach_at(
      flag, "drops or changes '{}', which stands for `discard` since 'demote-to-helper'", name);
}

Breach returned_form(const Lowering& so_far, const Program& output) {
  const Target target = so_far.options.target;
  for (const PassResult& step : std::span(so_far.steps).subspan(1)) {
    for (const Form form : step.pass->removes) {
      const Node found = find_form(output, form, target);
      if (found && !find_form(so_far.steps.back().program, form, target)) {
        Diagnostic breach =
            breach_at(found == output.root() ? Node{} : found,
                      "brings back {}, which '{}' has removed", form_text(form), step.name());
        breach.labels.push_back(
            {{}, fmt::format("write it another way, or place the pass before '{}'", step.name())});
        return breach;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

bool has_removed(const Lowering& so_far, Form form) {
  return std::ranges::any_of(so_far.steps, [&](const PassResult& step) {
    return step.pass != nullptr && std::ranges::count(step.pass->removes, form) > 0;
  });
}

std::optional<Diagnostic> find_breach(const Lowering& so_far, const Program& output) {
  const Program& input = so_far.steps.back().program;
  // A pass may have wrapped the entry point in one of another name.
  const std::vector<Function> entries = input.entry_points();
  const Function entry =
      entries.size() == 1 ? entries.front() : Function{input.find_global(so_far.options.entry)};
  const Outcome<Function> kept = choose_entry(output, input.name(entry));
  if (!kept || kept->stage() != entry.stage()) {
    return breach_at({}, "drops the {} entry point '{}'", spelling(so_far.stage),
                     input.name(entry));
  }
  const Interface before = reflect(input, entry);
  const Interface after = reflect(output, *kept);
  Breach breach = changed_binding(before, after);
  breach = breach ? breach : changed_signature(before, after);
  breach = breach ? breach : dropped_discard_flag(input, output);
  breach = breach ? breach : returned_form(so_far, output);
  return breach ? breach : changed_overrides(so_far, output, after);
}

}  // namespace shadestep
