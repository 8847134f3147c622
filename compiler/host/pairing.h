// Which of a host's structs and members stand for which of the shader's.

#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "compiler/host/types/host_type.h"
#include "compiler/source/failure.h"
#include "compiler/tree/type.h"

namespace shadestep {

// These are asked only about a member that the other side lacks. The host's is padding if its name
// begins with an underscore or has a word such as `pad` or `reserved`. The shader might read its
// own, so that name must say nothing else: `pad_end` and `_p0` do not, and `_Color` does.
bool is_host_padding(std::string_view name);
bool is_shader_padding(std::string_view name);

// With the members of its anonymous structs and unions as its own. Of a union it takes the side
// that has most of the members of `structure`, or else the largest.
HostType flattened(const HostType& host, Type structure = {});

// For each member of the shader's struct, the host's, or null. They pair by name, and those that
// are left over by their order.
std::vector<const HostMember*> pair_members(Type structure, const HostType& host);

// The same struct with its members in the shader's order, at their old offsets. One that has no
// pair stays behind the member before it.
HostType in_order_of(Type structure, const HostType& host);

// Whether the host has a vector as that many scalars, such as `float x, y, z;`, from `first` on.
bool spells_out(Type vector, const HostType& host, const HostMember* first);

// What the user has chosen, if anything.
struct StructChoice {
  Type structure;             // The one that is meant, where names do not say.
  std::string host_struct;    // Its counterpart. With this, nothing else is paired.
  std::string how_to_choose;  // It ends a message that asks for a choice.
};

// Those of the file itself, with their scopes, as `host_struct` takes them.
std::vector<std::string> host_struct_names(const Host& host);

using StructPair = std::pair<Type, HostStruct>;
// By name, whatever the case and the underscores, or else by a like name and the same members. If
// none pairs, the struct that is meant, or the only outermost one, is paired with the host's only
// outermost one. It fails if nothing pairs, or if two of the host's fit equally.
Outcome<std::vector<StructPair>> pair_structs(std::span<const Type> structs, const Host& host,
                                              const StructChoice& choice);

}  // namespace shadestep
