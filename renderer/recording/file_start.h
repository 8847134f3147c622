// Tells a recording by its first bytes, without reading the rest.

#pragma once

#include <optional>
#include <string>

namespace shadestep {

// None for what cannot be read, or only once, as a pipe.
std::optional<bool> starts_as_recording(const std::string& path);

}  // namespace shadestep
