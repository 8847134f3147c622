#include "ui/shell/features.h"

#include <algorithm>

#include "ui/gallery/gallery.h"

namespace shadestep::ui {
namespace {

// The editor's own are those without Ctrl or Alt, but for the function keys.
bool is_for_editor(Chord chord) { return !chord.ctrl && !chord.alt && chord.key < Key::f1; }

// Left and right step as up and down do, and with Alt all four step from anywhere.
Chord usual_form(Chord chord) {
  if (chord.key >= Key::right && chord.key <= Key::up) {
    chord.alt = false;
    chord.key = chord.key == Key::right || chord.key == Key::down ? Key::down : Key::up;
  }
  return chord;
}

}  // namespace

// Declares and calls a feature's `add_NAME`, so that a feature takes one line here.
#define SHADESTEP_ADD(name)   \
  void add_##name(Registry&); \
  add_##name(parts)

// A feature may include those above it.
static Registry gather_parts() {
  Registry parts;
  SHADESTEP_ADD(files);
  SHADESTEP_ADD(steps);
  SHADESTEP_ADD(tree);
  SHADESTEP_ADD(preview);
  SHADESTEP_ADD(ownpass);
  SHADESTEP_ADD(editor);
  SHADESTEP_ADD(inputs);
  SHADESTEP_ADD(data);
  SHADESTEP_ADD(debugger);
  SHADESTEP_ADD(graph);
  SHADESTEP_ADD(workgroup);
  SHADESTEP_ADD(verify);
  SHADESTEP_ADD(frame);
  SHADESTEP_ADD(findings);
  SHADESTEP_ADD(cost);
  SHADESTEP_ADD(capture);
  SHADESTEP_ADD(history);
  SHADESTEP_ADD(expectations);
  SHADESTEP_ADD(layout);
  SHADESTEP_ADD(replay);
  SHADESTEP_ADD(lessons);
  SHADESTEP_ADD(gallery);
  SHADESTEP_ADD(handout);
  SHADESTEP_ADD(tree_saving);
  SHADESTEP_ADD(shell);
  std::ranges::stable_sort(parts.all<PaneKind>(), {}, &PaneKind::rank);
  std::ranges::stable_sort(parts.all<Action>(), {}, [](const Action& action) {
    return std::tuple(action.menu, action.rank);
  });
  return parts;
}

const Registry& registry() {
  static const Registry parts = gather_parts();
  return parts;
}

void start(Model& model, StartState state, Workspace workspace) {
  for (const Registry::AddFeature add : registry().all<Registry::AddFeature>()) {
    (model.*add)();
  }
  const std::span<const PaneKind> panes = registry().all<PaneKind>();
  std::for_each(panes.rbegin(), panes.rend(), [&](const PaneKind& pane) { model.show(pane.id); });
  Steps& steps = model.get<Steps>();
  steps.lowering = std::move(state.lowering);
  steps.machine = std::move(state.machine);
  steps.step = std::move(state.step);
  if (workspace.shader() == 0) {
    model.apply(OpenExample{});
  } else {
    model.get<Files>().start(std::move(workspace), state.path, std::move(state.opened));
  }
}

const Action* action_for(Chord chord, bool typing) {
  if (chord.key == Key::none || (typing && is_for_editor(chord))) {
    return nullptr;
  }
  // Ctrl+Shift+P opens the palette elsewhere, and `+` is typed with Shift or has its own key.
  if (chord == shifted(ctrl('P')) || chord == shifted(ctrl('='))) {
    chord.shift = false;
  }
  chord = chord == ctrl('+') ? ctrl('=') : chord;
  const std::span<const Action> actions = registry().all<Action>();
  const auto found = std::ranges::find(actions, usual_form(chord), &Action::chord);
  return found != actions.end() ? &*found : nullptr;
}

}  // namespace shadestep::ui
