#include "ui/tree/drawing_view.h"

#include <fmt/core.h>

#include "ui/steps/explanation.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

// A picture that would need smaller letters scrolls.
size_t smallest_fitted(const Context& ui) { return first_size_of(ui, std::max(ui.px(10), 13.0F)); }

constexpr size_t badge_size = 4;  // In Fonts::zoom.

struct TreeFit {
  size_t size = 0;
  TreeArrangement arrangement = TreeArrangement::side_by_side;
};

ImVec2 pixels_of(const Context& ui, const TreeLayout& layout, size_t size) {
  const float zoom = tree_zoom(ui, size);
  return {static_cast<float>(layout.size.x) * zoom, static_cast<float>(layout.size.y) * zoom};
}

// The largest that shows all of it. Failing that, one that scrolls only up and down.
TreeFit fit_trees(const Context& ui, const DrawnTrees& drawn, ImVec2 room) {
  const size_t smallest = smallest_fitted(ui);
  for (size_t size = ui.fonts.zoom.size(); size-- > smallest;) {
    for (const auto arrangement : {TreeArrangement::side_by_side, TreeArrangement::stacked}) {
      const ImVec2 needed = pixels_of(ui, drawn.layouts[static_cast<size_t>(arrangement)], size);
      if (needed.x <= room.x && needed.y <= room.y &&
          (arrangement == TreeArrangement::side_by_side || size == smallest)) {
        return {size, arrangement};
      }
    }
  }
  const auto is_narrow = [&](size_t layout) {
    return pixels_of(ui, drawn.layouts[layout], smallest).x <= room.x;
  };
  return {smallest,
          !is_narrow(0) && is_narrow(1) ? TreeArrangement::stacked : TreeArrangement::side_by_side};
}

void draw_rewrite_title(const Window& window, Rect& area) {
  const Context& ui = window.ui;
  const DrawnTrees& drawn = *window.get<Trees>().drawn();
  Rect bar = area.cut_top(ui.px(30)).inset(ui.px(6), ui.px(2));
  if (icon_button(ui, bar.cut_left(ui.px(26)), Icon::chevron_up, "Previous rewrite (Page Up)")) {
    window.send(MoveRewrite{-1});
  }
  if (icon_button(ui, bar.cut_left(ui.px(26)), Icon::chevron_down, "Next rewrite (Page Down)")) {
    window.send(MoveRewrite{1});
  }
  action_icon(window, bar.cut_right(ui.px(26)), Icon::download, save_tree_action);
  touch("tree key", bar.cut_right(ui.px(26)));
  draw_icon(ui, {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}, ui.colours.muted, Icon::info);
  item_tooltip(
      ui, "How to read it",
      "A plus marks what was added, a minus what was removed, and a dot what another "
      "rewrite changes. An arrow leads to where a part went. A number gives the reason.\n"
      "`Alt+Shift` and an arrow key moves from node to node, and `Enter` or a double click "
      "unfolds one. `+`, `-` and `0` zoom.");
  bar.cut_left(ui.px(6));
  // In a narrow pane, the name of the step goes first, and then the place.
  const std::string title = picture_title(drawn.diff(), drawn.rewrite, drawn.picture);
  const std::string& name = drawn.compared.request.name;
  if (text_width(ui.fonts.strong, name) + text_width(ui.fonts.text, title) + ui.px(12) <=
      bar.width()) {
    bar.cut_left(draw_text(ui.fonts.strong, bar, ui.colours.text, name) + ui.px(12));
  }
  draw_text(ui.fonts.text, bar, ui.colours.muted,
            text_width(ui.fonts.text, title) <= bar.width()
                ? title
                : fmt::format("{} of {}", drawn.rewrite + 1, drawn.diff().rewrites().size()));
}

// The reasons can scroll, so they yield to the trees, down to about two lines.
float room_for_reasons(const Context& ui, const DrawnTrees& drawn, Rect area) {
  const auto arrangement = static_cast<size_t>(fit_trees(ui, drawn, area.size()).arrangement);
  const float needed = pixels_of(ui, drawn.layouts[arrangement], smallest_fitted(ui)).y;
  const float most = std::round(area.height() * 0.4F);
  return std::min(std::max(std::floor(area.height() - needed), 2 * line_height(ui) + ui.px(9)),
                  most);
}

