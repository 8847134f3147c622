#include "app/commands/test/grade.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "app/reports/json.h"

namespace shadestep::commands {
namespace {

constexpr auto grade_names = std::to_array<std::string_view>(
    {"passed", "wrong", "unchanged", "unchecked", "invalid", "crashed", "hung", "skipped"});

std::string_view grade_name(const Grade& grade) {
  return grade_names.at(static_cast<size_t>(grade.status));
}

std::string placed_reason(const Grade& grade) {
  return grade.shader.empty() ? grade.reason : fmt::format("{}: {}", grade.shader, grade.reason);
}

}  // namespace

// Only a row starts at the margin, whatever a program prints or its file is called.
std::string grade_row(const Grade& grade, size_t width) {
  std::string text =
      fmt::format("{:<11}{:<{}}  {}", grade_name(grade), grade.file, width, placed_reason(grade));
  std::ranges::replace(text, '\n', ' ');
  text += '\n';
  for (const std::string& detail : grade.details) {
    text += indented(detail, 13);
  }
  return text;
}

std::string grades_summary(std::span<const Grade> grades) {
  std::vector<std::string> parts;
  for (const std::string_view name : grade_names) {
    if (const auto count = std::ranges::count(grades, name, grade_name);
        count > 0 || parts.empty()) {
      parts.push_back(fmt::format("{} {}", count, name));
    }
  }
  return fmt::format("{}.\n", fmt::join(parts, ", "));
}

std::string grades_json(std::span<const Grade> grades) {
  Json json{{"passed", std::ranges::count(grades, Grade::Status::passed, &Grade::status)},
            {"failed", std::ranges::count_if(grades, &Grade::fails)},
            {"passes", Json::array()}};
  for (const Grade& grade : grades) {
    json["passes"].push_back({{"file", grade.file},
                              {"status", grade_name(grade)},
                              {"reason", grade.reason},
                              {"shader", grade.shader.empty() ? Json() : Json(grade.shader)},
                              {"details", grade.details},
                              {"tried", grade.tried},
                              {"changed", grade.changed},
                              {"compared", grade.compared}});
  }
  return json_line(json);
}

std::string grades_junit(std::span<const Grade> grades) {
  std::vector<TestResult> results;
  for (const Grade& grade : grades) {
    results.push_back({.file = grade.file,
                       .name = "pass",
                       .status = grade.fails() ? TestResult::Status::failed
                                 : grade.status == Grade::Status::passed
                                     ? TestResult::Status::passed
                                     : TestResult::Status::skipped,
                       .errors = {fmt::format("{}: {}", grade_name(grade), placed_reason(grade))},
                       .notes = grade.details});
    results.back().seconds = grade.seconds;
  }
  return results_junit(results);
}

}  // namespace shadestep::commands
