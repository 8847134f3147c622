// What one pass of a folder came to, and how that is told.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/commands/test/test_result.h"

namespace shadestep::commands {

struct Grade {
  enum class Status : uint8_t {
    passed,
    wrong,
    unchanged,
    unchecked,
    invalid,
    crashed,
    hung,
    skipped  // The file is no program.
  };

  std::string file;
  Status status = Status::passed;
  std::string reason;
  std::string shader;                // The one on which it went wrong.
  std::vector<std::string> details;  // Such as what it printed.
  Picture difference;
  double seconds = 0;
  // Numbers of shaders.
  uint32_t tried = 0;
  uint32_t changed = 0;
  uint32_t compared = 0;

  bool fails() const { return status != Status::passed && status != Status::skipped; }
};

// `width` is that of the longest file's name.
std::string grade_row(const Grade& grade, size_t width);
std::string grades_summary(std::span<const Grade> grades);
std::string grades_json(std::span<const Grade> grades);
std::string grades_junit(std::span<const Grade> grades);

}  // namespace shadestep::commands
