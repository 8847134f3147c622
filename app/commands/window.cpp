// `shadestep [FILE]`: opens the window.

#include "ui/shell/window.h"

#include "app/commands/lesson/actions.h"
#include "app/flags/command_line.h"
#include "app/flags/frame_flags.h"
#include "app/flags/scene_flags.h"
#include "app/flags/shader_flags.h"
#include "app/reports/report.h"
#include "renderer/examples.h"
#include "renderer/frame/later_frame.h"
#include "renderer/plan/steps.h"
#include "renderer/scene/frame_scene.h"
#include "ui/files/files.h"

namespace shadestep::commands {
namespace {

// With no file, the flags apply to the first example.
Outcome<OpenedFile> open_with_flags(const Arguments& arguments, const std::string& file) try {
  if (file.empty()) {
    return OpenedFile{
        needed(read_scene(arguments, "", SceneFiles::load, examples().front().scene()))};
  }
  OpenedFile opened = open_chosen_call(arguments, SceneFiles::load);
  // Another shader's scene only lends its inputs.
  opened.scene_path =
      ui::is_shader_path(file) && !opened.scene.frame ? scene_path_for(file) : opened.scene_path;
  return opened;
} catch (const Failure& failure) {
  return failure;
}

ui::WindowOptions read_options(const Arguments& arguments) {
  const std::string file = arguments.files.empty() ? "" : arguments.files.front();
  const Example& example = examples().front();
  Outcome<OpenedFile> whole = open_with_flags(arguments, file);
  std::vector<ui::Command> opening;
  // Someone who starts it from the desktop would not see a message about the scene beside the file.
  if (!whole && !arguments.has("--screenshot") && !arguments.has("--call") &&
      ui::is_shader_path(file)) {
    opening.emplace_back(ui::SceneUnread{whole.failure().message()});
    whole = OpenedFile{needed(read_scene(arguments, "")), file, scene_path_for(file)};
  }
  OpenedFile opened = needed(std::move(whole));
  Scene& scene = opened.scene;
  scene = frames_later(scene, read_frames(arguments) - 1);
  LoweringOptions lowering = needed(read_lowering_options(arguments));
  const Machine machine = needed(read_machine(arguments));
  lowering.target = scene.target.value_or(lowering.target);
  needed(list_steps(lowering));
  ui::WindowOptions options{.screenshot = arguments.value("--screenshot").value_or(""),
                            .opening = std::move(opening)};
  // The window shows every step, so --until only chooses the one to open on.
  const std::string until = arguments.value("--until").value_or("");
  lowering.until.clear();
  options.state = {
      .opened = opened,
      .lowering = lowering,
      .machine = machine,
      .step = !until.empty() ? until : std::string(file.empty() ? example.pass : "source"),
      .path = file};
  if (file.empty()) {
    options.workspace.open_text(example.file_name(), example.text());
  } else {
    needed(ui::open_shader_of(opened, options.workspace));
  }
  return options;
}

ExitStatus run_window(const Arguments& arguments) {
  if (!arguments.files.empty() && arguments.files.front().ends_with(".md")) {
    return open_lesson(arguments);
  }
  return report_if_any(ui::run_window(read_options(arguments)));
}

}  // namespace

Subcommand window_command() {
  return {.summary = "Shows what a compiler does to a WGSL shader, and runs every step",
          .example = "shadestep shader.wgsl --target glsl --until pad-structs",
          .files = FileCount::optional,
          .flags = {{{"--screenshot", "PNG", "Save the window once it has settled, and exit"},
                     gpu_flag()},
                    shader_flags(),
                    scene_flags(),
                    device_flags()},
          .run = run_window};
}

}  // namespace shadestep::commands
