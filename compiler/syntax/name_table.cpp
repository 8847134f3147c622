#include "compiler/syntax/name_table.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace shadestep {
namespace {

// Words are short, and std::hash would take longer than finding them does.
uint32_t hash_of_word(std::string_view word) {
  uint64_t hash = word.size();
  const auto mix = [&](uint64_t bytes) {
    hash = (hash ^ bytes) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32U;
  };
  const auto four_at = [&](size_t at) {
    uint32_t bytes = 0;
    std::memcpy(&bytes, word.data() + at, sizeof bytes);
    return uint64_t{bytes};
  };
  size_t at = 0;
  for (; at + 8 < word.size(); at += 8) {
    mix(four_at(at) | four_at(at + 4) << 32U);
  }
  if (word.size() >= 4) {
    mix(four_at(std::min(at, word.size() - 4)) | four_at(word.size() - 4) << 32U);
  } else {
    for (const char c : word) {
      mix(static_cast<unsigned char>(c));
    }
  }
  return static_cast<uint32_t>(hash);
}

}  // namespace

NameTable::NameTable() : entries_(1), slots_(256) { entries_.reserve(slots_.size() / 2); }

NameId NameTable::intern(std::string_view text) {
  const auto hash = hash_of_word(text);
  const size_t mask = slots_.size() - 1;
  size_t index = hash & mask;
  for (; slots_[index].name != 0; index = (index + 1) & mask) {
    if (slots_[index].hash == hash && entries_[slots_[index].name].text == text) {
      return slots_[index].name;
    }
  }
  const auto name = static_cast<NameId>(entries_.size());
  entries_.push_back({text, look_up_word(text)});
  slots_[index] = {hash, name};
  if (entries_.size() * 2 > slots_.size()) {
    grow();
  }
  return name;
}

void NameTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(slots_.size() * 4));
  const size_t mask = slots_.size() - 1;
  for (const Slot& slot : old) {
    if (slot.name != 0) {
      size_t index = slot.hash & mask;
      while (slots_[index].name != 0) {
        index = (index + 1) & mask;
      }
      slots_[index] = slot;
    }
  }
}

}  // namespace shadestep
