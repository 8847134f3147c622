#include "app/commands/test/tester.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "app/commands/check/verdict.h"
#include "app/flags/fitting.h"
#include "app/flags/frame_flags.h"
#include "app/flags/scene_flags.h"
#include "compiler/link/link.h"
#include "compiler/pipeline/own_pass.h"
#include "renderer/frame/building.h"
#include "renderer/project/opened_file.h"
#include "renderer/project/search/neighbours.h"
#include "renderer/recording/making.h"

namespace shadestep::commands {
namespace {

using testing::TestRun;

// Calls run only as far as something is looked at.
void run_whole_frame(Project& project) {
  std::vector<Look> looks = looks_to_record(*project.frame());
  std::erase_if(looks, [](const Look& look) { return look.version.after == 0; });
  testing::look_at(project, looks);
}

bool runs_alike(const Expectation& a, const Expectation& b) {
  return a.entry == b.entry && a.function == b.function && a.arguments == b.arguments &&
         a.set == b.set && a.frames == b.frames;
}

// A misspelt input would otherwise leave its guess in place unseen.
void note_unfit_choices(const Project& project, TestResult& result) {
  for (const std::string& warning : needed(unfit_choices({}, project))) {
    result.notes.push_back("warning: " + warning);
  }
}

std::string update_note(const testing::Mismatch& mismatch) {
  if (!mismatch.problem.empty()) {
    return mismatch.subject + ": written";
  }
  if (mismatch.compared != 1 || mismatch.first.empty()) {
    return mismatch.headline();
  }
  const testing::WrongValue& wrong = mismatch.first.front();
  return fmt::format("{}: from {} to {}", wrong.place, wrong.expected, wrong.actual);
}

TestResult failed_test(const std::string& file, std::string name, const Failure& failure) {
  return {.file = file,
          .name = std::move(name),
          .status = TestResult::Status::failed,
          .errors = {failure.message()}};
}

}  // namespace

Tester::Tester(TestOptions options, const Machine& machine, std::function<void(TestResult)> told)
    : options_(std::move(options)),
      rig_{machine, machine.new_runner(), std::make_shared<ProjectFiles>(), options_.own_passes},
      told_(std::move(told)) {}

void Tester::run(const TestFiles& files) {
  needed(rig_.runner->device());
  for (const auto* list : {&files.scenes, &files.recordings, &files.shaders}) {
    for (const std::string& path : *list) {
      goldens_.protect(path);
    }
  }
  for (const std::string& path : files.scenes) {
    // A mesh tells of its other files only once it is read.
    const auto scene = load_scene(path, options_.update ? SceneFiles::load : SceneFiles::skip);
    goldens_.protect(scene ? *scene : Scene{});
  }
  const auto test_each = [&](const std::vector<std::string>& paths, auto test) {
    for (const std::string& path : paths) {
      try {
        (this->*test)(path);
      } catch (const Failure& failure) {
        told_(failed_test(path, "opening", failure));
      }
    }
  };
  test_each(files.scenes, &Tester::test_scene);
  test_each(files.recordings, &Tester::test_recording);
  test_each(files.shaders, &Tester::test_shader);
  test_each(modules_, &Tester::check_module);
}

TestResult Tester::attempt(TestResult result, Given given, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  Project project;
  try {
    work(project, result);
  } catch (const Failure& failure) {
    const bool skips = failure.kind == FailureKind::unsupported && given != Given::results;
    result.status = skips ? TestResult::Status::skipped : result.status;
    (skips ? result.notes : result.errors).push_back(failure.message());
    if (is_own_fault(failure.diagnostic)) {
      std::ranges::transform(failure.diagnostic.labels, std::back_inserter(result.errors),
                             &Label::message);
    }
  }
  note_what_ran(project);
  if (!result.errors.empty() || !result.mismatches.empty() || !result.hazards.empty()) {
    result.status = TestResult::Status::failed;
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return result;
}

void Tester::note_what_ran(const Project& project) {
  goldens_.protect(project);
  const Scene& scene = project.setup().scene;
  if (scene.frame && scene.frame->recorded) {
    return;
  }
  for (uint32_t choice = 0; choice < project.shaders().size(); ++choice) {
    const std::shared_ptr<const Lowered>& shader = project.shaders()[choice];
    for (const PlannedStage& stage :
         shader ? std::span(shader->plan.stages) : std::span<const PlannedStage>()) {
      if (stage.origin == StageOrigin::generated) {
        continue;
      }
      const Linked& linked = *stage.shader.linked;
      const std::string own = testing::real_path(linked.files.back()->path);
      entries_run_.emplace(own, stage.interface.name);
      linked_under_.emplace(
          own, linking_choices(scene.frame ? scene_of_call(scene.frame, choice) : scene));
      for (const auto& file : std::span(linked.files).first(linked.files.size() - 1)) {
        used_by_.emplace(testing::real_path(file->path), linked.dialect);
      }
    }
  }
}

void Tester::add_hazards(Project& project, TestResult& result, OtherEntries others,
                         Given given) const {
  const findings::FrameHazards all =
      findings::find_frame_hazards(project, {.other_entries = others == OtherEntries::search});
  for (findings::FoundHazard& found : all.each_once()) {
    const bool fails =
        found.is_error() && (found.guessed.empty() || given != Given::nothing || options_.strict);
    (fails ? result.hazards : result.doubts).push_back(std::move(found));
  }
  for (const std::string& gap : all.unchecked) {
    result.notes.push_back("not checked for hazards: " + gap);
  }
  if (all.failure && all.failure->kind != FailureKind::unsupported) {
    throw with_place(*all.failed_source, all.failure->kind, all.failure->diagnostic);
  }
}

void Tester::test_scene(const std::string& path) {
  shaders_done_.insert(testing::real_path(shader_path_for(path)));
  const OpenedFile opened = needed(open_file(path));
  const TestRun base{opened.shader,
                     with_flags_for_every_call(options_.flags, opened.shader, opened.scene),
                     options_.frames};
  if (std::error_code absent; !base.scene.frame && !base.scene.expectations &&
                              !std::filesystem::exists(base.shader, absent)) {
    told_({.file = path,
           .name = "scene",
           .status = TestResult::Status::skipped,
           .notes = {fmt::format("there is no '{}' for it to run", base.shader)}});
    return;
  }
  test_expectations(path, base);
  const std::vector<Expectation> all = expectations_of(base.scene);
  const bool is_whole = base.scene.frame || !base.scene.function.empty();
  if (is_whole &&
      std::ranges::all_of(all, [](const auto& each) { return !each.function.empty(); })) {
    told_(attempt({path, base.scene.frame ? "frame" : base.scene.function}, Given::inputs,
                  [&](Project& project, TestResult& result) {
                    testing::start(project, rig_, base);
                    note_unfit_choices(project, result);
                    run_whole_frame(project);
                    add_hazards(project, result, OtherEntries::search, Given::inputs);
                  }));
  }
  if (base.scene.frame) {
    shaders_done_.erase(testing::real_path(shader_path_for(path)));
  } else {
    test_entries(path, base, Given::inputs);
  }
}

void Tester::test_expectations(const std::string& path, const TestRun& base) {
  const std::vector<Expectation> all = expectations_of(base.scene);
  std::vector<Expectation> updated = all;
  bool is_rewritten = false;
  std::vector<TestResult> results;
  for (size_t i = 0; i < all.size(); ++i) {
    const Expectation& expectation = all[i];
    const auto is_alike = [&](const Expectation& other) { return runs_alike(expectation, other); };
    const bool seeks_hazards = std::ranges::none_of(std::span(all).first(i), is_alike) &&
                               std::ranges::none_of(all, [&](const Expectation& other) {
                                 return other.allow_hazards && is_alike(other);
                               });
    results.push_back(attempt(
        {.file = path, .name = testing::name_of(expectation, i), .place = expectation.place.text},
        Given::results, [&](Project& project, TestResult& result) {
          testing::start(project, rig_, testing::run_of(expectation, base.shader, base.scene),
                         expectation);
          if (seeks_hazards && expectation.entry.empty() && expectation.function.empty()) {
            note_unfit_choices(project, result);
          }
          run_whole_frame(project);
          const testing::Judgement judgement = testing::judge(project, expectation);
          result.mismatches = judgement.mismatches;
          if (options_.update) {
            goldens_.protect(project);
            update(judgement, result);
            updated[i] = judgement.updated;
            is_rewritten |= !judgement.mismatches.empty();
          }
          if (seeks_hazards) {
            add_hazards(project, result, OtherEntries::search, Given::results);
          }
        }));
  }
  const std::optional<Failure> unsaved =
      is_rewritten ? save_scene_changes(base.scene, with_expectations(base.scene, updated), path)
                   : std::nullopt;
  for (TestResult& result : results) {
    told_(std::move(result));
  }
  if (unsaved) {
    told_(failed_test(path, "updating", *unsaved));
  }
}

void Tester::update(const testing::Judgement& judgement, TestResult& result) {
  needed(goldens_.write(judgement.goldens));
  for (const testing::Mismatch& mismatch : judgement.mismatches) {
    if (std::ranges::count(judgement.remaining, mismatch.subject, &testing::Mismatch::subject) ==
        0) {
      result.status = TestResult::Status::updated;
      result.notes.push_back(update_note(mismatch));
    }
  }
  result.mismatches = judgement.remaining;
}

void Tester::test_entries(const std::string& file, const TestRun& base, Given given) {
  TestRun run = base;
  run.scene.function.clear();
  const auto text = needed(check_kept(run.shader, run.scene, rig_.files));
  const Program& program = text->checked.program;
  if (text->checked.valid ? program.entry_points().empty()
                          : !search::has_entry_point(text->linked->files.back()->text)) {
    if (given == Given::nothing || (!base.scene.expectations && base.scene.function.empty())) {
      modules_.push_back(run.shader);
    }
    return;
  }
  const std::string own = testing::real_path(run.shader);
  std::vector<std::string> entries;
  for (const Function entry :
       text->checked.valid ? program.entry_points() : std::vector<Function>()) {
    if (!entries_run_.contains({own, std::string(program.name(entry))})) {
      entries.emplace_back(program.name(entry));
    }
  }
  // One test stands for all that a toy runs, and for a text whose entry points cannot be known.
  const bool is_whole = !text->checked.valid || frame_of_toy(text->shader(), run.scene);
  if (is_whole && (!entries.empty() || !text->checked.valid)) {
    entries = {""};
  }
  for (const std::string& entry : entries) {
    const bool is_scenes_own =
        given == Given::inputs && (is_whole || program.entry_points().size() == 1);
    run.options.entry = run.scene.entry = entry;
    told_(attempt({file, is_whole ? "shader" : entry}, given,
                  [&](Project& project, TestResult& result) {
                    testing::start(project, rig_, run);
                    if (is_scenes_own) {
                      note_unfit_choices(project, result);
                    }
                    run_whole_frame(project);
                    add_hazards(project, result, OtherEntries::leave, given);
                  }));
  }
}

void Tester::test_recording(const std::string& path) {
  const OpenedFile opened = needed(open_file(path));
  const Recording& recording = *opened.recording;
  told_(attempt({path, "replay"}, Given::results, [&](Project& project, TestResult& result) {
    testing::start(project, rig_, testing::run_of(recording, opened.shader, opened.scene));
    run_whole_frame(project);
    result.mismatches = testing::judge(project, recording, options_.tolerance);
    if (recording.results.empty()) {
      result.notes.emplace_back("it holds no results to compare with");
    } else if (!result.mismatches.empty()) {
      result.notes.push_back(fmt::format("it was recorded on '{}'", recording.device.name));
    }
    add_hazards(project, result, OtherEntries::search, Given::results);
  }));
}

void Tester::test_shader(const std::string& path) {
  const std::string own = testing::real_path(path);
  if (!shaders_done_.contains(own)) {
    const auto lent = linked_under_.find(own);
    test_entries(path,
                 {path,
                  needed(apply_scene_flags(options_.flags, path,
                                           lent == linked_under_.end() ? Scene{} : lent->second)),
                  options_.frames},
                 Given::nothing);
  }
}

// As `check` does it.
void Tester::check_module(const std::string& path) {
  FileVerdict verdict = check_file(options_.flags, {}, path, rig_.files);
  if (const auto user = used_by_.find(testing::real_path(path));
      user != used_by_.end() && verdict.status == ExitStatus::shader_error) {
    verdict.excuse_as_part_of({.dialect = user->second});
  }
  TestResult result{path, "module", TestResult::Status::checked};
  for (const Diagnostic& diagnostic : verdict.diagnostics) {
    if (diagnostic.severity == Severity::error) {
      const bool skips = verdict.status == ExitStatus::unsupported;
      result.status = skips ? TestResult::Status::skipped : TestResult::Status::failed;
      (skips ? result.notes : result.errors)
          .push_back(with_place(*verdict.source, FailureKind::invalid, diagnostic).message());
    }
  }
  told_(std::move(result));
}

}  // namespace shadestep::commands