// They take their room off the foot of the area. `lit` counts from 1.
void draw_tree_reasons(const Context& ui, Rect& area, const DrawnTrees& drawn, size_t lit) {
  const TreePicture& picture = drawn.picture;
  const float indent = ui.px(38);
  const float width = area.width() - indent - ui.px(16);
  const auto height_of = [&](std::string_view why) { return draw_prose(ui, {}, width, 0, why); };
  float height = ui.px(8);
  for (const std::string_view why : picture.reasons) {
    height += height_of(why);
  }
  Rect foot = area.cut_bottom(std::min(height + ui.px(1), room_for_reasons(ui, drawn, area)));
  fill(foot.cut_top(ui.px(1)), ui.colours.border);
  ImGui::SetNextWindowContentSize({0, height});
  const Pane pane("reasons", foot);
  float top = foot.min.y + ui.px(4) - ImGui::GetScrollY();
  for (size_t number = 1; number <= picture.reasons.size(); ++number) {
    const std::string_view why = picture.reasons[number - 1];
    const Rect row{{foot.min.x, top}, {foot.max.x, top + height_of(why)}};
    if (number == lit) {
      fill(row, ui.colours.related);
      if (ui.pointer_rests && (row.min.y < foot.min.y || row.max.y > foot.max.y)) {
        ImGui::SetScrollY(ImGui::GetScrollY() + row.min.y - foot.min.y);
      }
    }
    ShapeLayer badge;
    add_reason_badge(badge, {}, number);
    TreePainter(ui, badge_size, {row.min.x + ui.px(20), top + line_height(ui) / 2}).paint(badge);
    draw_prose(ui, {row.min.x + indent, top}, width, ui.colours.text, why);
    top = row.max.y;
  }
}

void explain_box(const Context& ui, const DrawnTrees& drawn, size_t index) {
  constexpr uint32_t most_columns = 90;
  const TreeBox& box = drawn.picture.boxes[index];
  const TreeSide& tree = drawn.diff().side(box.side);
  const size_t reason = drawn.picture.reason_for(index);
  const std::string_view why = reason != 0 ? drawn.picture.reasons[reason - 1]
                               : box.mark == BoxMark::other_edits
                                   ? "Another rewrite of this step changes something here."
                                   : "";
  if (!box.is_folded) {
    return node_tooltip(ui, tree.step().program, drawn.node(index), why);
  }
  const std::string_view line =
      tree.step().code.text(heading_of(tree.step(), tree.printed(box.places[0])));
  const std::string_view start = line.substr(0, offset_at_column(line, most_columns));
  tooltip(ui, why,
          fmt::format("`{}`{}\nA double click, or `Enter`, unfolds it.", start,
                      box.places.size() > 1 || start != line ? " …" : ""));
}

}  // namespace

bool moves_in_tree(Chord chord) {
  const bool is_arrow = chord.key >= Key::right && chord.key <= Key::up;
  const bool turns_page = chord.key == Key::page_up || chord.key == Key::page_down;
  return !chord.ctrl && chord.alt == chord.shift &&
         (chord.alt ? is_arrow : turns_page || chord.key == Key::enter);
}

void TreeDrawingView::take_keys(const Window& window, size_t size) {
  for (const auto& [chord, character] : window.ui.keys) {
    if (character == '+' || character == '=') {
      chosen_size_ = size = std::min(size + 1, window.ui.fonts.zoom.size() - 1);
    } else if (character == '-') {
      chosen_size_ = size -= std::min<size_t>(size, 1);
    } else if (character == '0') {
      chosen_size_.reset();
    } else if (moves_in_tree(chord)) {
      window.send(chord.alt                 ? Command(MoveInTree{chord.key})
                  : chord.key == Key::enter ? Command(OpenInTree{})
                                            : MoveRewrite{chord.key == Key::page_up ? -1 : 1});
    }
  }
}

