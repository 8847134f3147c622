// From the text in the window to every step of its lowering. It runs on a worker.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/check.h"
#include "renderer/plan/plan.h"
#include "ui/steps/step_view.h"

namespace shadestep::ui {

// The text at one revision, checked.
struct CheckedText {
  uint64_t revision = 0;
  std::shared_ptr<const Source> source;
  Checked checked;
  double milliseconds = 0;
};

struct EditCount {
  uint32_t added = 0;  // A replacement counts as one of each.
  uint32_t removed = 0;
};

struct Lowered {
  std::shared_ptr<const CheckedText> text;
  PlanRequest request;
  Plan plan;
  std::vector<EditCount> counts;  // One for each step that is `source` or a pass.
  double milliseconds = 0;

  size_t last_pass() const { return counts.size() - 1; }
};

struct CompileRequest {
  uint64_t shader = 0;  // Counts the shaders that have been opened.
  uint64_t revision = 0;
  std::shared_ptr<const Source> source;
  LoweringOptions options;
  Scene scene;
  std::string step;  // Its view is prepared too.

  // Whether both lead to the same plan, given the same text.
  bool same_choices(const CompileRequest& other) const;
  bool operator==(const CompileRequest& other) const {
    return revision == other.revision && same_choices(other);
  }
};

struct Compiled {
  uint64_t shader = 0;
  std::shared_ptr<const CheckedText> text;
  // Of the last text that could be lowered, which may be none.
  std::shared_ptr<const Lowered> lowered;
  std::optional<Failure> failure;  // Why a valid text has no steps.
  bool abandoned = false;          // It was told to stop before it had lowered the text.
  std::optional<size_t> prepared_step;
  std::shared_ptr<const StepView> prepared_view;
};

class Compiler {
 public:
  Compiled compile(const CompileRequest& request, const std::function<bool()>& should_stop);

 private:
  Compiled last_;
  CompileRequest lowered_for_;
};

}  // namespace shadestep::ui
