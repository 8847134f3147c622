// How large an image may be.

#pragma once

#include <cstdint>

namespace shadestep::limits {

constexpr uint32_t image_side = 8192;

}  // namespace shadestep::limits
