#include "app/selftest/self_test.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "app/flags/arguments.h"
#include "app/reports/json.h"
#include "app/selftest/device_check.h"

namespace shadestep::selftest {
namespace {

enum class Grade : uint8_t { passed, known, failed, skipped };
constexpr std::array<std::string_view, 4> grade_names{"passed", "known", "failed", "skipped"};

std::string_view grade_name(Grade grade) { return grade_names.at(static_cast<size_t>(grade)); }

struct GradedCheck {
  const DeviceCheck& check;
  Grade grade = Grade::passed;
  std::string detail;
  std::string_view known_fault;
};

std::vector<DeviceCheck> checks_matching(std::string_view only) {
  std::vector<DeviceCheck> all;
  for (const auto list : {basic_checks, driver_checks, piece_checks, example_checks,
                          debugger_checks, random_checks, lesson_checks}) {
    std::ranges::copy_if(list(), std::back_inserter(all), [&](const DeviceCheck& check) {
      return fmt::format("{}: {}", check.group, check.name).find(only) != std::string::npos;
    });
  }
  if (all.empty()) {
    throw wrong_value("--only", "a part of a check's name, such as 'examples: blur'", only);
  }
  return all;
}

// What a crashing driver prints may name files. Their folders are the user's business.
std::string without_folders(std::string text) {
  constexpr std::string_view around = " \n'\"(=:";
  for (size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
    if (at == 0 || around.find(text[at - 1]) != std::string_view::npos) {
      // A folder's name may have spaces.
      const size_t last = text.rfind('/', text.find_first_of("\n'\":", at));
      text.erase(at, last > at ? last + 1 - at : 0);
    }
  }
  return text;
}

GradedCheck grade_check(const DeviceCheck& check, const TestedDevice& device) {
  try {
    check.run(device);
    return {check};
  } catch (const WrongResult& wrong) {
    return {check, wrong.known_fault.empty() ? Grade::failed : Grade::known, wrong.text,
            wrong.known_fault};
  } catch (const Failure& failure) {
    return {check, failure.kind == FailureKind::unsupported ? Grade::skipped : Grade::failed,
            without_folders(failure.message())};
  } catch (const std::exception& error) {
    return {check, Grade::failed, fmt::format("a result is missing ({})", error.what())};
  }
}

size_t count_graded(std::span<const GradedCheck> graded, Grade grade) {
  return static_cast<size_t>(std::ranges::count(graded, grade, &GradedCheck::grade));
}

std::string heading_text(const DeviceInfo& device) {
  return fmt::format("Shadestep {}\nDevice    {} ({})\nDriver    {}, Vulkan {}\n\n",
                     SHADESTEP_VERSION, device.name, device.kind, device.driver,
                     device.vulkan_version);
}

std::string group_text(std::span<const GradedCheck> group) {
  std::string text = fmt::format("{:<10}{} of {} passed\n", group.front().check.group,
                                 count_graded(group, Grade::passed), group.size());
  for (const auto& [check, grade, detail, known_fault] : group) {
    if (grade != Grade::passed) {
      text += fmt::format("  {:<8}{}: {}\n", grade == Grade::failed ? "FAILED" : grade_name(grade),
                          check.name, detail);
    }
    if (grade == Grade::known) {
      text += fmt::format("{:<10}The driver's fault: {}.\n", "", known_fault);
    }
  }
  return text;
}

std::string closing_text(std::span<const GradedCheck> all, double seconds) {
  const size_t failed = count_graded(all, Grade::failed);
  return fmt::format(
      "\n{} passed, {} failed, {} known of the driver, {} skipped, in {:.0f} s.\n{}",
      count_graded(all, Grade::passed), failed, count_graded(all, Grade::known),
      count_graded(all, Grade::skipped), seconds,
      failed > 0 ? "What failed is a fault of Shadestep's, or one of the driver's that we do not "
                   "know.\nPlease report it, with all of this text.\n"
                 : "");
}

Json report_json(const DeviceInfo& device, std::span<const GradedCheck> all) {
  Json json{{"version", SHADESTEP_VERSION},
            {"device", device.name},
            {"kind", device.kind},
            {"driver", device.driver},
            {"vulkan", device.vulkan_version}};
  for (const auto& [check, grade, detail, known_fault] : all) {
    json["checks"].push_back({{"group", check.group},
                              {"name", check.name},
                              {"result", grade_name(grade)},
                              {"detail", detail},
                              {"known_fault", known_fault}});
  }
  return json;
}

ExitStatus status_of(std::span<const GradedCheck> all) {
  if (count_graded(all, Grade::failed) > 0) {
    return ExitStatus::shader_error;
  }
  return count_graded(all, Grade::skipped) == all.size() ? ExitStatus::unsupported
                                                         : ExitStatus::success;
}

}  // namespace

ExitStatus test_device(const Machine& machine, std::string_view only, bool as_json) {
  const std::vector<DeviceCheck> checks = checks_matching(only);
  const std::shared_ptr<Runner> runner = machine.new_runner();
  const TestedDevice device{runner, needed(runner->device()), machine.timeout};
  const auto seconds = [start = std::chrono::steady_clock::now()] {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  };
  const double last_start = 6 * std::max(machine.timeout, default_timeout_seconds);

  // Text comes a group at a time, so that there is a report even if the machine goes down.
  ExitStatus written = ExitStatus::success;
  const auto print = [&](const std::string& text) {
    written = as_json || written != ExitStatus::success ? written : write_report(text);
  };
  print(heading_text(device.info));
  std::vector<GradedCheck> all;
  size_t printed = 0;
  for (const DeviceCheck& check : checks) {
    all.push_back(seconds() < last_start
                      ? grade_check(check, device)
                      : GradedCheck{check, Grade::skipped, "out of time; --timeout gives more"});
    if (all.size() == checks.size() || checks[all.size()].group != check.group) {
      print(group_text(std::span(all).subspan(std::exchange(printed, all.size()))));
    }
  }
  print(closing_text(all, seconds()));
  return std::max(as_json ? write_report(json_line(report_json(device.info, all))) : written,
                  status_of(all));
}

}  // namespace shadestep::selftest
