#include "renderer/project/recorded_project.h"

#include <algorithm>
#include <iterator>

#include "compiler/source/needed.h"
#include "renderer/plan/own_steps.h"
#include "renderer/recording/making.h"

namespace shadestep {
namespace {

// Its replay would lack the pass, and so would not give its results.
void refuse_own_changes(const Project& project, std::optional<size_t> step) {
  for (const std::shared_ptr<const Lowered>& shader : project.shaders()) {
    const bool is_stepped = step && shader == project.setup().lowered;
    const Step* own =
        shader ? first_own_change(shader->plan, is_stepped ? *step : shader->plan.last_pass())
               : nullptr;
    if (own != nullptr) {
      throw Failure(FailureKind::usage,
                    "a recording never starts a program, so it cannot hold your pass '" +
                        own->name + "'. Switch that off, or record the shader that it wrote");
    }
  }
}

}  // namespace

bool is_as_captured(const Recording* opened, const Scene& scene) {
  return opened != nullptr && capture_of(scene) != nullptr && is_unchanged(*opened, scene);
}

Recording as_captured(Recording opened, const Scene& scene, std::optional<uint32_t> call) {
  opened.frame.picture = scene.frame->picture;
  opened.options.target = scene.target.value_or(Target::vulkan);
  opened.selection = {call};
  return opened;
}

Outcome<Recording> record(Project& project, std::optional<size_t> step,
                          const Recording* opened) try {
  const Setup& setup = project.setup();
  if (is_as_captured(opened, setup.scene)) {
    return as_captured(*opened, setup.scene, project.selected_call());
  }
  needed(project.failure());
  const std::shared_ptr<const Frame> frame = project.frame();
  refuse_own_changes(project, step);
  Recording recording = make_recording(
      {*frame, setup.scene, needed(project.look(step, looks_to_record(*frame))),
       needed(project.runner().device()), setup.discard, project.selected_call(), step});
  recording.every_call = project.is_lone_shader() || setup.pass_choices == PassChoices::every_call;
  return recording;
} catch (const Failure& failure) {
  return failure;
}

Outcome<CallReport> report_selected_call(Project& project) {
  if (project.is_lone_shader()) {
    return Failure(FailureKind::usage,
                   "this is a lone shader and not a call of a frame, so save its scene");
  }
  if (const std::optional<Failure> failure = project.reach_call()) {
    return *failure;
  }
  return report_call(project.plan(), *project.inputs(),
                     project.frame()->sources[*project.selected_call()].label);
}

std::vector<std::string> loose_files(const Project& project) {
  std::vector<std::string> files;
  for (const std::shared_ptr<const Lowered>& shader : project.shaders()) {
    if (shader) {
      std::ranges::move(shader->loose_files(), std::back_inserter(files));
    }
  }
  return files;
}

}  // namespace shadestep
