// The View and Help menus, and the list of keys.

#include <algorithm>

#include "ui/model/window.h"
#include "ui/shell/appearance.h"
#include "ui/shell/docks.h"
#include "ui/shell/features.h"
#include "ui/shell/palette.h"
#include "ui/shell/welcome.h"
#include "ui/widgets/focus.h"
#include "ui/widgets/modal.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

// With no key it is a heading.
struct KeyRow {
  std::string_view name;
  std::string key;
};

using KeyRows = std::vector<KeyRow>;

// Each begins with its heading. Stepping comes first, since a new user looks for that, and then the
// longest, which packs best.
std::vector<KeyRows> key_groups() {
  std::vector<KeyRows> groups;
  KeyRows stepping;
  std::optional<Menu> last;
  for (const Action& action : registry().all<Action>()) {
    if (std::exchange(last, action.menu) != action.menu) {
      KeyRows& group = action.menu == Menu::steps ? stepping : groups.emplace_back();
      group = {{menu_title(action.menu), ""}};
    }
    if (action.chord.key != Key::none) {
      (action.menu == Menu::steps ? stepping : groups.back())
          .push_back({action.name, chord_name(action.chord)});
    }
  }
  groups.push_back({{"In the editor", ""},
                    {"Next or previous step", "Alt+Down, Alt+Up"},
                    {"Give the keys back to the steps", "Esc"},
                    {"Indent, outdent", "Tab, Shift+Tab"},
                    {"Go to definition", "Ctrl+click"}});
  groups.push_back({{"Moving in the tree diff", ""},
                    {"From node to node", "Alt+Shift+arrows"},
                    {"Unfold or fold", "Enter"},
                    {"Next or previous rewrite", "Page Down, Page Up"},
                    {"Zoom in, out, to fit", "+, -, 0"}});
  groups.push_back({{"Moving in the graph", ""},
                    {"Next or previous row", "Tab, Shift+Tab"},
                    {"Next or previous block", "Page Down, Page Up"},
                    {"Pan", "Alt+Shift+arrows"},
                    {"Zoom in, out, to fit", "+, -, 0"}});
  groups.push_back({{"With the focus on show", ""},
                    {"Next or previous control", "Tab, Shift+Tab"},
                    {"Press it", "Enter, Space"},
                    {"Its menu", "Shift+Enter"},
                    {"Move, or further", "arrows, Ctrl+arrows"},
                    {"Drag", "Shift+arrows"},
                    {"Zoom a picture", "+, -"},
                    {"Put the focus away", "Esc"}});
  groups.push_back({{"In a diff or a listing", ""}, {"Scroll", "Page Up, Page Down"}});
  std::ranges::stable_sort(groups, std::greater(), &KeyRows::size);
  groups.insert(groups.begin(), stepping);
  return groups;
}

// A group stays whole, and goes below the shortest column.
std::vector<KeyRows> key_columns(size_t count) {
  std::vector<KeyRows> columns(count);
  for (const KeyRows& group : key_groups()) {
    KeyRows& column = *std::ranges::min_element(columns, {}, &KeyRows::size);
    column.insert(column.end(), group.begin(), group.end());
    column.emplace_back();
  }
  return columns;
}

void draw_key(const Context& ui, Rect box, const KeyRow& row) {
  const bool heading = row.key.empty();
  box.cut_right(draw_text(ui.fonts.small_code, box, ui.colours.muted, row.key, Align::right) +
                ui.px(8));
  draw_text(heading ? ui.fonts.strong : ui.fonts.text, box,
            heading ? ui.colours.accent : ui.colours.text, row.name);
}

void draw_keys_dialog(const Window& window) {
  const Context& ui = window.ui;
  const Modal modal(ui, "Keys", {1480, 860});
  const float count = std::max(std::floor(modal.body().width() / ui.px(350)), 1.0F);
  const std::vector<KeyRows> columns = key_columns(static_cast<size_t>(count));
  const size_t height = std::ranges::max_element(columns, {}, &KeyRows::size)->size() - 1;
  const Rows rows("keys", modal.body(), height, ui.px(21));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    Rect line = rows.box(index);
    const float width = std::floor(line.width() / count);
    for (const KeyRows& column : columns) {
      draw_key(ui, line.cut_left(width).cut_left(width - ui.px(26)),
               index < column.size() ? column[index] : KeyRow{});
    }
  }
  rows.turn_pages(ui);
  if (modal.dismissed()) {
    window.send(ShowDialog{});
  }
}

Action show_tab(const PaneKind& pane) {
  const auto make_room = [dock = pane.id.dock](Model& model) {
    Appearance& appearance = model.get<Appearance>();
    appearance.in_use = dock;
    appearance.lower_panes |= dock != Dock::code;
    model.filling = model.filling == dock ? model.filling : std::nullopt;
  };
  const Command command = in_order({pane.show.value_or(ShowPane{pane.id}), make_room});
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
  add_arrangements(registry);
  for (const PaneKind& pane : registry.all<PaneKind>()) {
    if (has_tabs(pane.id.dock)) {
      registry.add_actions(Menu::view, static_cast<int>(pane.id.dock) * 100 + pane.rank,
                           {show_tab(pane)});
    }
  }
  registry.add_actions(
      Menu::view, 410,
      {toggle("Lower panes", alt('B'), &Appearance::lower_panes),
       toggle("Light theme, or dark", alt('T'), &Appearance::light),
       scale_text("Larger text", ctrl('='), 0.125F), scale_text("Smaller text", ctrl('-'), -0.125F),
       scale_text("Usual text size", ctrl('0'), 0)});
  registry.add_actions(Menu::help, 100,
                       {always("Focus on the next pane", next_pane_key, PressKey{next_pane_key}),
                        always("Focus on the previous pane", shifted(next_pane_key),
                               PressKey{shifted(next_pane_key)})});
  const ListDialog palette{
      "Commands", "A command, a step, a device or a recent file", search_palette, {680, 480}};
  registry.add_actions(Menu::help, 0,
                       {always("Command palette", ctrl('P'), ShowDialog{palette}),
                        always("Keys", {Key::f1}, ShowDialog{draw_keys_dialog}),
                        always("Welcome", shifted({Key::f1}), show_welcome())});
}

}  // namespace shadestep::ui
