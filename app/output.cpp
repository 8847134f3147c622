#include "app/output.h"

#include <unistd.h>

#include "app/report.h"
#include "compiler/source/render.h"
#include "compiler/system/files.h"

namespace shadestep {

Flag json_flag() { return {"--json", "", "Machine-readable output"}; }

bool is_standard_output(const std::string& path) {
  return path.empty() || path == "-" ||
         (is_same_file(path, "/dev/stdout") && !is_same_file(path, "/dev/null"));
}

ExitStatus write_report(std::string_view text) {
  return report_if_any(write_standard_output(printable(text)));
}

ExitStatus write_output(const std::string& path, std::string_view bytes) {
  if (!is_standard_output(path)) {
    return report_if_any(write_atomically(path, bytes));
  }
  return isatty(STDOUT_FILENO) != 0 ? write_report(bytes)
                                    : report_if_any(write_standard_output(bytes));
}

ExitStatus write_result(const Arguments& arguments, std::string_view text) {
  const std::string path = arguments.value("--output").value_or("-");
  return is_standard_output(path) ? write_output(path, text)
                                  : report_if_any(write_text(path, text));
}

}  // namespace shadestep
