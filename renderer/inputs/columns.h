// A buffer's type as columns: each scalar, vector or matrix in it, taken once however many elements
// repeat it, with a guess at what it means.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "compiler/tree/program.h"
#include "renderer/inputs/inputs.h"
#include "renderer/inputs/words.h"

namespace shadestep::guessing {

// An array around a column.
struct Repeat {
  uint32_t count = 0;  // 0 if it is runtime-sized.
  uint64_t stride = 0;
};

struct Column {
  std::string key;  // `lights[].color`
  Type type;
  bool atomic = false;
  uint64_t offset = 0;          // Of the first.
  std::vector<Repeat> repeats;  // The outermost first.
  std::string_view member;      // The innermost member's name, or else the variable's.
  Type owner;                   // The struct that has that member.
  Naming naming;

  Meaning meaning = Meaning::zero;
  bool named = false;  // Whether the scene or the name gave the meaning.
  std::string guess;
  std::span<const double> preset;  // What Meaning::preset stands for here, if anything.
};

// With the meanings that the scene or their names give. `shader` must outlive them.
std::vector<Column> columns_of(const ResourceInput& buffer, const Program& program,
                               const Scene& scene, const Words& shader);

// The runtime-sized array or buffer that a type is or ends in, if there is one.
struct Tail {
  Type array;
  uint64_t offset = 0;
  uint64_t stride = 0;
  std::string path;  // From the variable on: `.lights`.
};
std::optional<Tail> tail_of(Type type);
// Of a binding, with one element of a runtime-sized array.
uint64_t least_size(Type type);

std::string named_like(Meaning meaning);
Widget widget_for(Meaning meaning, Type type);

}  // namespace shadestep::guessing
