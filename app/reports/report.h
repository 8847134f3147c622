// What a command prints: messages to standard error, and its result to a file or standard output.
// Nothing here lets a control character through to a terminal.

#pragma once

#include <cstdio>
#include <optional>
#include <span>
#include <string>

#include "compiler/source/failure.h"
#include "compiler/source/source.h"

namespace shadestep {

enum class ExitStatus : uint8_t { success, shader_error, usage, device_error, unsupported };

// On a terminal, unless NO_COLOR is set.
bool wants_colour(std::FILE* stream);

// Prints to standard error.
void report(const Source& source, std::span<const Diagnostic> diagnostics);
// Prints the failure, with an excerpt where it has a place, and gives its exit status.
ExitStatus report(const Source& source, const Failure& failure);
ExitStatus report(const Failure& failure);
ExitStatus report_if_any(const std::optional<Failure>& failure);
// Prints plain text to standard error, with its control characters spelled out.
void print_message(std::string_view text);
// Prints a warning that has no place.
void warn(std::string message);

ExitStatus exit_status(FailureKind kind);

// Whether an output of this name goes to standard output: `-`, or any path that leads there.
bool is_standard_output(const std::string& path);

// Each of these reports a write that fails.
// Prints text for people, or JSON. Its control characters are spelled out, even into a pipe.
ExitStatus write_report(std::string_view text);
// Writes these very bytes to the file, or to standard output.
ExitStatus write_output(const std::string& path, std::string_view bytes);
// Writes text, such as code, in the same way. A file keeps its kind of line end.
ExitStatus write_result(const std::string& path, std::string_view text);

}  // namespace shadestep
