#include "app/flags/sharing.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/flags/overwriting.h"
#include "renderer/scene/outside_files.h"

namespace shadestep {

Flag outside_files_flag() {
  return {"--allow-outside-files", "",
          "Let a page or recording take in files from outside the folder or repository"};
}

std::optional<Failure> check_may_share(const Arguments& arguments, const std::string& shader,
                                       const Scene& scene, std::span<const std::string> imported) {
  const std::string& opened = arguments.files.front();
  const std::vector<std::string> outside =
      outside_files(opened, shader, scene, files_read_by_flags(arguments), imported);
  if (outside.empty() || arguments.has(outside_files_flag().name)) {
    return std::nullopt;
  }
  return Failure(
      FailureKind::usage,
      {Severity::error,
       {},
       fmt::format("this would pass on files that are hidden, or outside the folder and the "
                   "repository of '{}':\n    {}",
                   opened, fmt::join(outside, "\n    ")),
       {{{}, fmt::format("if others may see them, add {}", outside_files_flag().name)}}});
}

}  // namespace shadestep
