#include "ui/cost/cost_marks.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ui/cost/action_ids.h"
#include "ui/cost/cost_meter.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// The margin is as wide as this count from the start, so that the text seldom has to move.
constexpr uint64_t usual_runs = 999'999;

std::string figure_words(std::optional<uint32_t> figure, std::optional<int64_t> change,
                         std::string_view noun) {
  if (!figure) {
    return fmt::format("no count of {}s", noun);
  }
  const std::string difference = cost::difference_text(change);
  return counted(*figure, noun) + (difference.empty() ? "" : " (" + difference + ")");
}

}  // namespace

void draw_cost_mark(const Window& window, Rect& row, const Step& step) {
  const Context& ui = window.ui;
  const CostMeter& meter = window.get<CostMeter>();
  const cost::CostRow* costs = meter.unasked ? meter.row_of(step) : nullptr;
  if (costs == nullptr || costs->code == nullptr || !costs->changed) {
    return;
  }
  // Figures that only repeat those above leave the room to the name and the counts of edits. No
  // figure takes what the name needs.
  const cost::CostChange& step_change = costs->from_step_before;
  const bool repeats = !step.is_source() && step_change.instructions.value_or(0) == 0 &&
                       step_change.registers.value_or(0) == 0;
  if (row.width() < (repeats ? text_width(ui.fonts.text, step.name) + ui.px(104)
                             : text_width(ui.fonts.small, step.name) + ui.px(66))) {
    return;
  }
  const auto put = [&](std::optional<uint32_t> figure, std::optional<int64_t> change,
                       std::string_view unit) {
    if (figure) {
      const std::string text = fmt::format("{}{}", *figure, unit);
      const bool differs = change != 0;
      draw_text(ui.fonts.small, row.cut_right(text_width(ui.fonts.small, text) + ui.px(4)),
                differs && meter.current().code ? ui.colours.text : ui.colours.faint, text,
                Align::right);
    }
  };
  put(costs->code->registers, costs->from_step_before.registers, "r");
  put(costs->code->instructions, costs->from_step_before.instructions, "i");
}

std::string cost_hint(const Window& window, const Step& step) {
  const CostMeter& meter = window.get<CostMeter>();
  const cost::CostRow* costs = meter.current().code ? meter.row_of(step) : nullptr;
  if (costs == nullptr || costs->code == nullptr) {
    return "";
  }
  return fmt::format(
      "On {}: {} and {}.", meter.costs().code->gpu.name,
      figure_words(costs->code->instructions, costs->from_step_before.instructions, "instruction"),
      figure_words(costs->code->registers, costs->from_step_before.registers, "register"));
}

LineMargin margin_of_runs(const Window& window) {
  const Context& ui = window.ui;
  const CostMeter& meter = window.get<CostMeter>();
  if (!meter.unasked) {
    return {};
  }
  const auto& counts = meter.costs().lines;
  std::span<const cost::LineRuns> lines;
  uint64_t most = 0;
  if (counts && *counts && !(*counts)->empty()) {
    const Workspace& workspace = window.get<Files>().workspace;
    const auto in_file = std::ranges::equal_range(
        **counts, workspace.link_name(workspace.current()), {}, &cost::LineRuns::file);
    lines = {in_file.begin(), in_file.end()};
    most = std::ranges::max_element(**counts, {}, &cost::LineRuns::runs)->runs;
  }
  const float width =
      text_width(ui.fonts.small_code, cost::figure_text(std::max(most, usual_runs))) + ui.px(16);
  // After an edit the lines may have moved.
  const Steps& steps = window.get<Steps>();
  const bool is_current = meter.current().lines && steps.checked() != nullptr && !steps.outdated();
  const std::string* why = is_current && !*counts ? &counts->failure().message() : nullptr;
  return {width, [&ui, lines, most, is_current, why](Rect box, uint32_t line, bool pointed) {
            const Untranscribed margin;
            box.cut_right(ui.px(6));
            box = box.inset(ui.px(3), ui.px(1));
            if (why != nullptr) {
              draw_text(ui.fonts.small_code, box, ui.colours.faint, "?", Align::right);
              return pointed ? tooltip(ui, "The lines could not be counted", *why) : void();
            }
            const auto found = std::ranges::lower_bound(lines, line, {}, &cost::LineRuns::line);
            if (!is_current || found == lines.end() || found->line != line) {
              return;
            }
            if (found->runs > 0) {
              Rect bar = box;
              const double share = static_cast<double>(found->runs) / static_cast<double>(most);
              fill(bar.cut_right(std::round(box.width() * static_cast<float>(share))),
                   tint(ui.colours.warning, 0.22F), ui.px(2));
            }
            draw_text(ui.fonts.small_code, box.inset(ui.px(1), 0),
                      found->runs > 0 ? ui.colours.muted : ui.colours.faint,
                      cost::figure_text(found->runs), Align::right);
            if (pointed) {
              tooltip(ui, "This line ran " + counted(found->runs, "time"),
                      "That is in all invocations of the call together, on these inputs.");
            }
          }};
}

void draw_gpu_button(const Window& window, Rect& bar, std::string_view name) {
  const Context& ui = window.ui;
  Rect box = bar.cut_right(std::min(text_width(ui.fonts.small, name), ui.px(150)) + ui.px(32));
  box = box.inset(0, std::max(std::floor((box.height() - ui.px(22)) / 2), 0.0F));
  const Touch touched = touch("gpu", box);
  item_tooltip(ui, window.hint(choose_gpu_action));
  fill(box, touched.hovered ? ui.colours.control_hovered : ui.colours.control, ui.px(4));
  draw_icon(ui, box.cut_right(ui.px(22)), ui.colours.muted, Icon::chevron_down);
  box.cut_left(ui.px(8));
  draw_text(ui.fonts.small, box, ui.colours.text, name);
  if (touched.clicked) {
    window.act(choose_gpu_action);
  }
}

}  // namespace shadestep::ui
