#include "renderer/inputs/typed_bytes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "compiler/tree/half.h"

namespace shadestep {
namespace {

template <typename T>
T load(const uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <typename T>
void store(T value, uint8_t* bytes) {
  std::memcpy(bytes, &value, sizeof value);
}

template <typename Integer>
Integer saturated(double number) {
  using Range = std::numeric_limits<Integer>;
  return std::isnan(number)
             ? 0
             : static_cast<Integer>(std::clamp<double>(number, Range::min(), Range::max()));
}

}  // namespace

uint32_t scalar_count(Type type) {
  return type.is(TypeKind::matrix) ? type.count() * type.rows() : type.count();
}

uint64_t scalar_offset(Type type, uint32_t index) {
  const uint64_t size = type.scalar().size();
  return type.is(TypeKind::matrix)
             ? index / type.rows() * type.stride() + index % type.rows() * size
             : index * size;
}

Numbers read_numbers(Type type, std::span<const uint8_t> bytes, uint64_t offset) {
  const Type scalar = type.scalar();
  Numbers numbers(scalar_count(type));
  for (uint32_t i = 0; i < numbers.size(); ++i) {
    const uint64_t at = offset + scalar_offset(type, i);
    if (at + scalar.size() <= bytes.size()) {
      const uint8_t* from = &bytes[at];
      numbers[i] = scalar.is(TypeKind::f16)   ? from_half_bits(load<uint16_t>(from))
                   : scalar.is(TypeKind::f32) ? double{load<float>(from)}
                   : scalar.is(TypeKind::i32) ? static_cast<double>(load<int32_t>(from))
                                              : static_cast<double>(load<uint32_t>(from));
    }
  }
  return numbers;
}

void write_numbers(Type type, std::span<const double> numbers, std::span<uint8_t> bytes,
                   uint64_t offset) {
  const Type scalar = type.scalar();
  const TypeKind kind = scalar.kind();
  const uint64_t size = scalar.size();
  const size_t count = numbers.size() == 1 ? scalar_count(type)
                                           : std::min<size_t>(scalar_count(type), numbers.size());
  for (uint32_t i = 0; i < count; ++i) {
    const uint64_t at = offset + scalar_offset(type, i);
    const double number = numbers[numbers.size() == 1 ? 0 : i];
    if (at + size > bytes.size()) {
      return;
    }
    if (kind == TypeKind::f32) {
      store(static_cast<float>(number), &bytes[at]);
    } else if (kind == TypeKind::f16) {
      store(to_half_bits(number), &bytes[at]);
    } else if (kind == TypeKind::i32) {
      store(saturated<int32_t>(number), &bytes[at]);
    } else {
      store(saturated<uint32_t>(number), &bytes[at]);
    }
  }
}

std::string out_of_range(Type type, std::span<const double> numbers) {
  const Type scalar = type.scalar();
  const double low = scalar.is(TypeKind::i32) ? -0x1p31 : 0;
  // The least that rounds to infinity.
  const double too_large = scalar.is(TypeKind::f16) ? 0x1.ffep15 : 0x1.ffffffp127;
  for (const double number : numbers) {
    const bool fits = scalar.is_float()
                          ? !std::isfinite(number) || std::abs(number) < too_large
                          : number == std::floor(number) && number >= low && number < low + 0x1p32;
    if (!fits) {
      return fmt::format("{} is not a value of type {}", number, scalar.name());
    }
  }
  return "";
}

}  // namespace shadestep
