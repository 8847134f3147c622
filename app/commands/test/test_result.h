// What one test came to, and how that is told.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "renderer/findings/frame_search.h"
#include "renderer/testing/comparing.h"

namespace shadestep::commands {

struct TestResult {
  enum class Status : uint8_t { passed, updated, checked, skipped, failed };

  std::string file;
  std::string name;
  Status status = Status::passed;  // `checked` is for a module, which does not run.
  std::string place;               // Of its expectation, if it has one.
  double seconds = 0;
  std::vector<std::string> errors;
  std::vector<testing::Mismatch> mismatches;
  std::vector<findings::FoundHazard> hazards;  // Those that fail it,
  std::vector<findings::FoundHazard> doubts;   // and those that only warn.
  std::vector<std::string> notes;
  std::vector<std::string> images;  // The difference images that were saved.
};

size_t count_of(std::span<const TestResult> results, TestResult::Status status);

// Each of the lines, with a line break after the last.
std::string indented(std::string_view lines, size_t columns);
std::string result_text(const TestResult& result);
std::string results_summary(std::span<const TestResult> results);
std::string results_json(std::span<const TestResult> results);
std::string results_junit(std::span<const TestResult> results);

}  // namespace shadestep::commands
