#include "renderer/recording/names.h"

#include <fmt/core.h>

#include "renderer/job/targets.h"
#include "renderer/recording/limits.h"

namespace shadestep {
namespace {

// Between two UTF-8 characters, and before any zero.
std::string cut_short(std::string_view label) {
  label = label.substr(0, label.find('\0'));
  size_t end = limits::recorded_name_bytes;
  while (end > 0 && end < label.size() && (static_cast<uint8_t>(label[end]) & 0xC0U) == 0x80U) {
    --end;
  }
  return std::string(label.substr(0, end));
}

}  // namespace

std::string UniqueNames::take(std::string stem, std::string_view ending) {
  while (!taken_.insert(stem + std::string(ending)).second) {
    stem += fmt::format("-{}", taken_.size());
  }
  return stem.append(ending);
}

std::string UniqueNames::add(std::string_view label, std::string_view kind, size_t number) {
  const std::string name = cut_short(label);
  return take(name.empty() ? fmt::format("{}{}", kind, number) : name, "");
}

std::string UniqueNames::add_file(std::string_view path) {
  constexpr std::string_view ending = ".wgsl";
  std::string_view name = path.substr(path.find_last_of("/\\") + 1);
  name.remove_suffix(name.ends_with(ending) ? ending.size() : 0);
  const std::string stem = cut_short(name);
  return take(stem.empty() || stem == "-" ? "shader" : stem, ending);
}

void name_transfer(CallChoice& choice, const RecordedFrame& frame) {
  const auto name_of = [&](const std::variant<RowsInBuffer, TexelOrigin>& end) {
    const auto* rows = std::get_if<RowsInBuffer>(&end);
    return rows != nullptr ? frame.buffer_names[rows->buffer]
                           : frame.texture_names[std::get<TexelOrigin>(end).texture];
  };
  const JobCall& call = frame.job.calls[*choice.recorded];
  if (const Copy* copy = std::get_if<Copy>(&call)) {
    choice.copy = Wire{name_of(copy->from)};
    choice.to = Wire{name_of(copy->to)};
  } else if (const Clear* clear = std::get_if<Clear>(&call)) {
    const auto [kind, index] = clear->resource;
    choice.clear = TargetWire{
        {(kind == ResourceKind::buffer ? frame.buffer_names : frame.texture_names)[index]}};
  } else if (const Draw* draw = std::get_if<Draw>(&call);
             draw != nullptr && !draw->has_vertices()) {
    choice.clear = TargetWire{{frame.texture_names[attachments_of(*draw).front().texture]}};
  }
}

}  // namespace shadestep
