// The open shader's steps: which one is on show, the passes that are switched, and the selection.

#pragma once

#include <map>

#include "renderer/project/machine.h"
#include "ui/files/files.h"
#include "ui/model/watch.h"
#include "ui/model/worker.h"
#include "ui/steps/link_view.h"
#include "ui/steps/selection.h"
#include "ui/steps/stepping.h"
#include "ui/steps/writing.h"

namespace shadestep::ui {

class Steps;

constexpr PaneId diff_pane{Dock::code, "Diff"};
constexpr PaneId tree_pane{Dock::code, "Tree"};
constexpr PaneId output_pane{Dock::code, "Output"};
constexpr PaneId edits_pane{Dock::list, "Edits"};

struct GoToStep {
  using Owner = Steps;
  std::string name;
};
struct MoveStep {
  using Owner = Steps;
  int direction = 1;
  bool skip_idle = true;
};
struct SwitchPass {
  using Owner = Steps;
  std::string name;
  bool on = true;
};
struct OpenGroup {
  using Owner = Steps;
  StepGroup group = StepGroup::optimiser;
  bool open = true;
};
struct SetTarget {
  using Owner = Steps;
  Target target = Target::vulkan;
};
struct Select {
  using Owner = Steps;
  Node node;                           // Empty for nothing.
  Span span;                           // In place of a node, in a text that has no steps.
  std::shared_ptr<const Linked> link;  // If that is another stage's.
};

class Steps final : public Feature {
 public:
  explicit Steps(Model& model);

  bool update() override;
  bool busy() const override { return compiler_.busy() || writer_.busy(); }
  std::optional<Activity> activity() const override;
  void cancel() override;
  void shader_opened() override;
  void shut_down() override;
  // Lowers the text afresh, with a new process for the device.
  void start_over();
  // Writes the output that only the Edits pane needs. That would slow the picture, so the preview
  // calls this once it has one.
  void write_for_edits();

  void on(const GoToStep& command);
  void on(const OpenGroup& command);
  void on(const MoveStep& command);
  void on(const SwitchPass& command);
  void on(const SetTarget& command);
  void on(const Select& command);

  // The newest of each, which may be older than the text.
  const Compiled& compiled() const { return compiled_; }
  std::span<const Step> all() const { return all_; }
  const std::optional<OutputText>& written() const { return written_; }
  // Grows each time that `compiled` changes.
  uint64_t serial() const { return serial_; }
  bool compiling() const { return compiler_.busy(); }
  // The check of the text as it is now. None while that is under way.
  const CheckedText* checked() const;
  // Whether the steps are of an earlier text, because this one has errors.
  bool outdated() const { return lowered() != nullptr && lowered()->text != compiled_.text; }
  const Selection& selection() const { return selection_; }
  // As the user asked. Its steps are in `all` once they have been made.
  bool is_open(StepGroup group) const;
  // Of the step on show, if that is a pass.
  std::span<const EditLine> edits() const;
  // If it is `link`.
  std::span<const LinkLine> link_edits() const;

  // None until a text has been lowered. The five after it need one.
  const Lowered* lowered() const { return compiled_.lowered.get(); }
  size_t current_index() const { return nearest_step(all_, step); }
  const Step& current() const { return all_[current_index()]; }
  const std::shared_ptr<const StepView>& step_view() const;
  // What the Diff pane compares. It is another at `link`, and at the optimiser's steps, where it
  // is none until it has been written.
  const std::shared_ptr<const StepView>& diff_view() const;
  // The step that the one on show is compared with, in place of the step before. It may be a later
  // one. None if the user has chosen none, or it is the one on show, or the list lacks it now.
  const Step* base_step() const;
  // The step whose output that of `step` is compared with: the base's, or else the one before.
  std::optional<size_t> run_to_compare(const Step& step) const;
  // The step on show, then those that the arrow keys lead to.
  std::array<const Step*, 3> nearby() const;
  // Whether their diffs are ready.
  bool neighbours_ready() const { return neighbours_ready_; }

  LoweringOptions lowering;  // Switched passes, and what the command line fixed.
  Machine machine;
  KeptRunner runner;            // The plan is for its device, and the preview runs on it.
  std::string step = "source";  // By name, so that it survives edits.
  std::string base;             // By name too. Empty to compare each step with the one before.
  bool explanation = true;
  bool shows_idle_passes = false;
  bool shows_respellings = false;  // The edits that only respell a literal, in every pane.
  bool spirv_output = false;       // In place of the target's language.
  float wgsl_share = 0;            // Where the splitter between a step and its output stands.

 private:
  using ViewRequest = std::pair<std::shared_ptr<const Lowered>, size_t>;
  using PreparedView = std::pair<ViewRequest, std::shared_ptr<const StepView>>;

  bool compile();
  void take(Compiled compiled);
  void prepare_views();
  void write_current();
  bool write();
  const LinkView& link_view() const;

  Files& files_ = model_.get<Files>();
  Compiled compiled_;
  std::span<const Step> all_;  // Of `compiled_.lowered`.
  std::optional<OutputText> written_;
  uint64_t serial_ = 0;
  Selection selection_;
  mutable std::map<size_t, std::shared_ptr<const StepView>> views_;
  mutable std::optional<LinkView> link_view_;
  bool neighbours_ready_ = false;
  Watch<uint64_t> revision_;
  bool cancelled_ = false;  // By the user, since the compiler was last asked.
  Worker<CompileRequest, Compiled> compiler_;
  Worker<WriteRequest, OutputText> writer_;
  Worker<ViewRequest, PreparedView> viewer_;
};

// Selects what linking changed, in the file that holds it.
Command show_link_edit(const LinkLine& edit);

// The passes of other targets, each in the group of the targets that have it.
std::vector<ListEntry> search_foreign_passes(const Model& model, std::string_view query);

}  // namespace shadestep::ui
