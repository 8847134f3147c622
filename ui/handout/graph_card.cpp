#include "ui/handout/graph_card.h"

#include <fmt/format.h>

#include <cmath>

#include "compiler/graph/graph_diff.h"
#include "compiler/graph/instruction_text.h"
#include "ui/handout/cards.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::handout {
namespace {

constexpr size_t most_graphs_on_card = 8;

std::string svg_number(float number) { return fmt::format("{:g}", std::round(number * 10) / 10); }

std::string svg_points(std::span<const graph::GraphPoint> points) {
  std::string text;
  for (const graph::GraphPoint point : points) {
    text += fmt::format("{},{} ", svg_number(point.x), svg_number(point.y));
  }
  return text;
}

Html svg_box(const graph::GraphBox& box, std::string_view classes, int rounding) {
  return Html(R"(<rect class="{}" x="{}" y="{}" width="{}" height="{}" rx="{}"/>)", classes,
              svg_number(box.min.x), svg_number(box.min.y), svg_number(box.width()),
              svg_number(box.height()), rounding);
}

// `at` is half way down its start.
Html svg_text(graph::GraphPoint at, std::string_view classes, const Html& text) {
  return Html(R"(<text class="{}" x="{}" y="{}">{}</text>)", classes, svg_number(at.x),
              svg_number(at.y + 4), text);
}

graph::GraphPoint start_of(const graph::GraphBox& box, float indent) {
  return {box.min.x + indent, box.min.y + box.height() / 2};
}

std::string_view class_of(graph::FlowChange change) {
  return std::to_array<std::string_view>({"", "came", "went", "altered"})
      .at(static_cast<size_t>(change));
}

std::string_view class_of(std::optional<graph::ConstructKind> kind) {
  return !kind                                   ? ""
         : kind == graph::ConstructKind::loop    ? "loop"
         : kind == graph::ConstructKind::switch_ ? "switch"
                                                 : "if";
}

Html svg_row(const DrawnGraph& drawn, size_t block, size_t index) {
  const graph::FlowRow& row = drawn.graph.blocks[block].rows[index];
  const graph::GraphBox box = drawn.layout.row(block, index);
  Html html;
  if (row.change != graph::FlowChange::none) {
    html += svg_box(box, "tint", 0);
    html +=
        svg_text(start_of(box, graph::units::padding - 2), "sign", Html("{}", sign_of(row.change)));
  }
  html += svg_text(start_of(box, graph::units::padding + drawn.layout.sign_width), "row",
                   row.form == graph::FlowRow::Form::fold
                       ? Html("<tspan class=\"c\">{}</tspan>", row.text)
                       : coloured(drawn.text, drawn.text_of(block, index), "tspan"));
  if (row.form == graph::FlowRow::Form::instruction) {
    const std::string_view whole = drawn.instruction_text(row);
    html +=
        Html("<title>{}\n{}</title>", whole,
             replaced(graph::explain_instruction(graph::read_instruction(whole).name()), "`", ""));
  }
  return Html("<g class=\"{}\">{}</g>\n", class_of(row.change), html);
}

Html svg_block(const DrawnGraph& drawn, size_t index) {
  const graph::FlowBlock& block = drawn.graph.blocks[index];
  const graph::FlowChange change =
      block.change == graph::FlowChange::changed ? graph::FlowChange::none : block.change;
  const graph::GraphBox title = drawn.layout.title(index);
  Html html("{}<g>{}{}<title>{}</title></g>\n", svg_box(drawn.layout.blocks[index], "block", 4),
            svg_box(title, "head", 4),
            svg_text(start_of(title, graph::units::padding), "name",
                     Html("{}<tspan class=\"f row\">%{}</tspan> {}", sign_of(change), block.label,
                          block.name)),
            replaced(explain_block(block), "`", ""));
  for (size_t row = 0; row < block.rows.size(); ++row) {
    html += svg_row(drawn, index, row);
  }
  return Html("<g class=\"{} {}\">{}</g>\n", class_of(block.part_of), class_of(change), html);
}

Html svg_graph(const DrawnGraph& drawn) {
  const graph::GraphLayout& layout = drawn.layout;
  Html html;
  for (size_t i = 0; i < layout.constructs.size(); ++i) {
    html += svg_box(layout.constructs[i],
                    fmt::format("construct {}", class_of(drawn.graph.constructs[i].kind)), 8);
  }
  for (size_t i = 0; i < layout.edges.size(); ++i) {
    const graph::EdgeRoute& route = layout.edges[i];
    const graph::FlowEdge& edge = drawn.graph.edges[i];
    html += Html("<g class=\"edge {}\"><polyline points=\"{}\"/><polygon points=\"{}\"/>{}</g>\n",
                 class_of(edge.change), svg_points(route.line), svg_points(route.arrow),
                 edge.label.empty() ? Html()
                                    : svg_text(route.label, route.label_on_left ? "left" : "",
                                               Html("{}{}", sign_of(edge.change), edge.label)));
  }
  for (size_t i = 0; i < layout.blocks.size(); ++i) {
    html += svg_block(drawn, i);
  }
  const graph::GraphBox& whole = layout.whole;
  return Html(
      "<div class=\"graph\"><svg viewBox=\"{0} {1} {2} {3}\" style=\"--width: {2}px\" role=\"img\" "
      "aria-label=\"The control-flow graph of {4}\">\n{5}</svg></div>",
      svg_number(whole.min.x), svg_number(whole.min.y), svg_number(whole.width()),
      svg_number(whole.height()), drawn.graph.name, html);
}

// Which blocks there are and how they are joined, whatever their ids. Empty if that is unknown.
std::string shape_of(const Outcome<SpirvModule>& module) {
  std::string shape;
  for (const graph::FlowGraph& function :
       module ? graph::flow_graphs(*module) : std::vector<graph::FlowGraph>()) {
    for (const graph::FlowEdge& edge : function.edges) {
      shape += fmt::format("{}>{} ", edge.from, edge.to);
    }
  }
  return module ? shape + "." : "";
}

// The main one first. Of the others, those that branch.
std::vector<std::string> functions_to_show(const graph::ListedModule& listed) {
  std::vector<std::string> names{listed.main_function().name};
  for (const graph::FlowGraph& function : listed.functions) {
    if (function.blocks.size() > 1 && function.name != names.front()) {
      names.push_back(function.name);
    }
  }
  return names;
}

GraphRequest request_for_graph(const std::shared_ptr<const Lowered>& lowered, const Step& step,
                               DiscardMode discard, const std::string& function) {
  return {{lowered, &lowered->plan.chosen(), step.run, discard, step.optimises()},
          function,
          !step.is_output()};
}

Html missing_graph(const Failure& failure) {
  return Html("<p class=\"verdict\">There is no graph: {}.</p>", prose(failure.message()));
}

Html folding_graph(const DrawnGraph& drawn, bool open) {
  const graph::FlowGraph& function = drawn.step->listed.functions[drawn.function];
  return Html("<details{}><summary class=\"fold\">fn {}: {}{}{}</summary>\n{}</details>\n",
              open ? " open" : "", function.name, counted(function.blocks.size(), "block"),
              drawn.changes.empty() ? "" : "; ", drawn.changes,
              drawn.failure ? missing_graph(*drawn.failure) : svg_graph(drawn));
}

}  // namespace

