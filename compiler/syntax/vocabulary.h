// Every word that means something in WGSL before a shader declares anything.

#pragma once

#include <string_view>
#include <vector>

#include "compiler/builtins/table.h"
#include "compiler/syntax/token.h"
#include "compiler/tree/type.h"

namespace shadestep {

enum class WordMeaning : uint8_t { none, type, function, address_space, access, texel_format };

// What a type's name says by itself. A template list gives the rest.
struct TypeWord {
  TypeKind kind = TypeKind::void_;
  TypeKind scalar = TypeKind::void_;  // Of `vec3f` and the like.
  uint8_t count = 0;                  // Components or columns.
  uint8_t rows = 0;
  TextureKind texture = TextureKind::sampled;
  TextureDimension dimension = TextureDimension::d2;
};

struct KnownWord {
  TokenKind token = TokenKind::identifier;
  WordMeaning meaning = WordMeaning::none;
  uint16_t value = 0;  // The Builtin, AddressSpace, Access or TexelFormat.
  TypeWord type{};
};

// Any other word is an identifier with no meaning.
KnownWord look_up_word(std::string_view text);

// The names of types, functions and enumerants, sorted.
std::vector<std::string_view> predeclared_names();

}  // namespace shadestep
