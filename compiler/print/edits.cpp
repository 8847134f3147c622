// Lists a step's changes, and pairs a removal with the addition that took its place.

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include "compiler/print/matching.h"
#include "compiler/print/respelling.h"

namespace shadestep {
namespace {

class EditFinder {
 public:
  explicit EditFinder(const Matching& matching) : matching_(matching) {}

  std::vector<Edit> find() {
    find_removed(matching_.before().root(), {.why = matching_.default_reason()});
    find_added(matching_.after().root(), {});
    pair_up();
    std::vector<Edit> edits;
    edits.reserve(added_.size() + removed_.size());
    for (const Found& each : added_) {
      edits.push_back(each.edit);
    }
    for (const Found& each : removed_) {
      if (!each.successor) {
        edits.push_back(each.edit);
      }
    }
    return edits;
  }

 private:
  struct Found {
    Edit edit;
    Node wrapped;                     // Its node, with the conversion around it.
    Node displaced;                   // By an addition, from its place among operands.
    std::optional<size_t> successor;  // Of a removal, among the additions.
  };

  // What lies above a node.
  struct Surroundings {
    bool is_edited = false;  // Its parent is.
    std::string_view why;
    Node origin;
    uint32_t depth = 0;
    Node old_parent;  // If its parent was only rebuilt.
  };

  // Empty if nothing in it changed.
  static Node changed_part(Node wrapped, const auto& change_of) {
    while (change_of(wrapped) != Change::none) {
      if (visible(wrapped) == wrapped) {
        return wrapped;
      }
      wrapped = wrapped.child(0);
    }
    return {};
  }

  void find_removed(Node wrapped, Surroundings above) {
    const Node node = changed_part(wrapped, [&](Node n) { return matching_.change_before(n); });
    if (!node) {
      return;
    }
    const std::string_view own = matching_.why_removed(node);
    const bool is_edited = matching_.change_before(node) == Change::edited;
    above.why = own.empty() ? above.why : own;
    if (is_edited && (!above.is_edited || !own.empty())) {
      removed_at_.emplace(node, removed_.size());
      removed_.push_back({{EditKind::removed, node, {}, above.why, above.depth++}, wrapped});
    }
    above.is_edited = is_edited;
    for_each_of(node.children(), [&](Node child) {
      if (child) {
        find_removed(child, above);
      }
    });
  }

  Node origin_of(Node added) const {
    const Node origin = ancestor_in(matching_.before(), added);
    return origin ? visible(origin) : origin;
  }

  bool starts_edit(Node node, const Surroundings& above) const {
    if (!above.is_edited) {
      return true;
    }
    const Node origin = origin_of(node);
    if (origin != above.origin && !matching_.why_removed(origin).empty()) {
      return true;
    }
    // A name is often built once, with its declaration, and then used in other parts.
    const std::string_view own = matching_.why_added(node);
    return !own.empty() && own != above.why && !node.is(Kind::name);
  }

  // A copy has no reason of its own, so it takes that of the rewrite which put it there.
  std::string_view reason_for(Node added, Node displaced, Node old_parent) const {
    for (const std::string_view why :
         {matching_.why_added(added), matching_.why_removed(displaced),
          matching_.why_removed(origin_of(added)), matching_.why_removed(old_parent)}) {
      if (!why.empty()) {
        return why;
      }
    }
    return matching_.default_reason();
  }

  void find_added(Node wrapped, Surroundings above, Node displaced = {}) {
    const Node node = changed_part(wrapped, [&](Node n) { return matching_.change_after(n); });
    if (!node) {
      return;
    }
    const bool is_edited = matching_.change_after(node) == Change::edited;
    if (is_edited && starts_edit(node, above)) {
      above.origin = origin_of(node);
      above.why = reason_for(node, displaced, above.old_parent);
      added_.push_back({{EditKind::added, {}, node, above.why, above.depth++}, wrapped, displaced});
    }
    above.is_edited = is_edited;
    above.old_parent = is_edited ? Node{} : origin_of(node);
    const bool has_slots =
        !is_edited && above.old_parent.children().size() == node.children().size();
    size_t slot = 0;
    for_each_of(node.children(), [&](Node child) {
      const Node old = has_slots ? above.old_parent.child(slot++) : Node{};
      if (child) {
        find_added(child, above, old && old.is_expression() ? visible(old) : Node{});
      }
    });
  }

  // All the parts of a rewrite have one origin. The one that replaces it shares its reason, and
  // comes after what was emitted for it.
  void pair_up() {
    for (size_t i = 0; i < added_.size(); ++i) {
      auto found = removed_at_.find(added_[i].displaced);
      found =
          found != removed_at_.end() ? found : removed_at_.find(origin_of(added_[i].edit.after));
      if (found == removed_at_.end() ||
          found->first.is_expression() != added_[i].edit.after.is_expression()) {
        continue;
      }
      Found& removal = removed_[found->second];
      const auto fitness = [&](size_t index) {
        const Edit& edit = added_[index].edit;
        return std::tuple(edit.why == removal.edit.why, edit.after.kind() == found->first.kind(),
                          -int64_t{edit.depth}, index);
      };
      if (!removal.successor || fitness(i) > fitness(*removal.successor)) {
        removal.successor = i;
      }
    }
    for (const Found& removal : removed_) {
      if (removal.successor) {
        Found& addition = added_[*removal.successor];
        addition.edit.kind = EditKind::replaced;
        addition.edit.before = removal.edit.before;
        addition.edit.respelling = only_respells(removal.wrapped, addition.wrapped);
      }
    }
  }

  const Matching& matching_;
  std::vector<Found> added_;
  std::vector<Found> removed_;
  std::unordered_map<Node, size_t> removed_at_;
};

}  // namespace

Spellings spellings(EditKind) {
  static constexpr std::string_view names[] = {"added", "removed", "replaced"};
  return names;
}

std::vector<Edit> list_edits(const Matching& matching) { return EditFinder(matching).find(); }

std::vector<Edit> list_edits(const PassResult& before, const PassResult& after) {
  return list_edits(Matching(before, {&after, 1}));
}

}  // namespace shadestep
