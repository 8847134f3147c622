#include "renderer/verify/against.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/guards/guards.h"
#include "renderer/verify/unsteady.h"

namespace shadestep {
namespace {

StepVerdict failed(const Failure& failure) {
  return {.name = "against", .result = Verdict::failed, .failure = failure};
}

StepVerdict judge(const Trial& theirs, const Trial& ours, double tolerance,
                  const std::string& other) {
  const Outcome<std::vector<Written>> before = theirs();
  const Outcome<std::vector<Written>> after = before ? ours() : before;
  if (!after) {
    return failed(after.failure());
  }
  StepVerdict verdict{.name = "against",
                      .differences = compare(*before, *after, tolerance),
                      .why = fmt::format("The output is the same as that of {}.", other)};
  if (!verdict.differences.empty()) {
    const Tried first{theirs, *before};
    const Tried second{ours, *after};
    verdict.result = Verdict::changed;
    verdict.expected = varies_by_itself(verdict.differences, std::array{&first, &second},
                                        reruns_before_blame, tolerance);
    verdict.cause = verdict.expected ? Cause::race : Cause::pass;
    verdict.why = fmt::format("The output differs from that of {}{}.", other,
                              verdict.expected ? ", but it also differs from run to run" : "");
  }
  return verdict;
}

Trial last_step(Runner& runner, const Plan& plan, const Inputs& inputs,
                const VerifyOptions& options) {
  return [&]() -> Outcome<std::vector<Written>> {
    if (plan.failure) {
      return *plan.failure;
    }
    const Outcome<StepRun> run = run_step(runner, plan, inputs, plan.steps.size() - 1,
                                          {.discard = options.discard}, options.timeout_seconds);
    if (!run || run->fault) {
      return run ? *run->fault : run.failure();
    }
    return collect_written(plan, inputs, *run);
  };
}

std::string name_of(const DeviceInfo& device) {
  return fmt::format("'{}' with the driver {}", device.name, device.driver);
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

// Guesses go by names, which a second shader may spell differently.
void lend_inputs(const Inputs& ours, Inputs& theirs) {
  const auto lend_bytes = [](const BufferInput& from, BufferInput& to) {
    to.bytes = from.bytes.size() >= to.type.size() ? from.bytes : to.bytes;
  };
  lend_each(ours.buffers, theirs.buffers, lend_bytes);
  lend_each(ours.immediates, theirs.immediates, lend_bytes);
  lend_each(ours.textures, theirs.textures, [](const TextureInput& from, TextureInput& to) {
    to.texture = from.type.name() == to.type.name() ? from.texture : to.texture;
  });
  lend_each(ours.samplers, theirs.samplers, [](const SamplerInput& from, SamplerInput& to) {
    to.sampler = from.type == to.type ? from.sampler : to.sampler;
  });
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

// ---- A recording

void bind_status(Job& job, std::vector<Binding>& bindings, BindingPoint point) {
  std::erase_if(bindings, [&](const Binding& binding) { return binding.point == point; });
  bindings.push_back(
      {point, BindingKind::writable_buffer, static_cast<uint32_t>(job.buffers.size())});
  job.buffers.emplace_back(std::vector<uint8_t>(sizeof(GuardStatus)));
}

// The recorded job with our file's stages, written afresh since each device has its own guards.
Outcome<Job> with_our_code(Job job, const Plan& plan, const StepCode& code) {
  for (size_t i = 0; i < plan.stages.size(); ++i) {
    const PlannedStage& stage = plan.stages[i];
    const bool computes = stage.stage() == Stage::compute;
    const bool recorded = computes ? job.dispatch.has_value() : job.draw.has_value();
    if (!recorded && stage.origin == StageOrigin::chosen) {
      return Failure(FailureKind::usage,
                     fmt::format("the recording has no {} stage", spelling(stage.stage())));
    }
    if (!recorded || stage.origin == StageOrigin::generated) {
      continue;
    }
    (computes                         ? job.dispatch->compute
     : stage.stage() == Stage::vertex ? job.draw->vertex
                                      : job.draw->fragment) = code.stages[i].code;
    if (const auto status = code.stages[i].status) {
      bind_status(job, computes ? job.dispatch->bindings : job.draw->bindings, *status);
    }
  }
  return job;
}

Outcome<Job> job_for_recording(const Subject& subject, const Recording& recording) {
  PlanRequest request = subject.request;
  request.options = recording.options;
  const Outcome<DeviceInfo> device = subject.runner.device();
  if (!device) {
    return device.failure();
  }
  request.options.immediate_limit = device->immediate_bytes;
  const Outcome<Plan> plan = make_plan(request, subject.inputs.scene);
  if (!plan || plan->failure) {
    return plan ? *plan->failure : plan.failure();
  }
  const Outcome<StepCode> code =
      write_step(*plan, plan->steps.size() - 1, *device, {.discard = recording.discard});
  return code ? with_our_code(recording.job, *plan, *code) : code.failure();
}

}  // namespace

StepVerdict against_device(const Subject& subject, Runner& other) {
  const Outcome<DeviceInfo> device = other.device();
  if (!device) {
    return failed(device.failure());
  }
  return judge(last_step(other, subject.plan, subject.inputs, subject.options),
               last_step(subject.runner, subject.plan, subject.inputs, subject.options),
               subject.options.tolerance, name_of(*device));
}

StepVerdict against_shader(const Subject& subject, const Shader& other) {
  PlanRequest request = subject.request;
  request.shader = other;
  request.options.entry = matching_entry(other.program, subject.plan.chosen().interface);
  Scene scene = subject.inputs.scene;
  if (subject.inputs.dispatch) {
    scene.dispatch = subject.inputs.dispatch->workgroups;
  }
  const Outcome<Plan> plan = make_plan(request, scene);
  Outcome<Inputs> inputs = plan ? make_inputs(*plan, scene) : plan.failure();
  if (!inputs) {
    return failed(in_file(*other.source, inputs.failure()));
  }
  lend_inputs(subject.inputs, *inputs);
  const Trial theirs = [&]() -> Outcome<std::vector<Written>> {
    const auto written = last_step(subject.runner, *plan, *inputs, subject.options)();
    return written ? written : in_file(*other.source, written.failure());
  };
  return judge(theirs, last_step(subject.runner, subject.plan, subject.inputs, subject.options),
               subject.options.tolerance, fmt::format("'{}'", other.source->files().back().name));
}

StepVerdict against_recording(const Subject& subject, const Recording& recording) {
  const Outcome<Job> job = job_for_recording(subject, recording);
  if (!job) {
    return failed(job.failure());
  }
  const auto written = [&](const Result& result) {
    return collect_written(subject.plan, subject.inputs, recording.job, result,
                           recording.own_buffers);
  };
  const Trial ours = [&]() -> Outcome<std::vector<Written>> {
    const Outcome<Result> result = subject.runner.run(*job, subject.options.timeout_seconds);
    if (!result) {
      return result.failure();
    }
    for (size_t status = recording.job.buffers.size(); status < job->buffers.size(); ++status) {
      if (result->buffers[status].as<uint32_t>().front() != 0) {
        return Failure(FailureKind::device, "a loop ran out of its budget on the recorded inputs");
      }
    }
    return written(*result);
  };
  return judge([&] { return Outcome(written(recording.result)); }, ours, subject.options.tolerance,
               "the recording from " + name_of(recording.device));
}

}  // namespace shadestep
