// How commands tell the user what went wrong.

#pragma once

#include <cstdio>
#include <optional>
#include <span>
#include <string>

#include "app/command.h"
#include "compiler/source/failure.h"
#include "compiler/source/source.h"

namespace shadestep {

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

}  // namespace shadestep
