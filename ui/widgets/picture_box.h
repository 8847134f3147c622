// A picture that can be zoomed and panned, and that says which pixel is under the pointer.

#pragma once

#include <array>
#include <memory>
#include <optional>

#include "ui/widgets/context.h"

namespace shadestep::ui {

// Several boxes can share one, and then move together.
struct Zoom {
  float factor = 1;           // 1 fits the box.
  ImVec2 centre{0.5F, 0.5F};  // The point in the middle of the box, as a fraction of the picture.
};

using Pixel = std::array<uint32_t, 2>;

struct PictureTouch {
  Rect picture;  // Where all of it would lie.
  float scale = 1;
  std::optional<Pixel> pixel;
  bool hovered = false;
  bool held = false;     // With the left button.
  bool clicked = false;  // It has just come up, and was not dragged.
};

class PictureBox {
 public:
  // Whether it shows marks on a dark picture, of which none may be lost when it is made smaller.
  bool shows_marks = false;

  // The wheel zooms, and the other buttons pan. The left one pans too if `left_pans`.
  PictureTouch draw(const Context& ui, const char* id, Rect box,
                    const std::shared_ptr<const Picture>& picture, Zoom& zoom,
                    bool left_pans = true);

 private:
  std::shared_ptr<const Picture> at_size(const std::shared_ptr<const Picture>& picture,
                                         ImVec2 size);

  std::shared_ptr<const Picture> original_;
  std::shared_ptr<const Picture> shrunk_;
};

// A caption in the corner of a picture.
void draw_picture_caption(const Context& ui, Rect box, std::string_view text);

}  // namespace shadestep::ui
