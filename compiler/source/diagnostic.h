// A mistake in the user's shader, as a value.

#pragma once

#include <exception>
#include <string>
#include <utility>
#include <vector>

#include "compiler/source/span.h"

namespace shadestep {

enum class Severity : uint8_t { error, warning, note, off };
enum class Violation : uint8_t;

// Another place that is involved. With an empty span it is a hint that stands on its own.
struct Label {
  Span span;
  std::string message;
};

struct Diagnostic {
  Severity severity = Severity::error;
  Span span;  // In Source::text(). Empty where the mistake is in the options.
  std::string message;
  std::vector<Label> labels;
  std::string unknown_name;  // Where the mistake is that nothing declares it.
  Violation violation{};
};

// Carries a diagnostic out of deep recursion. It never leaves the compiler: the checker catches it
// at each statement, and the pass manager at each pass.
class CompileError : public std::exception {
 public:
  explicit CompileError(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
  CompileError(Span span, std::string message, std::vector<Label> labels = {})
      : diagnostic_{Severity::error, span, std::move(message), std::move(labels)} {}
  CompileError(Violation violation, Span span, std::string message, std::vector<Label> labels = {})
      : diagnostic_{Severity::error, span, std::move(message), std::move(labels), {}, violation} {}

  const Diagnostic& diagnostic() const { return diagnostic_; }
  const char* what() const noexcept override { return diagnostic_.message.c_str(); }

 private:
  Diagnostic diagnostic_;
};

// The shader is valid, but the target cannot do what it asks. The message names what is missing.
class Unsupported : public CompileError {
 public:
  using CompileError::CompileError;
};

}  // namespace shadestep
