// The step on show beside another that the user has chosen, its base.

#pragma once

#include "ui/steps/steps.h"

namespace shadestep::ui {

struct ComparisonRequest {
  static constexpr bool outdates_older = true;

  std::shared_ptr<const Lowered> lowered;
  size_t earlier = 0;  // In its list of steps.
  size_t later = 0;
  DiscardMode discard = DiscardMode::kill;

  bool operator==(const ComparisonRequest&) const = default;
  const Step& step(bool after) const { return lowered->plan.steps[after ? later : earlier]; }
};

struct ComparedSteps {
  ComparisonRequest request;
  std::optional<Failure> failure;
  // Steps in two languages have no rows. The side of a driver's step is empty.
  std::shared_ptr<const StepView> view;
  Printed written_from;  // The tree behind a side that is no tree.
};

// Trees are compared by their nodes, through the passes between them, and SPIR-V by its text.
ComparedSteps compare_steps(const ComparisonRequest& request);

class StepComparison final : public Feature {
 public:
  explicit StepComparison(Model& model);

  bool update() override;
  bool busy() const override { return worker_.busy(); }
  std::optional<Activity> activity() const override;
  void cancel() override { worker_.cancel(); }

  // The newest, if it is of the present steps. It may be of another pair of them.
  const ComparedSteps* compared() const;
  bool is_current() const { return compared() != nullptr && compared()->request == wanted(); }

 private:
  std::optional<ComparisonRequest> wanted() const;

  const Steps& steps_ = model_.get<Steps>();
  std::optional<ComparedSteps> compared_;
  Worker<ComparisonRequest, ComparedSteps> worker_;
};

// Whether a base has been chosen and is in the list, even if it is the step on show.
bool has_base(const Steps& steps);
// The step on show becomes the base. If there is a base already, there is then none.
void flip_base(Model& model);
// The choices of a base.
std::vector<ListEntry> search_bases(const Model& model, std::string_view query);

}  // namespace shadestep::ui
