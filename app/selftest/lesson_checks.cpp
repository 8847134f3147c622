// Each lesson's claims and goals. One that the lesson allows to fail on some devices is no fault.

#include "app/selftest/device_check.h"
#include "ui/lessons/lesson_check.h"

namespace shadestep::selftest {
namespace {

void check_claims(const TestedDevice& device, std::string_view name) {
  const auto lesson = ui::lessons::read_lesson(std::string(name)).lesson;
  ui::lessons::Player player(device.runner, device.timeout);
  for (const ui::lessons::Page& page : lesson->pages) {
    const std::vector<Failure> faults = faults_of(page, play_page(player, *lesson, page));
    if (!faults.empty()) {
      const Failure& first = faults.front();
      std::string text = fmt::format("on the page '{}', {}", page.title, first.message());
      for (const Label& label : first.diagnostic.labels) {
        text += ": " + label.message;
      }
      throw Failure(first.kind, text);
    }
  }
}

}  // namespace

std::vector<DeviceCheck> lesson_checks() {
  std::vector<DeviceCheck> checks;
  for (const std::string_view name : ui::lessons::built_in_lessons()) {
    checks.push_back({"lessons", std::string(name),
                      [name](const TestedDevice& device) { check_claims(device, name); }});
  }
  return checks;
}

}  // namespace shadestep::selftest
