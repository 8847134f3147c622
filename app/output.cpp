#include "app/output.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>

#include "app/report.h"

namespace shadestep {

Flag json_flag() { return {"--json", "", "Machine-readable output"}; }

ExitStatus write_output(const std::string& path, std::string_view bytes) {
  const bool to_file = !path.empty() && path != "-";
  std::ofstream file;
  if (to_file) {
    file.open(path, std::ios::binary);
  }
  if (!((to_file ? file : std::cout) << bytes << std::flush)) {
    return report(Failure(FailureKind::usage,
                          fmt::format("cannot write '{}': {}", to_file ? path : "standard output",
                                      std::strerror(errno))));
  }
  return ExitStatus::success;
}

ExitStatus write_result(const Arguments& arguments, std::string_view bytes) {
  return write_output(arguments.value("--output").value_or(""), bytes);
}

}  // namespace shadestep
