// Recordings of versions 1 and 2: an archive of at most one dispatch and one draw, with their code
// and no sources. Version 2 ends with a RecordedLink.

#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "renderer/recording/recording.h"

namespace shadestep {

// `bytes` follow the first line. Throws MalformedArchive.
Recording read_early_version(std::string_view bytes, bool has_link);

// FNV-1a, which those versions end with, and which RecordedLink has.
uint64_t early_checksum(std::span<const uint8_t> bytes);

}  // namespace shadestep
