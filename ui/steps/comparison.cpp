#include "ui/steps/comparison.h"

#include <algorithm>

#include "compiler/link/link.h"
#include "compiler/print/line_diff.h"
#include "ui/steps/shown_edits.h"

namespace shadestep::ui {
namespace {

// The disassembler's margin would take much of half a pane.
CodeText without_margin(const CodeText& code) {
  std::string text;
  for (uint32_t line = 0; line < code.line_count(); ++line) {
    const std::string_view words = code.text(code.line(line));
    text.append(words.substr(std::min(words.find_first_not_of(' '), words.size()))).push_back('\n');
  }
  return {std::move(text), code.language()};
}

Outcome<PrintedStep> compared_side(const ComparisonRequest& request, const Step& step) {
  if (!step.is_output()) {
    return view_steps(request.lowered->plan, step.tree, step.tree).after;
  }
  PrintedStep side;
  if (step.group != StepGroup::machine) {
    OutputText written = write_output({request.lowered, step, request.discard});
    if (written.failure) {
      return *written.failure;
    }
    side.code =
        step.form == StepForm::spirv ? without_margin(written.code) : std::move(written.code);
    side.origins = std::move(written.origins);
  }
  return side;
}

Outcome<StepView> view_with_output(const ComparisonRequest& request) {
  Outcome<PrintedStep> before = compared_side(request, request.step(false));
  Outcome<PrintedStep> after = before ? compared_side(request, request.step(true)) : before;
  if (!after) {
    return after.failure();
  }
  StepView view{&request.lowered->plan.stage_to_show(request.step(true).tree), *std::move(before),
                *std::move(after)};
  if (request.step(false).form == StepForm::spirv && request.step(true).form == StepForm::spirv) {
    ListingDiff diff = diff_listings(view.before.code.text(), view.after.code.text());
    view.rows = std::move(diff.rows);
    view.before.marks = std::move(diff.marks_before);
    view.after.marks = std::move(diff.marks_after);
  }
  return view;
}

}  // namespace

ComparedSteps compare_steps(const ComparisonRequest& request) {
  const Step& later = request.step(true);
  if (later.is_link()) {
    return {.request = request, .view = view_link(*request.lowered->text->linked).diff};
  }
  if (!later.is_output()) {
    return {.request = request,
            .view = std::make_shared<const StepView>(
                view_steps(request.lowered->plan, request.step(false).tree, later.tree))};
  }
  Outcome<StepView> view = view_with_output(request);
  if (!view) {
    return {request, view.failure()};
  }
  Printed written_from = print(view->stage->at(later.tree).program);
  return {request, {}, std::make_shared<const StepView>(*std::move(view)), std::move(written_from)};
}

StepComparison::StepComparison(Model& model)
    : Feature(model),
      worker_(
          [](const ComparisonRequest& request, const Progress<ComparedSteps>& progress) {
            progress.publish(compare_steps(request));
          },
          model.wake()) {}

std::optional<ComparisonRequest> StepComparison::wanted() const {
  const Step* base = steps_.base_step();
  if (base == nullptr) {
    return std::nullopt;
  }
  const auto there = static_cast<size_t>(base - steps_.all().data());
  const size_t here = steps_.current_index();
  return ComparisonRequest{steps_.compiled().lowered, std::min(here, there), std::max(here, there),
                           steps_.machine.discard};
}

bool StepComparison::update() {
  const std::optional<ComparisonRequest> request = wanted();
  if (!request) {
    worker_.take();
    worker_.forget();
    return std::exchange(compared_, std::nullopt).has_value();
  }
  const bool needs_edits = model_.shows(edits_pane) || model_.shows(tree_pane);
  if (model_.shows(diff_pane) || (needs_edits && compares_passes(steps_))) {
    worker_.ask(*request);
  }
  std::optional<ComparedSteps> taken = worker_.take();
  if (!taken) {
    return false;
  }
  compared_ = std::move(taken);
  return true;
}

std::optional<Activity> StepComparison::activity() const {
  return busy() ? std::optional(Activity{40, "Comparing two steps"}) : std::nullopt;
}

const ComparedSteps* StepComparison::compared() const {
  const bool is_of_steps = compared_ && compared_->request.lowered == steps_.compiled().lowered;
  return is_of_steps ? &*compared_ : nullptr;
}

bool has_base(const Steps& steps) {
  return std::ranges::count(steps.all(), steps.base, &Step::name) > 0;
}

void flip_base(Model& model) {
  Steps& steps = model.get<Steps>();
  if (has_base(steps) || steps.all().empty()) {
    return steps.base.clear();
  }
  steps.base = steps.current().name;
  model.tell(Severity::note, "Go to any other step, to compare it with `" + steps.base + "`");
}

std::vector<ListEntry> search_bases(const Model& model, std::string_view query) {
  const Steps& steps = model.get<Steps>();
  std::vector<ListEntry> entries;
  if (has_base(steps)) {
    entries.push_back({"", "The step before", "", assign(&Steps::base, std::string())});
  }
  for (const Step& step : steps.all()) {
    if (&step != &steps.current() && (!step.idle() || !query.empty())) {
      entries.push_back({&step < &steps.current() ? "Earlier" : "Later", step.name, "",
                         assign(&Steps::base, step.name),
                         step.pass != nullptr ? std::string(step.pass->summary) : ""});
    }
  }
  return matching(std::move(entries), query);
}

}  // namespace shadestep::ui
