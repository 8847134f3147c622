// What some editors put in front of UTF-8. It is no part of the text.

#pragma once

#include <cstdint>
#include <string_view>

namespace shadestep {

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// 0 if the text does not start with one.
constexpr uint32_t byte_order_mark_size(std::string_view text) {
  return text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
}

}  // namespace shadestep
