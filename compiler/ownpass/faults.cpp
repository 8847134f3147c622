#include "compiler/ownpass/faults.h"

#include <fmt/format.h>

#include "compiler/source/limits.h"
#include "compiler/source/render.h"
#include "compiler/source/violation.h"

namespace shadestep {
namespace {

constexpr int most_message_lines = 30;

std::string indented_below(std::string_view heading, std::string_view text) {
  std::string label(heading);
  label += "\n    ";
  for (const char letter : text.substr(0, text.find_last_not_of('\n') + 1)) {
    label += letter == '\n' ? "\n    " : std::string(1, letter);
  }
  return label;
}

Diagnostic own_fault(Violation violation, const OwnPassChoice& pass, const system::Filtered& run,
                     std::string_view what, std::vector<Label> labels = {}) {
  if (const std::string messages = messages_of(run); !messages.empty()) {
    labels.push_back({{}, indented_below("it printed:", messages)});
  }
  return {.message = fmt::format("the pass '{}' {}", pass.name, what),
          .labels = std::move(labels),
          .violation = violation};
}

}  // namespace

std::optional<Diagnostic> fault_of_run(const OwnPassChoice& pass, const system::Filtered& run) {
  using enum system::FilterEnding;
  using enum Violation;
  switch (run.ending) {
    case lost:
      return own_fault(pass_crashed, pass, {}, "could not be run: " + run.messages);
    case killed:
      return own_fault(pass_crashed, pass, run, "crashed: " + system::signal_name(run.code));
    case out_of_time:
      return own_fault(pass_hung, pass, run,
                       fmt::format("was stopped at its limit of {} s", pass.seconds));
    case flooded:
      return own_fault(pass_wrote_invalid, pass, run,
                       fmt::format("was stopped, as it wrote more than the limit of {} MB",
                                   limits::file_bytes >> 20U));
    case exited:
      break;
  }
  if (run.code != 0) {
    return own_fault(pass_crashed, pass, run, fmt::format("failed with exit status {}", run.code));
  }
  if (run.output.find_first_not_of(" \t\r\n") == std::string::npos) {
    return own_fault(pass_wrote_invalid, pass, run, "wrote nothing to its standard output");
  }
  return std::nullopt;
}

Diagnostic fault_of_output(const OwnPassChoice& pass, const system::Filtered& run,
                           const Source& output, Diagnostic wrong) {
  std::vector<Label> labels;
  if (!wrong.span.empty()) {
    const Place place = output.place(wrong.span.begin);
    const std::string shown = render(output, {.span = wrong.span});
    labels.push_back({{}, indented_below("it wrote:", shown.substr(shown.find('\n') + 1))});
    wrong.message += fmt::format(" (line {}, column {} of its output)", place.line, place.column);
  }
  for (const Label& label : wrong.labels) {
    labels.push_back({{},
                      label.span.empty()
                          ? label.message
                          : fmt::format("line {} of its output: {}",
                                        output.place(label.span.begin).line, label.message)});
  }
  return own_fault(Violation::pass_wrote_invalid, pass, run, wrong.message, std::move(labels));
}

Diagnostic fault_of_waiting(const OwnPassChoice& pass) {
  Diagnostic fault = own_fault(Violation::pass_unfinished, pass, {}, "has not finished");
  fault.severity = Severity::note;
  return fault;
}

std::string messages_of(const system::Filtered& run) {
  const std::string_view all =
      std::string_view(run.messages).substr(0, run.messages.find_last_not_of(" \r\n") + 1);
  size_t start = all.size();
  for (int lines = 0; start > 0 && (all[start - 1] != '\n' || ++lines < most_message_lines);) {
    --start;
  }
  return printable(all.substr(start));
}

}  // namespace shadestep
