#include "app/commands/test/grader.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/flags/frame_flags.h"
#include "app/reports/report.h"
#include "compiler/ownpass/program_pass.h"
#include "compiler/source/violation.h"
#include "renderer/frame/building.h"
#include "renderer/verify/verify.h"

namespace shadestep::commands {
namespace {

using Mark = Grade::Status;

// A frame may draw thousands of things with one pipeline.
constexpr int most_calls_of_pipeline = 3;

// Without the pass the shader ran, so whatever fails now is its doing.
Mark mark_for(const Failure& failure) {
  switch (failure.diagnostic.violation) {
    case Violation::pass_crashed:
      return Mark::crashed;
    case Violation::pass_hung:
      return Mark::hung;
    default:
      return failure.kind == FailureKind::device ? Mark::wrong : Mark::invalid;
  }
}

// Returns whether the output after the pass was compared with that before it.
bool take_verdict(const Verification& verification, std::string_view pass, Grade& grade) {
  const auto own = std::ranges::find(verification.steps, pass, &StepVerdict::name);
  if (own == verification.steps.end() || std::prev(own)->failure) {
    return false;
  }
  if (own->failure) {
    grade.status = Mark::wrong;
    grade.reason = "the shader no longer runs: " + own->failure->message();
  } else if (!own->expected) {
    grade.status = Mark::wrong;
    grade.reason = describe(own->differences.outputs.front());
    grade.difference = own->differences.outputs.front().picture;
  }
  return verification.compared() && own->cause != Cause::race;
}

}  // namespace

Grader::Grader(const TestFiles& files, const TestOptions& options, const Machine& machine)
    : rig_{machine, machine.new_runner(), std::make_shared<ProjectFiles>()},
      tolerance_(options.tolerance.absolute.value_or(default_tolerance)) {
  needed(rig_.runner->device());
  std::set<std::string> opened;
  for (const auto* list : {&files.shaders, &files.scenes, &files.recordings}) {
    for (const std::string& path : *list) {
      // A shader opens with the scene beside it.
      if (opened.insert(testing::real_path(list == &files.shaders ? scene_path_for(path) : path))
              .second) {
        add_file(path, options);
      }
    }
  }
  if (subjects_.empty()) {
    throw Failure(FailureKind::usage, "there is no shader under these paths to try the passes on");
  }
}

void Grader::add_file(const std::string& path, const TestOptions& options) try {
  const OpenedFile opened = needed(open_file(path));
  if (opened.shader.empty()) {
    return;
  }
  testing::TestRun run{
      .shader = opened.shader,
      .scene = with_flags_for_every_call(options.flags, opened.shader, opened.scene),
      .frames = options.frames};
  const auto text = needed(check_kept(run.shader, run.scene, rig_.files));
  needed(first_error(*text));
  std::set<std::string> entries_run;
  if (run.scene.frame || !run.scene.function.empty() || frame_of_toy(text->shader(), run.scene)) {
    return add_subject({path, run}, entries_run);
  }
  // A fragment stage brings its vertex stage along.
  std::vector<Function> entries = text->checked.program.entry_points();
  std::ranges::stable_partition(entries,
                                [](Function entry) { return entry.stage() != Stage::vertex; });
  for (const Function entry : entries) {
    run.options.entry = run.scene.entry = text->checked.program.name(entry);
    if (!entries_run.contains(run.scene.entry)) {
      add_subject({fmt::format("{} ({})", path, run.scene.entry), run}, entries_run);
    }
  }
} catch (const Failure& failure) {
  warn(fmt::format("'{}' is left out: {}", path, failure.message()));
}

void Grader::add_subject(Subject subject, std::set<std::string>& entries_run) try {
  Project project;
  testing::start(project, rig_, subject.run);
  for (const PlannedStage& stage : project.plan().stages) {
    entries_run.insert(stage.interface.name);
  }
  subjects_.push_back(std::move(subject));
} catch (const Failure& failure) {
  warn(fmt::format("{} is left out: {}", subject.label, failure.message()));
}

void Grader::judge(Project& project, Grade& grade) const {
  const std::string& pass = rig_.own_passes.front()->choice().name;
  const std::shared_ptr<const Frame> frame = project.frame();
  std::map<const Plan*, int> compared;
  bool is_changed = false;
  bool is_compared = false;
  for (const uint32_t call : calls_to_visit({}, project)) {
    const Plan* plan = frame->sources[call].plan.get();
    if (!std::ranges::find(plan->steps, pass, &Step::name)->changed ||
        compared[plan] == most_calls_of_pipeline || grade.status != Mark::passed) {
      continue;
    }
    is_changed = true;
    needed(project.select(call));
    const Verification verification =
        verify(project.runner(), project.request(), project.plan(), *project.inputs(),
               {project.setup().discard, tolerance_, project.setup().timeout});
    if (take_verdict(verification, pass, grade)) {
      is_compared = true;
      ++compared[plan];
    }
  }
  grade.changed += is_changed ? 1 : 0;
  grade.compared += is_compared ? 1 : 0;
}

Grade Grader::grade(const std::string& file, const OwnPassChoice& choice) {
  rig_.own_passes = {make_program_pass(choice)};
  Grade grade{.file = file};
  for (const Subject& subject : subjects_) {
    ++grade.tried;
    try {
      Project project;
      testing::start(project, rig_, subject.run);
      judge(project, grade);
    } catch (const Failure& failure) {
      grade.status = mark_for(failure);
      grade.reason = failure.message();
      std::ranges::transform(failure.diagnostic.labels, std::back_inserter(grade.details),
                             &Label::message);
    }
    if (grade.status != Mark::passed) {
      grade.shader = subject.label;
      return grade;
    }
  }
  const std::string share = fmt::format("{} of {} shaders", grade.changed, grade.tried);
  if (grade.changed == 0) {
    grade.status = Mark::unchanged;
    grade.reason = "it changes none of the shaders";
  } else if (grade.compared == 0) {
    grade.status = Mark::unchecked;
    grade.reason = "it changes " + share + ", but those give no steady output to compare";
  } else {
    grade.reason =
        fmt::format("it changes {}, and the output is the same{}", share,
                    grade.compared == grade.changed
                        ? ""
                        : fmt::format(" in the {} that can be compared", grade.compared));
  }
  return grade;
}

}  // namespace shadestep::commands
