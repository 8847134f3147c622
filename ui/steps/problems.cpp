#include "ui/steps/problems.h"

#include <fmt/core.h>

#include <algorithm>

namespace shadestep::ui {
namespace {

class ProblemList {
 public:
  explicit ProblemList(const CheckedText& current) : current_(current) {}

  void add(const CheckedText& text, const Diagnostic& diagnostic) {
    add(text, diagnostic.severity, false, diagnostic.message, diagnostic.span);
    for (const Label& label : diagnostic.labels) {
      add(text, Severity::note, true, label.message, label.span);
    }
  }

  void add(const CheckedText& text, const std::optional<Failure>& failure) {
    if (failure) {
      add(text, failure->diagnostic);
    }
  }

  std::vector<Problem> take() { return std::move(problems_); }

 private:
  void add(const CheckedText& text, Severity severity, bool is_label, const std::string& message,
           Span span) {
    Problem problem{severity, is_label, message};
    if (span != Span{}) {
      const Place place = text.source->place(span.begin);
      problem.place = fmt::format("{}:{}:{}", place.file, place.line, place.column);
      problem.span = &text == &current_ ? span : Span{};
    }
    problems_.push_back(std::move(problem));
  }

  const CheckedText& current_;
  std::vector<Problem> problems_;
};

void add_run(ProblemList& list, const Rendered& rendered) {
  const CheckedText& text = *rendered.request.setup.lowered->text;
  list.add(text, rendered.after.failure);
  if (rendered.after.run) {
    list.add(text, rendered.after.run->fault);
    for (const Diagnostic& warning : rendered.after.run->warnings) {
      list.add(text, warning);
    }
  }
}

}  // namespace

std::vector<Problem> list_problems(const Results& results) {
  const Compiled& compiled = results.compiled;
  if (!compiled.text) {
    return {};
  }
  ProblemList list(*compiled.text);
  for (const Diagnostic& diagnostic : compiled.text->checked.diagnostics) {
    list.add(*compiled.text, diagnostic);
  }
  list.add(*compiled.text, compiled.failure);
  if (compiled.lowered) {
    list.add(*compiled.lowered->text, compiled.lowered->plan.failure);
  }
  if (results.rendered) {
    add_run(list, *results.rendered);
  }
  return list.take();
}

std::span<const Problem> chain_around(const std::vector<Problem>& problems, size_t row) {
  if (row >= problems.size()) {
    return {};
  }
  size_t end = row + 1;
  while (problems[row].is_label) {
    --row;
  }
  while (end < problems.size() && problems[end].is_label) {
    ++end;
  }
  return std::span(problems).subspan(row, end - row);
}

size_t count_problems(const std::vector<Problem>& problems, Severity severity) {
  return std::ranges::count_if(problems, [&](const Problem& problem) {
    return !problem.is_label && problem.severity == severity;
  });
}

}  // namespace shadestep::ui
