#include "compiler/link/preprocessor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "compiler/link/pieces.h"

namespace shadestep::linking {
namespace {

// `hash` is the `#`. It has no name unless a word follows.
Directive directive_at(const MappedText& mapped, uint32_t line_begin, Span hash) {
  const std::string& text = mapped.text();
  std::string content;
  uint32_t at = hash.end;
  uint32_t solid_end = at;
  bool continued = false;
  while (at < text.size()) {
    const Piece piece = piece_at(text, at);
    at = piece.span.end;
    if (piece.kind == PieceKind::line_break && !continued) {
      break;
    }
    continued = piece.text == "\\" || (continued && piece.kind == PieceKind::blank);
    content += piece.is_space() || continued ? " " : piece.text;
    solid_end = piece.is_space() ? solid_end : at;
  }
  const std::string_view words = without_blanks_around(content);
  const Piece first = words.empty() ? Piece{} : piece_at(words, 0);
  return {std::string(first.kind == PieceKind::word ? first.text : ""),
          std::string(without_blanks_around(words.substr(first.text.size()))),
          {line_begin, at},
          mapped.origin({hash.begin, solid_end})};
}

bool opens_chain(std::string_view name) {
  return name == "if" || name == "ifdef" || name == "ifndef";
}

}  // namespace

std::pair<std::string, std::string> Directive::split_name() const {
  const Piece first = rest.empty() ? Piece{} : piece_at(rest, 0);
  if (first.kind != PieceKind::word && first.kind != PieceKind::number) {
    throw DirectiveError(at, fmt::format("'#{}' needs a name", name));
  }
  return {std::string(first.text), rest.substr(first.text.size())};
}

std::vector<Directive> find_directives(const MappedText& text) {
  const std::string_view bytes = text.text();
  std::vector<Directive> directives;
  uint32_t line_begin = 0;
  bool starts_line = true;
  for (size_t at = 0, next_hash = 0; at < bytes.size();) {
    if (at == 0 || at > next_hash) {
      next_hash = bytes.find('#', at);
      if (next_hash == std::string::npos) {
        break;
      }
      if (const uint32_t line = skip_lines(bytes, at, next_hash); line != at) {
        at = line_begin = line;
        starts_line = true;
      }
    }
    const Piece piece = piece_at(bytes, at);
    at = piece.span.end;
    if (starts_line && piece.text == "#") {
      Directive directive = directive_at(text, line_begin, piece.span);
      at = line_begin = directive.line.end;
      if (!directive.name.empty()) {
        directives.push_back(std::move(directive));
      }
    } else if (piece.kind == PieceKind::line_break) {
      line_begin = at;
      starts_line = true;
    } else if (!piece.is_space()) {
      starts_line = false;
      // Further on in the line, only a comment or a quote can change what a later byte means.
      while (at < bytes.size() && bytes[at] != '/' && bytes[at] != '"' &&
             (bytes[at] < '\n' || bytes[at] > '\r')) {
        ++at;
      }
    }
  }
  return directives;
}

// An `#if` with its further branches.
struct Preprocessor::Chain {
  FileSpan opening;
  bool reached = false;  // The code around it is active.
  bool active = false;
  bool taken = false;
  bool had_else = false;
  uint32_t branch_begin = 0;
  std::string facts;  // That decided the last condition to be tested.
};

MappedText Preprocessor::run(const MappedText& text) {
  try {
    read(text);
  } catch (const DirectiveError& error) {
    linking_.error(error.at, error.message);
    return {};
  }
  return std::move(out_);
}

void Preprocessor::read(const MappedText& text) {
  std::vector<Chain> open;
  uint32_t code_begin = 0;
  for (const Directive& directive : find_directives(text)) {
    const bool active = open.empty() || open.back().active;
    if (active) {
      read_code(text, {code_begin, directive.line.begin});
    }
    if (!follow_branch(text, directive, open) && active) {
      read_directive(text, directive);
    }
    code_begin = directive.line.end;
  }
  if (!open.empty()) {
    throw DirectiveError(open.back().opening, "this condition has no '#endif'");
  }
  read_code(text, {code_begin, text.size()});
}

// False for a directive that has nothing to do with branches.
bool Preprocessor::follow_branch(const MappedText& text, Directive directive,
                                 std::vector<Chain>& open) {
  if (opens_chain(directive.name)) {
    open.push_back({.opening = directive.at, .reached = open.empty() || open.back().active});
    enter_branch(directive, open.back());
    return true;
  }
  const std::string name = directive.name;
  if (name.starts_with("el") && opens_chain(name.substr(2))) {
    directive.name = name.substr(2);
  } else if (name == "else" && directive.rest.starts_with("if")) {
    std::tie(directive.name, directive.rest) = directive.split_name();
    directive.rest = std::string(without_blanks_around(directive.rest));
  } else if (name != "else" && name != "endif") {
    return false;
  }
  if (open.empty()) {
    throw DirectiveError(directive.at, fmt::format("this '#{}' has no '#if' before it", name));
  }
  Chain& chain = open.back();
  if (const Span code{chain.branch_begin, directive.line.begin};
      chain.reached && !chain.active && !code.empty()) {
    linking_.note(LinkEdit::Kind::dropped, text.origin(code),
                  fmt::format("Dropped, because {}{}.",
                              chain.taken ? "an earlier branch holds: " : "", chain.facts));
  }
  if (name == "endif") {
    open.pop_back();
  } else if (chain.had_else) {
    throw DirectiveError(directive.at, fmt::format("this '#{}' comes after an '#else'", name));
  } else {
    enter_branch(directive, chain);
  }
  return true;
}

void Preprocessor::enter_branch(const Directive& directive, Chain& chain) {
  chain.had_else = directive.name == "else";
  chain.branch_begin = directive.line.end;
  chain.active = chain.reached && !chain.taken;
  if (chain.active && !chain.had_else) {
    chain.active = directive.name == "if"
                       ? holds(directive)
                       : linking_.test(directive.split_name().first).has_value() ==
                             (directive.name == "ifdef");
    chain.facts = facts_of(directive);
  }
  chain.taken |= chain.active;
}

std::string Preprocessor::facts_of(const Directive& condition) {
  constexpr size_t most_facts = 8;
  constexpr size_t longest_value = 40;
  std::set<std::string_view> named;
  std::vector<std::string> facts;
  for (const Piece& piece : solid_pieces(condition.rest)) {
    const std::string name(piece.text);
    if (piece.kind == PieceKind::word && name != "defined" && name != "true" && name != "false" &&
        named.insert(piece.text).second) {
      const std::optional<std::string> value = linking_.test(name);
      if (facts.size() < most_facts) {
        facts.push_back(fmt::format("{} is {}", name,
                                    !value ? "not defined"
                                    : value->empty() || value->size() > longest_value ? "defined"
                                                                                      : *value));
      }
    }
  }
  return facts.empty() ? "the condition is constant" : fmt::format("{}", fmt::join(facts, " and "));
}

int64_t Preprocessor::evaluate(std::string_view expression, FileSpan at,
                               const ValueOfName& value_of) {
  const Outcome<int64_t> value = evaluate_integer(expression, value_of);
  if (!value) {
    throw DirectiveError(at, "cannot work out this expression: " + value.failure().message());
  }
  return *value;
}

}  // namespace shadestep::linking
