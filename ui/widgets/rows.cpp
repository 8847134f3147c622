#include "ui/widgets/rows.h"

#include <imgui_internal.h>

#include "ui/widgets/controls.h"
#include "ui/widgets/stops.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

constexpr size_t most_rows_to_copy = 20000;

// Tells the next pane how much it holds, so that it can scroll there in its first frame.
Rect holding(Rect area, ImVec2 content) {
  ImGui::SetNextWindowContentSize(content);
  return area;
}

}  // namespace

Rows::Rows(const char* id, Rect area, size_t count, float height, float width)
    : pane_(id, holding(area, {width, std::max(static_cast<float>(count) * height, 1.0F)}), false,
            width > 0 ? ImGuiWindowFlags_HorizontalScrollbar : 0),
      view_{ImGui::GetCurrentWindowRead()->InnerRect.Min,
            ImGui::GetCurrentWindowRead()->InnerRect.Max},
      scroll_(ImGui::GetScrollX(), ImGui::GetScrollY()),
      height_(height) {
  const auto row_at = [&](float y) {
    return std::min(static_cast<size_t>((y - view_.min.y + scroll_.y) / height), count);
  };
  first_ = row_at(view_.min.y);
  last_ = row_at(view_.max.y + height - 1);
  if (count > 0) {
    // The focus starts on the first row that shows, clear of what its margin holds.
    const float em = ImGui::GetFontSize();
    const ImVec2 corner{view_.min.x - scroll_.x, box(0).min.y};
    const Rect first = box(std::min(row_at(view_.min.y + height / 2 - 1), count - 1));
    note_stop({.id = ImGui::GetID("rows"),
               .box = {corner, {corner.x + std::max(width, view_.width()), box(count - 1).max.y}},
               .kind = StopKind::rows,
               .start = {view_.min.x + std::min(5 * em, view_.width() / 2), first.centre().y},
               .step = {std::floor(em / 2), height}});
  }
  if (transcribing()) {
    first_ = count <= most_rows_to_copy ? 0 : first_;
    last_ = std::min(first_ + most_rows_to_copy, count);
  }
  const ImVec2 pointer = ImGui::GetMousePos();
  if (ImGui::IsWindowHovered() && view_.contains(pointer) && row_at(pointer.y) < count) {
    hovered_ = row_at(pointer.y);
  }
}

Rect Rows::box(size_t row) const {
  const auto top = static_cast<float>(static_cast<double>(row) * height_ - scroll_.y) + view_.min.y;
  return {{view_.min.x, top}, {view_.max.x, top + height_}};
}

std::optional<size_t> Rows::clicked() const {
  return ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? hovered_ : std::nullopt;
}

void Rows::turn_pages(const Context& ui) const {
  if (const bool down = pressed(ui, Key::page_down); down || pressed(ui, Key::page_up)) {
    const float page = std::max(std::floor(view_.height() / height_) - 1, 1.0F) * height_;
    ImGui::SetScrollY(std::max(scroll_.y + (down ? page : -page), 0.0F));
  }
}

void Rows::reveal(size_t row, size_t rows_below) const {
  const Rect wanted = box(row);
  if (wanted.min.y < view_.min.y || box(row + rows_below).max.y > view_.max.y) {
    const float rows_above = std::floor(view_.height() / height_ / 3);
    ImGui::SetScrollY(std::max(static_cast<float>(row) - rows_above, 0.0F) * height_);
  }
}

void shade_row(const Context& ui, Rect box, bool selected, bool hovered) {
  if (selected || hovered) {
    fill(box, selected ? tint(ui.colours.selection, 0.7F) : ui.colours.hover);
  }
}

}  // namespace shadestep::ui
