#include "ui/steps/steps_panel.h"

#include <fmt/core.h>

#include "ui/steps/action_ids.h"
#include "ui/steps/early_steps.h"
#include "ui/steps/explanation.h"
#include "ui/steps/fold_bar.h"
#include "ui/steps/step_rows.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// A box to tick for a pass, and a dot for a step that is always there.
void draw_switch(const Context& ui, Rect place, const Step& step, bool hovered) {
  const ImVec2 centre{std::round(place.centre().x), std::round(place.centre().y)};
  const ImU32 colour = step.idle() && !hovered ? tint(ui.colours.faint, 0.7F) : ui.colours.accent;
  const Rect box = Rect{centre, centre}.inset(-ui.px(7), -ui.px(7));
  if (step.pass == nullptr) {
    ImGui::GetWindowDrawList()->AddCircle(centre, ui.px(4), ui.colours.accent, 0, 1.6F * ui.scale);
  } else if (step.switched_off()) {
    outline(box, hovered ? ui.colours.accent : ui.colours.warning, ui.px(3));
  } else {
    fill(box, tint(colour, hovered ? 0.4F : 0.18F), ui.px(3));
    draw_icon(ui, box, colour, Icon::check);
  }
}

using RowCounts = std::vector<std::pair<ImU32, std::string>>;

// From right to left.
RowCounts counts_in_row(const Window& window, const Step& step) {
  const Context& ui = window.ui;
  const Steps& steps = window.get<Steps>();
  RowCounts counts;
  if (step.switched_off()) {
    counts.emplace_back(ui.colours.warning, "off");
  }
  if (step.failed && waits_for_program(steps.lowered()->plan)) {
    counts.emplace_back(ui.colours.muted, steps.compiling() ? "running" : "cancelled");
  } else if (step.failed) {
    counts.emplace_back(ui.colours.error, "failed");
  }
  if (step.edits.removed > 0) {
    counts.emplace_back(ui.colours.removed, fmt::format("−{}", step.edits.removed));
  }
  if (step.edits.added > 0) {
    counts.emplace_back(ui.colours.added, fmt::format("+{}", step.edits.added));
  }
  if (counts.empty() && step.edits.respelled > 0) {
    counts.emplace_back(ui.colours.faint, "spelling");
  }
  return counts;
}

float count_width(const Context& ui, std::string_view text) {
  return text_width(ui.fonts.small, text) + ui.px(5);
}

// Off the right of the row. In a narrow list the name comes first, and then the counts.
void draw_marks_and_counts(const Window& window, Rect& row, const Step& step, float name_width) {
  const Context& ui = window.ui;
  const RowCounts counts = counts_in_row(window, step);
  float needed = 0;
  for (const auto& [colour, text] : counts) {
    needed += count_width(ui, text);
  }
  // Marks leave room for counts of the usual width by themselves.
  Rect spare = row;
  spare.cut_left(std::max(needed - ui.px(36), 0.0F));
  for (const StepMark& mark : window.registry.all<StepMark>()) {
    mark.draw(window, spare, step);
  }
  row.max.x = spare.max.x - ui.px(3);
  const float room = row.width() - name_width - ui.px(4);
  if (step.name == window.get<Steps>().base && badge_width(ui, "base") <= room) {
    draw_badge(ui, row.cut_right(badge_width(ui, "base")), ui.colours.accent, "base");
  } else if (needed <= room || step.failed) {
    for (const auto& [colour, text] : counts) {
      draw_text(ui.fonts.small, row.cut_right(count_width(ui, text)), colour, text, Align::right);
    }
  }
}

void describe_switch(const Window& window, const Step& step) {
  const bool on = step.switched_off();
  const Outcome<LoweringOptions> switched =
      switch_pass(window.get<Steps>().lowering, window.get<Files>().target(), step.name, on);
  if (switched) {
    tooltip(window.ui, on ? "Switch this pass on" : "Switch this pass off");
  } else {
    tooltip(window.ui, on ? "This pass must stay off" : "This pass must stay on",
            switched.failure().message());
  }
}

void describe(const Window& window, const Step& step) {
  const Context& ui = window.ui;
  std::string verdict;
  if (step.edits.respelled > 0) {
    verdict = fmt::format("Not counted: {}.", counted(step.edits.respelled, "respelled literal"));
  }
  for (const StepMark& mark : window.registry.all<StepMark>()) {
    const std::string hint = mark.hint(window, step);
    verdict += verdict.empty() || hint.empty() ? hint : "\n" + hint;
  }
  if (step.pass == nullptr) {
    if (!verdict.empty()) {
      tooltip(ui, step.name, verdict);
    }
  } else if (step.way_to_run && step.idle()) {
    tooltip(ui, fmt::format("`{}` has nothing to do here.", step.name),
            fmt::format("It acts on {}.", step.pass->trigger));
  } else {
    tooltip(ui, fmt::format("`{}`{}", step.name, step.foreign ? ", added to this target" : ""),
            fmt::format("{}{}{}", step.pass->summary, verdict.empty() ? "" : "\n\n", verdict));
  }
}

void draw_group_row(const Window& window, const Rows& rows, size_t index, const GroupKind& kind) {
  const Context& ui = window.ui;
  const Steps& steps = window.get<Steps>();
  const bool open = steps.is_open(kind.group);
  const bool hovered = rows.hovered() == index;
  Rect row = rows.box(index).inset(ui.px(5), ui.px(1));
  fill(row, hovered ? ui.colours.hover : ui.colours.bar, ui.px(5));
  draw_icon(ui, row.cut_left(ui.px(30)), ui.colours.accent,
            open ? Icon::chevron_down : Icon::chevron_right);
  row.cut_left(draw_text(ui.fonts.text, row, ui.colours.text, kind.title));
  const bool is_missing = open && std::ranges::count(steps.all(), kind.group, &Step::group) == 0;
  draw_text(ui.fonts.small, row.inset(ui.px(8), 0), ui.colours.muted,
            !is_missing         ? chord_name(kind.chord)
            : steps.compiling() ? "working…"
                                : "cancelled",
            Align::right);
  if (hovered) {
    tooltip(ui, open ? "Fold these steps" : "Show these steps", kind.summary);
  }
  if (rows.clicked() == index) {
    window.send(OpenGroup{kind.group, !open});
  }
}

