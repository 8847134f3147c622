// Where a dispatch stores, in some of its outputs.

#pragma once

#include <span>
#include <string>
#include <vector>

#include "renderer/trace/probed_step.h"

namespace shadestep::findings {

// Of a texture, or of one member of every element of a buffer.
struct WrittenMap {
  std::string name;  // `image`, or `cells[].mass`.
  uint64_t total = 0;
  uint64_t written = 0;
  uint64_t runs = 0;        // Stretches without a gap, row after row.
  bool is_regular = false;  // As a range, a rectangle or a stride is, and a scatter is not.
  std::string first_gap;    // `image[96, 0]`, or `cells[64].mass`.
  std::string where;        // The same in a phrase, with more of the shape.
};

// Outputs with more words or texels than this, together, are not mapped.
constexpr uint64_t most_mapped_cells = 1U << 24U;

uint64_t cells_of(const Inputs& inputs, const Resource& output);

class StoreMapper {
 public:
  // For writable resources of the target's compute stage. Its functions throw a Failure.
  StoreMapper(const trace::DebugTarget& target, std::vector<const Resource*> outputs);

  // For each output, with the dispatch made this large.
  std::vector<std::vector<WrittenMap>> map(const trace::Invocation& workgroups) const;

 private:
  const trace::DebugTarget& target_;
  std::vector<const Resource*> outputs_;
  StepCode code_;
};

}  // namespace shadestep::findings
