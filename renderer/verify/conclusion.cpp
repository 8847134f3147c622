#include "renderer/verify/conclusion.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace shadestep {
namespace {

constexpr std::string_view nothing_compared =
    "FAILED: nothing was compared. Choose inputs on which the shader draws or stores.\n";

std::vector<std::string_view> changes(const Verification& verification, bool expected) {
  std::vector<std::string_view> names;
  for (const StepVerdict& step : verification.steps) {
    if (step.result == Verdict::changed && step.expected == expected) {
      names.push_back(step.name);
    }
  }
  return names;
}

std::optional<std::string> fault_in(const Verification& verification) {
  if (const auto unexpected = changes(verification, false); !unexpected.empty()) {
    return fmt::format("the output should not have changed at {}", fmt::join(unexpected, ", "));
  }
  const auto failed = std::ranges::find(verification.steps, Verdict::failed, &StepVerdict::result);
  return failed == verification.steps.end() ? std::nullopt : std::optional("at " + failed->name);
}

bool is_at_fault(const CallVerification& call) {
  return !call.verification.ok() &&
         (call.verification.no_output.empty() || fault_in(call.verification));
}

}  // namespace

bool compared_any(std::span<const CallVerification> calls) {
  return std::ranges::any_of(calls, &Verification::compared, &CallVerification::verification);
}

bool are_all_ok(std::span<const CallVerification> calls) {
  return compared_any(calls) && std::ranges::none_of(calls, is_at_fault);
}

std::string conclusion_of(const Verification& verification) {
  if (const std::optional<std::string> fault = fault_in(verification)) {
    return fmt::format("FAILED{} {}.\n", changes(verification, false).empty() ? "" : ":", *fault);
  }
  if (!verification.compared()) {
    return std::string(nothing_compared);
  }
  const std::vector<std::string_view> changed = changes(verification, true);
  if (changed.empty() && !verification.races.empty()) {
    return "ok: every step gives the same output on this device, but the shader has a data race.\n";
  }
  return changed.empty() ? "ok: every step gives the same output.\n"
                         : fmt::format("ok: the output changes at {}, for the reasons above.\n",
                                       fmt::join(changed, ", "));
}

std::string conclusion_of(std::span<const CallVerification> calls) {
  std::string text;
  for (const CallVerification& call : calls) {
    if (is_at_fault(call)) {
      text += fmt::format("FAILED in call {} ({}): {}.\n", call.index, call.label,
                          fault_in(call.verification).value_or("it could not be run"));
    }
  }
  const auto compared = std::ranges::count_if(
      calls, [](const CallVerification& call) { return call.verification.compared(); });
  return !text.empty() ? text
         : compared == 0
             ? std::string(nothing_compared)
             : fmt::format("ok: {} of {} calls were compared, and every change has its reason.\n",
                           compared, calls.size());
}

}  // namespace shadestep
