#include "renderer/history/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "renderer/frame/selection.h"
#include "renderer/image/texture_parts.h"
#include "renderer/inputs/rows.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep::history {
namespace {

constexpr size_t most_rows = 16;

// The first that the address has a part of. A buffer that no shader declares is taken as words.
std::vector<BufferRow> rows_at(const Frame& frame, const ResourceAddress& address) {
  const std::string& name = frame.name_of(address.resource);
  const uint64_t end = address.offset + address.size;
  std::vector<BufferRow> found;
  if (const Type type = frame.type_of(address.resource)) {
    const BufferRows rows(name, type, frame.job.buffers[address.resource.index].size());
    uint64_t first = 0;
    for (uint64_t last = rows.size(); first < last;) {
      const uint64_t middle = (first + last) / 2;
      const BufferRow row = rows[middle];
      row.offset + row.type.size() <= address.offset ? first = middle + 1 : last = middle;
    }
    for (; first < rows.size() && rows[first].offset < end && found.size() < most_rows; ++first) {
      found.push_back(rows[first]);
    }
  }
  if (found.size() == 1 && found[0].type.is(TypeKind::vector) &&
      found[0].type.element().size() == address.size) {
    found[0].path += {'.', "xyzw"[(address.offset - found[0].offset) / address.size]};
    found[0].type = found[0].type.element();
    found[0].offset = address.offset;
  }
  const bool is_declared = !found.empty();
  for (uint64_t at = address.offset; !is_declared && at < end && found.size() < most_rows;
       at += 4) {
    found.push_back(
        {fmt::format("{} at byte {}", name, address.offset), "", Store::basic(TypeKind::u32), at});
  }
  return found;
}

std::string in_brackets(const std::string& numbers) {
  return numbers.find(',') == std::string::npos ? numbers : "(" + numbers + ")";
}

std::string line_text(const Place& place) {
  return fmt::format("{}:{}", place.file.substr(place.file.rfind('/') + 1), place.line);
}

bool is_at_asked_place(const History& history, const CallTouch& touch) {
  return touch.frame == history.frame && touch.address == history.address;
}

std::string comparison_text(Comparison comparison) {
  constexpr auto words = std::to_array<std::string_view>(
      {"never passes against", "is not less than", "is not equal to", "is greater than",
       "is not greater than", "is equal to", "is less than", "always passes against"});
  return std::string(words[static_cast<size_t>(comparison)]);
}

}  // namespace

std::string_view touch_name(TouchKind kind) {
  constexpr auto names =
      std::to_array<std::string_view>({"clear", "copy", "resolve", "store", "draw", "drop"});
  return names[static_cast<size_t>(kind)];
}

std::string_view fate_name(Fate fate) {
  constexpr auto names = std::to_array<std::string_view>(
      {"written", "blended", "masked by the write mask", "failed the depth test",
       "failed the stencil test", "masked by the sample mask", "discarded", "scissored", "culled"});
  return names[static_cast<size_t>(fate)];
}

std::string address_text(const Frame& frame, const ResourceAddress& address) {
  if (address.is_texel()) {
    const Texture& texture = frame.job.textures[address.resource.index];
    return fmt::format(
        "{} at {}, {}{}{}", frame.name_of(address.resource), address.texel[0], address.texel[1],
        texture.layers * texture.depth > 1 ? fmt::format(" of layer {}", address.texel[2]) : "",
        texture.levels > 1 ? fmt::format(" in level {}", address.level) : "");
  }
  const std::vector<BufferRow> rows = rows_at(frame, address);
  const std::string& first = rows.front().path;
  const auto shared =
      static_cast<size_t>(std::ranges::mismatch(first, rows.back().path).in1 - first.begin());
  return shared == first.size() ? first : first.substr(0, first.find_last_of(".[", shared));
}

std::vector<std::vector<double>> numbers_of(const Frame& frame, const ResourceAddress& address,
                                            const ResourceContents& seen) {
  std::vector<std::vector<double>> numbers;
  if (const auto* texture = std::get_if<Texture>(&seen)) {
    for (uint32_t sample = 0; sample < texture->samples; ++sample) {
      const Texel texel = texel_at(*texture, 0, 0, sample);
      numbers.emplace_back(texel.begin(), texel.begin() + texel_layout(texture->format).channels);
    }
    return numbers;
  }
  for (const BufferRow& row : rows_at(frame, address)) {
    numbers.push_back(read_numbers(row.type, std::get<Blob>(seen).bytes(), row.offset));
  }
  return numbers;
}

std::string value_text(const Frame& frame, const ResourceAddress& address,
                       const ResourceContents& seen) {
  std::vector<std::string> parts;
  if (const auto* texture = std::get_if<Texture>(&seen)) {
    for (uint32_t sample = 0; sample < texture->samples; ++sample) {
      parts.push_back(in_brackets(texel_text(*texture, 0, 0, sample)));
    }
    const bool are_alike = std::ranges::count(parts, parts[0]) == std::ssize(parts);
    return are_alike ? parts[0] : fmt::format("[{}]", fmt::join(parts, " | "));
  }
  for (const BufferRow& row : rows_at(frame, address)) {
    parts.push_back(in_brackets(
        numbers_text(row.type, read_numbers(row.type, std::get<Blob>(seen).bytes(), row.offset))));
  }
  return parts.size() == 1 ? parts[0]
                           : fmt::format("{{{}{}}}", fmt::join(parts, ", "),
                                         parts.size() == most_rows ? ", ..." : "");
}

