// The statements that branch: `if`, `switch` and the three loops.

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/spirv/statements.h"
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

// `if condition { break; }`
bool is_exit(Node statement) {
  const auto branch = statement.as<If>();
  if (!branch || branch.else_block()) {
    return false;
  }
  const auto inside = branch.then_block().children();
  return inside.size() == 1 && inside[0].is(Kind::break_);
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

void Statements::jump(BlockLabel& label) {
  if (code_.block() != 0) {
    label.reached = true;
    code_.branch(label.id);
  }
}

// The block where paths meet must exist, even if every path has left for somewhere else.
void Statements::resume_at(const BlockLabel& merge) {
  code_.begin_block(merge.id);
  if (!merge.reached) {
    code_.end_block(spv::OpUnreachable);
  }
}

void Statements::write_if(If branch) {
  if (const std::vector<ChainCut> cuts = cuts_of_chain(branch); !cuts.empty()) {
    write_sections(branch, cuts);
  } else {
    write_branches(branch, {});
  }
}

void Statements::write_branches(If branch, const SectionEnd& end) {
  const Id condition = expressions_.value(branch.condition()).id;
  const Id then_label = code_.new_label();
  const Id else_label = branch.else_block() ? code_.new_label() : 0;
  BlockLabel merge = {.id = code_.new_label(), .reached = else_label == 0};
  code_.effect(spv::OpSelectionMerge, {merge.id, spv::SelectionControlMaskNone});
  code_.end_block(spv::OpBranchConditional,
                  {condition, then_label, else_label != 0 ? else_label : merge.id});
  code_.begin_block(then_label);
  write(branch.then_block());
  jump(merge);
  if (else_label != 0) {
    code_.begin_block(else_label);
    if (branch.else_block() == end.else_block) {
      store(code_, *end.undecided, {code_.number(bool_type(), 1), bool_type()});
    } else {
      write_else(branch.else_block(), end);
    }
    jump(merge);
  }
  resume_at(merge);
}

// An `if` at its end belongs to the same chain.
void Statements::write_else(Node block, const SectionEnd& end) {
  const If next = chained_if(block);
  write(block.children().first(block.children().size() - (next ? 1 : 0)));
  if (next && code_.block() != 0) {
    const OriginScope scope(code_.assembly(), next);
    lines_.mark(next);
    write_branches(next, end);
  }
}

void Statements::write_sections(If first, std::span<const ChainCut> cuts) {
  const Operand no = {code_.number(bool_type(), 0), bool_type()};
  const Address undecided = spill(code_, no);
  code_.assembly().name(undecided.variable, "undecided");
  write_branches(first, {cuts.front().else_block, &undecided});
  for (size_t i = 0; i < cuts.size() && code_.block() != 0; ++i) {
    const SectionEnd end = {i + 1 < cuts.size() ? cuts[i + 1].else_block : Node{}, &undecided};
    if (!cuts[i].needs_test) {
      store(code_, undecided, no);
      write_else(cuts[i].else_block, end);
      continue;
    }
    const Id condition = load(code_, undecided).id;
    const Id section = code_.new_label();
    BlockLabel merge = {.id = code_.new_label(), .reached = true};
    code_.effect(spv::OpSelectionMerge, {merge.id, spv::SelectionControlMaskNone});
    code_.end_block(spv::OpBranchConditional, {condition, section, merge.id});
    code_.begin_block(section);
    store(code_, undecided, no);
    write_else(cuts[i].else_block, end);
    jump(merge);
    resume_at(merge);
  }
}

void Statements::write_switch(Switch choice) {
  const Id selector = expressions_.value(choice.selector()).id;
  std::vector<Id> labels;
  std::vector<uint32_t> targets;
  Id default_label = 0;
  for (const Node each : choice.cases()) {
    labels.push_back(code_.new_label());
    if (Case{each}.is_default()) {
      default_label = labels.back();
      continue;
    }
    for (const Node number : Case{each}.selectors()) {
      targets.insert(targets.end(),
                     {static_cast<uint32_t>(number.value().as_int()), labels.back()});
    }
  }
  BlockLabel merge = new_label();
  code_.effect(spv::OpSelectionMerge, {merge.id, spv::SelectionControlMaskNone});
  code_.end_block(spv::OpSwitch, {selector, default_label}, targets);

  BlockLabel* const outer_break = std::exchange(break_target_, &merge);
  for (size_t i = 0; i < labels.size(); ++i) {
    const OriginScope scope(code_.assembly(), choice.cases()[i]);
    code_.begin_block(labels[i]);
    write(Case{choice.cases()[i]}.body());
    jump(merge);
  }
  break_target_ = outer_break;
  resume_at(merge);
}

void Statements::write_loop(Loop loop) {
  write(loop.initializer());
  Node test = loop.condition();
  bool leaves_if_true = false;
  std::span<const Node> statements = loop.body().children();
  // An exit that comes first is the loop's condition, and reads as one in the text languages.
  if (loop.is(Kind::loop) && !statements.empty() && is_exit(statements.front())) {
    const Node exit = If{statements.front()}.condition();
    leaves_if_true = !exit.is(Kind::unary);
    test = leaves_if_true ? exit : exit.child(0);
    statements = statements.subspan(1);
  }
  const Id header = code_.new_label();
  const Id first = code_.new_label();
  BlockLabel next = new_label();
  BlockLabel merge = new_label();
  code_.branch(header);
  code_.begin_block(header);
  code_.effect(spv::OpLoopMerge, {merge.id, next.id, spv::LoopControlMaskNone});
  code_.branch(first);
  code_.begin_block(first);
  if (test) {
    const Id condition = expressions_.value(test).id;
    const Id body = code_.new_label();
    code_.end_block(spv::OpBranchConditional, {condition, leaves_if_true ? merge.id : body,
                                               leaves_if_true ? body : merge.id});
    merge.reached = true;
    code_.begin_block(body);
  }

  BlockLabel* const outer_break = std::exchange(break_target_, &merge);
  BlockLabel* const outer_continue = std::exchange(continue_target_, &next);
  write(statements);
  jump(next);
  break_target_ = outer_break;
  continue_target_ = outer_continue;

  code_.begin_block(next.id);
  write_continuing(next.reached ? loop.continuing_statements() : std::span<const Node>{}, header,
                   merge);
  resume_at(merge);
}

void Statements::write_continuing(std::span<const Node> statements, Id header, BlockLabel& merge) {
  const bool may_leave = !statements.empty() && statements.back().is(Kind::break_if);
  const bool outer_continuing = std::exchange(in_continuing_, true);
  write(statements.first(statements.size() - (may_leave ? 1 : 0)));
  in_continuing_ = outer_continuing;
  if (!may_leave) {
    code_.branch(header);
    return;
  }
  const OriginScope scope(code_.assembly(), statements.back());
  const Id condition = expressions_.value(statements.back().child(0)).id;
  code_.end_block(spv::OpBranchConditional, {condition, merge.id, header});
  merge.reached = true;
}

}  // namespace shadestep::spirv
