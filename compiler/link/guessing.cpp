// A flag is worth a try if it guards inactive code that mentions what the first error points at, or
// that lies close to the error. It is kept if that error goes while its code stays active.

#include "compiler/link/guessing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include "compiler/syntax/lexer.h"

namespace shadestep::linking {
namespace {

// Each try links the shader again, and a shader with a real mistake pays for them.
constexpr size_t most_tries_for_error = 4;
constexpr size_t most_tries = 12;
constexpr size_t most_guessed_bytes = 2U << 20U;
constexpr size_t most_conditions = 64;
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

const Diagnostic* first_error_of(const Linked& linked) {
  const auto& diagnostics = linked.checked.diagnostics;
  const auto error = std::ranges::find(diagnostics, Severity::error, &Diagnostic::severity);
  return error == diagnostics.end() ? nullptr : &*error;
}

// The same in every try, whichever files are joined.
auto lasting_position(const Linked& linked, uint32_t offset) {
  const Place place = linked.source->place(offset);
  return std::tuple(place.file, place.line, place.column);
}

bool hides_own_entry_point(const Linked& linked, const LinkEdit& edit) {
  if (edit.kind != LinkEdit::Kind::dropped ||
      edit.span.begin < linked.source->files().back().span.begin) {
    return false;
  }
  const std::string_view code = linked.source->text(edit.span);
  return std::min({code.find("@fragment"), code.find("@vertex"), code.find("@compute")}) !=
         std::string::npos;
}

bool needs_no_flag(const Linked& linked) {
  const auto hides = [&](const LinkEdit& edit) { return hides_own_entry_point(linked, edit); };
  return linked.unsupported ||
         (linked.checked.valid && (!linked.checked.program.entry_points().empty() ||
                                   std::ranges::none_of(linked.edits, hides)));
}

// The best first.
enum class Clue : uint8_t { declares, imports, mentions, none };

Clue clue_in_code(std::string_view code, std::string_view name) {
  Clue clue = Clue::none;
  for (size_t at = code.find(name); at != std::string::npos;
       at = code.find(name, at + name.size())) {
    const std::string_view before = code.substr(0, at);
    const std::string_view after = code.substr(at + name.size());
    if ((!before.empty() && may_be_in_word(before.back())) ||
        (!after.empty() && may_be_in_word(after[0]))) {
      continue;
    }
    const auto follows = [&](const char* word) { return before.ends_with(word); };
    if ((after.starts_with(':') && !after.starts_with("::")) ||
        std::ranges::any_of(std::array{"fn ", "struct ", "const ", "let ", "var ", "alias "},
                            follows)) {
      return Clue::declares;
    }
    clue = Clue::mentions;
  }
  return clue == Clue::mentions && code.find("import ") != std::string::npos ? Clue::imports : clue;
}

// Lower is likelier. Code that is far from the error counts only if it declares or imports the
// name.
std::optional<std::pair<Clue, bool>> rank_for_error(const Source& source, Span dropped,
                                                    const Diagnostic& error,
                                                    std::string_view name) {
  const Clue clue = name.empty() ? Clue::none : clue_in_code(source.text(dropped), name);
  const bool is_far = dropped.begin > error.span.end + nearby_bytes ||
                      error.span.begin > dropped.end + nearby_bytes;
  const bool counts =
      clue < Clue::mentions || (!is_far && (clue == Clue::mentions || error.unknown_name.empty()));
  return counts ? std::optional(std::pair(clue, is_far || clue == Clue::imports)) : std::nullopt;
}

// The directive before the inactive code, if there is one, and that code's first line.
std::string_view condition_of(const Source& source, Span dropped) {
  const Span first = source.line_at(dropped.begin);
  const Span before = source.line_at(first.begin == 0 ? 0 : first.begin - 1);
  const bool has_directive = source.text(before).find('#') != std::string::npos;
  return source.text({has_directive ? before.begin : dropped.begin,
                      std::clamp(first.end, dropped.begin, dropped.end)});
}

std::vector<std::string> flags_to_try(const Linked& linked) {
  const Source& source = *linked.source;
  const Diagnostic* error = first_error_of(linked);
  const auto words = words_in(error != nullptr ? source.text(error->span) : "");
  std::multimap<std::pair<Clue, bool>, Span> ranked;
  for (const LinkEdit& edit : linked.edits) {
    if (error == nullptr && hides_own_entry_point(linked, edit)) {
      ranked.emplace(std::pair(Clue::declares, false), edit.span);
    } else if (error != nullptr && edit.kind == LinkEdit::Kind::dropped) {
      if (const auto rank =
              rank_for_error(source, edit.span, *error, words.empty() ? "" : words.back())) {
        ranked.emplace(*rank, edit.span);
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
  size_t conditions = 0;
  for (auto each = ranked.begin(); each != ranked.end() && conditions++ < most_conditions; ++each) {
    for (const std::string_view word : words_in(condition_of(source, each->second))) {
      if (unset.erase(word) > 0) {
        flags.emplace_back(word);
      }
      if (flags.size() == most_tries_for_error) {
        return flags;
      }
    }
  }
  return flags;
}

// Whether `after` is rid of an error of `before` only because that code is inactive there.
bool hides_mistake(const Linked& before, const Linked& after) {
  std::set<decltype(lasting_position(before, 0))> errors;
  for (const Diagnostic& error : before.checked.diagnostics) {
    if (error.severity == Severity::error) {
      errors.insert(lasting_position(before, error.span.begin));
    }
  }
  return std::ranges::any_of(after.edits, [&](const LinkEdit& edit) {
    const auto next = errors.lower_bound(lasting_position(after, edit.span.begin));
    return edit.kind == LinkEdit::Kind::dropped && next != errors.end() &&
           *next < lasting_position(after, edit.span.end);
  });
}

bool lacks_name(const Linked& linked) {
  const Diagnostic* error = first_error_of(linked);
  return error == nullptr || !linked.wgsl || !error->unknown_name.empty();
}

bool mends_first_error(const Linked& before, const Linked& after) {
  const Diagnostic* error = first_error_of(before);
  if (error == nullptr) {
    return !after.checked.valid || needs_no_flag(after);
  }
  const auto is_same = [&](const Diagnostic& other) {
    return other.message == error->message &&
           lasting_position(after, other.span.begin) == lasting_position(before, error->span.begin);
  };
  return std::ranges::none_of(after.checked.diagnostics, is_same) && !hides_mistake(before, after);
}

// Errors of linking hide all those of the checker.
std::pair<bool, ptrdiff_t> errors_left(const Linked& linked) {
  return {!linked.wgsl && !linked.unsupported,
          std::ranges::count(linked.checked.diagnostics, Severity::error, &Diagnostic::severity)};
}

struct Guess {
  std::vector<std::string> flags;
  Linked linked;
};

class FlagGuesser {
 public:
  explicit FlagGuesser(const LinkWithFlags& link_with) : link_with_(link_with) {}

  // If errors remain, a flag stays only where it declared a missing name. Any other may have
  // changed the user's mistake into something else.
  Guess run() {
    Guess guess{{}, link_with_({})};
    std::optional<Guess> before_doubt;
    while (!needs_no_flag(guess.linked) &&
           guess.linked.source->text().size() < most_guessed_bytes) {
      std::optional<Guess> next = with_one_more(guess);
      if (!next) {
        return std::move(before_doubt ? *before_doubt : guess);
      }
      if (!before_doubt && !lacks_name(guess.linked)) {
        before_doubt = std::move(guess);
      }
      guess = std::move(*next);
    }
    drop_needless(guess);
    return guess;
  }

 private:
  // Of the flags that mend the first error, the one that leaves the fewest.
  std::optional<Guess> with_one_more(const Guess& guess) {
    std::optional<Guess> best;
    for (const std::string& flag : flags_to_try(guess.linked)) {
      if ((best && needs_no_flag(best->linked)) || ++tries_ > most_tries) {
        break;
      }
      Guess tried{guess.flags, {}};
      tried.flags.push_back(flag);
      tried.linked = link_with_(tried.flags);
      if (mends_first_error(guess.linked, tried.linked) &&
          (!best || errors_left(tried.linked) < errors_left(best->linked))) {
        best = std::move(tried);
      }
    }
    return best;
  }

  // A later flag may do an earlier one's work.
  void drop_needless(Guess& guess) const {
    for (size_t i = 0; guess.linked.checked.valid && i + 1 < guess.flags.size();) {
      Guess fewer{guess.flags, {}};
      fewer.flags.erase(fewer.flags.begin() + static_cast<ptrdiff_t>(i));
      fewer.linked = link_with_(fewer.flags);
      if (fewer.linked.checked.valid && needs_no_flag(fewer.linked)) {
        guess = std::move(fewer);
      } else {
        ++i;
      }
    }
  }

  const LinkWithFlags& link_with_;
  size_t tries_ = 0;
};

// Numbers and signs seldom decide which flags are needed, and a search takes many links.
std::optional<Guess> guess_as_before(const LinkWithFlags& link_with, const Linked& earlier) {
  Guess guess;
  for (const UsedDefinition& definition : earlier.definitions) {
    if (definition.from == UsedDefinition::From::guess) {
      guess.flags.push_back(definition.name);
    }
  }
  guess.linked = link_with(guess.flags);
  const bool holds =
      guess.linked.checked.valid && needs_no_flag(guess.linked) &&
      std::ranges::equal(guess.linked.files, earlier.files, [](const auto& now, const auto& then) {
        return has_same_words(*now, *then);
      });
  return holds ? std::optional(std::move(guess)) : std::nullopt;
}

}  // namespace

bool has_same_words(const ShaderFile& one, const ShaderFile& other) {
  NameTable names;
  const auto words_of = [&](const ShaderFile& file) {
    std::vector<Token> tokens = tokenize(file.text, names);
    std::erase_if(tokens, [](const Token& token) { return !is_word(token.kind); });
    return tokens;
  };
  return one.text == other.text ||
         std::ranges::equal(words_of(one), words_of(other), {}, &Token::name, &Token::name);
}

Linked link_and_guess(const LinkWithFlags& link_with, const Linked* earlier) {
  std::optional<Guess> kept =
      earlier != nullptr ? guess_as_before(link_with, *earlier) : std::nullopt;
  Guess guess = kept ? *std::move(kept) : FlagGuesser(link_with).run();
  std::ranges::sort(guess.flags);
  const std::string& path = guess.linked.files.back()->path;
  for (const std::string& flag : guess.flags) {
    guess.linked.checked.diagnostics.push_back(
        {Severity::warning,
         {},
         fmt::format("'{}' is set as a guess, because '{}' does not link without it", flag,
                     path.substr(path.rfind('/') + 1)),
         {{{},
           fmt::format("its switch in the window's Inputs changes that, as do --define {0} and "
                       "--undefine {0}",
                       flag)}}});
  }
  return std::move(guess.linked);
}

}  // namespace shadestep::linking
