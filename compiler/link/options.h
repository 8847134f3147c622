// What the user chooses about linking. Scenes hold it.

#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "compiler/tree/enums.h"

namespace shadestep {

enum class Dialect : uint8_t { wgsl, wesl, bevy, c, compute_toys };
Spellings spellings(Dialect);

// By name. A flag's value is empty, and one that is turned off has none.
using Definitions = std::map<std::string, std::optional<std::string>>;

struct LinkOptions {
  std::optional<Dialect> dialect;  // In place of the one that is detected.
  Definitions definitions;
  std::string string;  // Which shader of a host file: its number from 1, or its name.
  std::array<uint32_t, 2> screen{512, 512};  // For a toy's SCREEN_WIDTH and SCREEN_HEIGHT.

  bool operator==(const LinkOptions&) const = default;
};

}  // namespace shadestep
