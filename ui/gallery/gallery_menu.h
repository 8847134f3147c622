// The Examples and Lessons menus: a grid of cards.

#pragma once

#include <map>

#include "ui/model/window.h"

namespace shadestep::ui {

class GalleryMenu {
 public:
  // Inside the open menu. Does nothing for the others.
  void draw(const Window& window, Menu menu);

 private:
  std::shared_ptr<const Picture> at_size(const std::shared_ptr<const Picture>& picture, float side);

  std::map<std::shared_ptr<const Picture>, std::shared_ptr<const Picture>> shrunk_;
};

}  // namespace shadestep::ui
