#include "ui/steps/link_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "compiler/link/link.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr size_t longest_excerpt = 200;

struct LinePair {
  uint32_t after = 0;   // A line of the linked text.
  uint32_t origin = 0;  // Where the line that it came from begins, in the files' Source.
};

// The most pairs that are in order on both sides, by patience sorting.
std::vector<LinePair> longest_in_order(const std::vector<LinePair>& pairs) {
  std::vector<size_t> tops;
  std::vector<size_t> previous(pairs.size(), SIZE_MAX);
  for (size_t i = 0; i < pairs.size(); ++i) {
    const auto pile = std::ranges::lower_bound(tops, pairs[i].origin, {},
                                               [&](size_t top) { return pairs[top].origin; });
    previous[i] = pile == tops.begin() ? SIZE_MAX : *std::prev(pile);
    (pile == tops.end() ? tops.emplace_back() : *pile) = i;
  }
  std::vector<LinePair> kept;
  for (size_t i = tops.empty() ? SIZE_MAX : tops.back(); i != SIZE_MAX; i = previous[i]) {
    kept.push_back(pairs[i]);
  }
  std::ranges::reverse(kept);
  return kept;
}

size_t file_at(const Source& source, uint32_t offset) {
  const auto later = std::ranges::upper_bound(
      source.files(), offset, {}, [](const Source::File& file) { return file.span.begin; });
  return static_cast<size_t>(later - source.files().begin()) - 1;
}

// By the line of the linked text. Text that was generated, repeated or moved has none.
std::map<uint32_t, uint32_t> match_lines(const Linked& linked, const CodeText& after) {
  const Source& source = *linked.source;
  std::vector<std::vector<LinePair>> by_file(source.files().size());
  for (uint32_t line = 0; line < after.line_count(); ++line) {
    const size_t blanks = after.text(after.line(line)).find_first_not_of(" \t\r");
    if (blanks == std::string_view::npos) {
      continue;
    }
    const uint32_t first = after.line(line).begin + static_cast<uint32_t>(blanks);
    const uint32_t origin = source.line_at(linked.origin({first, first + 1}).begin).begin;
    by_file[file_at(source, origin)].push_back({line, origin});
  }
  std::map<uint32_t, uint32_t> origins;
  for (const std::vector<LinePair>& pairs : by_file) {
    for (const LinePair pair : longest_in_order(pairs)) {
      origins[pair.after] = pair.origin;
    }
  }
  return origins;
}

// The left side has all of the shader's own file. Of the others it has the lines that were kept,
// and those that linking did something to.
class LinkDiff {
 public:
  explicit LinkDiff(const Linked& linked) : linked_(linked), source_(*linked.source) {
    for (const Source::File& file : source_.files()) {
      next_.push_back(file.span.begin);
    }
    for (const LinkEdit& edit : linked.edits) {
      edits_.emplace(edit.span.begin, &edit);
    }
    dropped_to_.resize(next_.size());
  }

  StepView make() && {
    view_.after.code = {linked_.wgsl.value_or(""), Language::wgsl};
    const std::map<uint32_t, uint32_t> origins = match_lines(linked_, view_.after.code);
    for (uint32_t line = 0; line < view_.after.code.line_count(); ++line) {
      if (const auto origin = origins.find(line);
          origin != origins.end() && origin->second >= next_[file_at(source_, origin->second)]) {
        const size_t file = file_at(source_, origin->second);
        add_lines_before(file, origin->second);
        add_line(file, line);
      } else {
        add_unmatched(line);
      }
    }
    add_lines_before(next_.size() - 1, source_.files().back().span.end);
    view_.before.code = {std::move(text_), Language::wgsl};
    return std::move(view_);
  }

 private:
  // Blank lines are no change, whichever side has them.
  void add_unmatched(uint32_t after) {
    const bool blank = is_blank(view_.after.code.text(view_.after.code.line(after)));
    if (blank && file_ && next_[*file_] < source_.files()[*file_].span.end &&
        is_blank(source_.text(source_.line_at(next_[*file_])))) {
      return add_line(*file_, after);
    }
    DiffRow& row = view_.rows.emplace_back();
    row.after = after;
    row.changed = !blank;
  }

  static bool is_blank(std::string_view line) {
    return line.find_first_not_of(" \t\r") == std::string_view::npos;
  }

