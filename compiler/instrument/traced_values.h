// Which values a trace records, and how many times the driver will compile each.

#pragma once

#include <unordered_map>
#include <vector>

#include "compiler/tree/views.h"

namespace shadestep {

// The debugger keeps track of variables itself, and constants are in the tree.
bool is_worth_logging(Node node);
// Whether other invocations can have a say in what it computes, other than through variables.
bool reads_others(Node node);
// How many copies of each function a driver makes when it inlines every call. It saturates.
std::unordered_map<Symbol, uint64_t> count_copies(const std::vector<Node>& globals, Function entry);

}  // namespace shadestep
