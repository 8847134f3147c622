#include "ui/lessons/line.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compiler/source/suggestion.h"

namespace shadestep::ui::lessons {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view relation_signs = "=!<>";

}  // namespace

Line::Line(const Source& source, Span span) : source_(source), whole_(span), rest_(span) {
  whole_.end = rest_.end =
      span.begin + static_cast<uint32_t>(source.text(span).find_last_not_of(blanks) + 1);
  take(0);
}

std::string_view Line::take(size_t length) {
  taken_ = {rest_.begin,
            rest_.begin + static_cast<uint32_t>(std::min<size_t>(length, rest_.size()))};
  rest_.begin = taken_.end;
  rest_.begin += static_cast<uint32_t>(
      std::min<size_t>(source_.text(rest_).find_first_not_of(blanks), rest_.size()));
  return source_.text(taken_);
}

void Line::refuse(std::string message, std::vector<Label> hints) const {
  if (source_.text(whole_).find("\u00A0") != std::string_view::npos) {
    hints = {{{}, "this line has a no-break space (U+00A0); type a plain one"}};
  }
  throw CompileError(taken_.empty() ? whole_ : taken_, std::move(message), std::move(hints));
}

// A sign needs no spaces around it.
std::string_view Line::word(std::string_view what) {
  const std::string_view text = source_.text(rest_);
  const size_t signs = text.find_first_not_of(relation_signs);
  const std::string_view taken = take(signs != 0 ? signs : text.find_first_of(" \t=!<>"));
  if (taken.empty()) {
    refuse(fmt::format("expected {} at the end of this line", what));
  }
  return taken;
}

size_t Line::one_of(std::string_view what, Spellings choices) {
  const std::string_view name = word(fmt::format("one of {}", fmt::join(choices, ", ")));
  const auto found = std::ranges::find(choices, name);
  if (found == choices.end()) {
    refuse(fmt::format("'{}' is no {}", name, what), suggest_one_of(name, choices));
  }
  return static_cast<size_t>(found - choices.begin());
}

std::string_view Line::rest(std::string_view what) {
  if (take(rest_.size()).empty()) {
    refuse(fmt::format("expected {} at the end of this line", what));
  }
  return source_.text(taken_);
}

std::string_view Line::words(std::string_view what) {
  const std::string_view text = source_.text(rest_);
  if (take(text.substr(0, text.find_first_of(relation_signs)).find_last_not_of(blanks) + 1)
          .empty()) {
    refuse(fmt::format("expected {}", what));
  }
  return source_.text(taken_);
}

Numbers Line::numbers() {
  Numbers all;
  const uint32_t begin = rest_.begin;
  while (all.empty() || (!done() && source_.text(rest_).find_first_of(relation_signs) != 0)) {
    const std::string_view text = take(source_.text(rest_).find_first_of(" \t,=!<>"));
    const auto [end, error] = std::from_chars(text.begin(), text.end(), all.emplace_back());
    if (error != std::errc{} || end != text.end() || !std::isfinite(all.back())) {
      refuse(text.empty() ? "expected a number" : fmt::format("'{}' is no number", text));
    }
    if (source_.text(rest_).starts_with(',')) {
      take(1);
    }
  }
  taken_.begin = begin;
  return all;
}

std::vector<uint32_t> Line::counts(std::string_view what, size_t least, size_t most) {
  const Numbers all = numbers();
  const auto is_count = [](double each) {
    return each >= 0 && each <= UINT32_MAX && each == std::floor(each);
  };
  if (all.size() < least || all.size() > most || !std::ranges::all_of(all, is_count)) {
    refuse(fmt::format("expected {}, as whole numbers", what));
  }
  return {all.begin(), all.end()};
}

void Line::expect_end() {
  if (!done()) {
    const std::string_view extra = take(rest_.size());
    refuse(fmt::format("expected the end of the line, not '{}'", extra));
  }
}

}  // namespace shadestep::ui::lessons
