// Rows for the plain settings of a scene. The control follows from the setting's C++ type.

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <type_traits>

#include "ui/inputs/input_row.h"

namespace shadestep::ui {

// Converts a setting's value to the numbers that a row holds, and back.
template <typename T>
struct AsNumbers {
  using Scalar = T;
  static Numbers numbers(T value) { return {static_cast<double>(value)}; }
  static T from(const Numbers& numbers, size_t at = 0) {
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(numbers[at]);
    } else {
      return static_cast<T>(std::llround(std::clamp(numbers[at], 0.0, 0x1p32 - 1)));
    }
  }
};

template <typename T, size_t Count>
struct AsNumbers<std::array<T, Count>> {
  using Scalar = T;
  static Numbers numbers(const std::array<T, Count>& value) { return {value.begin(), value.end()}; }
  static std::array<T, Count> from(const Numbers& numbers) {
    std::array<T, Count> value{};
    for (size_t i = 0; i < Count; ++i) {
      value[i] = AsNumbers<T>::from(numbers, i);
    }
    return value;
  }
};

// What a row says, and for numbers how far dragging goes.
struct Caption {
  std::string label;
  std::string about;
  double low = NumberRange().low;
  double high = NumberRange().high;
};

// It has no way to set its value yet.
template <typename T>
InputRow row_showing(const Caption& caption, const T& value) {
  InputRow row{
      .id = caption.label,
      .label = caption.label,
      .about = caption.about,
      .value = AsNumbers<T>::numbers(value),
      .range = {std::is_integral_v<typename AsNumbers<T>::Scalar>, caption.low, caption.high}};
  if constexpr (std::is_enum_v<T>) {
    row.control = Control::choice;
    for (const std::string_view name : spellings(value)) {
      row.choices.push_back({std::string(name)});
    }
  } else if constexpr (std::is_same_v<T, bool>) {
    row.control = Control::toggle;
  }
  return row;
}

// `place` gives the T, or the optional T, in a scene.
template <typename T, typename Place>
InputRow setting_row(const Caption& caption, const T& value, const Place& place) {
  InputRow row = row_showing(caption, value);
  row.set = [place](Scene& scene, const Numbers& numbers) {
    place(scene) = AsNumbers<T>::from(numbers);
  };
  return row;
}

// A member of a scene, or a member of a member, that has a default.
template <typename... Members>
InputRow plain_setting(const Caption& caption, const Scene& scene, Members... path) {
  const auto place = [=](auto& in) -> auto& { return (in.*....*path); };
  const Scene usual;
  InputRow row = setting_row(caption, place(scene), place);
  if (place(scene) != place(usual)) {
    row.forget = [place, value = place(usual)](Scene& in) { place(in) = value; };
  }
  return row;
}

// One that is optional, and `guessed` while it is left open.
template <typename T, typename... Members>
InputRow guessed_setting(const Caption& caption, const Scene& scene, const T& guessed,
                         std::string why, Members... path) {
  const auto place = [=](auto& in) -> auto& { return (in.*....*path); };
  InputRow row = setting_row(caption, place(scene).value_or(guessed), place);
  if (place(scene)) {
    row.forget = [place](Scene& in) { place(in).reset(); };
  } else {
    row.guess = std::move(why);
  }
  return row;
}

}  // namespace shadestep::ui