// By a drag, or to bring the cursor into view.
void TreeDrawingView::scroll(const Window& window, const Touch& touched, std::optional<Rect> cursor,
                             Rect view) {
  const Trees& trees = window.get<Trees>();
  ImVec2 by = touched.held ? ImGui::GetIO().MouseDelta : ImVec2{};
  if (revealed_.changed({trees.drawn(), trees.cursor()})) {
    view = view.inset(window.ui.px(20), window.ui.px(20));
    by =
        !cursor
            ? ImVec2{ImGui::GetScrollX(), ImGui::GetScrollY()}
            : ImVec2{
                  std::max(view.min.x - cursor->min.x, std::min(view.max.x - cursor->max.x, 0.0F)),
                  std::max(view.min.y - cursor->min.y, std::min(view.max.y - cursor->max.y, 0.0F))};
  }
  if (by.x != 0 || by.y != 0) {
    ImGui::SetScrollX(std::max(ImGui::GetScrollX() - by.x, 0.0F));
    ImGui::SetScrollY(std::max(ImGui::GetScrollY() - by.y, 0.0F));
  }
}

// Gives the box under the pointer.
std::optional<size_t> TreeDrawingView::draw_trees(const Window& window, Rect area) {
  const Context& ui = window.ui;
  const Trees& trees = window.get<Trees>();
  const DrawnTrees& drawn = *trees.drawn();
  const TreeFit fit = fit_trees(ui, drawn, area.size());
  const size_t size = chosen_size_.value_or(fit.size);
  if (!ImGui::GetIO().WantTextInput && !window.model.has_dialog()) {
    take_keys(window, size);
  }
  const TreeLayout& layout = drawn.layouts[static_cast<size_t>(fit.arrangement)];
  const ImVec2 whole = pixels_of(ui, layout, size);
  ImGui::SetNextWindowContentSize(whole);
  const Pane pane("trees", area, false, ImGuiWindowFlags_HorizontalScrollbar);
  const TreePainter painter(
      ui, size,
      {area.min.x + std::max((area.width() - whole.x) / 2, 0.0F) - ImGui::GetScrollX(),
       area.min.y + std::max((area.height() - whole.y) / 3, 0.0F) - ImGui::GetScrollY()});
  const Rect view{ImGui::GetWindowDrawList()->GetClipRectMin(),
                  ImGui::GetWindowDrawList()->GetClipRectMax()};
  const Touch touched = touch_area("trees", view, {ui.px(20), ui.px(20)});
  std::optional<size_t> hovered;
  for (size_t box = 0; touched.hovered && box < layout.boxes.size(); ++box) {
    hovered = painter.on_screen(layout.boxes[box]).contains(ImGui::GetMousePos()) ? box : hovered;
  }
  painter.paint(layout.layers[0]);
  for (const size_t box : trees.lit()) {
    painter.ring(layout.boxes[box], ui.colours.selection);
  }
  std::optional<Rect> cursor;
  if (trees.cursor()) {
    painter.ring(layout.boxes[*trees.cursor()], ui.colours.accent);
    cursor = painter.on_screen(layout.boxes[*trees.cursor()]);
  }
  painter.paint(layout.layers[1]);
  painter.paint(layout.layers[2]);
  scroll(window, touched, cursor, view);
  return hovered;
}

void TreeDrawingView::draw(const Window& window, Rect area) {
  const Trees& trees = window.get<Trees>();
  const DrawnTrees& drawn = *trees.drawn();
  draw_rewrite_title(window, area);
  const bool points =
      hovered_ && *hovered_ < drawn.picture.boxes.size() && !window.ui.pointer_rests;
  const std::optional<size_t> asked = points ? hovered_ : trees.cursor();
  draw_tree_reasons(window.ui, area, drawn, asked ? drawn.picture.reason_for(*asked) : 0);
  hovered_ = draw_trees(window, area);
  if (!hovered_) {
    return;
  }
  explain_box(window.ui, drawn, *hovered_);
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    window.send(PointInTree{*hovered_});
  }
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    window.send(OpenInTree{});
  }
}

}  // namespace shadestep::ui
