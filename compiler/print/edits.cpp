// Lists a step's outermost changes, and pairs a removal with the addition that took its place.

#include <algorithm>
#include <ranges>
#include <unordered_set>

#include "compiler/print/matching.h"
#include "compiler/print/precedence.h"

namespace shadestep {
namespace {

class EditFinder {
 public:
  explicit EditFinder(const Matching& matching) : matching_(matching) {}

  std::vector<Edit> find(Node before, Node after) {
    find_removed(before, false, matching_.default_reason());
    find_added(after, false);
    // What a pass emits before a statement has the same origin as the statement that replaces it.
    for (Edit& edit : std::views::reverse(edits_)) {
      pair(edit);
    }
    std::ranges::copy_if(removed_, std::back_inserter(edits_),
                         [&](const Edit& edit) { return unpaired_.contains(edit.before); });
    return std::move(edits_);
  }

 private:
  template <typename Visit>
  static void each_child(Node node, const Visit& visit) {
    for_each_of(node.children(), [&](Node child) {
      if (child) {
        visit(child);
      }
    });
  }

  void find_removed(Node node, bool in_edit, std::string_view why) {
    const Change change = matching_.change_before(node);
    if (change == Change::none) {
      return;
    }
    why = matching_.why_removed(node, why);
    if (visible(node) == node) {
      if (change == Change::edited && !in_edit) {
        removed_.push_back({EditKind::removed, node, {}, why});
        unpaired_.insert(node);
      }
      in_edit = change == Change::edited;
    }
    each_child(node, [&](Node child) { find_removed(child, in_edit, why); });
  }

  void find_added(Node node, bool in_edit) {
    const Change change = matching_.change_after(node);
    if (change == Change::none) {
      return;
    }
    if (visible(node) == node) {
      if (change == Change::edited && !in_edit) {
        edits_.push_back({EditKind::added, {}, node, matching_.why_added(node)});
      }
      in_edit = change == Change::edited;
    }
    each_child(node, [&](Node child) { find_added(child, in_edit); });
  }

  void pair(Edit& edit) {
    const Node origin = edit.after.origin() ? visible(edit.after.origin()) : Node{};
    if (origin && origin.is_expression() == edit.after.is_expression() &&
        unpaired_.erase(origin) != 0) {
      edit.kind = EditKind::replaced;
      edit.before = origin;
    }
  }

  const Matching& matching_;
  std::vector<Edit> edits_;
  std::vector<Edit> removed_;
  std::unordered_set<Node> unpaired_;
};

}  // namespace

Spellings spellings(EditKind) {
  static constexpr std::string_view names[] = {"added", "removed", "replaced"};
  return names;
}

std::vector<Edit> list_edits(const PassResult& before, const PassResult& after) {
  return EditFinder(Matching(before, after)).find(before.program.root(), after.program.root());
}

}  // namespace shadestep
