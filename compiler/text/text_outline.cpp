#include "compiler/text/text_outline.h"

#include <algorithm>

#include "compiler/text/safe_names.h"

namespace shadestep {

TextOutline::TextOutline(std::string_view text) {
  uint32_t head = 0;
  while (!text.empty()) {
    const auto number = static_cast<uint32_t>(lines_.size());
    const std::string_view line = lines_.emplace_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    head = line.empty() || line.find_first_of(" {}#") == 0 ? head : number;
    heads_.push_back(head);
    for (const std::string_view word : words_in(line)) {
      if (std::vector<uint32_t>& lines = uses_[word]; lines.empty() || lines.back() != number) {
        lines.push_back(number);
      }
    }
  }
}

std::span<const uint32_t> TextOutline::lines_with(std::string_view word) const {
  const auto found = uses_.find(word);
  return found == uses_.end() ? std::span<const uint32_t>() : found->second;
}

TextLine TextOutline::declaration_of(std::string_view word) const {
  const std::span<const uint32_t> lines = lines_with(word);
  const auto found =
      std::ranges::find_if(lines, [&](uint32_t line) { return !lines_[line].starts_with(' '); });
  return found == lines.end() ? TextLine() : *found;
}

TextLine TextOutline::first_under(TextLine head, std::string_view word) const {
  const std::span<const uint32_t> lines = lines_with(word);
  const auto found = head ? std::ranges::lower_bound(lines, *head) : lines.end();
  return found == lines.end() || heads_[*found] != head ? TextLine() : *found;
}

std::string_view TextOutline::quote(TextLine line, std::string_view word, std::string_view open,
                                    std::string_view close) const {
  const std::string_view text = text_of(line);
  const size_t begin = text.find(open, text.find(word));
  const size_t end =
      begin == std::string_view::npos ? begin : text.find(close, begin + open.size());
  return end == std::string_view::npos ? "" : text.substr(begin, end + close.size() - begin);
}

}  // namespace shadestep
