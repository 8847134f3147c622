// Where the texels of a copy lie in a buffer.

#pragma once

#include <array>
#include <cstdint>

#include "renderer/job/calls.h"

namespace shadestep {

struct RowLayout {
  uint64_t row_bytes = 0;  // Without padding.
  uint64_t rows = 0;
  uint64_t bytes_per_row = 0;
  uint64_t rows_per_image = 0;
  double bytes = 0;  // From the first to the last. A double, since a file may give any counts.
};

// The format has one aspect. The extent may end inside a block.
RowLayout row_layout(TextureFormat format, const std::array<uint32_t, 3>& extent,
                     const RowsInBuffer& rows = {});

}  // namespace shadestep
