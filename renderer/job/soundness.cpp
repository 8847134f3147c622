#include "renderer/job/soundness.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "renderer/job/sound_resources.h"

namespace shadestep {
namespace soundness {
namespace {

void check_sampler(const Sampler& s) {
  require(std::max({s.magnify, s.minify, s.mipmap}) <= Filter::linear &&
              std::ranges::max(s.address) <= AddressMode::clamp_to_edge &&
              s.comparison <= Comparison::always,
          "a sampler's state is unknown");
  require(s.min_level <= s.max_level, "a sampler's lowest level is above its highest");
}

void check_version(const Job& job, const Version& version) {
  const auto [kind, index] = version.resource;
  require((kind == ResourceKind::buffer && index < job.buffers.size()) ||
              (kind == ResourceKind::texture && index < job.textures.size()),
          "there is no such buffer or texture to start from, hold or look at");
  require(version.after <= job.calls.size(), "there is no such call to hold or look after");
}

void check_look(const Job& job, const Look& look) {
  check_version(job, look.version);
  if (look.version.resource.kind == ResourceKind::texture) {
    const Texture part = check_view(job.textures[look.version.resource.index], look.view);
    const Area area = look.area.value_or(Area{0, 0, 1, 1});
    require(area.width > 0 && area.height > 0 && uint64_t{area.x} + area.width <= part.width &&
                uint64_t{area.y} + area.height <= part.height,
            "the area to look at is not within the texture");
  }
}

CheckedResources check_resources(const Job& job, const Residence& residence) {
  std::ranges::for_each(job.textures, check_texture);
  std::ranges::for_each(job.samplers, check_sampler);
  CheckedResources resources{job, std::vector<uint64_t>(job.buffers.size())};
  std::ranges::transform(job.buffers, resources.buffer_sizes.begin(), &Blob::size);
  for (const auto& [resource, held] : residence.start) {
    check_version(job, {resource});
    const Held::Receipt* receipt = held.receipt();
    require(receipt != nullptr, "a resource is to start from nothing");
    if (resource.kind == ResourceKind::buffer) {
      uint64_t& size = resources.buffer_sizes[resource.index];
      require(!receipt->shape && (size == 0 || size == held.bytes()),
              "a buffer is to start from something of another size");
      size = held.bytes();
    } else {
      require(receipt->shape == shape_of(job.textures[resource.index]),
              "a texture is to start from something of another shape");
    }
  }
  return resources;
}

void check_whole(const Job& job, const Residence& residence) {
  const CheckedResources resources = check_resources(job, residence);
  for (size_t i = 0; i < job.calls.size(); ++i) {
    try {
      std::visit([&](const auto& call) { check_call(resources, call); }, job.calls[i]);
    } catch (const std::invalid_argument& flaw) {
      throw std::invalid_argument(in_call(job, i, flaw.what()));
    }
  }
  for (const Look& look : residence.looks) {
    check_look(job, look);
  }
  for (const Version& version : residence.holds) {
    check_version(job, version);
  }
}

void check_whole(const Job& job, const Result& result) {
  std::ranges::for_each(result.textures, check_texture);
  require(result.statistics.size() == job.calls.size() &&
              std::ranges::equal(job.buffers, result.buffers, {}, &Blob::size, &Blob::size) &&
              std::ranges::equal(job.textures, result.textures, {}, shape_of, shape_of),
          "the results do not belong to the inputs");
}

std::optional<std::string> flaw_in(const Job& job, const auto& companion) {
  try {
    check_whole(job, companion);
  } catch (const std::invalid_argument& flaw) {
    return flaw.what();
  }
  return std::nullopt;
}

}  // namespace
}  // namespace soundness

std::optional<std::string> find_flaw(const Job& job) { return find_flaw(job, Residence{}); }

std::optional<std::string> find_flaw(const Job& job, const Residence& residence) {
  return soundness::flaw_in(job, residence);
}

std::optional<std::string> find_flaw(const Job& job, const Result& result) {
  return soundness::flaw_in(job, result);
}

std::string in_call(const Job& job, size_t call, std::string_view message) {
  const bool alone = job.calls.size() == 1 ||
                     (job.calls.size() == 2 && job.draw() != nullptr && job.dispatch() != nullptr);
  return alone ? std::string(message) : fmt::format("in call {}, {}", call, message);
}

}  // namespace shadestep
