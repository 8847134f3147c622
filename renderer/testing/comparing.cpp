#include "renderer/testing/comparing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "compiler/tree/store.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"
#include "renderer/job/whole_texture.h"
#include "renderer/verify/compare.h"

namespace shadestep::testing {
namespace {

using NumberSpan = std::span<const double>;

constexpr const char* not_given_yet = "the scene gives no numbers for it yet";

// How finely a number is stored.
struct Grain {
  double step = 0;      // Between neighbouring values. 0 for an integer.
  bool floats = false;  // The step is relative to the value.
};

constexpr Grain single_grain{0x1p-23, true};

Grain grain_of(Type type) {
  const Type scalar = type.scalar();
  return scalar.is(TypeKind::f16) ? Grain{0x1p-10, true}
         : scalar.is_float()      ? single_grain
                                  : Grain{};
}

Grain grain_of(TextureFormat format) {
  const double step = last_place(format);
  const bool floats = texel_layout(format).kind == ChannelKind::float_;
  return floats && step == 0 ? single_grain : Grain{step, floats};
}

bool is_near(double expected, double actual, Grain grain, const Tolerance& tolerance) {
  if (expected == actual || (std::isnan(expected) && std::isnan(actual))) {
    return true;
  }
  const double apart = std::abs(expected - actual);
  const double size = std::abs(expected);
  if (!std::isfinite(apart)) {
    return false;
  }
  if (!tolerance.absolute && !tolerance.relative) {
    return grain.step != 0 &&
           apart <= std::max(default_tolerance, grain.step * 1.001) * std::max(1.0, size);
  }
  // A number that is written as 0.1 stands for the nearest that can be stored.
  const double rounding = grain.step / 2 * (grain.floats ? size : 1);
  const double allowed =
      std::max(tolerance.absolute.value_or(0), tolerance.relative.value_or(0) * size);
  return apart <= allowed || apart < allowed + rounding;
}

bool are_near(NumberSpan expected, NumberSpan actual, Grain grain, const Tolerance& tolerance) {
  return std::ranges::equal(expected, actual.first(expected.size()),
                            [&](double a, double b) { return is_near(a, b, grain, tolerance); });
}

std::string channels_text(NumberSpan numbers, Grain grain) {
  return numbers_text(Store::basic(grain.step == 0 ? TypeKind::u32 : TypeKind::f32), numbers);
}

// Keeps those that lie first in the buffer. `path` is called only for them.
void compare_row(const TypedBuffer& buffer, Type type, uint64_t offset, NumberSpan expected,
                 const Tolerance& tolerance, const auto& path, Mismatch& mismatch) {
  const Numbers actual = read_numbers(type, buffer.bytes.bytes(), offset);
  ++mismatch.compared;
  if (are_near(expected, actual, grain_of(type), tolerance)) {
    return;
  }
  ++mismatch.wrong;
  std::vector<WrongValue>& first = mismatch.first;
  const auto place = std::ranges::upper_bound(first, offset, {}, &WrongValue::offset);
  if (static_cast<size_t>(place - first.begin()) < most_wrong_values) {
    first.insert(place, {path(), numbers_text(type, expected), numbers_text(type, actual), offset});
    first.resize(std::min(first.size(), most_wrong_values));
  }
}

WrongValue wrong_pixel(const Texture& texture, std::array<uint32_t, 3> texel, NumberSpan expected,
                       NumberSpan actual) {
  const auto [x, y, layer] = texel;
  const Grain grain = grain_of(texture.format);
  return {fmt::format("pixel {}, {}{}", x, y,
                      plane_count(texture) > 1 ? fmt::format(" of layer {}", layer) : ""),
          channels_text(expected, grain), channels_text(actual, grain), 0, texel};
}

Picture dimmed(const Texture& texture, uint32_t layer) {
  Picture picture = picture_to_save(texture, layer);
  for (size_t i = 0; i < picture.rgba.size(); i += 4) {
    uint8_t* pixel = &picture.rgba[i];
    std::fill_n(pixel, 3, static_cast<uint8_t>((pixel[0] + pixel[1] + pixel[2]) / 12));
  }
  return picture;
}

void mark_pixel(const Texture& texture, std::array<uint32_t, 3> texel, Mismatch& mismatch) {
  const auto [x, y, layer] = texel;
  if (mismatch.wrong++ == 0) {
    mismatch.picture = dimmed(texture, layer);
  }
  if (layer == (*mismatch.first.front().texel)[2]) {
    constexpr std::array<uint8_t, 3> orange{255, 140, 0};
    std::ranges::copy(orange, &mismatch.picture.rgba[(size_t{y} * texture.width + x) * 4]);
  }
}

std::string size_text(const Texture& texture) {
  return fmt::format("{} x {}{}", texture.width, texture.height,
                     plane_count(texture) > 1 ? fmt::format(" x {}", plane_count(texture)) : "");
}

Mismatch compare_channels(const Texture& texture, const Texture& expected, size_t channels,
                          const Tolerance& tolerance) {
  const uint32_t rows = texture.height * plane_count(texture);
  if (texture.width != expected.width || rows != expected.height * plane_count(expected) ||
      (plane_count(expected) > 1 && texture.height != expected.height)) {
    return {.problem = fmt::format("it is {}, where {} is expected", size_text(texture),
                                   size_text(expected))};
  }
  Mismatch mismatch{.compared = uint64_t{rows} * texture.width};
  if (texture.format == expected.format && texture.texels == expected.texels) {
    return mismatch;
  }
  const Grain grain = grain_of(texture.format);
  for (uint32_t row = 0; row < rows; ++row) {
    for (uint32_t x = 0; x < texture.width; ++x) {
      const std::array texel{x, row % texture.height, row / texture.height};
      const Texel found = texel_at(texture, x, texel[1], texel[2]);
      const Texel wanted = texel_at(expected, x, row % expected.height, row / expected.height);
      const NumberSpan counted = NumberSpan(wanted).first(channels);
      if (are_near(counted, found, grain, tolerance)) {
        continue;
      }
      if (mismatch.first.size() < most_wrong_values) {
        mismatch.first.push_back(
            wrong_pixel(texture, texel, counted, NumberSpan(found).first(channels)));
      }
      mark_pixel(texture, texel, mismatch);
    }
  }
  return mismatch;
}

std::vector<BufferRow> rows_at(const TypedBuffer& buffer, const std::string& path) {
  return BufferRows(buffer.name, buffer.type, buffer.bytes.size()).find(path);
}

}  // namespace

std::string WrongValue::text() const {
  return fmt::format("{}: expected {}, got {}", place, expected, actual);
}

std::string Mismatch::headline() const {
  if (!problem.empty()) {
    return fmt::format("{}: {}", subject, problem);
  }
  return fmt::format("{}: {} of {} {}{} differ{}", subject, wrong, compared,
                     !first.empty() && first.front().texel ? "pixel" : "value",
                     compared == 1 ? "" : "s", wrong == 1 ? "s" : "");
}

Numbers values_at(const TypedBuffer& buffer, const std::string& path) {
  Numbers all;
  for (const BufferRow& row : rows_at(buffer, path)) {
    const Numbers numbers = read_numbers(row.type, buffer.bytes.bytes(), row.offset);
    all.insert(all.end(), numbers.begin(), numbers.end());
  }
  return all;
}

Mismatch compare_values(const TypedBuffer& buffer, const std::string& path, const Numbers& expected,
                        const Tolerance& tolerance) {
  const std::vector<BufferRow> rows = rows_at(buffer, path);
  if (rows.empty()) {
    return {.problem = fmt::format("'{}', of type {} and {} bytes, has no such member or element",
                                   buffer.name, buffer.type.name(), buffer.bytes.size())};
  }
  if (expected.empty()) {
    return {.problem = not_given_yet};
  }
  const size_t total = scalars_in(rows);
  const bool repeats = expected.size() == 1 || std::ranges::all_of(rows, [&](const BufferRow& row) {
                         return scalar_count(row.type) == expected.size();
                       });
  if (!repeats && expected.size() != total) {
    return {.problem = fmt::format("it holds {} number{}, and the scene gives {}", total,
                                   total == 1 ? "" : "s", expected.size())};
  }
  Mismatch mismatch;
  size_t next = 0;
  for (const BufferRow& row : rows) {
    Numbers wanted(scalar_count(row.type));
    std::ranges::generate(wanted, [&] { return expected[next++ % expected.size()]; });
    compare_row(
        buffer, row.type, row.offset, wanted, tolerance, [&] { return row.path; }, mismatch);
  }
  return mismatch;
}

Mismatch compare_buffer(const TypedBuffer& buffer, const Blob& expected,
                        const Tolerance& tolerance) {
  const Type type = buffer.type;
  const uint64_t size = buffer.bytes.size();
  const bool has_tail = type && type.has(TypeTrait::has_runtime_extent);
  const uint64_t typed = has_tail ? size : type ? std::min(round_up(type.size(), 16), size) : 0;
  const auto rows_in = [&](uint64_t bytes) { return BufferRows(buffer.name, type, bytes); };
  if (has_tail ? rows_in(size).size() != rows_in(expected.size()).size()
               : std::max(size, typed) != std::max<uint64_t>(expected.size(), typed)) {
    return {.problem =
                fmt::format("it has {} bytes, where {} are expected", size, expected.size())};
  }
  Mismatch mismatch;
  if (buffer.bytes == expected) {
    return mismatch;
  }
  for (const BufferColumn& column :
       type ? rows_in(size).columns(SIZE_MAX) : std::vector<BufferColumn>()) {
    for (uint64_t i = 0; i < column.size(); ++i) {
      const uint64_t offset = column.offset_of(i);
      compare_row(
          buffer, column.type, offset, read_numbers(column.type, expected.bytes(), offset),
          tolerance, [&] { return column[i].path; }, mismatch);
    }
  }
  const Type word = Store::basic(TypeKind::u32);
  for (uint64_t offset = typed; offset < size; offset += 4) {
    compare_row(
        buffer, word, offset, read_numbers(word, expected.bytes(), offset), {},
        [&] { return fmt::format("the word at byte {}", offset); }, mismatch);
  }
  return mismatch;
}

Numbers channels_at(const Texture& texture, std::array<uint32_t, 3> texel) {
  const Texel found = texel_at(texture, texel[0], texel[1], texel[2]);
  return {found.begin(), found.begin() + texel_layout(texture.format).channels};
}

Mismatch compare_pixel(const Texture& texture, std::array<uint32_t, 3> texel,
                       const Numbers& expected, const Tolerance& tolerance) {
  const Numbers actual = channels_at(texture, texel);
  if (expected.empty()) {
    return {.problem = not_given_yet};
  }
  if (expected.size() > actual.size()) {
    return {.problem = fmt::format("it has {} channel{}, and the scene gives {} numbers",
                                   actual.size(), actual.size() == 1 ? "" : "s", expected.size())};
  }
  Mismatch mismatch{.compared = 1};
  if (!are_near(expected, actual, grain_of(texture.format), tolerance)) {
    mismatch.wrong = 1;
    mismatch.first = {wrong_pixel(texture, texel, expected, actual)};
  }
  return mismatch;
}

Mismatch compare_texture(const Texture& texture, const Texture& expected,
                         const Tolerance& tolerance) {
  return compare_channels(texture, expected, texel_layout(texture.format).channels, tolerance);
}

Picture picture_to_save(const Texture& texture, uint32_t layer) {
  PictureView view = default_view(texture);
  view.plane = layer;
  return to_picture(texture, view);
}

Mismatch compare_picture(const Picture& picture, const Texture& expected,
                         const Tolerance& tolerance) {
  return compare_channels(
      {.width = picture.width, .height = picture.height, .texels = Blob(picture.rgba)}, expected, 3,
      tolerance);
}

}  // namespace shadestep::testing
