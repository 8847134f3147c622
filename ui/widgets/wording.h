// Paths, counts and other text, as the window words them.

#pragma once

#include <cstdint>
#include <string>

namespace shadestep::ui {

// Without its folders.
std::string file_name(const std::string& path);
// With its dot, and in lower case: `.png` for `Brick.PNG`.
std::string extension_of(const std::string& path);

std::string replaced(std::string_view text, std::string_view old, std::string_view with);

// `1 pixel`, `12,345 pixels`.
std::string counted(uint64_t count, std::string_view noun);

}  // namespace shadestep::ui
