// Writes functions and their statements. SPIR-V has only blocks and branches, but each `if`,
// `switch` and loop must still announce the block where its paths meet again.

#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "compiler/source/source.h"
#include "compiler/spirv/code.h"
#include "compiler/spirv/entry_point.h"
#include "compiler/spirv/expressions.h"
#include "compiler/spirv/writer.h"

namespace shadestep::spirv {

// The `if` that the block of an `else` ends in, if any. Lowering may have put statements before it.
If chained_if(Node else_block);

// Where to cut a long chain of `else if` into sections. Each `else if` lies inside the one before,
// but SPIR-V allows only 1023 levels, glslang fewer, and the text would be mostly indentation.
// So a long chain is written as several short ones, each of which may pass on to the next:
//
//   if a { ... }                 var undecided = false;
//   else if b { ... }            if a { ... } else if b { ... } else { undecided = true; }
//   else if c { ... }      ->    if undecided {
//   else { ... }                   undecided = false;
//                                  if c { ... } else { ... }
//                                }
struct ChainCut {
  Node else_block;  // It begins the next section.
  // Whether any branch before it goes on to what follows the chain. If none does, the next section
  // needs no test, and a function whose branches all return still visibly does.
  bool needs_test = false;
};

// In order. Empty for a chain that is short enough as it is.
std::vector<ChainCut> cuts_of_chain(If first);

// Ties instructions to lines of the user's files, for debuggers such as RenderDoc.
class LineNumbers {
 public:
  // With no source it writes nothing.
  LineNumbers(Code& code, const Source* source) : code_(code), source_(source) {}

  // What follows in the open block belongs to this statement's line.
  void mark(Node statement);

 private:
  Id file(std::string_view name);

  Code& code_;
  const Source* source_;
  std::map<std::string_view, Id> files_;
  Span line_;  // The last one that was marked, with its operands and its block.
  std::array<uint32_t, 3> operands_{};
  Id block_ = 0;
};

class Statements {
 public:
  Statements(Code& code, const Program& program, Variables& variables, const SpirvOptions& options);

  void write_function(Function function);
  // It must be the last function.
  void write_entry_point(Function entry);

 private:
  // A block that is written only once it is known whether anything leads to it.
  struct BlockLabel {
    Id id = 0;
    bool reached = false;
  };

  // Where a section of an `else if` chain ends, and the flag that passes on to the next.
  struct SectionEnd {
    Node else_block = {};
    const Address* undecided = nullptr;
  };

  void write_body(Function function, Id id);
  void bind_value(Node declaration, const Operand& value, Id first_new_id);
  void write_discard_function();

  void write(std::span<const Node> statements);
  void write(Node statement);
  void write_let(Variable let);
  void write_var(Variable var);
  void write_assignment(const Address& target, Node source);
  void write_update(Node statement);
  void write_phony(Node expression);
  void write_return(Node result);
  void write_discard();

  void write_if(If branch);
  void write_branches(If branch, const SectionEnd& end);
  void write_else(Node block, const SectionEnd& end);
  void write_sections(If first, std::span<const ChainCut> cuts);
  void write_switch(Switch choice);
  void write_loop(Loop loop);
  void write_continuing(std::span<const Node> statements, Id header, BlockLabel& merge);
  BlockLabel new_label() { return {.id = code_.new_label()}; }
  void jump(BlockLabel& label);
  void resume_at(const BlockLabel& merge);

  Code& code_;
  const Program& program_;
  Variables& variables_;
  const SpirvOptions& options_;
  Expressions expressions_;
  LineNumbers lines_;
  std::vector<bool> indexed_at_run_time_;  // By symbol.

  bool returns_value_ = false;  // In SPIR-V, where an entry point never does.
  EntryPoint* entry_point_ = nullptr;
  BlockLabel* break_target_ = nullptr;
  BlockLabel* continue_target_ = nullptr;
  bool in_continuing_ = false;
  Id discard_function_ = 0;
};

}  // namespace shadestep::spirv
