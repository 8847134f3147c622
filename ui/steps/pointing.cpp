#include "ui/steps/pointing.h"

#include <fmt/core.h>

#include "ui/steps/explanation.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

// In generated text, a whole line stands for the node that it came from.
void point_at_instruction(const Window& window, const StepView& view, const PrintedStep& side,
                          uint32_t line, bool clicked) {
  const Node origin = side.origins[line];
  const std::span<const Mark> marks = marks_in(side, side.code.line(line));
  const std::string_view why = marks.empty() ? "" : marks.front().why;
  if (clicked) {
    window.send(Select{origin});
  } else if (origin && !origin.span().empty()) {
    const Source& source = *view.stage->shader.source;
    std::string_view text = source.text(origin.span());
    text = text.substr(0, text.find_first_of("\r\n"));
    tooltip(window.ui, why,
            fmt::format("from `{}`, at {}", text.substr(0, offset_at_column(text, 80)),
                        place_text(source, origin.span())));
  } else if (!why.empty()) {
    tooltip(window.ui, why);
  }
}

}  // namespace

void point_at_node(const Window& window, const PrintedStep& side, std::optional<uint32_t> offset,
                   bool clicked, std::span<const Mark> marks) {
  const size_t index = offset ? node_at(side.printed, *offset) : 0;
  const Node node = index != 0 ? side.printed.nodes[index].node : Node();
  if (clicked) {
    window.send(Select{node});
  } else if (node) {
    node_tooltip(window.ui, side.program, node, marks.empty() ? "" : marks.front().why);
  } else if (offset && !marks.empty()) {
    tooltip(window.ui, marks.front().why);
  }
}

void point_at(const Window& window, const StepView& view, const PrintedStep& side, Span piece,
              uint32_t offset, bool clicked) {
  if (side.origins.empty()) {
    const bool on_text =
        offset < piece.end &&
        side.code.text({piece.begin, offset + 1}).find_first_not_of(' ') != std::string_view::npos;
    point_at_node(window, side, on_text ? std::optional(offset) : std::nullopt, clicked,
                  marks_in(side, {offset, offset + 1}));
  } else {
    point_at_instruction(window, view, side, side.code.line_of(piece.begin), clicked);
  }
}

std::vector<Span> spans_to_light(const PrintedStep& side, const Printed& tree, Node selected) {
  if (side.origins.empty() || !selected) {
    return related_spans(side.printed, selected);
  }
  std::vector<Span> spans;
  const std::vector<bool> related = related_lines(side.origins, tree, selected);
  for (uint32_t line = 0; line < related.size(); ++line) {
    if (related[line]) {
      spans.push_back(side.code.line(line));
    }
  }
  return spans;
}

}  // namespace shadestep::ui
