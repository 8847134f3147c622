// What a wire comes to on the resource that it names. Each of these fails the call if the two do
// not fit.

#pragma once

#include <array>
#include <span>

#include "renderer/frame/outline.h"
#include "renderer/inputs/inputs.h"

namespace shadestep::building {

// A part of a buffer.
struct ByteRange {
  uint64_t offset = 0;
  uint64_t size = 0;
};

// It starts at a multiple of `alignment`, and has at least `least` bytes.
ByteRange range_of(const CallOutline& call, std::string_view key, const Wire& wire,
                   uint64_t buffer_size, uint64_t alignment, uint64_t least);
// The same for a variable.
ByteRange bound_range(const CallOutline& call, const BoundVariable& variable, uint64_t buffer_size);
// Of the arguments of the call, if it is indirect.
uint64_t indirect_size(const CallOutline& call);

// The wire's view, once it is known to lie within the texture.
TextureView view_of(const CallOutline& call, std::string_view key, const Wire& wire,
                    const Texture& texture);
// The same, with what the variable's type implies.
TextureView bound_view(const CallOutline& call, const BoundVariable& variable,
                       const Texture& texture);
// `output` is none for depth. It has no texture's index yet.
Attachment attachment_of(const CallOutline& call, const Wire& wire, const Texture& texture,
                         Type output);

// `type` is that of the variable which first sees the whole buffer, if one does.
AttributeInput::Feed feed_of(const Mention& attribute, const AttributeWire& wire, Type type,
                             uint64_t buffer_size);
// The member of each of a buffer's elements that has an attribute's name and type.
std::optional<std::string> member_like(const Varying& attribute, const std::string& buffer,
                                       Type type, uint64_t buffer_size);

}  // namespace shadestep::building
