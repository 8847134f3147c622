// The graph without its drawing: the function on show, the cursor in it, what the selection lights
// up, and the traced invocation's path. It works only while its pane is on show.

#pragma once

#include "compiler/graph/edge_counters.h"
#include "ui/debugger/debugger.h"
#include "ui/graph/graph_work.h"

namespace shadestep::ui {

class Graphs;

constexpr PaneId graph_pane{Dock::code, "Graph"};

// Elsewhere these keys step.
constexpr bool pans_graph(Chord chord) {
  return chord.alt && chord.shift && !chord.ctrl && chord.key >= Key::right && chord.key <= Key::up;
}

struct GraphPlace {
  size_t block = 0;
  std::optional<size_t> row;  // None for its title.

  bool operator==(const GraphPlace&) const = default;
};

struct ShowFunction {
  using Owner = Graphs;
  std::string name;
};
struct MoveInGraph {
  using Owner = Graphs;
  enum class By : uint8_t { row, block, function } by = By::row;
  int direction = 1;
};
// Puts the cursor there, and selects what it came from.
struct PointInGraph {
  using Owner = Graphs;
  std::optional<GraphPlace> place;
};
// At the cursor, goes into the function that is called, or unfolds or folds the block.
struct OpenInGraph {
  using Owner = Graphs;
};
struct ShowPath {
  using Owner = Graphs;
  bool on = true;
};

struct PathRequest {
  TraceRequest traced;
  std::shared_ptr<const trace::Trace> trace;
  size_t recording = 0;

  bool operator==(const PathRequest&) const = default;
};

struct CountedPath {
  PathRequest request;
  Outcome<graph::PathCounts> counts;
};

// What is known of the path through the graph on show.
struct PathView {
  const graph::PathCounts* counts = nullptr;
  std::string note;  // Whose it is, or why there are no counts.
  bool failed = false;
};

class Graphs final : public Feature {
 public:
  explicit Graphs(Model& model);

  bool update() override;
  bool busy() const override { return drawer_.busy() || counter_.busy(); }
  std::optional<Activity> activity() const override;
  void cancel() override;
  void shader_opened() override;
  void shut_down() override;

  void on(const ShowFunction& command);
  void on(const MoveInGraph& command);
  void on(const PointInGraph& command);
  void on(const OpenInGraph& command);
  void on(const ShowPath& command);

  // The newest, which may be older than the state.
  const std::shared_ptr<const DrawnGraph>& drawn() const { return drawn_; }
  // Whether it is of the step on show.
  bool is_current() const;
  const std::optional<GraphPlace>& cursor() const { return cursor_; }
  bool is_lit(const graph::FlowRow& row) const;
  // The cursor, or else the first row that is lit.
  std::optional<GraphPlace> focus() const;
  // Grows when the pane should bring that into view.
  uint64_t focus_serial() const { return focus_serial_; }
  bool shows_statements() const;
  bool shows_path() const { return debugger_.other_pane && debugger_.pick(); }
  PathView path() const;

  std::optional<bool> statements;  // Unless the user has chosen, it goes by what the step holds.
  bool changes = true;

 private:
  bool has_graph() const { return drawn_ && !drawn_->failure; }
  GraphRequest request() const;
  bool follow_selection();
  void go_to_lit();
  bool is_of_graph(const TraceRequest& traced) const;

  Steps& steps_ = model_.get<Steps>();
  Debugger& debugger_ = model_.get<Debugger>();
  std::string function_;
  std::set<uint32_t> unfolded_;
  Watch<GraphSubject> subject_;
  std::shared_ptr<const DrawnGraph> drawn_;
  std::optional<GraphPlace> cursor_;
  Watch<std::pair<uint64_t, std::shared_ptr<const GraphedStep>>> lit_for_;
  uint64_t followed_selection_ = 0;
  std::vector<bool> lit_;     // For each line of the listing.
  bool wants_focus_ = false;  // Once the graph that was asked for is here.
  uint64_t focus_serial_ = 0;
  std::optional<CountedPath> counted_;
  Worker<GraphRequest, std::shared_ptr<const DrawnGraph>> drawer_;
  Worker<PathRequest, CountedPath> counter_;
};

}  // namespace shadestep::ui
