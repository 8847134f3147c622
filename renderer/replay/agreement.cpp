#include "renderer/replay/agreement.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "renderer/inputs/typed_bytes.h"
#include "renderer/job/whole_texture.h"
#include "renderer/verify/compare.h"

namespace shadestep::replay {
namespace {

constexpr size_t most_places = 4;

bool is_within(double a, double b, double allowed) {
  if (!std::isfinite(a) || !std::isfinite(b)) {
    return a == b || (std::isnan(a) && std::isnan(b));
  }
  // Eight steps of 255 must not be lost to rounding.
  return std::abs(a - b) <= allowed * std::max({1.0, std::abs(a), std::abs(b)}) * (1 + 1e-5);
}

bool texels_agree(TextureFormat format, const uint8_t* theirs, const uint8_t* ours,
                  Alpha alpha = Alpha::counts) {
  const TexelLayout layout = texel_layout(format);
  if (std::memcmp(theirs, ours, layout.bytes) == 0) {
    return true;
  }
  if (layout.is_compressed()) {
    return false;
  }
  const Texel a = decode_texel(format, theirs);
  const Texel b = decode_texel(format, ours);
  for (size_t i = 0; i < (alpha == Alpha::counts ? 4U : 3U); ++i) {
    const bool is_exact = layout.is_integer() || (layout.stencil && i == 1);
    if (!is_within(a[i], b[i], is_exact ? 0 : texel_allowance)) {
      return false;
    }
  }
  return true;
}

std::string texel_words(TextureFormat format, const uint8_t* bytes) {
  const Texel texel = decode_texel(format, bytes);
  return fmt::format("({:.5g})",
                     fmt::join(std::span(texel).first(texel_layout(format).channels), ", "));
}

// The first, and others at even distances.
std::vector<uint64_t> spread_over(const std::vector<uint64_t>& all) {
  std::vector<uint64_t> some;
  const size_t count = std::min(all.size(), most_places);
  some.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    some.push_back(all[i * all.size() / count]);
  }
  return some;
}

// Those whose four neighbours differ too, if there are any. They are in order.
std::vector<uint64_t> inner_texels(const std::vector<uint64_t>& differing, uint64_t width) {
  std::vector<uint64_t> inner;
  const auto differs = [&](uint64_t i) { return std::ranges::binary_search(differing, i); };
  const size_t stride = differing.size() / 4096 + 1;
  for (size_t at = 0; at < differing.size(); at += stride) {
    const uint64_t i = differing[at];
    if (differs(i - 1) && differs(i + 1) && differs(i - width) && differs(i + width)) {
      inner.push_back(i);
    }
  }
  return inner.empty() ? differing : inner;
}

class TextureJudge {
 public:
  TextureJudge(uint32_t index, const Texture& theirs, const Texture& ours)
      : index_(index),
        shape_(ours),
        layout_(texel_layout(ours.format)),
        theirs_(texels_or_zeros(theirs)),
        ours_(texels_or_zeros(ours)) {}

  Agreement judge(Alpha alpha) {
    found_ = {.texels = ours_.size() / layout_.bytes, .are_samples = shape_.samples > 1};
    std::optional<Differing> mostly_wrong;
    for (uint32_t level = 0; level < shape_.levels; ++level) {
      const Differing differing = compare(level, alpha);
      found_.differing_texels += differing.texels.size();
      if (found_.places.empty() && !differing.texels.empty()) {
        locate(differing);
      }
      mostly_wrong = mostly_wrong ? mostly_wrong : mostly_wrong_plane(differing);
    }
    if (mostly_wrong && found_.holds()) {
      found_.wrong_image = locate(*mostly_wrong);
    }
    return std::move(found_);
  }

 private:
  struct Differing {
    uint32_t level = 0;
    std::vector<uint64_t> texels;  // In order, counted from the level's start.
  };

  // In blocks.
  std::pair<uint64_t, uint64_t> size_of(uint32_t level) const {
    const std::array extent = level_extent(shape_, level);
    return {(extent[0] - 1) / layout_.block_width + 1, (extent[1] - 1) / layout_.block_height + 1};
  }

  Differing compare(uint32_t level, Alpha alpha) const {
    Differing differing{level};
    const uint64_t start = level_offset(shape_, level);
    const uint64_t end = level_offset(shape_, level + 1);
    for (uint64_t at = start; at < end; at += layout_.bytes) {
      if (!texels_agree(shape_.format, theirs_.data() + at, ours_.data() + at, alpha)) {
        differing.texels.push_back((at - start) / layout_.bytes);
      }
    }
    return differing;
  }

  std::optional<Differing> mostly_wrong_plane(const Differing& differing) const {
    const auto [width, height] = size_of(differing.level);
    const uint64_t area = width * height;
    const std::vector<uint64_t>& all = differing.texels;
    for (auto first = all.begin(); first != all.end();) {
      const auto last = std::lower_bound(first, all.end(), (*first / area + 1) * area);
      if (2 * static_cast<uint64_t>(last - first) > area) {
        return Differing{differing.level, {first, last}};
      }
      first = last;
    }
    return std::nullopt;
  }

