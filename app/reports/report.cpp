#include "app/reports/report.h"

#include "compiler/source/render.h"
#include "compiler/system/files.h"
#include "compiler/system/process.h"

namespace shadestep {

bool wants_colour(std::FILE* stream) {
  return system::is_terminal(stream) &&
         system::environment_variable("NO_COLOR").value_or("").empty();
}

void report(const Source& source, std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    std::fputs(render(source, diagnostic, wants_colour(stderr)).c_str(), stderr);
  }
}

ExitStatus report(const Source& source, const Failure& failure) {
  report(source, {&failure.diagnostic, 1});
  return exit_status(failure.kind);
}

ExitStatus report(const Failure& failure) { return report(Source{}, failure); }

ExitStatus report_if_any(const std::optional<Failure>& failure) {
  return failure ? report(*failure) : ExitStatus::success;
}

void print_message(std::string_view text) { std::fputs(printable(text).c_str(), stderr); }

void warn(std::string message) {
  const Diagnostic warning{Severity::warning, {}, std::move(message)};
  report(Source{}, {&warning, 1});
}

ExitStatus exit_status(FailureKind kind) {
  switch (kind) {
    case FailureKind::usage:
      return ExitStatus::usage;
    case FailureKind::device:
      return ExitStatus::device_error;
    case FailureKind::unsupported:
      return ExitStatus::unsupported;
    default:
      return ExitStatus::shader_error;
  }
}

bool is_standard_output(const std::string& path) {
  return path.empty() || path == "-" ||
         (is_same_file(path, system::standard_output_path) && !system::is_null_device(path));
}

ExitStatus write_report(std::string_view text) {
  return report_if_any(write_standard_output(printable(text)));
}

ExitStatus write_output(const std::string& path, std::string_view bytes) {
  if (!is_standard_output(path)) {
    return report_if_any(system::is_terminal(path) ? write_atomically(path, printable(bytes))
                                                   : write_atomically(path, bytes));
  }
  return system::is_terminal(stdout) ? write_report(bytes)
                                     : report_if_any(write_standard_output(bytes));
}

ExitStatus write_result(const std::string& path, std::string_view text) {
  return is_standard_output(path) || system::is_terminal(path)
             ? write_output(path, text)
             : report_if_any(write_text(path, text));
}

}  // namespace shadestep
