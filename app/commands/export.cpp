// `shadestep export`: a lowering, or a lesson, as one page.

#include <algorithm>
#include <filesystem>

#include "app/commands/lesson/actions.h"
#include "app/flags/command_line.h"
#include "app/flags/opening.h"
#include "app/flags/scene_flags.h"
#include "app/flags/shader_flags.h"
#include "app/flags/sharing.h"
#include "app/reports/report.h"
#include "ui/handout/handout.h"

namespace shadestep::commands {
namespace {

bool is_lesson(const std::string& name) {
  return ui::lessons::is_lesson_file(name) ||
         (std::ranges::count(ui::lessons::built_in_lessons(), name) > 0 &&
          !std::filesystem::exists(name));
}

ExitStatus export_lesson(const Arguments& arguments) {
  for (const std::vector<Flag>& group : {shader_flags(), scene_flags(), {gpu_flag()}}) {
    for (const Flag& flag : group) {
      if (arguments.has(flag.name)) {
        throw Failure(FailureKind::usage, std::string(flag.name) +
                                              " is for a shader; a lesson's own pages choose that");
      }
    }
  }
  return write_lesson_handout(arguments);
}

ExitStatus run_export(const Arguments& arguments) {
  if (is_lesson(arguments.files.front())) {
    return export_lesson(arguments);
  }
  Project project;
  if (const ExitStatus status = prepare(arguments, project); status != ExitStatus::success) {
    return status;
  }
  needed(check_may_share(arguments, arguments.files.front(), project.setup().scene,
                         project.setup().lowered->loose_files()));
  const Outcome<cost::OpenGpu> gpu =
      cost::open_gpu(needed(read_machine(arguments)), project.runner());
  if (!gpu && arguments.has(gpu_flag().name)) {
    return report(gpu.failure());
  }
  return write_handout(
      arguments, project.source(),
      ui::handout::export_steps(project, {}, gpu, [](size_t, size_t) { return true; }));
}

}  // namespace

Subcommand export_command() {
  return {
      .name = "export",
      .summary = "Write every step, or a lesson, as one HTML page that works offline",
      .example = "shadestep export leaves.wgsl --target glsl -o leaves.html",
      .file_help = "A shader, a scene, a recording, or a lesson by its name or its Markdown file",
      .flags = {{{"-o,--output", "PAGE.html", "Where to write it (default standard output)"},
                 outside_files_flag(),
                 gpu_flag()},
                shader_flags(),
                scene_flags(),
                device_flags()},
      .run = run_export};
}

}  // namespace shadestep::commands
