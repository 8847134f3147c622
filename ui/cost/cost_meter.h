// Keeps the costs in step with the shader, and remembers those of a pinned edit.

#pragma once

#include "renderer/cost/cost_table.h"
#include "ui/cost/cost_work.h"
#include "ui/preview/preview.h"

namespace shadestep::ui {

class CostMeter;

constexpr PaneId cost_pane{Dock::list, "Cost"};

// If these very costs are pinned already, it takes the pin away.
struct PinCosts {
  using Owner = CostMeter;
};

class CostMeter final : public Feature {
 public:
  using Feature::Feature;

  bool update() override;
  bool busy() const override { return code_worker_.busy() || run_worker_.busy(); }
  std::optional<Activity> activity() const override;
  void cancel() override;
  void stand_still() override;
  void shader_opened() override;
  void shut_down() override;

  void on(const PinCosts& command);

  // The newest of each part, which may be of an earlier text or of other inputs.
  const cost::Costs& costs() const { return costs_; }
  const std::shared_ptr<const DriverTexts>& texts() const { return texts_; }
  struct Current {
    bool texts = false;
    bool code = false;
    bool lines = false;
    bool times = false;

    bool operator==(const Current&) const = default;
  };
  const Current& current() const { return current_; }
  // Why no machine code is on its way, and why no run is. Each is empty if one is, or has come.
  const std::string& why_no_code() const { return why_no_code_; }
  const std::string& why_no_runs() const { return why_no_runs_; }

  // One for each step that runs.
  std::span<const cost::CostRow> step_rows() const { return step_rows_; }
  const cost::CostRow* row_of(const Step& step) const;
  std::span<const cost::CostRow> call_rows() const { return call_rows_; }
  bool is_pinned() const { return pinned_.has_value(); }
  // Whether nothing has changed since.
  bool is_at_pin() const { return pinned_ && pin_is_current_; }

  bool unasked = true;  // Instructions beside the steps, and counts in the margin.
  bool shows_calls = false;
  std::optional<cost::InstructionKind> explained_kind;

 private:
  void ask_for_code(bool wanted);
  void ask_for_runs(bool wanted);
  bool take_news();
  void list_rows();

  Steps& steps_ = model_.get<Steps>();
  Preview& preview_ = model_.get<Preview>();
  cost::Costs costs_;
  std::shared_ptr<const DriverTexts> texts_;
  Current current_;
  std::string why_no_code_;
  std::string why_no_runs_;
  std::vector<cost::CostRow> step_rows_;
  std::vector<cost::CostRow> call_rows_;
  Watch<std::shared_ptr<const Lowered>> listed_for_;
  std::optional<cost::Costs> pinned_;
  bool pin_is_current_ = false;  // What is still being measured then joins it.
  std::shared_ptr<const Lowered> pinned_at_;
  Scene pinned_scene_;
  std::optional<uint64_t> cancelled_;  // The preview's serial when the user cancelled.
  Watch<uint64_t> pictured_;
  std::optional<Outcome<cost::CallPipeline>> pipeline_;  // Of the picture on show.
  CodeRequest code_asked_;
  RunRequest runs_asked_;

  CostWork work_{preview_.step_renderer()};
  Worker<CodeRequest, CodeNews> code_worker_{std::bind_front(&CostWork::measure_code, &work_),
                                             model_.wake()};
  Worker<RunRequest, RunNews> run_worker_{std::bind_front(&CostWork::measure_runs, &work_),
                                          model_.wake()};
};

}  // namespace shadestep::ui
