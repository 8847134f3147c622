// The attributes that bear on the layout of a Rust item or field.

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/host/rust/scanner.h"

namespace shadestep::rust {

struct Attributes {
  bool is_c = false;    // `repr(C)` or `repr(transparent)`.
  std::string integer;  // An enum's `repr(u32)`.
  uint32_t packing = 0;
  uint32_t align = 0;  // `repr(align(N))`, or encase's on a field.
  uint64_t size = 0;   // encase's.
  std::vector<ItemPath> derives;
  std::optional<uint64_t> uniform_binding;  // On a field of Bevy's `AsBindGroup`.
  bool is_conditional = false;
};

// It fails on one that could change a layout under #[cfg_attr].
Attributes read_attributes(Scanner& s);
uint64_t read_literal(Scanner& s);

}  // namespace shadestep::rust
