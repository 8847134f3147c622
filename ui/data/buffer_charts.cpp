// A buffer as a picture, or as a plot: one line for each component, over a strip that marks what
// changed.

#include <fmt/core.h>

#include "renderer/inputs/typed_bytes.h"
#include "ui/data/buffer_views.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

ImU32 component_colour(const Context& ui, size_t component, uint32_t components) {
  const std::array colours{ui.colours.removed, ui.colours.added, ui.colours.accent,
                           ui.colours.muted};
  return components == 1 ? ui.colours.accent : colours.at(component);
}

class PlotArea {
 public:
  PlotArea(Rect box, const BufferPlot& plot) : box_(box), plot_(plot) {}

  Rect slice(size_t index) const {
    const float width = box_.width() / static_cast<float>(plot_.slices.size());
    const float left = box_.min.x + width * static_cast<float>(index);
    return {{left, box_.min.y}, {left + width, box_.max.y}};
  }
  size_t slice_at(float x) const {
    const float fraction = std::clamp((x - box_.min.x) / box_.width(), 0.0F, 1.0F);
    return std::min(static_cast<size_t>(fraction * static_cast<float>(plot_.slices.size())),
                    plot_.slices.size() - 1);
  }
  float y(double value) const {
    const double span = plot_.range.high - plot_.range.low;
    return box_.max.y -
           box_.height() * static_cast<float>(span > 0 ? (value - plot_.range.low) / span : 0.5);
  }

 private:
  Rect box_;
  const BufferPlot& plot_;
};

// Few values are joined by a line. Many are marks from the least to the greatest of each slice.
void draw_series(const Context& ui, const PlotArea& area, const BufferPlot& plot, size_t component,
                 ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImVec2 last;
  bool joined = false;
  for (size_t i = 0; i < plot.slices.size(); ++i) {
    const Extremes& values = plot.slices[i].now.at(component);
    const Rect slice = area.slice(i);
    if (values.empty()) {
      joined = false;
    } else if (slice.width() < ui.px(4)) {
      fill({{slice.min.x, area.y(values.high) - ui.px(1)},
            {slice.max.x, area.y(values.low) + ui.px(1)}},
           tint(colour, values.low == values.high ? 1 : 0.6F));
    } else {
      const ImVec2 point{slice.centre().x, area.y(values.low)};
      list.AddLine(joined ? last : point, point, tint(colour, 0.7F), ui.scale);
      list.AddCircleFilled(point, ui.px(2), colour);
      last = point;
      joined = true;
    }
  }
}

void draw_legend(const Context& ui, Rect line, const BufferColumn& column, const BufferPlot& plot) {
  for (uint32_t i = column.type.count(); column.type.count() > 1 && i-- > 0;) {
    draw_text(ui.fonts.small_code, line.cut_right(ui.px(14)),
              component_colour(ui, i, column.type.count()), std::string(1, "xyzw"[i]),
              Align::right);
  }
  draw_text(ui.fonts.small_code, line, ui.colours.muted,
            column.key + (plot.every > 1 ? fmt::format(", one in {}", plot.every) : ""));
}

void draw_axes(const Context& ui, Rect left, Rect below, const BufferColumn& column,
               const BufferPlot& plot) {
  const auto put = [&](Rect box, const std::string& text, Align align) {
    draw_text(ui.fonts.small_code, box, ui.colours.muted, text, align);
  };
  left.cut_right(ui.px(6));
  if (!plot.range.empty()) {
    put(left.cut_top(ui.px(14)), fmt::format("{:.4g}", plot.range.high), Align::right);
    put(left.cut_bottom(ui.px(14)), fmt::format("{:.4g}", plot.range.low), Align::right);
  }
  put(below, "0", Align::left);
  put(below, std::to_string(column.size() - 1), Align::right);
}

}  // namespace

