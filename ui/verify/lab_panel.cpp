#include "ui/verify/lab_panel.h"

#include <fmt/core.h>

#include "ui/preview/readouts.h"
#include "ui/steps/steps.h"
#include "ui/verify/background_verifier.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr size_t overlay_box = 3;

// Says why there is no lab to show, if there is none.
bool explain_missing_lab(const Window& window, Rect area) {
  const Context& ui = window.ui;
  const VerifyResults& results = window.get<BackgroundVerifier>().results();
  const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
  if (!discards(window.get<Steps>().lowered()->plan)) {
    empty_state(
        ui, area, "This entry point never discards",
        "For a fragment shader with `discard`, the lab shows it killing the pixel, demoted by the "
        "pass and demoted by the device, and finds the pixels where that can matter.");
  } else if (results.lab_failure && results.lab_current) {
    empty_state(ui, area, "The lab did not run", results.lab_failure->message());
  } else if (results.lab) {
    return false;
  } else if (window.get<Preview>().playing) {
    empty_state(ui, area, "The lab waits for a pause", "");
  } else if (rendered && rendered->after.failure && !results.steps_done) {
    empty_state(ui, area, "The lab did not run", rendered->after.failure->message());
  } else {
    empty_state(ui, area, "Running it three ways…", "");
  }
  return true;
}

void draw_key(const Context& ui, Rect box, bool at_risk) {
  const auto [red, green, blue] = at_risk ? at_risk_colour : discarded_colour;
  box = Rect{box.centre(), box.centre()}.inset(-ui.px(6), -ui.px(6));
  fill(box, IM_COL32(red, green, blue, 255), ui.px(2));
  if (!at_risk) {
    ImGui::GetWindowDrawList()->AddLine({box.min.x, box.max.y - 1}, {box.max.x - 1, box.min.y},
                                        IM_COL32(0, 0, 0, 130), ui.px(3));
  }
}

}  // namespace

void LabPanel::draw_picture(const Context& ui, Rect box, const LabView& lab, size_t which,
                            const std::shared_ptr<const Picture>& picture) {
  boxes_.at(which).shows_marks = shows_differences_ || which == overlay_box;
  const PictureTouch touched =
      boxes_.at(which).draw(ui, fmt::format("way {}", which).c_str(), box, picture, zoom_);
  if (touched.pixel && !touched.held) {
    const auto [x, y] = *touched.pixel;
    tooltip(ui, fmt::format("pixel {}, {}", x, y), lab_pixel_text(lab, x, y));
  }
}

void LabPanel::draw_way(const Context& ui, Rect column, float picture_height, const LabView& lab,
                        size_t index) {
  const LabWay& way = lab.ways.at(index);
  const bool wraps = column.width() < ui.px(180);
  draw_fitted(ui, ui.fonts.strong, column.cut_top(ui.px(wraps ? 42 : 26)), ui.colours.text,
              lab.lab.ways.at(index).title);
  const float shape =
      static_cast<float>(lab.overlay->width) / static_cast<float>(lab.overlay->height);
  const Rect box = column.cut_top(picture_height).cut_left(std::ceil(picture_height * shape));
  if (!way.picture) {
    outline(box, ui.colours.border);
    empty_state(ui, box, "Did not run", way.verdict);
    return;
  }
  draw_picture(ui, box, lab, index, shows_differences_ ? way.differences : way.picture);
  column.cut_top(ui.px(3));
  Rect line = column.cut_top(ui.px(wraps ? 42 : 20));
  const ImU32 colour = way.differs ? ui.colours.warning : ui.colours.added;
  draw_icon(ui, line.cut_left(ui.px(16)), colour, way.differs ? Icon::changed : Icon::check);
  line.cut_left(ui.px(4));
  draw_fitted(ui, ui.fonts.text, line, colour, way.verdict);
  draw_prose(ui, column.min, column.width(), ui.colours.muted, way.stores);
}

