// What an entry point takes from the host and gives back, at any step. Its types belong to the
// program's store, so keep the program alive.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "compiler/source/failure.h"
#include "compiler/target/options.h"
#include "compiler/tree/program.h"

namespace shadestep {

// A module-scope variable that the host provides.
struct Resource {
  Variable declaration;
  std::string name;
  BindingPoint point;  // Meaningless for the push-constant block.
  AddressSpace space = AddressSpace::uniform;
  Access access = Access::read;
  Type type;  // What the variable holds.
};

// One input or output of a stage, with structs taken apart.
struct Varying {
  Node declaration;  // The parameter, the struct member or the function.
  std::string name;  // Empty for a bare return value.
  Type type;
  std::optional<uint32_t> location;
  std::optional<uint32_t> blend_src;
  std::optional<BuiltinValue> builtin;
  std::optional<DepthMode> depth_mode;
  Interpolation interpolation = Interpolation::perspective;
  std::optional<Sampling> sampling;
  bool invariant = false;
};

struct OverrideInfo {
  Variable declaration;
  std::string name;
  std::optional<uint32_t> id;
  Type type;
  bool has_default = false;
};

struct Interface {
  Function entry;
  std::string name;
  Stage stage = Stage::compute;
  std::vector<Varying> inputs;
  std::vector<Varying> outputs;
  std::vector<Resource> resources;  // Those that it uses, by group and binding.
  std::optional<Resource> immediates;
  std::vector<OverrideInfo> overrides;  // Those that it uses.
  // A dimension is 0 while it depends on an override.
  std::array<uint32_t, 3> workgroup_size{1, 1, 1};
  uint64_t workgroup_bytes = 0;
  bool discards = false;
};

// The entry point with this name. With no name it is the only one; a vertex and a fragment entry
// count as one choice, which gives the fragment.
Outcome<Function> choose_entry(const Program& program, std::string_view name);

Interface reflect(const Program& program, Function entry);
Resource describe_resource(const Program& program, Variable global);

}  // namespace shadestep
