#include "compiler/graph/block_names.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace shadestep::graph {
namespace {

struct BlockRole {
  std::string_view name;
  std::string_view purpose;
};

constexpr auto block_roles = std::to_array<BlockRole>({
    {"entry", "The function starts here. All its variables are declared first."},
    {"loop header",
     "Every iteration starts here. It names the loop's merge block and its continue block."},
    {"loop test", "It decides between another iteration and the way out."},
    {"loop body", "The work of one iteration starts here."},
    {"continue",
     "Each iteration that goes on ends here, by `continue` or by reaching the end of the body. "
     "Only from here may control go back to the header."},
    {"loop merge", "The first block after the loop. The test and every `break` lead here."},
    {"if header", "It ends in the branch of an `if`, and names the block where the paths meet."},
    {"then", "It runs if the condition is true."},
    {"else", "It runs if the condition is false."},
    {"if merge", "The first block after the `if`, where its paths meet again."},
    {"switch header", "It ends in a `switch`, and names the block where the cases meet."},
    {"case", "One case of a `switch` starts here."},
    {"default", "It runs if no case matches. With no other case, it is there to `break` out of."},
    {"switch merge", "The first block after the `switch`. Every `break` in it leads here."},
    {"&& header", "It computes the left of `&&`. If that is false, the right is skipped."},
    {"|| header", "It computes the left of `||`. If that is true, the right is skipped."},
    {"right operand", "It runs only if the left operand did not settle the result."},
    {"&& merge", "A phi takes the result of `&&` from whichever operand settled it."},
    {"|| merge", "A phi takes the result of `||` from whichever operand settled it."},
    {"block", "Instructions that always run together, from the first to the last."},
    {"never reached", "No path leads here, but SPIR-V demands the block all the same."},
});

void add_role(FlowBlock& block, std::string_view role, std::optional<ConstructKind> kind = {}) {
  block.part_of = block.name.empty() ? kind : block.part_of;
  block.name += fmt::format("{}{}", block.name.empty() ? "" : ", ", role);
}

std::string_view arm_name(ConstructKind kind, const FlowEdge& edge) {
  if (kind == ConstructKind::switch_) {
    return edge.label == "default" ? "default" : "case";
  }
  if (kind == ConstructKind::if_) {
    return edge.label == "false" ? "else" : "then";
  }
  return "right operand";
}

// Names a block for the branch that leads to it.
void name_arms(FlowGraph& graph) {
  for (const FlowEdge& edge : graph.edges) {
    const std::optional<uint32_t> inside = graph.blocks[edge.from].construct;
    if (!inside || !graph.blocks[edge.to].name.empty()) {
      continue;
    }
    const FlowConstruct& construct = graph.constructs[*inside];
    if (construct.header == edge.from && construct.kind != ConstructKind::loop) {
      add_role(graph.blocks[edge.to], arm_name(construct.kind, edge), construct.kind);
    }
  }
}

// A loop's test branches straight to the merge block. The body starts after it, or else after the
// header.
void name_loop_parts(FlowGraph& graph) {
  std::vector<uint32_t> before_body;
  std::ranges::transform(graph.constructs, std::back_inserter(before_body), &FlowConstruct::header);
  std::vector<bool> repeats(graph.blocks.size());
  for (const FlowEdge& edge : graph.edges) {
    repeats[edge.from] = repeats[edge.from] || edge.back;
  }
  for (const FlowEdge& edge : graph.edges) {
    const std::optional<uint32_t> inside = graph.blocks[edge.from].construct;
    if (!inside || edge.label.empty()) {
      continue;
    }
    const FlowConstruct& loop = graph.constructs[*inside];
    if (loop.kind == ConstructKind::loop && edge.to == loop.merge && edge.from != loop.header &&
        !repeats[edge.from]) {
      add_role(graph.blocks[edge.from], "loop test", loop.kind);
      before_body[*inside] = before_body[*inside] == loop.header ? edge.from : before_body[*inside];
    }
  }
  for (const FlowEdge& edge : graph.edges) {
    const std::optional<uint32_t> inside = graph.blocks[edge.from].construct;
    if (inside && graph.constructs[*inside].kind == ConstructKind::loop &&
        before_body[*inside] == edge.from && !edge.back && graph.blocks[edge.to].name.empty()) {
      add_role(graph.blocks[edge.to], "loop body", ConstructKind::loop);
    }
  }
}

void label_jumps(FlowGraph& graph) {
  for (FlowEdge& edge : graph.edges) {
    const std::optional<uint32_t> own = graph.blocks[edge.from].construct;
    for (auto at = own; at && edge.label.empty(); at = graph.constructs[*at].parent) {
      const FlowConstruct& construct = graph.constructs[*at];
      if (edge.to == construct.merge && (construct.kind == ConstructKind::loop || at != own)) {
        edge.label = "break";
      } else if (edge.to == construct.continue_target && at != own) {
        edge.label = "continue";
      }
      edge.jumps = !edge.label.empty();
    }
  }
}

}  // namespace

void name_blocks(FlowGraph& graph) {
  add_role(graph.blocks.front(), "entry");
  for (const FlowConstruct& construct : graph.constructs) {
    add_role(graph.blocks[construct.merge], fmt::format("{} merge", keyword_of(construct.kind)),
             construct.kind);
    if (construct.continue_target && construct.continue_target != construct.header) {
      add_role(graph.blocks[*construct.continue_target], "continue", construct.kind);
    }
  }
  name_arms(graph);
  name_loop_parts(graph);
  for (const FlowConstruct& construct : graph.constructs) {
    FlowBlock& header = graph.blocks[construct.header];
    add_role(header, fmt::format("{} header", keyword_of(construct.kind)), construct.kind);
    if (construct.continue_target == construct.header) {
      add_role(header, "continue");
    }
  }
  for (FlowBlock& block : graph.blocks) {
    if (!block.reachable || block.name.empty()) {
      add_role(block, block.reachable ? "block" : "never reached");
    }
  }
  label_jumps(graph);
}

std::string explain_block(const FlowBlock& block) {
  const std::string parts = fmt::format(", {}, ", block.name);
  std::string text;
  for (const BlockRole& role : block_roles) {
    if (parts.find(fmt::format(", {}, ", role.name)) != std::string::npos) {
      text += fmt::format("{}{}", text.empty() ? "" : " ", role.purpose);
    }
  }
  return text;
}

}  // namespace shadestep::graph
