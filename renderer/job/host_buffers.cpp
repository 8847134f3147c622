#include "renderer/job/host_buffers.h"

#include <algorithm>

namespace shadestep {

void HostBuffers::go_to(size_t calls) {
  for (; calls_run_ < calls; ++calls_run_) {
    follow(job_.calls[calls_run_]);
  }
}

void HostBuffers::rewind() {
  calls_run_ = 0;
  unknown_.clear();
  changed_.clear();
}

std::span<const uint8_t> HostBuffers::bytes(uint32_t buffer) const {
  if (unknown_.contains(buffer)) {
    return {};
  }
  const auto changed = changed_.find(buffer);
  return changed != changed_.end() ? std::span(changed->second) : job_.buffers[buffer].bytes();
}

Blob HostBuffers::blob(uint32_t buffer) const {
  const bool is_as_at_first = !unknown_.contains(buffer) && !changed_.contains(buffer);
  return is_as_at_first ? job_.buffers[buffer] : Blob::of(bytes(buffer));
}

void HostBuffers::follow(const JobCall& call) {
  const auto* copy = std::get_if<Copy>(&call);
  const auto* clear = std::get_if<Clear>(&call);
  if (const auto* to = copy != nullptr ? std::get_if<RowsInBuffer>(&copy->to) : nullptr) {
    const auto* from = std::get_if<RowsInBuffer>(&copy->from);
    if (from == nullptr || unknown_.contains(from->buffer)) {
      unknown_.insert(to->buffer);
    } else {
      std::ranges::copy(bytes(from->buffer).subspan(from->offset, copy->bytes),
                        to_change(to->buffer).subspan(to->offset).begin());
    }
  } else if (clear != nullptr && clear->resource.kind == ResourceKind::buffer) {
    const std::span<uint8_t> all = to_change(clear->resource.index);
    std::ranges::fill(all.subspan(clear->offset, clear->size.value_or(std::dynamic_extent)), 0);
  }
  for (const JobBinding& binding : bindings_of(call)) {
    if (binding.kind == BindingKind::writable_buffer) {
      unknown_.insert(binding.resource);
    }
  }
}

std::span<uint8_t> HostBuffers::to_change(uint32_t buffer) {
  const auto [at, is_new] = changed_.try_emplace(buffer);
  if (is_new) {
    at->second = job_.buffers[buffer].as<uint8_t>();
  }
  return at->second;
}

}  // namespace shadestep
