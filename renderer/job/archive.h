// Turns plain data into bytes and back. A type takes part by listing its members once, in a
// function `fields(archive, value)`, which serves both directions. Numbers are little-endian.

#pragma once

#include <array>
#include <bit>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "renderer/job/blob_table.h"

namespace shadestep {

static_assert(std::endian::native == std::endian::little);

class MalformedArchive : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A blob that both sides know already is written as its number. They know those that came earlier
// in the archive, and those in a table that they keep from one archive to the next.
class Archive {
 public:
  static Archive for_writing(BlobTable* known = nullptr);
  // Reading throws MalformedArchive. The bytes and the table must outlive the archive.
  static Archive for_reading(std::span<const uint8_t> bytes, BlobTable* known = nullptr);

  template <typename... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }
  template <typename... Values>
  void write(const Values&... values) {
    (transfer(const_cast<Values&>(values)), ...);
  }
  template <typename T>
  T read() {
    T value{};
    transfer(value);
    return value;
  }

  const std::vector<uint8_t>& written() const { return output_; }

 private:
  void transfer_bytes(void* bytes, size_t size);
  size_t transfer_count(size_t count);
  void transfer(bool& value);
  void transfer(std::string& text);
  void transfer(Blob& blob);

  template <typename T>
  void transfer(T& value) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      transfer_bytes(&value, sizeof value);
    } else {
      fields(*this, value);
    }
  }
  template <typename T, size_t size>
  void transfer(std::array<T, size>& values) {
    for (T& value : values) {
      transfer(value);
    }
  }
  template <typename T>
  void transfer(std::vector<T>& values) {
    const size_t count = transfer_count(values.size());
    for (size_t i = 0; i < count; ++i) {
      transfer(reading_ ? values.emplace_back() : values[i]);
    }
  }
  template <typename T>
  void transfer(std::optional<T>& value) {
    bool present = value.has_value();
    transfer(present);
    if (present) {
      transfer(reading_ ? value.emplace() : *value);
    }
  }
  template <typename... Types>
  void transfer(std::variant<Types...>& value) {
    auto index = static_cast<uint8_t>(value.index());
    transfer(index);
    if (index >= sizeof...(Types)) {
      throw MalformedArchive("it holds something of an unknown kind");
    }
    uint8_t each = 0;
    ((each++ == index
          ? transfer(reading_ ? value.template emplace<Types>() : std::get<Types>(value))
          : void()),
     ...);
  }
  template <typename T>
  void transfer(std::map<std::string, T>& values) {
    const size_t count = transfer_count(values.size());
    if (!reading_) {
      for (const auto& [key, value] : values) {
        write(key, value);
      }
    }
    for (size_t i = 0; reading_ && i < count; ++i) {
      transfer(values[read<std::string>()]);
    }
  }

  bool reading_ = false;
  std::span<const uint8_t> input_;
  std::vector<uint8_t> output_;
  BlobTable own_table_;
  BlobTable* lasting_table_ = nullptr;
};

struct Clear;
struct Copy;
struct DeviceInfo;
struct Dispatch;
struct Draw;
struct DrawStatistics;
struct Job;
struct ResourceId;
struct Result;
struct Sampler;
struct Texture;
struct TextureView;
struct Area;

void fields(Archive& archive, DeviceInfo& device);
void fields(Archive& archive, Area& x);
void fields(Archive& archive, TextureView& x);
void fields(Archive& archive, Texture& x);
void fields(Archive& archive, Sampler& x);
void fields(Archive& archive, ResourceId& x);
void fields(Archive& archive, Draw& x);
void fields(Archive& archive, Dispatch& x);
void fields(Archive& archive, Copy& x);
void fields(Archive& archive, Clear& x);
void fields(Archive& archive, DrawStatistics& x);
void fields(Archive& archive, Job& job);
void fields(Archive& archive, Result& result);

}  // namespace shadestep
