// What some drivers are known to do, by the name and version that `shadestep devices` prints.

#pragma once

#include <string_view>

namespace shadestep::test {

// Its killed pixels go on computing, so a picture is right even without demote-to-helper.
inline bool hides_killing(std::string_view driver) {
  return driver.find("llvmpipe Mesa 25.0.") != std::string_view::npos;
}

}  // namespace shadestep::test
