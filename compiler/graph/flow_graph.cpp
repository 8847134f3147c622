#include "compiler/graph/flow_graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <unordered_map>

#include "compiler/graph/block_names.h"
#include "compiler/spirv/indexed_module.h"
#include "compiler/tree/views.h"

namespace shadestep::graph {
namespace {

class FunctionReader {
 public:
  FunctionReader(const SpirvModule& module, const spirv::IndexedModule& index, FlowGraph& graph)
      : module_(module), index_(index), graph_(graph) {}

  // The blocks are known by now.
  void run() {
    for (uint32_t block = 0; block < graph_.blocks.size(); ++block) {
      by_label_[graph_.blocks[block].label] = block;
    }
    for (uint32_t block = 0; block < graph_.blocks.size(); ++block) {
      first_edges_.push_back(graph_.edges.size());
      add_edges(block);
    }
    first_edges_.push_back(graph_.edges.size());
    nest();
    mark_reachable();
    name_blocks(graph_);
  }

 private:
  std::span<FlowEdge> edges_from(uint32_t block) {
    return std::span(graph_.edges)
        .subspan(first_edges_[block], first_edges_[block + 1] - first_edges_[block]);
  }

  void add_edges(uint32_t block) {
    const spirv::Instruction& end = index_[graph_.blocks[block].last];
    const std::span<const uint32_t> operands = end.operands();
    if (end.op() == spv::OpBranch) {
      graph_.edges.push_back({block, by_label_.at(operands[0])});
    } else if (end.op() == spv::OpBranchConditional && operands[1] == operands[2]) {
      graph_.edges.push_back({block, by_label_.at(operands[1])});
    } else if (end.op() == spv::OpBranchConditional) {
      graph_.edges.push_back({block, by_label_.at(operands[1]), "true"});
      graph_.edges.push_back({block, by_label_.at(operands[2]), "false"});
    } else if (end.op() == spv::OpSwitch) {
      add_cases(block, operands);
    }
  }

  void add_cases(uint32_t block, std::span<const uint32_t> operands) {
    std::unordered_map<uint32_t, size_t> edges;
    const auto add = [&](uint32_t target, std::string_view word, const std::string& selector) {
      const auto [known, is_new] = edges.try_emplace(target, graph_.edges.size());
      if (is_new) {
        graph_.edges.push_back({block, by_label_.at(target)});
      }
      graph_.edges[known->second].label += fmt::format("{}{}", is_new ? word : ", ", selector);
    };
    const uint32_t type = index_.definition(operands[0]).operands()[0];
    const bool is_signed = index_.definition(type).operands()[2] != 0;
    for (size_t at = 2; at + 1 < operands.size(); at += 2) {
      add(operands[at + 1], "case ",
          is_signed ? std::to_string(static_cast<int32_t>(operands[at]))
                    : std::to_string(operands[at]));
    }
    add(operands[1], "", "default");
  }

  // `a && b` and an `if` look alike, but for the node that they came from.
  ConstructKind kind_of(const FlowBlock& header) const {
    const spirv::Instruction& merge = index_[header.last - 1];
    const spirv::Instruction& end = index_[header.last];
    if (merge.op() == spv::OpLoopMerge) {
      return ConstructKind::loop;
    }
    if (end.op() == spv::OpSwitch) {
      return ConstructKind::switch_;
    }
    const Node origin =
        header.last < module_.origins.size() ? module_.origins[header.last] : Node{};
    if (!origin || !origin.is(Kind::binary) || !Binary{origin}.short_circuits()) {
      return ConstructKind::if_;
    }
    return end.operands()[1] == merge.operands()[0] ? ConstructKind::or_ : ConstructKind::and_;
  }

