// What stays in the device's process from one job to the next, and what is read back from there.

#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "renderer/job/job.h"

namespace shadestep {

// A buffer's or a texture's contents that stay there, unchanged, for as long as a copy of this
// lives. Any thread may drop it.
class Held {
 public:
  struct Receipt {
    uint64_t child = 0;  // No two children of any runners have the same.
    uint64_t number = 0;
    uint64_t bytes = 0;
    std::optional<Texture> shape;  // None for a buffer.
  };

  Held() = default;  // Of nothing. No runner holds it.
  explicit Held(std::shared_ptr<const Receipt> receipt) : receipt_(std::move(receipt)) {}

  uint64_t bytes() const { return receipt_ ? receipt_->bytes : 0; }
  const Receipt* receipt() const { return receipt_.get(); }
  bool operator==(const Held&) const = default;

 private:
  std::shared_ptr<const Receipt> receipt_;
};

// What a resource holds once that many calls have run.
struct Version {
  ResourceId resource;
  uint32_t after = 0;

  auto operator<=>(const Version&) const = default;
};

// A buffer is seen whole. With an area or a longest side, a texture is seen decompressed, and with
// only the view's first level.
struct Look {
  Version version;
  TextureView view;
  std::optional<Area> area;
  uint32_t longest_side = 0;  // For a thumbnail: texels are skipped until it fits. 0 for all.
  bool decompress = false;    // The device turns a compressed format's blocks into texels.

  bool operator==(const Look&) const = default;
};

using ResourceContents = std::variant<Blob, Texture>;

struct Residence {
  // In place of those resources' bytes, which are then not sent. The job still gives a texture's
  // shape, and a buffer of the same size or an empty one.
  std::map<ResourceId, Held> start;
  std::vector<Look> looks;  // All that is read back.
  std::vector<Version> holds;
  bool count = false;  // Whether to gather statistics.
  bool time = false;   // Whether to time each call, by the device's timestamps.
  // A pixel, or a global invocation id, that runs even if its call ends early at an endless loop.
  std::optional<std::array<uint32_t, 3>> traced;
  // Of a dispatch, only its workgroup runs, and `num_workgroups` counts only that one.
  bool traced_alone = false;
};

struct ResidentResult {
  std::vector<ResourceContents> seen;      // One for each look.
  std::vector<Held> held;                  // One for each hold.
  std::vector<DrawStatistics> statistics;  // One for each call, if they were gathered.
  double milliseconds = 0;
  std::vector<double> call_milliseconds;  // One for each call, if they were timed.
};

// Counts, and looks at the end at all that the job can write. With an area, only that much of the
// last draw's attachments is seen.
Residence look_at_written(const Job& job, std::optional<Area> area = {});
// The job's resources, with what was seen in place of each that was looked at.
Result result_of(const Job& job, const Residence& residence, ResidentResult resident);

}  // namespace shadestep
