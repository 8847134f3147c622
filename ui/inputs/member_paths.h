// Paths to the members of a buffer, such as `lights[2].color`, and the keys that set them.

#pragma once

#include <string>
#include <string_view>

#include "renderer/scene/scene.h"

namespace shadestep::ui {

// Takes a name, `.member` or `[index]` off the front.
std::string_view take_part(std::string_view& path);
// Without the buffer's name, unless that is all of it.
std::string_view path_within(std::string_view buffer, std::string_view path);

// Whether a key of Scene::values, such as `lights[]`, sets the member at `path` or a part of it.
bool key_reaches(std::string_view key, std::string_view path);
// The key, and those that would hide it: its components, or single elements of it.
void erase_within(ByName<Numbers>& values, const std::string& key);

}  // namespace shadestep::ui
