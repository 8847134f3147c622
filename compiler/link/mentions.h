// The names in one declaration, told apart by WGSL's scopes into its own and those of the module.

#pragma once

#include <vector>

#include "compiler/link/module.h"

namespace shadestep::linking {

// Every number here counts in Module::tokens.
struct Mentions {
  // A name or a path that no local hides.
  struct Global {
    uint32_t begin = 0;
    uint32_t first_end = 0;  // Of its first segment, which may be in quotes.
    uint32_t end = 0;
  };
  struct Local {
    uint32_t token = 0;
    uint32_t scope_begin = 0;
    uint32_t scope_end = 0;
    uint32_t hidden = 0;  // One more than the number of the local that it hides.
  };
  struct LocalUse {
    uint32_t token = 0;
    uint32_t local = 0;
  };

  std::vector<Global> globals;
  std::vector<uint32_t> enumerants;  // In `var<...>`.
  std::vector<Local> locals;
  std::vector<LocalUse> local_uses;
};

class MentionFinder {
 public:
  explicit MentionFinder(const NameTable& names) : names_(names) {}
  Mentions find(const Module& module, const ModuleItem& item);

 private:
  struct Scope {
    size_t first = 0;  // In `visible_`.
    bool is_loop_header = false;
  };

  uint32_t read_token(uint32_t token);
  uint32_t read_attribute(uint32_t token) const;
  uint32_t read_declaration(uint32_t token);
  uint32_t read_quoted_path(uint32_t token);
  uint32_t read_path(uint32_t begin, uint32_t token);
  void read_name(uint32_t token);
  void declare_pending(uint32_t from);
  void leave_scope(uint32_t at);

  const NameTable& names_;
  std::vector<uint32_t> innermost_;  // By name: one more than the local's number.
  const Module* module_ = nullptr;
  ModuleItem item_;
  Mentions found_;
  std::vector<Scope> scopes_;
  std::vector<uint32_t> visible_;
  std::vector<uint32_t> pending_;  // Names whose scope has not begun.
};

}  // namespace shadestep::linking
