// Views of a `buffer` variable. SPIR-V cannot reinterpret a pointer, so the variable is an array of
// words, a view is an offset in bytes, and each scalar is cut out of its word.

#pragma once

#include "compiler/spirv/memory.h"

namespace shadestep::spirv {

// How many words hold a buffer type. 0 if its binding decides.
uint32_t word_count(Type buffer);

// Moves the view's offset to a part of its type.
void advance_view(Code& code, Address& place, uint32_t index);
void advance_view(Code& code, Address& place, const Operand& index);

// Of a scalar.
Operand load_viewed(Code& code, const Address& place);
void store_viewed(Code& code, const Address& place, const Operand& value);

}  // namespace shadestep::spirv
