#include "renderer/verify/reprint.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/check/check.h"
#include "compiler/pipeline/forms.h"
#include "compiler/print/printer.h"

namespace shadestep {
namespace {

std::optional<Failure> complaint_about(const PassResult& step) {
  const Source printed(std::string(step.name()), to_wgsl(step.program));
  const Checked checked = check(printed);
  if (checked.valid) {
    return std::nullopt;
  }
  const Diagnostic& error =
      *std::ranges::find(checked.diagnostics, Severity::error, &Diagnostic::severity);
  Failure failure(FailureKind::internal,
                  fmt::format("the step '{}' is not valid WGSL: {}", step.name(), error.message));
  failure.diagnostic.labels.push_back(
      {{},
       fmt::format("its line {} is: {}", printed.place(error.span.begin).line,
                   printed.text(printed.line_at(error.span.begin)))});
  return failure;
}

}  // namespace

std::optional<InvalidStep> find_invalid_step(const Plan& plan) {
  for (const Step* step : plan.steps_that_run()) {
    for (const PlannedStage& stage : plan.stages) {
      std::optional<Failure> failure;
      if (step->is_source() || (step->applies_pass() && stage.at(step->tree).changed)) {
        failure = complaint_about(stage.at(step->tree));
      }
      if (!failure && step->applies_pass() && step->tree < stage.lowering.steps.size()) {
        const PassResult& after = stage.at(step->tree);
        failure = check_forms(*after.pass, stage.at(step->tree - 1).program, after.program,
                              stage.lowering.options.target);
      }
      if (failure) {
        return InvalidStep{step->run, *failure};
      }
    }
  }
  return std::nullopt;
}

}  // namespace shadestep
