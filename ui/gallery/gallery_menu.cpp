#include "ui/gallery/gallery_menu.h"

#include "ui/gallery/gallery.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/shrink.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

struct CardGrid {
  ImVec2 card;
  size_t columns = 1;
  bool has_summaries = true;
};

// Where whole cards would run off the screen, each summary is a tooltip.
CardGrid grid_for(const Context& ui, size_t cards) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 whole{ui.px(430), ui.px(100)};
  const size_t columns = screen.x > 2 * whole.x + ui.px(260) ? 2 : 1;
  const size_t rows = (cards + columns - 1) / columns;
  if (static_cast<float>(rows) * (whole.y + ImGui::GetStyle().ItemSpacing.y) + ui.px(100) <
      screen.y) {
    return {whole, columns};
  }
  const ImVec2 small{ui.px(280), ui.px(68)};
  return {small, std::clamp<size_t>(static_cast<size_t>(screen.x / (small.x + ui.px(16))), 1, 3),
          false};
}

void draw_words(const Window& window, Rect box, const GalleryItem& item, bool has_summary) {
  const Context& ui = window.ui;
  const std::string key = chord_name(window.registry.action(ActionId{item.title.c_str()}).chord);
  if (!has_summary) {
    draw_text(ui.fonts.small, box.cut_bottom(ui.px(16)), ui.colours.faint, key);
    return draw_prose_in(ui, box, ui.colours.text, item.title);
  }
  Rect heading = box.cut_top(ui.px(24));
  heading.cut_right(draw_text(ui.fonts.small, heading, ui.colours.faint, key, Align::right) +
                    ui.px(8));
  draw_text(ui.fonts.strong, heading, ui.colours.text, item.title);
  draw_prose(ui, box.min, box.width(), ui.colours.muted, item.summary);
}

// Lessons take Shift, and those past the tenth Ctrl too.
Chord chord_of_item(Shelf shelf, size_t index) {
  const bool is_lesson = shelf == Shelf::lessons;
  const std::string_view digits = is_lesson ? "1234567890123456789" : "123456789";
  return index < digits.size()
             ? Chord{.key = letter(digits[index]), .ctrl = index >= 10, .shift = is_lesson}
             : Chord{};
}

}  // namespace

std::shared_ptr<const Picture> GalleryMenu::at_size(const std::shared_ptr<const Picture>& picture,
                                                    float side) {
  const auto pixels = static_cast<uint32_t>(side);
  const uint32_t longest = std::max(picture->width, picture->height);
  if (longest <= pixels) {
    return picture;
  }
  std::shared_ptr<const Picture>& shrunk = shrunk_[picture];
  if (!shrunk || std::max(shrunk->width, shrunk->height) != pixels) {
    shrunk = std::make_shared<Picture>(
        shrink(*picture, picture->width * pixels / longest, picture->height * pixels / longest));
  }
  return shrunk;
}

void GalleryMenu::draw(const Window& window, Menu menu) {
  if (menu != Menu::examples && menu != Menu::lessons) {
    return;
  }
  const Context& ui = window.ui;
  const Shelf shelf = menu == Menu::lessons ? Shelf::lessons : Shelf::examples;
  if (ImGui::IsWindowAppearing()) {
    window.send(DrawThumbnails{shelf});
  }
  const Gallery& gallery = window.get<Gallery>();
  const auto [size, columns, has_summaries] = grid_for(ui, items_on(shelf).size());
  size_t count = 0;
  for (const GalleryItem& item : items_on(shelf)) {
    if (count++ % columns != 0) {
      ImGui::SameLine();
    }
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    Rect box{corner, {corner.x + size.x, corner.y + size.y}};
    const Touch touched = touch(item.title.c_str(), box);
    if (!has_summaries) {
      item_tooltip(ui, item.title, item.summary);
    }
    if (touched.hovered) {
      fill(box, ui.colours.selection, ui.px(6));
    }
    box = box.inset(ui.px(6), ui.px(6));
    const Rect square = box.cut_left(box.height());
    fill(square, ui.colours.control, ui.px(4));
    if (const std::shared_ptr<const Picture> whole = gallery.thumbnail(item)) {
      const std::shared_ptr<const Picture>& picture = at_size(whole, square.width());
      const float scale =
          square.width() / static_cast<float>(std::max(picture->width, picture->height));
      const Rect place = square.inset(
          std::round((square.width() - scale * static_cast<float>(picture->width)) / 2),
          std::round((square.height() - scale * static_cast<float>(picture->height)) / 2));
      ImGui::GetWindowDrawList()->AddImageRounded(ui.textures.texture(picture), place.min,
                                                  place.max, {0, 0}, {1, 1}, IM_COL32_WHITE,
                                                  ui.px(4));
    } else {
      draw_text(ui.fonts.small, square, ui.colours.faint,
                gallery.has_tried(item) ? "no picture" : "drawing…", Align::centre);
    }
    box.cut_left(ui.px(12));
    draw_words(window, box, item, has_summaries);
    if (touched.clicked) {
      window.send(item.open);
      ImGui::CloseCurrentPopup();
    }
  }
}

void add_gallery(Registry& registry) {
  registry.add_feature<Gallery>();
  for (const Shelf shelf : {Shelf::examples, Shelf::lessons}) {
    size_t index = 0;
    for (const GalleryItem& item : items_on(shelf)) {
      Action action = always(item.title, chord_of_item(shelf, index++), item.open);
      action.has_card = true;
      registry.add_actions(shelf == Shelf::lessons ? Menu::lessons : Menu::examples, 0, {action});
    }
  }
}

}  // namespace shadestep::ui
