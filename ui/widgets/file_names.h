// The parts of a path that the window shows, or goes by.

#pragma once

#include <string>

namespace shadestep::ui {

// Without its folders.
std::string file_name(const std::string& path);
// With its dot, and in lower case: `.png` for `Brick.PNG`.
std::string extension_of(const std::string& path);

}  // namespace shadestep::ui
