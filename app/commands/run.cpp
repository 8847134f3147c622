// `shadestep run`: draws or dispatches the last step, or the one that --until names.

#include "renderer/plan/run.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/flag_values.h"
#include "app/output.h"
#include "app/picture_flags.h"
#include "app/prepare.h"
#include "app/report.h"
#include "app/run_summary.h"
#include "app/scene_flags.h"
#include "app/shader_flags.h"
#include "renderer/image/exposure.h"
#include "renderer/image/image_file.h"
#include "renderer/verify/recording.h"

namespace shadestep::commands {
namespace {

struct File {
  std::string path;
  std::string bytes;
};

// Leaves the last frame's inputs in `prepared`.
Outcome<StepRun> run_frames(const Arguments& arguments, Runner& runner, Prepared& prepared) {
  const std::string digits = arguments.value("--frames").value_or("1");
  const uint32_t frames = number_in<uint32_t>(digits).value_or(0);
  if (frames == 0) {
    return wrong_value("--frames", "a whole number above 0", digits);
  }
  const Plan& plan = prepared.plan;
  const Outcome<DeviceInfo> device = runner.device();
  const Outcome<StepCode> code =
      device ? write_step(plan, plan.steps.size() - 1, *device, {.discard = prepared.discard})
             : device.failure();
  if (!code) {
    return code.failure();
  }
  Inputs& inputs = prepared.inputs;
  for (uint32_t frame = 1;; ++frame) {
    Outcome<StepRun> run =
        run_job(runner, plan, inputs, make_job(plan, inputs, *code), prepared.timeout);
    if (!run || run->fault || frame == frames) {
      return run;
    }
    Scene scene = inputs.scene;
    scene.each_frame = true;
    scene.clock.time += scene.clock.delta_time;
    ++scene.clock.frame;
    Outcome<Inputs> next = make_inputs(plan, scene, &inputs);
    if (!next) {
      return next.failure();
    }
    inputs = *std::move(next);
    carry_over(run->result, inputs);
  }
}

// A buffer that was given, but that the entry point does not use, comes out as it went in.
Outcome<File> dump(const std::string& request, const Inputs& inputs, const StepRun& run) {
  const size_t equals = request.find('=');
  if (equals == std::string::npos || equals + 1 == request.size()) {
    return wrong_value("--dump", "G:B=FILE", request);
  }
  const std::string key = request.substr(0, equals);
  const std::optional<size_t> index = find_buffer(inputs, key);
  if (!index && !inputs.scene.buffers.contains(key)) {
    return Failure(FailureKind::usage,
                   fmt::format("--dump {}: the pipeline uses no such buffer", key));
  }
  const auto bytes =
      (index ? run.result.buffers[*index] : inputs.scene.buffers.at(key).bytes).bytes();
  return File{request.substr(equals + 1), {bytes.begin(), bytes.end()}};
}

Outcome<File> picture(const Arguments& arguments, const Scene& scene, const StepRun& run) {
  const Outcome<ShownOutput> shown = read_shown_output(arguments, run);
  if (!shown) {
    return shown.failure();
  }
  if (is_out_of_range(shown->output->texture, shown->view, scene.draw.background)) {
    fmt::print(stderr,
               "warning: the picture is flat: its values vary, but outside the range that is "
               "saved; try --range fit\n");
  }
  const std::string path = *arguments.value("--output");
  if (std::filesystem::path(path).has_extension() && !path.ends_with(".png") &&
      !path.ends_with(".PNG")) {
    warn(fmt::format("'{}' holds a PNG, whatever its name says", path));
  }
  return File{path, encode_png(to_picture(shown->output->texture, shown->view))};
}

ExitStatus save_files(const Arguments& arguments, Runner& runner, const Prepared& prepared,
                      const StepRun& run) {
  std::vector<Outcome<File>> files;
  for (const std::string& request : arguments.values("--dump")) {
    files.push_back(dump(request, prepared.inputs, run));
  }
  if (arguments.has("--output")) {
    files.push_back(picture(arguments, prepared.inputs.scene, run));
  }
  if (const std::optional<std::string> path = arguments.value("--record")) {
    const Outcome<DeviceInfo> device = runner.device();
    files.push_back(device ? Outcome<File>({*path, record(prepared.plan, prepared.inputs, run,
                                                          prepared.discard, *device)})
                           : device.failure());
  }
  for (const Outcome<File>& file : files) {
    const ExitStatus status = file ? write_output(file->path, file->bytes) : report(file.failure());
    if (status != ExitStatus::success) {
      return status;
    }
  }
  return ExitStatus::success;
}

void print_summary(const Arguments& arguments, const Prepared& prepared, const StepRun& run,
                   std::span<const PixelValue> pixels) {
  const bool pipes_bytes =
      arguments.value("--output") == "-" || arguments.value("--record") == "-" ||
      std::ranges::any_of(arguments.values("--dump"),
                          [](const std::string& text) { return text.ends_with("=-"); });
  fmt::print(pipes_bytes ? stderr : stdout, "{}",
             arguments.has("--json")
                 ? run_json(prepared.plan, prepared.inputs, run, pixels)
                 : (arguments.has("--inputs") ? inputs_text(prepared.inputs) : "") +
                       run_text(prepared.plan, prepared.inputs, run, pixels));
}

std::optional<Failure> save_choices(const Prepared& prepared, const std::string& path) {
  Scene scene = prepared.inputs.scene;
  for (const auto& [name, value] : prepared.request.options.overrides) {
    scene.overrides[name] = value;
  }
  return save_scene(scene, path);
}

ExitStatus run_shader(const Arguments& arguments) {
  Runner runner(read_runner_options(arguments));
  Prepared prepared = prepare(arguments, runner);
  if (prepared.status != ExitStatus::success) {
    return prepared.status;
  }
  std::optional<Failure> failure = prepared.plan.failure;
  if (const std::optional<std::string> path = arguments.value("--save-scene"); path && !failure) {
    failure = save_choices(prepared, *path);
  }
  Outcome<StepRun> run = failure ? *failure : run_frames(arguments, runner, prepared);
  if (!run || run->fault) {
    return report(prepared.source(), run ? *run->fault : run.failure());
  }
  if (!run->blank.empty()) {
    run->warnings.push_back({Severity::warning, {}, "the picture is blank: " + run->blank});
  }
  report(prepared.source(), run->warnings);
  const Outcome<std::vector<PixelValue>> pixels = read_pixels(arguments, *run);
  const ExitStatus status =
      pixels ? save_files(arguments, runner, prepared, *run) : report(pixels.failure());
  if (status == ExitStatus::success) {
    print_summary(arguments, prepared, *run, *pixels);
  }
  return status;
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .summary = "Draw or dispatch once; inputs that are not given get defaults",
          .example = "shadestep run shader.wgsl --set params.tint=1,0,0,1 -o picture.png",
          .flags = {{{"-o,--output", "PNG", "Save the picture"},
                     {"--dump", "G:B=FILE", "Save a buffer's bytes after the run", true},
                     {"--inputs", "", "List every input, and why it was guessed"},
                     {"--frames", "N", "Run N frames, each on the results of the last"},
                     {"--save-scene", "FILE", "Save these flags' choices as a scene"},
                     {"--record", "FILE", "Save the run, to replay on another device"},
                     json_flag()},
                    picture_flags(),
                    shader_flags(),
                    scene_flags(),
                    device_flags()},
          .run = run_shader};
}

}  // namespace shadestep::commands