  // Notes a few of those places, and names the image that the first is in.
  std::string locate(const Differing& differing) {
    const uint32_t level = differing.level;
    const auto [width, height] = size_of(level);
    const std::vector<uint64_t> chosen = spread_over(inner_texels(differing.texels, width));
    found_.places.clear();
    for (const uint64_t i : chosen) {
      found_.places.push_back({{ResourceKind::texture, index_},
                               {static_cast<uint32_t>(i % width * layout_.block_width),
                                static_cast<uint32_t>(i / width % height * layout_.block_height),
                                shape_.samples > 1 ? 0 : static_cast<uint32_t>(i / width / height)},
                               level});
    }
    const auto [x, y, plane] = found_.places.front().texel;
    found_.first = fmt::format("pixel {}, {}", x, y) +
                   (plane > 0 ? fmt::format(" of layer {}", plane) : "") +
                   (level > 0 ? fmt::format(" of level {}", level) : "");
    const uint64_t at = level_offset(shape_, level) + chosen.front() * layout_.bytes;
    found_.theirs = texel_words(shape_.format, theirs_.data() + at);
    found_.ours = texel_words(shape_.format, ours_.data() + at);
    return fmt::format("{}level {}",
                       shape_.layers * shape_.depth > 1 ? fmt::format("layer {} of ", plane) : "",
                       level);
  }

  uint32_t index_;
  const Texture& shape_;
  TexelLayout layout_;
  Blob theirs_;
  Blob ours_;
  Agreement found_;
};

class BufferJudge {
 public:
  BufferJudge(const Blob& theirs, const Blob& ours, const BufferParts& parts, double tolerance)
      : theirs_(theirs), ours_(ours), parts_(parts), tolerance_(tolerance) {}

  Agreement judge(uint32_t buffer) {
    found_.bytes = ours_.size();
    for (const auto& [begin, part] : parts_) {
      if (part.format) {
        found_.texels += (part.end - begin) / texel_layout(*part.format).bytes;
        found_.bytes -= part.end - begin;
      }
    }
    for (uint64_t byte = 0; byte < ours_.size();) {
      byte = theirs_.data()[byte] == ours_.data()[byte] ? byte + 1 : judge_at(byte);
    }
    for (const uint64_t offset : spread_over(offsets_)) {
      found_.places.push_back(
          {.resource = {ResourceKind::buffer, buffer}, .offset = offset / 4 * 4, .size = 4});
    }
    return std::move(found_);
  }

 private:
  // These give the first byte after the value that holds this one.
  uint64_t judge_at(uint64_t byte) {
    const BufferPart* part = part_at(parts_, byte);
    if (part != nullptr && part->format) {
      const uint64_t size = texel_layout(*part->format).bytes;
      const uint64_t start = byte - (byte - part->origin) % size;
      if (start <= byte && start + size <= ours_.size()) {
        return judge_texel(*part->format, start);
      }
    }
    return judge_scalar(part != nullptr && part->type ? part : nullptr, byte);
  }

  uint64_t judge_texel(TextureFormat format, uint64_t start) {
    if (!texels_agree(format, theirs_.data() + start, ours_.data() + start)) {
      ++found_.differing_texels;
      if (note(start)) {
        found_.first = fmt::format("the texel at byte {}", start);
        found_.theirs = texel_words(format, theirs_.data() + start);
        found_.ours = texel_words(format, ours_.data() + start);
      }
    }
    return start + texel_layout(format).bytes;
  }

  uint64_t judge_scalar(const BufferPart* part, uint64_t byte) {
    Spot spot = part != nullptr ? spot_in(part->type, byte - part->origin) : Spot{};
    spot.offset += part != nullptr ? part->origin : 0;
    if (!spot.scalar || spot.offset > byte) {
      spot = {.offset = byte / 4 * 4, .size = 4, .scalar = Store::basic(TypeKind::u32)};
    }
    const Numbers a = read_numbers(spot.scalar, theirs_.bytes(), spot.offset);
    const Numbers b = read_numbers(spot.scalar, ours_.bytes(), spot.offset);
    if (spot.exact || !is_within(a[0], b[0], spot.tolerance(tolerance_))) {
      found_.differing_bytes += spot.size;
      if (note(spot.offset)) {
        found_.first = part != nullptr ? part->variable : fmt::format("byte {}", spot.offset);
        if (part != nullptr) {
          spot_in(part->type, byte - part->origin, &found_.first);
        }
        found_.theirs = numbers_text(spot.scalar, a);
        found_.ours = numbers_text(spot.scalar, b);
      }
    }
    return spot.offset + spot.size;
  }

  // Says whether it is the first.
  bool note(uint64_t offset) {
    offsets_.push_back(offset);
    return offsets_.size() == 1;
  }

  const Blob& theirs_;
  const Blob& ours_;
  const BufferParts& parts_;
  double tolerance_;
  Agreement found_;
  std::vector<uint64_t> offsets_;
};

double share_that_agrees(uint64_t differing, uint64_t all) {
  return all == 0 ? 1 : 1 - static_cast<double>(differing) / static_cast<double>(all);
}

}  // namespace

double Agreement::share() const {
  return texels > 0 ? share_that_agrees(differing_texels, texels)
                    : share_that_agrees(differing_bytes, bytes);
}

bool Agreement::holds() const {
  return differing_bytes == 0 && wrong_image.empty() &&
         (texels == 0 || share() >= least_share_of_texels);
}

Agreement agreement_of(uint32_t texture, const Texture& theirs, const Texture& ours, Alpha alpha) {
  return TextureJudge(texture, theirs, ours).judge(alpha);
}

Agreement agreement_of(uint32_t buffer, const Blob& theirs, const Blob& ours,
                       const BufferParts& parts, double tolerance) {
  return BufferJudge(theirs, ours, parts, tolerance).judge(buffer);
}

}  // namespace shadestep::replay
