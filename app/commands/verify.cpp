// Runs every step of each file on the device, and says where the output changed and why.

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "app/flags/command_line.h"
#include "app/flags/frame_flags.h"
#include "app/flags/opening.h"
#include "app/flags/scene_flags.h"
#include "app/flags/shader_flags.h"
#include "app/flags/tolerance_flag.h"
#include "app/reports/browser_report.h"
#include "app/reports/report.h"
#include "app/reports/verify_images.h"
#include "app/reports/verify_report.h"
#include "compiler/system/files.h"
#include "renderer/project/file_kind.h"
#include "renderer/project/opened_file.h"
#include "renderer/recording/making.h"
#include "renderer/scene/limits.h"
#include "renderer/verify/against.h"
#include "renderer/verify/foreign.h"
#include "renderer/verify/reprint.h"

namespace shadestep::commands {
namespace {

constexpr Flag replay_only_flag{
    "--replay-only", "", "Only compare a captured frame's replay with the browser's results"};

// What the flags ask for besides the shader and its inputs.
struct VerifyFlags {
  double tolerance = default_tolerance;
  std::shared_ptr<Runner> other_device;
  std::optional<Shader> other_shader;
  std::optional<Recording> recording;
};

void read_against(const Arguments& arguments, const std::string& name, VerifyFlags& settings) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(name, ignored) && !name.ends_with(".wgsl")) {
    settings.other_device = Machine{{.device = name}}.new_runner();
    if (const Outcome<DeviceInfo> device = settings.other_device->device(); !device) {
      throw Failure(device.failure().kind, fmt::format("--against: there is no file '{}', and {}",
                                                       name, device.failure().message()));
    }
    return;
  }
  if (kind_to_open(name) == OpenedKind::recording) {
    settings.recording = needed(load_recording(name));
  } else {
    const Scene scene = needed(read_scene({{}, arguments.flags}, "", SceneFiles::skip));
    settings.other_shader = needed(open_partner(name, scene, std::make_shared<ProjectFiles>()));
  }
}

Outcome<VerifyOptions> read_options(const Arguments& arguments, const VerifyFlags& settings,
                                    const Project& project) {
  VerifyOptions options{project.setup().discard, settings.tolerance, project.setup().timeout};
  options.allows_precision = !arguments.has("--tolerance");
  for (const std::string& path : arguments.values("--spirv")) {
    const Outcome<std::string> bytes = read_input_file(path, limits::buffer_bytes);
    auto stages = bytes ? foreign_stages(project.plan(), Blob::of(*bytes), path) : bytes.failure();
    if (!stages) {
      return stages.failure();
    }
    options.foreign.merge(*stages);
  }
  return options;
}

Verification verify_prepared(const Arguments& arguments, VerifyFlags& settings,
                             const OurSide& subject) {
  Plan valid = subject.plan;
  const std::optional<InvalidStep> invalid =
      arguments.has("--validate") ? find_invalid_step(valid) : std::nullopt;
  if (invalid) {
    valid.fail_at(invalid->step, invalid->failure);
  }
  Verification verification =
      verify(subject.runner, subject.request, valid, subject.inputs, subject.options);
  if (settings.other_device) {
    verify_against(subject, *settings.other_device, verification);
  } else if (settings.other_shader) {
    verify_against(subject, *settings.other_shader, verification);
  }
  return verification;
}

// Files in different folders may share a name, so those get their place in the list too.
std::string image_prefix(const std::vector<std::string>& files, size_t index) {
  const auto stem = [](const std::string& file) {
    return std::filesystem::path(file).stem().string();
  };
  const std::string own = stem(files[index]);
  return std::ranges::count(files, own, stem) > 1 ? fmt::format("{}-{}", own, index + 1) : own;
}

// Steps often fail for one reason, which is told once.
ExitStatus report_failures(const Source& source, const Verification& verification) {
  ExitStatus status = ExitStatus::success;
  std::set<std::string> told;
  for (const StepVerdict& step : verification.steps) {
    if (step.failure && told.insert(step.failure->message()).second) {
      status = std::max(status, report(source, *step.failure));
    }
  }
  return std::ranges::all_of(verification.steps, &StepVerdict::expected) ? status
                                                                         : ExitStatus::shader_error;
}

