// A driver may turn `TABLE[i]` into a comparison for each entry, and take minutes to compile that.
// So a large constant table is read from words that the host puts in a buffer.

#pragma once

#include <unordered_map>
#include <vector>

#include "compiler/rewrite/snippets.h"

namespace shadestep {

class ConstantTables {
 public:
  explicit ConstantTables(Node root);

  const std::vector<uint32_t>& words() const { return words_; }
  // What replaces `original`, which has been rewritten as `access` and is in bounds. It reads
  // `status.tables`. Empty if it is no lookup in such a table.
  Node look_up(Rewriter& r, Snippets& snippets, Node original, Node access) const;

 private:
  std::vector<uint32_t> words_;
  std::unordered_map<Node, uint32_t> first_words_;  // By lookup.
};

}  // namespace shadestep
