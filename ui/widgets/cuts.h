// Finds the words that a frame could not show whole, so that a test can ask for none.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/widgets/context.h"

namespace shadestep::ui {

void begin_listing_cuts();
std::vector<std::string> end_listing_cuts();

bool lists_cuts();

// For the widgets that draw text: this ends in an ellipsis.
void list_cut(std::string_view text);
// And this is drawn in the box, which may reach past an edge that does not scroll.
void list_if_clipped(Rect box, std::string_view text);

// While one lives, what is drawn is code or data, which may be of any length, or a canvas that
// pans. It keeps its face, and is not listed.
class CodeExcerpt {
 public:
  CodeExcerpt();
  CodeExcerpt(const CodeExcerpt&) = delete;
  CodeExcerpt& operator=(const CodeExcerpt&) = delete;
  ~CodeExcerpt();

  static bool is_drawn();
};

}  // namespace shadestep::ui
