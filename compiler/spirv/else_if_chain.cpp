#include "compiler/spirv/else_if_chain.h"

#include <algorithm>
#include <unordered_map>

#include "compiler/tree/walk.h"

namespace shadestep::spirv {
namespace {

constexpr size_t longest_whole_chain = 64;
constexpr size_t section_branches = 16;

// For each branch, the last one that uses something which is declared just before its `if`. The
// final `else` counts as a part of the last branch.
std::vector<size_t> last_users(const std::vector<If>& chain) {
  std::vector<size_t> last_user(chain.size());
  std::unordered_map<Symbol, size_t> declared_before;
  const auto note_uses = [&](Node part, size_t user) {
    walk(part, Kind::name, [&](Node node) {
      const auto found =
          node.is(Kind::name) ? declared_before.find(node.symbol()) : declared_before.end();
      if (found != declared_before.end()) {
        last_user[found->second] = user;
      }
    });
  };
  for (size_t i = 1; i < chain.size(); ++i) {
    const std::span<const Node> statements = chain[i - 1].else_block().children();
    for (const Node statement : statements.first(statements.size() - 1)) {
      note_uses(statement, i);
      if (statement.is_declaration()) {
        declared_before[statement.symbol()] = i;
      }
    }
    note_uses(chain[i].condition(), i);
    note_uses(chain[i].then_block(), i);
  }
  note_uses(chain.back().else_block(), chain.size() - 1);
  return last_user;
}

}  // namespace

If chained_if(Node else_block) {
  return else_block && !else_block.children().empty() ? else_block.children().back().as<If>()
                                                      : If{};
}

std::vector<ChainCut> cuts_of_chain(If first) {
  size_t length = 0;
  for (If each = first; each && length <= longest_whole_chain;
       each = chained_if(each.else_block())) {
    ++length;
  }
  if (length <= longest_whole_chain) {
    return {};
  }
  std::vector<If> chain;
  for (If each = first; each; each = chained_if(each.else_block())) {
    chain.push_back(each);
  }
  const std::vector<size_t> last_user = last_users(chain);
  std::vector<ChainCut> cuts;
  size_t section_start = 0;
  size_t values_needed_until = 0;  // A value cannot outlive its section.
  bool goes_on = false;
  for (size_t i = 1; i < chain.size(); ++i) {
    values_needed_until = std::max(values_needed_until, last_user[i - 1]);
    goes_on = goes_on || behaviour(chain[i - 1].then_block()).next;
    if (i - section_start >= section_branches && values_needed_until < i) {
      cuts.push_back({chain[i - 1].else_block(), goes_on});
      section_start = i;
    }
  }
  return cuts;
}

}  // namespace shadestep::spirv
