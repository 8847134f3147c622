#include "app/commands/test/test_result.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "app/reports/hazard_report.h"
#include "app/reports/json.h"
#include "compiler/source/render.h"
#include "renderer/findings/wording.h"

namespace shadestep::commands {
namespace {

using Status = TestResult::Status;

std::string_view status_name(Status status) {
  static constexpr auto names =
      std::to_array<std::string_view>({"passed", "updated", "checked", "skipped", "failed"});
  return names.at(static_cast<size_t>(status));
}

std::string hazard_line(const findings::FoundHazard& hazard) {
  const Place place = hazard.place();
  return fmt::format("{}:{}:{}: {} ({})", place.file, place.line, place.column, headline(hazard),
                     circumstances(hazard));
}

// What failed comes first.
std::vector<std::string> detail_lines(const TestResult& result) {
  std::vector<std::string> lines = result.errors;
  for (const testing::Mismatch& mismatch : result.mismatches) {
    const bool is_one = mismatch.compared == 1;
    if (!is_one) {
      lines.push_back(mismatch.headline());
    }
    for (const testing::WrongValue& wrong : mismatch.first) {
      lines.push_back((is_one ? "" : "  ") + wrong.text());
    }
    if (mismatch.wrong > mismatch.first.size()) {
      lines.push_back(fmt::format("  and {} more", mismatch.wrong - mismatch.first.size()));
    }
  }
  std::ranges::transform(result.hazards, std::back_inserter(lines), hazard_line);
  for (const findings::FoundHazard& hazard : result.doubts) {
    lines.push_back("warning: " + hazard_line(hazard));
  }
  for (const std::string& image : result.images) {
    lines.push_back("the difference is in " + image);
  }
  lines.insert(lines.end(), result.notes.begin(), result.notes.end());
  return lines;
}

// For an attribute or an element. XML 1.0 cannot hold control characters, U+FFFE or U+FFFF at all.
std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char letter : printable(text)) {
    const bool is_special = std::string_view("<>&\"'\t\r").find(letter) != std::string_view::npos;
    escaped += is_special ? fmt::format("&#{};", int{letter}) : std::string(1, letter);
    if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) {
      escaped.back() = '\xBD';
    }
  }
  return escaped;
}

std::string junit_counts(std::span<const TestResult> results) {
  double seconds = 0;
  for (const TestResult& result : results) {
    seconds += result.seconds;
  }
  return fmt::format(R"(tests="{}" failures="{}" errors="0" skipped="{}" time="{:.3f}")",
                     results.size(), count_of(results, Status::failed),
                     count_of(results, Status::skipped), seconds);
}

std::string junit_case(const TestResult& result) {
  const std::vector<std::string> lines = detail_lines(result);
  const std::string all = xml_text(fmt::to_string(fmt::join(lines, "\n")));
  const std::string first = lines.empty() ? "" : xml_text(lines.front());
  const std::string inside = result.status == Status::failed
                                 ? fmt::format(R"(<failure message="{}">{}</failure>)", first, all)
                             : result.status == Status::skipped
                                 ? fmt::format(R"(<skipped message="{}"/>)", first)
                             : lines.empty() ? ""
                                             : fmt::format("<system-out>{}</system-out>", all);
  return fmt::format(
      "    <testcase classname=\"{0}\" name=\"{1}\" file=\"{0}\" time=\"{2:.3f}\">{3}</testcase>\n",
      xml_text(result.file), xml_text(result.name), result.seconds, inside);
}

Json mismatch_json(const testing::Mismatch& mismatch) {
  Json json{{"subject", mismatch.subject},
            {"problem", mismatch.problem.empty() ? Json() : Json(mismatch.problem)},
            {"count", mismatch.wrong},
            {"compared", mismatch.compared},
            {"first", Json::array()}};
  for (const testing::WrongValue& wrong : mismatch.first) {
    json["first"].push_back(
        {{"place", wrong.place}, {"expected", wrong.expected}, {"actual", wrong.actual}});
  }
  return json;
}

}  // namespace

size_t count_of(std::span<const TestResult> results, Status status) {
  return static_cast<size_t>(std::ranges::count(results, status, &TestResult::status));
}

std::string indented(std::string_view lines, size_t columns) {
  const std::string margin(columns, ' ');
  std::string text = margin;
  for (const char letter : lines) {
    text += letter == '\n' ? "\n" + margin : std::string(1, letter);
  }
  return text + "\n";
}

std::string result_text(const TestResult& result) {
  const bool failed = result.status == Status::failed;
  std::string text =
      fmt::format("{:<8}{}: {}", failed ? "FAILED" : status_name(result.status),
                  failed && !result.place.empty() ? result.place : result.file, result.name);
  std::ranges::replace(text, '\n', ' ');
  text += '\n';
  for (const std::string& line : detail_lines(result)) {
    text += indented(line, 10);
  }
  return text;
}

std::string results_summary(std::span<const TestResult> results) {
  std::vector<std::string> parts;
  for (const Status status :
       {Status::passed, Status::failed, Status::updated, Status::skipped, Status::checked}) {
    if (const size_t count = count_of(results, status);
        count > 0 || status == Status::passed || status == Status::failed) {
      parts.push_back(fmt::format("{} {}", count, status_name(status)));
    }
  }
  const bool doubts = std::ranges::any_of(results, [](const TestResult& result) {
    return std::ranges::any_of(result.doubts, &findings::FoundHazard::is_error);
  });
  return fmt::format("{}.{}\n", fmt::join(parts, ", "),
                     doubts
                         ? " Hazards on guessed inputs only warn: give the shader a scene, or use "
                           "--strict."
                         : "");
}

std::string results_json(std::span<const TestResult> results) {
  Json json{{"passed", count_of(results, Status::passed)},
            {"failed", count_of(results, Status::failed)},
            {"updated", count_of(results, Status::updated)},
            {"skipped", count_of(results, Status::skipped)},
            {"checked", count_of(results, Status::checked)},
            {"tests", Json::array()}};
  for (const TestResult& result : results) {
    Json test{{"file", result.file},
              {"name", result.name},
              {"status", status_name(result.status)},
              {"errors", result.errors},
              {"differences", Json::array()},
              {"hazards", Json::array()},
              {"images", result.images},
              {"notes", result.notes}};
    std::ranges::transform(result.mismatches, std::back_inserter(test["differences"]),
                           mismatch_json);
    for (const auto* list : {&result.hazards, &result.doubts}) {
      for (const findings::FoundHazard& hazard : *list) {
        test["hazards"].push_back(hazard_json(hazard));
        test["hazards"].back().update({{"severity", list == &result.hazards ? "error" : "warning"},
                                       {"message", hazard_line(hazard)}});
      }
    }
    json["tests"].push_back(std::move(test));
  }
  return json_line(json);
}

std::string results_junit(std::span<const TestResult> results) {
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"shadestep\" {}>\n",
      junit_counts(results));
  while (!results.empty()) {
    const auto other = std::ranges::find_if(
        results, [&](const TestResult& result) { return result.file != results.front().file; });
    const std::span<const TestResult> suite(results.begin(), other);
    xml += fmt::format("  <testsuite name=\"{}\" {}>\n", xml_text(suite.front().file),
                       junit_counts(suite));
    for (const TestResult& result : suite) {
      xml += junit_case(result);
    }
    xml += "  </testsuite>\n";
    results = results.subspan(suite.size());
  }
  return xml + "</testsuites>\n";
}

}  // namespace shadestep::commands
