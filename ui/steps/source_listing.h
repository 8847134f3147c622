// The step `source`: the user's own text, with its comments and line numbers, a file at a time.

#pragma once

#include "ui/model/window.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

class SourceListing {
 public:
  // `tools` gets the choice of a file, if there are several.
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void show_file(const Source& source, size_t file);
  void choose_file(const Context& ui, Rect tools, const Source& source);

  Watch<uint64_t> shader_;
  Watch<std::shared_ptr<const Source>> source_;
  Watch<uint64_t> selection_;
  Watch<std::pair<uint64_t, uint32_t>> hosted_;  // The shader, and its place in a host file.
  size_t file_ = 0;
  std::string name_;  // Of that file, so that it stays on show through edits.
  CodeText code_;
};

}  // namespace shadestep::ui
