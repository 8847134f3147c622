// Which of a host's structs and members stand for which of the shader's.

#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "compiler/host/host_type.h"
#include "compiler/source/failure.h"
#include "compiler/tree/type.h"

namespace shadestep {

// `pad`, `_padding2`, `reserved`, `unused`, or any name that begins with an underscore.
bool is_padding_name(std::string_view name);

// For each member of the shader's struct, the host's, or null. They pair by name, and those that
// are left over by their order.
std::vector<const HostMember*> pair_members(Type structure, const HostType& host);

// The same struct with its members in the shader's order, at their old offsets. One that has no
// pair stays behind the member before it.
HostType in_order_of(Type structure, const HostType& host);

// Whether the host has a vector as that many scalars, such as `float x, y, z;`, from `first` on.
bool spells_out(Type vector, const HostType& host, const HostMember* first);

using StructPair = std::pair<Type, const HostType*>;
// By the rules that `match_host` gives. `meant` and `host_struct` are the user's choices, if any.
Outcome<std::vector<StructPair>> pair_structs(std::span<const Type> structs, const HostTypes& host,
                                              Type meant, std::string_view host_struct);

}  // namespace shadestep
