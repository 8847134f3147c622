// The step list: every place where the user can stop on the way from the source to the target.

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/steps/compiling.h"

namespace shadestep::ui {

enum class StopKind : uint8_t {
  source,
  pass,
  skipped,   // A pass of the target that is switched off.
  spirv,     // The last step, written out.
  language,  // That as GLSL, HLSL or MSL.
};

struct Stop {
  StopKind kind = StopKind::source;
  std::string name;
  const Pass* pass = nullptr;
  size_t step = 0;       // The step whose code it shows.
  size_t run = 0;        // The step that runs: the same, except where glslang compiles the GLSL.
  bool idle = false;     // It changes nothing, so the arrow keys pass over it.
  bool foreign = false;  // A pass that the user added from another target.
  EditCount edits;

  bool is_output() const { return kind >= StopKind::spirv; }
  std::string_view explanation(Target target) const;
  // The step to compare its picture with.
  std::optional<size_t> previous_run() const;
};

// In order. They end early if the lowering failed.
std::vector<Stop> list_stops(const Lowered& lowered, const LoweringOptions& switches);
// The stop with this name, or else the last one that would come before it.
size_t find_stop(const std::vector<Stop>& stops, std::string_view name);
// The next stop in a direction, 1 or -1, or `from` if there is none.
size_t neighbour(const std::vector<Stop>& stops, size_t from, int direction, bool skip_idle);

// The options with one pass turned on or off. It fails if another pass would lack one it needs.
Outcome<LoweringOptions> switch_pass(LoweringOptions options, Target target, std::string_view pass,
                                     bool on);

}  // namespace shadestep::ui
