// The Examples and Lessons menus: a grid of cards.

#pragma once

#include <map>

#include "ui/model/frame.h"

namespace shadestep::ui {

class GalleryMenu {
 public:
  // Inside the open menu with that name. Does nothing for the others.
  void draw(const Frame& frame, std::string_view menu);

 private:
  std::shared_ptr<const Picture> at_size(const std::shared_ptr<const Picture>& picture, float side);

  std::map<std::shared_ptr<const Picture>, std::shared_ptr<const Picture>> shrunk_;
};

// Whether a card stands for the action of this name, so that the menu need not list it.
bool has_card(std::string_view action);

}  // namespace shadestep::ui
