// The types that a Rust file does not declare: the language's, the standard library's and glam's.

#pragma once

#include <string>
#include <string_view>

#include "compiler/host/rust/scanner.h"
#include "compiler/host/types/host_type.h"

namespace shadestep::rust {

// Who turns a value into bytes: the compiler, whose bytes are copied, or encase, by WGSL's rules.
enum class Placer : uint8_t { compiler, encase };

// glam itself, or a crate that exports its types as they are.
bool leads_to_glam(std::string_view crate);
bool is_glam_name(std::string_view name);

// Null if the path is not known, or encase cannot write the type.
const HostType* add_known_type(Host& host, const ItemPath& path, Placer placer);
// A count of 0 is for one that has its length when it runs.
HostType array_of(const HostType* element, uint64_t count, std::string name);

}  // namespace shadestep::rust
