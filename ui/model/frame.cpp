#include "ui/model/frame.h"

#include "ui/shell/actions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {

bool explain_missing_steps(const Frame& frame, Rect area) {
  if (frame.model.lowered() != nullptr) {
    return false;
  }
  const Compiled& compiled = frame.model.results().compiled;
  if (!compiled.text) {
    empty_state(frame.ui, area, "Compiling…", "");
  } else if (compiled.failure) {
    empty_state(frame.ui, area, "Nothing to lower", compiled.failure->message());
  } else {
    // A wide pane has room for all of the first, which the list may have to cut short.
    const std::vector<Problem>& problems = frame.model.problems();
    const auto first = std::ranges::find(problems, Severity::error, &Problem::severity);
    const bool roomy = first != problems.end() && area.width() > frame.ui.px(330);
    empty_state(frame.ui, area, "The shader has errors",
                (roomy ? first->place + ": " + first->message + "\n\n" : "") +
                    "Problems lists them, and F8 goes to each.");
  }
  return true;
}

bool explain_held_run(const Frame& frame, Rect area) {
  if (frame.model.state().held) {
    empty_state(frame.ui, area, "Not run yet",
                "These edits were restored, and may be what stopped the window. Ctrl+R runs them.");
  }
  return frame.model.state().held;
}

void action_button(const Frame& frame, std::string_view name) {
  const bool roomy = ImGui::GetWindowWidth() > frame.ui.px(430);
  if (button(frame.ui, (roomy ? hint_for(name) : std::string(name)).c_str())) {
    frame.send(action_named(name).command(frame.model));
  }
}

void node_tooltip(const Context& ui, const Program& program, Node node, std::string_view why) {
  const std::string type = node_type(node);
  const std::string what = node_title(program, node) + (type.empty() ? "" : ": `" + type + "`");
  if (!why.empty()) {
    tooltip(ui, why, what);
  } else if (!type.empty()) {
    tooltip(ui, "", what);
  }
}

}  // namespace shadestep::ui
