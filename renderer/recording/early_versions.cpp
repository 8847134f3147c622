#include "renderer/recording/early_versions.h"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/job/final_attachment.h"
#include "renderer/job/soundness.h"
#include "renderer/job/targets.h"
#include "renderer/recording/early_run.h"
#include "renderer/recording/names.h"

namespace shadestep {
namespace {

void read_early_header(Archive& archive, Recording& recording) {
  DeviceInfo& device = recording.device;
  archive(device.index, device.name, device.kind, device.driver, device.vulkan_version,
          device.unusable, device.loop_limit, device.vertex_stores, device.fragment_stores,
          device.immediate_bytes, device.bind_groups, device.features, device.limits);
  LoweringOptions& options = recording.options;
  archive(options.target, options.entry, options.overrides, options.skip, options.with,
          options.until, options.immediate_offsets, recording.discard);
}

// Those versions have no names, so a resource is known by where it is first bound or drawn into.
void name_resources(RecordedFrame& frame) {
  const Job& job = frame.job;
  std::map<ResourceId, std::string> labels;
  for (const JobCall& call : job.calls) {
    for (const JobBinding& binding : bindings_of(call)) {
      labels.emplace(binding.id(),
                     fmt::format("{}:{}", binding.point.group, binding.point.binding));
    }
  }
  const auto label_target = [&](const auto& target, const std::string& name) {
    labels[{ResourceKind::texture, final_attachment(target).texture}] = name;
  };
  if (const Draw* draw = job.draw()) {
    for (const ColorTarget& color : draw->colors) {
      label_target(color, fmt::format("color{}", color.location));
    }
    if (draw->depth) {
      label_target(*draw->depth, "depth");
    }
  }
  UniqueNames names;
  for (uint32_t i = 0; i < job.buffers.size(); ++i) {
    frame.buffer_names.push_back(names.add(labels[{ResourceKind::buffer, i}], "buffer", i));
  }
  for (uint32_t i = 0; i < job.textures.size(); ++i) {
    frame.texture_names.push_back(names.add(labels[{ResourceKind::texture, i}], "texture", i));
  }
}

// Buffers from `own_buffers` on are the guards'.
void take_run(Recording& recording, Job job, const Result& result, uint32_t own_buffers) {
  std::vector<CallChoice> calls;
  for (const JobCall& call : job.calls) {
    calls.push_back({.recorded = static_cast<uint32_t>(calls.size())});
    for (const auto [resource, use] : uses_of(call, job)) {
      if (use != Use::read && resource.kind == ResourceKind::texture) {
        recording.results[resource] = result.textures[resource.index];
      } else if (use != Use::read && resource.index < own_buffers) {
        recording.results[resource] = result.buffers[resource.index];
      }
    }
  }
  RecordedFrame recorded{std::move(job)};
  name_resources(recorded);
  if (const Draw* draw = recorded.job.draw(); draw != nullptr && !draw->colors.empty()) {
    const ColorTarget& first = draw->colors[0];
    recording.frame.picture = recorded.texture_names[final_attachment(first).texture];
  }
  recording.frame.calls = share(std::move(calls));
  recording.frame.recorded = share(std::move(recorded));
}

}  // namespace

uint64_t early_checksum(std::span<const uint8_t> bytes) {
  uint64_t sum = 0xcbf29ce484222325;
  for (const uint8_t byte : bytes) {
    sum = (sum ^ byte) * 0x100000001b3;
  }
  return sum;
}

Recording read_early_version(std::string_view bytes, bool has_link) {
  const std::span body(reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
  const auto contents = body.first(body.size() - std::min(body.size(), sizeof(uint64_t)));
  if (Archive::for_reading(body.subspan(contents.size())).read<uint64_t>() !=
      early_checksum(contents)) {
    throw MalformedArchive("it is damaged or cut short");
  }
  Archive archive = Archive::for_reading(contents);
  Recording recording;
  recording.every_call = true;
  read_early_header(archive, recording);
  const auto own_buffers = archive.read<uint32_t>();
  Job job;
  Result result;
  read_early_run(archive, job, result);
  if (has_link) {
    RecordedLink& link = recording.link.emplace();
    archive(link.options.dialect, link.options.definitions, link.options.string, link.wgsl,
            link.own_checksum, link.files);
  }

  std::optional<std::string> flaw = find_flaw(job);
  flaw = flaw ? flaw : find_flaw(job, result);
  if (flaw || job.calls.empty() || recording.options.target > Target::msl ||
      recording.discard > DiscardMode::demote ||
      (recording.link && recording.link->options.dialect > Dialect::compute_toys)) {
    throw MalformedArchive(flaw.value_or("it holds a value that its version does not have"));
  }
  take_run(recording, std::move(job), result, own_buffers);
  return recording;
}

}  // namespace shadestep
