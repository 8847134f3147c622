// Bytes that never change, so that every job which needs them can share one copy.

#pragma once

#include <atomic>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace shadestep {

class Blob {
 public:
  Blob() = default;
  explicit Blob(std::vector<uint8_t> bytes)
      : shared_(std::make_shared<const Shared>(std::move(bytes))) {}

  // A copy of the bytes of a vector, array, span or string.
  template <typename Range>
  static Blob of(const Range& values) {
    const auto* first = reinterpret_cast<const uint8_t*>(std::data(values));
    return Blob({first, first + std::size(values) * sizeof(*std::data(values))});
  }

  std::span<const uint8_t> bytes() const { return {data(), size()}; }
  const uint8_t* data() const { return shared_ ? shared_->bytes.data() : nullptr; }
  size_t size() const { return shared_ ? shared_->bytes.size() : 0; }
  bool empty() const { return size() == 0; }
  // A hash of the bytes, worked out once for all copies, by any thread. It is not for files.
  uint64_t fingerprint() const;
  bool has_copies() const { return shared_.use_count() > 1; }

  // The bytes as whole values of another type.
  template <typename T>
  std::vector<T> as() const {
    std::vector<T> values(size() / sizeof(T));
    if (!values.empty()) {
      std::memcpy(values.data(), data(), values.size() * sizeof(T));
    }
    return values;
  }

  bool operator==(const Blob& other) const {
    return size() == other.size() &&
           (empty() || data() == other.data() || std::memcmp(data(), other.data(), size()) == 0);
  }

 private:
  struct Shared {
    explicit Shared(std::vector<uint8_t> given) : bytes(std::move(given)) {}

    std::vector<uint8_t> bytes;
    mutable std::atomic<uint64_t> fingerprint = 0;  // 0 until it is known.
  };

  std::shared_ptr<const Shared> shared_;
};

}  // namespace shadestep
