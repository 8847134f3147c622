#include "ui/data/buffer_picture.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "renderer/inputs/naming.h"
#include "renderer/inputs/typed_bytes.h"
#include "ui/data/buffer_plot.h"

namespace shadestep::ui {
namespace {

constexpr uint64_t most_elements = 1U << 20U;
constexpr uint32_t points_side = 256;
constexpr uint32_t dot_side = 2;
constexpr std::array<uint8_t, 4> changed_dot{240, 180, 90, 255};
constexpr std::array<uint8_t, 4> same_dot{120, 160, 245, 255};

Numbers element_of(const BufferStates& states, const BufferColumn& column, uint64_t index) {
  return read_numbers(column.type, states.now.bytes(), column.offset_of(index));
}

// Both axes have one scale.
BufferPicture picture_points(const BufferStates& states, const BufferColumn& column,
                             uint32_t count) {
  Extremes range;
  for (uint32_t i = 0; i < count; ++i) {
    const Numbers point = element_of(states, column, i);
    range.add(point[0]);
    range.add(point[1]);
  }
  constexpr size_t pixels = size_t{points_side} * points_side;
  BufferPicture shown{{points_side, points_side, std::vector<uint8_t>(pixels * 4)},
                      range.empty()
                          ? "no finite position"
                          : fmt::format("x and y, {:.3g} to {:.3g}", range.low, range.high),
                      std::vector<uint32_t>(pixels)};
  for (size_t pixel = 0; pixel < pixels; ++pixel) {
    shown.picture.rgba[pixel * 4 + 3] = 255;
  }
  const auto place = [&](double value) {
    const double span = range.high - range.low;
    return static_cast<size_t>((span > 0 ? (value - range.low) / span : 0.5) *
                               (points_side - dot_side));
  };
  for (uint32_t i = 0; i < count; ++i) {
    const Numbers point = element_of(states, column, i);
    if (!std::isfinite(point[0]) || !std::isfinite(point[1])) {
      continue;
    }
    const bool changed = states.differs(column.offset_of(i), column.type.size());
    for (uint32_t part = 0; part < dot_side * dot_side; ++part) {
      const size_t pixel = (points_side - 1 - place(point[1]) - part / dot_side) * points_side +
                           place(point[0]) + part % dot_side;
      std::ranges::copy(changed ? changed_dot : same_dot, &shown.picture.rgba[pixel * 4]);
      shown.elements[pixel] = i + 1;
    }
  }
  return shown;
}

BufferPicture picture_grid(const BufferStates& states, const BufferColumn& column, uint32_t count,
                           uint32_t width) {
  const uint32_t height = (count + width - 1) / width;
  std::vector<float> channels(size_t{width} * height * 4);
  for (uint32_t i = 0; i < count; ++i) {
    const Numbers numbers = element_of(states, column, i);
    for (size_t c = 0; c < numbers.size(); ++c) {
      channels[size_t{i} * 4 + c] = static_cast<float>(numbers[c]);
    }
  }
  const Texture texture{.format = TextureFormat::rgba32float,
                        .width = width,
                        .height = height,
                        .texels = Blob::of(channels)};
  const uint32_t components = column.type.count();
  const PictureView view =
      fit_range(texture, {.channels = {true, components > 1, components > 2, false}});
  return {to_picture(texture, view),
          fmt::format("{} a row, {:.3g} to {:.3g}", width, view.low, view.high)};
}

}  // namespace

PictureForm picture_form_of(const Inputs& inputs, const BufferColumn& column) {
  // By its name, since a buffer that is only written is guessed to start as zeros.
  const guessing::Naming naming{guessing::words_of(column.key.substr(column.key.rfind('.') + 1))};
  if (guessing::member_meaning(naming, column.type, true) == Meaning::scattered) {
    return {.points = true};
  }
  const auto [width, height] = inputs.size;
  if (column.size() == uint64_t{width} * height) {
    return {.width = width};
  }
  const auto side = static_cast<uint32_t>(std::sqrt(static_cast<double>(column.size())));
  const bool in_rows = inputs.dispatch && inputs.dispatch->workgroups[1] > 1;
  return {.width = in_rows && uint64_t{side} * side == column.size() ? side : 0};
}

std::optional<uint64_t> BufferPicture::element_at(uint32_t x, uint32_t y) const {
  const uint64_t pixel = uint64_t{y} * picture.width + x;
  return elements.empty()       ? std::optional(pixel)
         : elements[pixel] != 0 ? std::optional<uint64_t>(elements[pixel] - 1)
                                : std::nullopt;
}

BufferPicture picture_column(const BufferStates& states, const BufferColumn& column,
                             PictureForm form) {
  const auto count = static_cast<uint32_t>(std::min(column.size(), most_elements));
  const uint32_t width =
      form.width != 0 ? form.width : static_cast<uint32_t>(std::ceil(std::sqrt(count)));
  BufferPicture shown = form.points ? picture_points(states, column, count)
                                    : picture_grid(states, column, count, width);
  shown.caption += count < column.size() ? fmt::format(", the first {}", count) : "";
  return shown;
}

}  // namespace shadestep::ui
