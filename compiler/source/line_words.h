// How a message names a line of the user's code, and quotes one.

#pragma once

#include <string>
#include <string_view>

#include "compiler/source/source.h"

namespace shadestep {

// `12`, or `12 of light.wgsl` if that is not the shader's own file.
inline std::string line_and_file(const Source& source, uint32_t offset) {
  const Place place = source.place(offset);
  std::string text = std::to_string(place.line);
  if (offset < source.files().back().span.begin) {
    text.append(" of ").append(place.file.substr(place.file.rfind('/') + 1));
  }
  return text;
}

inline std::string_view first_line_of(const Source& source, Span span) {
  const std::string_view code = source.text(span);
  return code.substr(0, code.find_first_of("\r\n"));
}

}  // namespace shadestep
