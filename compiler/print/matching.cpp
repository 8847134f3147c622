#include "compiler/print/matching.h"

namespace shadestep {

Matching::Matching(const PassResult& before, const PassResult& after)
    : store_(*after.program.store()),
      last_old_id_(before.program.root().id()),
      summary_(after.pass != nullptr ? after.pass->summary : ""),
      kept_(last_old_id_ + 1) {
  for (const Removal& removal : after.removals) {
    if (!store_.reason(removal.reason).empty()) {
      removals_.emplace(removal.node, removal.reason);
    }
  }
  visit(after.program.root());
}

void Matching::visit(Node node) {
  if (!is_new(node)) {
    kept_[node.id()] = true;
    return;
  }
  if (node.reason() == Reason::none && node.origin() && node.origin().kind() == node.kind()) {
    rebuilt_.emplace(node.origin(), node);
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
  const auto rebuilt = rebuilt_.find(node.origin());
  return rebuilt != rebuilt_.end() && rebuilt->second == node && !kept_[node.origin().id()]
             ? Change::inside
             : Change::edited;
}

std::string_view Matching::why_removed(Node node, std::string_view fallback) const {
  const auto removal = removals_.find(node);
  return removal != removals_.end() ? store_.reason(removal->second) : fallback;
}

std::string_view Matching::why_added(Node node) const {
  const std::string_view own = store_.reason(node.reason());
  return own.empty() ? why_removed(node.origin(), summary_) : own;
}

}  // namespace shadestep
