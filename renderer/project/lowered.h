// From a shader's files and its scene to its steps. The results never change, so one thread can
// make them while another runs or shows the last ones.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "compiler/check/check.h"
#include "renderer/isolation/runner.h"
#include "renderer/plan/plan.h"

namespace shadestep {

// A shader's text at one revision, checked. It may have errors.
struct CheckedText {
  uint64_t revision = 0;
  std::shared_ptr<const Source> source;
  Checked checked;
  double milliseconds = 0;

  Shader shader() const { return {source, checked.program}; }
};

std::shared_ptr<const CheckedText> check_text(std::shared_ptr<const Source> source,
                                              uint64_t revision = 0);
// The file, behind those that the scene joins in front of it.
Outcome<std::shared_ptr<const CheckedText>> open_text(const std::string& path, const Scene& scene);

struct Lowered {
  std::shared_ptr<const CheckedText> text;
  PlanRequest request;
  Plan plan;
  double milliseconds = 0;  // With the checking.
};

// Plans a text that has no errors, for the runner's device. The scene gives the target and the
// other stages' files, and the entry point and overrides where the options have none. The device
// is asked only if the plan depends on it.
Outcome<std::shared_ptr<const Lowered>> lower_text(const std::shared_ptr<const CheckedText>& text,
                                                   LoweringOptions options, const Scene& scene,
                                                   Runner& runner);

struct LoweredEntry {
  Lowering lowering;
  bool shares_immediates = false;          // Its push constants' offsets depend on the other stage.
  std::optional<Failure> partner_failure;  // Why the scene's other stage could not be read.
};

// One entry point for somebody's own host: with no device and no guessed overrides, but with the
// push constants where lower_text puts them.
LoweredEntry lower_entry(const CheckedText& text, LoweringOptions options, const Scene& scene);

}  // namespace shadestep
