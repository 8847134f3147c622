// The Workgroup pane: its controls, the track of barriers, and what it says of a cell.

#include <fmt/format.h>

#include "renderer/workgroup/wording.h"
#include "ui/debugger/debug_panes.h"
#include "ui/preview/preview_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"
#include "ui/widgets/wording.h"
#include "ui/workgroup/workgroup_views.h"

namespace shadestep::ui {
namespace {

using workgroup::MemoryLog;

constexpr ActionId previous_barrier{"Previous barrier"};
constexpr ActionId next_barrier{"Next barrier"};
constexpr ActionId next_variable{"Next variable across the workgroup"};
constexpr ActionId table_or_grid{"Cells as a table, or a grid"};
constexpr ActionId subgroup_or_all{"Only the subgroup, or the workgroup"};

// Two choices at the right of the bar, between which an action switches.
void draw_switch(const Window& window, Rect& bar, std::array<std::string_view, 2> names,
                 bool second, ActionId action) {
  const Rect box = bar.cut_right(segments_width(window.ui, names));
  if (const auto clicked = segments(window.ui, box, names, second ? 1 : 0);
      clicked && (*clicked == 1) != second) {
    window.act(action);
  }
  if (ImGui::IsWindowHovered() && box.contains(ImGui::GetMousePos())) {
    tooltip(window.ui, window.hint(action));
  }
  bar.cut_right(window.ui.px(10));
}

void draw_topics(const Window& window, Rect& area, const TraceRequest& traced) {
  const Context& ui = window.ui;
  Rect bar = area.cut_top(ui.px(40)).inset(ui.px(12), 0);
  const WholeWorkgroup& whole = window.get<WholeWorkgroup>();
  const std::array<std::string_view, 3> all{"Memory", "Variables", "Race"};
  const auto names = std::span(all).first(whole.race() ? 3 : 2);
  if (const auto clicked = segments(ui, bar.cut_left(segments_width(ui, names) + ui.px(10)), names,
                                    static_cast<size_t>(whole.topic()))) {
    window.send(WorkgroupCommand(ShowTopic{static_cast<WorkgroupTopic>(*clicked)}));
  }
  draw_switch(window, bar, {"Grid", "Table"}, whole.as_table, table_or_grid);
  const auto group = workgroup::TracedGroup::around(traced.subject.target(), traced.at);
  draw_beside_or_below(ui, bar, area, ui.colours.muted,
                       fmt::format("{}: {}", group.name(), counted(group.count(), "invocation")),
                       Align::centre);
}

// A tick for each barrier, and a square for the end.
void draw_barrier_track(const Window& window, Rect box, const MemoryLog& log, uint32_t shown) {
  const Context& ui = window.ui;
  const Rect track = box.inset(ui.px(8), box.height() / 2 - ui.px(1));
  const auto count = static_cast<float>(log.phases.size());
  const auto x_of = [&](size_t phase) {
    return std::round(track.min.x + track.width() * static_cast<float>(phase + 1) / count);
  };
  const Touch touched = touch_handle("barriers", box, {x_of(shown), box.centre().y},
                                     {std::max(track.width() / count, 1.0F), 0});
  fill(track, ui.colours.control_hovered);
  fill(Rect{{shown == 0 ? track.min.x : x_of(shown - 1), track.min.y}, {x_of(shown), track.max.y}}
           .inset(0, -ui.px(1)),
       ui.colours.added);
  const auto tick = [&](size_t phase, ImU32 colour, float grown) {
    const Rect line{{x_of(phase), track.min.y}, {x_of(phase), track.max.y}};
    fill(log.phases[phase].barrier ? line.inset(-ui.px(1 + grown), -ui.px(5 + 3 * grown))
                                   : line.inset(-ui.px(4 + grown), -ui.px(3 + grown)),
         colour, ui.px(1));
  };
  const auto stride = static_cast<size_t>(count * ui.px(5) / std::max(track.width(), 1.0F)) + 1;
  for (size_t phase = 0; phase < log.phases.size(); phase += stride) {
    tick(phase, ui.colours.faint, 0);
  }
  tick(shown, ui.colours.accent, 1);
  if (touched.hovered || touched.held) {
    const float share = (ImGui::GetMousePos().x - track.min.x) / track.width();
    const auto pointed =
        static_cast<uint32_t>(std::clamp(std::round(share * count), 1.0F, count)) - 1;
    item_tooltip(ui, "At " + phase_name(log, pointed),
                 log.phases[pointed].barrier ? barrier_text(log, pointed) : "");
    if ((touched.held && pointed != shown) || touched.clicked) {
      window.send(WorkgroupCommand(GoToPhase{pointed}));
    }
  }
}

void draw_barrier_bar(const Window& window, Rect& area, const MemoryLog& log, bool has_track) {
  const Context& ui = window.ui;
  const uint32_t phase = window.get<WholeWorkgroup>().phase();
  Rect line = area.cut_top(ui.px(30)).inset(ui.px(12), 0);
  action_icon(window, line.cut_right(ui.px(26)), Icon::step_on, next_barrier);
  action_icon(window, line.cut_right(ui.px(26)), Icon::step_back, previous_barrier);
  line.cut_left(draw_text(has_track ? ui.fonts.heading : ui.fonts.strong, line, ui.colours.text,
                          "At " + phase_name(log, phase)) +
                ui.px(12));
  draw_beside_or_below(ui, line, area, ui.colours.muted,
                       log.phases[phase].barrier
                           ? barrier_text(log, phase)
                           : "after " + counted(log.barrier_count(), "barrier"));
  if (has_track) {
    draw_barrier_track(window, area.cut_top(ui.px(24)).inset(ui.px(6), 0), log, phase);
  }
}

void draw_variable_bar(const Window& window, Rect& area) {
  const Context& ui = window.ui;
  const WholeWorkgroup& whole = window.get<WholeWorkgroup>();
  const std::optional<WorkgroupAnswer>& answer = whole.answer();
  Rect line = area.cut_top(ui.px(32)).inset(ui.px(12), 0);
  if (!answer || !answer->values || answer->values->has_subgroups) {
    draw_switch(window, line, {"Workgroup", "Subgroup"}, whole.only_subgroup(), subgroup_or_all);
  }
  if (begin_dropdown(ui, "variable", line.cut_left(std::min(line.width(), ui.px(200))),
                     whole.variable_name())) {
    for (const trace::Watched& each : whole.variables()) {
      const std::string name = whole.name_of(each);
      if (choice(ui, name, name == whole.variable_name(), each.value.type.name())) {
        window.send(WorkgroupCommand(ChooseVariable{name}));
      }
    }
    ImGui::EndPopup();
  } else {
    item_tooltip(ui, window.hint(next_variable), "Or click its name in the code.");
  }
  if (answer && answer->values) {
    const std::vector<GridCell>& cells = whole.sheet().grids.front().cells;
    const auto here =
        std::ranges::count_if(cells, [](const GridCell& cell) { return !cell.lines.empty(); });
    line = area.cut_top(ui.px(30)).inset(ui.px(12), 0);
    line.cut_right(draw_text(ui.fonts.text, line, ui.colours.muted,
                             fmt::format("{} of {} are here", here, cells.size()), Align::right));
    draw_text(ui.fonts.heading, line, ui.colours.text, "At " + answer->request.variable->moment);
  }
}

// The cell under the pointer or the mark, over the legend.
void draw_cell_story(const Window& window, Rect box, std::optional<CellIndex> at) {
  const Context& ui = window.ui;
  const CellSheet& sheet = window.get<WholeWorkgroup>().sheet();
  fill(box.cut_top(ui.px(1)), ui.colours.border);
  fill(box, ui.colours.bar);
  box = box.inset(ui.px(12), ui.px(5));
  const bool is_narrow = box.height() > ui.px(100);
  draw_cell_legend(ui, box.cut_bottom(ui.px(is_narrow ? 42 : 24)), sheet);
  if (!at || !sheet.has(*at)) {
    const bool has_captions = !window.get<WholeWorkgroup>().as_table &&
                              std::ranges::any_of(sheet.grids, &CellGrid::may_have_captions);
    box.cut_top(draw_prose(ui, box.min, box.width(), ui.colours.muted,
                           !has_captions ? "Point at a cell to read all about it."
                           : sheet.is_memory
                               ? "`#7 L12` says that invocation 7 wrote the cell at line 12."
                               : "`#7` is the invocation with that local id."));
    draw_prose(ui, box.min, box.width(), ui.colours.muted,
               sheet.is_memory
                   ? "Click a cell to go to that write, or mark one with J and press Enter."
                   : "Click a cell to trace it, or mark one with J and press Enter.");
    return;
  }
  const CellFacts facts = sheet.facts(*at);
  Rect line = box.cut_top(ui.px(21));
  line.cut_left(draw_text(ui.fonts.code, line, ui.colours.text,
                          fmt::format("{}: {}", facts.name, facts.value)) +
                ui.px(12));
  draw_text(ui.fonts.text, line, ui.colours.muted,
            facts.before.empty() ? "" : "was " + facts.before);
  draw_fitted(ui, ui.fonts.text, box, ui.colours.muted, facts.story);
}

void explain_missing_cells(const Window& window, Rect area) {
  const Context& ui = window.ui;
  const WholeWorkgroup& whole = window.get<WholeWorkgroup>();
  const std::optional<WorkgroupAnswer>& answer = whole.answer();
  if (whole.busy() || !answer) {
    empty_state(ui, area, "Tracing on the device", "");
  } else if (answer->failure) {
    empty_state(ui, area, "Nothing was recorded", answer->failure->message());
  } else if (whole.topic() == WorkgroupTopic::variable) {
    if (window.get<Debugger>().recording() == nullptr) {
      return explain_missing_recording(ui, area, window.get<Debugger>());
    }
    empty_state(ui, area,
                whole.variables().empty() ? "No variable is in scope here"
                                          : whole.variable_name() + " is not in scope here",
                "Step to where one has a value, or choose another.");
  } else if (answer->memory && answer->memory->phases.empty()) {
    empty_state(ui, area, "Too much to record", answer->memory->cut_short);
  } else if (!answer->race) {
    empty_state(ui, area, "No workgroup memory",
                whole.sheet().notes.empty()
                    ? "This entry point uses no `var<workgroup>`. Variables "
                      "shows what each of its invocations holds."
                    : whole.sheet().notes.front());
  }
}

void draw_warnings(const Context& ui, Rect& area, const WorkgroupAnswer& answer,
                   const CellSheet& sheet) {
  for (const std::string& note : sheet.notes) {
    draw_banner(ui, area, ui.colours.warning, note);
  }
  if (answer.memory && !answer.memory->cut_short.empty()) {
    draw_banner(ui, area, ui.colours.warning, answer.memory->cut_short);
  }
  if (const std::optional<Failure>& fault =
          answer.memory ? answer.memory->fault : answer.values->fault) {
    draw_banner(ui, area, ui.colours.error,
                "Later values are not the shader's, because " + fault->message());
  }
}

class WorkgroupPane {
 public:
  void draw(const Window& window, Rect area, Rect /*tools*/) {
    const Context& ui = window.ui;
    const Debugger& debugger = window.get<Debugger>();
    const WholeWorkgroup& whole = window.get<WholeWorkgroup>();
    const std::optional<WorkgroupAnswer>& answer = whole.answer();
    if (!debugger.recorded()) {
      return explain_missing_recording(ui, area, debugger);
    }
    const bool is_narrow = area.width() < ui.px(560);
    const Scrolling scrolling(
        ui, "workgroup", area,
        ui.px((is_narrow ? 380.0F : 300.0F) + (answer && answer->race ? 300.0F : 0.0F)),
        ui.px(whole.as_table || (answer && answer->race) ? 520 : 0));
    const TraceRequest& traced = debugger.recorded()->request;
    if (traced.subject.stage == Stage::compute) {
      const Untranscribed controls;
      draw_topics(window, area, traced);
    } else if (whole.topic() != WorkgroupTopic::race) {
      return empty_state(ui, area, "Only a compute shader has workgroups",
                         "A race between fragments is drawn here too, once you click it under "
                         "Problems.");
    }
    if (answer && answer->race) {
      draw_race(window, area, *answer->race);
    }
    if (whole.topic() == WorkgroupTopic::variable && (!answer || !answer->memory)) {
      draw_variable_bar(window, area);
    }
    if (whole.sheet().grids.empty()) {
      return explain_missing_cells(window, area);
    }
    if (answer->memory) {
      fill(area.cut_top(answer->race ? ui.px(1) : 0), ui.colours.border);
      draw_barrier_bar(window, area, *answer->memory, !answer->race);
    }
    const Rect story = area.cut_bottom(ui.px(is_narrow ? 135 : 77));
    draw_warnings(ui, area, *answer, whole.sheet());
    const bool reveal = mark_.changed({whole.mark(), whole.as_table});
    const std::optional<CellIndex> hovered =
        (whole.as_table ? draw_cell_table : draw_cell_grids)(window, area, reveal);
    if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      window.send(WorkgroupCommand(VisitCell{hovered}));
    }
    draw_cell_story(window, story, hovered && !ui.pointer_rests ? hovered : whole.mark());
  }

