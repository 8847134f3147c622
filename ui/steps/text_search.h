// Finding words in generated text, with the editor's field and keys.

#pragma once

#include "ui/model/window.h"
#include "ui/text/find_bar.h"
#include "ui/widgets/listing.h"

namespace shadestep::ui {

class TextSearch {
 public:
  // Takes its keys, and while it is open a strip off the top of `area`. The matches of the second
  // text follow those of the first. Either may be none.
  void draw(const Window& window, Rect& area, const CodeText* first,
            const CodeText* second = nullptr);
  // Of the first text, or the second, as they were last drawn.
  Matches matches_in(size_t text) const;

 private:
  void read_keys(const Window& window);
  void select(const std::vector<TextEdit>& edits);

  FindBar bar_;
  TextBuffer joined_;  // Its selection is the current match.
  uint32_t second_begins_ = 0;
  std::array<std::vector<Span>, 2> found_;
  bool moved_ = false;
};

}  // namespace shadestep::ui
