// Remembers a value, to tell when it is another.

#pragma once

#include <optional>

namespace shadestep::ui {

template <typename T>
class Watch {
 public:
  bool changed(const T& now) {
    if (last_ == now) {
      return false;
    }
    last_ = now;
    return true;
  }

 private:
  std::optional<T> last_;
};

}  // namespace shadestep::ui
