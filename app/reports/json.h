// The JSON that commands print for --json.

#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace shadestep {

using Json = nlohmann::ordered_json;

// With no line breaks. Bytes that are not UTF-8, which a file's name may have, are replaced.
inline std::string dumped(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline std::string json_line(const Json& json) { return dumped(json) + "\n"; }

template <typename T>
Json number_or_null(std::optional<T> number) {
  return number ? Json(*number) : Json();
}

inline Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

}  // namespace shadestep
