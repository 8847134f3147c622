#include "renderer/cost/cost_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <map>

namespace shadestep::cost {
namespace {

template <typename T>
const T* value_in(const Outcome<T>* outcome, std::vector<const Failure*>* failures = nullptr) {
  if (outcome != nullptr && !*outcome && failures != nullptr) {
    failures->push_back(&outcome->failure());
  }
  return outcome != nullptr && *outcome ? &**outcome : nullptr;
}

CostChange change_to(const CostRow& row, const MachineCode* code, const DeviceTime* time) {
  const auto between = [](std::optional<uint32_t> before, std::optional<uint32_t> after) {
    return before && after ? std::optional(int64_t{*after} - *before) : std::nullopt;
  };
  CostChange change;
  if (code != nullptr && row.code != nullptr) {
    change = {between(code->instructions, row.code->instructions),
              between(code->registers, row.code->registers)};
  }
  if (time != nullptr && row.time != nullptr) {
    change.milliseconds = row.time->milliseconds - time->milliseconds;
    change.beyond_spread = std::abs(*change.milliseconds) > row.time->spread + time->spread;
  }
  return change;
}

const TimeCosts* comparable_times(const Costs& costs, const Costs* pinned) {
  return pinned != nullptr && costs.times && pinned->times &&
                 pinned->times->device == costs.times->device
             ? &*pinned->times
             : nullptr;
}

// Three figures, but nothing finer than a microsecond.
int decimals_for(double milliseconds) {
  return milliseconds >= 100 ? 0 : milliseconds >= 10 ? 1 : milliseconds >= 1 ? 2 : 3;
}

}  // namespace

std::vector<CostRow> step_rows(const Plan& plan, const Costs& costs, const Costs* pinned) {
  const bool same_gpu = pinned != nullptr && costs.code && pinned->code &&
                        pinned->code->gpu.name == costs.code->gpu.name;
  const TimeCosts* pinned_times = comparable_times(costs, pinned);
  std::vector<CostRow> rows;
  for (const Step* step : plan.steps_that_run()) {
    const std::string_view name = step->way_to_run->name;
    CostRow row{std::string(name), step->changed || rows.empty()};
    row.code = costs.code ? value_in(find_named(costs.code->steps, name), &row.failures) : nullptr;
    row.time =
        costs.times ? value_in(find_named(costs.times->steps, name), &row.failures) : nullptr;
    if (!rows.empty()) {
      row.from_step_before = change_to(row, rows.back().code, rows.back().time);
    }
    row.since_pinned = change_to(
        row, same_gpu ? value_in(find_named(pinned->code->steps, name)) : nullptr,
        pinned_times != nullptr ? value_in(find_named(pinned_times->steps, name)) : nullptr);
    rows.push_back(std::move(row));
  }
  return rows;
}

// Calls with one label are paired in their order.
std::vector<CostRow> call_rows(const Costs& costs, const Costs* pinned) {
  std::multimap<std::string_view, const DeviceTime*> earlier;
  if (const TimeCosts* times = comparable_times(costs, pinned)) {
    for (const auto& [label, time] : times->calls) {
      earlier.emplace(label, value_in(&time));
    }
  }
  std::vector<CostRow> rows;
  for (size_t call = 0; costs.times && call < costs.times->calls.size(); ++call) {
    const auto& [label, time] = costs.times->calls[call];
    CostRow& row = rows.emplace_back(CostRow{label});
    row.time = value_in(&time, &row.failures);
    if (const auto same = earlier.lower_bound(label);
        same != earlier.end() && same->first == label) {
      row.since_pinned = change_to(row, nullptr, same->second);
      earlier.erase(same);
    }
  }
  return rows;
}

std::vector<const CostRow*> rows_that_differ(std::span<const CostRow> rows) {
  std::vector<const CostRow*> differing;
  std::optional<int64_t> since_pinned;
  for (const CostRow& row : rows) {
    const std::optional<int64_t> here = row.since_pinned.instructions;
    if (row.changed || (here && here != since_pinned)) {
      differing.push_back(&row);
      since_pinned = here;
    }
  }
  return differing;
}

std::string figure_text(std::optional<uint64_t> figure) {
  return figure ? fmt::format("{}", fmt::group_digits(*figure)) : "–";
}

std::string difference_text(std::optional<int64_t> difference) {
  const int64_t amount = difference.value_or(0);
  return amount == 0 ? "" : (amount > 0 ? "+" : "−") + figure_text(std::abs(amount));
}

std::string time_text(const DeviceTime* time) {
  return time == nullptr
             ? "–"
             : fmt::format("{0:.{2}f} ms ± {1:.{2}f}{3}", time->milliseconds, time->spread,
                           decimals_for(time->milliseconds), time->guarded ? " *" : "");
}

std::string change_text(const CostChange& change) {
  std::vector<std::string> parts;
  for (const auto& [amount, noun] :
       {std::pair(change.instructions, "instruction"), std::pair(change.registers, "register")}) {
    if (amount.value_or(0) != 0) {
      parts.push_back(
          fmt::format("{} {}{}", difference_text(amount), noun, std::abs(*amount) == 1 ? "" : "s"));
    }
  }
  if (change.milliseconds && change.beyond_spread) {
    const double size = std::abs(*change.milliseconds);
    parts.push_back(fmt::format("{}{:.{}f} ms", *change.milliseconds > 0 ? "+" : "−", size,
                                decimals_for(size)));
  } else if (change.milliseconds) {
    parts.emplace_back("time ≈ same");
  }
  return parts.empty() && (change.instructions || change.registers)
             ? "no change"
             : fmt::format("{}", fmt::join(parts, ", "));
}

std::string statistics_text(const MachineCode& code) {
  std::string text;
  for (const DriverStatistic& statistic : code.executable.statistics) {
    text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", statistic.name, statistic.value);
  }
  return text;
}

std::string gpu_text(const GpuName& gpu) {
  return fmt::format("{} ({})", gpu.name, gpu.description);
}

std::string device_text(const TimeCosts& times) {
  return times.device + (times.is_software ? ", a software device: its time is the processor's, "
                                             "and says little about a GPU's"
                                           : "");
}

}  // namespace shadestep::cost