// A recording knows a lone shader's entry point, which the user then need not name.
Arguments arguments_for(const Arguments& arguments, const VerifyFlags& settings,
                        const std::string& file) {
  Arguments one{{file}, arguments.flags};
  const auto is_frame = [&] {
    const Outcome<OpenedFile> opened =
        open_file(file, SceneFiles::skip, arguments.value("--scene"));
    return opened && opened->scene.frame;
  };
  if (settings.recording && !is_frame()) {
    one.flags.try_emplace("--entry", std::vector{selected_options(*settings.recording).entry});
  }
  return one;
}

// A recording of a later frame lacks the calls that run only once.
void compare_with_recording(const Recording& recording, const Project& project,
                            const OurSide& subject, Verification& verification) {
  if (project.is_lone_shader() || recording.frame.shared.texts.empty()) {
    return verify_against(subject, recording, std::nullopt, verification);
  }
  const Frame& frame = *project.frame();
  const uint32_t ours = *project.selected_call();
  if (const std::optional<uint32_t> call = recorded_call_for(recording, frame, ours)) {
    return verify_against(subject, recording, call, verification);
  }
  const std::string cause =
      fmt::format("the recording has no call '{}'", frame.sources[ours].label);
  const Shared<FrameScene>& scene = project.setup().scene.frame;
  if (scene && scene->calls->at(frame.sources[ours].choice).once) {
    return warn(cause);
  }
  verification.steps.push_back({.name = "against",
                                .result = Verdict::failed,
                                .failure = Failure(FailureKind::usage, cause)});
}

ExitStatus verify_selected(const Arguments& arguments, VerifyFlags& settings, Project& project,
                           CallVerification& result) {
  Runner& runner = project.runner();
  const VerifyOptions options = needed(read_options(arguments, settings, project));
  const OurSide subject{runner, project.request(), project.plan(), *project.inputs(), options};
  result.verification = verify_prepared(arguments, settings, subject);
  if (settings.recording) {
    compare_with_recording(*settings.recording, project, subject, result.verification);
  }
  if (std::vector<StepVerdict>& steps = result.verification.steps;
      !steps.empty() && std::ranges::any_of(project.plan().steps, &Step::is_link)) {
    steps.insert(steps.begin() + 1,
                 {.name = "link",
                  .result = steps[0].result,
                  .why = "Only linked text can run, so it is what ran as the source.",
                  .failure = steps[0].failure});
  }
  if (discards(project.plan())) {
    result.discards = map_discards(runner, project.request(), *project.inputs(), options);
  }
  return report_failures(project.source(), result.verification);
}

void compare_capture(const Arguments& arguments, const VerifyFlags& settings, Project& project,
                     VerifyReport& result) {
  const bool is_captured = capture_of(project.setup().scene) != nullptr;
  const bool is_asked = arguments.has(replay_only_flag.name);
  if (is_asked && !is_captured) {
    throw Failure(
        FailureKind::usage,
        fmt::format("{} needs a recording that was captured from a page, and '{}' is none",
                    replay_only_flag.name, result.file));
  }
  if (is_captured && (is_asked || !arguments.has(call_flag().name))) {
    const double tolerance =
        arguments.has("--tolerance") ? settings.tolerance : replay::default_buffer_tolerance;
    result.tolerance = is_asked ? tolerance : result.tolerance;
    result.browser = needed(replay::compare_with_browser(project, *result.recording, tolerance));
  }
  warn_of_gaps(project);
}

// A page may draw thousands of things with a few pipelines, and each call costs a run of every
// step.
std::vector<uint32_t> sample_of_calls(const Frame& frame, const std::vector<uint32_t>& all) {
  constexpr size_t most_calls = 256;
  if (all.size() <= most_calls) {
    return all;
  }
  std::map<const Plan*, std::vector<uint32_t>> by_plan;
  for (const uint32_t call : all) {
    by_plan[frame.sources[call].plan.get()].push_back(call);
  }
  std::set<uint32_t> some;
  for (const auto& [plan, calls] : by_plan) {
    some.insert({calls.front(), calls[calls.size() / 2], calls.back()});
  }
  warn(
      fmt::format("the steps are verified in {} of {} calls: each pipeline's first, middle and "
                  "last. --call takes any other",
                  some.size(), all.size()));
  return {some.begin(), some.end()};
}

