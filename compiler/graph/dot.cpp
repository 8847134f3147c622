#include "compiler/graph/dot.h"

#include <fmt/format.h>

#include <algorithm>

namespace shadestep::graph {
namespace {

// For a string in quotes, where a backslash and an ampersand mean something too.
std::string dot_text(std::string_view text) {
  std::string safe;
  for (const char each : text) {
    safe += each == '"' || each == '\\' ? "\\" : "";
    safe += each;
    safe += each == '&' ? "amp;" : "";
  }
  return safe;
}

std::string block_label(const FlowBlock& block) {
  std::string label = fmt::format("%{}: {}\\l", block.label, dot_text(block.name));
  for (const FlowRow& row : block.rows) {
    // Graphviz takes no longer string than 16 KiB, but joins any number.
    label += fmt::format("\"\n      + \"  {}\\l", dot_text(row.text.substr(0, 4000)));
  }
  return label;
}

std::string function_cluster(const FlowGraph& graph) {
  const auto open = [&](uint32_t index) {
    const FlowConstruct& construct = graph.constructs[index];
    return fmt::format("    subgraph cluster_{} {{ label=\"{}\"; style=\"rounded,dashed\";\n",
                       graph.blocks[construct.header].label, dot_text(keyword_of(construct.kind)));
  };
  const auto node = [&](uint32_t index) {
    return fmt::format("    b{} [label=\"{}\"];\n", graph.blocks[index].label,
                       block_label(graph.blocks[index]));
  };
  std::string text = fmt::format("  subgraph cluster_{} {{ label=\"fn {}\";\n{}", graph.function,
                                 dot_text(graph.name), nested_clusters(graph, open, node));
  for (const FlowEdge& edge : graph.edges) {
    text +=
        fmt::format("    b{} -> b{}", graph.blocks[edge.from].label, graph.blocks[edge.to].label);
    text += edge.label.empty() ? "" : fmt::format(" [label=\" {}\"]", edge.label);
    text += edge.back ? " [style=bold];\n" : ";\n";
  }
  return text + "  }\n";
}

}  // namespace

std::string nested_clusters(const FlowGraph& graph,
                            const std::function<std::string(uint32_t construct)>& open,
                            const std::function<std::string(uint32_t block)>& node) {
  // The last is for the function itself. A construct stands where its header does.
  std::vector<std::vector<uint32_t>> members(graph.constructs.size() + 1);
  for (uint32_t block = 0; block < graph.blocks.size(); ++block) {
    const std::optional<uint32_t> inside = graph.blocks[block].construct;
    members[inside.value_or(graph.constructs.size())].push_back(block);
    if (inside && graph.constructs[*inside].header == block) {
      members[graph.constructs[*inside].parent.value_or(graph.constructs.size())].push_back(block);
    }
  }
  std::string text;
  const std::function<void(size_t)> write = [&](size_t level) {
    for (const uint32_t block : members[level]) {
      const std::optional<uint32_t> inside = graph.blocks[block].construct;
      if (!inside || *inside == level) {
        text += node(block);
      } else {
        text += open(*inside);
        write(*inside);
        text += "    }\n";
      }
    }
  };
  write(graph.constructs.size());
  return text;
}

std::string to_dot(std::span<const FlowGraph> functions) {
  std::string text =
      "digraph shader {\n"
      "  graph [fontname=\"sans-serif\", labeljust=l];\n"
      "  node [shape=box, fontname=\"monospace\", fontsize=11];\n"
      "  edge [fontname=\"sans-serif\", fontsize=11];\n";
  for (const FlowGraph& graph : functions) {
    text += function_cluster(graph);
  }
  return text + "}\n";
}

}  // namespace shadestep::graph
