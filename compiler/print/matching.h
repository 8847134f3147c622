// Which nodes of two steps are the same, read off their ids and provenance.

#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/print/diff.h"

namespace shadestep {

// The node of `earlier` that this one is, or was made from. Empty if there is none.
Node ancestor_in(const Program& earlier, Node node);

class Matching {
 public:
  // `later` are the steps after `before`, up to the one to compare it with.
  Matching(const PassResult& before, std::span<const PassResult> later);

  const Program& before() const { return before_; }
  const Program& after() const { return after_; }

  // These hold for the nodes of a side down to the first that is Change::none.
  Change change_before(Node node) const;
  Change change_after(Node node) const;

  // Why a pass replaced or removed this very node. Empty if it only went with what lay around it.
  std::string_view why_removed(Node node) const;
  // Why a pass made the node. Empty if it was only rebuilt.
  std::string_view why_added(Node node) const;
  std::string_view default_reason() const { return summary_; }

 private:
  // A root is the last node of its step to be built.
  bool is_new(Node node) const { return node.id() > before_.root().id(); }
  // That of the last pass which did more than rebuild the node.
  Reason reason_of(Node node) const;
  void visit(Node node);

  const Program& before_;
  const Program& after_;
  std::string_view summary_;
  std::vector<bool> kept_;  // By id.
  std::unordered_map<Node, Node> rebuilt_;
  std::unordered_map<Node, Reason> removals_;
};

std::vector<Edit> list_edits(const Matching& matching);

}  // namespace shadestep
