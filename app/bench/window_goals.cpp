// The goals for the window. Frames are built as the window builds them, but not painted.

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <ranges>

#include "app/bench/cost_goal.h"
#include "app/bench/driven_window.h"
#include "app/bench/measure.h"

namespace shadestep::bench {
namespace {

using Stopwatch = std::chrono::steady_clock;

constexpr int keystrokes = 5;
constexpr int frame_sets = 80;

// The best time from a key to the frame with its picture, over the least that the driver spent on
// one of those runs. Each key changes a constant, so each needs a new pipeline.
std::optional<double> keystroke_ratio(const Sample& sample) {
  const std::optional<uint32_t> place =
      place_for_digit(sample.source, sample.program.find_global(sample.entry));
  DrivenWindow window(sample, true);
  if (!place || !window.await_picture()) {
    return std::nullopt;
  }
  const std::optional<ui::Rendered>& rendered = window.model().get<ui::Preview>().rendered();
  const Runner& runner = *rendered->request.setup.runner;
  double ours = std::numeric_limits<double>::max();
  double drivers = ours;
  for (int key = 0; key < keystrokes; ++key) {
    window.apply(ui::Cancel{});
    window.apply(ui::ShowSource{Span{*place, *place}});
    window.run_until([&] { return window.model().settled(); });
    const double spent = runner.counts().driver_ms;
    const double waited = window.time_key(static_cast<char32_t>('1' + key));
    if (!window.await_picture()) {
      return std::nullopt;
    }
    ours = std::min(ours, waited);
    drivers = std::min(drivers, runner.counts().driver_ms - spent);
  }
  return ours / drivers;
}

GoalRow typing(std::span<const Sample> samples) {
  GoalRow row{"Keystroke to new picture",
              "at most 1.2x the driver's pipeline and draw, in geometric mean",
              "no shader could be edited and run"};
  std::vector<double> ratios;
  for (const Sample& sample : samples) {
    if (const std::optional<double> ratio = keystroke_ratio(sample)) {
      ratios.push_back(*ratio);
    }
  }
  if (!ratios.empty()) {
    row.record(fmt::format("{:.2f}x in geometric mean and {:.2f}x at worst, over {} shaders",
                           geometric_mean(ratios), std::ranges::max(ratios), ratios.size()),
               geometric_mean(ratios) <= 1.2);
  }
  return row;
}

// Each key comes as soon as the last has been compiled, so all but the last run are stale.
GoalRow bursting(std::span<const Sample> samples) {
  constexpr uint32_t keys = 10;
  GoalRow row{"A burst of keys", "stale work is dropped: fewer pipelines than keys",
              "no shader could be edited and run"};
  with_last_editable(samples, [&](const Sample& sample, DrivenWindow& window, uint32_t place) {
    window.rest();
    const Runner& runner = *window.model().get<ui::Preview>().rendered()->request.setup.runner;
    const uint32_t before = runner.counts().pipelines_built;
    for (uint32_t key = 0; key < keys; ++key) {
      window.apply(ui::ShowSource{Span{place, place}});
      window.draw({{.character = static_cast<char32_t>('1' + key % 9)}});
      window.run_until([&] { return window.model().get<ui::Steps>().checked() != nullptr; });
    }
    const bool drew = window.await_picture();
    const uint32_t built = runner.counts().pipelines_built - before;
    row.record(fmt::format("pipelines built: {}, for {} keys on `{}`", built, keys,
                           sample.path.stem().string()),
               drew && built < keys);
  });
  return row;
}

// With no pause between the keys, so a diff may not have been prepared.
GoalRow diffing(const Sample& sample) {
  GoalRow row{fmt::format("Arrow key to the next diff of `{}`", sample.path.stem().string()),
              "within one frame at 60 Hz"};
  DrivenWindow window(sample, false);
  window.apply(ui::GoToStep{"source"});
  window.await_picture();
  double slowest = 0;
  size_t steps = 0;
  for (; !window.model().get<ui::Steps>().current().is_output(); ++steps) {
    slowest = std::max(slowest, time_of([&] { window.draw({{{ui::Key::down}}}); }));
  }
  row.record(fmt::format("at worst {:.1f} ms, over {} steps", slowest, steps),
             slowest <= frame_milliseconds);
  return row;
}

GoalRow stepping(DrivenWindow& window, const Sample& sample) {
  GoalRow row{"Arrow key to the next step", "its diff and its picture in the next frame"};
  const ui::Model& model = window.model();
  window.apply(ui::GoToStep{"source"});
  size_t steps = 0;
  size_t at_once = 0;
  double slowest = 0;
  while (!model.get<ui::Steps>().current().is_output() && window.await_picture()) {
    window.rest();
    slowest = std::max(slowest, time_of([&] { window.draw({{{ui::Key::down}}}); }));
    const ui::Rendered& shown = *model.get<ui::Preview>().rendered();
    at_once += shown.request.step == model.get<ui::Steps>().current().run &&
                       shown.request.previous == model.get<ui::Steps>().current().previous_run &&
                       shown.delta
                   ? 1
                   : 0;
    ++steps;
  }
  row.record(fmt::format("{} of {} steps of `{}`; the slowest such frame took {:.1f} ms", at_once,
                         steps, sample.path.stem().string(), slowest),
             steps > 0 && at_once == steps);
  return row;
}

GoalRow idling(DrivenWindow& window) {
  GoalRow row{"An idle or minimised window", "no redraws, and no work in the child"};
  const int child = window.model().get<ui::Preview>().rendered()->request.setup.runner->child_id();
  const auto wait = [&](bool minimised) {
    const Stopwatch::time_point end = Stopwatch::now() + std::chrono::seconds(2);
    return window.run_until([&] { return Stopwatch::now() > end; }, minimised);
  };
  window.rest();
  const uint64_t before = system::processor_ticks(child);
  size_t frames = wait(false);
  window.apply(ui::Play{});
  frames += wait(true);
  const uint64_t ticks = system::processor_ticks(child) - before;
  row.record(
      fmt::format(
          "{} frames and {} ticks of the child's time, in 2 s idle and 2 s minimised while playing",
          frames, ticks),
      frames == 0 && ticks == 0 && child != 0);
  return row;
}

constexpr std::array code_tabs{ui::diff_pane, ui::source_pane, ui::tree_pane, ui::output_pane};

// For each tab of code, at the pass with the most edits.
std::vector<double> frame_times(const Sample& sample) {
  DrivenWindow window(sample, false);
  const ui::Model& model = window.model();
  window.await_picture();
  window.apply(
      ui::GoToStep{std::ranges::max(model.get<ui::Steps>().all(), {}, [](const Step& step) {
                     return step.edits.added;
                   }).name});
  std::vector<double> times;
  for (const ui::PaneId tab : code_tabs) {
    window.apply(ui::ShowPane{tab});
    window.draw();
    window.run_until([&] { return model.settled(); });
    // One set of rounds is over in milliseconds, which a single disturbance can cover.
    double best = std::numeric_limits<double>::max();
    for (int set = 0; set < frame_sets; ++set) {
      best = std::min(best, best_time([&] { window.draw(); }));
    }
    times.push_back(best);
  }
  return times;
}

GoalRow framing(const Sample& small, const Sample& large) {
  GoalRow row{fmt::format("Building a frame with `{}` open", large.path.stem().string()),
              fmt::format("at most 1.5x the cost with `{}`", small.path.stem().string())};
  const std::vector<double> base = frame_times(small);
  std::vector<double> ratios = frame_times(large);
  const double slowest = std::ranges::max(ratios);
  std::ranges::transform(ratios, base, ratios.begin(), std::divides());
  row.record(
      fmt::format("diff {:.2f}x, source {:.2f}x, tree {:.2f}x, output {:.2f}x; at most {:.2f} ms",
                  ratios[0], ratios[1], ratios[2], ratios[3], slowest),
      std::ranges::max(ratios) <= 1.5);
  return row;
}

struct KeyTimes {
  double key = std::numeric_limits<double>::max();    // The frame that shows a typed character.
  double steps = std::numeric_limits<double>::max();  // Until the new steps are on show.
};

KeyTimes open_and_type(const Sample& sample, int keys, std::span<const ui::OpenGroup> first = {}) {
  KeyTimes best;
  DrivenWindow window(sample, false);
  for (const ui::OpenGroup& command : first) {
    window.apply(command);
    window.run_until([&] { return window.model().settled(); });
  }
  window.apply(ui::GoToStep{"source"});
  window.await_picture();
  window.apply(ui::ShowSource{});
  window.draw();
  for (int key = 0; key < keys; ++key) {
    const double typed = time_of([&] {
      window.draw({{.character = ' '}});
      window.draw();
    });
    const double compiled = time_of([&] {
      window.run_until([&] { return window.model().get<ui::Steps>().checked() != nullptr; });
    });
    best = {std::min(best.key, typed), std::min(best.steps, typed + compiled)};
    window.await_picture();
  }
  return best;
}

GoalRow folding(const Sample& sample) {
  GoalRow row{
      fmt::format("Keystroke to new steps of `{}`, with the optimiser and machine code folded",
                  sample.path.stem().string()),
      "at most 1.1x a window in which they were never opened"};
  constexpr int keys = 4 * keystrokes;
  const std::vector<ui::OpenGroup> commands{{StepGroup::optimiser, true},
                                            {StepGroup::machine, true},
                                            {StepGroup::optimiser, false},
                                            {StepGroup::machine, false}};
  const double never = open_and_type(sample, keys).steps;
  const double folded = open_and_type(sample, keys, commands).steps;
  const double open = open_and_type(sample, keystrokes, std::span(commands).first(1)).steps;
  row.record(fmt::format("{:.2f}x, from {:.1f} ms; {:.0f} ms with the optimiser open",
                         folded / never, never, open),
             folded <= 1.1 * never);
  return row;
}

struct EditingCost {
  std::optional<double> instructions;
  KeyTimes times;
  double megabytes = 0;
};

EditingCost editing_cost(const Sample& sample, const Suite& suite) {
  EditingCost cost{instructions_between(Milestone::window, Milestone::keys, sample, suite)};
  cost.megabytes = peak_megabytes([&] { cost.times = open_and_type(sample, keystrokes); });
  return cost;
}

GoalRow growing(const Suite& suite) {
  GoalRow row{"Ten times the largest shader, in the window",
              "at most 12x the instructions and memory", "needs Valgrind"};
  const EditingCost one = editing_cost(suite.samples.back(), suite);
  const EditingCost ten = editing_cost(suite.enlarged, suite);
  if (one.instructions && ten.instructions) {
    const double instructions = *ten.instructions / *one.instructions;
    const double memory = ten.megabytes / one.megabytes;
    row.record(fmt::format("{:.1f}x the instructions (from {:.1f} million a key), {:.1f}x the "
                           "memory; a key to its character {:.1f}x the time (from {:.1f} ms), to "
                           "new steps {:.1f}x (from {:.0f} ms)",
                           instructions, *one.instructions / 1e6 / keystrokes, memory,
                           ten.times.key / one.times.key, one.times.key,
                           ten.times.steps / one.times.steps, one.times.steps),
               instructions <= 12 && memory <= 12);
  }
  return row;
}

}  // namespace

void run_window_once(const Sample& sample, Milestone last) {
  open_and_type(sample, last == Milestone::keys ? keystrokes : 0);
}

void measure_window(const Suite& suite, Report& report) {
  report.rows.push_back(growing(suite));
  report.rows.push_back(framing(suite.samples.front(), suite.samples.back()));
  report.rows.push_back(diffing(suite.samples.back()));
  const std::span<const Sample> small(
      suite.samples.begin(), std::ranges::partition_point(suite.samples, [](const Sample& each) {
        return each.source.text().size() <= largest_bytes;
      }));
  const Sample& stepped = small.empty() ? suite.samples.front() : small.back();
  if (DrivenWindow window(stepped, true); window.await_picture()) {
    report.rows.push_back(stepping(window, stepped));
    report.rows.push_back(idling(window));
  } else {
    report.rows.push_back({"Stepping, and an idle window", "", "the shader did not run"});
  }
  report.rows.push_back(folding(stepped));
  report.rows.push_back(typing(small));
  report.rows.push_back(typing_during_costs(small));
  report.rows.push_back(bursting(small));
}

}  // namespace shadestep::bench
