// Reading and writing whole files. Each failure names the file and the cause.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "compiler/source/failure.h"

namespace shadestep {

// A file of more than `limit` bytes is refused unread.
Outcome<std::string> read_input_file(const std::string& path, uint64_t limit);
// Whoever reads the path sees the old contents or the new, whole, even after a crash.
std::optional<Failure> write_atomically(const std::string& path, std::string_view bytes);

}  // namespace shadestep
