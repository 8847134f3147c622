#include "renderer/job/copies.h"

namespace shadestep {

RowLayout row_layout(TextureFormat format, const std::array<uint32_t, 3>& extent,
                     const RowsInBuffer& rows) {
  const TexelLayout block = texel_layout(format);
  RowLayout layout{(uint64_t{extent[0]} + block.block_width - 1) / block.block_width * block.bytes,
                   (uint64_t{extent[1]} + block.block_height - 1) / block.block_height};
  layout.bytes_per_row = rows.bytes_per_row != 0 ? rows.bytes_per_row : layout.row_bytes;
  layout.rows_per_image = rows.rows_per_image != 0 ? rows.rows_per_image : layout.rows;
  if (layout.row_bytes > 0 && layout.rows > 0 && extent[2] > 0) {
    const double rows_before_last = static_cast<double>(layout.rows_per_image) * (extent[2] - 1) +
                                    static_cast<double>(layout.rows - 1);
    layout.bytes = rows_before_last * static_cast<double>(layout.bytes_per_row) +
                   static_cast<double>(layout.row_bytes);
  }
  return layout;
}

}  // namespace shadestep
