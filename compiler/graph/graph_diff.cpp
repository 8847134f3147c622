#include "compiler/graph/graph_diff.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <unordered_map>

#include "compiler/spirv/indexed_module.h"

namespace shadestep::graph {
namespace {

using MatchKey = std::vector<uint32_t>;

// Ways to tell that two instructions are one, from the surest. An empty key matches nothing.
enum class Likeness : uint8_t { same_id, same_in_block, same_elsewhere, same_target, same_kind };

MatchKey key_of(Likeness likeness, const spirv::IndexedModule& module, const FlowBlock& block,
                const FlowRow& row) {
  const spirv::IndexedInstruction& instruction = module[row.instructions.front()];
  if (instruction.result != 0) {
    return likeness == Likeness::same_id ? MatchKey{instruction.result} : MatchKey{};
  }
  MatchKey key(instruction.words.begin(), instruction.words.end());
  switch (likeness) {
    case Likeness::same_id:
      return {};
    case Likeness::same_in_block:
      key.push_back(block.label);
      return key;
    case Likeness::same_elsewhere:
      return key;
    case Likeness::same_target:
      return key.size() > 1 ? MatchKey{block.label, instruction.op(), key[1]} : MatchKey{};
    case Likeness::same_kind:
      break;
  }
  return instruction.op() == spv::OpStore ? MatchKey{} : MatchKey{block.label, instruction.op()};
}

class GraphComparer {
 public:
  GraphComparer(const ListedModule& before, const ListedModule& after, const FlowGraph& old,
                FlowGraph& graph)
      : before_(before.module.words), after_(after.module.words), old_(old), graph_(graph) {}

  void run() {
    for (uint32_t i = 0; i < graph_.blocks.size(); ++i) {
      places_[graph_.blocks[i].label] = i;
      graph_.blocks[i].change = FlowChange::added;
      for (FlowRow& row : graph_.blocks[i].rows) {
        row.change = FlowChange::added;
      }
    }
    for (const Likeness likeness :
         {Likeness::same_id, Likeness::same_in_block, Likeness::same_elsewhere,
          Likeness::same_target, Likeness::same_kind}) {
      match_rows(likeness);
    }
    for (uint32_t i = 0; i < old_.blocks.size(); ++i) {
      restore_block(i);
    }
    compare_edges();
  }

 private:
  void match_rows(Likeness likeness) {
    std::map<MatchKey, std::deque<uint32_t>> unmatched;
    for (const FlowBlock& block : old_.blocks) {
      for (const FlowRow& row : block.rows) {
        if (!became_.contains(row.instructions.front())) {
          unmatched[key_of(likeness, before_, block, row)].push_back(row.instructions.front());
        }
      }
    }
    unmatched.erase(MatchKey{});
    for (FlowBlock& block : graph_.blocks) {
      for (FlowRow& row : block.rows) {
        const auto found = row.change == FlowChange::added
                               ? unmatched.find(key_of(likeness, after_, block, row))
                               : unmatched.end();
        if (found != unmatched.end() && !found->second.empty()) {
          const uint32_t old = found->second.front();
          found->second.pop_front();
          became_[old] = row.instructions.front();
          row.change = std::ranges::equal(before_[old].words, after_[became_[old]].words)
                           ? FlowChange::none
                           : FlowChange::changed;
        }
      }
    }
  }

  // The innermost construct around an old block that is still there.
  std::optional<uint32_t> construct_for(uint32_t old_block) const {
    for (auto at = old_.blocks[old_block].construct; at; at = old_.constructs[*at].parent) {
      const auto header = places_.find(old_.blocks[old_.constructs[*at].header].label);
      if (header != places_.end() && graph_.blocks[header->second].change != FlowChange::removed) {
        return graph_.blocks[header->second].construct;
      }
    }
    return std::nullopt;
  }

