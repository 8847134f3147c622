// What a file gives a buffer or an attribute: its raw bytes, or its numbers in the input's layout.

#pragma once

#include "renderer/inputs/inputs.h"

namespace shadestep::guessing {

// Whether it is a table of numbers, and not raw bytes.
bool holds_numbers(const BufferChoice& choice);

// Fails if the file does not hold the buffer's type, with one element of a runtime-sized array.
Outcome<Blob> bytes_from_file(const BufferChoice& choice, const ResourceInput& buffer);
// One value after another, with four bytes a component and no padding.
Outcome<Blob> bytes_from_file(const BufferChoice& choice, const AttributeInput& attribute);

// An f16 crosses into the shader as an f32.
Type stored_type(const AttributeInput& attribute);

}  // namespace shadestep::guessing
