// What goes into a lowering besides the shader, and what comes out of it for the host.

#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/target/target.h"
#include "compiler/tree/type.h"

namespace shadestep {

class OwnPass;

struct BindingPoint {
  uint32_t group = 0;
  uint32_t binding = 0;

  auto operator<=>(const BindingPoint&) const = default;
};

// `skip` and `until` may name these too. Lowering itself knows no more of them than this.
inline bool names_optimiser_step(std::string_view name) { return name.starts_with("opt-"); }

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
  // Whether the SPIR-V optimiser's passes follow ours, and the driver's listings come last.
  bool optimise = false;
  bool machine_code = false;
  // The user's programs, which `skip` and `until` may name too. No file is ever read into this.
  std::vector<std::shared_ptr<const OwnPass>> own_passes;
  // If not, an own pass fails as unfinished on any input that it has not seen yet.
  bool starts_programs = true;

  // Where a pass must put its member of the push-constant block, by the member's name.
  std::map<std::string, uint32_t> immediate_offsets;
  // The other members start no earlier than this. The two stages of a pipeline share one block, so
  // each is lowered with the end of what the other uses.
  uint32_t immediate_start = 0;
  // The most bytes of push constants that the device takes.
  uint32_t immediate_limit = 128;
  // Likewise, combined samplers take no binding of group 0 before this one.
  uint32_t sampler_start = 0;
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

// A texture and a sampler that the host must bind as one.
struct CombinedSampler {
  std::string name;
  BindingPoint point;
  BindingPoint texture;                 // As the shader had them.
  std::optional<BindingPoint> sampler;  // None if any will do, since nothing is sampled.
};

struct HostFacts {
  std::vector<CombinedSampler> samplers;
  std::vector<HostValue> immediates;
  // Once a pass has asked for a value: those and the shader's own members, by offset.
  std::vector<ImmediateMember> immediate_block;
};

}  // namespace shadestep
