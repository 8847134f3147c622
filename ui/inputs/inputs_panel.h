// Everything that the shader takes from the host, each with a fitting control.

#pragma once

#include <map>

#include "ui/inputs/input_list.h"
#include "ui/model/window.h"

namespace shadestep::ui {

class InputsPanel {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  struct Thumbnail {
    Texture of;
    std::shared_ptr<const Picture> picture;
  };

  void draw_filter(const Context& ui, Rect& area);
  void draw_rows(const Window& window, Rect area, const InputList& list);
  void draw_fold(const Window& window, Rect box, const InputRow& row);
  std::shared_ptr<const Picture> thumbnail(const InputRow& row);

  Watch<uint64_t> shader_;
  Watch<uint64_t> opening_;
  Folds folds_;
  bool has_filter_ = false;  // Once the list has been long, it stays.
  std::string query_;
  Watch<std::shared_ptr<const Lowered>> read_for_;
  std::optional<ReadMembers> read_;
  std::map<std::string, Thumbnail> thumbnails_;
};

}  // namespace shadestep::ui
