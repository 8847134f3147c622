#include "ui/cost/cost_panel.h"

#include <fmt/core.h>

#include "ui/cost/action_ids.h"
#include "ui/cost/cost_marks.h"
#include "ui/cost/cost_meter.h"
#include "ui/frame/calls.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

struct CostColumns {
  Rect name;
  Rect instructions;
  Rect registers;
  Rect time;
  Rect since_pin;
};

CostColumns cost_columns(const Window& window, Rect row) {
  const Context& ui = window.ui;
  const CostMeter& meter = window.get<CostMeter>();
  const float figures = meter.shows_calls ? 0 : 1;
  row = row.inset(ui.px(12), 0);
  const float squeeze = row.width() < ui.px(480) ? 0.72F : 1;
  const float room = row.width() - ui.px((150 + 176 * figures) * squeeze);
  CostColumns columns;
  columns.name = row.cut_left(std::min(ui.px(240), room * (meter.is_pinned() ? 0.5F : 1)));
  columns.instructions = row.cut_left(ui.px(98 * figures * squeeze));
  columns.registers = row.cut_left(ui.px(78 * figures * squeeze));
  columns.time = row.cut_left(ui.px(150 * squeeze));
  columns.since_pin = row;
  return columns;
}

// Its digits end at the same place in each row, and the difference follows them.
void draw_figure(const Context& ui, Rect box, ImU32 colour, std::optional<uint32_t> figure,
                 std::optional<int64_t> difference) {
  draw_text(ui.fonts.text, box.cut_left(std::floor(box.width() * 0.45F)), colour,
            cost::figure_text(figure), Align::right);
  box.cut_left(ui.px(5));
  draw_text(ui.fonts.small, box, difference > 0 ? ui.colours.warning : ui.colours.added,
            cost::difference_text(difference));
}

void describe_row(const Context& ui, const cost::CostRow& row) {
  std::string text;
  for (const Failure* failure : row.failures) {
    text += failure->message() + "\n";
  }
  if (row.time != nullptr) {
    text += fmt::format("The median of {} runs, from {:.3f} to {:.3f} ms.\n", row.time->runs,
                        row.time->fastest, row.time->slowest);
    text += row.time->guarded ? fmt::format("{}\n", cost::guarded_note) : "";
  }
  if (row.code != nullptr) {
    text += cost::statistics_text(*row.code);
  }
  tooltip(ui, row.name, text.substr(0, text.find_last_not_of('\n') + 1));
}

void draw_cost_row(const Window& window, Rect box, const cost::CostRow& row) {
  const Context& ui = window.ui;
  const CostMeter& meter = window.get<CostMeter>();
  const CostMeter::Current& current = meter.current();
  const CostColumns columns = cost_columns(window, box);
  draw_text(ui.fonts.text, columns.name, ui.colours.text, row.name);
  if (row.code != nullptr) {
    const ImU32 colour = current.code ? ui.colours.text : ui.colours.faint;
    draw_figure(ui, columns.instructions, colour, row.code->instructions,
                row.from_step_before.instructions);
    draw_figure(ui, columns.registers, colour, row.code->registers, row.from_step_before.registers);
  }
  if (!row.failures.empty() && row.time == nullptr && meter.costs().times) {
    draw_text(ui.fonts.small, {columns.time.min, columns.since_pin.max}, ui.colours.warning,
              row.failures.back()->message());
    return;
  }
  draw_text(ui.fonts.text, columns.time, current.times ? ui.colours.text : ui.colours.faint,
            cost::time_text(row.time));
  cost::CostChange change = current.code ? row.since_pinned : cost::CostChange{};
  change.milliseconds = current.times ? row.since_pinned.milliseconds : std::nullopt;
  change.beyond_spread = row.since_pinned.beyond_spread;
  draw_text(ui.fonts.small, columns.since_pin, ui.colours.text, cost::change_text(change));
}

void draw_cost_headings(const Window& window, Rect box) {
  const Context& ui = window.ui;
  const CostMeter& meter = window.get<CostMeter>();
  const CostColumns columns = cost_columns(window, box);
  const auto put = [&](Rect column, std::string_view text, ImU32 colour) {
    if (column.width() > 0) {
      draw_text(ui.fonts.small, column, colour, text);
    }
  };
  const std::optional<cost::TimeCosts>& times = meter.costs().times;
  const bool is_software = times && times->is_software;
  put(columns.name, meter.shows_calls ? "Call" : "Step", ui.colours.muted);
  put(columns.instructions, "Instructions", ui.colours.muted);
  put(columns.registers, "Registers", ui.colours.muted);
  put(columns.time, is_software ? "Time in software" : "Time",
      is_software ? ui.colours.warning : ui.colours.muted);
  if (meter.is_pinned()) {
    put(columns.since_pin, meter.is_at_pin() ? "Pinned: now edit" : "Since the pin",
        ui.colours.muted);
  }
  if (times && ImGui::IsWindowHovered() && columns.time.contains(ImGui::GetMousePos())) {
    tooltip(ui, "The median time, and its spread", "On " + cost::device_text(*times) + ".");
  }
}