  // A removed row goes before the next one of its block that stayed there.
  void restore_block(uint32_t index) {
    const FlowBlock& old = old_.blocks[index];
    if (!places_.contains(old.label)) {
      graph_.blocks.push_back({.label = old.label,
                               .name = old.name,
                               .construct = construct_for(index),
                               .change = FlowChange::removed});
      places_[old.label] = static_cast<uint32_t>(graph_.blocks.size() - 1);
    }
    FlowBlock& block = graph_.blocks[places_[old.label]];
    std::vector<FlowRow> rows;
    auto next = block.rows.begin();
    std::vector<FlowRow> removed;
    for (const FlowRow& row : old.rows) {
      const auto kept = became_.find(row.instructions.front());
      if (kept == became_.end()) {
        removed.emplace_back(row).change = FlowChange::removed;
      } else if (kept->second >= block.first && kept->second <= block.last) {
        std::ranges::move(std::exchange(removed, {}), std::back_inserter(rows));
        for (; next != block.rows.end() && next->instructions.front() <= kept->second; ++next) {
          rows.push_back(std::move(*next));
        }
      }
    }
    std::ranges::move(removed, std::back_inserter(rows));
    std::move(next, block.rows.end(), std::back_inserter(rows));
    block.rows = std::move(rows);
    if (block.change == FlowChange::added) {
      const auto is_edited = [](const FlowRow& row) { return row.change != FlowChange::none; };
      block.change =
          std::ranges::any_of(block.rows, is_edited) ? FlowChange::changed : FlowChange::none;
    }
  }

  void compare_edges() {
    std::map<std::pair<uint32_t, uint32_t>, size_t> edges;
    for (size_t i = 0; i < graph_.edges.size(); ++i) {
      edges[{graph_.edges[i].from, graph_.edges[i].to}] = i;
      graph_.edges[i].change = FlowChange::added;
    }
    for (const FlowEdge& old : old_.edges) {
      const uint32_t from = places_.at(old_.blocks[old.from].label);
      const uint32_t to = places_.at(old_.blocks[old.to].label);
      if (const auto kept = edges.find({from, to}); kept != edges.end()) {
        graph_.edges[kept->second].change = FlowChange::none;
      } else {
        graph_.edges.push_back({from, to, old.label, old.back, FlowChange::removed});
      }
    }
  }

  spirv::IndexedModule before_;
  spirv::IndexedModule after_;
  const FlowGraph& old_;
  FlowGraph& graph_;
  std::unordered_map<uint32_t, uint32_t> places_;  // From a label to its block in `graph_`.
  std::unordered_map<uint32_t, uint32_t> became_;  // From an old instruction to the new one.
};

// Indexed by FlowChange.
using ChangeCounts = std::array<size_t, 4>;

}  // namespace

FlowGraph diff_graph(const ListedModule& before, const ListedModule& after,
                     const FlowGraph& graph) {
  FlowGraph marked = graph;
  const FlowGraph nothing;
  const auto old = std::ranges::find(before.functions, graph.function, &FlowGraph::function);
  GraphComparer(before, after, old != before.functions.end() ? *old : nothing, marked).run();
  return marked;
}

std::string summarise_changes(const FlowGraph& graph) {
  ChangeCounts blocks{};
  ChangeCounts edges{};
  ChangeCounts rows{};
  for (const FlowBlock& block : graph.blocks) {
    blocks.at(static_cast<size_t>(block.change)) += block.change != FlowChange::changed ? 1 : 0;
    for (const FlowRow& row : block.rows) {
      ++rows.at(static_cast<size_t>(row.change));
    }
  }
  for (const FlowEdge& edge : graph.edges) {
    ++edges.at(static_cast<size_t>(edge.change));
  }
  std::vector<std::string> parts;
  for (const auto& [noun, counts] :
       {std::pair("blocks", blocks), std::pair("edges", edges), std::pair("instructions", rows)}) {
    std::string signs;
    for (size_t change = 1; change < counts.size(); ++change) {
      if (counts[change] != 0) {
        signs += fmt::format(" {}{}", sign_of(static_cast<FlowChange>(change)), counts[change]);
      }
    }
    if (!signs.empty()) {
      parts.push_back(noun + signs);
    }
  }
  return parts.empty() ? "no change" : fmt::format("{}", fmt::join(parts, ", "));
}

std::string_view sign_of(FlowChange change) {
  return std::to_array<std::string_view>({"", "+", "−", "±"}).at(static_cast<size_t>(change));
}

}  // namespace shadestep::graph
