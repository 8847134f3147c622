// Turns plain data into JSON and back. A type takes part by listing its keys once, in a function
// `fields(JsonValue&, value)`, which serves both directions. Reading passes over keys that it does
// not know, and throws MalformedArchive with the path of a value that is wrong.

#pragma once

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "compiler/tree/enums.h"
#include "renderer/job/archive.h"
#include "renderer/recording/limits.h"

namespace shadestep {

class JsonValue {
 public:
  JsonValue(nlohmann::json& json, bool reading) : json_(json), reading_(reading) {}

  bool reading() const { return reading_; }
  bool has(std::string_view name) const { return json_.contains(name) && !json_[name].is_null(); }
  [[noreturn]] void expected(std::string_view what) const {
    throw MalformedArchive(fmt::format("{} must be {}", path(), what));
  }

  // One that must be there.
  template <typename T>
  void key(std::string_view name, T& value) {
    member(name).transfer(value);
  }
  // One that is left out where it has its usual value.
  template <typename T>
  void key(std::string_view name, T& value, const std::type_identity_t<T>& usual) {
    if (reading_ ? has(name) : value != usual) {
      key(name, value);
    } else {
      value = usual;
    }
  }
  // One that is left out where it has none.
  template <typename T>
  void maybe(std::string_view name, std::optional<T>& value) {
    if (reading_ ? has(name) : value.has_value()) {
      key(name, value);
    }
  }
  template <typename List>
  void maybe(std::string_view name, List& list) {
    if (reading_ ? has(name) : !list.empty()) {
      key(name, list);
    }
  }
  // An enum, or a flag, as one of these words. The first is its usual value.
  template <typename T>
  void choice(std::string_view name, T& value, std::initializer_list<std::string_view> words) {
    if (reading_ ? has(name) : value != T{}) {
      member(name).transfer_word(value, words);
    } else {
      value = T{};
    }
  }
  // An object whose keys `list` gives. It is left out where it would be empty.
  void group(std::string_view name, const auto& list) {
    JsonValue inner = member(name);
    list(inner);
    if (!reading_ && inner.json_.is_null()) {
      json_.erase(std::string(name));
    }
  }

  template <typename T>
  void transfer(T& value) {
    if constexpr (std::is_enum_v<T>) {
      transfer_word(value, spellings(value));
    } else if constexpr (std::is_floating_point_v<T>) {
      transfer_real(value);
    } else if constexpr (std::is_same_v<T, bool>) {
      transfer_plain(value, json_.is_boolean(), "true or false");
    } else if constexpr (std::is_integral_v<T>) {
      const bool fits = json_.is_number_unsigned()
                            ? std::in_range<T>(json_.get<uint64_t>())
                            : json_.is_number_integer() && std::in_range<T>(json_.get<int64_t>());
      transfer_plain(value, fits, "a whole number within its range");
    } else if constexpr (std::is_same_v<T, std::string>) {
      transfer_plain(value, json_.is_string(), "a string");
    } else {
      become(nlohmann::json::value_t::object, "an object");
      fields(*this, value);
    }
  }

  template <typename T>
  void transfer(std::optional<T>& value) {
    if (reading_ ? !json_.is_null() : value.has_value()) {
      transfer(value ? *value : value.emplace());
    }
  }

  template <typename T, size_t size>
  void transfer(std::array<T, size>& values) {
    become(nlohmann::json::value_t::array, "a list");
    if (reading_ && json_.size() != size) {
      expected(fmt::format("a list of {}", size));
    }
    for (size_t i = 0; i < size; ++i) {
      JsonValue(*this, i).transfer(values[i]);
    }
  }

  template <typename T>
  void transfer(std::vector<T>& values) {
    become(nlohmann::json::value_t::array, "a list");
    const size_t size = reading_ ? json_.size() : values.size();
    if (size > limits::index_list) {
      expected(fmt::format("a list of at most {}", limits::index_list));
    }
    for (size_t i = 0; i < size; ++i) {
      JsonValue(*this, i).transfer(reading_ ? values.emplace_back() : values[i]);
    }
  }

  template <typename T>
  void transfer(std::map<std::string, T>& values) {
    become(nlohmann::json::value_t::object, "an object");
    for (auto item = json_.begin(); item != json_.end(); ++item) {
      values.try_emplace(item.key());
    }
    for (auto& [name, value] : values) {
      key(name, value);
    }
  }

 private:
  JsonValue(const JsonValue& parent, std::string_view name)
      : json_(parent.json_[name]), reading_(parent.reading_), parent_(&parent), name_(name) {}
  JsonValue(const JsonValue& parent, size_t index)
      : json_(parent.json_[index]), reading_(parent.reading_), parent_(&parent), index_(index) {}

  // One that is not there is null.
  JsonValue member(std::string_view name) const {
    if (!json_.is_object() && !json_.is_null()) {
      expected("an object");
    }
    return {*this, name};
  }

  std::string path() const {
    return parent_ == nullptr ? "index"
           : index_           ? fmt::format("{}[{}]", parent_->path(), *index_)
                              : fmt::format("{}.{:.40}", parent_->path(), name_);
  }

  void become(nlohmann::json::value_t type, std::string_view what) {
    if (!reading_) {
      json_ = nlohmann::json(type);
    } else if (json_.type() != type) {
      expected(what);
    }
  }

  template <typename T>
  void transfer_plain(T& value, bool fits, std::string_view what) {
    if (!reading_) {
      json_ = value;
    } else if (fits) {
      json_.get_to(value);
    } else {
      expected(what);
    }
  }

  template <typename T>
  void transfer_word(T& value, Spellings words) {
    if (!reading_) {
      json_ = words[static_cast<size_t>(value)];
      return;
    }
    const std::string* word = json_.get_ptr<const std::string*>();
    for (size_t i = 0; word != nullptr && i < words.size(); ++i) {
      if (words[i] == *word) {
        value = static_cast<T>(i);
        return;
      }
    }
    expected(fmt::format("a word that this Shadestep knows, such as \"{}\"", words[0]));
  }

  // What JSON has no number for is a string, as JavaScript prints it.
  template <typename T>
  void transfer_real(T& value) {
    using Limits = std::numeric_limits<T>;
    if (!reading_ && !std::isfinite(value)) {
      json_ = std::isnan(value) ? "NaN" : value > 0 ? "Infinity" : "-Infinity";
    } else if (json_ == "NaN") {
      value = Limits::quiet_NaN();
    } else if (json_ == "Infinity" || json_ == "-Infinity") {
      value = json_ == "Infinity" ? Limits::infinity() : -Limits::infinity();
    } else {
      transfer_plain(value, json_.is_number() && std::abs(json_.get<double>()) <= Limits::max(),
                     "a number within its range");
    }
  }

  nlohmann::json& json_;
  bool reading_;
  const JsonValue* parent_ = nullptr;
  std::string_view name_;
  std::optional<size_t> index_;
};

}  // namespace shadestep
