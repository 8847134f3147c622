#include "renderer/verify/compare.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/tree/store.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep {
namespace {

// Of a number between 1 and 2.
constexpr double half_last_place = 0x1p-10;

bool within(double a, double b, double tolerance) {
  if (!std::isfinite(a) || !std::isfinite(b)) {
    return a == b || (std::isnan(a) && std::isnan(b));
  }
  return std::abs(a - b) <= tolerance * std::max({1.0, std::abs(a), std::abs(b)});
}

double widened(double tolerance, double last_place) {
  return tolerance == 0 ? 0 : std::max(tolerance, last_place);
}

// ---- Buffers

// The scalar that holds a byte.
struct Scalar {
  Type type;  // Empty for padding.
  uint64_t offset = 0;
  uint64_t member = 0;  // A hash of the members on the way to it.
};

// Appends the way there to `path`, if there is one.
Scalar find_scalar(Type type, uint64_t byte, std::string* path = nullptr) {
  const auto step = [&]<typename... Values>(fmt::format_string<Values...> text,
                                            Values&&... values) {
    if (path != nullptr) {
      *path += fmt::format(text, std::forward<Values>(values)...);
    }
  };
  Scalar at{type};
  while (!at.type.is_scalar()) {
    const uint64_t inside = byte - at.offset;
    if (at.type.is(TypeKind::structure)) {
      const auto members = at.type.members();
      const auto member = std::ranges::upper_bound(members, inside, {}, &Member::offset) - 1;
      at = {member->type, at.offset + member->offset,
            at.member * 16411 + (member - members.begin()) + 1};
      step(".{}", member->name);
    } else if (at.type.is(TypeKind::atomic)) {
      at.type = at.type.element();
    } else if (at.type.is(TypeKind::buffer)) {
      at = {Store::basic(TypeKind::u32), byte / 4 * 4};
      step("[{}]", byte / 4);
    } else {
      const bool vector = at.type.is(TypeKind::vector);
      const uint64_t stride = vector ? at.type.element().size() : at.type.stride();
      const uint64_t index = inside / stride;
      if (at.type.extent() == Extent::fixed && index >= at.type.count()) {
        break;
      }
      at = {at.type.element(), at.offset + index * stride, at.member};
      vector ? step(".{}", "xyzw"[index]) : step("[{}]", index);
    }
  }
  if (!at.type.is_scalar() || byte >= at.offset + at.type.size()) {
    step(" (byte {}, in the padding after it)", byte);
    return {{}, byte, ~at.member};
  }
  return at;
}

std::string scalar_text(const Scalar& scalar, const Blob& bytes) {
  return scalar.type
             ? numbers_text(scalar.type, read_numbers(scalar.type, bytes.bytes(), scalar.offset))
             : fmt::format("{:#04x}", bytes.data()[scalar.offset]);
}

bool is_near(const Scalar& scalar, const Blob& before, const Blob& after, double tolerance) {
  return scalar.type && scalar.type.is_float() &&
         within(read_numbers(scalar.type, before.bytes(), scalar.offset)[0],
                read_numbers(scalar.type, after.bytes(), scalar.offset)[0],
                scalar.type.is(TypeKind::f16) ? widened(tolerance, half_last_place) : tolerance);
}

void compare_buffers(const Written& before, const Written& after, double tolerance,
                     Difference& difference) {
  Store store;
  const Type type = after.type ? after.type : store.buffer(Extent::runtime);
  const uint8_t* old_bytes = before.bytes.data();
  const uint8_t* new_bytes = after.bytes.data();
  const size_t size = std::min(before.bytes.size(), after.bytes.size());
  for (size_t byte = 0; byte < size; ++byte) {
    if (old_bytes[byte] == new_bytes[byte]) {
      continue;
    }
    const Scalar scalar = find_scalar(type, byte);
    const size_t end =
        std::min<size_t>(scalar.offset + (scalar.type ? scalar.type.size() : 1), size);
    if (!is_near(scalar, before.bytes, after.bytes, tolerance)) {
      if (difference.bytes == 0) {
        difference.first = after.name;
        find_scalar(type, byte, &difference.first);
        difference.before = scalar_text(scalar, before.bytes);
        difference.after = scalar_text(scalar, after.bytes);
      }
      difference.bytes += end - scalar.offset;
      difference.members.insert(scalar.member);
    }
    byte = end - 1;
  }
}

// ---- Textures

double texel_tolerance(TexelFormat format, double tolerance) {
  const TexelLayout layout = texel_layout(format);
  const int bits = layout.bytes * 8 / layout.channels;
  if (layout.kind == ChannelKind::float_) {
    return widened(tolerance, bits == 32 ? 0 : bits == 16 ? half_last_place : 0x1p-5);
  }
  const double steps = std::exp2(layout.kind == ChannelKind::snorm ? bits - 1 : bits) - 1;
  return layout.is_integer() ? 0 : widened(tolerance, 1.5 / steps);
}

std::string texel_text(const Texture& texture, const Texel& texel) {
  const TexelLayout layout = texel_layout(texture.format);
  std::vector<std::string> channels(layout.channels);
  std::transform(texel.begin(), texel.begin() + layout.channels, channels.begin(),
                 [&](double value) {
                   return layout.is_integer() ? fmt::format("{}", value)
                                              : fmt::format("{}", static_cast<float>(value));
                 });
  return fmt::format("({})", fmt::join(channels, ", "));
}

std::string shape_text(const Texture& texture) {
  return fmt::format("{}x{}x{} {}", texture.width, texture.height, texture.depth * texture.layers,
                     spelling(texture.format));
}

// Shaders write only the first level. Returns which of its texels differ.
std::vector<bool> compare_textures(const Texture& before, const Texture& after, double tolerance,
                                   Difference& difference) {
  const uint64_t plane_size = uint64_t{after.width} * after.height;
  const uint64_t texels = plane_size * after.depth * after.layers;
  difference.members = {0};
  if (shape_text(before) != shape_text(after)) {
    difference.pixels = texels;
    difference.first = "its shape";
    difference.before = shape_text(before);
    difference.after = shape_text(after);
    return std::vector<bool>(texels, true);
  }
  std::vector<bool> differs(texels);
  tolerance = texel_tolerance(after.format, tolerance);
  const size_t bytes = texel_layout(after.format).bytes;
  const bool comparable = !before.texels.empty() && !after.texels.empty();
  for (uint64_t i = 0; i < texels; ++i) {
    if (comparable && std::memcmp(before.texels.data() + i * bytes, after.texels.data() + i * bytes,
                                  bytes) == 0) {
      continue;
    }
    const auto x = static_cast<uint32_t>(i % after.width);
    const auto y = static_cast<uint32_t>(i % plane_size / after.width);
    const auto plane = static_cast<uint32_t>(i / plane_size);
    const Texel old_texel = texel_at(before, x, y, plane);
    const Texel new_texel = texel_at(after, x, y, plane);
    const auto near = [&](double a, double b) { return within(a, b, tolerance); };
    differs[i] = !std::ranges::equal(old_texel, new_texel, near);
    if (differs[i] && difference.pixels++ == 0) {
      difference.first = fmt::format("pixel {}, {}", x, y) +
                         (texels > plane_size ? fmt::format(", {}", plane) : "");
      difference.before = texel_text(before, old_texel);
      difference.after = texel_text(after, new_texel);
      difference.picture = picture_difference(before, after, tolerance, plane).picture;
    }
  }
  return differs;
}

// Adds `more` to `marked`, and counts those that were there already.
uint64_t mark_again(std::vector<bool>& marked, const std::vector<bool>& more) {
  marked.resize(std::max(marked.size(), more.size()));
  uint64_t again = 0;
  for (size_t i = 0; i < more.size(); ++i) {
    if (more[i]) {
      again += marked[i] ? 1 : 0;
      marked[i] = true;
    }
  }
  return again;
}

const Written* counterpart(const Written& written, const std::vector<Written>& others) {
  const auto found = std::ranges::find_if(others, [&](const Written& other) {
    return other.place == written.place && other.texture.has_value() == written.texture.has_value();
  });
  return found == others.end() ? nullptr : &*found;
}

Difference unmatched(const Written& written, bool is_after) {
  return {
      .place = written.place,
      .name = written.name,
      .pixels = written.texture ? uint64_t{written.texture->width} * written.texture->height : 0,
      .bytes = written.bytes.size(),
      .first = written.place,
      .before = is_after ? "missing" : "written",
      .after = is_after ? "written" : "missing",
      .members = {0}};
}

std::string amount_text(uint64_t pixels, uint64_t bytes) {
  const auto counted = [](uint64_t count, std::string_view noun) {
    return count == 0 ? "" : fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  return pixels + bytes == 0 ? "nothing"
                             : counted(pixels, "pixel") + (pixels > 0 && bytes > 0 ? " and " : "") +
                                   counted(bytes, "byte");
}

uint64_t total(const std::vector<Difference>& outputs, uint64_t Difference::* count) {
  uint64_t sum = 0;
  for (const Difference& output : outputs) {
    sum += output.*count;
  }
  return sum;
}

}  // namespace

uint64_t Differences::pixels() const { return total(outputs, &Difference::pixels) - recounted; }
uint64_t Differences::bytes() const { return total(outputs, &Difference::bytes); }
std::string Differences::amount() const { return amount_text(pixels(), bytes()); }

Differences compare(const std::vector<Written>& before, const std::vector<Written>& after,
                    double tolerance) {
  Differences differences;
  std::vector<bool> picture;
  for (const Written& now : after) {
    const Written* then = counterpart(now, before);
    Difference difference{.place = now.place, .name = now.name};
    if (then == nullptr) {
      difference = unmatched(now, true);
    } else if (then->texture != now.texture) {
      const std::vector<bool> differs =
          compare_textures(*then->texture, *now.texture, tolerance, difference);
      differences.recounted += now.attachment ? mark_again(picture, differs) : 0;
    } else if (then->bytes != now.bytes) {
      compare_buffers(*then, now, tolerance, difference);
    }
    if (difference.pixels + difference.bytes > 0) {
      differences.outputs.push_back(std::move(difference));
    }
  }
  for (const Written& then : before) {
    if (counterpart(then, after) == nullptr) {
      differences.outputs.push_back(unmatched(then, false));
    }
  }
  return differences;
}

std::string describe(const Difference& difference) {
  return fmt::format("{}: {}, first {}: {} -> {}", difference.name,
                     amount_text(difference.pixels, difference.bytes), difference.first,
                     difference.before, difference.after);
}

}  // namespace shadestep
