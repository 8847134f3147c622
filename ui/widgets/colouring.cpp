// WGSL has the compiler's own lexer; the targets' languages are only ever read
// here, so their words are told apart by shape.

#include "ui/widgets/colouring.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace shadestep::ui {
namespace {

constexpr uint32_t part_size = 4096;

// In the order of TokenClass.
constexpr std::array wgsl_inks{Ink::plain,       Ink::keyword, Ink::type,      Ink::function,
                               Ink::function,    Ink::number,  Ink::attribute, Ink::comment,
                               Ink::punctuation, Ink::plain};

constexpr std::string_view c_keywords =
    " break buffer case cbuffer const constant continue default demote device discard do else flat"
    " for fragment groupshared if in inline inout kernel layout namespace nointerpolation out"
    " packoffset readonly register return row_major shared static struct switch template thread"
    " threadgroup typename uniform using vertex while writeonly ";

// With any digits and `x` taken off their ends.
constexpr std::string_view c_types =
    " bool bvec float half int ivec mat uint uvec vec void short ushort char sampler packed_float ";

bool listed(std::string_view list, std::string_view word) {
  return list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

bool is_digit(char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0; }
bool in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

Ink c_word(std::string_view word, std::string_view after) {
  if (word == "true" || word == "false") {
    return Ink::number;
  }
  if (listed(c_keywords, word)) {
    return Ink::keyword;
  }
  if (listed(c_types, word.substr(0, word.find_last_not_of("234x") + 1))) {
    return Ink::type;
  }
  if (after.starts_with('(')) {
    return Ink::function;
  }
  const bool declares = after.size() > 1 && after[0] == ' ' && in_word(after[1]);
  return declares ? Ink::type : Ink::plain;
}

Ink spirv_word(std::string_view word) {
  if (word.starts_with("OpType")) {
    return Ink::type;
  }
  return word.starts_with("Op") ? Ink::keyword : Ink::attribute;
}

struct InkedRun {
  size_t length = 1;
  Ink ink = Ink::punctuation;
};

InkedRun next_token(std::string_view rest, Language language) {
  const bool spirv = language == Language::spirv;
  const auto until = [&](char end, size_t extra) {
    return std::min(std::min(rest.find(end, 1), rest.size()) + extra, rest.size());
  };
  const auto run = [&](auto belongs) {
    return static_cast<size_t>(std::find_if_not(rest.begin() + 1, rest.end(), belongs) -
                               rest.begin());
  };
  if (rest.starts_with(spirv ? ";" : "//")) {
    return {until('\n', 0), Ink::comment};
  }
  if (rest[0] == '#' || rest[0] == '"') {
    return {rest[0] == '#' ? until('\n', 0) : until('"', 1), Ink::attribute};
  }
  if (is_digit(rest[0])) {
    return {run([](char c) { return in_word(c) || c == '.'; }), Ink::number};
  }
  if (spirv && rest[0] == '%') {
    return {run(in_word), rest.size() > 1 && is_digit(rest[1]) ? Ink::function : Ink::plain};
  }
  if (in_word(rest[0])) {
    const std::string_view word = rest.substr(0, run(in_word));
    return {word.size(), spirv ? spirv_word(word) : c_word(word, rest.substr(word.size()))};
  }
  return {};
}

// `#import` and its like, which only linking reads.
void colour_directives(std::string_view text, std::span<Ink> inks) {
  for (size_t at = text.find('#'); at != std::string_view::npos; at = text.find('#', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    const auto length = std::ranges::find_if_not(rest, in_word) - rest.begin();
    if (length > 0 && inks[at] != Ink::comment) {
      std::fill_n(&inks[at], length + 1, Ink::keyword);
    }
  }
}

}  // namespace

Colouring::Colouring(std::string_view text, Language language) : inks_(text.size(), Ink::plain) {
  if (language == Language::wgsl) {
    outline_ = outline_wgsl(text, part_size);
    coloured_.resize(outline_.parts.size());
    return;
  }
  for (size_t at = 0; language != Language::plain && at < text.size();) {
    const InkedRun token = next_token(text.substr(at), language);
    std::fill_n(&inks_[at], token.length, token.ink);
    at += token.length;
  }
}

std::span<const Ink> Colouring::inks(std::string_view text, Span span) const {
  const std::vector<Span>& parts = outline_.parts;
  for (auto part = std::ranges::upper_bound(parts, span.begin, {}, &Span::end);
       part != parts.end() && part->begin < span.end; ++part) {
    if (const auto index = static_cast<size_t>(part - parts.begin()); !coloured_[index]) {
      coloured_[index] = true;
      for (const Highlight& token :
           highlight_wgsl(text.substr(part->begin, part->size()), outline_)) {
        std::fill_n(inks_.begin() + part->begin + token.span.begin, token.span.size(),
                    wgsl_inks[static_cast<size_t>(token.kind)]);
      }
      colour_directives(text.substr(part->begin, part->size()),
                        std::span(inks_).subspan(part->begin, part->size()));
    }
  }
  return std::span(inks_).subspan(span.begin, span.size());
}

}  // namespace shadestep::ui
