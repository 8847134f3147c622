// Gives a call a step's code. The target's rules that concern the host are applied here.

#include "renderer/plan/step_job.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "renderer/plan/add_buffer.h"

namespace shadestep {
namespace {

// What the host has taken off a draw's indices, for the shader to add again.
struct Shift {
  uint32_t vertices = 0;
  uint32_t instances = 0;
};

// Starts the vertex buffers of one rate further in, unless one of them ends before that.
bool skip_elements(const Job& job, Draw& draw, bool per_instance, uint64_t count) {
  std::vector<VertexBuffer> moved = draw.vertex_buffers;
  for (VertexBuffer& buffer : moved) {
    buffer.offset += buffer.per_instance == per_instance ? count * buffer.stride : 0;
    if (buffer.offset >= job.buffers[buffer.buffer].size()) {
      return false;
    }
  }
  draw.vertex_buffers = std::move(moved);
  return true;
}

// Where a target's index counts from 0, so does the draw.
Shift count_from_zero(const Job& job, Draw& draw, const TargetRules& rules) {
  Shift shift;
  const int64_t first = draw.indices ? int64_t{draw.indices->base_vertex} : draw.first_vertex;
  if (draw.indirect) {
    return shift;
  }
  if (rules.vertex_index_from_zero && first > 0 && skip_elements(job, draw, false, first)) {
    shift.vertices = draw.indices
                         ? static_cast<uint32_t>(std::exchange(draw.indices->base_vertex, 0))
                         : std::exchange(draw.first_vertex, 0);
  }
  if (rules.instance_index_from_zero && draw.first_instance > 0 &&
      skip_elements(job, draw, true, draw.first_instance)) {
    shift.instances = std::exchange(draw.first_instance, 0);
  }
  return shift;
}

uint32_t host_value(const HostValue& value, const Job& job, const JobCall& call, Shift shift) {
  const Draw* draw = std::get_if<Draw>(&call);
  switch (value.kind) {
    case HostValue::Kind::first_vertex:
      return shift.vertices;
    case HostValue::Kind::first_instance:
      return shift.instances;
    case HostValue::Kind::min_depth:
      return std::bit_cast<uint32_t>(std::min(draw->min_depth, draw->max_depth));
    case HostValue::Kind::max_depth:
      return std::bit_cast<uint32_t>(std::max(draw->min_depth, draw->max_depth));
    case HostValue::Kind::buffer_size:
      break;
  }
  const std::span<const JobBinding> bound = bindings_of(call);
  const auto found = std::ranges::find(bound, value.buffer, &JobBinding::point);
  return found == bound.end() ? 0
                              : static_cast<uint32_t>(found->size.value_or(
                                    job.buffers[found->resource].size() - found->offset));
}

// A recorded call may have something there that its shader does not use.
void bind_unseen(JobCall& call, BindingPoint point, std::initializer_list<JobBinding> resources) {
  Draw* draw = std::get_if<Draw>(&call);
  auto& bindings = draw != nullptr ? draw->bindings : std::get<Dispatch>(call).bindings;
  std::erase_if(bindings, [&](const JobBinding& binding) { return binding.point == point; });
  for (const JobBinding& resource : resources) {
    bindings.emplace_back(resource).point = point;
  }
}

void bind_unseen(JobCall& call, BindingPoint point, uint32_t buffer) {
  bind_unseen(call, point, {{.kind = BindingKind::writable_buffer, .resource = buffer}});
}

// If the call lacks either, the device says that the binary misses the pair.
void bind_combined(Job& job, JobCall& call, const CombinedSampler& pair) {
  const std::span<const JobBinding> bound = bindings_of(call);
  const auto texture = std::ranges::find(bound, pair.texture, &JobBinding::point);
  const auto sampler = std::ranges::find(bound, pair.sampler, &JobBinding::point);
  if (texture == bound.end() || (pair.sampler && sampler == bound.end())) {
    return;
  }
  const auto spare = static_cast<uint32_t>(job.samplers.size());
  if (!pair.sampler) {
    job.samplers.push_back({Filter::nearest, Filter::nearest, Filter::nearest});
  }
  bind_unseen(
      call, pair.point,
      {*texture,
       {.kind = BindingKind::sampler, .resource = pair.sampler ? sampler->resource : spare}});
}

}  // namespace

SHADESTEP_DEFINE_VALUE(StepJob);

bool runs_stage(const JobCall& call, const PlannedStage& stage) {
  const Draw* draw = std::get_if<Draw>(&call);
  if (draw == nullptr || stage.stage() == Stage::compute) {
    return std::holds_alternative<Dispatch>(call) && stage.stage() == Stage::compute;
  }
  return stage.stage() == Stage::vertex || stage.origin != StageOrigin::generated ||
         !draw->colors.empty();
}

std::vector<std::optional<uint32_t>> add_code(Job& job, size_t index, const Plan& plan,
                                              const StepCode& code) {
  JobCall& call = job.calls[index];
  Draw* draw = std::get_if<Draw>(&call);
  const Shift shift =
      draw != nullptr ? count_from_zero(job, *draw, rules_of(plan.target)) : Shift{};
  std::vector<std::optional<uint32_t>> status_buffers(plan.stages.size());
  for (size_t i = 0; i < plan.stages.size(); ++i) {
    const PlannedStage& stage = plan.stages[i];
    const WrittenStage& written = code.stages[i];
    if (!runs_stage(call, stage)) {
      continue;
    }
    if (draw != nullptr) {
      (stage.stage() == Stage::vertex ? draw->vertex : draw->fragment) = written.code;
    } else {
      auto& dispatch = std::get<Dispatch>(call);
      dispatch.compute = written.code;
      dispatch.workgroup_bytes = stage.interface.workgroup_bytes;
      dispatch.subgroup_size = written.subgroup_size;
    }
    auto& block = draw != nullptr ? draw->immediates : std::get<Dispatch>(call).immediates;
    const HostFacts& facts = stage.at(plan.steps[code.step].tree).facts;
    for (const CombinedSampler& pair : facts.samplers) {
      bind_combined(job, call, pair);
    }
    for (const HostValue& value : facts.immediates) {
      const uint32_t bits = host_value(value, job, call, shift);
      block.resize(std::max(block.size(), value.offset + sizeof bits));
      std::memcpy(&block[value.offset], &bits, sizeof bits);
    }
    if (written.status) {
      status_buffers[i] = add_buffer(job, written.first_status);
      bind_unseen(call, *written.status, *status_buffers[i]);
    }
  }
  return status_buffers;
}

StepJob make_job(const Plan& plan, const Inputs& inputs, const StepCode& code,
                 std::span<const ExtraBuffer> extra_buffers) {
  StepJob made;
  made.job = bind_inputs(plan, inputs);
  made.code = code;
  for (const ExtraBuffer& extra : extra_buffers) {
    made.extra_buffers.push_back(add_buffer(made.job, extra.bytes));
    for (JobCall& call : made.job.calls) {
      bind_unseen(call, extra.point, made.extra_buffers.back());
    }
  }
  made.status_buffers.resize(plan.stages.size());
  for (size_t call = 0; call < made.job.calls.size(); ++call) {
    std::ranges::transform(add_code(made.job, call, plan, code), made.status_buffers,
                           made.status_buffers.begin(),
                           [](auto added, auto before) { return added ? added : before; });
  }
  return made;
}

}  // namespace shadestep
