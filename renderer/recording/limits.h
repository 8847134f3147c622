// How much a recording may hold, beside recording_bytes_limit.

#pragma once

#include <cstdint>

namespace shadestep::limits {

constexpr uint64_t index_bytes = 64U << 20U;
constexpr uint64_t index_values = 4U << 20U;
// Of calls, buffers, textures or any other list.
constexpr uint64_t index_list = 1U << 17U;
constexpr uint64_t blob_bytes = 512U << 20U;
constexpr uint64_t recorded_source_bytes = 256U << 20U;  // Of all together.
constexpr uint64_t recorded_name_bytes = 200;            // A longer one is cut.

}  // namespace shadestep::limits
