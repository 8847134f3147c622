// Moves the numbers of a scalar, a vector or a matrix in and out of a buffer's bytes.

#pragma once

#include <span>
#include <string>

#include "compiler/tree/type.h"
#include "renderer/job/numbers_text.h"
#include "renderer/scene/scene.h"

namespace shadestep {

// How many scalars a scalar, vector or matrix has.
uint32_t scalar_count(Type type);
uint64_t scalar_offset(Type type, uint32_t index);
// What lies beyond `bytes` reads as 0.
Numbers read_numbers(Type type, std::span<const uint8_t> bytes, uint64_t offset);
// Converts to the scalar type, saturating. What lies beyond `bytes` is not written.
void write_numbers(Type type, std::span<const double> numbers, std::span<uint8_t> bytes,
                   uint64_t offset);
// Why the scalar type cannot hold one of the numbers, or nothing.
std::string out_of_range(Type type, std::span<const double> numbers);

}  // namespace shadestep
