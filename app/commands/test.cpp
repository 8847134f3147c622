// `shadestep test`: runs every scene, recording and entry point, with its expectations and hazards.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "app/commands/test/grading.h"
#include "app/commands/test/tester.h"
#include "app/flags/command_line.h"
#include "app/flags/frame_flags.h"
#include "app/flags/own_pass_flags.h"
#include "app/flags/scene_flags.h"
#include "app/flags/shader_flags.h"
#include "app/flags/tolerance_flag.h"
#include "compiler/system/files.h"
#include "renderer/image/image_file.h"

namespace shadestep::commands {
namespace {

std::vector<Flag> flags_for_every_scene() {
  std::vector<Flag> flags = shader_flags();
  std::erase_if(flags, [](const Flag& flag) {
    return flag.name != "--target" && flag.name != "--define" && flag.name != "--undefine" &&
           flag.name != "--include";
  });
  return flags;
}

std::vector<Flag> flags_for_own_passes() {
  std::vector<Flag> flags = shader_flags();
  std::erase_if(flags, [](const Flag& flag) { return !flag.name.starts_with("--pass-"); });
  flags.push_back(passes_flag());
  return flags;
}

TestOptions read_test_options(const Arguments& arguments) {
  TestOptions options{.frames = read_frames(arguments),
                      .update = arguments.has("--update"),
                      .strict = arguments.has("--strict")};
  for (const Flag& flag : flags_for_every_scene()) {
    if (arguments.has(flag.name)) {
      options.flags.flags.emplace(flag.name, arguments.values(flag.name));
    }
  }
  needed(apply_scene_flags(options.flags, "", {}));
  if (const std::optional<double> number = read_tolerance(arguments)) {
    options.tolerance = {number, number};
  }
  if (!arguments.has(passes_flag().name)) {
    options.own_passes = needed(read_own_passes(arguments));
  }
  return options;
}

std::string as_file_name(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, '-');
  return text.substr(0, 60);
}

// Beside the test's file, unless there is a folder for them.
void save_differences(TestResult& result, const std::optional<std::string>& folder,
                      const Tester& tester, std::set<std::string>& taken) {
  namespace fs = std::filesystem;
  for (testing::Mismatch& mismatch : result.mismatches) {
    if (mismatch.picture.rgba.empty()) {
      continue;
    }
    const fs::path file(result.file);
    const std::string stem =
        (folder ? fs::path(*folder) : file.parent_path()) /
        fmt::format("{}.{}.{}", file.stem().stem().string(), as_file_name(result.name),
                    as_file_name(mismatch.resource));
    std::string path = stem + ".diff.png";
    for (int nth = 2; tester.is_input(path) || !taken.insert(path).second; ++nth) {
      path = fmt::format("{}-{}.diff.png", stem, nth);
    }
    std::error_code told_below;
    fs::create_directories(fs::path(path).parent_path(), told_below);
    if (const auto failure =
            write_atomically(path, encode_png(std::exchange(mismatch.picture, {})))) {
      result.notes.push_back(failure->message());
    } else {
      result.images.push_back(path);
    }
  }
}

ExitStatus run_tests(const Arguments& arguments) {
  const TestFiles files = find_test_files(arguments.files);
  const std::optional<std::string> junit = arguments.value("--junit");
  const bool is_json = arguments.has("--json");
  const bool junit_is_printed = junit && is_standard_output(*junit);
  if (is_json && junit_is_printed) {
    throw Failure(FailureKind::usage, "--json and --junit cannot both go to standard output");
  }
  ExitStatus written = ExitStatus::success;
  const auto print = [&](const std::string& text) {
    if (junit_is_printed) {
      print_message(text);
    } else if (!is_json && written == ExitStatus::success) {
      written = write_report(text);
    }
  };
  if (arguments.has(passes_flag().name)) {
    const std::vector<Grade> grades =
        grade_passes(arguments, files, read_test_options(arguments), print);
    written = is_json ? write_report(grades_json(grades)) : written;
    written = std::max(written, junit ? write_output(*junit, grades_junit(grades)) : written);
    return std::ranges::any_of(grades, &Grade::fails) ? std::max(written, ExitStatus::shader_error)
                                                      : written;
  }
  std::vector<TestResult> results;
  std::set<std::string> images;
  Tester tester(read_test_options(arguments), needed(read_machine(arguments)),
                [&](TestResult result) {
                  save_differences(result, arguments.value("--differences"), tester, images);
                  print(result_text(result));
                  results.push_back(std::move(result));
                });
  tester.run(files);
  print(results_summary(results));
  written = is_json ? write_report(results_json(results)) : written;
  if (junit && tester.is_input(*junit)) {
    throw Failure(FailureKind::usage,
                  fmt::format("--junit would overwrite the input '{}'", *junit));
  }
  written = std::max(written, junit ? write_output(*junit, results_junit(results)) : written);

  using enum TestResult::Status;
  if (count_of(results, failed) > 0) {
    return std::max(written, ExitStatus::shader_error);
  }
  if (count_of(results, passed) + count_of(results, updated) == 0) {
    throw Failure(FailureKind::usage,
                  "nothing ran: there is no scene, recording or entry point "
                  "that can run under these paths");
  }
  return written;
}

}  // namespace

Subcommand test_command() {
  return {
      .name = "test",
      .summary = "Run every scene and entry point, with its expectations and hazards",
      .example = "shadestep test shaders/ --junit results.xml",
      .files = FileCount::many,
      .file_help = "A shader, a scene, a recording, or a folder of them",
      .flags = {{{"--update", "", "Make the present results the expected ones, where they differ"},
                 {"--junit", "FILE", "Save the results as JUnit XML"},
                 {"--differences", "DIR", "Save difference images here, not beside their scenes"},
                 {"--strict", "", "Fail on hazards even where the inputs were guessed"},
                 {"--tolerance", "NUMBER", "How far a replay may be from a recording's results"},
                 {"--frames", "N", "Run N frames of what has no expectations"},
                 json_flag()},
                flags_for_every_scene(),
                flags_for_own_passes(),
                device_flags()},
      .run = run_tests};
}

}  // namespace shadestep::commands
