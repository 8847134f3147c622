// The compiler's work on one shader, in the pieces that the benchmark times.

#pragma once

#include <string_view>
#include <vector>

#include "compiler/pipeline/lowering.h"
#include "compiler/source/source.h"
#include "renderer/project/lowered.h"

namespace shadestep::bench {

// From the bare text, so finding its lines counts too.
Program check_afresh(const Source& source);
// Checks, then takes each entry point through every vulkan pass to SPIR-V, keeping every step.
std::optional<Failure> compile_afresh(const Source& source);
void diff_every_step(const Lowering& lowering);

// The compiler's work up to the last diff, in order. Then the window's: opening, and a few keys.
enum class Milestone : uint8_t { read, check, passes, spirv, diffs, window, keys };
Spellings spellings(Milestone);

// Takes a valid text on to `last` once, so that a profiler can count it.
std::optional<Failure> run_once(const CheckedText& text, LoweringOptions options, Milestone last);

// The best milliseconds to link and check a shader. Only the files' bytes and places are kept
// between rounds, and flags that were guessed. None if it cannot be read.
std::optional<double> time_linking(const std::string& path, const Scene& scene);

struct Timing {
  std::string_view phase;
  double milliseconds = 0;
};

// With no entry in the options it lowers the one that the window would open on. A shader that has
// none is only checked.
Outcome<std::vector<Timing>> time_phases(const Source& source, const Program& program,
                                         LoweringOptions options);

}  // namespace shadestep::bench
