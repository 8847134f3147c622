#include "ui/shell/top_bar.h"

#include <array>

#include "ui/files/action_ids.h"
#include "ui/files/files.h"
#include "ui/preview/preview.h"
#include "ui/shell/palette.h"
#include "ui/steps/entries.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/stops.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr std::array menus{Menu::file,  Menu::edit, Menu::examples, Menu::lessons, Menu::frame,
                           Menu::steps, Menu::run,  Menu::debug,    Menu::view,    Menu::help};

// Once it is open, Dear ImGui's last item is the submenu's, so the name's place is taken first.
bool begin_submenu(const char* name, bool enabled = true) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const Rect box{corner,
                 {corner.x + ImGui::GetContentRegionAvail().x, corner.y + ImGui::GetFontSize()}};
  if (enabled) {
    const ImVec2 gap = ImGui::GetStyle().ItemSpacing;
    note_stop({.id = ImGui::GetID(name),
               .box = box.inset(-gap.x / 2, -gap.y / 2),
               .start = box.centre()});
  }
  return ImGui::BeginMenu(name, enabled);
}

void recent_items(const Window& window) {
  const std::vector<std::string>& paths = window.get<Files>().recent_files();
  if (!begin_submenu("Open recent", !paths.empty())) {
    return;
  }
  for (const std::filesystem::path path : paths) {
    if (choice(window.ui, path.filename().string(), false, path.parent_path().string())) {
      window.send(OpenShader{path});
    }
  }
  ImGui::EndMenu();
}

float menu_width(const Context& ui, const char* title) {
  return text_width(ui.fonts.text, title) + ui.px(18);
}

// A button for each title. `items` fills the menu that is open, and is given its index.
void draw_menus(const Window& window, Rect& bar, std::span<const char* const> titles,
                const std::function<void(size_t)>& items) {
  const Context& ui = window.ui;
  const bool one_is_open =
      std::ranges::any_of(titles, [](const char* menu) { return ImGui::IsPopupOpen(menu); });
  for (size_t i = 0; i < titles.size(); ++i) {
    const char* const menu = titles[i];
    const Rect box = bar.cut_left(menu_width(ui, menu)).inset(0, ui.px(6));
    const bool pressed = touch(menu, box).held && ImGui::IsMouseClicked(ImGuiMouseButton_Left);
    const bool hovered =
        box.contains(ImGui::GetMousePos()) && (one_is_open || ImGui::IsItemHovered());
    const bool open = ImGui::IsPopupOpen(menu);
    if (hovered || open) {
      fill(box, ui.colours.control, ui.px(4));
    }
    draw_text(ui.fonts.text, box, ui.colours.text, menu, Align::centre);
    if (pressed || (one_is_open && hovered && !open)) {
      ImGui::OpenPopup(menu);
    }
    if (ImGui::IsPopupOpen(menu)) {
      const ImVec2 screen = ImGui::GetIO().DisplaySize;
      ImGui::SetNextWindowPos({box.min.x, box.max.y + ui.px(3)});
      ImGui::SetNextWindowSizeConstraints({0, 0}, {screen.x, screen.y - box.max.y - ui.px(8)});
    }
    if (ImGui::BeginPopup(menu)) {
      items(i);
      ImGui::EndPopup();
    }
  }
}

// Where there is no room for each menu, they all go into one.
void every_menu(const std::function<void(size_t)>& items) {
  for (size_t i = 0; i < menus.size(); ++i) {
    if (begin_submenu(menu_title(menus.at(i)))) {
      items(i);
      ImGui::EndMenu();
    }
  }
}

// Three steps going down.
void draw_logo(const Context& ui, Rect box) {
  const std::array inks{Ink::keyword, Ink::function, Ink::type};
  for (size_t i = 0; i < inks.size(); ++i) {
    const ImVec2 corner{box.min.x + ui.px(14) + ui.px(4) * static_cast<float>(i),
                        std::round(box.centre().y) - ui.px(8) + ui.px(6) * static_cast<float>(i)};
    fill({corner, {corner.x + ui.px(11), corner.y + ui.px(4)}}, ui.colours.ink(inks[i]), ui.px(1));
  }
}

// Takes room for a control off the right of the bar, and puts the cursor there.
Rect take_room(const Context& ui, Rect& bar, float width) {
  bar.cut_right(ui.px(12));
  const Rect box = bar.cut_right(width);
  place_control(box);
  return box;
}

