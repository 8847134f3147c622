#include "app/reports/cost_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "app/reports/json.h"
#include "compiler/system/files.h"

namespace shadestep {
namespace {

using cost::CostRow;

constexpr size_t largest_cost_file = size_t{64} << 20U;

const Source::File& own_file(const Plan& plan) {
  return plan.chosen().shader.source->files().back();
}

std::string figure_and_change(std::optional<uint32_t> figure, std::optional<int64_t> change) {
  return fmt::format("{:>8} {:<6}", cost::figure_text(figure), cost::difference_text(change));
}

std::string cost_line(const CostRow& row, bool with_code) {
  const cost::MachineCode none;
  const cost::MachineCode& code = row.code != nullptr ? *row.code : none;
  std::string line = fmt::format(
      "  {:<30} {}{:<22} {}", row.name,
      with_code ? figure_and_change(code.instructions, row.from_step_before.instructions) +
                      figure_and_change(code.registers, row.from_step_before.registers)
                : "",
      cost::time_text(row.time), cost::change_text(row.since_pinned));
  line.erase(line.find_last_not_of(' ') + 1);
  for (const Failure* failure : row.failures) {
    line += "\n      " + failure->message();
  }
  return line + "\n";
}

std::string counted_lines_text(std::span<const cost::LineRuns> lines) {
  std::string text;
  std::string_view file;
  for (const cost::LineRuns& line : lines) {
    if (std::exchange(file, line.file) != line.file) {
      text += fmt::format("\n  {:>15} {:>5}  {}\n", "runs", "line", file);
    }
    text += fmt::format("  {:>15} {:>5}  {}\n", cost::figure_text(line.runs), line.line, line.text);
  }
  return text;
}

void add_time_and_change(Json& json, const CostRow& row, bool compares) {
  json["milliseconds"] = row.time != nullptr ? Json(row.time->milliseconds) : Json();
  if (const cost::DeviceTime* time = row.time) {
    json.update({{"spread", time->spread},
                 {"fastest", time->fastest},
                 {"slowest", time->slowest},
                 {"runs", time->runs},
                 {"guarded", time->guarded}});
  }
  if (const cost::CostChange& change = row.since_pinned; compares) {
    json["since"] = {{"instructions", number_or_null(change.instructions)},
                     {"registers", number_or_null(change.registers)},
                     {"milliseconds", number_or_null(change.milliseconds)},
                     {"beyond_spread", change.beyond_spread}};
  }
  for (const Failure* failure : row.failures) {
    json["not_measured"].push_back(failure->message());
  }
}

Json step_cost_json(const CostRow& row, bool compares) {
  const cost::MachineCode none;
  const cost::MachineCode& code = row.code != nullptr ? *row.code : none;
  Json json{{"pass", row.name},
            {"changed", row.changed},
            {"instructions", number_or_null(code.instructions)},
            {"registers", number_or_null(code.registers)}};
  add_time_and_change(json, row, compares);
  for (const DriverStatistic& statistic : code.executable.statistics) {
    json["statistics"][statistic.name] = statistic.value;
  }
  return json;
}

Outcome<cost::DeviceTime> timing_from(const Json& row) {
  if (row.at("milliseconds").is_null()) {
    return Failure(FailureKind::unsupported, "it was not timed");
  }
  return cost::DeviceTime{row.at("milliseconds").get<double>(), row.at("spread").get<double>()};
}

cost::Costs costs_from(const Json& json) {
  const auto text_at = [&](const char* key) {
    return json.at(key).is_null() ? "" : json.at(key).get<std::string>();
  };
  const auto figure_at = [](const Json& row, const char* key) {
    return row.at(key).is_null() ? std::nullopt : std::optional(row.at(key).get<uint32_t>());
  };
  cost::Costs costs{cost::CodeCosts{{text_at("gpu")}}, cost::TimeCosts{text_at("device")}};
  for (const Json& row : json.at("steps")) {
    const auto name = row.at("pass").get<std::string>();
    costs.code->steps.emplace_back(
        name, cost::MachineCode{{}, figure_at(row, "instructions"), figure_at(row, "registers")});
    costs.times->steps.emplace_back(name, timing_from(row));
  }
  for (const Json& row : json.at("calls")) {
    costs.times->calls.emplace_back(row.at("label").get<std::string>(), timing_from(row));
  }
  return costs;
}

}  // namespace

std::string costs_text(const Plan& plan, const cost::Costs& costs, const cost::Costs* earlier) {
  const bool with_code = !costs.code->failure;
  std::string text = fmt::format("{} ({}) for {}\n", plan.chosen().interface.name,
                                 spelling(plan.chosen().stage()), spelling(plan.target));
  text += with_code ? "machine code for " + cost::gpu_text(costs.code->gpu) + "\n" : "";
  text += "timed on " + cost::device_text(*costs.times) + "\n";
  bool guarded = false;
  const auto add_table = [&](std::string_view what, std::span<const CostRow> rows, bool figures) {
    text += fmt::format("\n  {:<28}{}time{}\n", what,
                        figures ? "instructions      registers      " : "   ",
                        earlier != nullptr ? "                   since then" : "");
    for (const CostRow* row : rows_that_differ(rows)) {
      text += cost_line(*row, figures);
      guarded = guarded || (row->time != nullptr && row->time->guarded);
    }
  };
  add_table("step", step_rows(plan, costs, earlier), with_code);
  if (costs.times->calls.size() > 1) {
    add_table("call", call_rows(costs, earlier), false);
  }
  text += guarded ? fmt::format("  {}\n", cost::guarded_note) : "";
  return *costs.lines ? text + counted_lines_text(**costs.lines) : text;
}

std::string costs_json(const Plan& plan, const cost::Costs& costs, const cost::Costs* earlier) {
  const cost::CodeCosts& code = *costs.code;
  Json json{{"gpu", code.failure ? Json() : Json(code.gpu.name)},
            {"driver", code.failure ? Json() : Json(code.driver)},
            {"device", costs.times->device},
            {"software", costs.times->is_software},
            {"entry", plan.chosen().interface.name},
            {"steps", Json::array()},
            {"calls", Json::array()},
            {"lines", Json::array()}};
  for (const CostRow& row : step_rows(plan, costs, earlier)) {
    json["steps"].push_back(step_cost_json(row, earlier != nullptr));
  }
  for (const CostRow& row : call_rows(costs, earlier)) {
    Json call{{"index", json["calls"].size()}, {"label", row.name}};
    add_time_and_change(call, row, earlier != nullptr);
    json["calls"].push_back(std::move(call));
  }
  if (code.failure) {
    json["no_machine_code"] = code.failure->message();
  }
  if (!*costs.lines) {
    json["not_counted"] = costs.lines->failure().message();
    return json_line(json);
  }
  for (const cost::LineRuns& line : **costs.lines) {
    Json& row = json["lines"].emplace_back(Json{{"line", line.line}, {"runs", line.runs}});
    if (line.file != own_file(plan).name) {
      row["file"] = line.file;
    }
  }
  return json_line(json);
}

Outcome<cost::Costs> read_costs(const std::string& path) try {
  const Outcome<std::string> text = read_input_file(path, largest_cost_file);
  return text ? Outcome(costs_from(Json::parse(*text))) : text.failure();
} catch (const Json::exception&) {
  return Failure(FailureKind::usage,
                 fmt::format("'{}' is not what `shadestep cost --json` prints", path));
}

}  // namespace shadestep
