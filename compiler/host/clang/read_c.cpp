#include "compiler/host/clang/read_c.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "compiler/host/clang/records.h"
#include "compiler/host/clang/unit.h"
#include "compiler/host/clang/words.h"

namespace shadestep::clang {
namespace {

// What a piece of a program takes for granted: the standard headers, glm, and common short names.

struct Prelude {
  std::string text;
  std::vector<std::string> assumptions;
};

constexpr std::string_view standard_headers = R"(
#include <stddef.h>
#include <stdint.h>
#ifndef __cplusplus
#include <stdalign.h>
#include <stdbool.h>
#elif __has_include(<array>)
#include <array>
#include <cstddef>
#include <cstdint>
#endif
)";

// Laid out as glm's types are by default. It need not be installed.
constexpr std::string_view glm_templates = R"(
namespace glm {
enum qualifier { packed_highp, aligned_highp, highp = 0, mediump = 0, lowp = 0, defaultp = 0 };
template <int N, class T, qualifier Q = defaultp>
struct alignas(sizeof(T) * (Q == packed_highp ? 1 : N == 3 ? 4 : N)) vec {
  T lanes[N];
  vec() = default;
  template <class... A> constexpr vec(A...) : lanes{} {}
};
template <int C, int R, class T, qualifier Q = defaultp>
struct mat {
  vec<R, T, Q> columns[C];
  mat() = default;
  template <class... A> constexpr mat(A...) : columns{} {}
};
)";

using Aliases = std::map<std::string, std::string>;

Aliases glm_aliases() {
  const Aliases scalars{{"", "float"},       {"f", "float"},   {"f32", "float"},
                        {"d", "double"},     {"i", "int32_t"}, {"i32", "int32_t"},
                        {"u", "uint32_t"},   {"b", "bool"},    {"u32", "uint32_t"},
                        {"u16", "uint16_t"}, {"u8", "uint8_t"}};
  Aliases aliases{{"quat", "vec<4, float>"}, {"uint", "uint32_t"}};
  for (const auto& [prefix, scalar] : scalars) {
    for (const auto& [kind, qualifier] : Aliases{{"", "highp"}, {"aligned_", "aligned_highp"}}) {
      for (int n = 2; n <= 4; ++n) {
        const std::string rest = fmt::format("{}, {}, {}>", n, scalar, qualifier);
        aliases[fmt::format("{}{}vec{}", kind, prefix, n)] = "vec<" + rest;
        aliases[fmt::format("{}{}mat{}", kind, prefix, n)] = fmt::format("mat<{}, {}", n, rest);
        for (int columns = 2; columns <= 4; ++columns) {
          aliases[fmt::format("{}{}mat{}x{}", kind, prefix, columns, n)] =
              fmt::format("mat<{}, {}", columns, rest);
        }
      }
    }
  }
  return aliases;
}

Aliases scalar_aliases() {
  Aliases aliases{{"half", "_Float16"}, {"f16", "_Float16"},      {"float16_t", "_Float16"},
                  {"f32", "float"},     {"float32_t", "float"},   {"GLfloat", "float"},
                  {"f64", "double"},    {"GLint", "int32_t"},     {"GLuint", "uint32_t"},
                  {"uint", "uint32_t"}, {"VkBool32", "uint32_t"}, {"byte", "uint8_t"}};
  for (const int bits : {8, 16, 32, 64}) {
    aliases[fmt::format("i{}", bits)] = fmt::format("int{}_t", bits);
    aliases[fmt::format("u{}", bits)] = fmt::format("uint{}_t", bits);
  }
  return aliases;
}

// A bare `vec3` is not taken for glm's where a header that is missing could be its home.
void add_glm(const std::set<std::string>& words, const Unit& unit, Prelude& prelude) {
  const bool may_be_bare = std::ranges::all_of(
      unit.missing_headers(), [](const std::string& header) { return header.starts_with("glm/"); });
  std::string outside;
  std::vector<std::string> assumed;
  prelude.text += glm_templates;
  for (const auto& [name, type] : glm_aliases()) {
    prelude.text += fmt::format("using {} = {};\n", name, type);
    if (may_be_bare && words.contains(name) && !unit.declares(name) && name != "uint") {
      outside += fmt::format("using glm::{};\n", name);
      assumed.push_back(name);
    }
  }
  prelude.text += "}\n" + outside;
  if (!assumed.empty() && !words.contains("glm")) {
    prelude.assumptions.push_back(assumed_from("glm", assumed));
  }
}

// Declares what `text` uses and `unit`, which is that text alone, does not declare.
Prelude prelude_for(const UnitText& text, const Unit& unit) {
  const std::vector<std::string> all = words_of(text.text);
  const std::set<std::string> words(all.begin(), all.end());
  Prelude prelude{std::string(standard_headers)};
  for (const auto& [name, type] : scalar_aliases()) {
    if (words.contains(name) && !unit.declares(name)) {
      prelude.text += fmt::format("typedef {} {};\n", type, name);
    }
  }
  const bool wants_aligned = std::ranges::any_of(words, [](const std::string& word) {
    return word.starts_with("::aligned_") || word.starts_with("aligned_");
  });
  if (!unit.declares("GLM_VERSION")) {
    if (text.language == CLanguage::cpp && !unit.declares("GLM_FORCE_DEFAULT_ALIGNED_GENTYPES")) {
      add_glm(words, unit, prelude);
    }
  } else if (wants_aligned && !unit.declares("GLM_FORCE_INTRINSICS")) {
    prelude.text += "#define GLM_FORCE_INTRINSICS\n";
    prelude.assumptions.emplace_back(
        "This takes GLM_FORCE_INTRINSICS to be defined, since glm has no aligned types without.");
  }
  return prelude;
}

// One to lay out a template, and one more for what it inherits.
constexpr int most_rounds_of_questions = 2;

// The text as it is, if that compiles. Otherwise as C, if that does, or else behind a prelude.
Unit parse(UnitText& text, const Flags& flags, std::vector<std::string>& assumptions) {
  Unit alone(text, flags);
  if (!alone.has_errors()) {
    return alone;
  }
  if (!flags.language) {
    UnitText as_c = text;
    as_c.language = CLanguage::c;
    if (Unit unit(as_c, flags); !unit.has_errors()) {
      text = as_c;
      return unit;
    }
  }
  Prelude prelude = prelude_for(text, alone);
  text.prelude = std::move(prelude.text);
  assumptions = std::move(prelude.assumptions);
  return {text, flags};
}

}  // namespace

Outcome<Host> read_c(const HostSource& source) {
  const Outcome<Flags> flags = flags_for(source);
  if (!flags) {
    return flags.failure();
  }
  UnitText text{.path = std::filesystem::absolute(source.path.empty() ? "pasted" : source.path),
                .text = source.text,
                .language = flags->language.value_or(CLanguage::cpp)};
  std::vector<std::string> assumptions;
  Unit unit = parse(text, *flags, assumptions);
  if (!unit.missing_headers().empty()) {
    assumptions.push_back(fmt::format("`{}` was not found. This takes it to change no layout.",
                                      fmt::join(unit.missing_headers(), "` or `")));
  }
  if (!flags->database.empty()) {
    assumptions.push_back(fmt::format("The compiler's flags are from `{}`.", flags->database));
  }

  Questions questions;
  Host host = read_records(unit, questions);
  for (int round = 0; round < most_rounds_of_questions && text.epilogue != epilogue_for(questions);
       ++round) {
    text.epilogue = epilogue_for(questions);
    Unit asked(text, *flags);
    host = read_records(asked, questions);
  }
  host.assumptions = std::move(assumptions);
  return host;
}

}  // namespace shadestep::clang
