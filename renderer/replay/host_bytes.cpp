#include "renderer/replay/host_bytes.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "compiler/layout/byte_map.h"
#include "compiler/layout/layout.h"
#include "renderer/job/host_buffers.h"
#include "renderer/replay/buffer_parts.h"

namespace shadestep::replay {
namespace {

constexpr size_t most_warnings = 8;
constexpr uint32_t elements_checked = 64;

uint32_t word_at(std::span<const uint8_t> bytes, uint64_t offset) {
  uint32_t word = 0;
  std::memcpy(&word, bytes.data() + offset, std::min<size_t>(sizeof word, bytes.size() - offset));
  return word;
}

bool is_subnormal(uint32_t word) {
  return std::fpclassify(std::bit_cast<float>(word)) == FP_SUBNORMAL;
}

class ByteChecker {
 public:
  explicit ByteChecker(Type type)
      : map_(map_bytes(type, "",
                       {.runtime_length = elements_checked, .unfolded = elements_checked})) {
    const auto [array, offset] = find_runtime_array(type);
    least_ = array ? offset + array.stride() : type.size();
  }

  std::vector<ByteWarning> check(std::string_view name, std::span<const uint8_t> bytes) const {
    std::vector<ByteWarning> found;
    for (size_t i = 0; i < map_.fields.size() && found.size() < most_warnings; ++i) {
      const Field& field = map_.fields[i];
      if (field.kind == FieldKind::padding && field.offset < bytes.size()) {
        check_padding(name, i, bytes, found);
      } else if (field.kind == FieldKind::value && field.end() <= bytes.size() &&
                 field.type.scalar().is(TypeKind::f32)) {
        check_floats(name, field, bytes, found);
      }
    }
    if (bytes.size() < least_) {
      const auto cut = std::ranges::find_if(map_.fields, [&](const Field& field) {
        return field.kind == FieldKind::value && field.end() > bytes.size();
      });
      found.push_back(
          {std::string(name), bytes.size(), least_ - bytes.size(),
           fmt::format("The host bound {} bytes, and `{}` needs {}{}.", bytes.size(), name, least_,
                       cut == map_.fields.end()
                           ? ""
                           : fmt::format(": `{}` is cut off", path_of(name, *cut)))});
    }
    return found;
  }

 private:
  static std::string path_of(std::string_view name, const Field& field) {
    const bool is_member = !field.path.empty() && !field.path.starts_with('[');
    return fmt::format("{}{}{}", name, is_member ? "." : "", field.path);
  }

  void check_padding(std::string_view name, size_t index, std::span<const uint8_t> bytes,
                     std::vector<ByteWarning>& found) const {
    const Field& gap = map_.fields[index];
    const auto held = bytes.first(std::min<size_t>(gap.end(), bytes.size()));
    std::vector<std::string> numbers;
    for (uint64_t at = gap.offset; at < held.size() && numbers.size() < 4; at += 4) {
      if (const uint32_t word = word_at(held, at); word != 0) {
        numbers.push_back(is_subnormal(word) ? fmt::to_string(word)
                                             : fmt::to_string(std::bit_cast<float>(word)));
      }
    }
    if (numbers.empty()) {
      return;
    }
    const auto is_value = [](const Field& field) { return field.kind == FieldKind::value; };
    const auto place = map_.fields.begin() + static_cast<std::ptrdiff_t>(index);
    const auto next = std::find_if(place, map_.fields.end(), is_value);
    const auto last = std::find_if(std::make_reverse_iterator(place), map_.fields.rend(), is_value);
    std::string text = fmt::format("The host wrote {} into the padding at offset {}",
                                   fmt::join(numbers, ", "), gap.offset);
    if (next != map_.fields.end() && next->offset < std::max<uint64_t>(bytes.size(), least_)) {
      text += fmt::format(", but `{}` starts at {}", path_of(name, *next), next->offset);
    } else if (last != map_.fields.rend()) {
      text += fmt::format(", but `{}` is at {}", path_of(name, *last), last->offset);
    }
    found.push_back({std::string(name), gap.offset, gap.size, text + "."});
  }

  static void check_floats(std::string_view name, const Field& field,
                           std::span<const uint8_t> bytes, std::vector<ByteWarning>& found) {
    for (uint64_t at = field.offset; at < field.end(); at += 4) {
      const uint32_t word = word_at(bytes, at);
      // WGSL has no way to write one, so hosts pass one in under that name.
      const bool is_meant = field.name == "nan" || field.name == "NaN" || field.name == "NAN";
      if (std::isnan(std::bit_cast<float>(word)) && !is_meant) {
        return found.push_back({std::string(name), field.offset, field.size,
                                fmt::format("`{}` holds a NaN.", path_of(name, field))});
      }
      if (is_subnormal(word)) {
        return found.push_back(
            {std::string(name), field.offset, field.size,
             fmt::format("`{}` is a float, but holds the bits of the integer {}.",
                         path_of(name, field), word)});
      }
    }
  }

  ByteMap map_;
  uint64_t least_ = 0;
};

}  // namespace

std::map<uint32_t, std::vector<ByteWarning>> check_host_bytes(const Frame& frame) {
  std::map<uint32_t, std::vector<ByteWarning>> found;
  std::map<const Resource*, ByteChecker> checkers;
  HostBuffers buffers(frame.job);
  for (uint32_t call = 0; call < frame.job.calls.size(); ++call) {
    buffers.go_to(call);
    for (const JobBinding& binding : bindings_of(frame.job.calls[call])) {
      const bool is_read = is_buffer(binding.kind) && !is_writable(binding.kind);
      const Resource* variable = is_read ? variable_at(frame, call, binding.point) : nullptr;
      if (variable == nullptr || buffers.bytes(binding.resource).empty()) {
        continue;
      }
      const auto bound = buffers.bytes(binding.resource)
                             .subspan(binding.offset, binding.size.value_or(std::dynamic_extent));
      const ByteChecker& checker = checkers.try_emplace(variable, variable->type).first->second;
      for (ByteWarning& warning : checker.check(variable->name, bound)) {
        found[call].push_back(std::move(warning));
      }
    }
  }
  return found;
}

}  // namespace shadestep::replay
