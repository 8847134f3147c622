#include "app/commands/test/grading.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "app/commands/test/grader.h"
#include "app/flags/own_pass_flags.h"
#include "app/flags/scene_flags.h"
#include "compiler/ownpass/scripts.h"
#include "compiler/system/files.h"
#include "renderer/image/image_file.h"
#include "renderer/plan/own_steps.h"

namespace shadestep::commands {
namespace {

std::vector<std::string> files_to_grade(const std::string& folder) {
  std::vector<std::string> files;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && name != "__pycache__") {
      files.push_back(entry.path());
    }
  }
  if (error || std::ranges::none_of(files, [](const std::string& file) {
        return command_for_script(file).has_value();
      })) {
    throw Failure(FailureKind::usage, fmt::format("--passes '{}': {}", folder,
                                                  error ? error.message() : "it holds no program"));
  }
  std::ranges::sort(files);
  return files;
}

void save_difference(Grade& grade, const std::filesystem::path& folder) {
  std::error_code told_below;
  std::filesystem::create_directories(folder, told_below);
  const std::string path = folder / std::filesystem::path(grade.file + ".diff.png").filename();
  const std::optional<Failure> failure = write_atomically(path, encode_png(grade.difference));
  grade.details.push_back(failure ? failure->message() : "the difference is in " + path);
}

}  // namespace

std::vector<Grade> grade_passes(const Arguments& arguments, const TestFiles& files,
                                const TestOptions& options,
                                const std::function<void(const std::string&)>& print) {
  for (const char* flag : {"--update", "--strict", "--pass-command"}) {
    if (arguments.has(flag)) {
      throw Failure(FailureKind::usage, fmt::format("--passes does not go with {}", flag));
    }
  }
  if (arguments.values("--pass-after").size() > 1) {
    throw Failure(FailureKind::usage, "--passes takes one --pass-after for all");
  }
  const std::vector<std::string> programs = files_to_grade(*arguments.value(passes_flag().name));
  for (const auto* inputs : {&programs, &files.shaders, &files.scenes, &files.recordings}) {
    for (const std::string& input : *inputs) {
      if (const auto junit = arguments.value("--junit");
          junit && is_same_file(*junit, input) && !input.ends_with(".xml")) {
        throw Failure(FailureKind::usage,
                      fmt::format("--junit would overwrite the input '{}'", input));
      }
    }
  }
  OwnPassChoice choice = placed_by_flags(arguments, "graded", programs.front());
  needed(check_own_pass(choice, {}));
  Grader grader(files, options, needed(read_machine(arguments)));
  const size_t width = std::ranges::max(programs, {}, &std::string::size).size();
  std::vector<Grade> grades;
  for (const std::string& file : programs) {
    const std::optional<std::string> command = command_for_script(file);
    choice.command = command.value_or("");
    choice.name = name_for_own_pass(file, {});
    const auto start = std::chrono::steady_clock::now();
    Grade grade = command ? grader.grade(file, choice)
                          : Grade{file, Grade::Status::skipped, "it is not a program"};
    grade.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (const auto folder = arguments.value("--differences");
        folder && !grade.difference.rgba.empty()) {
      save_difference(grade, *folder);
    }
    grade.difference = {};
    print(grade_row(grades.emplace_back(std::move(grade)), width));
  }
  print(grades_summary(grades));
  return grades;
}

}  // namespace shadestep::commands