std::string call_text(const History& history, const CallTouch& touch) {
  return call_name(*touch.frame, touch.call) +
         (touch.frame_number == history.frame_number
              ? ""
              : fmt::format(" of frame {}", touch.frame_number));
}

std::string touch_text(const History& history, const CallTouch& touch) {
  constexpr auto verbs = std::to_array<std::string_view>(
      {"clears", "copies", "resolves", "stores to", "draws on", "does not keep"});
  const std::string own = address_text(*touch.frame, touch.address);
  const bool is_asked = is_at_asked_place(history, touch);
  if (touch.kind == TouchKind::draw && touch.source) {
    return fmt::format("{} draws {} from {}", call_text(history, touch), is_asked ? "it" : own,
                       address_text(*touch.frame, *touch.source));
  }
  return fmt::format("{} {} {}{}", call_text(history, touch),
                     verbs[static_cast<size_t>(touch.kind)],
                     touch.source ? address_text(*touch.frame, *touch.source) + " to " : "",
                     is_asked ? "it" : own);
}

std::string change_text(const CallTouch& touch) {
  const std::string before = value_text(*touch.frame, touch.address, touch.before);
  const std::string after = value_text(*touch.frame, touch.address, touch.after);
  return before == after ? "stays " + after : fmt::format("{} -> {}", before, after);
}

std::string primitive_text(const CallTouch& touch, const Fragment& fragment) {
  const auto& draw = std::get<Draw>(touch.frame->job.calls[touch.call]);
  return fmt::format("primitive {}{}", fragment.primitive,
                     draw.indirect || draw.instance_count > 1
                         ? fmt::format(" of instance {}", fragment.instance)
                         : "");
}

std::string fragment_text(const CallTouch& touch, const Fragment& fragment) {
  const bool has_integers =
      texel_layout(touch.frame->job.textures[touch.address.resource.index].format).is_integer();
  std::vector<std::string> color;
  color.reserve(fragment.color.size());
  for (const double channel : fragment.color) {
    color.push_back(has_integers ? fmt::format("{:.0f}", channel)
                                 : numbers_text(Store::basic(TypeKind::f32), std::array{channel}));
  }
  return fmt::format(
      "{} at depth {}{}", primitive_text(touch, fragment), fragment.depth,
      color.empty() ? "" : ", colour " + in_brackets(fmt::format("{}", fmt::join(color, ", "))));
}

std::string fate_text(const CallTouch& touch, const Fragment& fragment) {
  const auto& draw = std::get<Draw>(touch.frame->job.calls[touch.call]);
  const uint32_t samples = touch.frame->job.textures[touch.address.resource.index].samples;
  std::string text(fate_name(fragment.fate));
  if (fragment.discarded_at) {
    text += " at " + line_text(*fragment.discarded_at);
  } else if (fragment.fate == Fate::failed_depth) {
    text += fmt::format(": {} {} {}", fragment.depth, comparison_text(draw.depth->comparison),
                        static_cast<float>(fragment.against));
  } else if (fragment.fate == Fate::failed_stencil) {
    text += fmt::format(": the reference is {}, and the stencil held {}",
                        draw.depth->stencil->reference, fragment.against);
  } else if (fragment.landed() && fragment.samples < samples) {
    text += fmt::format(" in {} of {} samples", fragment.samples, samples);
  }
  if (fragment.covered_by) {
    text += ", then covered by " + (fragment.covered_by == touch.call
                                        ? "a later primitive"
                                        : call_name(*touch.frame, *fragment.covered_by));
  }
  return text;
}

std::string storer_text(const Storer& storer) {
  return fmt::format("{} at {}", trace::invocation_name(storer.pick.stage, storer.pick.invocation),
                     line_text(storer.place));
}

std::string unrecorded_text(const trace::Trace& trace) {
  return fmt::format("that fragment cannot be traced: the pixel has {}, and only {} are recorded",
                     trace.recordings.size() + trace.unrecorded, trace.recordings.size());
}

std::string caveat_text(const CallTouch& touch) {
  if (touch.storer_count > 1) {
    return fmt::format("{} invocations store there, in an order that is up to the device",
                       touch.storer_count);
  }
  if (touch.has_earlier_fragments) {
    return fmt::format("only its last {} fragments there are listed", touch.fragments.size());
  }
  return touch.depends_on_other_pixels
             ? "its quad was drawn alone for this list, so other pixels could not affect it"
             : "";
}

std::string writer_text(const History& history) {
  const std::string what = fmt::format("{} = {}", address_text(*history.frame, history.address),
                                       value_text(*history.frame, history.address, history.value));
  if (!history.writer) {
    return history.is_older
               ? fmt::format("{} was not written in the last {} frames", what, most_frames_back)
               : what + " comes from the first contents, and no call wrote it";
  }
  const CallTouch& touch = history.touches[*history.writer];
  constexpr auto verbs = std::to_array<std::string_view>(
      {"cleared", "copied", "resolved", "stored", "drawn", "dropped"});
  const bool is_asked = is_at_asked_place(history, touch);
  return fmt::format("{} was {} by {}{}{}", what, verbs[static_cast<size_t>(touch.kind)],
                     call_text(history, touch),
                     is_asked ? "" : ", as " + address_text(*touch.frame, touch.address),
                     touch.storers.empty() ? "" : ", in " + storer_text(touch.storers.back()));
}

}  // namespace shadestep::history
