#include "renderer/testing/test_run.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/source/needed.h"
#include "renderer/project/function_caller.h"
#include "renderer/recording/recording.h"
#include "renderer/scene/value_paths.h"

namespace shadestep::testing {
namespace {

ByName<Numbers> inputs_set_by(const Expectation& expectation) {
  ByName<Numbers> inputs = expectation.set;
  for (const auto& [name, numbers] : expectation.arguments) {
    inputs[argument_path(name)] = numbers;
  }
  return inputs;
}

// Choosing a function to look at must not change what the picture's expectations are about.
bool is_about_function(const Expectation& expectation) {
  return expectation.entry.empty() &&
         (!expectation.arguments.empty() ||
          std::ranges::any_of(expectation.values,
                              [](const auto& value) { return value.first.starts_with("result"); }));
}

}  // namespace

std::string name_of(const Expectation& expectation, size_t index) {
  if (!expectation.name.empty()) {
    return expectation.name;
  }
  return fmt::format("expectation {}{}", index + 1,
                     expectation.function.empty() ? "" : " of " + expectation.function);
}

TestRun run_of(const Expectation& expectation, const std::string& shader, const Scene& scene) {
  TestRun run{shader, with_expectations(scene, {}), expectation.frames};
  if (!expectation.function.empty()) {
    run.scene = scene_calling(run.scene, expectation.function);
  } else if (!is_about_function(expectation)) {
    run.scene.function.clear();
  }
  if (!expectation.entry.empty() && !run.scene.frame) {
    run.scene.entry = expectation.entry;
  }
  run.options.entry = run.scene.frame ? "" : run.scene.entry;
  const auto set_inputs = [&](Scene& part, bool adds) {
    for (const auto& [path, numbers] : inputs_set_by(expectation)) {
      erase_path(part.values, path);
    }
    part.values.merge(adds ? inputs_set_by(expectation) : ByName<Numbers>());
  };
  if (!run.scene.frame) {
    set_inputs(run.scene, true);
    return run;
  }
  FrameScene frame = frame_of(run.scene);
  std::vector<CallChoice> calls = *frame.calls;
  set_inputs(frame.shared, true);
  for (CallChoice& call : calls) {
    set_inputs(call.scene, false);
  }
  frame.calls = share(std::move(calls));
  run.scene = scene_of_call(frame, scene.call);
  return run;
}

TestRun run_of(const Recording& recording, const std::string& shader, const Scene& scene) {
  const LoweringOptions& used = recording.options;
  return {
      .shader = shader,
      .scene = scene,
      .options = {.skip = used.skip,
                  .with = used.with,
                  .until = used.until,
                  .optimise = used.optimise},
      .pass_choices = recording.every_call ? PassChoices::every_call : PassChoices::selected_call,
      .discard = recording.discard};
}

Failure placed(const Project& project, const Failure& failure) {
  return project.setup().lowered ? with_place(project.source(), failure.kind, failure.diagnostic)
                                 : failure;
}

void start(Project& project, const Rig& rig, const TestRun& run) {
  std::shared_ptr<const Lowered> lowered;
  if (!run.shader.empty()) {
    const auto text = needed(check_kept(run.shader, run.scene, rig.files));
    needed(first_error(*text));
    LoweringOptions options = run.options;
    options.own_passes = rig.own_passes;
    options.entry = options.entry.empty() && run.scene.entry.empty()
                        ? default_entry(text->checked.program)
                        : options.entry;
    const auto planned = lower_text(text, options, run.scene, *rig.runner);
    if (const auto failure = planned ? (*planned)->plan.failure : planned.failure()) {
      throw with_place(*text->source, failure->kind, failure->diagnostic);
    }
    lowered = *planned;
  }
  project.adopt({lowered, run.scene, rig.runner, run.discard.value_or(rig.machine.discard),
                 rig.machine.timeout,
                 rig.own_passes.empty() ? run.pass_choices : PassChoices::every_call});
  project.reach_frame();
  project.run_on(run.frames - 1);
  if (project.failure()) {
    throw placed(project, *project.failure());
  }
}

void start(Project& project, const Rig& rig, const TestRun& run, const Expectation& expectation) {
  if (!expectation.entry.empty() && run.scene.frame) {
    throw Failure(FailureKind::usage, "'entry' is for a lone shader; in a frame, give 'call'");
  }
  start(project, rig, run);
  for (const auto& [path, numbers] : inputs_set_by(expectation)) {
    std::string why = "nothing has that name";
    const auto takes = [&, &wanted = path](const CallSource& source) {
      if (!source.inputs) {
        return false;
      }
      const auto unused = source.inputs->unused.find(wanted);
      if (unused != source.inputs->unused.end()) {
        why = unused->second;
        return false;
      }
      const auto has = [&](const auto& input) { return wanted.starts_with(input.name); };
      return project.is_lone_shader() || std::ranges::any_of(source.inputs->buffers, has) ||
             std::ranges::any_of(source.inputs->immediates, has) ||
             (source.inputs->draw &&
              std::ranges::count(source.inputs->draw->attributes, wanted, &InputField::path) > 0);
    };
    if (std::ranges::none_of(project.frame()->sources, takes)) {
      throw Failure(FailureKind::usage, fmt::format("'{}' cannot be set: {}", path, why));
    }
  }
}

std::vector<ResourceContents> look_at(Project& project, std::span<const Look> looks,
                                      std::optional<size_t> step) {
  Outcome<std::vector<ResourceContents>> seen = project.look(step, looks);
  if (!seen) {
    throw placed(project, seen.failure());
  }
  return *std::move(seen);
}

}  // namespace shadestep::testing
