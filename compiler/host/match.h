// Lines a host's structs up with the shader's, and says what disagrees and what mends it.

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/host/pairing.h"
#include "compiler/layout/layout.h"
#include "compiler/source/failure.h"
#include "compiler/tree/program.h"

namespace shadestep {

// A member of either side with its counterpart, or the struct's size.
struct MatchedMember {
  std::string name;       // The shader's. Empty where only the host has it.
  std::string host_name;  // Empty where only the shader has it.
  std::optional<uint64_t> offset;
  std::optional<uint64_t> host_offset;
  std::string problem;  // Empty where the two agree.
  std::string fix;
};

struct MatchedStruct {
  std::string name;
  std::string host_name;
  uint64_t size = 0;
  uint64_t host_size = 0;
  std::vector<MatchedMember> members;

  bool agrees() const;
};

struct HostMatch {
  std::vector<MatchedStruct> structs;  // Nested ones before those that hold them.
  std::vector<std::string> unmatched;  // The shader's structs that the host has no struct for.
  std::string assumption;              // What the result rests on, in sentences.

  bool agrees() const;
};

struct HostPairing {
  LayoutRules rules = LayoutRules::wgsl;
  StructChoice choice;
  Program shader;  // Says which structs are an array's elements, and so must not be larger.
};

// It fails as `pair_structs` does, or if a paired struct has no certain layout.
Outcome<HostMatch> match_host(const Host& host, std::span<const Type> structs,
                              const HostPairing& pairing = {});

}  // namespace shadestep
