// Writes functions and their statements. SPIR-V has only blocks and branches, but each `if`,
// `switch` and loop must still announce the block where its paths meet again.

#pragma once

#include "compiler/spirv/else_if_chain.h"
#include "compiler/spirv/entry_point.h"
#include "compiler/spirv/expressions.h"
#include "compiler/spirv/line_numbers.h"
#include "compiler/spirv/writer.h"

namespace shadestep::spirv {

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
