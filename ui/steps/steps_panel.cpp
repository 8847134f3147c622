#include "ui/steps/steps_panel.h"

#include <fmt/core.h>

#include "ui/steps/explanation.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

// A box to tick for a pass, and a dot for a stop that is always there.
void draw_switch(const Context& ui, Rect place, const Step& stop, bool hovered) {
  const ImVec2 centre{std::round(place.centre().x), std::round(place.centre().y)};
  const ImU32 colour = stop.idle() && !hovered ? tint(ui.colours.faint, 0.7F) : ui.colours.accent;
  const Rect box = Rect{centre, centre}.inset(-ui.px(7), -ui.px(7));
  if (stop.pass == nullptr) {
    ImGui::GetWindowDrawList()->AddCircle(centre, ui.px(4), ui.colours.accent, 0, 1.6F * ui.scale);
  } else if (stop.switched_off()) {
    outline(box, hovered ? ui.colours.accent : ui.colours.warning, ui.px(3));
  } else {
    fill(box, tint(colour, hovered ? 0.4F : 0.18F), ui.px(3));
    draw_icon(ui, box, colour, Icon::check);
  }
}

void draw_counts(const Context& ui, Rect& row, const Step& stop) {
  const auto put = [&](ImU32 colour, const std::string& text) {
    draw_text(ui.fonts.small, row.cut_right(text_width(ui.fonts.small, text) + ui.px(5)), colour,
              text, Align::right);
  };
  if (stop.switched_off()) {
    put(ui.colours.warning, "off");
  }
  if (stop.edits.removed > 0) {
    put(ui.colours.removed, fmt::format("−{}", stop.edits.removed));
  }
  if (stop.edits.added > 0) {
    put(ui.colours.added, fmt::format("+{}", stop.edits.added));
  }
}

void describe_switch(const Frame& frame, const Step& stop) {
  const bool on = stop.switched_off();
  const Outcome<LoweringOptions> switched =
      switch_pass(frame.get<Steps>().lowering, frame.get<Files>().target(), stop.name, on);
  if (switched) {
    tooltip(frame.ui, on ? "Switch this pass on" : "Switch this pass off");
  } else {
    tooltip(frame.ui, on ? "This pass must stay off" : "This pass must stay on",
            switched.failure().message());
  }
}

void describe(const Frame& frame, const Step& stop) {
  const Context& ui = frame.ui;
  std::string verdict;
  for (const StopMark& mark : frame.registry.all<StopMark>()) {
    verdict += mark.hint(frame, stop);
  }
  if (stop.pass == nullptr) {
    if (!verdict.empty()) {
      tooltip(ui, stop.name, verdict);
    }
  } else if (stop.applies_pass() && stop.idle()) {
    tooltip(ui, fmt::format("`{}` has nothing to do here.", stop.name),
            fmt::format("It acts on {}.", stop.pass->trigger));
  } else {
    tooltip(ui, fmt::format("`{}`{}", stop.name, stop.foreign ? ", added from another target" : ""),
            fmt::format("{}{}{}", stop.pass->summary, verdict.empty() ? "" : "\n\n", verdict));
  }
}

void draw_stop(const Frame& frame, const Rows& rows, size_t index) {
  const Context& ui = frame.ui;
  const Step& stop = frame.get<Steps>().stops()[index];
  const bool selected = index == frame.get<Steps>().stop_index();
  const bool hovered = rows.hovered() == index;
  Rect row = rows.box(index).inset(ui.px(5), ui.px(1));
  if (selected || hovered) {
    fill(row, selected ? tint(ui.colours.selection, 0.75F) : ui.colours.hover, ui.px(5));
  }
  const Rect place = row.cut_left(ui.px(30));
  const bool on_switch = hovered && stop.pass != nullptr && place.contains(ImGui::GetMousePos());
  draw_switch(ui, place, stop, on_switch);
  row.cut_right(ui.px(2));
  for (const StopMark& mark : frame.registry.all<StopMark>()) {
    mark.draw(frame, row, stop);
  }
  row.cut_right(ui.px(3));
  // In a narrow list the name comes first.
  const Font& font = selected ? ui.fonts.strong : ui.fonts.text;
  if (row.width() > std::min(text_width(font, stop.name), ui.px(130)) + ui.px(46)) {
    draw_counts(ui, row, stop);
  }
  draw_text(font, row, stop.idle() && !selected ? ui.colours.faint : ui.colours.text, stop.name);
  if (on_switch) {
    describe_switch(frame, stop);
  } else if (hovered) {
    describe(frame, stop);
  }
  if (rows.clicked() == index) {
    frame.send(on_switch ? Command(SwitchPass{stop.name, stop.switched_off()})
                         : Command(GoToStep{stop.name}));
  }
}

}  // namespace

void StepsPanel::draw(const Frame& frame, Rect area, Rect /*tools*/) {
  const Context& ui = frame.ui;
  Rect header = header_bar(ui, area).inset(ui.px(6), 0);
  action_icon(frame, header.cut_right(ui.px(26)), Icon::plus, "Add a pass from another target…");
  draw_text(ui.fonts.strong, header.inset(ui.px(7), 0), ui.colours.text, "Steps");
  if (explain_missing_steps(frame, area)) {
    return;
  }
  if (frame.get<Steps>().outdated()) {
    draw_banner(ui, area, ui.colours.warning,
                "These are the steps of the last text that compiled.");
  } else if (frame.get<Steps>().lowered()->plan.failure) {
    draw_banner(ui, area, ui.colours.error, "The step after these failed. Problems says why.");
  }
  area.cut_top(ui.px(5));
  // The rows close up a little to spare the user a scroll bar.
  const size_t count = frame.get<Steps>().stops().size();
  const float height =
      std::clamp(std::floor(area.height() / static_cast<float>(count)), ui.px(21), ui.px(26));
  const Rows rows("steps", area, count, height);
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    draw_stop(frame, rows, index);
  }
  if (selected_.changed({frame.get<Steps>().stop_index(), area.height(), height})) {
    rows.reveal(frame.get<Steps>().stop_index());
  }
}

}  // namespace shadestep::ui
