#include "app/commands/layout/shrink.h"

#include <fmt/format.h>

#include <filesystem>

#include "app/reports/report.h"
#include "compiler/layout/catalogue.h"
#include "compiler/layout/compare.h"
#include "compiler/layout/layout_text.h"
#include "compiler/layout/shrink.h"
#include "compiler/source/byte_order_mark.h"
#include "renderer/inputs/values_by_member.h"
#include "renderer/scene/scene_file.h"

namespace shadestep {
namespace {

std::optional<std::string> first_uniform_warning(const Program& program) {
  for (const LayoutSubject& subject : layout_subjects(program)) {
    if (std::optional<std::string> warning = uniform_warning(subject)) {
      return warning;
    }
  }
  return std::nullopt;
}

// What this saves is right for either order, so nothing is lost if the shader is then not written.
void prepare_scene(const std::string& path, const Program& program, Type structure) {
  if (std::error_code absent; !std::filesystem::exists(path, absent)) {
    return;
  }
  const Scene before = needed(load_scene(path, SceneFiles::skip));
  const Scene after = needed(with_values_by_member(before, program, structure));
  if (after != before) {
    needed(save_scene_changes(before, after, path));
    print_message(
        fmt::format("The scene now gives the values of {} member by member.\n", structure.name()));
  }
}

// A Source drops it.
std::string byte_order_mark_of(const std::string& path) {
  const Outcome<std::string> text = read_shader_file(path);
  return text ? text->substr(0, byte_order_mark_size(*text)) : "";
}

}  // namespace

ExitStatus write_shrunk(const Arguments& arguments, const LayoutFile& file, Type structure) {
  if (const auto failure = check_reorderable(*file.linked, structure)) {
    return report(file.source, *failure);
  }
  const MemberOrder order = tightest_order(structure);
  const Outcome<std::string> text = reorder_in_source(
      file.source.text(), file.source.files().back().span, file.program, structure, order);
  if (!text) {
    return report(file.source, text.failure());
  }
  const std::string& shader = arguments.files.front();
  const std::string output = arguments.value("--output").value_or("");
  std::error_code absent;
  const bool in_place = std::filesystem::is_regular_file(shader, absent) &&
                        std::filesystem::equivalent(shader, output, absent);
  if (in_place && order.saved != 0) {
    for (const std::string& scene :
         {scene_path_for(shader), scene_path_for(std::filesystem::canonical(shader, absent)),
          scene_path_for(output), arguments.value("--scene").value_or("")}) {
      prepare_scene(scene, file.program, structure);
    }
  }
  print_message(fmt::format("{}\n", describe_order(structure, order)));
  if (const auto warning = first_uniform_warning(check(Source("", *text)).program);
      warning && !first_uniform_warning(file.program)) {
    warn(*warning);
  }
  return in_place ? write_output(output, byte_order_mark_of(shader) + *text)
                  : write_result(arguments.output(), *text);
}

}  // namespace shadestep
