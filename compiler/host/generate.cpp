#include "compiler/host/generate.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <string_view>
#include <unordered_set>

namespace shadestep {
namespace {

// Each list has a space on both sides of every word.
constexpr std::string_view c_words =
    " alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class "
    "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit "
    "continue decltype default delete do double dynamic_cast else enum errno explicit export "
    "extern false float for friend goto i386 if inline int linux long mutable namespace new "
    "noexcept not not_eq NDEBUG NULL nullptr offsetof operator or or_eq private protected public "
    "register reinterpret_cast requires restrict return short signed sizeof static static_assert "
    "static_cast std struct switch template this thread_local throw true try typedef typeid "
    "typename typeof typeof_unqual union unix unsigned using virtual void volatile while xor "
    "xor_eq char8_t char16_t char32_t max_align_t nullptr_t ptrdiff_t size_t wchar_t ";
constexpr auto limit_prefixes = std::to_array<std::string_view>(
    {"INT", "UINT", "PTRDIFF", "SIG_ATOMIC", "SIZE", "WCHAR", "WINT"});
constexpr std::string_view rust_words =
    " abstract as async await become box break const continue core crate do dyn else enum extern "
    "f32 false final fn for gen i32 if impl in let loop macro match mod move mut override priv "
    "pub ref return self Self static struct super trait true try type typeof u16 u32 u8 union "
    "unsafe unsized use usize virtual where while yield ";

bool lists(std::string_view words, std::string_view name) {
  return words.find(fmt::format(" {} ", name)) != std::string_view::npos;
}

// The standard headers' types and limits, and the compiler's own names.
bool is_reserved_in_c(std::string_view name) {
  const bool is_integer_type =
      (name.starts_with("int") || name.starts_with("uint")) && name.ends_with("_t");
  const bool is_limit = (name.ends_with("_MAX") || name.ends_with("_MIN") ||
                         name.ends_with("_WIDTH") || name.ends_with("_C")) &&
                        std::ranges::any_of(limit_prefixes, [&](std::string_view prefix) {
                          return name.starts_with(prefix);
                        });
  const bool is_internal =
      name.size() > 1 && name[0] == '_' && std::isupper(static_cast<unsigned char>(name[1])) != 0;
  return lists(c_words, name) || is_integer_type || is_limit || is_internal;
}

// The name itself, unless it is a keyword or means something in the generated file. Different names
// stay different.
// `int` becomes `int_`, so `int_` has to become `int__`.
std::string host_name(StructLanguage language, std::string_view name) {
  const std::string_view stem = name.substr(0, name.find_last_not_of('_') + 1);
  const bool clashes =
      language == StructLanguage::rust ? lists(rust_words, stem) : is_reserved_in_c(stem);
  return std::string(name) + (clashes ? "_" : "");
}

// How a language spells the pieces of a file. `{0}` is always the struct's name.
struct FileTemplate {
  std::string_view prologue;
  std::string_view open;
  std::string_view member;
  std::string_view close;
  std::string_view offset_assertion;
  std::string_view size_assertion;
  std::string_view constant;
  std::array<std::string_view, 5> scalars;  // i32, u32, f32, the bits of an f16, a byte.
};

const FileTemplate& syntax_of(StructLanguage language) {
  static constexpr auto all = std::to_array<FileTemplate>({
      {"#pragma once\n\n#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n",
       "typedef struct {0} {{\n",
       "  {}",
       "}} {0};\n",
       "static_assert(offsetof({0}, {1}) == {2}, \"offset\");\n",
       "static_assert(sizeof({0}) == {1}, \"size\");\n",
       "enum {{ {0}_{1} = {2} }};\n",
       {"int32_t", "uint32_t", "float", "uint16_t", "uint8_t"}},
      {"#pragma once\n\n#include <cstddef>\n#include <cstdint>\n",
       "struct {0} {{\n",
       "  {}",
       "}};\n",
       "static_assert(offsetof({0}, {1}) == {2});\n",
       "static_assert(sizeof({0}) == {1});\n",
       "inline constexpr std::size_t {0}_{1} = {2};\n",
       {"std::int32_t", "std::uint32_t", "float", "std::uint16_t", "std::uint8_t"}},
      {"// The assertions need Rust 1.77 or later.\n",
       "#[repr(C)]\n#[derive(Clone, Copy, Debug)]\n"
       "#[allow(non_snake_case, non_camel_case_types)]\npub struct {0} {{\n",
       "    pub {}",
       "}}\n",
       "const _: () = assert!(core::mem::offset_of!({0}, {1}) == {2});\n",
       "const _: () = assert!(core::mem::size_of::<{0}>() == {1});\n",
       "#[allow(non_upper_case_globals)]\npub const {0}_{1}: usize = {2};\n",
       {"i32", "u32", "f32", "u16", "u8"}},
  });
  return all[static_cast<size_t>(language)];
}

std::string declare(StructLanguage language, std::string_view name, std::string base,
                    const std::vector<uint64_t>& extents) {
  if (language == StructLanguage::rust) {
    for (size_t i = extents.size(); i-- > 0;) {
      base = fmt::format("[{}; {}]", base, extents[i]);
    }
    return fmt::format("{}: {},", name, base);
  }
  std::string line = fmt::format("{} {}", base, name);
  for (const uint64_t extent : extents) {
    line += extent == 0 ? "[]" : fmt::format("[{}]", extent);
  }
  return line + ";";
}

void add_with_nested(Type type, std::unordered_set<Type>& seen, std::vector<Type>& order) {
  const Type inner = type.scalar();
  if (inner.is(TypeKind::structure) && seen.insert(inner).second) {
    for (const Member& member : inner.members()) {
      add_with_nested(member.type, seen, order);
    }
    order.push_back(inner);
  }
}

class StructWriter {
 public:
  StructWriter(StructLanguage language, Layouts& layouts, Type structure)
      : language_(language),
        syntax_(syntax_of(language)),
        layouts_(layouts),
        structure_(structure),
        name_(host_name(language, structure.name())) {}

