// What the features add to the window, as plain values: their state, actions and panes. A feature
// can also define a kind of part of its own, for later features to add and for its pane to draw.

#pragma once

#include <any>
#include <span>

#include "ui/model/model.h"

namespace shadestep::ui {

struct Rect;
struct Tab;

// In their order. Those that the menu bar lacks are only in the palette and the list of keys.
enum class Menu : uint8_t {
  file,
  edit,
  examples,
  lessons,
  in_lesson,
  frame,
  steps,
  run,
  debug,
  view,
  in_tree,
  in_graph,
  in_workgroup,
  in_layout_lab,
  help,
  changed_on_disk
};
const char* menu_title(Menu menu);

// An action that a pane has a control for. Its feature defines this once, for both to use.
struct ActionId {
  const char* name = "";
};

// What a menu offers and a key does.
struct Action {
  std::string name;
  Chord chord;
  std::function<Command(const Model&)> command;
  std::function<bool(const Model&)> checked;  // None if it is no switch.
  Menu menu = Menu::file;
  int rank = 0;
  bool has_card = false;  // Its menu shows a card for it, and no item.
};

using DrawPane = std::function<void(const Window&, Rect area, Rect tools)>;

// One with a tab gets an item in the View menu. One without draws its own heading.
struct PaneKind {
  PaneId id;
  int rank = 0;  // Its place among the tabs, below 100. The first is on show at the start.
  Chord chord;
  DrawPane (*make)() = nullptr;
  // Says why it has nothing to draw, if that is so. Returns whether it had to.
  bool (*explain_absence)(const Window&, Rect area) = nullptr;
  // For the clipboard. Without it, or where it is empty, the drawn words are copied.
  std::string (*text)(const Model&) = nullptr;
  void (*add_badge)(const Window&, Tab&) = nullptr;
  std::optional<Command> show;  // In place of ShowPane.
  // A few words, while it has nothing to say. It then gives up its room, and is not drawn.
  std::string (*why_empty)(const Model&) = nullptr;
  // Whether a side pane needs the preview's room too.
  bool (*needs_column)(const Model&) = nullptr;
  // The keys that it reads itself while it is in use. They are then no shortcuts.
  bool (*takes)(Chord) = nullptr;
  // The units that the tabs leave for its tools, if not its dock's usual number.
  std::optional<float> tools;
};

class Registry {
 public:
  using AddFeature = void (Model::*)();

  template <typename Part>
  void add(Part part) {
    lists_.try_emplace(typeid(Part), std::vector<Part>());
    all<Part>().push_back(std::move(part));
  }
  template <typename F>
  void add_feature() {
    add<AddFeature>(&Model::add<F>);
  }
  // A menu lists its actions by rank, with a line between one hundred and the next.
  void add_actions(Menu menu, int rank, std::vector<Action> actions);

  template <typename Part>
  std::vector<Part>& all() {
    return std::any_cast<std::vector<Part>&>(lists_.at(typeid(Part)));
  }
  template <typename Part>
  std::span<const Part> all() const {
    const auto list = lists_.find(typeid(Part));
    return list != lists_.end() ? std::span(std::any_cast<const std::vector<Part>&>(list->second))
                                : std::span<const Part>();
  }
  const Action& action(ActionId id) const;
  // The one that shows the pane.
  const Action& action(PaneId pane) const;

 private:
  std::map<std::type_index, std::any> lists_;
};

constexpr Chord plain(char key) { return {letter(key)}; }
constexpr Chord ctrl(char key) { return {.key = letter(key), .ctrl = true}; }
constexpr Chord alt(char key) { return {.key = letter(key), .alt = true}; }
constexpr Chord shifted(Chord chord) { return {chord.key, chord.ctrl, true, chord.alt}; }

// An action whose command is the same in any state.
Action always(std::string name, Chord chord, const Command& command);

template <typename Owner>
Action toggle(std::string name, Chord chord, bool Owner::* on) {
  return {std::move(name), chord,
          [on](const Model& model) { return assign(on, !(model.get<Owner>().*on)); },
          [on](const Model& model) { return model.get<Owner>().*on; }};
}

}  // namespace shadestep::ui
