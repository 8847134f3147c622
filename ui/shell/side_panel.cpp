#include "ui/shell/side_panel.h"

#include "ui/debugger/debug_panes.h"
#include "ui/shell/actions.h"
#include "ui/widgets/panes.h"

namespace shadestep::ui {

void SidePanel::draw(const Frame& frame, Rect area) {
  const SideTab current = frame.view().side;
  std::vector<Tab> tabs;
  for (const std::string_view name : {"Layout", "Inputs", "Data", "Trace"}) {
    tabs.push_back({name, hint_for(name)});
  }
  const TabBar bar = tab_bar(frame.ui, area, tabs, static_cast<size_t>(current), 30);
  if (bar.clicked) {
    frame.show(&View::side, static_cast<SideTab>(*bar.clicked));
  }
  if (current != SideTab::layout && current != SideTab::inputs &&
      explain_missing_steps(frame, area)) {
    return;
  }
  if (current != SideTab::layout && explain_held_run(frame, area)) {
    return;
  }
  switch (current) {
    case SideTab::layout:
      layout_.draw_compact(frame, area, bar.spare);
      break;

    case SideTab::inputs:
      inputs_.draw(frame, area, bar.spare);
      break;

    case SideTab::data:
      data_.draw(frame, area, bar.spare);
      break;

    case SideTab::trace:
      std::ranges::move(draw_debug_side(frame.ui, area, frame.model.debugger()),
                        std::back_inserter(frame.commands));
      break;
  }
}

}  // namespace shadestep::ui