void choose_device(const Window& window, Rect& bar) {
  const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
  const DeviceInfo* current = rendered && rendered->device ? &*rendered->device : nullptr;
  const std::string name = current != nullptr ? current->name.substr(0, current->name.find(" ("))
                           : rendered         ? "none"
                                              : "not started";
  const Rect box = take_room(window.ui, bar, window.ui.px(112));
  if (!begin_dropdown(window.ui, "device", name, box.width())) {
    return;
  }
  if (!rendered || rendered->devices.empty()) {
    prose(window.ui, window.ui.colours.muted,
          rendered ? "No Vulkan device was found." : "Devices are listed once a shader runs.",
          window.ui.px(260));
  }
  for (const DeviceInfo& device :
       rendered ? std::span(rendered->devices) : std::span<const DeviceInfo>()) {
    if (choice(window.ui, device.name, current != nullptr && current->index == device.index,
               device.unusable.empty() ? device.kind + ", " + device.driver : device.unusable)) {
      window.send(use_device(window.model, device));
    }
  }
  ImGui::EndPopup();
}

void choose_target(const Window& window, Rect& bar) {
  const Spellings names = spellings(Target{});
  const Rect box = take_room(window.ui, bar, segments_width(window.ui, names));
  if (const auto chosen =
          segments(window.ui, box, names, static_cast<size_t>(window.get<Files>().target()))) {
    window.send(SetTarget{static_cast<Target>(*chosen)});
  }
}

void choose_entry(const Window& window, Rect& bar) {
  const std::string current = chosen_entry(window.model);
  const Rect box = take_room(window.ui, bar, window.ui.px(150));
  if (!begin_dropdown(window.ui, "entry", current.empty() ? "none" : current, box.width())) {
    return;
  }
  const std::vector<EntryChoice> entries = entry_choices(window.model);
  if (entries.empty()) {
    prose(window.ui, window.ui.colours.muted, "There is no valid entry point.", window.ui.px(220));
  }
  bool after_entry_point = false;
  for (const auto& [name, stage] : entries) {
    if (std::exchange(after_entry_point, stage.has_value()) && !stage) {
      ImGui::Separator();
    }
    if (choice(window.ui, name, name == current, stage ? spelling(*stage) : "function")) {
      window.send(stage ? Command(SetEntry{name}) : CallFunction{name});
    }
  }
  ImGui::EndPopup();
}

// Takes what it needs off the left of `bar`, and leaves at least `reserved` pixels.
void draw_menu_bar(const Window& window, Rect& bar, float reserved, GalleryMenu& gallery) {
  float wanted = reserved;
  std::vector<const char*> titles;
  for (const Menu menu : menus) {
    wanted += menu_width(window.ui, titles.emplace_back(menu_title(menu)));
  }
  const auto items = [&](size_t index) {
    gallery.draw(window, menus.at(index));
    menu_items(window, menus.at(index));
  };
  if (wanted <= bar.width()) {
    draw_menus(window, bar, titles, items);
  } else {
    draw_menus(window, bar, std::array{"Menu"}, [&](size_t) { every_menu(items); });
  }
}

}  // namespace

void menu_items(const Window& window, Menu menu) {
  std::optional<int> group;
  for (const Action& action : window.registry.all<Action>()) {
    if (action.menu != menu) {
      continue;
    }
    const std::optional<int> last = std::exchange(group, (action.rank + 1000) / 100);
    if (action.has_card) {
      continue;
    }
    if (last && last != group) {
      ImGui::Separator();
    }
    if (menu_item(action.name, action.chord, action.checked && action.checked(window.model))) {
      window.send(action.command(window.model));
    }
    if (&action == &window.registry.action(open_action)) {
      recent_items(window);
    }
  }
}

void draw_top_bar(const Window& window, Rect bar, GalleryMenu& gallery) {
  const Context& ui = window.ui;
  fill(bar.cut_bottom(ui.px(1)), ui.colours.border);
  fill(bar, ui.colours.bar);
  draw_logo(ui, bar.cut_left(ui.px(40)));
  draw_menu_bar(window, bar, ui.px(490), gallery);
  const bool captions = bar.width() > ui.px(760);
  for (const auto& [caption, choose] :
       {std::pair("device", &choose_device), std::pair("target", &choose_target),
        std::pair("entry", &choose_entry)}) {
    choose(window, bar);
    if (captions) {
      bar.cut_right(ui.px(7));
      bar.cut_right(draw_text(ui.fonts.small, bar, ui.colours.muted, caption, Align::right) +
                    ui.px(6));
    }
  }
  const Workspace& workspace = window.get<Files>().workspace;
  if (bar.width() > ui.px(110)) {
    const Rect box = bar.inset(ui.px(12), 0);
    const ImU32 colour = workspace.unsaved() ? ui.colours.warning : ui.colours.muted;
    const std::string title = (workspace.unsaved() ? "• " : "") + file_name(workspace.name());
    const float wrapped_height = fitted_height(ui, ui.fonts.text, box.width(), title, 0);
    if (wrapped_height > 0 && wrapped_height <= box.height() + ui.px(4)) {
      draw_prose_in(ui, box, colour, title);
    } else {
      draw_text(ui.fonts.text, box, colour, title, Align::centre);
    }
  }
}

}  // namespace shadestep::ui