Html graph_card(const std::shared_ptr<const Lowered>& lowered, const Step& step,
                DiscardMode discard, const std::string& function) {
  const DrawnGraph drawn = GraphWork().draw(request_for_graph(lowered, step, discard, function));
  return card("Control flow",
              drawn.failure ? missing_graph(*drawn.failure) : folding_graph(drawn, true));
}

Html GraphCards::card_for(const std::shared_ptr<const Lowered>& lowered, const Step& step,
                          DiscardMode discard) {
  const PlannedStage& stage = lowered->plan.chosen();
  if (step.idle() || step.failed || (step.form != StepForm::tree && step.form != StepForm::spirv)) {
    return {};
  }
  if (step.form == StepForm::tree) {
    const std::string shape = shape_of(module_at(lowered->plan, stage, step, discard));
    if (std::exchange(last_shape_, shape) == shape || shape.empty()) {
      return {};
    }
  }
  GraphWork work;
  GraphRequest request = request_for_graph(lowered, step, discard, "");
  DrawnGraph drawn = work.draw(request);
  if (drawn.failure) {
    return card("Control flow", missing_graph(*drawn.failure));
  }
  const std::vector<std::string> names = functions_to_show(drawn.step->listed);
  Html graphs;
  for (size_t i = 0; i < std::min(names.size(), most_graphs_on_card); ++i) {
    request.function = names[i];
    drawn = i == 0 ? std::move(drawn) : work.draw(request);
    graphs += folding_graph(drawn, i == 0);
  }
  if (names.size() > most_graphs_on_card) {
    graphs += Html("<p class=\"fold\">The window has the graphs of {} more.</p>",
                   names.size() - most_graphs_on_card);
  }
  return card("Control flow", graphs);
}

}  // namespace shadestep::ui::handout