  void add_lines_before(size_t file, uint32_t end) {
    while (next_[file] < end) {
      const Span line = source_.line_at(next_[file]);
      const auto edit = edits_.lower_bound(line.begin);
      const size_t start = source_.text(line).find_first_not_of(" \t");
      if (file + 1 == next_.size() || line.begin < dropped_to_[file] ||
          (edit != edits_.end() && edit->first <= line.end) ||
          (start != std::string_view::npos && source_.text(line)[start] == '#')) {
        add_line(file, std::nullopt);
      } else {
        pass(file, line);
      }
    }
  }

  void pass(size_t file, Span line) {
    next_[file] =
        line.end +
        std::max(line_break_length(std::string_view(source_.text()).substr(line.end)), 1U);
  }

  // The file's next line, below its captions.
  void add_line(size_t file, std::optional<uint32_t> after) {
    const Span line = source_.line_at(next_[file]);
    if (std::exchange(file_, file) != file && next_.size() > 1) {
      add_caption("From " + file_name(source_.files()[file].name));
    }
    std::vector<const LinkEdit*> edits;
    for (auto at = edits_.lower_bound(line.begin); at != edits_.end() && at->first <= line.end;
         ++at) {
      const LinkEdit& edit = *edits.emplace_back(at->second);
      if (edit.kind == LinkEdit::Kind::dropped) {
        dropped_to_[file] = std::max(dropped_to_[file], edit.span.end);
      }
      add_caption(edit.reason);
    }
    const auto start = static_cast<uint32_t>(text_.size());
    uint32_t marked = line.begin;
    for (const LinkEdit* edit : edits) {
      if (edit->span.begin >= marked) {
        marked = std::min(edit->span.end, line.end);
        view_.before.marks.push_back(
            {{start + edit->span.begin - line.begin, start + marked - line.begin}, edit->reason});
      }
    }
    const std::string_view code = source_.text(line);
    DiffRow& row = add_row(code, source_.place(line.begin).line);
    row.after = after;
    row.changed =
        after ? code != view_.after.code.text(view_.after.code.line(*after)) && !is_blank(code)
              : true;
    pass(file, line);
  }

  void add_caption(std::string words) {
    std::ranges::replace_if(words, [](char byte) { return byte == '\n' || byte == '\r'; }, ' ');
    add_row("// " + words, 0).changed = true;
  }

  DiffRow& add_row(std::string_view code, uint32_t number) {
    DiffRow& row = view_.rows.emplace_back();
    row.before = static_cast<uint32_t>(view_.before.numbers.size());
    view_.before.numbers.push_back(number);
    text_.append(code).push_back('\n');
    return row;
  }

  const Linked& linked_;
  const Source& source_;
  std::multimap<uint32_t, const LinkEdit*> edits_;  // By where they begin.
  std::vector<uint32_t> next_;                      // Of each file, the first line not yet passed,
  std::vector<uint32_t> dropped_to_;                // and the end of its latest inactive code.
  std::optional<size_t> file_;
  std::string text_;
  StepView view_;
};

LinkLine link_line(const Source& source, const LinkEdit& edit) {
  const std::string_view text = source.text(edit.span);
  const size_t blanks = text.find_first_not_of(" \t\r\n");
  const uint32_t start =
      edit.span.begin + static_cast<uint32_t>(blanks == std::string_view::npos ? 0 : blanks);
  const std::string_view code = source.text({start, edit.span.end}).substr(0, longest_excerpt);
  const Place place = source.place(start);
  return {edit.kind == LinkEdit::Kind::imported  ? EditKind::added
          : edit.kind == LinkEdit::Kind::dropped ? EditKind::removed
                                                 : EditKind::replaced,
          {start, edit.span.end},
          fmt::format("{}:{}", file_name(std::string(place.file)), place.line),
          std::string(code.substr(0, code.find_first_of("\r\n"))),
          edit.reason};
}

}  // namespace

LinkView view_link(const Linked& linked) {
  const Source& source = *linked.source;
  const Span own = source.files().back().span;
  std::vector<const LinkEdit*> edits;
  edits.reserve(linked.edits.size());
  for (const LinkEdit& edit : linked.edits) {
    edits.push_back(&edit);
  }
  std::ranges::stable_sort(edits, {}, [&](const LinkEdit* edit) {
    return std::pair(edit->span.begin < own.begin, edit->span.begin);
  });

  LinkView view{std::make_shared<const StepView>(LinkDiff(linked).make())};
  for (const LinkEdit* edit : edits) {
    view.edits.push_back(link_line(source, *edit));
  }
  return view;
}

}  // namespace shadestep::ui
