// The View and Help menus.

#include <algorithm>

#include "ui/shell/docks.h"
#include "ui/shell/keys_dialog.h"
#include "ui/shell/palette.h"
#include "ui/shell/settings.h"

namespace shadestep::ui {
namespace {

Action show_tab(const PaneKind& pane) {
  Command command = pane.show.value_or(ShowPane{pane.id});
  if (pane.id.dock != Dock::code) {
    command = in_order({command, assign(&Appearance::lower_panes, true)});
  }
  Action action = always(std::string(pane.id.name), pane.chord, command);
  action.checked = [id = pane.id](const Model& model) { return model.shows(id); };
  return action;
}

// A step of 0 goes back to the usual size.
Action scale_text(std::string name, Chord chord, float step) {
  return always(std::move(name), chord, [step](Model& model) {
    float& scale = model.get<Appearance>().text_scale;
    scale = step == 0 ? 1.0F : std::clamp(scale + step, smallest_text_scale, largest_text_scale);
  });
}

}  // namespace

void add_shell(Registry& registry) {
  registry.add_feature<Appearance>();
  for (const PaneKind& pane : registry.all<PaneKind>()) {
    if (has_tabs(pane.id.dock)) {
      registry.add_actions("View", static_cast<int>(pane.id.dock) * 100 + pane.rank,
                           {show_tab(pane)});
    }
  }
  registry.add_actions(
      "View", 410,
      {toggle("Lower panes", alt('B'), &Appearance::lower_panes),
       toggle("Light theme, or dark", alt('T'), &Appearance::light),
       scale_text("Larger text", ctrl('='), 0.125F), scale_text("Smaller text", ctrl('-'), -0.125F),
       scale_text("Usual text size", ctrl('0'), 0)});
  const ListDialog palette{
      "Commands", "A command, a step, a device or a recent file", search_palette, {680, 480}};
  registry.add_actions("Help", 0,
                       {always("Command palette", ctrl('P'), ShowDialog{palette}),
                        always("Keys", {Key::f1}, ShowDialog{draw_keys_dialog})});
}

}  // namespace shadestep::ui
