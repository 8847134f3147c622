// What `check` finds in one file.

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/flags/arguments.h"
#include "app/reports/report.h"
#include "compiler/link/link.h"
#include "compiler/target/options.h"
#include "renderer/project/project_files.h"
#include "renderer/scene/scene.h"

namespace shadestep {

struct FileVerdict {
  ExitStatus status = ExitStatus::success;
  std::shared_ptr<const Source> source = std::make_shared<Source>();  // Of its diagnostics.
  std::vector<Diagnostic> diagnostics;
  std::vector<std::pair<std::string, Stage>> entries;
  bool is_module = false;  // It has no entry point.
  Dialect dialect = Dialect::wgsl;
  std::optional<std::vector<UsedDefinition>> definitions;  // If it was linked.
  std::vector<std::string> other_files;

  void fail(const Failure& failure);
  // For a module that `user`, a valid shader, has among its other files.
  void excuse_as_part_of(const FileVerdict& user);
};

// Under the scene that is `given`, or else the one beside the file.
FileVerdict check_file(const Arguments& arguments, LoweringOptions options, const std::string& file,
                       const std::shared_ptr<ProjectFiles>& project,
                       const std::optional<Outcome<Scene>>& given = {});
std::string verdict_json(const std::string& file, const FileVerdict& verdict);

}  // namespace shadestep
