#include "ui/preview/line_to_click.h"

#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {

bool draw_line_to_click(const Window& window, Rect& area, Icon icon, ImU32 colour,
                        const std::string& text, const std::string& hint,
                        const std::optional<Command>& refusal) {
  const Untranscribed control;
  const Context& ui = window.ui;
  Rect strip = cut_bottom_for(ui, area, area.width() - ui.px(refusal ? 69 : 43), text, ui.px(30))
                   .inset(ui.px(8), ui.px(2));
  if (refusal && icon_button(ui, strip.cut_right(ui.px(26)), Icon::cross, "No thanks")) {
    window.send(*refusal);
  }
  const Touch touched = touch(hint.c_str(), strip);
  item_tooltip(ui, hint, text);
  fill(strip, tint(colour, touched.hovered ? 0.26F : 0.14F), ui.px(5));
  draw_icon(ui, strip.cut_left(ui.px(27)), colour, icon);
  draw_prose_in(ui, strip, ui.colours.text, text);
  return touched.clicked;
}

}  // namespace shadestep::ui
