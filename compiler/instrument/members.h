// Tells the invocations of one workgroup, its members, from the rest of a dispatch. Which workgroup
// that is comes in the report, so another one needs no new pipeline.

#pragma once

#include <array>
#include <string_view>

#include "compiler/instrument/probe.h"

namespace shadestep {

// The start of the report. Rows of four words follow it, once the instrument's own words have.
struct MemberHeader {
  static constexpr uint32_t counter_count = 2;
  static constexpr uint32_t word_count = 6;

  std::array<uint32_t, counter_count> counters{};
  std::array<uint32_t, 3> first{};  // The global id of the first member.
  std::array<uint32_t, 3> size{};
};

// For the start of the entry point. It sets the probe's words `member` to the invocation's local
// index, and `outside` to 1 in other workgroups.
constexpr std::string_view find_member = R"(fn f() {
  let size = vec3u(peek(3u), peek(4u), peek(5u));
  let id = here - vec3u(peek(0u), peek(1u), peek(2u));
  member = id.x + size.x * (id.y + size.y * id.z);
  outside = u32(any(id >= size));
})";

void add_member_words(Probe& probe);

// Has workgroup memory cleared, unseen, at any step. What a device left there differs between runs.
ProbeSetup with_cleared_memory(ProbeSetup setup);

}  // namespace shadestep
