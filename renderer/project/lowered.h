// From a shader's files and its scene to its steps. The results never change, so one thread can
// make them while another runs or shows the last ones.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/check/check.h"
#include "renderer/isolation/runner.h"
#include "renderer/plan/plan.h"
#include "renderer/project/project_files.h"

namespace shadestep {

// A neighbouring file that declares a name which the shader lacks. Scene::prepend can join it.
struct PrependOffer {
  size_t diagnostic = 0;  // The error about the name.
  std::string file;
};

// The names in the code that is generated to call Scene::function.
struct FunctionCaller {
  std::string entry;
  std::string vertex;               // Empty unless the function needs a fragment stage.
  std::string arguments;            // The buffer that holds them, if there are any.
  std::vector<std::string> zeroed;  // Buffers that nothing is guessed for.
};

// A shader's text at one revision, linked and checked. It may have errors.
struct CheckedText {
  uint64_t revision = 0;
  std::shared_ptr<const Source> source;  // Every file that was used, with the shader's own last.
  Checked checked;
  double milliseconds = 0;
  std::shared_ptr<const Linked> linked;
  std::vector<PrependOffer> offers;
  std::shared_ptr<ProjectFiles> project;  // None if the shader was to stand alone.
  std::optional<FunctionCaller> caller;

  Shader shader() const { return {source, checked.program, linked}; }
  // What kind of failure its errors are.
  FailureKind failure_kind() const;
};

// Each file of `source` is one that the scene joins in front, or last the shader's own.
std::shared_ptr<const CheckedText> check_text(const Source& source, const Scene& scene = {},
                                              std::shared_ptr<ProjectFiles> project = nullptr,
                                              uint64_t revision = 0);
// The file, behind those that the scene joins in front of it.
Outcome<std::shared_ptr<const CheckedText>> open_text(
    const std::string& path, const Scene& scene,
    std::shared_ptr<ProjectFiles> project = std::make_shared<ProjectFiles>());
// The same, as the project has the files: with unsaved edits, and each read once.
Outcome<std::shared_ptr<const CheckedText>> check_kept(
    const std::string& path, const Scene& scene, const std::shared_ptr<ProjectFiles>& project);
// With its file and line in the message.
std::optional<Failure> first_error(const CheckedText& text);
// A second file, under the scene's definitions.
Outcome<std::shared_ptr<const CheckedText>> check_partner(
    const std::string& path, const Scene& scene, const std::shared_ptr<ProjectFiles>& project);
// The same, if it has no errors. A failure's message names the file and the line.
Outcome<Shader> open_partner(const std::string& path, const Scene& scene,
                             const std::shared_ptr<ProjectFiles>& project);

// The shader's, and those of the scene's other stages.
std::vector<const Linked*> links_of(const PlanRequest& request);

struct Lowered {
  std::shared_ptr<const CheckedText> text;
  PlanRequest request;
  Plan plan;
  double milliseconds = 0;  // With the checking.

  // The files of all its stages that lie in none of the project's packages.
  std::vector<std::string> loose_files() const;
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
  PlanRequest request;
};

// One entry point for somebody's own host: with no device and no guessed overrides, but with the
// push constants where lower_text puts them.
LoweredEntry lower_entry(const CheckedText& text, LoweringOptions options, const Scene& scene);

}  // namespace shadestep
