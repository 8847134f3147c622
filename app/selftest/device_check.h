// One check of `devices --test`: it runs something on the device, and compares what comes back with
// values that were worked out on the host or by hand.

#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/isolation/runner.h"

namespace shadestep::selftest {

struct TestedDevice {
  std::shared_ptr<Runner> runner;
  DeviceInfo info;
  double timeout = default_timeout_seconds;  // Of one run.
};

// The device gave something else than it should.
struct WrongResult {
  std::string text;
  std::string_view known_fault;  // Of this driver, which accounts for it. Empty if none does.
};

struct DeviceCheck {
  std::string_view group;
  std::string name;
  // Passes unless it throws a WrongResult or a Failure.
  std::function<void(const TestedDevice&)> run;
};

template <typename Value>
void expect_equal(std::string_view what, const Value& found, const Value& expected) {
  if (found != expected) {
    throw WrongResult{fmt::format("{} is {}, and should be {}", what, found, expected)};
  }
}

// Each is in the file of its name.
std::vector<DeviceCheck> basic_checks();
std::vector<DeviceCheck> driver_checks();
std::vector<DeviceCheck> piece_checks();
std::vector<DeviceCheck> example_checks();
std::vector<DeviceCheck> debugger_checks();
std::vector<DeviceCheck> random_checks();
std::vector<DeviceCheck> lesson_checks();

}  // namespace shadestep::selftest
