#include "compiler/link/mapped_text.h"

#include <algorithm>

namespace shadestep {

MappedText::MappedText(uint32_t file, std::string_view text)
    : text_(text), stretches_{{0, {file, {0, static_cast<uint32_t>(text.size())}}}} {}

size_t MappedText::stretch_at(uint32_t offset) const {
  return std::ranges::upper_bound(stretches_, offset, {}, &Stretch::begin) - stretches_.begin() - 1;
}

FileSpan MappedText::origin_within(size_t stretch, Span span) const {
  const auto& [begin, origin, verbatim] = stretches_[stretch];
  const auto moved = [&](uint32_t offset) {
    return std::min(origin.span.begin + (std::max(offset, begin) - begin), origin.span.end);
  };
  return verbatim ? FileSpan{origin.file, {moved(span.begin), moved(span.end)}} : origin;
}

void MappedText::append(const MappedText& from, Span part) {
  if (part.empty()) {
    return;
  }
  const size_t last = from.stretch_at(part.end - 1);
  for (size_t i = from.stretch_at(part.begin); i <= last; ++i) {
    const uint32_t skipped = std::max(from.stretches_[i].begin, part.begin) - part.begin;
    stretches_.push_back({static_cast<uint32_t>(text_.size()) + skipped,
                          from.origin_within(i, part), from.stretches_[i].verbatim});
  }
  text_.append(from.text_, part.begin, part.size());
}

void MappedText::append(std::string_view text, FileSpan stands_for) {
  if (!text.empty()) {
    stretches_.push_back({static_cast<uint32_t>(text_.size()), stands_for, false});
    text_ += text;
  }
}

FileSpan MappedText::origin(Span span) const {
  size_t hint = 0;
  return origin(span, hint);
}

FileSpan MappedText::origin(Span span, size_t& hint) const {
  if (stretches_.empty()) {
    return {};
  }
  const auto end_of = [&](size_t stretch) {
    return stretch + 1 < stretches_.size() ? stretches_[stretch + 1].begin : UINT32_MAX;
  };
  if (span.begin < stretches_[hint].begin || span.begin >= end_of(hint)) {
    hint = stretch_at(span.begin);
  }
  FileSpan first = origin_within(hint, span);
  if (span.end > end_of(hint)) {
    const FileSpan last = origin_within(stretch_at(span.end - 1), span);
    if (last.file == first.file) {
      first.span.end = std::max(first.span.end, last.span.end);
    }
  }
  return first;
}

MappedText spliced(const MappedText& text, Splices splices) {
  std::ranges::stable_sort(splices, {}, [](const Splice& each) { return each.replaced.begin; });
  MappedText result;
  uint32_t copied = 0;
  for (const Splice& splice : splices) {
    if (splice.replaced.begin >= copied) {
      result.append(text, {copied, splice.replaced.begin});
      result.append(splice.text, text.origin(splice.cause));
      copied = splice.replaced.end;
    }
  }
  result.append(text, {copied, text.size()});
  return result;
}

}  // namespace shadestep
