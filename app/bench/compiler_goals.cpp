// The goals that need no device: speed against other compilers, growth, memory and starting up.

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "app/bench/goals.h"
#include "app/bench/measure.h"
#include "app/bench/phases.h"
#include "compiler/system/files.h"
#include "compiler/text/target_text.h"

namespace shadestep::bench {
namespace {

// A peer's time over ours, for each shader that the peer accepts.
struct Speedups {
  std::vector<double> ratios;

  // Gives the peer's time for the table.
  std::string add(const PeerTimes& peer, const Sample& sample, double ours) {
    const auto found = peer.find(sample.path.filename());
    if (found == peer.end()) {
      return "";
    }
    ratios.push_back(found->second / ours);
    return fmt::format("{:.2f}", found->second);
  }
  double mean() const { return geometric_mean(ratios); }
  double least() const { return std::ranges::min(ratios); }
};

void against_peers(const Suite& suite, Report& report) {
  GoalRow checking{"Parse and full validation",
                   "2x naga's speed; faster than naga and Tint on every shader",
                   "needs `--naga` and `--tint`"};
  GoalRow compiling{"Source to SPIR-V, every step kept",
                    "less time than Tint's parse and validation", "needs `--tint`"};
  Speedups naga;
  Speedups tint;
  Speedups whole;
  report.by_shader =
      "| Shader | KB | Check, ms | naga, ms | Tint, ms | Source to SPIR-V, ms |\n| --- | ---: | "
      "---: | ---: | ---: | ---: |\n";
  for (const Sample& sample : suite.samples) {
    const double check = best_time([&] { check_afresh(sample.source); });
    const std::optional<Failure> failure = compile_afresh(sample.source);
    const double compile = best_time([&] { compile_afresh(sample.source); });
    if (!failure) {
      whole.add(suite.tint, sample, compile);
    }
    report.by_shader +=
        fmt::format("| {} | {:.0f} | {:.3f} | {} | {} | {} |\n", sample.path.stem().string(),
                    static_cast<double>(sample.source.text().size()) / 1024, check,
                    naga.add(suite.naga, sample, check), tint.add(suite.tint, sample, check),
                    failure ? failure->message() : fmt::format("{:.3f}", compile));
  }
  if (!naga.ratios.empty() && !tint.ratios.empty()) {
    checking.record(fmt::format("{:.1f}x naga and {:.1f}x Tint; at worst {:.1f}x and {:.1f}x",
                                naga.mean(), tint.mean(), naga.least(), tint.least()),
                    naga.mean() >= 2 && naga.least() > 1 && tint.least() > 1);
  }
  if (!whole.ratios.empty()) {
    compiling.record(fmt::format("{:.2f} of Tint's time", 1 / whole.mean()), whole.mean() > 1);
  }
  report.rows.insert(report.rows.end(), {checking, compiling});
}

std::array<Cost, 3> phase_costs(const Sample& sample, const Suite& suite) {
  using enum Milestone;
  const LoweringOptions options{.entry = sample.entry};
  const Lowering lowering = lower(sample.program, options);
  return {
      Cost(instructions_between(read, check, sample, suite), [&] { check_afresh(sample.source); }),
      Cost(instructions_between(check, passes, sample, suite),
           [&] { lower(sample.program, options); }),
      Cost(instructions_between(spirv, diffs, sample, suite), [&] { diff_every_step(lowering); })};
}

void growth(const Suite& suite, Report& report) {
  constexpr std::array<std::string_view, 3> phases{"check", "lowering", "diff"};
  const std::array<Cost, 3> small = phase_costs(suite.samples.back(), suite);
  const std::array<Cost, 3> large = phase_costs(suite.enlarged, suite);
  for (size_t i = 0; i < phases.size(); ++i) {
    report.rows.push_back(
        growth_row(fmt::format("Ten times the largest shader: {}", phases[i]), small[i], large[i]));
  }
}

GoalRow memory(const Sample& sample) {
  const double megabytes = peak_megabytes([&] { compile_afresh(sample.source); });
  GoalRow row{fmt::format("Memory for every step of `{}`", sample.path.stem().string()),
              "at most 30 MB"};
  row.record(fmt::format("{:.1f} MB", megabytes), megabytes <= 30);
  return row;
}

GoalRow many_files(const Sample& sample, const std::filesystem::path& scratch) {
  constexpr int copies = 2000;
  GoalRow row{fmt::format("`check` of {} copies of `{}` in one process, for each file", copies,
                          sample.path.stem().string()),
              "at most twice the checking alone", "`check` failed"};
  std::vector<std::string> command{system::own_program, "check"};
  for (int i = 0; i < copies; ++i) {
    command.push_back(scratch / fmt::format("copy{}.wgsl", i));
    if (const std::optional<Failure> failure =
            write_atomically(command.back(), sample.source.text(), {.wait_for_disk = false})) {
      row.measured = failure->message();
      return row;
    }
  }
  if (const std::optional<double> whole = process_time(command)) {
    const double alone = best_time([&] { check_afresh(sample.source); });
    row.record(
        fmt::format("{:.3f} ms, against {:.3f} ms for the checking alone", *whole / copies, alone),
        *whole / copies <= 2 * alone);
  }
  return row;
}

GoalRow starting_up(const Sample& sample, const std::filesystem::path& scratch) {
  GoalRow row{"`check` of a small file, as a whole process",
              "at most half of `glslangValidator` on its GLSL"};
  const Lowering lowering = lower(sample.program, {.target = Target::glsl, .entry = sample.entry});
  const Outcome<SpirvModule> module =
      lowering.failure ? *lowering.failure
                       : write_spirv(lowering.steps.back().program, lowering.options);
  const Outcome<TargetText> glsl = module ? target_text(*module, Target::glsl) : module.failure();
  if (!glsl) {
    row.measured = glsl.failure().message();
    return row;
  }
  const std::filesystem::path file =
      scratch / fmt::format("small.{}", spelling(lowering.stage).substr(0, 4));
  if (const std::optional<Failure> failure = write_atomically(file, glsl->text)) {
    row.measured = failure->message();
    return row;
  }
  const std::optional<double> theirs =
      process_time({"glslangValidator", "-V", "-o", system::null_device_path, file});
  const std::optional<double> ours = process_time({system::own_program, "check", sample.path});
  row.measured = "`glslangValidator` did not run";
  if (ours && theirs) {
    row.record(fmt::format("{:.2f} of its time: {:.1f} against {:.1f} ms", *ours / *theirs, *ours,
                           *theirs),
               *ours <= *theirs / 2);
  }
  return row;
}

}  // namespace

void measure_compiler(const Suite& suite, Report& report) {
  against_peers(suite, report);
  report.rows.insert(report.rows.end() - 1, many_files(suite.samples.front(), suite.scratch));
  growth(suite, report);
  report.rows.push_back(memory(suite.samples.back()));
  report.rows.push_back(starting_up(suite.samples.front(), suite.scratch));
}

}  // namespace shadestep::bench
