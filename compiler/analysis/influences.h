// Which of an entry point's inputs can affect each of its expressions and stores, through data or
// through control. It tells the members of a struct apart, and the calls of a function, but not the
// elements of an array or a vector. Where it is unsure, it names too many.

#pragma once

#include <bitset>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/tree/program.h"

namespace shadestep {

enum class InfluenceKind : uint8_t {
  contents,  // Of a buffer, a texture, a sampler or an override.
  size,      // Of a texture, or of a runtime-sized array.
  input,     // Of the stage.
  timing,    // What an atomic gave, which depends on the order of the invocations.
};

struct Influence {
  InfluenceKind kind = InfluenceKind::contents;
  Node declaration;  // For an input, as Varying has it. None for `timing`.
  std::string path;  // In a buffer, as in `.lights[].colour`.
};

// A statement or a builtin call that writes to storage or to a texture.
struct HostStore {
  Node node;
  Node variable;

  bool operator==(const HostStore&) const = default;
};

// One bit for each influence. Past the last, they share bits.
using InfluenceSet = std::bitset<256>;

struct NodeInfluences {
  InfluenceSet value;    // Of a store, the value that it writes.
  InfluenceSet address;  // Of an access: its indices or coordinates, and the size that they are in.
  InfluenceSet control;  // Whether it runs.
};

struct Influences {
  std::vector<Influence> all;
  std::unordered_map<Node, NodeInfluences> nodes;
  std::unordered_map<Node, InfluenceSet> outputs;  // By Varying::declaration.
  std::vector<HostStore> stores;

  // The node may be of a later step.
  NodeInfluences on(Node node) const;
  std::vector<const Influence*> list(const InfluenceSet& set) const;
};

// In a shader that is too large to follow call by call, everything affects everything, and there
// are no stores.
Influences find_influences(const Program& program, Function entry);

}  // namespace shadestep
