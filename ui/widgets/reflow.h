// What a pane does when it is too small for its usual form.

#pragma once

#include <optional>
#include <string_view>

#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {

// Two views lie side by side, unless the area is narrow.
Axis axis_for(const Context& ui, Rect area);
// The bar, if it has `width` pixels. Otherwise another, off the top of the area.
Rect room_for_tools(const Context& ui, Rect bar, Rect& area, float width);
// In the rest of a bar if it fits there. Otherwise it wraps, in room off the top of the area.
void draw_beside_or_below(const Context& ui, Rect bar, Rect& area, ImU32 colour,
                          std::string_view text, Align align = Align::left);
// On one line if some face lets it, or else wrapped. The box must be as tall as `fitted_height`.
void draw_fitted(const Context& ui, const Font& font, Rect box, ImU32 colour,
                 std::string_view text);
float fitted_height(const Context& ui, const Font& font, float width, std::string_view text,
                    float least);

// An area that is smaller than this, in pixels, grows to it, and scrolls while this lives.
class Scrolling {
 public:
  Scrolling(const Context& ui, const char* id, Rect& area, float height, float width = 0);

 private:
  std::optional<Pane> pane_;
};

}  // namespace shadestep::ui