void draw_step_row(const Window& window, const Rows& rows, size_t index, const Step& step) {
  const Context& ui = window.ui;
  const bool selected = &step == &window.get<Steps>().current();
  const bool hovered = rows.hovered() == index;
  Rect row = rows.box(index).inset(ui.px(5), ui.px(1));
  if (selected || hovered) {
    fill(row, selected ? tint(ui.colours.selection, 0.75F) : ui.colours.hover, ui.px(5));
  }
  if (step.group != StepGroup::none) {
    fill(rows.box(index).inset(ui.px(8), 0).cut_left(ui.px(2)), ui.colours.border);
    row.cut_left(ui.px(4));
  }
  const Rect place = row.cut_left(ui.px(row.width() < ui.px(210) ? 24 : 30));
  const bool on_switch = hovered && step.pass != nullptr && place.contains(ImGui::GetMousePos());
  draw_switch(ui, place, step, on_switch);
  row.cut_right(ui.px(2));
  if (step.name == window.get<Steps>().base) {
    outline(rows.box(index).inset(ui.px(5), ui.px(1)), ui.colours.accent, ui.px(5));
  }
  const Font& font = selected ? ui.fonts.strong : ui.fonts.text;
  draw_marks_and_counts(window, row, step, text_width(font, step.name));
  draw_text(font, row, step.idle() && !selected ? ui.colours.faint : ui.colours.text, step.name);
  if (on_switch) {
    describe_switch(window, step);
  } else if (hovered) {
    describe(window, step);
  }
  if (rows.clicked() == index && ImGui::GetIO().KeyShift) {
    window.send(assign(&Steps::base, step.name == window.get<Steps>().base ? "" : step.name));
  } else if (rows.clicked() == index) {
    window.send(on_switch ? Command(SwitchPass{step.name, step.switched_off()})
                          : Command(GoToStep{step.name}));
  }
}

// It stays at the foot of the list, so that it is under the pointer whether open or folded.
void draw_idle_row(const Window& window, Rect& area) {
  size_t count = 0;
  std::string names;
  for (const Step& step : window.get<Steps>().all()) {
    if (folds_away(step)) {
      names += fmt::format("{}`{}`", count++ == 0 ? "" : ", ", step.name);
    }
  }
  if (count > 0) {
    draw_fold_bar(window, area, idle_passes_action,
                  fmt::format("{} idle pass{}", count, count == 1 ? "" : "es"),
                  "Nothing to do here for " + names + ".");
  }
}

}  // namespace

void StepsPanel::draw(const Window& window, Rect area, Rect /*tools*/) {
  const Context& ui = window.ui;
  Rect header = header_bar(ui, area).inset(ui.px(6), 0);
  action_icon(window, header.cut_right(ui.px(26)), Icon::plus, add_pass_action);
  draw_text(ui.fonts.strong, header.inset(ui.px(7), 0), ui.colours.text, "Steps");
  if (explain_missing_steps(window, area)) {
    return;
  }
  if (window.get<Steps>().outdated()) {
    draw_banner(ui, area, ui.colours.warning,
                "These are the steps of the last text that compiled.");
  } else if (window.get<Steps>().lowered()->plan.failure &&
             !(window.get<Steps>().all().back().is_own() &&
               window.get<Steps>().all().back().failed)) {
    draw_banner(ui, area, ui.colours.error, "The step after these failed. Problems says why.");
  }
  draw_idle_row(window, area);
  area.cut_top(ui.px(5));
  // The rows close up a little to spare the user a scroll bar.
  const Steps& steps = window.get<Steps>();
  const std::vector<StepRow> all = step_rows(steps);
  const float height =
      std::clamp(std::floor(area.height() / static_cast<float>(all.size())), ui.px(21), ui.px(26));
  const Rows rows("steps", area, all.size(), height);
  const bool moved = selected_.changed({steps.current_index(), area.height(), all.size()});
  for (size_t index = 0; index < all.size(); ++index) {
    const GroupKind* heading = all[index].heading;
    if (index >= rows.first() && index < rows.last()) {
      if (heading != nullptr) {
        draw_group_row(window, rows, index, *heading);
      } else {
        draw_step_row(window, rows, index, steps.all()[all[index].step]);
      }
    }
    if (heading == nullptr && moved && all[index].step == steps.current_index()) {
      rows.reveal(index);
    }
  }
  // A group that opens for the step on show is not news, and must not scroll that step away.
  group_sizes_[steps.current().group] = all.size();
  reveal_opened_group(rows, all, steps.all());
}

void StepsPanel::reveal_opened_group(const Rows& rows, std::span<const StepRow> all,
                                     std::span<const Step> steps) {
  for (size_t index = 0; index < all.size(); ++index) {
    if (const GroupKind* heading = all[index].heading) {
      const auto size = static_cast<size_t>(std::ranges::count_if(all, [&](const StepRow& row) {
        return row.heading == nullptr && steps[row.step].group == heading->group;
      }));
      if (std::exchange(group_sizes_[heading->group], size) == 0 && size > 0) {
        rows.reveal(index, size);
      }
    }
  }
}

}  // namespace shadestep::ui
