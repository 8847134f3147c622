#include "ui/steps/diff_rows.h"

#include <fmt/core.h>

#include <algorithm>

namespace shadestep::ui {
namespace {

constexpr size_t context_rows = 3;
constexpr size_t shortest_fold = 2;

// Where to break a text that is too long: after a space or a bracket, if one is near the edge.
uint32_t break_point(std::string_view text, uint32_t columns) {
  const uint32_t fits = offset_at_column(text, columns);
  if (fits == text.size()) {
    return fits;
  }
  const size_t gap = text.find_last_of(" (", fits - 1);
  return gap != std::string_view::npos && gap > fits / 2 ? static_cast<uint32_t>(gap) + 1 : fits;
}

std::vector<RowPiece> wrap_line(const CodeText& code, uint32_t line, uint32_t columns) {
  columns = std::max(columns, 16U);
  Span rest = code.line(line);
  const size_t indentation = std::min<size_t>(code.text(rest).find_first_not_of(' '), columns);
  const uint32_t hanging = std::min(static_cast<uint32_t>(indentation) + 4, columns / 2);
  std::vector<RowPiece> pieces;
  do {
    const uint32_t indent = pieces.empty() ? 0 : hanging;
    const uint32_t end = rest.begin + break_point(code.text(rest), columns - indent);
    pieces.push_back({line, {rest.begin, end}, indent});
    rest.begin = end;
  } while (!rest.empty());
  return pieces;
}

// Context is counted in rows of the screen, so long lines leave room for the next change.
std::vector<bool> rows_to_show(const StepView& view, const DiffOptions& options) {
  const size_t count = view.rows.size();
  const auto height = [&](size_t row) {
    const std::optional<uint32_t> line = view.rows[row].after;
    const bool exists = line && *line < view.after.code.line_count();
    return exists ? wrap_line(view.after.code, *line, options.columns).size() : 1;
  };
  std::vector<bool> shown(count, !options.fold);
  for (size_t row = 0; row < count; ++row) {
    if (!options.stands_out(view.rows[row]) &&
        !options.opened.contains(static_cast<uint32_t>(row))) {
      continue;
    }
    shown[row] = true;
    for (const int direction : {-1, 1}) {
      size_t used = 0;
      for (size_t near = row + direction; near < count && !options.stands_out(view.rows[near]);
           near += direction) {
        used += height(near);
        if (used > context_rows) {
          break;
        }
        shown[near] = true;
      }
    }
  }
  return shown;
}

void add_wrapped(std::vector<ShownRow>& result, const StepView& view, uint32_t row,
                 const DiffOptions& options) {
  const auto pieces = [&](const PrintedStep& side, std::optional<uint32_t> line) {
    return line && *line < side.code.line_count() ? wrap_line(side.code, *line, options.columns)
                                                  : std::vector<RowPiece>();
  };
  const std::vector<RowPiece> before = pieces(view.before, view.rows[row].before);
  const std::vector<RowPiece> after = pieces(view.after, view.rows[row].after);
  if (options.stacked) {
    const bool has_both = options.stands_out(view.rows[row]) ||
                          (view.rows[row].changed && options.opened.contains(row));
    for (const RowPiece& piece : has_both ? before : std::vector<RowPiece>()) {
      result.push_back({.row = row, .before = piece});
    }
    for (const RowPiece& piece : after) {
      result.push_back({.row = row, .after = piece});
    }
    return;
  }
  for (size_t i = 0; i < std::max(before.size(), after.size()); ++i) {
    result.push_back({row, 0, i < before.size() ? std::optional(before[i]) : std::nullopt,
                      i < after.size() ? std::optional(after[i]) : std::nullopt});
  }
}

}  // namespace

std::vector<ShownRow> lay_out_diff(const StepView& view, const DiffOptions& options) {
  const std::vector<bool> shown = rows_to_show(view, options);
  std::vector<ShownRow> result;
  for (uint32_t row = 0; row < shown.size();) {
    const auto hidden = static_cast<uint32_t>(std::find(shown.begin() + row, shown.end(), true) -
                                              (shown.begin() + row));
    if (hidden >= shortest_fold) {
      result.push_back({row, hidden});
      row += hidden;
    } else {
      add_wrapped(result, view, row++, options);
    }
  }
  return result;
}

std::string fold_caption(const StepView& view, const ShownRow& fold) {
  const bool respells = std::ranges::any_of(std::span(view.rows).subspan(fold.row, fold.folded),
                                            &DiffRow::only_respelled);
  std::string caption = std::to_string(fold.folded) +
                        (respells ? " lines with only literals respelled" : " unchanged lines");
  const std::optional<uint32_t> last = view.rows[fold.row + fold.folded - 1].after;
  if (view.after.printed.nodes.empty() || !last || *last + 1 >= view.after.code.line_count()) {
    return caption;
  }
  const uint32_t resumes = view.after.code.line(*last + 1).begin;
  const std::vector<PrintedNode>& nodes = view.after.printed.nodes;
  // Nodes are in the order of the text, so the last one that began earlier is in the same global.
  const auto later = std::ranges::partition_point(
      nodes, [&](const PrintedNode& node) { return node.span.begin < resumes; });
  size_t at = later == nodes.begin() ? 0 : static_cast<size_t>(later - nodes.begin()) - 1;
  while (nodes[at].parent != 0) {
    at = nodes[at].parent;
  }
  if (nodes[at].span.contains(resumes) && nodes[at].node.is_declaration()) {
    caption += fmt::format("  ·  in {}", view.after.program.name(nodes[at].node));
  }
  return caption;
}

}  // namespace shadestep::ui
