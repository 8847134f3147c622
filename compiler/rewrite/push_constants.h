// An entry point has one push-constant block, so passes that need values from the host share it
// with the user and with each other. Its struct is made from the list in HostFacts.

#pragma once

#include <string>
#include <vector>

#include "compiler/rewrite/rewriter.h"

namespace shadestep {

struct PushConstants {
  Symbol variable = Symbol::none;
  std::vector<std::string> members;  // Those that were added, in the order asked for.

  Node read(Rewriter& r, size_t index) const {
    return r.load(r.dot(r.name(variable), members[index]));
  }
};

// Adds a member for each value, whose kind, name and buffer the caller gives, and tells the host
// where they are. What is in the block already keeps its offset. Throws a CompileError if members
// overlap, and Unsupported if the block outgrows the device's limit.
PushConstants add_push_constants(Rewriter& r, PassContext& context, std::vector<HostValue> values);

}  // namespace shadestep
