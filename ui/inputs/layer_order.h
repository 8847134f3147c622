// Files that are dropped together come in no order, so their names have to give it.

#pragma once

#include <string>
#include <vector>

namespace shadestep::ui {

// As a cube's faces, if they are named like those. Otherwise by name, with 2 before 10.
std::vector<std::string> in_layer_order(std::vector<std::string> paths);

}  // namespace shadestep::ui
