#include "ui/replay/line_to_click.h"

#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {

bool draw_line_to_click(const Window& window, Rect& area, Icon icon, ImU32 colour,
                        const std::string& text, const std::string& hint) {
  const Untranscribed control;
  const Context& ui = window.ui;
  Rect strip =
      cut_bottom_for(ui, area, area.width() - ui.px(43), text, ui.px(30)).inset(ui.px(8), ui.px(2));
  const Touch touched = touch(hint.c_str(), strip);
  item_tooltip(ui, hint, text);
  fill(strip, tint(colour, touched.hovered ? 0.26F : 0.14F), ui.px(5));
  draw_icon(ui, strip.cut_left(ui.px(27)), colour, icon);
  draw_prose_in(ui, strip, ui.colours.text, text);
  return touched.clicked;
}

}  // namespace shadestep::ui
