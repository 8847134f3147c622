// What the user can ask of the debugger.

#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>

#include "compiler/tree/node.h"
#include "renderer/hazards/hazard.h"
#include "renderer/history/touch.h"
#include "renderer/trace/travel.h"

namespace shadestep::ui {

// Lines count from 0 in the user's joined text.
struct Pick {
  Stage stage = Stage::fragment;
  std::array<uint32_t, 3> at{};

  bool operator==(const Pick&) const = default;
};
// The same with one of the pixel's fragments, as a history names it.
struct PickFromHistory {
  history::InvocationPick pick;
};
// One of several fragments or instances.
struct ChooseRecording {
  size_t index = 0;
};
struct ChooseFrame {
  size_t index = 0;
};
struct Travel {
  trace::Stride stride = trace::Stride::into;
  trace::Direction direction = trace::Direction::forward;
};
// To the next breakpoint, or to the end.
struct Continue {
  trace::Direction direction = trace::Direction::forward;
};
struct Seek {
  size_t position = 0;
};
// To where the name first gets a value, in each recording that comes before the next command.
struct SeekName {
  std::string name;
};
// The cursor is the line that was clicked last. Clicking also selects the node there.
struct PlaceCursor {
  uint32_t line = 0;
  Node node;
};
struct RunToCursor {};
// With no hit count it removes the breakpoint; 0 stops on every arrival.
struct SetBreakpoint {
  uint32_t line = 0;
  std::optional<uint32_t> hit;
};
struct ToggleBreakpointAtCursor {};
// Keeps the present recording, to compare later ones with it.
struct PinRecording {
  bool on = true;
};
struct GoToDifference {};
struct GoToNonFinite {};
// Shows the selected node across the whole picture: its value, or how often it ran.
struct MapSelection {
  bool visits = false;
};
// Traces a hazard's invocation in the source of the open call, and stands where it happened.
struct GoToHazard {
  Stage stage = Stage::compute;
  // It keeps its nodes alive. They may be of another check of the same text, so go by their spans.
  std::shared_ptr<const hazards::Hazard> hazard;
  bool other_side = false;  // Of a race.
};
// Traces an invocation, and stands at the position that `find` gives in its recording.
struct GoToStop {
  std::array<uint32_t, 3> here{};  // As an Occurrence has it.
  std::function<std::optional<size_t>(const trace::EventLog&)> find;
  Stage stage = Stage::compute;
  bool in_source = false;  // It waits for a recording of that step.
};
struct CloseSurvey {};

class Debugger;

struct DebugCommand
    : std::variant<Pick, PickFromHistory, ChooseRecording, ChooseFrame, Travel, Continue, Seek,
                   SeekName, PlaceCursor, RunToCursor, SetBreakpoint, ToggleBreakpointAtCursor,
                   PinRecording, GoToDifference, GoToNonFinite, MapSelection, GoToHazard, GoToStop,
                   CloseSurvey> {
  using Owner = Debugger;
  using variant::variant;
};

}  // namespace shadestep::ui
