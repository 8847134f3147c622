#include "ui/steps/fold_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {

void draw_fold_bar(const Window& window, Rect& area, ActionId action, std::string_view text,
                   std::string_view details) {
  const Context& ui = window.ui;
  const Action& flip = window.registry.action(action);
  Rect bar = area.cut_bottom(ui.px(30)).inset(ui.px(5), ui.px(3));
  const Touch touched = touch(action.name, bar);
  item_tooltip(ui, window.hint(action), details);
  fill(bar, touched.hovered ? ui.colours.hover : ui.colours.bar, ui.px(5));
  draw_icon(ui, bar.cut_left(ui.px(30)), ui.colours.muted,
            flip.checked(window.model) ? Icon::chevron_up : Icon::chevron_right);
  bar.cut_left(draw_text(ui.fonts.text, bar, ui.colours.muted, text));
  if (const std::string key = chord_name(flip.chord);
      text_width(ui.fonts.small, key) + ui.px(16) < bar.width()) {
    draw_text(ui.fonts.small, bar.inset(ui.px(8), 0), ui.colours.muted, key, Align::right);
  }
  if (touched.clicked) {
    window.act(action);
  }
}

}  // namespace shadestep::ui
