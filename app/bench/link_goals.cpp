// The goals for shaders that need linking, each where it lies in its project.

#include <fmt/core.h>

#include <algorithm>

#include "app/bench/driven_window.h"

namespace shadestep::bench {
namespace {

GoalRow against_wesl(std::string what, std::optional<double> ours, const PeerTimes& wesl,
                     const LinkedSample& sample) {
  GoalRow row{std::move(what), "10x the speed of the npm package `wesl`, which only links",
              "it did not run"};
  if (const auto theirs = wesl.find(sample.path.filename()); ours && theirs != wesl.end()) {
    const double ratio = theirs->second / *ours;
    row.record(fmt::format("{:.1f}x: {:.1f} against {:.0f} ms", ratio, *ours, theirs->second),
               ratio >= 10);
  }
  return row;
}

GoalRow typing_in_project(const LinkedSample& sample) {
  constexpr int keys = 25;
  GoalRow row{fmt::format("A keystroke in `{}` to its new steps", sample.path.filename().string()),
              "within one frame at 60 Hz, and no file is read", "it has no steps"};
  DrivenWindow window(sample);
  const ui::Steps& steps = window.model().get<ui::Steps>();
  window.apply(ui::GoToStep{"source"});
  window.await_picture();
  window.apply(ui::ShowSource{});
  window.draw();
  if (steps.lowered() == nullptr) {
    return row;
  }
  const std::shared_ptr<ProjectFiles> project = steps.checked()->project;
  const size_t reads_before = project->reads();
  std::vector<double> times;
  for (int key = 0; key < keys; ++key) {
    const uint64_t revision = steps.checked()->revision;
    times.push_back(time_of([&] {
      window.draw({{.character = ' '}});
      window.draw();
      window.run_until([&] { return steps.checked() != nullptr; });
    }));
    if (steps.lowered()->text->revision == revision) {
      return row;
    }
    window.await_picture();
  }
  std::ranges::sort(times);
  const size_t reads = project->reads() - reads_before;
  row.record(
      fmt::format(
          "{:.1f} ms in the median, and {:.1f} at best; {} reads in {} keys, after {} to open it",
          times[keys / 2], times[0], reads, keys, reads_before),
      times[keys / 2] <= frame_milliseconds && reads == 0);
  return row;
}

}  // namespace

void measure_linking(const Suite& suite, Report& report) {
  for (const LinkedSample& sample : suite.linked) {
    const std::string name = sample.path.filename();
    if (suite.wesl.contains(name)) {
      report.rows.push_back(
          against_wesl(fmt::format("Linking and checking `{}`, as a whole process", name),
                       process_time({system::own_program_file(), "check", sample.path}),
                       suite.wesl_process, sample));
      report.rows.push_back(
          against_wesl(fmt::format("Linking and checking `{}` again and again", name),
                       time_linking(sample.path, sample.scene), suite.wesl, sample));
    }
    report.rows.push_back(typing_in_project(sample));
  }
}

}  // namespace shadestep::bench