 private:
  Watch<std::pair<std::optional<CellIndex>, bool>> mark_;
};

std::string why_no_workgroup(const Model& model) {
  return model.get<WholeWorkgroup>().needs_room() ? "" : "Only a compute shader has workgroups";
}

// A race is copied as it is drawn.
std::string workgroup_text(const Model& model) {
  const WholeWorkgroup& whole = model.get<WholeWorkgroup>();
  return whole.topic() == WorkgroupTopic::race ? "" : sheet_text(whole.sheet());
}

}  // namespace

void add_workgroup(Registry& registry) {
  registry.add_feature<WholeWorkgroup>();
  registry.add(PaneKind{
      .id = workgroup_pane,
      .rank = 45,
      .chord = alt('U'),
      .make = make_pane<WorkgroupPane>,
      .explain_absence = explain_missing_run,
      .text = workgroup_text,
      .show = show_workgroup(),
      .why_empty = why_no_workgroup,
      .needs_column = [](const Model& m) { return m.get<WholeWorkgroup>().needs_room(); }});
  const auto action = [](const char* name, Chord chord, const WorkgroupCommand& command) {
    return always(name, chord, command);
  };
  registry.add_actions(Menu::debug, 100,
                       {action(next_barrier.name, plain(']'), MovePhase{1}),
                        action(previous_barrier.name, plain('['), MovePhase{-1}),
                        action(next_variable.name, alt(']'), MoveVariable{1})});
  registry.add_actions(
      Menu::in_workgroup, 0,
      {action("Previous variable across the workgroup", alt('['), MoveVariable{-1}),
       toggle(table_or_grid.name, alt('A'), &WholeWorkgroup::as_table),
       {subgroup_or_all.name, alt('Z'),
        [](const Model& model) {
          return WorkgroupCommand(ShowSubgroup{!model.get<WholeWorkgroup>().only_subgroup()});
        },
        [](const Model& model) { return model.get<WholeWorkgroup>().only_subgroup(); }},
       action("Mark the next cell", plain('J'), MoveMark{1, 0}),
       action("Mark the previous cell", shifted(plain('J')), MoveMark{-1, 0}),
       action("Mark the cell below", shifted(plain(']')), MoveMark{0, 1}),
       action("Mark the cell above", shifted(plain('[')), MoveMark{0, -1}),
       action("Go to the marked cell's writer", {Key::enter}, VisitCell{}),
       action("Go to the race's other access", alt('Q'), VisitAccess{})});
}

}  // namespace shadestep::ui
