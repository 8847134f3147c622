// Host code that lays structs out as the shader does, and fails to compile if it does not.

#pragma once

#include <span>
#include <string>

#include "compiler/host/types/host_type.h"
#include "compiler/layout/layout.h"
#include "compiler/source/failure.h"

namespace shadestep {

Spellings spellings(StructLanguage);

// A whole file for these structs and those inside them. They must be host-shareable.
Outcome<std::string> generate_host(std::span<const Type> structs, StructLanguage language,
                                   LayoutRules rules = LayoutRules::wgsl);

// One line of a C, C++ or Rust struct.
std::string host_member(StructLanguage language, Layouts& layouts, std::string_view name,
                        Type type);
std::string host_padding(StructLanguage language, std::string_view name, uint64_t bytes);

// The typed-array views of one struct.
std::string typescript_views(Layouts& layouts, Type structure);

}  // namespace shadestep
