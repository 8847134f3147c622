#include "app/report.h"

#include <unistd.h>

#include <cstdlib>

#include "compiler/source/render.h"

namespace shadestep {

bool wants_colour(std::FILE* stream) {
  const char* no_colour = std::getenv("NO_COLOR");
  return isatty(fileno(stream)) != 0 && (no_colour == nullptr || *no_colour == '\0');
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

}  // namespace shadestep