// Returns the one under the pointer.
std::optional<uint32_t> LabPanel::draw_sites(const Window& window, Rect area, const LabView& lab) {
  const Context& ui = window.ui;
  const bool is_on_show = lab.source == window.get<Steps>().compiled().text->source;
  const Rows rows("sites", area, lab.sites.size(), ui.px(23));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    const LabSite& site = lab.sites[index];
    Rect box = rows.box(index);
    if (rows.hovered() == index) {
      fill(box, ui.colours.hover, ui.px(4));
    }
    draw_key(ui, box.cut_left(ui.px(22)), site.at_risk);
    draw_text(ui.fonts.text, box.cut_left(ui.px(64)), ui.colours.muted,
              fmt::format("line {}", site.site.line));
    box.cut_right(ui.px(6));
    const std::string count =
        counted(site.site.pixels, "pixel") + (site.at_risk ? " at risk" : " discarded");
    box.cut_right(draw_text(ui.fonts.small, box, ui.colours.muted, count, Align::right) + ui.px(8));
    const CodeExcerpt long_line;
    draw_text(ui.fonts.code, box, ui.colours.text, site.code);
    if (rows.clicked() == index && is_on_show) {
      window.send(Select{source_node_at(window.get<Steps>().lowered()->text->checked.program,
                                        site.site.span.begin)});
      window.send(ShowPane{source_pane});
    }
  }
  return rows.hovered() ? std::optional(lab.sites[*rows.hovered()].number) : std::nullopt;
}

void LabPanel::draw(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  if (shader_.changed(window.get<Files>().workspace.shader())) {
    zoom_ = {};
  }
  if (explain_missing_lab(window, area)) {
    return;
  }
  const VerifyResults& verify_results = window.get<BackgroundVerifier>().results();
  const LabView& lab = *verify_results.lab;
  tools = room_for_tools(ui, tools, area, ui.px(160));
  constexpr std::array<std::string_view, 2> modes{"Pictures", "Differences"};
  if (const auto clicked = segments(ui, tools.cut_right(segments_width(ui, modes)), modes,
                                    shows_differences_ ? 1 : 0)) {
    shows_differences_ = *clicked == 1;
  }
  if (!verify_results.lab_current) {
    draw_beside_or_below(ui, tools.inset(ui.px(10), 0), area, ui.colours.warning,
                         "Of earlier inputs", Align::right);
  }

  const bool is_narrow = axis_for(ui, area) == Axis::down;
  const Scrolling scrolling(ui, "lab", area, ui.px(is_narrow ? 640 : 420));
  area = area.inset(ui.px(14), ui.px(6));
  const float gap = ui.px(12);
  const float words = ui.px(is_narrow ? 150 : 26 + 43 + 8);
  const float shape =
      static_cast<float>(lab.overlay->width) / static_cast<float>(lab.overlay->height);
  const float column = std::floor((area.width() - 2 * gap) / 3);
  const float height = std::floor(std::clamp((area.height() - words - ui.px(26)) * 0.55F, 1.0F,
                                             std::max(column / shape, 1.0F)));
  Rect ways = area.cut_top(height + words);
  for (size_t index = 0; index < lab.ways.size(); ++index) {
    draw_way(ui, ways.cut_left(column), height, lab, index);
    ways.cut_left(gap);
  }

  Rect map = area.cut_left(column);
  area.cut_left(gap);
  const bool safe = lab.lab.map.at_risk == 0;
  draw_fitted(ui, ui.fonts.strong, map.cut_top(ui.px(is_narrow ? 42 : 26)), ui.colours.text,
              "Discarded, and at risk");
  draw_text(ui.fonts.strong, area.cut_top(ui.px(26)), safe ? ui.colours.added : ui.colours.warning,
            safe ? "No pixel is at risk" : counted(lab.lab.map.at_risk, "pixel") + " at risk");
  area.cut_top(
      draw_prose(ui, area.min, area.width(), ui.colours.muted,
                 safe ? lab.lab.map.conclusion()
                      : "They take a derivative or choose a mip level after a neighbour in their "
                        "2×2 quad has discarded, so killing it can spoil them on any driver.") +
      ui.px(4));
  if (lab.ways[DiscardLab::demoted_by_device].differs) {
    area.cut_top(draw_prose(ui, area.min, area.width(), ui.colours.muted,
                            "The device's own demote should match the pass. That it differs points "
                            "at the driver.") +
                 ui.px(4));
  }
  const std::optional<uint32_t> site = draw_sites(window, area, lab);
  if (site_.changed({lab.overlay, site})) {
    overlay_ = site ? std::make_shared<const Picture>(lab_overlay(lab, site)) : lab.overlay;
  }
  map = map.cut_top(height);
  draw_picture(ui, map.cut_left(std::ceil(map.height() * shape)), lab, overlay_box, overlay_);
}

}  // namespace shadestep::ui