bool BufferViews::draw_plot(const Context& ui, Rect area, const BufferTable& table) {
  const BufferColumn* column = column_to_plot(table);
  if (column == nullptr) {
    empty_state(ui, area, "Nothing to plot",
                "A plot shows one member of every element of an array.");
    return false;
  }
  area = area.inset(ui.px(10), ui.px(2));
  const Rect legend = area.cut_top(ui.px(22));
  Rect left = area.cut_left(ui.px(72));
  const Rect below = area.cut_bottom(ui.px(20));
  const Rect strip = area.cut_bottom(ui.px(9)).inset(0, ui.px(2));
  left.max.y = area.max.y;
  const BufferStates& states = table.states();
  const auto slices = static_cast<size_t>(std::max(area.width(), 1.0F));
  if (plotted_.changed(
          {states.now.data(), states.then.data(), column->key + column->type.name(), slices})) {
    plotted_states_ = states;
    plot_ = plot_column(states, *column, slices);
  }
  draw_legend(ui, legend, *column, plot_);
  draw_axes(ui, left, below, *column, plot_);
  fill(area, ui.colours.bar);
  const PlotArea plot(area.inset(0, ui.px(6)), plot_);
  if (plot_.range.low < 0 && plot_.range.high > 0) {
    fill({{area.min.x, plot.y(0)}, {area.max.x, plot.y(0) + 1}}, ui.colours.control_hovered);
  }
  for (size_t i = 0; i < plot_.slices.size(); ++i) {
    if (plot_.slices[i].not_finite) {
      fill(plot.slice(i), tint(ui.colours.error, 0.45F));
    }
    if (plot_.slices[i].changed) {
      fill({{plot.slice(i).min.x, strip.min.y}, {plot.slice(i).max.x, strip.max.y}},
           ui.colours.warning);
    }
  }
  for (uint32_t i = column->type.count(); i-- > 0;) {
    draw_series(ui, plot, plot_, i, component_colour(ui, i, column->type.count()));
  }
  const Touch touched = touch_area("plot", area, {std::max(plot.slice(0).width(), 1.0F), 0});
  if (touched.hovered) {
    const size_t index = plot.slice_at(ImGui::GetMousePos().x);
    const PlotSlice& slice = plot_.slices[index];
    const BufferRow row = (*column)[slice.first];
    fill(plot.slice(index), ui.colours.selection);
    tooltip(
        ui,
        fmt::format("`{}` = {}", row.path,
                    numbers_text(row.type, read_numbers(row.type, states.now.bytes(), row.offset))),
        std::string(slice.not_finite ? "There is a NaN or an infinity here. " : "") +
            (slice.changed ? "It changed here. " : "") + "Click to see the table.");
    marked_ = touched.clicked ? row.offset : marked_;
  }
  return touched.clicked;
}

void BufferViews::draw_picture(const Context& ui, Rect area, const BufferTable& table,
                               const Inputs& inputs) {
  const BufferColumn* column = column_to_plot(table);
  if (column == nullptr) {
    empty_state(ui, area, "Nothing to picture",
                "A picture shows one member of every element of an array.");
    return;
  }
  const BufferStates& states = table.states();
  const PictureForm form = picture_form_of(inputs, *column);
  if (pictured_.changed(
          {states.now.data(), states.then.data(), column->key + column->type.name(), form})) {
    pictured_states_ = states;
    picture_ = std::make_shared<BufferPicture>(picture_column(states, *column, form));
  }
  area = area.inset(ui.px(10), ui.px(2));
  Rect legend = area.cut_top(ui.px(22));
  legend.cut_right(
      draw_text(ui.fonts.small, legend, ui.colours.muted, picture_->caption, Align::right) +
      ui.px(8));
  draw_text(ui.fonts.small_code, legend, ui.colours.muted, column->key);
  box_.shows_marks = form.points;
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
    if (touched.clicked) {
      marked_ = row.offset;
      clicked_ = row;
    }
  }
}

}  // namespace shadestep::ui
