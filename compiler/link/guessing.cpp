// A flag is worth a try if it guards inactive code that mentions what the first error points at, or
// that lies close to the error.

#include "compiler/link/guessing.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "compiler/link/linking.h"
#include "compiler/syntax/lexer.h"

namespace shadestep::linking {
namespace {

// Each try links the shader again, and a shader with a real mistake pays for them all.
constexpr size_t most_tries = 8;
constexpr uint32_t nearby_bytes = 400;

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (auto begin = std::ranges::find_if(text, may_be_in_word); begin != text.end();) {
    const auto end = std::find_if_not(begin, text.end(), may_be_in_word);
    words.emplace_back(begin, end);
    begin = std::find_if(end, text.end(), may_be_in_word);
  }
  return words;
}

bool mentions(std::string_view text, std::string_view word) {
  for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !may_be_in_word(text[at - 1])) &&
        (end == text.size() || !may_be_in_word(text[end]))) {
      return true;
    }
  }
  return false;
}

bool hides_own_entry_point(const Linked& linked, const LinkEdit& edit) {
  if (edit.kind != LinkEdit::Kind::dropped ||
      edit.span.begin < linked.source->files().back().span.begin) {
    return false;
  }
  const std::string_view code = linked.source->text(edit.span);
  return mentions(code, "@fragment") || mentions(code, "@vertex") || mentions(code, "@compute");
}

// The inactive code with the line before it, where its condition may stand.
std::string_view with_condition(const Source& source, Span dropped) {
  const uint32_t line = source.line_at(dropped.begin).begin;
  return source.text({source.line_at(line == 0 ? 0 : line - 1).begin, dropped.end});
}

// Lower is likelier.
std::optional<uint32_t> rank(const Linked& linked, const LinkEdit& edit, Span error,
                             std::string_view name) {
  const uint32_t distance =
      std::max(edit.span.begin, error.begin) -
      std::min({edit.span.end, error.end, std::max(edit.span.begin, error.begin)});
  if (!name.empty() && mentions(linked.source->text(edit.span), name)) {
    return distance;
  }
  return distance < nearby_bytes ? std::optional(most_bytes + distance) : std::nullopt;
}

}  // namespace

bool may_want_flag(const Linked& linked) {
  const auto hides = [&](const LinkEdit& edit) { return hides_own_entry_point(linked, edit); };
  return !linked.checked.valid || (linked.checked.program.entry_points().empty() &&
                                   std::ranges::any_of(linked.edits, hides));
}

bool hides_mistake(const Linked& linked, const Linked& other) {
  const auto position = [](const Linked& in, uint32_t offset) {
    const Place place = in.source->place(offset);
    return std::tuple(place.file, place.line, place.column);
  };
  return std::ranges::any_of(linked.checked.diagnostics, [&](const Diagnostic& error) {
    const auto at = position(linked, error.span.begin);
    return error.severity == Severity::error &&
           std::ranges::any_of(other.edits, [&](const LinkEdit& edit) {
             return edit.kind == LinkEdit::Kind::dropped &&
                    position(other, edit.span.begin) <= at && at < position(other, edit.span.end);
           });
  });
}

std::vector<std::string> flags_to_try(const Linked& linked) {
  const auto& diagnostics = linked.checked.diagnostics;
  const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  const bool has_error = error != diagnostics.end();
  const auto words = words_in(has_error ? linked.source->text(error->span) : "");
  std::multimap<uint32_t, Span> ranked;
  for (const LinkEdit& edit : linked.edits) {
    if (hides_own_entry_point(linked, edit) && !has_error) {
      ranked.emplace(0, edit.span);
    } else if (edit.kind == LinkEdit::Kind::dropped && has_error) {
      if (const auto place = rank(linked, edit, error->span, words.empty() ? "" : words.back())) {
        ranked.emplace(*place, edit.span);
      }
    }
  }

  std::set<std::string_view> unset;
  for (const UsedDefinition& definition : linked.definitions) {
    if (definition.is_flag && definition.from == UsedDefinition::From::nowhere) {
      unset.insert(definition.name);
    }
  }
  std::vector<std::string> flags;
  for (const auto& [place, dropped] : ranked) {
    for (const std::string_view word : words_in(with_condition(*linked.source, dropped))) {
      if (flags.size() < most_tries && unset.erase(word) > 0) {
        flags.emplace_back(word);
      }
    }
  }
  return flags;
}

}  // namespace shadestep::linking
