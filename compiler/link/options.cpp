#include "compiler/link/options.h"

#include <array>

namespace shadestep {

Spellings spellings(Dialect) {
  static constexpr auto names =
      std::to_array<std::string_view>({"wgsl", "wesl", "bevy", "c", "compute-toys"});
  return names;
}

}  // namespace shadestep
