// The table of docs/performance.md: each goal, and what was measured against it.

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "app/bench/measure.h"
#include "app/bench/phases.h"
#include "compiler/source/source.h"
#include "compiler/tree/program.h"
#include "renderer/scene/scene.h"

namespace shadestep::bench {

// A software driver takes many seconds for each pipeline of a shader past this.
constexpr size_t largest_bytes = 16U << 10U;

// A valid shader that has an entry point.
struct Sample {
  std::filesystem::path path;
  Source source;
  Program program;
  std::string entry;
};

// A valid shader that needs linking, where it lies in its project.
struct LinkedSample {
  std::filesystem::path path;
  Scene scene;
};

// Another tool's milliseconds, by the file's name without its folder.
using PeerTimes = std::map<std::string, double>;

struct Suite {
  std::vector<Sample> samples;  // Smallest first.
  Sample enlarged;              // Ten times the largest.
  PeerTimes naga;
  PeerTimes tint;
  std::vector<LinkedSample> linked;
  PeerTimes wesl;
  PeerTimes wesl_process;
  std::filesystem::path scratch;  // A folder for files that other programs read.
};

enum class GoalState : uint8_t { met, missed, unmeasured };

struct GoalRow {
  std::string what;
  std::string goal;
  std::string measured;  // Or why it could not be.
  GoalState state = GoalState::unmeasured;

  void record(std::string figures, bool is_met) {
    measured = std::move(figures);
    state = is_met ? GoalState::met : GoalState::missed;
  }
};

struct Report {
  std::vector<GoalRow> rows;
  std::string by_shader;  // A second table, in Markdown.
};

// The instructions that it takes to get from one milestone to a later one.
std::optional<double> instructions_between(Milestone first, Milestone last, const Sample& sample,
                                           const Suite& suite);
// For a job and one ten times its size.
GoalRow growth_row(std::string what, const Cost& one, const Cost& ten);

// Does the window's work up to `last` once, with no device, so that a profiler can count it.
void run_window_once(const Sample& sample, Milestone last);

void measure_compiler(const Suite& suite, Report& report);
void measure_extremes(const Suite& suite, Report& report);
void measure_window(const Suite& suite, Report& report);
void measure_device(const Suite& suite, Report& report);
void measure_hazards(Report& report);
void measure_frames(Report& report);
void measure_recorder(const Suite& suite, Report& report);
void measure_large_frame(const Suite& suite, Report& report);
void measure_linking(const Suite& suite, Report& report);

// Measures everything, and gives both tables in Markdown. It fills in `enlarged` and `scratch`.
Outcome<std::string> measure_goals(Suite suite);
// Reads lines of JSON with `file` and the time under `key`.
Outcome<PeerTimes> read_peer_times(const std::string& path, const std::string& key);

}  // namespace shadestep::bench
