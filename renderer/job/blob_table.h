// Numbers for the blobs that the writer and the reader of archives both have. Each side keeps a
// table, and they agree for as long as they add and remove the same.

#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "renderer/job/blob.h"

namespace shadestep {

class BlobTable {
 public:
  // The number of this very blob or a copy of it, which then counts as in use.
  std::optional<uint32_t> use(const Blob& blob);
  const Blob* find(uint32_t number) const;
  uint32_t next_number() const;
  void add(const Blob& blob);
  Blob remove(uint32_t number);

  // Removes the blobs that nothing else has. Of those not used since the last trim, it keeps the
  // latest that fit `idle_bytes`. The other side must remove these numbers in this order.
  std::vector<uint32_t> trim(uint64_t idle_bytes);

 private:
  struct Entry {
    Blob blob;
    uint64_t used = 0;  // After how many trims.
  };

  std::vector<std::optional<Entry>> entries_;
  std::vector<uint32_t> free_;
  std::unordered_map<const uint8_t*, uint32_t> numbers_;
  uint64_t trims_ = 0;
};

}  // namespace shadestep
