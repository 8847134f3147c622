#include "ui/widgets/picture_box.h"

#include "ui/widgets/panes.h"
#include "ui/widgets/shrink.h"
#include "ui/widgets/stops.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

constexpr float largest_pixel = 96;

// Up to this scale, a fitted picture fills its box. Otherwise its pixels have one whole size.
float largest_smooth_scale(const Picture& picture) {
  return std::max(picture.width, picture.height) <= 256 ? 4 : 2;
}

float scale_of(Rect box, const Picture& picture, float factor) {
  const float scale = factor * std::min(box.width() / static_cast<float>(picture.width),
                                        box.height() / static_cast<float>(picture.height));
  if (factor > 1) {
    return scale > 1 ? std::ceil(scale) : scale;
  }
  return scale > largest_smooth_scale(picture) ? std::floor(scale) : scale;
}

Rect place(Rect box, const Picture& picture, const Zoom& zoom) {
  const float scale = scale_of(box, picture, zoom.factor);
  const ImVec2 size{std::max(std::round(static_cast<float>(picture.width) * scale), 1.0F),
                    std::max(std::round(static_cast<float>(picture.height) * scale), 1.0F)};
  const ImVec2 corner{std::round(box.centre().x - zoom.centre.x * size.x),
                      std::round(box.centre().y - zoom.centre.y * size.y)};
  return {corner, {corner.x + size.x, corner.y + size.y}};
}

// Keeps the point under the pointer where it is.
void zoom_by_wheel(Rect box, const Picture& picture, Zoom& zoom, float wheel) {
  const ImVec2 pointer = ImGui::GetMousePos();
  const Rect was = place(box, picture, zoom);
  const float factor = std::max(zoom.factor * std::pow(1.5F, wheel), 1.0F);
  if (wheel > 0 && scale_of(box, picture, factor) > largest_pixel) {
    return;
  }
  zoom.factor = factor;
  const Rect now = place(box, picture, zoom);
  zoom.centre = {
      (pointer.x - was.min.x) / was.width() - (pointer.x - box.centre().x) / now.width(),
      (pointer.y - was.min.y) / was.height() - (pointer.y - box.centre().y) / now.height()};
}

void keep_in_view(Rect box, Rect picture, Zoom& zoom) {
  const ImVec2 margin{std::min(box.width() / picture.width(), 1.0F) / 2,
                      std::min(box.height() / picture.height(), 1.0F) / 2};
  zoom.centre = {std::clamp(zoom.centre.x, margin.x, 1 - margin.x),
                 std::clamp(zoom.centre.y, margin.y, 1 - margin.y)};
}

// What shows through where a picture is transparent.
void draw_chequers(const Context& ui, Rect box) {
  const float side = std::max(ui.px(10), std::ceil(std::max(box.width(), box.height()) / 40));
  fill(box, ui.colours.pane);
  for (int row = 0; box.height() > 0; ++row) {
    Rect line = box.cut_top(std::min(side, box.height()));
    for (int column = row; line.width() > 0; ++column) {
      const Rect square = line.cut_left(std::min(side, line.width()));
      if (column % 2 == 0) {
        fill(square, ui.colours.control_hovered);
      }
    }
  }
}

void follow_pointer(Rect box, const Picture& picture, Zoom& zoom, bool left_pans) {
  const ImGuiIO& io = ImGui::GetIO();
  const bool turned = ImGui::IsItemHovered() && io.MouseWheel != 0 && !io.KeyCtrl;
  const bool dragged =
      ImGui::IsItemActive() && (left_pans || !ImGui::IsMouseDown(ImGuiMouseButton_Left));
  if (turned) {
    zoom_by_wheel(box, picture, zoom, io.MouseWheel);
  }
  const Rect placed = place(box, picture, zoom);
  if (dragged && !ImGui::IsItemActivated()) {
    zoom.centre = {zoom.centre.x - io.MouseDelta.x / placed.width(),
                   zoom.centre.y - io.MouseDelta.y / placed.height()};
  }
  if (turned || dragged) {
    keep_in_view(box, placed, zoom);
  }
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    zoom = {};
  }
}

}  // namespace

