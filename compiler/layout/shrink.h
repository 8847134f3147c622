// The order of a struct's members that wastes least, by WGSL's rules.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/source/failure.h"
#include "compiler/tree/program.h"

namespace shadestep {

struct Linked;

struct MemberOrder {
  // The old indices in the new order. Unchanged if nothing is saved.
  std::vector<uint32_t> members;
  uint64_t saved = 0;  // Bytes.
  bool proven = true;  // False where there were too many orders to try, so a better one may exist.
};

// A runtime-sized array stays last.
MemberOrder tightest_order(Type structure);

// `The order a, c, b saves 16 of 48 bytes.`
std::string describe_order(Type structure, const MemberOrder& order);

// Why a valid shader's files cannot be given the new order, if it was linked: not every constructor
// is known, or one is not plain WGSL as it is written.
std::optional<Failure> check_reorderable(const Linked& linked, Type structure);

// The text of a valid program with the struct's members, their comments, and the arguments of its
// constructors in that order. It fails where that could change what a constructor computes. `part`
// is the stretch of the text to give, such as one of its files.
Outcome<std::string> reorder_in_source(const std::string& text, Span part, const Program& program,
                                       Type structure, const MemberOrder& order);

}  // namespace shadestep
