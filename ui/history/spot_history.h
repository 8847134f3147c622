// The history of the texel or element that was picked, and going to the calls and invocations in
// it. It follows the step, the text and the inputs, as the debugger does.

#pragma once

#include "ui/debugger/debugger.h"
#include "ui/frame/calls.h"
#include "ui/history/frame_spot.h"
#include "ui/history/history_rows.h"

namespace shadestep::ui {

class SpotHistory;

// Of the preview's picture. Where the open call has nothing there, it leads on to the writer.
struct PickPixel {
  using Owner = SpotHistory;
  uint32_t x = 0;
  uint32_t y = 0;
};
// In the Data pane, which stays on show.
struct PickData {
  using Owner = SpotHistory;
  FrameSpot spot;
};
// Selects the call that last wrote there, after its last pass. It then marks an element under Data,
// or traces what wrote a texel. The scene may have been changed just now.
struct GoToSpot {
  using Owner = SpotHistory;
  std::string resource;
  std::string call;  // After which to look, as find_call takes it. Empty for the frame's end.
  std::optional<std::array<uint32_t, 3>> texel;
  std::string element;  // Its path. If that names none, it is the word at `offset`.
  uint64_t offset = 0;
};
// Selects the row's call, in its frame, and traces its invocation.
struct FollowRow {
  using Owner = SpotHistory;
  size_t row = 0;
};
struct FollowWriter {
  using Owner = SpotHistory;
};
// To the next invocation that can be traced.
struct MoveInHistory {
  using Owner = SpotHistory;
  int direction = 1;
};
struct CloseHistory {
  using Owner = SpotHistory;
};

class SpotHistory final : public Feature {
 public:
  explicit SpotHistory(Model& model);

  bool update() override;
  bool busy() const override { return worker_.busy() || unanswered().has_value(); }
  std::optional<Activity> activity() const override;
  void cancel() override;
  void shader_opened() override { on(CloseHistory{}); }
  void shut_down() override { worker_.stop(); }

  void on(const PickPixel& command);
  void on(const PickData& command);
  void on(const GoToSpot& command);
  void on(const FollowRow& command);
  void on(const FollowWriter& command);
  void on(const MoveInHistory& command);
  void on(const CloseHistory& command);

  // None while there is nothing worth room on the screen.
  const FrameSpot* spot() const;
  bool is_of_data() const { return is_of_data_; }
  // The last that came, which may be of an earlier spot or state.
  std::span<const HistoryRow> rows() const { return rows_; }
  bool is_current() const;
  // The invocation that the debugger shows.
  std::optional<size_t> traced_row() const;

 private:
  // Where to take the debugger once the history has come.
  enum class Lead : uint8_t { nowhere, open_call, open_call_or_writer, writer };
  struct HistoryRequest {
    Setup setup;
    size_t step = 0;
    FrameSpot spot;

    bool operator==(const HistoryRequest&) const = default;
  };
  struct HistoryAnswer {
    HistoryRequest request;
    std::shared_ptr<const history::History> found;  // None after a failure.
    std::string failure;
    bool is_lone_shader = false;
  };

  void search(const HistoryRequest& request, const Progress<HistoryAnswer>& progress) const;
  std::optional<HistoryRequest> wanted() const;
  std::optional<HistoryRequest> unanswered() const;
  void pick(std::optional<FrameSpot> spot, bool is_of_data, Lead lead);
  void take(HistoryAnswer answer);
  void lead_on(const history::History& found);
  bool is_open(const history::CallTouch& touch) const;
  void follow(const history::CallTouch& touch, std::optional<history::InvocationPick> invocation);
  void follow_debugger();
  void follow_selection();
  void select_writer(const GoToSpot& command);
  void reveal(const FrameSpot& spot);

  Files& files_ = model_.get<Files>();
  Preview& preview_ = model_.get<Preview>();
  Debugger& debugger_ = model_.get<Debugger>();
  std::shared_ptr<StepRenderer> renderer_ = preview_.step_renderer();
  std::optional<FrameSpot> spot_;
  bool is_of_data_ = false;
  bool is_lone_shader_ = false;
  Lead lead_ = Lead::nowhere;
  Watch<CallRun> selected_;
  uint64_t picks_seen_ = 0;              // See Debugger::picks.
  std::function<void()> once_rendered_;  // For when the preview has caught up.
  std::optional<HistoryAnswer> answer_;
  std::vector<HistoryRow> rows_;
  Worker<HistoryRequest, HistoryAnswer> worker_;
};

}  // namespace shadestep::ui
