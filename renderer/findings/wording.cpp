#include "renderer/findings/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/trace/recorder.h"

namespace shadestep::findings {
namespace {

constexpr size_t most_named_guesses = 5;

std::string how_many(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string invocation_text(const FoundHazard& found, const hazards::Occurrence& at) {
  return trace::invocation_name(found.stage->stage(), at.invocation(found.stage->stage()));
}

std::string guess_text(std::span<const std::string> guessed) {
  if (guessed.empty()) {
    return "it rests on no guessed input";
  }
  const size_t named = std::min(guessed.size(), most_named_guesses);
  return fmt::format(
      "it may rest on what was guessed for {}{}", fmt::join(guessed.first(named), ", "),
      named < guessed.size() ? fmt::format(" and {} more", guessed.size() - named) : "");
}

}  // namespace

std::string headline(const FoundHazard& found) {
  const std::string_view kind = hazard_name(found.hazard.kind);
  const std::string_view code = found.source().text(found.span());
  return found.hazard.message.empty()
             ? fmt::format("{} in `{}`", kind, code.substr(0, code.find_first_of("\r\n")))
             : fmt::format("{}: {}", kind, found.hazard.message);
}

std::string other_side_text(const FoundHazard& found) {
  return fmt::format("the other side of the race: {} writes here",
                     invocation_text(found, found.hazard.race->other));
}

std::string circumstances(const FoundHazard& found) {
  const uint32_t count = found.hazard.count;
  std::string text = count == 0   ? ""
                     : count == 1 ? "in " + invocation_text(found, found.hazard.first)
                                  : "in " + how_many(count, "invocation");
  if (!found.label.empty()) {
    text += fmt::format("{} call {} ({})", count == 0 ? "in" : " of", found.call, found.label);
  }
  if (count > 1) {
    text += ", such as " + invocation_text(found, found.hazard.first);
  }
  if (found.other_calls > 0 && !found.label.empty()) {
    text += ", and in " + how_many(found.other_calls, "other call");
  }
  return text + (text.empty() ? "" : "; ") + guess_text(found.guessed);
}

Diagnostic as_diagnostic(const FoundHazard& found) {
  Diagnostic diagnostic{found.hazard.severity, found.span(), headline(found)};
  if (found.hazard.race) {
    diagnostic.labels.push_back({found.hazard.race->other.node.span(), other_side_text(found)});
  }
  if (!found.hazard.advice.empty()) {
    diagnostic.labels.push_back({{}, found.hazard.advice});
  }
  return diagnostic;
}

std::string tally(std::span<const FoundHazard> found) {
  const auto errors = static_cast<size_t>(std::ranges::count_if(found, &FoundHazard::is_error));
  const size_t warnings = found.size() - errors;
  return found.empty()   ? "none"
         : warnings == 0 ? how_many(errors, "error")
         : errors == 0   ? how_many(warnings, "warning")
                         : how_many(errors, "error") + " and " + how_many(warnings, "warning");
}

}  // namespace shadestep::findings
