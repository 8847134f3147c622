// Sorts a module's declarations by a depth-first search. It keeps its own stack, because a chain of
// declarations can be as long as the file.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/check/resolve.h"

namespace shadestep::checker {
namespace {

constexpr size_t shown_links = 8;

enum class VisitState : uint8_t { unseen, on_path, in_cycle, placed };

struct Visit {
  uint32_t global = 0;
  uint32_t followed = 0;  // How many of its uses.
};

// `cycle` ends with the visit that has just come back to its first.
Diagnostic describe_cycle(const SyntaxTree& tree, const Resolution& resolution,
                          std::span<const Visit> cycle) {
  const auto name = [&](uint32_t global) {
    return tree.names.text(tree.globals[global].declared_name().name);
  };
  const Syntax& first = tree.globals[cycle.front().global];
  Diagnostic diagnostic{
      Severity::error,
      first.declared_name().span,
      fmt::format("'{}' {}", name(cycle.front().global),
                  first.form == SyntaxForm::function ? "is recursive, which WGSL does not allow"
                                                     : "depends on itself"),
      {}};
  for (const Visit& visit : cycle.first(std::min(cycle.size(), shown_links))) {
    const NameUse& use = resolution.uses_of(visit.global)[visit.followed - 1];
    diagnostic.labels.push_back(
        {use.span, fmt::format("'{}' uses '{}' here", name(visit.global), name(use.global))});
  }
  if (cycle.size() > shown_links) {
    diagnostic.labels.push_back({{}, fmt::format("the cycle has {} links", cycle.size())});
  }
  return diagnostic;
}

}  // namespace

std::vector<uint32_t> dependency_order(const SyntaxTree& tree, const Resolution& resolution,
                                       DiagnosticList& diagnostics) {
  std::vector<uint32_t> order;
  order.reserve(tree.globals.size());
  std::vector<VisitState> marks(tree.globals.size(), VisitState::unseen);
  std::vector<Visit> path;
  const auto reach = [&](uint32_t global) {
    if (marks[global] == VisitState::unseen) {
      marks[global] = VisitState::on_path;
      path.push_back({global, 0});
    } else if (marks[global] == VisitState::on_path && !diagnostics.full()) {
      marks[global] = VisitState::in_cycle;
      const auto start = std::ranges::find(path, global, &Visit::global);
      diagnostics.add(describe_cycle(tree, resolution, {start, path.end()}));
    }
  };
  for (uint32_t root = 0; root < tree.globals.size(); ++root) {
    for (reach(root); !path.empty();) {
      Visit& visit = path.back();
      const std::span<const NameUse> uses = resolution.uses_of(visit.global);
      if (visit.followed < uses.size()) {
        reach(uses[visit.followed++].global);
      } else {
        marks[visit.global] = VisitState::placed;
        order.push_back(visit.global);
        path.pop_back();
      }
    }
  }
  return order;
}

}  // namespace shadestep::checker
