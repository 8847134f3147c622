// `shadestep run`: draws or dispatches the last step, or the one that --until names.

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "app/commands/run/looking.h"
#include "app/commands/run/running.h"
#include "app/flags/command_line.h"
#include "app/flags/opening.h"
#include "app/flags/overwriting.h"
#include "app/flags/picture_flags.h"
#include "app/flags/scene_flags.h"
#include "app/flags/shader_flags.h"
#include "app/flags/sharing.h"
#include "app/reports/browser_report.h"
#include "app/reports/hazard_report.h"
#include "app/reports/report.h"
#include "app/reports/run_summary.h"
#include "renderer/data/number_table.h"
#include "renderer/data/texture_file.h"
#include "renderer/frame/building.h"
#include "renderer/image/exposure.h"
#include "renderer/image/image_file.h"
#include "renderer/inputs/buffer_file.h"
#include "renderer/project/recorded_project.h"

namespace shadestep::commands {
namespace {

struct OutputFile {
  std::string path;
  std::string bytes;
};

// A buffer that was given, but that the entry point does not use, comes out as it went in.
OutputFile dump(const std::string& request, const Scene& scene, const RunReport& run) {
  const size_t equals = request.find('=');
  if (equals == std::string::npos || equals + 1 == request.size()) {
    throw wrong_value("--dump", "G:B=FILE", request);
  }
  const std::string key = request.substr(0, equals);
  const auto buffer = std::ranges::find_if(
      run.buffers, [&](const RunBuffer& each) { return each.name == key || each.key == key; });
  const bool is_used = buffer != run.buffers.end();
  if (!is_used && !scene.buffers.contains(key)) {
    throw Failure(FailureKind::usage,
                  fmt::format("--dump {}: the pipeline uses no such buffer", key));
  }
  const std::string path = request.substr(equals + 1);
  if (is_used && buffer->type) {
    return {path,
            needed(encode_buffer({buffer->name, buffer->type, buffer->bytes, scene.size}, path))};
  }
  if (holds_exact_values(path) &&
      (is_used || data_format(path) != data_format(scene.buffers.at(key).file))) {
    throw Failure(FailureKind::usage,
                  fmt::format("--dump {}: no shader uses it, so it has no type to be saved as '{}'",
                              key, path));
  }
  const auto bytes = (is_used ? buffer->bytes : scene.buffers.at(key).bytes).bytes();
  return {path, {bytes.begin(), bytes.end()}};
}

OutputFile exact_picture(const Arguments& arguments, const ShownOutput& shown) {
  const std::string path = arguments.output();
  if (arguments.has("--range") || arguments.has("--channels")) {
    throw Failure(
        FailureKind::usage,
        fmt::format("--range and --channels are for a PNG, and '{}' takes the values as they are",
                    path));
  }
  const Texture& whole = shown.output->texture;
  const TextureView layer{
      .dimension = TextureDimension::d2, .levels = 1, .first_layer = shown.view.plane};
  return {path, needed(encode_texture(
                    arguments.has("--layer") ? texture_in_view(whole, layer) : whole, path))};
}

OutputFile picture(const Arguments& arguments, const Scene& scene, const RunReport& run) {
  const ShownOutput shown = read_shown_output(arguments, run);
  if (holds_exact_values(arguments.output())) {
    return exact_picture(arguments, shown);
  }
  if (is_out_of_range(shown.output->texture, shown.view, scene.draw.background)) {
    warn(
        "the picture is flat: its values vary, but outside the range that is saved; try --range "
        "fit");
  }
  const std::string path = *arguments.value("--output");
  if (std::filesystem::path(path).has_extension() && !path.ends_with(".png") &&
      !path.ends_with(".PNG")) {
    warn(fmt::format("'{}' holds a PNG, whatever its name says", path));
  }
  return OutputFile{path, encode_png(to_picture(shown.output->texture, shown.view))};
}

ExitStatus save_files(const Arguments& arguments, Project& project, const Recording* opened,
                      const RunReport& run) {
  std::vector<OutputFile> files;
  for (const std::string& request : arguments.values("--dump")) {
    files.push_back(dump(request, project.setup().scene, run));
  }
  if (arguments.has("--output")) {
    files.push_back(picture(arguments, project.setup().scene, run));
  }
  if (const std::optional<std::string> path = arguments.value("--record")) {
    const auto step =
        project.setup().lowered ? std::optional(project.plan().steps.back().run) : std::nullopt;
    files.push_back({*path, needed(write_recording(needed(record(project, step, opened))))});
  }
  if (const std::optional<std::string> folder = arguments.value("--save-call")) {
    const CallReport saved = needed(report_selected_call(project));
    needed(save_report(saved, *folder));
    std::ranges::for_each(saved.differences, [](const std::string& each) { warn(each); });
  }
  for (const OutputFile& file : files) {
    const ExitStatus status = write_output(file.path, file.bytes);
    if (status != ExitStatus::success) {
      return status;
    }
  }
  return ExitStatus::success;
}

// It makes way for a file that goes to standard output.
ExitStatus print_summary(const Arguments& arguments, const RunReport& run) {
  const std::string text =
      arguments.has("--json") ? run_json(run)
                              : (arguments.has("--inputs") ? inputs_text(run) : "") + run_text(run);
  if (std::ranges::none_of(files_written_by_flags(arguments), is_standard_output)) {
    return write_report(text);
  }
  print_message(text);
  return ExitStatus::success;
}

Scene choices_of(const Project& project) {
  Scene scene = project.setup().scene;
  if (project.is_lone_shader()) {
    for (const auto& [name, value] : project.request().options.overrides) {
      scene.overrides[name] = value;
    }
  }
  return scene;
}

ExitStatus save_choices(const Scene& scene, const std::string& path) {
  return is_standard_output(path) ? write_output(path, scene_text(scene, "-"))
                                  : report_if_any(save_scene(scene, path));
}

ExitStatus run_shader(const Arguments& arguments) {
  Project project;
  const OpenedShader opened = open_project(arguments, project);
  ExitStatus status = opened.status;
  if (status != ExitStatus::success) {
    return status;
  }
  const Scene choices = choices_of(project);
  if (project.setup().lowered && project.plan().failure) {
    return report(project, *project.plan().failure);
  }
  if (arguments.has("--record") || arguments.has("--save-call")) {
    needed(check_may_share(arguments, arguments.files.front(), choices, loose_files(project)));
  }
  if (status = reach_frame(arguments, project); status != ExitStatus::success) {
    return status;
  }
  const double spent_before = project.runner().counts().driver_ms;
  Outcome<RunReport> run = run_as_asked(arguments, project);
  const double seconds = (project.runner().counts().driver_ms - spent_before) / 1000;
  warn_of_gaps(project);
  if (!run) {
    // What is past this device's limits is most often past WebGPU's too.
    if (run.failure().kind == FailureKind::unsupported) {
      look_for_hazards(arguments, project, HUGE_VAL);
    }
    return report(project, run.failure());
  }
  run->pixels = read_pixels(arguments, *run);
  status = save_files(arguments, project, opened.recording.get(), *run);
  if (status != ExitStatus::success) {
    return status;
  }
  run->hazards = look_for_hazards(arguments, project, seconds);
  if (!run->hazards.found.empty() || !run->hazards.gaps().empty()) {
    print_message(hazards_summary(run->hazards));
  }
  status = print_summary(arguments, *run);
  const std::optional<std::string> scene_path = arguments.value("--save-scene");
  return status == ExitStatus::success && scene_path ? save_choices(choices, *scene_path) : status;
}

}  // namespace

Subcommand run_command() {
  return {
      .name = "run",
      .summary = "Run a shader or a frame; inputs that are not given get defaults",
      .example = "shadestep run shader.wgsl --set params.tint=1,0,0,1 -o picture.png",
      .flags = {{{"-o,--output", "FILE", "Save the picture as PNG, EXR, NPY or CSV"},
                 {"--dump", "G:B=FILE",
                  "Save a buffer after the run, as CSV, NPY, EXR or raw bytes", true},
                 {"--inputs", "", "List every input, and why it was guessed"},
                 {"--save-scene", "FILE", "Save these flags' choices as a scene"},
                 {"--record", "FILE", "Save the frame with its sources and results, as one file"},
                 {"--save-call", "DIR",
                  "Save one call of a frame as a shader, a scene and its inputs"},
                 outside_files_flag(),
                 json_flag()},
                hazard_flags(),
                picture_flags(),
                shader_flags(),
                scene_flags(),
                device_flags()},
      .run = run_shader};
}

}  // namespace shadestep::commands
