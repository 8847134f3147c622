// Paths and counts, as the window words them.

#pragma once

#include <cstdint>
#include <string>

namespace shadestep::ui {

// Without its folders.
std::string file_name(const std::string& path);
// With its dot, and in lower case: `.png` for `Brick.PNG`.
std::string extension_of(const std::string& path);

// `1 pixel`, `12,345 pixels`.
std::string counted(uint64_t count, std::string_view noun);

}  // namespace shadestep::ui
