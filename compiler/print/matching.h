// Which nodes of two neighbouring steps are the same, read off their ids and provenance.

#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/print/diff.h"

namespace shadestep {

class Matching {
 public:
  Matching(const PassResult& before, const PassResult& after);

  // These hold for the nodes of a side down to the first that is Change::none.
  Change change_before(Node node) const;
  Change change_after(Node node) const;

  // The pass's reason for an edited node. `fallback` is that of the nearest edit above.
  std::string_view why_removed(Node node, std::string_view fallback) const;
  std::string_view why_added(Node node) const;
  std::string_view default_reason() const { return summary_; }

 private:
  // A root is the last node of its step to be built.
  bool is_new(Node node) const { return node.id() > last_old_id_; }
  void visit(Node node);

  const Store& store_;
  uint32_t last_old_id_;
  std::string_view summary_;
  std::vector<bool> kept_;  // By id.
  std::unordered_map<Node, Node> rebuilt_;
  std::unordered_map<Node, Reason> removals_;
};

}  // namespace shadestep
