// Which of the things that can be opened a file is.

#pragma once

#include <cstdint>
#include <string>

namespace shadestep {

enum class OpenedKind : uint8_t { shader, scene, recording };

// By its name. A recording may have any, and is then known by its first bytes.
OpenedKind kind_to_open(const std::string& path);

}  // namespace shadestep
