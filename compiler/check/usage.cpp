#include "compiler/check/usage.h"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>

namespace shadestep::checker {
namespace {

constexpr size_t shown_calls = 8;
constexpr size_t batch_size = 64;
constexpr uint64_t immediate_slot = ~uint64_t{0};

// What the host binds a variable to.
std::optional<uint64_t> slot_of(Node declaration) {
  if (!declaration || !declaration.is(Kind::var)) {
    return std::nullopt;
  }
  const auto variable = declaration.as<Variable>();
  if (const Attribute group = variable.attribute(AttributeKind::group)) {
    return uint64_t{group.number()} << 32U | variable.attribute(AttributeKind::binding).number();
  }
  return variable.space() == AddressSpace::immediate ? std::optional(immediate_slot) : std::nullopt;
}

std::string describe(const Store& store, Node obstacle) {
  if (const BuiltinCall call = obstacle.as<BuiltinCall>()) {
    return fmt::format("'{}'", spelling(call.builtin()));
  }
  if (const Variable variable = obstacle.as<Variable>()) {
    return fmt::format("the {} '{}'",
                       variable.space() == AddressSpace::workgroup ? "workgroup variable"
                       : variable.space() == AddressSpace::storage ? "writable buffer"
                                                                   : "writable texture",
                       store.name(variable.symbol()));
  }
  return "'discard'";
}

}  // namespace

void GlobalUsage::add(uint32_t global, Node declaration, const StageObstacles& own) {
  Summary& summary = summaries_[global];
  summary.declaration = declaration;
  summary.obstacles = own;
  const Function function = declaration.as<Function>();
  if (!function) {
    return;
  }
  for (const NameUse& use : resolution_.uses_of(global)) {
    const Summary& used = summaries_[use.global];
    summary.call_depth = std::max(summary.call_depth, used.call_depth);
    for (size_t stage = 0; stage < own.size(); ++stage) {
      if (!summary.obstacles[stage] && used.obstacles[stage]) {
        summary.obstacles[stage] = used.obstacles[stage];
        summary.through[stage] = &use;
      }
    }
  }
  if (const std::optional<Stage> stage = function.stage()) {
    entries_.push_back(global);
    if (summary.obstacles[static_cast<size_t>(*stage)]) {
      report_obstacle(global, *stage);
    }
  }
  const bool is_too_deep = ++summary.call_depth > limits::call_depth;
  if (is_too_deep || entries_.size() > limits::entry_points) {
    is_past_limit_ = true;
    diagnostics_.add(
        {.span = function.span(),
         .message =
             is_too_deep
                 ? fmt::format("calls are nested deeper than the limit of {}", limits::call_depth)
                 : fmt::format("this module has more than the limit of {} entry points",
                               limits::entry_points),
         .violation = Violation::past_limit});
  }
}

void GlobalUsage::report_obstacle(uint32_t entry, Stage stage) {
  const auto index = static_cast<size_t>(stage);
  const Node obstacle = summaries_[entry].obstacles[index];
  Span span = obstacle.span();
  std::vector<Label> labels;
  for (uint32_t user = entry; const NameUse* use = summaries_[user].through[index];
       user = use->global) {
    if (summaries_[use->global].declaration == obstacle) {
      span = use->span;
      labels.push_back({obstacle.span(), "it is declared here"});
    } else if (labels.size() < shown_calls) {
      labels.push_back(
          {use->span, fmt::format("'{}' calls '{}' here", name(user), name(use->global))});
    }
  }
  std::ranges::reverse(labels);
  diagnostics_.error(span,
                     fmt::format("{} cannot be used in the {} shader '{}'",
                                 describe(store_, obstacle), spelling(stage), name(entry)),
                     std::move(labels));
}

void GlobalUsage::check_bindings(std::span<const uint32_t> order) {
  std::map<uint64_t, std::vector<uint32_t>> slots;
  for (const uint32_t global : order) {
    if (const std::optional<uint64_t> slot = slot_of(summaries_[global].declaration)) {
      slots[*slot].push_back(global);
    }
  }
  std::erase_if(slots, [](const auto& slot) { return slot.second.size() < 2; });
  for (size_t start = 0; start < entries_.size() && !slots.empty(); start += batch_size) {
    const auto batch =
        std::span(entries_).subspan(start, std::min(batch_size, entries_.size() - start));
    const std::vector<uint64_t> users = users_of(batch, order);
    for (const auto& [slot, variables] : slots) {
      uint64_t taken = 0;
      for (const uint32_t variable : variables) {
        if (const uint64_t both = taken & users[variable]) {
          const int bit = std::countr_zero(both);
          const auto is_used = [&](uint32_t other) { return (users[other] >> bit & 1U) != 0; };
          report_clash(batch[bit], *std::ranges::find_if(variables, is_used), variable);
          break;
        }
        taken |= users[variable];
      }
    }
  }
}

std::vector<uint64_t> GlobalUsage::users_of(std::span<const uint32_t> entries,
                                            std::span<const uint32_t> order) const {
  std::vector<uint64_t> users(order.size());
  for (size_t i = 0; i < entries.size(); ++i) {
    users[entries[i]] = uint64_t{1} << i;
  }
  for (size_t i = order.size(); i-- > 0;) {
    for (const NameUse& use : resolution_.uses_of(order[i])) {
      users[use.global] |= users[order[i]];
    }
  }
  return users;
}

void GlobalUsage::report_clash(uint32_t entry, uint32_t first, uint32_t second) {
  const Node variable = summaries_[second].declaration;
  diagnostics_.error(
      variable.span(),
      fmt::format("'{}' uses both '{}' and '{}', {}", name(entry), name(first), name(second),
                  slot_of(variable) == immediate_slot
                      ? "but an entry point has only one immediate variable"
                      : "which have the same '@group' and '@binding'"),
      {{summaries_[first].declaration.span(), "the other is declared here"}});
}

}  // namespace shadestep::checker
