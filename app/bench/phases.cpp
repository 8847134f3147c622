#include "app/bench/phases.h"

#include <algorithm>

#include "app/bench/measure.h"
#include "compiler/check/check.h"
#include "compiler/print/diff.h"
#include "compiler/text/target_text.h"
#include "renderer/plan/plan.h"

namespace shadestep::bench {
namespace {

Outcome<SpirvModule> write_last(const Source& source, const Lowering& lowering) {
  if (lowering.failure) {
    return *lowering.failure;
  }
  return write_spirv(lowering.steps.back().program, lowering.options, {.source = &source});
}

}  // namespace

Program check_afresh(const Source& source) { return check(Source("", source.text())).program; }

std::optional<Failure> compile_afresh(const Source& source) {
  const Program program = check_afresh(source);
  for (const Function entry : program.entry_points()) {
    const Lowering lowering = lower(program, {.entry = std::string(program.name(entry))});
    if (const Outcome<SpirvModule> module = write_last(source, lowering); !module) {
      return module.failure();
    }
  }
  return std::nullopt;
}

void diff_every_step(const Lowering& lowering) {
  for (size_t i = 1; i < lowering.steps.size(); ++i) {
    if (lowering.steps[i].changed) {
      diff_steps(lowering.steps[i - 1], lowering.steps[i]);
    }
  }
}

Spellings spellings(Milestone) {
  static constexpr std::string_view names[] = {"read",  "check",  "passes", "spirv",
                                               "diffs", "window", "keys"};
  return names;
}

std::optional<double> time_linking(const std::string& path, const Scene& scene) {
  const auto project = std::make_shared<ProjectFiles>();
  if (!open_text(path, scene, project)) {
    return std::nullopt;
  }
  return best_time([&] { static_cast<void>(open_text(path, scene, project)); });
}

std::optional<Failure> run_once(const CheckedText& text, LoweringOptions options, Milestone last) {
  const Source& source = *text.source;
  const Checked& checked = text.checked;
  if (last == Milestone::check) {
    return std::nullopt;
  }
  options.entry = options.entry.empty() ? default_entry(checked.program) : options.entry;
  const Lowering lowering = lower(checked.program, options);
  if (last == Milestone::passes) {
    return lowering.failure;
  }
  if (const Outcome<SpirvModule> module = write_last(source, lowering); !module) {
    return module.failure();
  }
  if (last == Milestone::diffs) {
    diff_every_step(lowering);
  }
  return std::nullopt;
}

Outcome<std::vector<Timing>> time_phases(const Source& source, const Program& program,
                                         LoweringOptions options) {
  std::vector<Timing> timings{{"check", best_time([&] { check_afresh(source); })}};
  options.entry = options.entry.empty() ? default_entry(program) : options.entry;
  if (options.entry.empty()) {
    return timings;
  }
  const Lowering lowering = lower(program, options);
  const Outcome<SpirvModule> module = write_last(source, lowering);
  if (!module) {
    return module.failure();
  }
  timings.push_back({"passes", best_time([&] { lower(program, options); })});
  timings.push_back({"spirv", best_time([&] { static_cast<void>(write_last(source, lowering)); })});
  timings.push_back({"diffs", best_time([&] { diff_every_step(lowering); })});
  timings.push_back(
      {"text", best_time([&] { static_cast<void>(target_text(*module, options.target)); })});
  return timings;
}

}  // namespace shadestep::bench
