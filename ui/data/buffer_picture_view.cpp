// The picture of a buffer, and the element under the pointer.

#include <fmt/core.h>

#include "renderer/inputs/typed_bytes.h"
#include "ui/data/buffer_views.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {

void BufferViews::draw_picture(const Context& ui, Rect area, const BufferTable& table,
                               const Inputs& inputs) {
  const BufferColumn* column = column_to_plot(table);
  if (column == nullptr) {
    empty_state(ui, area, "Nothing to picture",
                "A picture shows one member of every element of an array.");
    return;
  }
  const BufferStates& states = table.states();
  const Arrangement arrangement = arrangement_of(inputs, *column);
  if (pictured_.changed({states.now.data(), states.then.data(), column->key + column->type.name(),
                         arrangement})) {
    pictured_states_ = states;
    picture_ = std::make_shared<BufferPicture>(picture_column(states, *column, arrangement));
  }
  area = area.inset(ui.px(10), ui.px(2));
  Rect legend = area.cut_top(ui.px(22));
  legend.cut_right(
      draw_text(ui.fonts.small, legend, ui.colours.muted, picture_->caption, Align::right) +
      ui.px(8));
  draw_text(ui.fonts.small_code, legend, ui.colours.muted, column->key);
  box_.shows_marks = arrangement.points;
  const PictureTouch touched = box_.draw(ui, "buffer", area, {picture_, &picture_->picture}, zoom_);
  const std::optional<uint64_t> element =
      touched.pixel ? picture_->element_at((*touched.pixel)[0], (*touched.pixel)[1]) : std::nullopt;
  if (element && *element < column->size() && !touched.held) {
    const BufferRow row = (*column)[*element];
    const auto text = [&](const Blob& bytes) {
      return numbers_text(row.type, read_numbers(row.type, bytes.bytes(), row.offset));
    };
    tooltip(ui, fmt::format("`{}` = {}", row.path, text(states.now)),
            states.differs(row.offset, row.type.size()) ? "It was " + text(states.then) : "");
  }
}

}  // namespace shadestep::ui
