// Where the debugger meets the rest of the model.

#include "ui/debugger/debugger.h"
#include "ui/model/model.h"

namespace shadestep::ui {

void Model::on(const DebugCommand& command) {
  if (state_.view.code != CodeTab::debug || std::holds_alternative<Pick>(command) ||
      std::holds_alternative<MapSelection>(command) ||
      std::holds_alternative<FindHazards>(command)) {
    state_.view.side = SideTab::trace;
  }
  state_.view.code = CodeTab::debug;
  if (const auto* cursor = std::get_if<PlaceCursor>(&command);
      cursor != nullptr && debugger_->recorded() &&
      debugger_->recorded()->request.subject.setup.lowered.get() == lowered()) {
    on(Select{cursor->node});
  }
  if (std::holds_alternative<GoToHazard>(command)) {
    on(GoToStep{"source"});  // Where hazards are looked for.
  }
  // A shader that was opened just now must not clear what is asked of it here.
  debugger_->update(workspace_.shader(), nullptr, false);
  debugger_->apply(command);
}

bool Model::update_debugger() {
  const std::optional<Rendered>& rendered = results().rendered;
  const bool on_show = state_.view.code == CodeTab::debug || state_.view.side == SideTab::trace;
  return debugger_->update(workspace_.shader(), rendered ? &*rendered : nullptr, on_show);
}

}  // namespace shadestep::ui
