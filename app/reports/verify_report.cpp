#include "app/reports/verify_report.h"

#include <fmt/format.h>

#include "app/reports/json.h"

namespace shadestep {
namespace {

std::string precision_text(const Precision& precision) {
  std::string text =
      precision.inexact == 0
          ? ""
          : fmt::format("      largest error {:.2g}, typical {:.2g}, of {} unequal value{}\n",
                        precision.largest_error, precision.typical_error,
                        fmt::group_digits(precision.inexact), precision.inexact == 1 ? "" : "s");
  for (const auto& [count, noun] :
       {std::pair(precision.edge_pixels, "pixel"), std::pair(precision.edge_values, "value")}) {
    if (count > 0) {
      text += fmt::format(
          "      {} edge {}{} counted apart, where an allowed error makes the result jump\n",
          fmt::group_digits(count), noun, count == 1 ? "" : "s");
    }
  }
  if (precision.failure) {
    text += fmt::format("      What the devices may differ by could not be measured: {}\n",
                        precision.failure->message());
  }
  return text;
}

std::string step_text(const StepVerdict& step, bool compared) {
  const bool vacuous = !compared && step.result == Verdict::same;
  std::string text =
      fmt::format("  {:<30}{}", step.name, vacuous ? "no output" : spelling(step.result));
  if (step.result == Verdict::changed) {
    text += fmt::format(" {} ({})", step.differences.amount(),
                        step.cause != Cause::pass ? spelling(step.cause)
                        : step.expected           ? "expected"
                                                  : "NOT EXPECTED");
  }
  text += "\n";
  if (!step.why.empty() && !vacuous) {
    text += fmt::format("      {}\n", step.why);
  }
  for (const Difference& difference : step.differences.outputs) {
    text += fmt::format("      {}\n", describe(difference));
  }
  return step.precision ? text + precision_text(*step.precision) : text;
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
  if (!verification.compared()) {
    return "FAILED: nothing was compared. Choose inputs on which the shader draws or stores.";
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
  if (const std::optional<Precision>& precision = step.precision) {
    json.update({{"edge_pixels", precision->edge_pixels},
                 {"edge_values", precision->edge_values},
                 {"largest_error", precision->largest_error},
                 {"typical_error", precision->typical_error}});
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
    text += step_text(step, report.verification.compared());
  }
  if (const auto& map = report.discards) {
    text +=
        (*map ? (*map)->conclusion() : "Discards were not counted: " + map->failure().message()) +
        "\n";
  }
  if (const std::string caveat = report.verification.caveat(); !caveat.empty()) {
    text += caveat + "\n";
  }
  return text + summary(report.verification) + "\n";
}

std::string report_json(const VerifyReport& report) {
  Json json{{"file", report.file},
            {"ok", report.verification.ok()},
            {"compared", report.verification.compared()},
            {"device", report.device},
            {"tolerance", report.tolerance},
            {"steps", Json::array()}};
  for (const StepVerdict& step : report.verification.steps) {
    json["steps"].push_back(step_json(step));
  }
  if (const std::string caveat = report.verification.caveat(); !caveat.empty()) {
    json["why"] = caveat;
  }
  if (report.discards) {
    json["discard"] = discard_json(*report.discards);
  }
  return json_line(json);
}

}  // namespace shadestep
