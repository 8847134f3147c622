#include "app/verify_report.h"

#include <fmt/format.h>

#include "app/json.h"

namespace shadestep {
namespace {

std::string step_text(const StepVerdict& step) {
  std::string text = fmt::format("  {:<30}{}", step.name, spelling(step.result));
  if (step.result == Verdict::changed) {
    text += fmt::format(" {} ({})", step.differences.amount(),
                        step.cause != Cause::pass ? spelling(step.cause)
                        : step.expected           ? "expected"
                                                  : "NOT EXPECTED");
  }
  text += "\n";
  if (!step.why.empty()) {
    text += fmt::format("      {}\n", step.why);
  }
  for (const Difference& difference : step.differences.outputs) {
    text += fmt::format("      {}\n", describe(difference));
  }
  return text;
}

std::string summary(const Verification& verification) {
  std::vector<std::string_view> changed;
  std::vector<std::string_view> unexpected;
  const StepVerdict* failed = nullptr;
  for (const StepVerdict& step : verification.steps) {
    if (step.result == Verdict::changed) {
      (step.expected ? changed : unexpected).push_back(step.name);
    } else if (step.result == Verdict::failed && failed == nullptr) {
      failed = &step;
    }
  }
  if (!unexpected.empty()) {
    return fmt::format("FAILED: the output should not have changed at {}.",
                       fmt::join(unexpected, ", "));
  }
  if (failed != nullptr) {
    return fmt::format("FAILED at {}.", failed->name);
  }
  return changed.empty() ? "ok: every step gives the same output."
                         : fmt::format("ok: the output changes at {}, for the reasons above.",
                                       fmt::join(changed, ", "));
}

Json step_json(const StepVerdict& step) {
  Json json{{"pass", step.name},
            {"result", spelling(step.result)},
            {"pixels", step.differences.pixels()},
            {"bytes", step.differences.bytes()}};
  if (step.failure) {
    json["error"] = step.failure->message();
  }
  if (step.result == Verdict::changed) {
    json.update({{"cause", spelling(step.cause)}, {"expected", step.expected}, {"why", step.why}});
  }
  for (const Difference& difference : step.differences.outputs) {
    json["outputs"].push_back({{"name", difference.name},
                               {"pixels", difference.pixels},
                               {"bytes", difference.bytes},
                               {"first", difference.first},
                               {"before", difference.before},
                               {"after", difference.after}});
  }
  return json;
}

Json discard_json(const Outcome<DiscardMap>& map) {
  if (!map) {
    return {{"error", map.failure().message()}};
  }
  return {{"discarded", map->discarded},
          {"at_risk", map->at_risk},
          {"at_risk_lines", map->at_risk_lines()}};
}

}  // namespace

std::string report_text(const VerifyReport& report) {
  std::string text =
      fmt::format("{} on {}, float tolerance {:g}\n", report.file, report.device, report.tolerance);
  for (const StepVerdict& step : report.verification.steps) {
    text += step_text(step);
  }
  if (const auto& map = report.discards) {
    text +=
        (*map ? (*map)->conclusion() : "Discards were not counted: " + map->failure().message()) +
        "\n";
  }
  return text + summary(report.verification) + "\n";
}

std::string report_json(const VerifyReport& report) {
  Json json{{"file", report.file},
            {"ok", report.verification.ok()},
            {"device", report.device},
            {"tolerance", report.tolerance},
            {"steps", Json::array()}};
  for (const StepVerdict& step : report.verification.steps) {
    json["steps"].push_back(step_json(step));
  }
  if (report.discards) {
    json["discard"] = discard_json(*report.discards);
  }
  return json_line(json);
}

}  // namespace shadestep
