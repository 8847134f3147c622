// The edits that all three text languages have.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "compiler/text/language_edits.h"

namespace shadestep {
namespace {

std::string why_renamed(ChosenName::Obstacle obstacle, bool is_type, std::string_view language) {
  switch (obstacle) {
    case ChosenName::Obstacle::spelling:
      return fmt::format(
          "{}'s names are ASCII, with no `__` and none of the prefixes that it keeps", language);
    case ChosenName::Obstacle::keyword:
      return fmt::format("{} reserves that word", language);
    case ChosenName::Obstacle::library:
      return fmt::format("{}'s library has that name", language);
    case ChosenName::Obstacle::taken:
      return "the text needs that word for something else";
    case ChosenName::Obstacle::none:
      break;
  }
  return is_type ? "a struct is declared once for each layout that it has"
                 : "SPIR-V has no scopes, and another declaration came first with that name";
}

TextLine declaring_line(const EditFinder& finder, Nameable named) {
  const TextOutline& outline = finder.outline();
  const std::string& word = finder.word(named);
  if (named.member) {
    return outline.first_under(outline.declaration_of(finder.word({named.id})), word);
  }
  const Node origin = finder.origin(named);
  const bool is_global =
      origin.is(Kind::function | Kind::structure | Kind::struct_member) ||
      (origin.is(Kind::var) && Variable{origin}.space() != AddressSpace::function);
  const TextLine global = is_global ? outline.declaration_of(word) : TextLine();
  return global ? global
                : outline.first_under(
                      is_global ? finder.entry().head : finder.head_around(named.id), word);
}

void find_renamed_names(EditFinder& finder, std::string_view language) {
  for (const auto& [named, given] : finder.given_names()) {
    const ChosenName name = finder.final_name(finder.word(named));
    if (name.text == given.text || named.id == finder.entry().id || !finder.origin(named) ||
        finder.compiler().has_decoration(named.id, spv::DecorationBuiltIn)) {
      continue;
    }
    const bool is_type = finder.ir().ids[named.id].get_type() == spirv_cross::TypeType;
    finder.add("name", named, {declaring_line(finder, named)},
               fmt::format("`{}` was `{}`: {}.", name.text, given.text,
                           why_renamed(name.obstacle, is_type, language)));
  }
}

void find_pointer_parameters(EditFinder& finder, std::string_view language) {
  for (const ModuleFunction& function : finder.functions()) {
    for (const uint32_t id : function.parameters) {
      const Node origin = finder.origin({id});
      if (!origin || !origin.is(Kind::parameter) || !origin.type().is(TypeKind::pointer)) {
        continue;
      }
      finder.add("pointer", {id}, {function.head},
                 fmt::format("`{}` was a pointer. {}", finder.spelled(finder.word({id})),
                             language == "MSL"
                                 ? "It is a reference here, which must name its address space."
                                 : fmt::format("{} has none, so the value is copied in, and back "
                                               "out if the function writes it.",
                                               language)));
    }
  }
}

std::vector<TextLine> statements_among(const EditFinder& finder, std::span<const uint32_t> lines) {
  std::vector<TextLine> statements;
  std::ranges::copy_if(lines, std::back_inserter(statements),
                       [&](uint32_t line) { return finder.is_statement(line); });
  return statements;
}

bool is_temporary(std::string_view word) {
  return word.size() > 1 && word[0] == '_' &&
         word.find_first_not_of("0123456789", 1) == std::string_view::npos;
}

// Its helpers begin with `spv`, which no name of the shader's is allowed to.
void find_own_words(EditFinder& finder, std::string_view language) {
  std::map<std::string_view, std::vector<TextLine>> helpers;
  std::map<uint32_t, std::string_view> temporaries;
  for (const auto& [word, lines] : finder.outline().uses()) {
    if (word.starts_with("spv") && finder.outline().declaration_of(word)) {
      helpers[word] = statements_among(finder, lines);
    } else if (is_temporary(word) && finder.is_statement(lines.front())) {
      temporaries.try_emplace(lines.front(), word);
    }
  }
  for (auto& [word, lines] : helpers) {
    if (!lines.empty()) {
      lines.push_back(finder.outline().declaration_of(word));
      finder.add("helper", {}, lines,
                 word == "spvUnsafeArray"
                     ? "`spvUnsafeArray` wraps an array in a struct, because a C array cannot be "
                       "assigned, passed or returned."
                     : fmt::format("`{}` is SPIRV-Cross's own, for what {} has no single "
                                   "expression for.",
                                   word, language));
    }
  }
  if (!temporaries.empty()) {
    std::vector<TextLine> lines;
    lines.reserve(temporaries.size());
    for (const auto& [line, word] : temporaries) {
      lines.emplace_back(line);
    }
    finder.add("temporary", {}, lines,
               fmt::format("`{}` is the SPIR-V id of a value with no name. It gets a variable if "
                           "it is used twice, or cannot be written inside an expression.",
                           temporaries.begin()->second));
  }
}

}  // namespace

void find_shared_edits(EditFinder& finder, std::string_view language,
                       std::span<const Idiom> idioms) {
  find_renamed_names(finder, language);
  find_pointer_parameters(finder, language);
  find_own_words(finder, language);
  for (const Idiom& idiom : idioms) {
    for (const TextLine line : statements_among(finder, finder.outline().lines_with(idiom.word))) {
      finder.add(idiom.topic, {}, {line}, fmt::format("`{}` {}", idiom.word, idiom.why));
    }
  }
}

// SPIRV-Cross declares only one of several structs that have the same name and members.
std::vector<uint32_t> declared_structs(const EditFinder& finder) {
  std::vector<uint32_t> ids;
  std::unordered_set<std::string_view> words;
  for (const auto& [named, given] : finder.given_names()) {
    if (named.member == 0U && finder.outline().declaration_of(finder.word({named.id})) &&
        finder.compiler().has_member_decoration(named.id, 0, spv::DecorationOffset) &&
        words.insert(finder.word({named.id})).second) {
      ids.push_back(named.id);
    }
  }
  return ids;
}

std::string_view widening_of(const EditFinder& finder, const ModuleVariable& varying) {
  const Node origin = finder.origin({varying.id});
  return !varying.builtin && origin && origin.type() && origin.type().scalar().is(TypeKind::f16)
             ? " It crosses as 32-bit floats, since few devices take `f16` between stages."
             : "";
}

}  // namespace shadestep
