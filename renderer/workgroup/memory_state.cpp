#include "renderer/workgroup/memory_state.h"

#include <algorithm>
#include <tuple>
#include <unordered_map>

namespace shadestep::workgroup {

bool MemoryCell::is_changed() const {
  return !std::ranges::equal(now, before, [](const ScalarState& a, const ScalarState& b) {
    return a.word == b.word && (a.write == nullptr) == (b.write == nullptr);
  });
}

trace::Datum MemoryCell::part(const ScalarState& scalar) const {
  return {type.scalar(), std::vector<uint32_t>(scalar.write != nullptr ? 1 : 0, scalar.word)};
}

MemoryState::MemoryState(const MemoryLog& log, uint32_t phase) : log_(&log) { go_to(phase); }

void MemoryState::go_to(uint32_t phase) {
  if (phase < phase_ || now_.empty()) {
    const size_t scalars = log_->step->listed.scalars;
    now_.assign(scalars, {});
    before_ = now_;
    writes_.assign(scalars, 0);
    rivals_.assign(scalars, nullptr);
    phase_ = 0;
    replay();
  }
  while (phase_ < phase) {
    for (const WriteRecord& write : log_->phases[phase_].writes) {
      std::copy_n(&now_[write.first], write.length, &before_[write.first]);
      std::fill_n(&writes_[write.first], write.length, 0);
    }
    ++phase_;
    replay();
  }
}

void MemoryState::replay() {
  for (const WriteRecord& write : log_->phases[phase_].writes) {
    const bool is_atomic = log_->node_of(write).is(Kind::builtin_call);
    for (uint32_t i = 0; i < write.length; ++i) {
      const uint32_t at = write.first + i;
      if (writes_[at]++ == 0) {
        rivals_[at] = nullptr;
      } else if (!is_atomic && now_[at].write->member != write.member) {
        rivals_[at] = now_[at].write;
      }
      now_[at] = {write.words[i], &write, phase_};
    }
  }
  settle_atomics();
}

// A GPU may list the changes of an atomic in another order than it made them. But each took the
// value that the one before left, so the last is the one that was left more often than taken. If
// there is none, the atomic ended as it began.
void MemoryState::settle_atomics() {
  const auto key = [](const WriteRecord& write, size_t word) {
    return uint64_t{write.first} << 32U | write.words[word];
  };
  std::vector<const WriteRecord*> changes;
  std::unordered_map<uint64_t, int> surplus;
  for (const WriteRecord& write : log_->phases[phase_].writes) {
    if (writes_[write.first] > 1 && log_->node_of(write).is(Kind::builtin_call)) {
      changes.push_back(&write);
      ++surplus[key(write, 0)];
      --surplus[key(write, 1)];
    }
  }
  for (const bool has_changed : {false, true}) {
    for (const WriteRecord* write : changes) {
      if (has_changed ? surplus[key(*write, 0)] > 0 && write->words[0] != write->words[1]
                      : write->words[0] == before_[write->first].word) {
        now_[write->first] = {write->words[0], write, phase_};
      }
    }
  }
}

MemoryCell MemoryState::cell(const MemoryField& field, uint32_t index) const {
  MemoryCell cell{field.type.is(TypeKind::atomic) ? field.type.element() : field.type};
  const uint32_t first = field.first_scalar(index);
  for (uint32_t at = first; at < first + cell.type.count(); ++at) {
    const ScalarState& scalar = now_[at];
    cell.now.push_back(scalar);
    cell.before.push_back(before_[at]);
    cell.writes = std::max(cell.writes, writes_[at]);
    if (scalar.write != nullptr &&
        (cell.latest.write == nullptr ||
         std::tie(cell.latest.phase, cell.latest.write) < std::tie(scalar.phase, scalar.write))) {
      cell.latest = scalar;
      cell.rival = rivals_[at];
    }
  }
  // A write of one component may touch the others.
  for (const ScalarState& scalar : cell.now) {
    if (scalar.write != nullptr && scalar.phase == cell.latest.phase &&
        scalar.write->member != cell.latest.write->member) {
      cell.rival = scalar.write;
    }
  }
  return cell;
}

}  // namespace shadestep::workgroup
