#include "renderer/workgroup/group.h"

#include <fmt/format.h>

#include <algorithm>

#include "renderer/device/pieces.h"
#include "renderer/device/workgroup_count.h"

namespace shadestep::workgroup {
namespace {

bool shares_atomics_with_others(const trace::DebugTarget& target) {
  return vulkan::cell_count(target.inputs.dispatch->workgroups) > 1 &&
         std::ranges::any_of(target.traced().interface.resources, [](const Resource& resource) {
           return resource.type.has(TypeTrait::has_atomic);
         });
}

}  // namespace

TracedGroup TracedGroup::around(const trace::DebugTarget& target, const trace::Invocation& global) {
  TracedGroup group{.size = target.traced().interface.workgroup_size};
  for (size_t axis = 0; axis < global.size(); ++axis) {
    group.id[axis] = global[axis] / std::max(group.size[axis], 1U);
  }
  return group;
}

trace::Invocation TracedGroup::local_id(uint32_t member) const {
  return {member % size[0], member / size[0] % size[1], member / size[0] / size[1]};
}

trace::Invocation TracedGroup::global_id(uint32_t member) const {
  trace::Invocation global = local_id(member);
  for (size_t axis = 0; axis < global.size(); ++axis) {
    global[axis] += id[axis] * size[axis];
  }
  return global;
}

std::optional<uint32_t> TracedGroup::member_of(const trace::Invocation& global) const {
  uint32_t member = 0;
  for (size_t axis = global.size(); axis-- > 0;) {
    if (global[axis] / size[axis] != id[axis]) {
      return std::nullopt;
    }
    member = member * size[axis] + global[axis] % size[axis];
  }
  return member;
}

std::string TracedGroup::name() const { return fmt::format("workgroup {}", fmt::join(id, ", ")); }

std::string TracedGroup::member_name(uint32_t member) const {
  const trace::Invocation local = local_id(member);
  const size_t axes = size[2] > 1 ? 3 : size[1] > 1 ? 2 : 1;
  return fmt::to_string(fmt::join(std::span(local).first(axes), ","));
}

std::optional<Failure> check_group(const trace::DebugTarget& target, const TracedGroup& group) {
  if (target.traced().stage() != Stage::compute) {
    return Failure(FailureKind::usage,
                   fmt::format("only a compute shader has workgroups: '{}' is a {} entry point",
                               target.traced().interface.name, spelling(target.traced().stage())));
  }
  const trace::Invocation& all = target.inputs.dispatch->workgroups;
  if (!std::ranges::equal(group.id, all, std::less{})) {
    return Failure(FailureKind::usage, fmt::format("{} is outside the dispatch of {} workgroups",
                                                   group.name(), fmt::join(all, " x ")));
  }
  return std::nullopt;
}

Outcome<GroupReport> run_group(const trace::DebugTarget& target, StepCode code,
                               const TracedGroup& group, const std::vector<uint32_t>& report) {
  Blob& spirv = code.stages.front().code.spirv;
  spirv = vulkan::with_workgroup_count(spirv, target.inputs.dispatch->workgroups);
  const ExtraBuffer buffer{free_binding(target.plan), Blob::of(report)};
  const StepJob made = make_job(target.plan, target.inputs, code, {&buffer, 1});
  Residence residence{.traced = group.global_id(0), .traced_alone = true};
  for (const auto index :
       {std::optional(made.extra_buffers.front()), made.status_buffers.front()}) {
    if (index) {
      residence.looks.push_back(
          {{{ResourceKind::buffer, *index}, static_cast<uint32_t>(made.job.calls.size())}});
    }
  }
  for (;; residence.traced_alone = false) {
    const Outcome<ResidentResult> result = target.runner.run(made.job, residence, target.timeout);
    if (!result) {
      return result.failure();
    }
    GroupReport read{std::get<Blob>(result->seen.front()).as<uint32_t>()};
    if (result->seen.size() > 1) {
      read.fault =
          read_guard(target.traced(), code.stages.front(), std::get<Blob>(result->seen.back()))
              .fault;
    }
    if (!shares_atomics_with_others(target)) {
      return read;
    }
    if (!read.fault || !residence.traced_alone) {
      read.caveat = fmt::format(
          "Here this workgroup runs {}. What it gets from atomics in storage may differ in a "
          "trace.",
          residence.traced_alone ? "first" : "among the others, since it waits for them");
      return read;
    }
  }
}

}  // namespace shadestep::workgroup