ExitStatus verify_file(const Arguments& arguments, VerifyFlags& settings, Project& project,
                       VerifyReport& result) try {
  const Recording* recording = settings.recording ? &*settings.recording : nullptr;
  const OpenedShader opened = open_project(arguments, project, recording, Opening::whole_frame);
  ExitStatus status =
      opened.status == ExitStatus::success ? reach_frame(arguments, project) : opened.status;
  if (status != ExitStatus::success) {
    return status;
  }
  const std::shared_ptr<const Frame> frame = project.frame();
  result.recording = opened.recording;
  compare_capture(arguments, settings, project, result);
  std::vector<uint32_t> calls;
  // A captured frame may only clear, or have no shader that compiles here.
  const bool has_steps = !result.browser || project.setup().lowered;
  if (has_steps && !arguments.has(replay_only_flag.name)) {
    calls = calls_to_visit(arguments, project);
  }
  if (result.browser) {
    calls = sample_of_calls(*frame, calls);
    std::erase_if(calls, [&](uint32_t call) {
      return result.browser->left_out.contains(frame->sources[call].choice);
    });
  }
  if (calls.size() > 1 && (arguments.has("--spirv") || settings.other_shader)) {
    throw Failure(FailureKind::usage, "another shader or binary stands for one call: give --call");
  }
  result.device = needed(project.runner().device()).name;
  for (const uint32_t call : calls) {
    CallVerification& each = result.calls.emplace_back(
        CallVerification{call, project.is_lone_shader() ? "" : frame->sources[call].label});
    if (const std::optional<Failure> failure = project.select(call)) {
      return std::max(status, report(project, *failure));
    }
    status = std::max(status, verify_selected(arguments, settings, project, each));
  }
  return status == ExitStatus::success && !result.ok() ? ExitStatus::shader_error : status;
} catch (const Failure& failure) {
  return report(failure);
}

ExitStatus verify_files(const Arguments& arguments) {
  VerifyFlags settings;
  settings.tolerance = read_tolerance(arguments).value_or(default_tolerance);
  if (const auto name = arguments.value("--against")) {
    read_against(arguments, *name, settings);
  }
  if (settings.recording) {
    print_message(
        "note: only the comparison with the recording uses its inputs. The rest uses the "
        "scene and flags here.\n");
  }
  Project project;
  ExitStatus status = ExitStatus::success;
  for (size_t index = 0; index < arguments.files.size(); ++index) {
    VerifyReport result{.file = arguments.files[index], .tolerance = settings.tolerance};
    status = std::max(status, verify_file(arguments_for(arguments, settings, result.file), settings,
                                          project, result));
    if (arguments.has("--json")) {
      status = std::max(status, write_report(report_json(result)));
    } else if (result.calls.empty() ? result.browser.has_value()
                                    : result.calls.front().verification.complete) {
      status = std::max(status, write_report(report_text(result)));
    }
    if (const auto folder = arguments.value("--images")) {
      status =
          std::max(status, write_images(*folder, image_prefix(arguments.files, index), result));
    }
  }
  return status;
}

}  // namespace

Subcommand verify_command() {
  const std::vector<Flag> own{
      {"--tolerance", "NUMBER",
       "How far floats may differ, relative to the larger or to 1 (default 0.0001, and between "
       "devices what WGSL and Vulkan allow)"},
      {"--images", "FOLDER", "Save a difference image for each picture that changed"},
      {"--validate", "", "Also print, parse and check the shader after each pass"},
      {"--against", "DEVICE|FILE",
       "Compare the last step with a second device, shader or recording"},
      {"--spirv", "FILE", "Run another compiler's binary as a last step", true},
      replay_only_flag,
      json_flag(),
  };
  return {.name = "verify",
          .summary = "Run every step and compare each with the one before",
          .example = "shadestep verify leaves.wgsl --target glsl --images changes",
          .files = FileCount::many,
          .flags = {own, shader_flags(), scene_flags(), device_flags()},
          .run = verify_files};
}

}  // namespace shadestep::commands
