// How large a file of numbers may be.

#pragma once

#include <cstdint>

namespace shadestep::limits {

constexpr uint64_t number_file_bytes = 64U << 20U;  // Of text.
constexpr uint64_t array_numbers = 1U << 26U;       // In an NPY or EXR file.
constexpr uint32_t image_layers = 2048;
constexpr int number_nesting = 32;

}  // namespace shadestep::limits
