#include "compiler/print/matching.h"

namespace shadestep {

Node ancestor_in(const Program& earlier, Node node) {
  while (node && node.id() > earlier.root().id()) {
    node = node.origin();
  }
  return node;
}

Matching::Matching(const PassResult& before, std::span<const PassResult> later)
    : before_(before.program), after_(later.back().program), kept_(before_.root().id() + 1) {
  if (later.size() > 1) {
    summary_ = "A pass between these two steps changed this.";
  } else if (later.back().pass != nullptr) {
    summary_ = later.back().pass->summary;
  }
  for (const PassResult& step : later) {
    for (const Removal& removal : step.removals) {
      const Node old = ancestor_in(before_, removal.node);
      if (old && reason_of(removal.node) == Reason::none &&
          !after_.store()->reason(removal.reason).empty()) {
        removals_.emplace(visible(old), removal.reason);
      }
    }
  }
  visit(after_.root());
}

void Matching::visit(Node node) {
  if (!is_new(node)) {
    kept_[node.id()] = true;
    return;
  }
  if (const Node old = ancestor_in(before_, node);
      old && old.kind() == node.kind() && reason_of(node) == Reason::none) {
    rebuilt_.emplace(old, node);
  }
  for_each_of(node.children(), [&](Node child) {
    if (child) {
      visit(child);
    }
  });
}

Change Matching::change_before(Node node) const {
  if (kept_[node.id()]) {
    return Change::none;
  }
  return rebuilt_.contains(node) ? Change::inside : Change::edited;
}

Change Matching::change_after(Node node) const {
  if (!is_new(node)) {
    return Change::none;
  }
  const auto rebuilt = rebuilt_.find(ancestor_in(before_, node));
  return rebuilt != rebuilt_.end() && rebuilt->second == node && !kept_[rebuilt->first.id()]
             ? Change::inside
             : Change::edited;
}

std::string_view Matching::why_removed(Node node) const {
  const auto removal = removals_.find(node);
  return removal != removals_.end() ? after_.store()->reason(removal->second) : "";
}

std::string_view Matching::why_added(Node node) const {
  return after_.store()->reason(reason_of(node));
}

Reason Matching::reason_of(Node node) const {
  for (; node && is_new(node); node = node.origin()) {
    if (node.reason() != Reason::none) {
      return node.reason();
    }
  }
  return Reason::none;
}

}  // namespace shadestep
