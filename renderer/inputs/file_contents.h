// What a chosen file gives a buffer, an attribute or a draw's indices.

#pragma once

#include "renderer/inputs/inputs.h"

namespace shadestep::guessing {

// Whether it is a table of numbers, and not raw bytes.
bool holds_numbers(const BufferChoice& choice);

// Fails if the file does not hold the buffer's type, with one element of a runtime-sized array.
Outcome<Blob> bytes_from_file(const BufferChoice& choice, const ResourceInput& buffer);
// One value after another, with four bytes a component and no padding.
Outcome<Blob> bytes_from_file(const BufferChoice& choice, const AttributeInput& attribute);
// The same, from a vertex buffer as a host lays it out.
Outcome<Blob> bytes_from_file(const BufferChoice& choice, const AttributeInput& attribute,
                              const AttributeWire& wire);
// In that format, from raw bytes or from any file of numbers.
Outcome<Blob> indices_from_file(const BufferChoice& choice, const Wire& wire, IndexFormat format);

// An f16 crosses into the shader as an f32.
Type stored_type(const AttributeInput& attribute);

}  // namespace shadestep::guessing