void draw_cost_tools(const Window& window, Rect tools) {
  const Context& ui = window.ui;
  const CostMeter& meter = window.get<CostMeter>();
  const std::optional<cost::CodeCosts>& code = meter.costs().code;
  tools.cut_right(ui.px(4));
  draw_gpu_button(window, tools, code && !code->failure ? code->gpu.name : "GPU");
  tools.cut_right(ui.px(6));
  constexpr std::array<std::string_view, 1> pin{"Pin"};
  const Rect pin_box = tools.cut_right(segments_width(ui, pin) + ui.px(2));
  ImGui::PushID("pin");
  if (segments(ui, pin_box, pin, meter.is_pinned() ? 0 : 1)) {
    window.act(pin_costs_action);
  }
  item_tooltip(ui, window.hint(pin_costs_action));
  ImGui::PopID();
  constexpr std::array<std::string_view, 2> pages{"Steps", "Calls"};
  if (const auto chosen = segments(ui, tools.cut_right(segments_width(ui, pages) + ui.px(8)), pages,
                                   meter.shows_calls ? 1 : 0)) {
    window.send(assign(&CostMeter::shows_calls, *chosen == 1));
  }
}

// Empty if all is there, or on its way.
std::string why_costs_lack(const CostMeter& meter) {
  const std::optional<cost::CodeCosts>& code = meter.costs().code;
  return !meter.why_no_runs().empty()   ? meter.why_no_runs()
         : meter.shows_calls            ? ""
         : !meter.why_no_code().empty() ? meter.why_no_code()
         : code && code->failure        ? code->failure->message()
                                        : "";
}

size_t selected_cost_row(const Window& window, std::span<const cost::CostRow* const> listed) {
  const CostMeter& meter = window.get<CostMeter>();
  const Steps& steps = window.get<Steps>();
  if (meter.shows_calls) {
    const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
    return rendered && rendered->open_call ? *rendered->open_call : listed.size();
  }
  const cost::CostRow* row = meter.row_of(steps.all()[steps.current().run]);
  return static_cast<size_t>(std::ranges::upper_bound(listed, row) - listed.begin()) - 1;
}

void go_to_cost_row(const Window& window, const cost::CostRow& row, size_t index) {
  const CostMeter& meter = window.get<CostMeter>();
  const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
  if (!meter.shows_calls) {
    for (const Step& step : window.get<Steps>().all()) {
      if (meter.row_of(step) == &row) {
        window.send(GoToStep{step.name});
      }
    }
  } else if (rendered && rendered->frame && index < rendered->frame->sources.size()) {
    window.send(SelectRun{
        run_of_call(*rendered->frame, static_cast<uint32_t>(index), rendered->is_lone_shader)});
  }
}

}  // namespace

void CostPanel::draw(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  const CostMeter& meter = window.get<CostMeter>();
  draw_cost_tools(window, room_for_tools(ui, tools, area, ui.px(250)));
  const std::vector<const cost::CostRow*> listed =
      cost::rows_that_differ(meter.shows_calls ? meter.call_rows() : meter.step_rows());
  const std::string why = why_costs_lack(meter);
  if (listed.empty()) {
    empty_state(ui, area, why.empty() ? "Measuring…" : "Nothing is measured", why);
    return;
  }
  const float note =
      why.empty() ? 0 : fitted_height(ui, ui.fonts.small, area.width() - ui.px(36), why, ui.px(20));
  const Scrolling scrolling(ui, "page", area, note + ui.px(40), ui.px(410));
  draw_fitted(ui, ui.fonts.small, area.cut_bottom(note).inset(ui.px(12), 0), ui.colours.warning,
              why);
  const float height = ui.px(20);
  Rect headings = area.cut_top(ui.px(18));
  const bool scrolls = static_cast<float>(listed.size()) * height > area.height();
  headings.cut_right(scrolls ? ImGui::GetStyle().ScrollbarSize : 0);
  draw_cost_headings(window, headings);
  fill(area.cut_top(ui.px(1)), ui.colours.border);
  const size_t selected = selected_cost_row(window, listed);
  const Rows rows("costs", area, listed.size(), height);
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    shade_row(ui, rows.box(index), index == selected, rows.hovered() == index);
    draw_cost_row(window, rows.box(index), *listed[index]);
  }
  if (selected_.changed({selected, meter.shows_calls}) && selected < listed.size()) {
    rows.reveal(selected);
  }
  if (const std::optional<size_t> index = rows.hovered()) {
    describe_row(ui, *listed[*index]);
    if (rows.clicked()) {
      go_to_cost_row(window, *listed[*index], *index);
    }
  }
}

}  // namespace shadestep::ui
