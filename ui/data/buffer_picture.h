// One member of every element of a buffer as a picture: a dot for each position, or else a grid
// with a pixel for each element.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/image/picture.h"
#include "ui/data/buffer_table.h"

namespace shadestep::ui {

// What the inputs suggest about a column's elements.
struct PictureForm {
  bool points = false;
  uint32_t width = 0;  // Of the grid that they lie in, or 0 if they seem to lie in none.

  bool operator==(const PictureForm&) const = default;
  bool suggests_picture() const { return points || width != 0; }
};

PictureForm picture_form_of(const Inputs& inputs, const BufferColumn& column);

struct BufferPicture {
  Picture picture;
  std::string caption;             // How values became places or colours.
  std::vector<uint32_t> elements;  // For each dot's pixels, its element plus 1. Empty for a grid.

  // It may lie past the last.
  std::optional<uint64_t> element_at(uint32_t x, uint32_t y) const;
};

// Of a very long array, it shows only the start.
BufferPicture picture_column(const BufferStates& states, const BufferColumn& column,
                             PictureForm form);

}  // namespace shadestep::ui
