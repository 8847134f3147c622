// Looks for the frame's hazards in the background, lists them under Problems, and leads from each
// to its invocation in the debugger.

#pragma once

#include "renderer/findings/frame_search.h"
#include "ui/editor/problems.h"
#include "ui/findings/searched_frame.h"
#include "ui/preview/background_turns.h"

namespace shadestep::ui {

class HazardWatch;

// Selects its call, and goes to its invocation and moment, or to its line if it has none.
struct FollowHazard {
  using Owner = HazardWatch;
  size_t index = 0;  // In HazardWatch::found.
  bool other_side = false;

  bool operator==(const FollowHazard&) const = default;
};
// The one that is selected or on the caret's line, or else the one after the last.
struct FollowNextHazard {
  using Owner = HazardWatch;
};

constexpr Chord next_hazard_key = alt('N');

class HazardWatch final : public Feature {
 public:
  explicit HazardWatch(Model& model);

  bool update() override;
  bool busy() const override { return worker_.busy(); }
  std::optional<Activity> activity() const override;
  void cancel() override;
  void stand_still() override { turns_.hold(true); }
  void shader_opened() override;
  void shut_down() override;

  void on(const FollowHazard& command);
  void on(const FollowNextHazard& command);

  // Each place once. They stay up while the search is done again.
  const std::vector<findings::FoundHazard>& found() const { return shown_.found; }
  // How many searches have been asked for.
  uint64_t searches() const { return searches_; }

  bool unasked = true;  // Whether it searches before FollowNextHazard asks.

 private:
  enum class SearchState : uint8_t { due, searching, done, cancelled };

  struct HazardRequest {
    static constexpr bool outdates_older = true;

    uint64_t serial = 0;
    Setup setup;  // With no runner, it only ends the search before.
    Machine machine;

    bool operator==(const HazardRequest& other) const { return serial == other.serial; }
  };

  struct HazardNews {
    uint64_t serial = 0;
    bool is_complete = false;
    std::vector<findings::FoundHazard> found;
    std::vector<CallRun> runs;  // One for each of those. None in a lone shader.
    std::vector<std::string> gaps;
    uint32_t calls_done = 0;
    uint32_t calls = 0;
    bool has_run = false;
    Clock clock;
  };

  // It runs on the worker.
  void search(const HazardRequest& request, const Progress<HazardNews>& progress);

  void follow_frame();
  void give_up(SearchState next);
  bool may_start() const;
  bool take();
  std::string status() const;
  void list();
  void arrive();
  std::optional<FollowHazard> pointed_at() const;

  Files& files_ = model_.get<Files>();
  Steps& steps_ = model_.get<Steps>();
  Preview& preview_ = model_.get<Preview>();
  Problems& problems_ = model_.get<Problems>();
  std::shared_ptr<StepRenderer> renderer_ = preview_.step_renderer();

  Watch<uint64_t> shader_, revision_;
  Watch<Setup> setup_;  // That `frame_` was made of.
  std::optional<SearchedFrame> frame_;
  SearchState state_ = SearchState::due;
  uint64_t serial_ = 0;
  uint64_t searches_ = 0;
  std::pair<uint32_t, uint32_t> calls_done_;
  HazardNews shown_;
  Watch<std::tuple<uint64_t, const CheckedText*, std::string>> listed_for_;
  std::vector<FollowHazard> rows_;  // Where each of its rows under Problems leads.
  std::optional<FollowHazard> followed_;
  bool is_on_its_way_ = false;  // There, once the call has been opened.
  BackgroundTurns turns_;
  Worker<HazardRequest, HazardNews> worker_;
};

}  // namespace shadestep::ui
