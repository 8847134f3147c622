#include "renderer/verify/against.h"

#include <fmt/core.h>
#include "renderer/frame/building.h"

#include "compiler/pipeline/own_pass.h"
#include "renderer/recording/recorded_job.h"
#include "renderer/verify/discard_lab.h"
#include "renderer/verify/no_output.h"
#include "renderer/verify/unsteady.h"

namespace shadestep {
namespace {

// What our last step is compared with.
struct OtherSide {
  std::string name;
  Trial trial;
  std::optional<DeviceInfo> device;  // Unless it is a second shader.
  const Replay* shader = nullptr;
};

void add_failure(Verification& verification, const Failure& failure) {
  verification.steps.push_back({.name = "against", .result = Verdict::failed, .failure = failure});
}

std::string name_of(const DeviceInfo& device) {
  return fmt::format("'{}' with the driver {}", device.name,
                     device.driver.substr(0, device.driver.find_last_not_of(' ') + 1));
}

Replay last_step(Runner& runner, const Plan& plan, const Inputs& inputs,
                 const VerifyOptions& options) {
  return {runner, plan, inputs, plan.steps.size() - 1, options.discard, options.timeout_seconds};
}

// What is allowed is measured where `discard` does not rest on the driver. Otherwise a driver that
// gets it wrong would widen its own allowance.
DeviceComparison compare_across(const Tried& theirs, const Tried& ours, const PlanRequest& request,
                                const Replay& replay, std::span<const DeviceInfo> devices,
                                double tolerance) {
  const Outcome<Plan> demoting = discards(replay.plan)
                                     ? plan_whole_pipeline(request, replay.inputs, true)
                                     : Outcome(replay.plan);
  const Plan& plan = demoting ? *demoting : replay.plan;
  return compare_devices(theirs.written, ours.written, tolerance,
                         {replay.runner, plan, replay.inputs, plan.last_pass(), DiscardMode::kill,
                          replay.timeout_seconds, replay.recording},
                         devices);
}

void judge(const OtherSide& other, const PlanRequest& request, const Replay& replay,
           const VerifyOptions& options, Verification& verification) {
  const Outcome<DeviceInfo> device =
      replay.plan.failure ? *replay.plan.failure : replay.runner.device();
  const Outcome<std::vector<Written>> before = device ? other.trial() : device.failure();
  const Outcome<std::vector<Written>> after = before ? replay.trial() : before;
  if (!after) {
    add_failure(verification, after.failure());
    return;
  }
  const Tried theirs{other.trial, *before};
  const Tried ours{[&] { return replay.trial(); }, *after};
  const Differences all = compare(*before, *after, options.tolerance);
  StepVerdict verdict{.name = "against", .differences = all};
  if (options.allows_precision && other.device && name_of(*other.device) != name_of(*device)) {
    DeviceComparison across = compare_across(theirs, ours, request, replay,
                                             std::array{*other.device, *device}, options.tolerance);
    verdict.differences = std::move(across.forbidden);
    verdict.precision = across.precision;
  }
  // A race moves the nudged runs too, and must not pass for rounding.
  const Differences& open = verdict.differences.empty() ? all : verdict.differences;
  // A second shader, and a recording's inputs, were not checked for races.
  const bool is_known_race = other.device && replay.recording == nullptr &&
                             race_behind(open, verification.races) != nullptr;
  const bool races =
      is_known_race || (!open.empty() && varies_by_itself(open, std::array{&theirs, &ours},
                                                          reruns_before_blame, options.tolerance));
  if (races) {
    verdict.differences = Differences(open);
    verdict.precision.reset();
  }
  if (verdict.differences.empty()) {
    verdict.why = fmt::format("The output is the same as that of {}{}.", other.name,
                              all.empty() ? "" : ", within what WGSL and Vulkan allow");
  } else {
    verdict.result = Verdict::changed;
    verdict.expected = races;
    verdict.cause = races ? Cause::race : Cause::pass;
    verdict.why = fmt::format("The output differs from that of {}{}.", other.name,
                              is_known_race ? ", but a data race decides it"
                              : races       ? ", but it also differs from run to run"
                              : verdict.precision && !verdict.precision->failure
                                  ? ", by more than WGSL and Vulkan allow"
                                  : "");
  }
  verification.steps.push_back(std::move(verdict));
  if (replay.recording != nullptr && replay.recording->is_lone_shader && all.empty()) {
    const std::string why = why_no_output(replay);
    verification.no_output = why.empty() ? "" : "in the recording, " + why;
  } else if (!all.empty() || (!verification.no_output.empty() && other.shader != nullptr &&
                              why_no_output(*other.shader).empty())) {
    verification.no_output.clear();
  }
}

// ---- A second shader

template <typename Input, typename Lend>
void lend_each(const std::vector<Input>& ours, std::vector<Input>& theirs, const Lend& lend) {
  for (Input& borrower : theirs) {
    for (const Input& lender : ours) {
      if (lender.point == borrower.point &&
          (lender.in_compute == borrower.in_compute || lender.in_draw == borrower.in_draw)) {
        lend(lender, borrower);
      }
    }
  }
}

// The frame's call, with their bindings. Its targets and its geometry follow their resources.
void lend_call(const Inputs& ours, Inputs& theirs) {
  const Job& real = *ours.call;
  Job job{.buffers = std::vector<Blob>(theirs.buffers.size()),
          .textures = std::vector<Texture>(theirs.textures.size()),
          .calls = real.calls};
  job.buffers.insert(job.buffers.end(), real.buffers.begin(), real.buffers.end());
  job.textures.insert(job.textures.end(), real.textures.begin(), real.textures.end());
  renumber(job.calls[0], [&](ResourceId id) {
    return static_cast<uint32_t>(id.index + (id.kind == ResourceKind::buffer
                                                 ? theirs.buffers.size()
                                                 : theirs.textures.size()));
  });
  std::vector<JobBinding> bindings;
  const auto bind = [&](const auto& list) {
    for (uint32_t i = 0; i < list.size(); ++i) {
      bindings.push_back({list[i].point, list[i].kind, i});
    }
  };
  bind(theirs.buffers);
  bind(theirs.textures);
  bind(theirs.samplers);
  (job.draw() != nullptr ? job.draw()->bindings : job.dispatch()->bindings) = std::move(bindings);
  theirs.size = ours.size;
  theirs.call = std::make_shared<const Job>(std::move(job));
}

// Guesses go by names, which a second shader may spell differently.
void lend_inputs(const Inputs& ours, Inputs& theirs) {
  const auto lend_bytes = [](const BufferInput& from, BufferInput& to) {
    if (from.bytes.size() >= to.type.size()) {
      to.bytes = from.carried.value_or(from.bytes);
    }
  };
  lend_each(ours.buffers, theirs.buffers, lend_bytes);
  lend_each(ours.immediates, theirs.immediates, lend_bytes);
  lend_each(ours.textures, theirs.textures, [](const TextureInput& from, TextureInput& to) {
    if (from.type.name() == to.type.name()) {
      to.texture = from.carried.value_or(from.texture);
    }
  });
  lend_each(ours.samplers, theirs.samplers, [](const SamplerInput& from, SamplerInput& to) {
    to.sampler = from.type == to.type ? from.sampler : to.sampler;
  });
  if (ours.call) {
    lend_call(ours, theirs);
    return;
  }
  if (!ours.draw || !theirs.draw) {
    return;
  }
  for (AttributeInput& to : theirs.draw->attributes) {
    for (const AttributeInput& from : ours.draw->attributes) {
      if (from.location == to.location && from.type == to.type) {
        to.bytes = from.bytes;
        to.per_instance = from.per_instance;
      }
    }
  }
}

// The one with our entry point's name, or else the only one of its stage.
std::string matching_entry(const Program& program, const Interface& ours) {
  std::vector<Function> entries = program.entry_points();
  std::erase_if(entries, [&](Function entry) { return entry.stage() != ours.stage; });
  return entries.size() == 1 ? std::string(program.name(entries.front())) : ours.name;
}

// Its spans are in another text, so the message has to say where.
Failure in_file(const Source& source, const Failure& failure) {
  const Span span = failure.diagnostic.span;
  const Place place = source.place(span.begin);
  return {failure.kind, span.empty()
                            ? fmt::format("{}: {}", source.files().back().name, failure.message())
                            : fmt::format("{}:{}: {}", place.file, place.line, failure.message())};
}

}  // namespace

void verify_against(const OurSide& subject, Runner& other, Verification& verification) {
  const Outcome<DeviceInfo> device = other.device();
  if (!device) {
    add_failure(verification, device.failure());
    return;
  }
  const Replay theirs = last_step(other, subject.plan, subject.inputs, subject.options);
  judge({name_of(*device), [&] { return theirs.trial(); }, *device}, subject.request,
        last_step(subject.runner, subject.plan, subject.inputs, subject.options), subject.options,
        verification);
}

void verify_against(const OurSide& subject, const Shader& other, Verification& verification) {
  PlanRequest request = subject.request;
  request.shader = other;
  request.options = without_own_passes(request.options);
  request.options.entry = matching_entry(other.program, subject.plan.chosen().interface);
  Scene scene = scene_to_plan(subject.inputs.scene);
  if (subject.inputs.call) {
    scene.attributes.clear();
    scene.indices.reset();
  }
  if (subject.inputs.dispatch) {
    scene.dispatch = subject.inputs.dispatch->workgroups;
  }
  const Outcome<Plan> plan = make_plan(request, scene);
  Outcome<Inputs> inputs = plan ? make_inputs(*plan, scene) : plan.failure();
  if (!inputs || plan->failure) {
    add_failure(verification, in_file(*other.source, inputs ? *plan->failure : inputs.failure()));
    return;
  }
  lend_inputs(subject.inputs, *inputs);
  const Replay theirs = last_step(subject.runner, *plan, *inputs, subject.options);
  const Trial trial = [&]() -> Outcome<std::vector<Written>> {
    const Outcome<std::vector<Written>> written = theirs.trial();
    return written ? written : in_file(*other.source, written.failure());
  };
  judge({fmt::format("'{}'", other.source->files().back().name), trial, std::nullopt, &theirs},
        subject.request, last_step(subject.runner, subject.plan, subject.inputs, subject.options),
        subject.options, verification);
}

void verify_against(const OurSide& subject, const Recording& recording,
                    std::optional<uint32_t> call, Verification& verification) {
  const uint32_t our_call = call.value_or(scene_of(recording).call);
  PlanRequest request = subject.request;
  request.options = options_of_call(recording, our_call);
  copy_own_passes(subject.request.options, request.options);
  const Outcome<DeviceInfo> device = subject.runner.device();
  if (device) {
    request.options.immediate_limit = device->immediate_bytes;
  }
  const Outcome<Plan> plan = device ? make_plan(request, subject.inputs.scene) : device.failure();
  const Outcome<RecordedRun> run =
      plan ? recorded_run(recording, *plan, call, *device) : plan.failure();
  if (!run) {
    add_failure(verification, run.failure());
    return;
  }
  Replay ours = last_step(subject.runner, *plan, subject.inputs, subject.options);
  ours.discard = recording.discard;
  ours.recording = &*run;
  judge({recording.device.name.empty() ? "the recording"
                                       : "the recording from " + name_of(recording.device),
         [&] { return Outcome(ours.written(run->job, run->result)); }, recording.device},
        request, ours, subject.options, verification);
}

}  // namespace shadestep
