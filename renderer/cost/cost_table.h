// Costs in words and rows, as the command, the window and pages all show them.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/cost/costs.h"

namespace shadestep::cost {

// From an earlier measurement on the same GPU or device. Each is none where either lacks it.
struct CostChange {
  std::optional<int64_t> instructions;
  std::optional<int64_t> registers;
  std::optional<double> milliseconds;
  bool beyond_spread = false;  // The times are further apart than their two spreads together.
};

// A step that runs, or a call.
struct CostRow {
  std::string name;
  bool changed = true;  // A step that is idle has the costs of the one before.
  const MachineCode* code = nullptr;
  const DeviceTime* time = nullptr;
  CostChange from_step_before;
  CostChange since_pinned;
  std::vector<const Failure*> failures;  // Why it has no code or no time.
};

// They point into `costs`. `pinned` may be none.
std::vector<CostRow> step_rows(const Plan& plan, const Costs& costs, const Costs* pinned);
std::vector<CostRow> call_rows(const Costs& costs, const Costs* pinned);

// Without the idle steps, unless the pinned edit had other costs there.
std::vector<const CostRow*> rows_that_differ(std::span<const CostRow> rows);

// `1,234`, or a dash for none.
std::string figure_text(std::optional<uint64_t> figure);
// `+12`, or nothing for none or 0.
std::string difference_text(std::optional<int64_t> difference);
// `1.25 ms ± 0.03`, with a star if the code had guards.
std::string time_text(const DeviceTime* time);
// `+12 instructions, −0.31 ms`, or `no change`. It is empty if nothing could be compared.
std::string change_text(const CostChange& change);
// All that the driver says of it: `SGPRs: 128, VGPRs: 8, ...`.
std::string statistics_text(const MachineCode& code);
// `navi21 (AMD RDNA 2, as in the Radeon RX 6800)`.
std::string gpu_text(const GpuName& gpu);
// Whose time it is. It says so if that is no GPU's.
std::string device_text(const TimeCosts& times);

constexpr std::string_view guarded_note =
    "* Timed with the guards that keep the device alive, which the shipped code does not have.";

}  // namespace shadestep::cost
