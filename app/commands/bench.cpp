// `shadestep bench`: times each phase of the compiler on one thread, with nothing kept between
// rounds, or measures the whole program against its goals.

#include <fmt/format.h>

#include <algorithm>

#include "app/bench/first_trace.h"
#include "app/bench/goals.h"
#include "app/bench/phases.h"
#include "app/flags/command_line.h"
#include "app/flags/opening.h"
#include "app/reports/json.h"
#include "app/reports/report.h"
#include "compiler/link/link.h"
#include "renderer/plan/plan.h"

namespace shadestep::commands {
namespace {

using namespace bench;

ExitStatus print_row(const std::string& file, const std::vector<Timing>& timings, bool as_json) {
  Json row{{"file", file}};
  std::string text;
  for (const Timing& timing : timings) {
    row[std::string(timing.phase)] = timing.milliseconds;
    text += fmt::format("{:9.3f}", timing.milliseconds);
  }
  return write_report(as_json ? json_line(row) : fmt::format("{:<54}  {}\n", text, file));
}

struct TimedShader {
  ExitStatus status = ExitStatus::success;
  Source source;  // Standard WGSL.
  Program program;
  std::optional<LinkedSample> linked;
};

TimedShader load_shader(const Arguments& arguments, const std::string& file) {
  const OpenedShader opened = open_shader({{file}, arguments.flags});
  if (opened.status != ExitStatus::success) {
    return {opened.status};
  }
  const std::optional<std::string>& linked = opened.text->linked->wgsl;
  const auto text = linked ? check_text(Source(file + " (linked)", *linked)) : opened.text;
  return {opened.status, *text->source, text->checked.program,
          linked ? std::optional(LinkedSample{file, opened.scene}) : std::nullopt};
}

ExitStatus print_phases(const Arguments& arguments) {
  const Outcome<LoweringOptions> options = read_lowering_options(arguments);
  if (!options) {
    return report(options.failure());
  }
  ExitStatus worst =
      arguments.has("--json")
          ? ExitStatus::success
          : write_report(fmt::format("{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}  (ms)\n", "link", "check",
                                     "passes", "spirv", "diffs", "text"));
  for (const std::string& file : arguments.files) {
    const TimedShader shader = load_shader(arguments, file);
    if (shader.status != ExitStatus::success) {
      worst = std::max(worst, shader.status);
    } else if (Outcome<std::vector<Timing>> timings =
                   time_phases(shader.source, shader.program, *options)) {
      const std::optional<double> both =
          shader.linked ? time_linking(file, shader.linked->scene) : std::nullopt;
      timings->insert(timings->begin(),
                      {"link", std::max(both.value_or(0) - timings->front().milliseconds, 0.0)});
      worst = std::max(worst, print_row(file, *timings, arguments.has("--json")));
    } else {
      worst = std::max(worst, report(shader.source, timings.failure()));
    }
  }
  return worst;
}

PeerTimes read_peer(const Arguments& arguments, std::string_view flag,
                    const std::string& key = "ms") {
  const std::optional<std::string> path = arguments.value(flag);
  return path ? needed(read_peer_times(*path, key)) : PeerTimes{};
}

ExitStatus print_goals(const Arguments& arguments) {
  Suite suite{.naga = read_peer(arguments, "--naga"),
              .tint = read_peer(arguments, "--tint"),
              .wesl = read_peer(arguments, "--wesl"),
              .wesl_process = read_peer(arguments, "--wesl", "process_ms")};
  for (const std::string& file : arguments.files) {
    TimedShader shader = load_shader(arguments, file);
    if (shader.status != ExitStatus::success) {
      return shader.status;
    }
    std::string entry = default_entry(shader.program);
    if (entry.empty()) {
      return report(Failure(FailureKind::usage, fmt::format("'{}' has no entry point", file)));
    }
    if (shader.linked) {
      suite.linked.push_back(*shader.linked);
    } else {
      suite.samples.push_back({file, std::move(shader.source), shader.program, std::move(entry)});
    }
  }
  const Outcome<std::string> tables = measure_goals(std::move(suite));
  return tables ? write_report(*tables) : report(tables.failure());
}

ExitStatus run_each_once(const Arguments& arguments) {
  const Outcome<LoweringOptions> options = read_lowering_options(arguments);
  const Outcome<size_t> last = read_choice(arguments, "--once", spellings(Milestone{}));
  if (!options || !last) {
    return report(options ? last.failure() : options.failure());
  }
  for (const std::string& file : arguments.files) {
    const auto milestone = static_cast<Milestone>(*last);
    if (milestone == Milestone::read || milestone >= Milestone::window) {
      const Source source(file, needed(read_shader_file(file)));
      if (milestone != Milestone::read) {
        run_window_once({.path = file, .source = source, .entry = options->entry}, milestone);
      }
      continue;
    }
    const OpenedShader opened = open_shader({{file}, arguments.flags});
    if (opened.status != ExitStatus::success) {
      return opened.status;
    }
    if (const auto failure = run_once(*opened.text, *options, milestone)) {
      return report(*opened.text->source, *failure);
    }
  }
  return ExitStatus::success;
}

ExitStatus print_first_traces(const Arguments& arguments) {
  for (const std::string& file : arguments.files) {
    Project project;
    ExitStatus status = prepare({{file}, arguments.flags}, project);
    if (status != ExitStatus::success) {
      return status;
    }
    const auto [plain, traced] = time_first_trace(project);
    status = write_report(
        fmt::format("{:.1f}x\t{:.0f} ms\t{:.0f} ms\t{}\n", traced / plain, plain, traced, file));
    if (status != ExitStatus::success) {
      return status;
    }
  }
  return ExitStatus::success;
}

ExitStatus run_bench(const Arguments& arguments) {
  if (arguments.has("--trace")) {
    return print_first_traces(arguments);
  }
  if (arguments.has("--once")) {
    return run_each_once(arguments);
  }
  return arguments.has("--goals") ? print_goals(arguments) : print_phases(arguments);
}

}  // namespace

Subcommand bench_command() {
  std::vector<Flag> lowering = shader_flags();
  std::erase_if(lowering, [](const Flag& flag) { return flag.name == "--optimise"; });
  return {
      .name = "bench",
      .summary = "Time each phase of the compiler, or measure every speed goal",
      .example = "shadestep bench shaders/*.wgsl",
      .files = FileCount::many,
      .flags =
          {{{"--goals", "", "Measure the whole program against its goals, and print a table"},
            {"--naga", "FILE", "For --goals: naga's times, as lines of JSON with 'file' and 'ms'"},
            {"--tint", "FILE", "For --goals: Tint's times, likewise"},
            {"--wesl", "FILE",
             "For --goals: the times of the npm package wesl, with 'process_ms' too"},
            {"--trace", "", "Time a plain run and a first trace, and print their ratio"},
            {"--once", "PHASE",
             "For a profiler: run once, up to read, check, passes, spirv, diffs, window or keys",
             false, spellings(Milestone{})},
            json_flag()},
           lowering},
      .run = run_bench};
}

}  // namespace shadestep::commands
