#include "app/reports/verify_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/reports/browser_report.h"
#include "app/reports/json.h"
#include "ui/widgets/wording.h"

namespace shadestep {
namespace {

std::string precision_text(const Precision& precision) {
  std::string text = precision.inexact == 0
                         ? ""
                         : fmt::format("      largest error {:.2g}, typical {:.2g}, of {}\n",
                                       precision.largest_error, precision.typical_error,
                                       ui::counted(precision.inexact, "unequal value"));
  for (const auto& [count, noun] : {std::pair(precision.edge_pixels, "edge pixel"),
                                    std::pair(precision.edge_values, "edge value")}) {
    if (count > 0) {
      text += fmt::format("      {} counted apart, where an allowed error makes the result jump\n",
                          ui::counted(count, noun));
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

std::string call_text(const CallVerification& call) {
  const Verification& verification = call.verification;
  std::string text;
  for (const StepVerdict& step : verification.steps) {
    // A frame has many calls, and most steps of each are as they should be.
    if (call.label.empty() || step.result != Verdict::same) {
      text += step_text(step, verification.compared());
    }
  }
  if (const auto& map = call.discards) {
    text +=
        (*map ? (*map)->conclusion() : "Discards were not counted: " + map->failure().message()) +
        "\n";
  }
  const std::string caveat = verification.caveat();
  return caveat.empty() ? text : text + caveat + "\n";
}

Json call_json(const CallVerification& call) {
  const Verification& verification = call.verification;
  Json json{
      {"ok", verification.ok()}, {"compared", verification.compared()}, {"steps", Json::array()}};
  for (const StepVerdict& step : verification.steps) {
    json["steps"].push_back(step_json(step));
  }
  if (const std::string caveat = verification.caveat(); !caveat.empty()) {
    json["why"] = caveat;
  }
  for (const KnownRace& race : verification.races) {
    json["races"].push_back({{"message", race.message}, {"advice", race.advice}});
  }
  if (call.discards) {
    json["discard"] = discard_json(*call.discards);
  }
  return json;
}

bool is_frame(const VerifyReport& report) {
  return !report.calls.empty() && !report.calls.front().label.empty();
}

}  // namespace

bool VerifyReport::compared() const {
  return compared_any(calls) || (browser && browser->compared());
}

bool VerifyReport::ok() const {
  return calls.empty() ? browser && browser->ok()
                       : are_all_ok(calls) && !(browser && browser->first);
}

std::string report_text(const VerifyReport& report) {
  std::string text =
      fmt::format("{} on {}, float tolerance {:g}\n", report.file, report.device, report.tolerance);
  const std::string browser =
      report.browser ? browser_text(*report.browser, *report.recording) : "";
  if (report.calls.empty()) {
    return text + browser;
  }
  if (!is_frame(report)) {
    return text + call_text(report.calls.front()) +
           conclusion_of(report.calls.front().verification);
  }
  for (const CallVerification& call : report.calls) {
    const std::string lines = call_text(call);
    text += fmt::format("call {} ({}){}\n{}", call.index, call.label,
                        lines.empty() ? ": every step gives the same output" : "", lines);
  }
  return text + conclusion_of(report.calls) + browser;
}

std::string report_json(const VerifyReport& report) {
  Json json{{"file", report.file},           {"ok", report.ok()},
            {"compared", report.compared()}, {"device", report.device},
            {"tolerance", report.tolerance}, {"steps", Json::array()}};
  for (const CallVerification& call : report.calls) {
    Json own = call_json(call);
    if (!is_frame(report)) {
      json.update(own);
      continue;
    }
    for (Json step : own["steps"]) {
      step.update({{"call", call.index}, {"label", call.label}});
      json["steps"].push_back(step);
    }
    own.update({{"index", call.index}, {"label", call.label}});
    json["calls"].push_back(own);
  }
  if (report.browser) {
    json["browser"] = browser_json(*report.browser);
  }
  return json_line(json);
}

}  // namespace shadestep
