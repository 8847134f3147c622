// One texel, or some bytes of a buffer, and where copies, clears and targets meet it.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "renderer/frame/frame.h"
#include "renderer/job/residence.h"

namespace shadestep::history {

struct ResourceAddress {
  ResourceId resource;
  std::array<uint32_t, 3> texel{};  // The third is the layer or the slice.
  uint32_t level = 0;
  uint64_t offset = 0;  // In a buffer.
  uint64_t size = 0;

  bool is_texel() const { return resource.kind == ResourceKind::texture; }
  bool operator==(const ResourceAddress&) const = default;
};

// Of `particles[3].position`, or of `particles[3]`, by the names at the frame's end.
Outcome<ResourceAddress> find_element(const Frame& frame, std::string_view path);
// Why the frame has no such texel or bytes, if it has none.
std::optional<Failure> check_address(const Frame& frame, const ResourceAddress& address);

// It sees a texture of that one texel, or the whole buffer.
Look look_at(const Job& job, const ResourceAddress& address, uint32_t after);

bool is_in(const ResourceAddress& address, const Attachment& attachment);
bool is_cleared_by(const Job& job, const ResourceAddress& address, const Clear& clear);
// None if the copy does not write there.
std::optional<ResourceAddress> source_of(const Job& job, const ResourceAddress& address,
                                         const Copy& copy);
// As WatchHeader::watched. None if the binding cannot write there.
std::optional<std::array<uint32_t, 3>> as_bound(const Job& job, const ResourceAddress& address,
                                                const JobBinding& binding);

}  // namespace shadestep::history
