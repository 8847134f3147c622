#include "ui/shell/menus.h"

#include <array>

#include "ui/files/files.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr std::array menus{"File", "Edit",  "Examples", "Lessons", "Steps",
                           "Run",  "Debug", "View",     "Help"};

void recent_items(const Frame& frame) {
  const std::vector<std::string>& paths = frame.get<Files>().recent_files();
  if (!ImGui::BeginMenu("Open recent", !paths.empty())) {
    return;
  }
  for (const std::filesystem::path path : paths) {
    if (choice(frame.ui, path.filename().string(), false, path.parent_path().string())) {
      frame.send(OpenShader{path});
    }
  }
  ImGui::EndMenu();
}

using MenuItems = std::function<void(std::string_view menu)>;

float menu_width(const Context& ui, const char* title) {
  return text_width(ui.fonts.text, title) + ui.px(18);
}

// A button for each title. `items` fills the menu that is open.
void draw_menus(const Frame& frame, Rect& bar, std::span<const char* const> titles,
                const MenuItems& items) {
  const Context& ui = frame.ui;
  const bool one_is_open =
      std::ranges::any_of(titles, [](const char* menu) { return ImGui::IsPopupOpen(menu); });
  for (const char* menu : titles) {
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
      items(menu);
      ImGui::EndPopup();
    }
  }
}

// Where there is no room for each menu, they all go into one.
void every_menu(const MenuItems& items) {
  for (const char* menu : menus) {
    if (ImGui::BeginMenu(menu)) {
      items(menu);
      ImGui::EndMenu();
    }
  }
}

}  // namespace

void menu_items(const Frame& frame, std::string_view menu) {
  std::optional<int> group;
  for (const Action& action : frame.registry.all<Action>()) {
    if (action.menu != menu) {
      continue;
    }
    const std::optional<int> last = std::exchange(group, action.rank / 100);
    if (has_card(action.name)) {
      continue;
    }
    if (last && last != group) {
      ImGui::Separator();
    }
    if (ImGui::MenuItem(action.name.c_str(), chord_name(action.chord).c_str(),
                        action.checked && action.checked(frame.model))) {
      frame.send(action.command(frame.model));
    }
    if (action.name == "Open…") {
      recent_items(frame);
    }
  }
}

void draw_menu_bar(const Frame& frame, Rect& bar, float reserved, GalleryMenu& gallery) {
  float wanted = reserved;
  for (const char* menu : menus) {
    wanted += menu_width(frame.ui, menu);
  }
  const MenuItems items = [&](std::string_view menu) {
    gallery.draw(frame, menu);
    menu_items(frame, menu);
  };
  if (wanted <= bar.width()) {
    draw_menus(frame, bar, menus, items);
  } else {
    draw_menus(frame, bar, std::array{"Menu"}, [&](std::string_view) { every_menu(items); });
  }
}

}  // namespace shadestep::ui
