// `shadestep lesson`: lists the lessons, or opens, checks or exports one.

#include <fmt/core.h>

#include <algorithm>

#include "app/commands/lesson/actions.h"
#include "app/flags/command_line.h"
#include "app/flags/scene_flags.h"
#include "app/flags/sharing.h"
#include "app/reports/report.h"
#include "ui/lessons/lesson_check.h"
#include "ui/preview/readouts.h"

namespace shadestep::commands {
namespace {

using namespace ui::lessons;

ExitStatus list_lessons() {
  std::string text =
      "Open one with `shadestep lesson NAME`, or your own with `shadestep lesson FILE.md`.\n\n";
  for (const std::string_view name : built_in_lessons()) {
    text += fmt::format("  {:<16}{}\n", name, read_lesson(std::string(name)).lesson->title);
  }
  return write_report(text);
}

std::string findings_text(std::span<const Finding> findings, std::string_view prefix = "") {
  constexpr std::string_view verdicts[] = {"ok", "FAILS", "not here"};
  std::string text;
  for (const Finding& finding : findings) {
    if (!finding.text.empty()) {
      text += fmt::format("    {:<10}{}{}\n", verdicts[static_cast<size_t>(finding.truth)], prefix,
                          finding.text);
    }
  }
  return text;
}

size_t count_unmeasured(std::span<const Finding> findings) {
  return static_cast<size_t>(std::ranges::count_if(findings, [](const Finding& each) {
    return each.truth == Truth::not_here && !each.is_measured;
  }));
}

std::string closing_line(size_t faults, size_t unmeasured) {
  if (faults > 0) {
    return fmt::format("failed: {}.\n", ui::counted(faults, "mistake"));
  }
  return unmeasured == 0 ? "ok: the lesson plays as it says.\n"
                         : fmt::format("ok, but for {} that cannot be measured here.\n",
                                       ui::counted(unmeasured, "claim"));
}

ExitStatus check_lesson(Player& player, const Lesson& lesson) {
  ExitStatus status = ExitStatus::success;
  size_t fault_count = 0;
  size_t unmeasured = 0;
  for (const Page& page : lesson.pages) {
    const PlayedPage played = play_page(player, lesson, page);
    std::string text = fmt::format("  {}\n{}", page.title, findings_text(played.opening.findings));
    unmeasured += count_unmeasured(played.opening.findings);
    if (played.rest) {
      unmeasured += count_unmeasured(played.rest->findings) + count_unmeasured(played.rest->goals);
      text += findings_text(played.rest->findings) +
              findings_text(played.rest->goals, "With the solution: ");
    }
    status = std::max(status, write_report(text));
    for (const Failure& fault : faults_of(page, played)) {
      status = std::max(status, report(lesson.source, fault));
      ++fault_count;
    }
  }
  return std::max(status, write_report(closing_line(fault_count, unmeasured)));
}

ExitStatus check_lessons(const Arguments& arguments) {
  const Machine machine = needed(read_machine(arguments));
  std::vector<std::string> names = arguments.files;
  if (names.empty()) {
    names.assign(built_in_lessons().begin(), built_in_lessons().end());
  }
  const std::shared_ptr<Runner> runner = machine.new_runner();
  Player player(runner, machine.timeout);
  ExitStatus status = ExitStatus::success;
  for (const std::string& name : names) {
    if (const auto lesson = load_lesson(name, status)) {
      const DeviceInfo device = needed(runner->device());
      status =
          std::max(status, write_report(fmt::format("{}, on {}\n", lesson->title, device.name)));
      status = std::max(status, check_lesson(player, *lesson));
    }
  }
  return status;
}

ExitStatus run_lesson(const Arguments& arguments) {
  if (arguments.has("--output") && (arguments.files.empty() || arguments.has("--check"))) {
    return report(Failure(FailureKind::usage, "-o takes one lesson, and no --check"));
  }
  if (arguments.has("--check")) {
    return check_lessons(arguments);
  }
  if (arguments.files.empty()) {
    return list_lessons();
  }
  return arguments.has("--output") ? write_lesson_handout(arguments) : open_lesson(arguments);
}

}  // namespace

Subcommand lesson_command() {
  return {
      .name = "lesson",
      .summary = "List the lessons, or open, check or export one, by its name or its Markdown file",
      .example = "shadestep lesson --check my_lesson.md",
      .files = FileCount::optional,
      .file_help = "A lesson, by its name or its Markdown file",
      .flags = {{{"--check", "",
                  "Play it on the device and test its claims; with no FILE, all that are built in"},
                 {"-o,--output", "PAGE.html", "Write it as a page, with its answers hidden"},
                 outside_files_flag(),
                 {"--page", "N", "Open it on this page, and not where you left it"},
                 {"--screenshot", "PNG", "Save the window once it has settled, and exit"}},
                device_flags()},
      .run = run_lesson};
}

}  // namespace shadestep::commands
