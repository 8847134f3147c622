#include "app/commands/layout/layout_file.h"

#include <fmt/format.h>

#include <filesystem>

#include "app/flags/frame_flags.h"
#include "app/flags/opening.h"
#include "app/flags/overwriting.h"
#include "app/reports/report.h"
#include "compiler/layout/catalogue.h"
#include "compiler/layout/salvage.h"
#include "compiler/link/link.h"

namespace shadestep {
namespace {

// Passes lower an entry point, so a file that has none gets one that uses each of its buffers.
ExitStatus lower_without_entry(const Arguments& arguments, LayoutFile& file) {
  const LoweringOptions options = needed(read_lowering_options(arguments));
  std::string uses;
  for (const LayoutSubject& subject : layout_subjects(file.program)) {
    uses += subject.variable ? fmt::format("_ = &{}; ", subject.name) : "";
  }
  std::string name = "use_buffers";
  while (file.program.find_global(name)) {
    name += "_";
  }
  if (file.linked->wgsl) {
    file.source = Source(arguments.files.front() + " (linked)", *file.linked->wgsl);
  }
  file.source.append("(generated)",
                     fmt::format("@compute @workgroup_size(1) fn {}() {{ {}}}", name, uses));
  const Checked checked = check(file.source);
  if (!checked.valid) {
    report(file.source, checked.diagnostics);
    return ExitStatus::shader_error;
  }
  const Lowering lowering = lower(checked.program, options);
  if (lowering.failure) {
    return report(file.source, *lowering.failure);
  }
  // No pass changes a struct that is in no buffer.
  file.program = uses.empty() ? file.program : lowering.steps.back().program;
  return ExitStatus::success;
}

ExitStatus take_last_step(const Arguments& arguments, LayoutFile& file) {
  const LoweredShader shader = lower_shader(arguments);
  if (shader.status == ExitStatus::success) {
    file.program = shader.lowering.steps.back().program;
    file.facts = shader.lowering.steps.back().facts;
  }
  return shader.status;
}

}  // namespace

bool is_lowered(const Arguments& arguments) {
  const std::string until = arguments.value("--until").value_or("source");
  return until != "source" && until != "link";
}

ExitStatus load_layout_file(const Arguments& arguments, LayoutFile& file) {
  const std::string& path = arguments.files.front();
  std::error_code unread;
  if (is_lowered(arguments) && !std::filesystem::is_regular_file(path, unread)) {
    return take_last_step(arguments, file);  // A pipe can be read only once.
  }
  const OpenedFile opened = open_chosen_call(arguments, SceneFiles::skip);
  const auto text = opened.shader.empty() ? throw has_no_shader(arguments)
                                          : needed(open_text(opened.shader, opened.scene));
  needed(check_no_overwriting(arguments, *text->linked));
  file.source = *text->source;
  file.linked = text->linked;
  Salvaged salvaged = salvage_structs(file.source, text->checked);
  file.program = salvaged.checked.program;
  file.valid = salvaged.checked.valid;
  file.unresolved = std::move(salvaged.unresolved);
  if (is_lowered(arguments)) {
    return file.valid && file.program.entry_points().empty() ? lower_without_entry(arguments, file)
                                                             : take_last_step(arguments, file);
  }
  if (!file.valid) {
    report(file.source, salvaged.checked.diagnostics);
  }
  if (!file.unresolved.empty()) {
    print_message(fmt::format("note: these structs do not resolve, and are left out: {}\n",
                              fmt::join(file.unresolved, ", ")));
  }
  return ExitStatus::success;
}

}  // namespace shadestep
