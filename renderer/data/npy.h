// NumPy's .npy files, versions 1 to 3.

#pragma once

#include <span>
#include <string>
#include <string_view>

#include "renderer/data/number_table.h"

namespace shadestep {

bool is_npy(std::string_view bytes);
// Each field of a structured array is a series. Throws a Failure with the cause.
NumberTable read_npy(std::string_view bytes);

// `dtype` is as Python has it: `'<f4'`, or a list of fields. The data is in C's order.
std::string encode_npy(std::string_view dtype, std::span<const size_t> shape,
                       std::string_view data);
// `(3, 4)`, `(3,)` or `()`.
std::string shape_in_python(std::span<const size_t> shape);

}  // namespace shadestep