  // A runtime-sized array is left out, and constants say where it goes.
  std::string write() {
    const Layout& layout = layouts_.of(structure_);
    const Type array = find_runtime_array(structure_).array;
    Layouts plain(LayoutRules::c);
    uint32_t align = 1;
    for (uint32_t i = 0; i < structure_.count() - (array ? 1 : 0); ++i) {
      add_member(structure_.members()[i], layout.members[i].offset);
      align = std::max(align, plain.of(structure_.part(i)).align);
    }
    const uint64_t size = array ? round_up(layout.members.back().offset, align) : layout.size;
    pad_to(size);
    std::string text;
    if (size != 0) {
      text = fmt::format(fmt::runtime(syntax_.open), name_) + members_ +
             fmt::format(fmt::runtime(syntax_.close), name_) + assertions_ +
             fmt::format(fmt::runtime(syntax_.size_assertion), name_, size);
    }
    if (array) {
      const std::string member(structure_.members().back().name);
      text +=
          fmt::format("// The elements of {}.{}: {}\n", structure_.name(), member, array.name());
      text += fmt::format(fmt::runtime(syntax_.constant), name_, member + "_offset",
                          layout.members.back().offset);
      text += fmt::format(fmt::runtime(syntax_.constant), name_, member + "_stride",
                          layouts_.of(array).stride);
    }
    return text;
  }

 private:
  void pad_to(uint64_t offset) {
    if (end_ < offset) {
      std::string name;
      do {
        name = fmt::format("_pad{}", pads_++);
      } while (structure_.find_member(name));
      members_ +=
          fmt::format(fmt::runtime(syntax_.member), host_padding(language_, name, offset - end_)) +
          "\n";
    }
  }

  void add_member(const Member& member, uint64_t offset) {
    pad_to(offset);
    const std::string name = host_name(language_, member.name);
    members_ += fmt::format(fmt::runtime(syntax_.member),
                            host_member(language_, layouts_, name, member.type));
    members_ += fmt::format("  // {}\n", member.type.name());
    assertions_ += fmt::format(fmt::runtime(syntax_.offset_assertion), name_, name, offset);
    end_ = offset + layouts_.of(member.type).size;
  }

  StructLanguage language_;
  const FileTemplate& syntax_;
  Layouts& layouts_;
  Type structure_;
  std::string name_;
  std::string members_;
  std::string assertions_;
  uint64_t end_ = 0;
  uint32_t pads_ = 0;
};

}  // namespace

Spellings spellings(StructLanguage) {
  static constexpr auto names = std::to_array<std::string_view>({"c", "cpp", "rust", "ts"});
  return names;
}

// An element or column that is padded gets unused lanes, so that its stride is right.
std::string host_member(StructLanguage language, Layouts& layouts, std::string_view name,
                        Type type) {
  std::vector<uint64_t> extents;
  uint64_t room = layouts.of(type).size;
  for (; type.is(TypeKind::array) || type.is(TypeKind::matrix); type = type.element()) {
    extents.push_back(type.count());
    room = layouts.of(type).stride;
  }
  if (type.is(TypeKind::structure)) {
    return declare(
        language, name,
        (language == StructLanguage::rust ? "" : "struct ") + host_name(language, type.name()),
        extents);
  }
  const Type scalar = type.is_scalar() ? type : type.element();
  if (room != scalar.size()) {
    extents.push_back(room / scalar.size());
  }
  const size_t index = scalar.is(TypeKind::i32)   ? 0
                       : scalar.is(TypeKind::f32) ? 2
                       : scalar.is(TypeKind::f16) ? 3
                                                  : 1;
  return declare(language, name, std::string(syntax_of(language).scalars[index]), extents);
}

std::string host_padding(StructLanguage language, std::string_view name, uint64_t bytes) {
  return declare(language, name, std::string(syntax_of(language).scalars.back()), {bytes});
}

Outcome<std::string> generate_host(std::span<const Type> structs, StructLanguage language,
                                   LayoutRules rules) {
  if (rules == LayoutRules::scalar || rules == LayoutRules::hlsl_cbuffer) {
    return Failure(FailureKind::unsupported,
                   fmt::format("under the {} rules a member can lie in the tail of the one before, "
                               "which a host's struct cannot say",
                               spelling(rules)));
  }
  if (structs.empty()) {
    return Failure(FailureKind::usage, "there is no struct that a host could share");
  }
  std::unordered_set<Type> seen;
  std::vector<Type> order;
  for (const Type structure : structs) {
    if (!structure.has(TypeTrait::host_shareable)) {
      return Failure(FailureKind::usage,
                     fmt::format("'{}' holds a bool, so no host can share it", structure.name()));
    }
    add_with_nested(structure, seen, order);
  }
  Layouts layouts(rules);
  std::string text =
      fmt::format("// Generated by Shadestep, by the {} layout rules.\n", spelling(rules));
  text += language == StructLanguage::ts ? "" : syntax_of(language).prologue;
  for (const Type structure : order) {
    text += "\n";
    text += language == StructLanguage::ts ? typescript_views(layouts, structure)
                                           : StructWriter(language, layouts, structure).write();
  }
  return text;
}

}  // namespace shadestep
