// Everything that the shader takes from the host, each with a fitting control.

#pragma once

#include <map>

#include "ui/inputs/input_list.h"
#include "ui/model/frame.h"

namespace shadestep::ui {

class InputsPanel {
 public:
  void draw(const Frame& frame, Rect area, Rect tools);
  // As LoadInput::resource. Empty unless it was drawn in the last frame.
  std::string resource_under_pointer() const;

 private:
  struct Thumbnail {
    Texture of;
    std::shared_ptr<const Picture> picture;
  };

  void draw_rows(const Frame& frame, Rect area, const InputList& list);
  void draw_fold(const Frame& frame, Rect box, const InputRow& row);
  std::shared_ptr<const Picture> thumbnail(const InputRow& row);

  Watch<uint64_t> shader_;
  Folds folds_;
  std::map<std::string, Thumbnail> thumbnails_;
  std::vector<std::pair<Rect, std::string>> drop_targets_;
  int drawn_in_frame_ = 0;
};

}  // namespace shadestep::ui
