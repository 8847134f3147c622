#include "compiler/syntax/vocabulary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <string>
#include <unordered_map>

#include "compiler/syntax/names.h"

namespace shadestep {
namespace {

constexpr std::string_view reserved_words =
    "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await "
    "become cast catch class co_await co_return co_yield coherent column_major common compile "
    "compile_fragment concept const_cast consteval constexpr constinit crate debugger decltype "
    "delete demote demote_to_helper do dynamic_cast enum explicit export extends extern external "
    "fallthrough filter final finally friend from fxgroup get goto groupshared highp impl "
    "implements import inline instanceof interface layout lowp macro macro_rules match mediump "
    "meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation "
    "non_coherent noncoherent noperspective null nullptr of operator package packoffset partition "
    "pass patch pixelfragment precise precision premerge priv protected pub public readonly ref "
    "regardless register reinterpret_cast require resource restrict self set shared sizeof smooth "
    "snorm static static_assert static_cast std subroutine super target template this thread_local "
    "throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use "
    "using varying virtual volatile wgsl where with writeonly yield";

constexpr auto plain_types = std::to_array<std::pair<std::string_view, TypeKind>>({
    {"bool", TypeKind::boolean},
    {"i32", TypeKind::i32},
    {"u32", TypeKind::u32},
    {"f32", TypeKind::f32},
    {"f16", TypeKind::f16},
    {"array", TypeKind::array},
    {"atomic", TypeKind::atomic},
    {"buffer", TypeKind::buffer},
    {"ptr", TypeKind::pointer},
    {"sampler", TypeKind::sampler},
    {"sampler_comparison", TypeKind::comparison_sampler},
});

struct Suffix {
  std::string_view letter;
  TypeKind scalar;
  bool on_matrices;
};
constexpr auto suffixes = std::to_array<Suffix>({{"", TypeKind::void_, true},
                                                 {"f", TypeKind::f32, true},
                                                 {"h", TypeKind::f16, true},
                                                 {"i", TypeKind::i32, false},
                                                 {"u", TypeKind::u32, false}});

class Vocabulary {
 public:
  Vocabulary() {
    add_keywords();
    add_types();
    add_textures();
    add_enumerants();
    for (const std::string_view name : builtin_function_names()) {
      add(name, WordMeaning::function, *find_builtin_function(name));
    }
  }

  const std::unordered_map<std::string_view, KnownWord>& words() const { return words_; }

 private:
  template <typename Enum>
  void add(std::string_view name, WordMeaning meaning, Enum value) {
    words_[name] = {.meaning = meaning, .value = static_cast<uint16_t>(value)};
  }

  void add_type(std::string name, TypeWord type) {
    words_[names_.emplace_back(std::move(name))] = {.meaning = WordMeaning::type, .type = type};
  }

  void add_keywords() {
    for (auto kind = TokenKind::alias; is_word(kind);
         kind = static_cast<TokenKind>(static_cast<uint8_t>(kind) + 1)) {
      words_[spelling(kind)].token = kind;
    }
    for (size_t begin = 0; begin < reserved_words.size();) {
      const size_t end = std::min(reserved_words.find(' ', begin), reserved_words.size());
      words_[reserved_words.substr(begin, end - begin)].token = TokenKind::reserved;
      begin = end + 1;
    }
  }

  void add_types() {
    for (const auto& [name, kind] : plain_types) {
      add_type(std::string(name), {.kind = kind});
    }
    for (const Suffix& suffix : suffixes) {
      for (uint8_t count = 2; count <= 4; ++count) {
        add_type(fmt::format("vec{}{}", count, suffix.letter),
                 {TypeKind::vector, suffix.scalar, count});
        for (uint8_t rows = 2; rows <= 4 && suffix.on_matrices; ++rows) {
          add_type(fmt::format("mat{}x{}{}", count, rows, suffix.letter),
                   {TypeKind::matrix, suffix.scalar, count, rows});
        }
      }
    }
  }

  void add_textures() {
    using enum TextureDimension;
    const auto family = [&](std::string_view prefix, TextureKind kind,
                            std::initializer_list<TextureDimension> dimensions) {
      for (const TextureDimension dimension : dimensions) {
        add_type(fmt::format("texture_{}{}", prefix, spelling(dimension)),
                 {.kind = TypeKind::texture, .texture = kind, .dimension = dimension});
      }
    };
    family("", TextureKind::sampled, {d1, d2, d2_array, d3, cube, cube_array});
    family("multisampled_", TextureKind::multisampled, {d2});
    family("depth_", TextureKind::depth, {d2, d2_array, cube, cube_array});
    family("depth_multisampled_", TextureKind::depth_multisampled, {d2});
    family("storage_", TextureKind::storage, {d1, d2, d2_array, d3});
    add_type("texture_external", {.kind = TypeKind::texture, .texture = TextureKind::external});
  }

  template <typename Enum>
  void add_all(WordMeaning meaning) {
    for (const std::string_view name : spellings(Enum{})) {
      add(name, meaning, *from_spelling<Enum>(name));
    }
  }

  void add_enumerants() {
    add_all<AddressSpace>(WordMeaning::address_space);
    add_all<Access>(WordMeaning::access);
    add_all<TexelFormat>(WordMeaning::texel_format);
    words_.erase(spelling(AddressSpace::handle));
    add("push_constant", WordMeaning::address_space, AddressSpace::immediate);
  }

  std::deque<std::string> names_;
  std::unordered_map<std::string_view, KnownWord> words_;
};

const std::unordered_map<std::string_view, KnownWord>& words() {
  static const Vocabulary vocabulary;
  return vocabulary.words();
}

}  // namespace

KnownWord look_up_word(std::string_view text) {
  const auto found = words().find(text);
  return found == words().end() ? KnownWord{} : found->second;
}

bool is_reserved_name(std::string_view name) { return words().contains(name); }

std::vector<std::string_view> predeclared_names() {
  std::vector<std::string_view> names;
  for (const auto& [name, word] : words()) {
    if (word.meaning != WordMeaning::none) {
      names.push_back(name);
    }
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace shadestep
