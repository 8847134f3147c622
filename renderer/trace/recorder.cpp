#include "renderer/trace/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "renderer/device/workgroup_count.h"
#include "renderer/job/comparison.h"
#include "renderer/job/targets.h"
#include "renderer/trace/regions.h"

namespace shadestep::trace {
namespace {

// Most traces are short, and moving the buffer costs time, so it starts small and grows on need.
constexpr uint32_t first_regions = 8;
constexpr uint32_t first_words = 1U << 16U;

// A software device takes longer to compile a store than to run a turn, and longest in a compute
// shader. A loop makes each turn longer. These figures balance the two on lavapipe.
uint32_t rows_between_stores(uint64_t rows, Stage stage, bool has_loops) {
  if (rows <= (stage == Stage::compute ? 16 : stage == Stage::vertex ? 40 : 100)) {
    return 0;
  }
  return static_cast<uint32_t>(
      std::min(std::sqrt(static_cast<double>(rows) * (has_loops ? 0.7 : 2)), 256.0));
}

// The rows are known only once the step is instrumented, so a CPU first has that done as a trial,
// without the passes that would follow.
Turns turns_for(const DebugTarget& target, ProbeSetup setup, Span focus) {
  Turns turns{.can_differ = sees_other_invocations(target.traced().interface)};
  if (target.runner.device()->kind == "CPU") {
    setup.lower_afterwards = false;
    turns.rows_between_stores =
        rows_between_stores(instrument_for_trace(setup, focus).rows, target.stage,
                            setup.step.root().contains(Loop::kinds));
  }
  return turns;
}

std::optional<Failure> check_range(const DebugTarget& target, const Invocation& pick) {
  const Invocation extent = target.extent();
  const Stage stage = target.stage;
  if (stage == Stage::vertex ||
      (pick[0] < extent[0] && pick[1] < extent[1] && pick[2] < extent[2])) {
    return std::nullopt;
  }
  const std::string range = stage == Stage::fragment
                                ? fmt::format("the {} x {} picture", extent[0], extent[1])
                                : fmt::format("the dispatch of {} x {} x {} invocations", extent[0],
                                              extent[1], extent[2]);
  return Failure(FailureKind::usage,
                 fmt::format("{} is outside {}", invocation_name(stage, pick), range));
}

Failure never_ran(const DebugTarget& target, const Invocation& pick) {
  const Stage stage = target.stage;
  const std::string name = invocation_name(stage, pick);
  if (stage == Stage::fragment) {
    const Outcome<StepRun> whole = run_step(target.runner, target.plan, target.inputs,
                                            target.step.value_or(target.plan.steps.size() - 1),
                                            {.discard = target.discard}, target.timeout);
    const std::string why = whole && !whole->blank.empty() ? ": " + whole->blank : "";
    return {FailureKind::usage, fmt::format("nothing covers {}{}", name, why)};
  }
  const std::string what =
      stage == Stage::vertex ? fmt::format("draw of {} vertices", target.inputs.draw->call.vertices)
                             : "dispatch";
  return {FailureKind::usage,
          fmt::format("{} is out of range: this {} does not run it", name, what)};
}

// Whether a fragment loses to the depth that earlier draws left. It cannot tell where the shader or
// a bias moves the fragment's depth.
bool is_hidden(const DebugTarget& target, const Job& job, const Invocation& pixel, float depth) {
  const std::optional<DepthTarget>& tested = job.draw()->depth;
  const auto& outputs = target.traced().interface.outputs;
  if (!tested || tested->clear || tested->bias != DepthBias{} ||
      std::ranges::count(outputs, BuiltinValue::frag_depth, &Varying::builtin) != 0) {
    return false;
  }
  const Texture& before = job.textures[tested->attachment.texture];
  std::array<uint8_t, 16> stored{};
  encode_texel(before.format, {depth}, stored.data());
  const double own = decode_texel(before.format, stored.data())[0];
  for (uint32_t sample = 0; sample < before.samples; ++sample) {
    const double other = texel_at(before, pixel[0], pixel[1], sample)[0];
    if (passes(tested->comparison, own, other)) {
      return false;
    }
  }
  return texel_layout(before.format).depth;
}

// The last surviving fragment with the depth that the pixel ended with or, failing that, its
// colour.
std::optional<size_t> find_seen(const DebugTarget& target, const Trace& trace,
                                const Invocation& pixel) {
  const Drawn drawn = last_drawn(trace.run.job.job, trace.run.result);
  const Area shaded = trace.run.job.only.value_or(Area{});
  const auto bits_at = [&](const Texture& texture) {
    return std::bit_cast<uint32_t>(
        static_cast<float>(texel_at(texture, pixel[0] - shaded.x, pixel[1] - shaded.y)[0]));
  };
  std::optional<size_t> seen;
  int best = -1;
  for (size_t i = 0; i < trace.recordings.size(); ++i) {
    const EventLog& recording = trace.recordings[i];
    const bool has_depth = drawn.depth && recording.invocation()[2] == bits_at(*drawn.depth);
    const bool has_colour =
        !drawn.colors.empty() && std::ranges::count(recording.words(recording.events().size() - 1),
                                                    bits_at(drawn.colors.front())) != 0;
    if (const int score = (has_depth ? 2 : 0) + (has_colour ? 1 : 0);
        !recording.discarded_at() && score >= best &&
        (has_depth || !is_hidden(target, trace.run.job.job, pixel,
                                 std::bit_cast<float>(recording.invocation()[2])))) {
      seen = i;
      best = score;
    }
  }
  return seen;
}

// By depth. A CPU runs a pixel's fragments in the order of drawing, which then settles ties and
// helps to tell which is seen. A GPU runs them in any order, so there they go by what they did.
void order_fragments(const DebugTarget& target, Trace& trace, const Invocation& pixel) {
  std::vector<EventLog>& all = trace.recordings;
  if (target.runner.device()->kind != "CPU") {
    std::ranges::sort(all, std::ranges::lexicographical_compare, &EventLog::all_words);
  }
  // A float's bits, made to rise as the float does.
  const auto depth = [](const EventLog& each) {
    const uint32_t bits = each.invocation()[2];
    return bits >> 31U == 0 ? bits | (1U << 31U) : ~bits;
  };
  if (const std::optional<size_t> seen = find_seen(target, trace, pixel)) {
    trace.seen = 0;
    for (size_t i = 0; i < all.size(); ++i) {
      *trace.seen += std::pair(depth(all[i]), i) < std::pair(depth(all[*seen]), *seen) ? 1 : 0;
    }
  }
  std::ranges::stable_sort(all, {}, depth);
}

// A driver may run one vertex several times, and runs instances in any order.
void keep_one_for_each_instance(std::vector<EventLog>& recordings) {
  const auto instance = [](const EventLog& recording) { return recording.invocation()[1]; };
  std::ranges::sort(recordings, {}, instance);
  recordings.erase(std::ranges::unique(recordings, {}, instance).begin(), recordings.end());
}

Trace trace_of(const std::shared_ptr<const TracedStep>& step, Regions regions) {
  Trace trace{.unrecorded = regions.matched - static_cast<uint32_t>(regions.words.size()),
              .run = std::move(regions.run)};
  for (const std::vector<uint32_t>& words : regions.words) {
    trace.recordings.emplace_back(step, words);
  }
  std::erase_if(trace.recordings,
                [](const EventLog& recording) { return recording.stops().empty(); });
  return trace;
}

Outcome<Trace> record_at_once(const DebugTarget& target,
                              const std::shared_ptr<const TracedStep>& step, const StepCode& code,
                              const Invocation& pick, std::optional<Area> only) {
  uint32_t regions = target.stage == Stage::compute ? 1 : first_regions;
  for (uint32_t words = first_words;; words *= 16) {
    Outcome<Regions> fetched = fetch_at_once(target, code, pick, only, regions, words);
    if (!fetched) {
      return fetched.failure();
    }
    const uint32_t wanted = std::min(fetched->matched, most_regions);
    Trace trace = trace_of(step, *std::move(fetched));
    if (words >= most_traced_words || trace.recordings.empty() ||
        (wanted <= regions && std::ranges::none_of(trace.recordings, &EventLog::truncated))) {
      return trace;
    }
    regions = wanted;
  }
}

Outcome<Trace> record_in_turns(const DebugTarget& target,
                               const std::shared_ptr<const TracedStep>& step, const StepCode& code,
                               const Invocation& pick, std::optional<Area> only) {
  Outcome<Regions> fetched = fetch_in_turns(target, code, pick, only);
  return fetched ? Outcome(trace_of(step, *std::move(fetched))) : fetched.failure();
}

}  // namespace

bool sees_other_invocations(const Interface& stage) {
  return std::ranges::any_of(stage.resources, [](const Resource& resource) {
    return (resource.type.is_handle() ? resource.type.access() : resource.access) ==
           Access::read_write;
  });
}

std::string invocation_name(Stage stage, const Invocation& at) {
  if (stage == Stage::compute) {
    return fmt::format("invocation {}, {}, {}", at[0], at[1], at[2]);
  }
  return stage == Stage::vertex ? fmt::format("vertex {}", at[0])
                                : fmt::format("pixel {}, {}", at[0], at[1]);
}

std::string recording_title(const Trace& trace, size_t index) {
  const EventLog& recording = trace.recordings[index];
  const Stage stage = *recording.step().traced.entry.stage();
  if (stage != Stage::fragment) {
    return stage == Stage::vertex ? fmt::format("instance {}", recording.invocation()[1])
                                  : "the invocation";
  }
  const std::string fate =
      recording.discarded_at()
          ? fmt::format("discarded at line {}", recording.line(*recording.discarded_at()))
      : index == trace.seen ? "seen"
                            : "behind";
  return fmt::format("fragment at depth {:.5g}, {}",
                     std::bit_cast<float>(recording.invocation()[2]), fate);
}

Outcome<Recorder> Recorder::make(const DebugTarget& target, Span focus) {
  auto step =
      std::make_shared<TracedStep>(TracedStep{target.traced().shader.source, target.program()});
  step->is_source = step->program.root() == target.traced().at(0).program.root();
  Outcome<StepCode> code = write_probed(target, [&](const ProbeSetup& setup) {
    step->traced = instrument_for_trace(setup, focus, turns_for(target, setup, focus));
    return step->traced.program;
  });
  if (!code) {
    return code.failure();
  }
  Recorder recorder;
  recorder.step_ = std::move(step);
  recorder.code_ = *std::move(code);
  return recorder;
}

const StepCode& Recorder::code_for(const DebugTarget& target) const {
  if (target.stage != Stage::compute || !step_->traced.takes_turns) {
    return code_;
  }
  const Invocation& workgroups = target.inputs.dispatch->workgroups;
  if (!counted_ || counted_->workgroups != workgroups) {
    counted_ = {workgroups, code_};
    Blob& spirv = counted_->code.stages.front().code.spirv;
    spirv = vulkan::with_workgroup_count(spirv, workgroups);
  }
  return counted_->code;
}

Outcome<Trace> Recorder::record(const DebugTarget& target, const Invocation& pick,
                                Shading shading) const {
  if (auto failure = check_range(target, pick)) {
    return *failure;
  }
  std::optional<Area> only;
  if (shading == Shading::least && target.stage == Stage::fragment &&
      !sees_other_invocations(target.traced().interface)) {
    only = quad_of(target, pick);
  }
  const auto record_step = step_->traced.takes_turns ? record_in_turns : record_at_once;
  Outcome<Trace> trace = record_step(target, step_, code_for(target), pick, only);
  if (!trace) {
    return trace;
  }
  if (trace->recordings.empty()) {
    return never_ran(target, pick);
  }
  if (target.stage == Stage::vertex) {
    keep_one_for_each_instance(trace->recordings);
  } else if (target.stage == Stage::fragment) {
    order_fragments(target, *trace, pick);
  }
  return trace;
}

}  // namespace shadestep::trace
