#include "renderer/frame/indirect.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "renderer/job/draw_changes.h"
#include "renderer/scene/limits.h"

namespace shadestep {
namespace {

std::array<uint32_t, 5> arguments_at(const Job& job, BufferOffset at) {
  std::array<uint32_t, 5> words{};
  const std::span<const uint8_t> bytes = job.buffers[at.buffer].bytes().subspan(at.offset);
  std::memcpy(words.data(), bytes.data(), std::min(bytes.size(), sizeof words));
  return words;
}

uint64_t indices_in(const Job& job, const IndexBuffer& indices) {
  return (job.buffers[indices.buffer].size() - indices.offset) / index_bytes(indices.format);
}

}  // namespace

void make_direct(JobCall& call, const Job& job) {
  if (auto* dispatch = std::get_if<Dispatch>(&call); dispatch != nullptr && dispatch->indirect) {
    const auto words = arguments_at(job, *std::exchange(dispatch->indirect, {}));
    dispatch->workgroups = {words[0], words[1], words[2]};
    if (std::ranges::max(dispatch->workgroups) > limits::workgroups_per_axis) {
      dispatch->workgroups = {};
    }
  } else if (auto* draw = std::get_if<Draw>(&call); draw != nullptr && draw->indirect) {
    set_arguments(*draw, arguments_at(job, *std::exchange(draw->indirect, {})));
    if (draw->indices &&
        uint64_t{draw->first_vertex} + draw->vertex_count > indices_in(job, *draw->indices)) {
      draw->vertex_count = draw->first_vertex = 0;
    }
  }
}

}  // namespace shadestep
