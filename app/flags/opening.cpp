#include "app/flags/opening.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/flags/fitting.h"
#include "app/flags/frame_flags.h"
#include "app/flags/overwriting.h"
#include "app/flags/own_pass_flags.h"
#include "app/flags/scene_flags.h"
#include "app/reports/report.h"
#include "renderer/frame/selection.h"
#include "renderer/recording/recording.h"

namespace shadestep {
namespace {

// Those of the flags win.
void lend_link_options(const Arguments& arguments, const LinkOptions& recorded, Scene& scene) {
  const Scene given = needed(read_scene(arguments, "", SceneFiles::skip));
  scene.definitions = given.definitions;
  scene.definitions.insert(recorded.definitions.begin(), recorded.definitions.end());
  scene.dialect = given.dialect ? given.dialect : recorded.dialect;
  scene.string = given.string.empty() ? recorded.string : given.string;
}

std::optional<Failure> check_imports_are_kept(const Arguments& arguments,
                                              const PlanRequest& request) {
  for (const Linked* linked : links_of(request)) {
    if (std::optional<Failure> failure = check_no_overwriting(arguments, *linked)) {
      return failure;
    }
  }
  return std::nullopt;
}

void warn_of_unused_offsets(const Lowering& lowering) {
  const std::vector<HostValue>& added = lowering.steps.back().facts.immediates;
  for (const auto& [name, offset] : lowering.options.immediate_offsets) {
    if (std::ranges::count(added, name, &HostValue::name) == 0) {
      warn(fmt::format("--immediate-offset {}: no pass added a push constant of this name", name));
    }
  }
}

// Unless the flags choose passes of their own, or another call.
void lend_passes(const Arguments& arguments, const Recording& recording, OpenedShader& shader) {
  if (shader.scene.call == recording.selection.call && !arguments.has("--skip") &&
      !arguments.has("--with") && shader.scene.target == recording.options.target) {
    shader.options.skip = recording.options.skip;
    shader.options.with = recording.options.with;
    shader.options.optimise |= recording.options.optimise;
  }
}

OpenedShader open_scene_and_text(const Arguments& arguments, SceneFiles files,
                                 const Recording* recording) try {
  const OpenedFile given = open_chosen_call(arguments, files);
  const std::string& file = given.shader;
  OpenedShader shader{.scene = given.scene,
                      .options = needed(read_lowering_options(arguments)),
                      .recording = given.recording};
  if (arguments.has(call_flag().name)) {
    shader.options.entry = given.scene.entry;
  }
  Scene& scene = shader.scene;
  if (scene.frame) {
    for (const auto& [name, value] : std::exchange(shader.options.overrides, {})) {
      scene.overrides[name] = value;
    }
  }
  if (given.recording) {
    lend_passes(arguments, *given.recording, shader);
  }
  if (file.empty()) {
    return shader;
  }
  const RecordedLink* recorded =
      recording != nullptr && recording->link ? &*recording->link : nullptr;
  if (recorded != nullptr) {
    lend_link_options(arguments, recorded->options, scene);
  }
  std::shared_ptr<const CheckedText>& text = shader.text = needed(open_text(file, scene));
  needed(check_no_overwriting(arguments, *text->linked));
  if (recorded != nullptr && recorded->stands_in_for(*text->linked, scene.link_options())) {
    warn(fmt::format("'{}' does not link here, so it is taken as the recording linked it", file));
    text = check_text(Source(file + " (linked)", recorded->wgsl));
    scene.partners = {};
  }
  report(*text->source, text->checked.diagnostics);
  shader.status = text->checked.valid ? ExitStatus::success : exit_status(text->failure_kind());
  return shader;
} catch (const Failure& failure) {
  return {report(failure)};
}

std::vector<const Lowering*> lowerings_of(const Project& project) {
  std::vector<const Lowering*> all;
  for (const std::shared_ptr<const Lowered>& shader : project.shaders()) {
    for (size_t stage = 0; shader && stage < shader->plan.stages.size(); ++stage) {
      all.push_back(&shader->plan.stages[stage].lowering);
    }
  }
  return all;
}

std::optional<Failure> check_opened(const Arguments& arguments, const Project& project) {
  for (const std::shared_ptr<const Lowered>& shader : project.shaders()) {
    if (auto failure = shader ? check_imports_are_kept(arguments, shader->request) : std::nullopt) {
      return failure;
    }
  }
  const Outcome<std::vector<std::string>> warnings = unfit_choices(arguments, project);
  if (!warnings) {
    return warnings.failure();
  }
  for (const std::string& warning : *warnings) {
    warn(warning);
  }
  return std::nullopt;
}

}  // namespace

OpenedShader open_shader(const Arguments& arguments, SceneFiles files, const Recording* recording) {
  OpenedShader shader = open_scene_and_text(arguments, files, recording);
  if (shader.status == ExitStatus::success && !shader.text) {
    shader.status = report(has_no_shader(arguments));
  }
  return shader;
}

std::vector<Flag> lowering_flags() {
  std::vector<Flag> flags = shader_flags();
  for (const Flag& flag : scene_flags()) {
    if (flag.name == scene_flag().name || flag.name == call_flag().name ||
        flag.name == "--function" || flag.name.ends_with("-file")) {
      flags.push_back(flag);
    }
  }
  return flags;
}

LoweredShader lower_shader(const Arguments& arguments) {
  const OpenedShader shader = open_shader(arguments);
  if (shader.status != ExitStatus::success) {
    return {shader.status};
  }
  auto [lowering, shares_immediates, unread, request] =
      lower_entry(*shader.text, shader.options, shader.scene);
  needed(check_imports_are_kept(arguments, request));
  print_own_messages(std::array{&std::as_const(lowering)});
  if (unread && (arguments.has("--vertex-file") || arguments.has("--fragment-file"))) {
    return {report(*unread)};
  }
  if (unread && shares_immediates) {
    warn("the push constants' offsets leave out the scene's other stage: " + unread->message());
  }
  if (!lowering.failure && shader.options.until.empty()) {
    warn_of_unused_offsets(lowering);
  }
  Outcome<std::vector<Step>> steps =
      lowering.failure ? *lowering.failure : list_steps(lowering.options);
  if (!steps) {
    return {report(*shader.text->source, steps.failure())};
  }
  return {ExitStatus::success, shader.text->source, std::move(lowering), shader.text->linked,
          *std::move(steps)};
}

Outcome<SpirvModule> LoweredShader::spirv(DiscardMode discard) const {
  return write_spirv(lowering.steps.back().program, lowering.options,
                     {.discard = discard, .source = source.get()});
}

Outcome<TargetText> LoweredShader::print(const Step& step, DiscardMode discard) const {
  return print_step(steps, step, spirv(discard), lowering.options.target);
}

OpenedShader open_project(const Arguments& arguments, Project& project, const Recording* recording,
                          Opening opening) {
  Outcome<Machine> machine = read_machine(arguments);
  if (!machine) {
    return {report(machine.failure())};
  }
  OpenedShader shader = open_scene_and_text(arguments, SceneFiles::load, recording);
  if (opening == Opening::whole_frame && shader.status != ExitStatus::success && shader.text &&
      capture_of(shader.scene) != nullptr && !arguments.has(call_flag().name)) {
    shader.status = ExitStatus::success;
    shader.text = nullptr;
  }
  if (shader.status != ExitStatus::success) {
    return shader;
  }
  if (shader.text) {
    settle_flags(arguments, shader);
  }
  if (shader.recording && !arguments.has("--discard")) {
    machine->discard = shader.recording->discard;
  }
  const bool chooses = arguments.has("--skip") || arguments.has("--with") ||
                       arguments.has("--until") || arguments.has("--optimise") ||
                       !shader.options.own_passes.empty();
  const bool for_all = !arguments.has(call_flag().name) &&
                       (chooses || (shader.recording && shader.recording->every_call));
  std::optional<Failure> failure =
      project.open(shader.text, shader.options, shader.scene, *machine,
                   for_all ? PassChoices::every_call : PassChoices::selected_call);
  print_own_messages(lowerings_of(project));
  failure = failure ? failure : check_opened(arguments, project);
  if (failure) {
    shader.status = shader.text ? report(*shader.text->source, *failure) : report(*failure);
  }
  return shader;
}

ExitStatus reach_frame(const Arguments& arguments, Project& project) {
  const uint32_t frames = read_frames(arguments);
  project.reach_frame();
  project.run_on(frames - 1);
  return project.failure() ? report(project, *project.failure()) : ExitStatus::success;
}

ExitStatus prepare(const Arguments& arguments, Project& project, const Recording* recording) {
  ExitStatus status = open_project(arguments, project, recording).status;
  status = status == ExitStatus::success ? reach_frame(arguments, project) : status;
  if (status != ExitStatus::success) {
    return status;
  }
  const std::optional<std::string> call = arguments.value(call_flag().name);
  const std::optional<Failure> failure =
      !project.setup().lowered ? has_no_shader(arguments)
      : call                   ? project.select(needed(find_call(*project.frame(), *call)))
                               : project.reach_call();
  return failure ? report(project, *failure) : ExitStatus::success;
}

ExitStatus report(const Project& project, const Failure& failure) {
  return project.setup().lowered ? report(project.source(), failure) : report(failure);
}

}  // namespace shadestep
