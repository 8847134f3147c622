// What goes into a lowering besides the shader, and what comes out of it for the host.

#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/target/target.h"
#include "compiler/tree/type.h"

namespace shadestep {

struct BindingPoint {
  uint32_t group = 0;
  uint32_t binding = 0;

  auto operator<=>(const BindingPoint&) const = default;
};

struct LoweringOptions {
  Target target = Target::vulkan;
  std::string entry;
  // By name, or by decimal id.
  std::map<std::string, double> overrides;
  // Passes to leave out, and passes to add that the target does not need.
  std::vector<std::string> skip;
  std::vector<std::string> with;
  // The last step to compute; empty for all.
  std::string until;

  // Where a pass must put its member of the push-constant block, by the member's name.
  std::map<std::string, uint32_t> immediate_offsets;
  // The other members start no earlier than this. The two stages of a pipeline share one block, so
  // each is lowered with the end of what the other uses.
  uint32_t immediate_start = 0;
  // The most bytes of push constants that the device takes.
  uint32_t immediate_limit = 128;
};

// A value that a pass needs the host to put in the push-constant block. Each takes four bytes.
struct HostValue {
  enum class Kind : uint8_t { first_vertex, first_instance, min_depth, max_depth, buffer_size };

  Kind kind = Kind::first_vertex;
  std::string name;
  uint32_t offset = 0;
  BindingPoint buffer;  // For buffer_size.
  std::string pass;     // The pass that added it.
};

struct ImmediateMember {
  std::string name;
  Type type;
  uint64_t offset = 0;

  uint64_t end() const { return offset + type.size(); }
};

struct HostFacts {
  std::vector<HostValue> immediates;
  // Once a pass has asked for a value: those and the shader's own members, by offset.
  std::vector<ImmediateMember> immediate_block;
};

}  // namespace shadestep
