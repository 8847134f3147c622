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

#pragma once

#include <vector>

#include "compiler/tree/views.h"

namespace shadestep::spirv {

// The `if` that the block of an `else` ends in, if any. Lowering may have put statements before it.
If chained_if(Node else_block);

struct ChainCut {
  Node else_block;  // It begins the next section.
  // Whether any branch before it goes on to what follows the chain. If none does, the next section
  // needs no test, and a function whose branches all return still visibly does.
  bool needs_test = false;
};

// In order. Empty for a chain that is short enough as it is.
std::vector<ChainCut> cuts_of_chain(If first);

}  // namespace shadestep::spirv
