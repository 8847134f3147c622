// Marks the edited text on both sides of a step, and lines the two sides up by their shared nodes.

#include "compiler/print/diff.h"

#include <algorithm>
#include <unordered_map>

#include "compiler/print/matching.h"

namespace shadestep {
namespace {

std::string_view text_of(const Printed& printed, Span span) {
  return std::string_view(printed.text).substr(span.begin, span.size());
}

Span without_indent(const Printed& printed, uint32_t line) {
  Span span = printed.line(line);
  span.begin += static_cast<uint32_t>(
      std::min<size_t>(text_of(printed, span).find_first_not_of(' '), span.size()));
  return span;
}

// Marks a stretch of text line by line, without the indentation.
void add_mark(DiffSide& side, Span span, const Edit& edit) {
  for (uint32_t line = side.printed.line_of(span.begin); line <= side.printed.line_of(span.end);
       ++line) {
    const Span text = without_indent(side.printed, line);
    const Span part{std::max(span.begin, text.begin), std::min(span.end, text.end)};
    if (part.begin >= part.end) {
      continue;
    }
    if (!side.marks.empty() && side.marks.back().span.end == part.begin &&
        side.marks.back().why == edit.why && side.marks.back().respelling == edit.respelling) {
      side.marks.back().span.end = part.end;
    } else {
      side.marks.push_back({part, edit.why, edit.respelling});
    }
  }
}

// The innermost edit around each node, by its index in Printed::nodes.
using NodeEdits = std::vector<const Edit*>;

// Every character belongs to the innermost node that covers it.
void mark_edits(DiffSide& side, const NodeEdits& edits) {
  const std::vector<PrintedNode>& nodes = side.printed.nodes;
  uint32_t done = 0;
  const auto advance = [&](uint32_t owner, uint32_t to) {
    if (side.changes[owner] == Change::edited && edits[owner] != nullptr && done < to) {
      add_mark(side, {done, to}, *edits[owner]);
    }
    done = to;
  };
  uint32_t open = 0;
  for (uint32_t i = 1; i <= nodes.size(); ++i) {
    for (const uint32_t parent = i < nodes.size() ? nodes[i].parent : 0; open != parent;
         open = nodes[open].parent) {
      advance(open, nodes[open].span.end);
    }
    if (i < nodes.size()) {
      advance(open, nodes[i].span.begin);
      open = i;
    }
  }
}

template <typename ChangeOf>
DiffSide describe_side(const Program& program, std::span<const Edit> edits, Node Edit::* own,
                       const ChangeOf& change_of) {
  std::unordered_map<Node, const Edit*> edit_of;
  for (const Edit& edit : edits) {
    edit_of.emplace(edit.*own, &edit);
  }
  DiffSide side{.printed = print(program)};
  const std::vector<PrintedNode>& nodes = side.printed.nodes;
  side.changes.assign(nodes.size(), Change::inside);
  NodeEdits around(nodes.size());
  for (uint32_t i = 0; i < nodes.size(); ++i) {
    const PrintedNode& parent = nodes[nodes[i].parent];
    if (side.changes[parent.parent] == Change::none &&
        side.changes[nodes[i].parent] == Change::none) {
      side.changes[i] = Change::none;
      continue;
    }
    // A continuing block prints inside its loop's body, but is not a child of it.
    const bool beside_parent = nodes[i].kind == Kind::block &&
                               nodes[parent.parent].kind == Kind::loop &&
                               nodes[parent.parent].node.child(1) == nodes[i].node;
    const uint32_t above = beside_parent ? parent.parent : nodes[i].parent;
    side.changes[i] = side.changes[above] == Change::none ? Change::none : change_of(nodes[i].node);
    const auto found =
        side.changes[i] == Change::edited ? edit_of.find(nodes[i].node) : edit_of.end();
    around[i] = found != edit_of.end() ? found->second : around[above];
  }
  mark_edits(side, around);
  return side;
}

// A line before and a line after that show the same node.
struct Anchor {
  uint32_t before;
  uint32_t after;
  uint32_t weight;
};

std::vector<Anchor> find_anchors(const Diff& diff, const Program& earlier) {
  const uint32_t ids_before = earlier.root().id() + 1;
  const std::vector<LineOwner>& owners = diff.before.printed.line_owners;
  constexpr uint32_t nowhere = UINT32_MAX;
  std::vector<uint32_t> place_by_id(ids_before, nowhere);
  for (uint32_t place = 0; place < owners.size(); ++place) {
    place_by_id[owners[place].id] = place;
  }
  std::vector<Anchor> anchors;
  for (const LineOwner& after : diff.after.printed.line_owners) {
    const Node node = diff.after.printed.nodes[after.index].node;
    const Change change = diff.after.changes[after.index];
    const Node old = change == Change::none ? node : ancestor_in(earlier, node);
    const uint32_t id = change == Change::none ? after.id : old ? old.id() : nowhere;
    if (id >= ids_before || place_by_id[id] == nowhere) {
      continue;
    }
    const LineOwner& before = owners[place_by_id[id]];
    // Surviving nodes outweigh replaced ones, and a replacement of the same kind outweighs the
    // rest.
    const uint32_t weight = change != Change::edited ? 8 : old.kind() == node.kind() ? 2 : 1;
    anchors.push_back({before.first_line, after.first_line, weight});
    if (weight > 1 &&
        (before.last_line != before.first_line || after.last_line != after.first_line)) {
      anchors.push_back({before.last_line, after.last_line, weight});
    }
  }
  return anchors;
}

// The heaviest chain of anchors that rises on both sides, found with a Fenwick tree over the lines
// after.
std::vector<Anchor> heaviest_chain(std::vector<Anchor> anchors, uint32_t lines_after) {
  std::ranges::sort(anchors, [](const Anchor& a, const Anchor& b) {
    return a.before != b.before ? a.before < b.before : a.after > b.after;
  });
  struct Best {
    uint64_t weight = 0;
    size_t last = SIZE_MAX;
  };
  std::vector<Best> tree(lines_after + 1);
  const auto best_above = [&](uint32_t line) {
    Best best;
    for (; line > 0; line &= line - 1) {
      best = tree[line].weight > best.weight ? tree[line] : best;
    }
    return best;
  };
  std::vector<size_t> previous(anchors.size());
  for (size_t i = 0; i < anchors.size(); ++i) {
    const Best above = best_above(anchors[i].after);
    previous[i] = above.last;
    const Best here{above.weight + anchors[i].weight, i};
    for (uint32_t line = anchors[i].after + 1; line < tree.size(); line += line & -line) {
      tree[line] = here.weight > tree[line].weight ? here : tree[line];
    }
  }
  std::vector<Anchor> chain;
  for (size_t i = best_above(lines_after).last; i != SIZE_MAX; i = previous[i]) {
    chain.push_back(anchors[i]);
  }
  std::ranges::reverse(chain);
  return chain;
}

void fill_rows(Diff& diff, const std::vector<Anchor>& chain) {
  const Printed& before = diff.before.printed;
  const Printed& after = diff.after.printed;
  diff.rows.reserve(std::max(before.line_count(), after.line_count()));
  uint32_t next_before = 0;
  uint32_t next_after = 0;
  const auto fill_to = [&](uint32_t end_before, uint32_t end_after) {
    while (next_before < end_before || next_after < end_after) {
      DiffRow row;
      row.before = next_before < end_before ? std::optional(next_before++) : std::nullopt;
      row.after = next_after < end_after ? std::optional(next_after++) : std::nullopt;
      row.changed = !row.before || !row.after ||
                    text_of(before, without_indent(before, *row.before)) !=
                        text_of(after, without_indent(after, *row.after));
      diff.rows.push_back(row);
    }
  };
  for (const Anchor& anchor : chain) {
    fill_to(anchor.before, anchor.after);
    fill_to(anchor.before + 1, anchor.after + 1);
  }
  fill_to(before.line_count(), after.line_count());
}

enum class LineMarks : uint8_t { none, respellings, edits };

std::vector<LineMarks> marks_by_line(const DiffSide& side) {
  std::vector<LineMarks> lines(side.printed.line_count());
  for (const Mark& mark : side.marks) {
    LineMarks& line = lines[side.printed.line_of(mark.span.begin)];
    line = std::max(line, mark.respelling ? LineMarks::respellings : LineMarks::edits);
  }
  return lines;
}

void find_respelled_rows(Diff& diff) {
  const std::vector<LineMarks> before = marks_by_line(diff.before);
  const std::vector<LineMarks> after = marks_by_line(diff.after);
  for (DiffRow& row : diff.rows) {
    row.only_respelled = row.changed && row.before && row.after &&
                         std::max(before[*row.before], after[*row.after]) == LineMarks::respellings;
  }
}

Diff diff_of(const Matching& matching) {
  Diff diff{.edits = list_edits(matching)};
  diff.before = describe_side(matching.before(), diff.edits, &Edit::before,
                              [&](Node node) { return matching.change_before(node); });
  diff.after = matching.before().root() == matching.after().root()
                   ? diff.before
                   : describe_side(matching.after(), diff.edits, &Edit::after,
                                   [&](Node node) { return matching.change_after(node); });
  fill_rows(diff,
            heaviest_chain(find_anchors(diff, matching.before()), diff.after.printed.line_count()));
  find_respelled_rows(diff);
  return diff;
}

}  // namespace

Diff diff_steps(const PassResult& before, const PassResult& after) {
  return diff_of(Matching(before, {&after, 1}));
}

Diff diff_steps(std::span<const PassResult> steps) {
  return diff_of(Matching(steps.front(), steps.subspan(steps.size() > 1 ? 1 : 0)));
}

}  // namespace shadestep
