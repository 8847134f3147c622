#include "ui/shell/code_panel.h"

#include "ui/shell/actions.h"
#include "ui/steps/explanation.h"
#include "ui/widgets/panes.h"

namespace shadestep::ui {

void CodePanel::draw_step(const Frame& frame, Rect area, Rect tools) {
  const Step& stop = frame.model.stop();
  draw_explanation(frame, area);
  if (stop.is_source()) {
    output_.draw_wgsl(frame, area);
  } else if (stop.is_output()) {
    const auto [wgsl, written] = split(frame.ui, "wgsl|output", area, Axis::across, wgsl_share_);
    output_.draw_wgsl(frame, wgsl);
    output_.draw_written(frame, written, stop);
  } else if (stop.idle()) {
    draw_idle_pass(frame, area);
  } else {
    diff_.draw(frame, area, tools);
  }
}

void CodePanel::draw(const Frame& frame, Rect area) {
  const CodeTab current = frame.view().code;
  std::vector<Tab> tabs;
  for (const std::string_view name :
       {"Diff", "Source", "Tree", "Output", "Debug", "Discard lab", "Layout lab"}) {
    tabs.push_back({name, hint_for(name)});
  }
  const TabBar bar = tab_bar(frame.ui, area, tabs, static_cast<size_t>(current), 170);
  if (bar.clicked == static_cast<size_t>(CodeTab::source)) {
    frame.send(ShowSource{});
  } else if (bar.clicked) {
    frame.show(&View::code, static_cast<CodeTab>(*bar.clicked));
  }
  if (current == CodeTab::source) {
    source_.draw(frame, area, bar.spare);
  } else if (current == CodeTab::layout) {
    layout_.draw(frame, area, bar.spare);
  } else if (explain_missing_steps(frame, area) ||
             (current == CodeTab::lab && explain_held_run(frame, area))) {
    return;
  } else if (current == CodeTab::diff) {
    draw_step(frame, area, bar.spare);
  } else if (current == CodeTab::tree) {
    tree_.draw(frame, area, bar.spare);
  } else if (current == CodeTab::debug) {
    std::ranges::move(debug_.draw(frame.ui, area, frame.model.debugger()),
                      std::back_inserter(frame.commands));
  } else if (current == CodeTab::lab) {
    lab_.draw(frame, area, bar.spare);
  } else {
    output_.draw(frame, area, bar.spare);
  }
}

}  // namespace shadestep::ui
