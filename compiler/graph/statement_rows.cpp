// Shows a block as the WGSL that it was made from: whole statements, and the conditions that end
// blocks.

#include <fmt/format.h>

#include <unordered_map>

#include "compiler/graph/instruction_text.h"
#include "compiler/graph/listed_module.h"
#include "compiler/tree/views.h"

namespace shadestep::graph {
namespace {

// An expression that a branch tests.
struct Tested {
  Node expression;
  std::string_view before;
  std::string_view after;
};

// The writer makes a loop's leading `if !more { break; }` its test, and branches on `more` itself.
Tested tested_by_loop(Loop loop) {
  if (loop.condition()) {
    return {loop.condition(), "while "};
  }
  const std::span<const Node> statements = loop.body().children();
  const If exit = statements.empty() ? If{} : statements.front().as<If>();
  if (!exit) {
    return {};
  }
  return exit.condition().is(Kind::unary) ? Tested{exit.condition().child(0), "while "}
                                          : Tested{exit.condition(), "if "};
}

Tested tested_by(Node branch) {
  switch (branch.kind()) {
    case Kind::if_:
      return {branch.child(0), "if "};
    case Kind::switch_:
      return {branch.child(0), "switch "};
    case Kind::break_if:
      return {branch.child(0), "break if "};
    case Kind::binary:
      return {branch.child(0), "", Binary{branch}.op() == Builtin::logical_and ? " &&" : " ||"};
    default:
      return branch.is(Loop::kinds) ? tested_by_loop(Loop{branch}) : Tested{};
  }
}

bool is_choice(const FlowRow& row) {
  const std::string_view opcode = read_instruction(row.text).opcode;
  return opcode == "OpBranchConditional" || opcode == "OpSwitch";
}

// The optimiser adds branches of its own, whose origin is only that of a neighbour.
Tested tested_in(const FlowRow& row) {
  const bool fits = is_choice(row) && row.origin &&
                    row.origin.is(Kind::switch_) == row.text.starts_with("OpSwitch") &&
                    (!row.origin.is(Kind::binary) || Binary{row.origin}.short_circuits());
  return fits ? tested_by(row.origin) : Tested{};
}

// Whether a branch is known to be on its condition: that was just computed, or needs no computing.
bool follows_condition(const FlowRow& choice, std::span<const FlowRow> before) {
  const Node condition = tested_in(choice).expression;
  return condition && (condition.is(Kind::name) || condition.value() ||
                       (!before.empty() && before.back().origin == condition));
}

class StatementFinder {
 public:
  StatementFinder(const FlowGraph& graph, const Printed& step) : step_(step) {
    for (size_t i = 0; i < step.nodes.size(); ++i) {
      places_.emplace(step.nodes[i].node, i);
    }
    for (const FlowBlock& block : graph.blocks) {
      for (const FlowRow& row : block.rows) {
        if (const Tested tested = tested_in(row); tested.expression) {
          parts_[tested.expression] = tested;
          if (row.origin.is(Kind::binary)) {
            parts_.try_emplace(row.origin.child(1));
          }
        }
      }
    }
  }

  std::vector<FlowRow> rows_of(const FlowBlock& block) const {
    std::vector<FlowRow> rows;
    for (const FlowRow& instruction : block.rows) {
      std::optional<FlowRow> row = is_choice(instruction) && !follows_condition(instruction, rows)
                                       ? instruction
                                       : row_for(instruction);
      if (!row) {
        continue;
      }
      if (rows.empty() || row->form != FlowRow::Form::statement || rows.back().form != row->form ||
          rows.back().origin != row->origin) {
        rows.push_back(*std::move(row));
        continue;
      }
      // What is left of a statement is this step's, and no longer what was removed.
      FlowRow& whole = rows.back();
      if (whole.change == FlowChange::removed && row->change != FlowChange::removed) {
        whole.instructions.clear();
      }
      if (whole.change == FlowChange::removed || row->change != FlowChange::removed) {
        whole.instructions.push_back(row->instructions.front());
      }
      whole.change = joined(whole.change, row->change);
    }
    return rows;
  }

 private:
  std::optional<FlowRow> row_for(FlowRow row) const {
    const std::string_view opcode = read_instruction(row.text).opcode;
    // No WGSL stands for a variable's phi. A variable is shown where it gets its first value.
    if (opcode == "OpPhi" && !(row.origin && row.origin.is(Kind::binary))) {
      return row;
    }
    if (!row.origin || opcode == "OpVariable" || opcode == "OpSelectionMerge") {
      return std::nullopt;
    }
    if (opcode == "OpReturn" && row.origin.is(Kind::function)) {
      return FlowRow{FlowRow::Form::statement, "return;", row.origin, row.instructions, row.change};
    }
    const bool is_jump = opcode == "OpBranch" && row.origin.is_expression();
    const auto place = places_.find(is_choice(row) ? tested_in(row).expression : row.origin);
    if (is_jump || place == places_.end()) {
      return std::nullopt;
    }
    const PrintedNode* shown = &step_.nodes[place->second];
    while (shown->node.is_expression() && !parts_.contains(shown->node)) {
      shown = &step_.nodes[shown->parent];
    }
    if (shown->node.contains(Kind::block)) {
      return std::nullopt;
    }
    const Tested words = parts_.contains(shown->node) ? parts_.at(shown->node) : Tested{};
    const std::string_view text =
        std::string_view(step_.text).substr(shown->span.begin, shown->span.size());
    return FlowRow{
        FlowRow::Form::statement,
        fmt::format("{}{}{}", words.before, text.substr(0, text.find('\n')), words.after),
        shown->node, row.instructions, row.change};
  }

  const Printed& step_;
  std::unordered_map<Node, size_t> places_;
  std::unordered_map<Node, Tested> parts_;  // The expressions that have a row to themselves.
};

}  // namespace

void show_statements(FlowGraph& graph, const Printed& step) {
  const StatementFinder finder(graph, step);
  for (FlowBlock& block : graph.blocks) {
    block.rows = finder.rows_of(block);
  }
}

}  // namespace shadestep::graph