std::shared_ptr<const Picture> PictureBox::at_size(const std::shared_ptr<const Picture>& picture,
                                                   ImVec2 size) {
  const auto width = static_cast<uint32_t>(size.x);
  const auto height = static_cast<uint32_t>(size.y);
  if (width % picture->width == 0 && height % picture->height == 0) {
    return picture;
  }
  if (original_ != picture || shrunk_->width != width || shrunk_->height != height) {
    original_ = picture;
    shrunk_ = std::make_shared<Picture>(shows_marks && width < picture->width
                                            ? shrink_marks(*picture, width, height)
                                            : shrink(*picture, width, height));
  }
  return shrunk_;
}

PictureTouch PictureBox::draw(const Context& ui, const char* id, Rect box,
                              const std::shared_ptr<const Picture>& picture, Zoom& zoom,
                              bool left_pans) {
  if (box.width() < 1 || box.height() < 1) {
    return {};
  }
  ImGui::SetCursorScreenPos(box.min);
  ImGui::InvisibleButton(id, box.size(),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  follow_pointer(box, *picture, zoom, left_pans);
  PictureTouch touched{.picture = place(box, *picture, zoom),
                       .scale = scale_of(box, *picture, zoom.factor),
                       .hovered = ImGui::IsItemHovered(),
                       .held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left)};
  touched.clicked =
      ImGui::IsMouseReleased(ImGuiMouseButton_Left) && ImGui::IsItemDeactivated() &&
      ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < ui.px(3) * ui.px(3);
  const float step = std::max(touched.scale, 1.0F);
  note_stop({ImGui::GetID(id), box, StopKind::area, box.centre(), {step, step}});
  const Rect& placed = touched.picture;
  ImGui::PushClipRect(box.min, box.max, true);
  const Rect seen{{std::max(box.min.x, placed.min.x), std::max(box.min.y, placed.min.y)},
                  {std::min(box.max.x, placed.max.x), std::min(box.max.y, placed.max.y)}};
  draw_chequers(ui, seen);
  ImGui::GetWindowDrawList()->AddImage(ui.textures.texture(at_size(picture, placed.size())),
                                       placed.min, placed.max);
  if (const ImVec2 pointer = ImGui::GetMousePos(); touched.hovered && placed.contains(pointer)) {
    const ImVec2 at{std::floor((pointer.x - placed.min.x) / placed.width() *
                               static_cast<float>(picture->width)),
                    std::floor((pointer.y - placed.min.y) / placed.height() *
                               static_cast<float>(picture->height))};
    touched.pixel = {std::min(static_cast<uint32_t>(at.x), picture->width - 1),
                     std::min(static_cast<uint32_t>(at.y), picture->height - 1)};
    if (touched.scale >= 6) {
      const ImVec2 corner{placed.min.x + at.x * touched.scale, placed.min.y + at.y * touched.scale};
      const Rect cell{corner, {corner.x + touched.scale, corner.y + touched.scale}};
      outline(cell.inset(-1, -1), IM_COL32_BLACK);
      outline(cell, IM_COL32_WHITE);
    }
  }
  ImGui::PopClipRect();
  outline(seen, ui.colours.border);
  return touched;
}

void draw_picture_caption(const Context& ui, Rect box, std::string_view text) {
  const Untranscribed caption_text;
  const float width = text_width(ui.fonts.small, text) + ui.px(12);
  // What follows its name takes a second line where the picture is narrow.
  if (const size_t dot = text.find(" · ");
      dot != std::string_view::npos && width + ui.px(10) > box.width()) {
    draw_picture_caption(ui, box, text.substr(0, dot));
    box.cut_top(ui.px(21));
    return draw_picture_caption(ui, box, text.substr(dot + std::string_view(" · ").size()));
  }
  box = box.inset(ui.px(5), ui.px(5)).cut_top(ui.px(19));
  if (box.width() < std::min(width, ui.px(48))) {
    return;
  }
  box = box.cut_left(width);
  fill(box, IM_COL32(10, 12, 18, 200), ui.px(4));
  draw_text(ui.fonts.small, box.inset(ui.px(5), 0), IM_COL32(230, 234, 242, 255), text,
            Align::centre);
}

}  // namespace shadestep::ui
