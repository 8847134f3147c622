// The debugger without its drawing: what is picked, where the user stands in its recording, and the
// survey on show. It follows the step, the text and the inputs by itself.

#pragma once

#include <map>
#include <string>
#include <unordered_set>

#include "renderer/trace/moment.h"
#include "renderer/trace/travel.h"
#include "ui/debugger/debug_work.h"
#include "ui/preview/preview.h"

namespace shadestep::ui {

constexpr PaneId debug_pane{Dock::code, "Debug"};
constexpr PaneId trace_pane{Dock::side, "Trace"};
constexpr PaneId workgroup_pane{Dock::side, "Workgroup"};

// That pane, beside the traced code.
inline Command show_workgroup() {
  return in_order({ShowPane{debug_pane}, ShowPane{workgroup_pane}});
}

// The latest values of a line.
struct LineValues {
  std::string text;
  bool has_non_finite = false;
};

// What follows from the position.
struct PausedState {
  uint32_t event = 0;
  trace::Moment moment;
  size_t frame = 0;                        // The one whose variables are on show.
  std::map<uint32_t, LineValues> remarks;  // For each shown line.
  uint64_t serial = 0;  // Grows with each move, so that a pane knows when to scroll.
};

struct Pinned {
  Recorded recorded;
  size_t index = 0;
  std::optional<trace::Divergence> divergence;  // From the present recording.
};

class Debugger final : public Feature {
 public:
  explicit Debugger(Model& model);

  void on(const DebugCommand& command);
  // The device is used only while one of its panes is on show.
  bool update() override;
  bool busy() const override { return tracer_.busy() || surveyor_.busy(); }
  std::optional<Activity> activity() const override {
    return busy() ? std::optional(Activity{0, "Tracing"}) : std::nullopt;
  }

  const std::optional<DebuggedStep>& subject() const { return subject_; }
  const std::optional<Pick>& pick() const { return pick_; }
  // Counts the times that the user has picked, other than from a history.
  uint64_t picks() const { return picks_; }
  const std::optional<Recorded>& recorded() const { return recorded_; }
  // None until something has been recorded. The five after it need one.
  const trace::EventLog* recording() const;
  size_t recording_index() const { return index_; }
  size_t position() const { return position_; }
  const PausedState& paused_state() const { return paused_state_; }
  const std::unordered_set<uint32_t>& unreached_lines() const { return unreached_lines_; }
  const std::vector<uint32_t>& quad_events() const { return quad_events_; }

  // The first event whose value has a NaN or an infinity.
  std::optional<uint32_t> first_non_finite() const { return first_non_finite_; }
  const std::optional<PlaceCursor>& cursor() const { return cursor_; }
  // From a line to its hit count.
  const std::map<uint32_t, uint32_t>& breakpoints() const { return breakpoints_; }
  const std::optional<Pinned>& pinned() const { return pinned_; }
  // The one that was gone to last, if any was.
  const std::shared_ptr<const hazards::Hazard>& hazard() const { return hazard_; }
  bool shows_other_side() const { return shows_other_side_; }
  // Counts the times that the user has gone to one.
  uint64_t hazard_visits() const { return hazard_visits_; }
  std::optional<Question> question() const { return question_; }
  const std::optional<Surveyed>& surveyed() const { return surveyed_; }
  bool shows_pick() const { return model_.shows(debug_pane) || shows_other_pane(); }

  // It draws the picked invocation too. While it is on show, picking does not leave it.
  std::optional<PaneId> other_pane;

 private:
  void on(const Pick& command);
  void on(const PickFromHistory& command);
  void on(const ChooseRecording& command);
  void on(const ChooseFrame& command);
  void on(const Travel& command);
  void on(const Continue& command);
  void on(const Seek& command) { stand_at(command.position); }
  void on(const SeekName& command);
  void on(const PlaceCursor& command);
  void on(const RunToCursor& command);
  void on(const SetBreakpoint& command);
  void on(const ToggleBreakpointAtCursor& command);
  void on(const PinRecording& command);
  void on(const GoToDifference& command);
  void on(const GoToNonFinite& command);
  void on(const MapSelection& command);
  void on(const GoToHazard& command);
  void on(const GoToStop& command);
  void on(const CloseSurvey& command);

  bool shows_other_pane() const { return other_pane && model_.shows(*other_pane); }
  void follow_shader();
  void take(Recorded recorded);
  void seek_fragment();
  void seek_destination();
  void seek_name();
  void adopt_recording();
  void stand_at(size_t position);
  void ask_survey();

  Watch<uint64_t> shader_;
  std::optional<DebuggedStep> subject_;
  std::optional<Pick> pick_;
  uint64_t picks_ = 0;
  std::optional<history::InvocationPick> sought_fragment_;
  Span focus_;
  std::optional<Recorded> recorded_;
  size_t index_ = 0;
  size_t position_ = 0;
  std::shared_ptr<const hazards::Hazard> hazard_;
  bool shows_other_side_ = false;
  uint64_t hazard_visits_ = 0;
  std::optional<GoToStop> destination_;  // Where to stand in the next recording.
  std::string sought_name_;
  PausedState paused_state_;
  std::unordered_set<uint32_t> unreached_lines_;
  std::vector<uint32_t> quad_events_;
  std::optional<uint32_t> first_non_finite_;
  std::optional<PlaceCursor> cursor_;
  std::map<uint32_t, uint32_t> breakpoints_;
  std::optional<Pinned> pinned_;
  std::optional<Question> question_;
  std::optional<SurveyRequest> mapped_;
  std::optional<Surveyed> surveyed_;

  Worker<TraceRequest, Recorded> tracer_;
  Worker<SurveyRequest, Surveyed> surveyor_;
};

}  // namespace shadestep::ui
