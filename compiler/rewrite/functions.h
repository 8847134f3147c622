// Changing a function's body or parameters, without knowing which of its children they are.

#pragma once

#include "compiler/rewrite/rewriter.h"

namespace shadestep {

// For building a function that differs from this one in some of them.
FunctionParts parts_of(Function function);

// The function with these statements as its body.
Node with_body(Rewriter& r, Function function, Nodes statements);

// The entry point with these parameters, and with the statements of `block` before its own.
Node with_prologue(Rewriter& r, Function entry, Nodes parameters, Node block);

}  // namespace shadestep