  // A block lies in the construct of whatever first leads to it. A header is met before anything
  // inside it, and claims its merge block and its continue target then.
  void nest() {
    std::vector<bool> placed(graph_.blocks.size());
    std::vector<uint32_t> waiting;
    const auto place = [&](uint32_t block, std::optional<uint32_t> construct) {
      if (!placed[block]) {
        placed[block] = true;
        graph_.blocks[block].construct = construct;
        waiting.push_back(block);
      }
    };
    for (place(0, {}); !waiting.empty();) {
      const uint32_t at = waiting.back();
      waiting.pop_back();
      FlowBlock& block = graph_.blocks[at];
      if (const auto& merge = index_[block.last - 1]; merge.is_merge()) {
        FlowConstruct made{
            kind_of(block), at, by_label_.at(merge.operands()[0]), {}, block.construct};
        place(made.merge, made.parent);
        block.construct = graph_.constructs.size();
        if (made.kind == ConstructKind::loop) {
          made.continue_target = by_label_.at(merge.operands()[1]);
          place(*made.continue_target, block.construct);
        }
        graph_.constructs.push_back(made);
      }
      for (FlowEdge& edge : edges_from(at)) {
        const std::optional<uint32_t> loop = graph_.loop_around(at);
        edge.back = loop && graph_.constructs[*loop].header == edge.to;
        place(edge.to, block.construct);
      }
    }
  }

  void mark_reachable() {
    for (std::vector<uint32_t> waiting{0}; !waiting.empty();) {
      const uint32_t at = waiting.back();
      waiting.pop_back();
      if (!std::exchange(graph_.blocks[at].reachable, true)) {
        std::ranges::transform(edges_from(at), std::back_inserter(waiting), &FlowEdge::to);
      }
    }
  }

  const SpirvModule& module_;
  const spirv::IndexedModule& index_;
  FlowGraph& graph_;
  std::unordered_map<uint32_t, uint32_t> by_label_;
  std::vector<size_t> first_edges_;  // Of each block, and then their number.
};

}  // namespace

std::string_view keyword_of(ConstructKind kind) {
  constexpr auto keywords = std::to_array<std::string_view>({"loop", "if", "switch", "&&", "||"});
  return keywords.at(static_cast<size_t>(kind));
}

std::optional<uint32_t> FlowGraph::loop_around(uint32_t block) const {
  std::optional<uint32_t> at = blocks[block].construct;
  while (at && constructs[*at].kind != ConstructKind::loop) {
    at = constructs[*at].parent;
  }
  return at;
}

bool FlowGraph::is_inside(uint32_t block, uint32_t construct) const {
  std::optional<uint32_t> at = blocks[block].construct;
  while (at && *at > construct) {
    at = constructs[*at].parent;
  }
  return at == construct;
}

std::vector<FlowGraph> flow_graphs(const SpirvModule& module) {
  const spirv::IndexedModule index(module.words);
  std::vector<FlowGraph> graphs;
  std::unordered_map<uint32_t, std::string_view> names;
  uint32_t entry_point = 0;
  uint32_t after_function = 0;
  for (uint32_t at = 0; at < index.size(); ++at) {
    const spv::Op op = index[at].op();
    const std::span<const uint32_t> operands = index[at].operands();
    if (op == spv::OpEntryPoint) {
      entry_point = operands[1];
    } else if (op == spv::OpName) {
      names.emplace(operands[0], index[at].text_at(1));
    } else if (op == spv::OpFunction) {
      const uint32_t id = operands[1];
      graphs.push_back({id, names.contains(id) ? std::string(names[id]) : fmt::format("%{}", id),
                        id == entry_point});
      after_function = at + 1;
    } else if (op == spv::OpLabel) {
      std::vector<FlowBlock>& blocks = graphs.back().blocks;
      blocks.push_back({.label = operands[0], .first = blocks.empty() ? after_function : at});
    } else if (op == spv::OpFunctionEnd) {
      FunctionReader(module, index, graphs.back()).run();
    } else if (!graphs.empty() && !graphs.back().blocks.empty() && op != spv::OpLine &&
               op != spv::OpNoLine) {
      graphs.back().blocks.back().last = at;
    }
  }
  return graphs;
}

}  // namespace shadestep::graph
