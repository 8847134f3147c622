#include "renderer/job/blob_table.h"

#include <algorithm>
#include <functional>

namespace shadestep {

std::optional<uint32_t> BlobTable::use(const Blob& blob) {
  const auto found = numbers_.find(blob.data());
  if (found == numbers_.end()) {
    return std::nullopt;
  }
  entries_[found->second]->used = trims_;
  return found->second;
}

const Blob* BlobTable::find(uint32_t number) const {
  return number < entries_.size() && entries_[number] ? &entries_[number]->blob : nullptr;
}

uint32_t BlobTable::next_number() const {
  return free_.empty() ? static_cast<uint32_t>(entries_.size()) : free_.back();
}

void BlobTable::add(const Blob& blob) {
  const uint32_t number = next_number();
  if (free_.empty()) {
    entries_.emplace_back();
  } else {
    free_.pop_back();
  }
  entries_[number] = Entry{blob, trims_};
  numbers_[blob.data()] = number;
}

Blob BlobTable::remove(uint32_t number) {
  Blob blob = entries_.at(number).value().blob;
  entries_[number].reset();
  numbers_.erase(blob.data());
  free_.push_back(number);
  return blob;
}

std::vector<uint32_t> BlobTable::trim(uint64_t idle_bytes) {
  std::vector<uint32_t> removed;
  std::vector<uint32_t> idle;
  for (uint32_t number = 0; number < entries_.size(); ++number) {
    const std::optional<Entry>& entry = entries_[number];
    if (entry && !entry->blob.has_copies()) {
      removed.push_back(number);
    } else if (entry && entry->used != trims_) {
      idle.push_back(number);
    }
  }
  std::ranges::sort(idle, std::greater(), [&](uint32_t number) { return entries_[number]->used; });
  uint64_t bytes = 0;
  for (const uint32_t number : idle) {
    bytes += entries_[number]->blob.size();
    if (bytes > idle_bytes) {
      removed.push_back(number);
    }
  }
  for (const uint32_t number : removed) {
    remove(number);
  }
  ++trims_;
  return removed;
}

}  // namespace shadestep
