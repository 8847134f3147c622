// Lays out a Rust file's structs: by #[repr(C)], or as encase's and Bevy's `ShaderType` writes
// them. It sees one file and no #[cfg], so it refuses a struct that could mean two things.

#pragma once

#include <string_view>

#include "compiler/host/types/host_type.h"
#include "compiler/source/failure.h"

namespace shadestep::rust {

Outcome<Host> read_rust(std::string_view text);

}  // namespace shadestep::rust
