// A value that never changes, or none, which all its copies share. Two are equal if their values
// are, and that is quick to see where they are the very same.

#pragma once

#include <concepts>
#include <memory>
#include <utility>

namespace shadestep {

template <typename T>
class Shared {
 public:
  Shared() = default;
  template <std::convertible_to<std::shared_ptr<const T>> Pointer>
  Shared(Pointer value) : value_(std::move(value)) {}

  explicit operator bool() const { return value_ != nullptr; }
  const T* get() const { return value_.get(); }
  const T& operator*() const { return *value_; }
  const T* operator->() const { return get(); }

  bool operator==(const Shared& other) const {
    return value_ == other.value_ || (value_ && other.value_ && *value_ == *other.value_);
  }

 private:
  std::shared_ptr<const T> value_;
};

template <typename T>
Shared<T> share(T value) {
  return std::make_shared<const T>(std::move(value));
}

}  // namespace shadestep
