#include "ui/steps/link_view.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/link/link.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr size_t longest_excerpt = 200;

struct LinePair {
  uint32_t before = 0;
  uint32_t after = 0;
};

// The lines that each text has just once, in the order of the first.
std::vector<LinePair> unique_lines(const CodeText& before, const CodeText& after) {
  struct Seen {
    uint32_t before = 0;
    uint32_t after = 0;
    uint32_t last_after = 0;
  };
  std::unordered_map<std::string_view, Seen> seen;
  for (uint32_t line = 0; line < before.line_count(); ++line) {
    ++seen[before.text(before.line(line))].before;
  }
  for (uint32_t line = 0; line < after.line_count(); ++line) {
    Seen& each = seen[after.text(after.line(line))];
    ++each.after;
    each.last_after = line;
  }
  std::vector<LinePair> pairs;
  for (uint32_t line = 0; line < before.line_count(); ++line) {
    if (const Seen& each = seen[before.text(before.line(line))];
        each.before == 1 && each.after == 1) {
      pairs.push_back({line, each.last_after});
    }
  }
  return pairs;
}

// The most pairs that are in order on both sides, by patience sorting.
std::vector<LinePair> longest_in_order(const std::vector<LinePair>& pairs) {
  std::vector<size_t> tops;
  std::vector<size_t> previous(pairs.size(), SIZE_MAX);
  for (size_t i = 0; i < pairs.size(); ++i) {
    const auto pile = std::ranges::lower_bound(tops, pairs[i].after, {},
                                               [&](size_t top) { return pairs[top].after; });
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

// Equal lines spread from each anchor, and what is left between two has changed.
std::vector<DiffRow> match_lines(const CodeText& before, const CodeText& after) {
  const auto same = [&](uint32_t a, uint32_t b) {
    return before.text(before.line(a)) == after.text(after.line(b));
  };
  std::vector<LinePair> anchors = longest_in_order(unique_lines(before, after));
  anchors.push_back({before.line_count(), after.line_count()});
  std::vector<DiffRow> rows;
  LinePair at;
  const auto add_rows = [&](LinePair end) {
    bool changed = false;
    while (at.before < end.before || at.after < end.after) {
      DiffRow& row = rows.emplace_back();
      row.before = at.before < end.before ? std::optional(at.before++) : std::nullopt;
      row.after = at.after < end.after ? std::optional(at.after++) : std::nullopt;
      changed = changed || !row.before || !row.after || !same(*row.before, *row.after);
      row.changed = changed;
    }
  };
  for (const LinePair anchor : anchors) {
    LinePair start = anchor;
    while (start.before > at.before && start.after > at.after &&
           same(start.before - 1, start.after - 1)) {
      start = {start.before - 1, start.after - 1};
    }
    add_rows(start);
    add_rows({std::min(anchor.before + 1, before.line_count()),
              std::min(anchor.after + 1, after.line_count())});
  }
  return rows;
}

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

  auto diff = std::make_shared<StepView>();
  diff->before.code = {std::string(source.text(own)), Language::wgsl};
  diff->after.code = {linked.wgsl.value_or(""), Language::wgsl};
  diff->rows = match_lines(diff->before.code, diff->after.code);
  LinkView view{diff};
  uint32_t marked = own.begin;
  for (const LinkEdit* edit : edits) {
    view.edits.push_back(link_line(source, *edit));
    if (edit->span.begin >= marked) {
      diff->before.marks.push_back(
          {{edit->span.begin - own.begin, edit->span.end - own.begin}, edit->reason});
      marked = edit->span.end;
    }
  }
  return view;
}

}  // namespace shadestep::ui
