#include "renderer/verify/recorded_run.h"

#include <algorithm>

#include "renderer/job/targets.h"
#include "renderer/recording/recorded_job.h"

namespace shadestep {
namespace {

// None unless the call binds it from its start.
Type type_in_call(const JobCall& call, ResourceId buffer, const Inputs& inputs) {
  for (const JobBinding& binding : bindings_of(call)) {
    const auto input = std::ranges::find(inputs.buffers, binding.point, &BufferInput::point);
    if (binding.id() == buffer && binding.offset == 0 && input != inputs.buffers.end()) {
      return input->type;
    }
  }
  return {};
}

bool draws_into(const JobCall& call, uint32_t texture) {
  const Draw* draw = std::get_if<Draw>(&call);
  return draw != nullptr &&
         std::ranges::any_of(attachments_of(*draw), [&](const Attachment& attachment) {
           return attachment.texture == texture && attachment.level == 0;
         });
}

// Early versions have no results for the guards' buffers, which are in their jobs.
bool has_all_results(const Recording& recording) {
  const Job& job = recording.job();
  return recording.frame.shared.texts.empty() ||
         std::ranges::all_of(job.calls, [&](const JobCall& call) {
           return std::ranges::all_of(uses_of(call, job), [&](const ResourceUse& use) {
             return use.use == Use::read || recording.results.contains(use.resource);
           });
         });
}

}  // namespace

size_t RecordedRun::own_buffers() const {
  size_t count = 0;
  for (const auto& [resource, contents] : recording.results) {
    count = resource.kind == ResourceKind::buffer ? resource.index + 1 : count;
  }
  return count;
}

std::vector<Written> RecordedRun::written(const Plan& plan, const Inputs& inputs,
                                          const Result& left) const {
  if (is_lone_shader) {
    return collect_written(plan, inputs, job, left, own_buffers());
  }
  const RecordedFrame& frame = *recording.frame.recorded;
  const JobCall& ours = job.calls[our_calls.front()];
  std::vector<Written> all;
  for (const auto& [resource, contents] : recording.results) {
    const uint32_t i = resource.index;
    if (resource.kind == ResourceKind::buffer) {
      const std::string& name = frame.buffer_names[i];
      all.push_back({name, name, type_in_call(ours, resource, inputs), left.buffers[i]});
    } else {
      const std::string& name = frame.texture_names[i];
      all.push_back({name, name, {}, {}, left.textures[i], draws_into(ours, i)});
    }
  }
  return all;
}

Outcome<RecordedRun> recorded_run(const Recording& recording, const Plan& plan,
                                  std::optional<uint32_t> call, const DeviceInfo& device) {
  const bool is_whole = has_all_results(recording);
  if (recording.results.empty() && !is_whole) {
    return Failure(FailureKind::usage, "the recording holds no results to compare with");
  }
  Outcome<Job> job = job_with_code(recording, device);
  if (!job) {
    return job.failure();
  }
  Result result{job->buffers, job->textures, std::vector<DrawStatistics>(job->calls.size())};
  for (const auto& [resource, contents] : recording.results) {
    if (resource.kind == ResourceKind::buffer) {
      result.buffers[resource.index] = std::get<Blob>(contents);
    } else {
      result.textures[resource.index] = std::get<Texture>(contents);
    }
  }
  RecordedRun run{
      recording, *std::move(job), std::move(result), {call.value_or(scene_of(recording).call)}};
  const std::vector<JobCall>& calls = run.job.calls;
  const bool is_pair = !call && recording.every_call && calls.size() == 2 &&
                       std::holds_alternative<Dispatch>(calls[0]) &&
                       std::holds_alternative<Draw>(calls[1]);
  if (is_pair) {
    run.our_calls = plan.find(Stage::compute) == nullptr  ? std::vector{1U}
                    : plan.find(Stage::vertex) == nullptr ? std::vector{0U}
                                                          : std::vector{0U, 1U};
  }
  run.is_lone_shader = is_whole && (is_pair || calls.size() == 1);
  return run;
}

}  // namespace shadestep
