#include "ui/text/text_buffer.h"

#include <algorithm>

namespace shadestep::ui {

const CodeText& TextBuffer::code() const {
  if (!code_) {
    // The extra break makes the empty line at the end, where a caret can stand, a line.
    code_.emplace(text_ + "\n", Language::wgsl);
  }
  return *code_;
}

std::string_view TextBuffer::line_break() const {
  const size_t first = text_.find('\n');
  return first != std::string::npos && first > 0 && text_[first - 1] == '\r' ? "\r\n" : "\n";
}

void TextBuffer::set_caret(Caret caret) {
  const auto size = static_cast<uint32_t>(text_.size());
  caret_ = {std::min(caret.anchor, size), std::min(caret.head, size), caret.column};
  typing_ = false;
}

TextBuffer::Revert TextBuffer::splice(Span span, std::string_view text) {
  Revert revert{span.begin, static_cast<uint32_t>(text.size()),
                text_.substr(span.begin, span.size()), caret_};
  text_.replace(span.begin, span.size(), text);
  caret_ = {span.begin + revert.length, span.begin + revert.length};
  code_.reset();
  ++revision_;
  return revert;
}

void TextBuffer::replace(Span span, std::string_view text, bool typing) {
  if (span.empty() && text.empty()) {
    return;
  }
  Revert revert = splice(span, text);
  undone_.clear();
  const bool joins = typing && typing_ && !done_.empty();
  if (joins && span.empty() && done_.back().at + done_.back().length == span.begin) {
    done_.back().length += revert.length;
  } else if (joins && text.empty() && done_.back().length == 0 && done_.back().at == span.end) {
    done_.back().at = span.begin;
    done_.back().text.insert(0, revert.text);
  } else {
    done_.push_back(std::move(revert));
  }
  typing_ = typing;
}

void TextBuffer::replay(std::vector<Revert>& from, std::vector<Revert>& to) {
  if (!from.empty()) {
    const Revert& revert = from.back();
    to.push_back(splice({revert.at, revert.at + revert.length}, revert.text));
    set_caret(revert.caret);
    from.pop_back();
  }
}

}  // namespace shadestep::ui
