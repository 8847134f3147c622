#include "ui/graph/graph_work.h"

#include "compiler/graph/graph_diff.h"

namespace shadestep::ui {
namespace {

Outcome<GraphedStep> graph_step(const GraphSubject& subject) {
  const Plan& plan = subject.lowered->plan;
  const auto list = [&](size_t step) {
    return graph::list_module(module_at(plan, *subject.stage, plan.steps[step], subject.discard));
  };
  const Step& step = plan.steps[subject.step];
  Outcome<graph::ListedModule> listed = list(subject.step);
  if (!listed) {
    return listed.failure();
  }
  GraphedStep graphed{subject, *std::move(listed)};
  graphed.wgsl.program = subject.stage->at(step.tree).program;
  graphed.wgsl.printed = print(graphed.wgsl.program);
  graphed.wgsl.code = {graphed.wgsl.printed.text, Language::wgsl};
  if (subject.compared) {
    Outcome<graph::ListedModule> before = list(step.previous_run.value());
    if (!before) {
      return before.failure();
    }
    graphed.before = *std::move(before);
  }
  return graphed;
}

void join_rows(DrawnGraph& drawn) {
  std::string text;
  uint32_t lines = 0;
  for (const graph::FlowBlock& block : drawn.graph.blocks) {
    drawn.first_lines.push_back(lines);
    lines += static_cast<uint32_t>(block.rows.size());
    for (const graph::FlowRow& row : block.rows) {
      text += row.text + "\n";
    }
  }
  drawn.text = {std::move(text), drawn.request.statements ? Language::wgsl : Language::spirv};
}

}  // namespace

const graph::ListedModule& DrawnGraph::module_of(const graph::FlowRow& row) const {
  return row.change == graph::FlowChange::removed ? *step->before : step->listed;
}

std::string_view DrawnGraph::instruction_text(const graph::FlowRow& row, size_t nth) const {
  return module_of(row).text_of(row.instructions[nth]);
}

DrawnGraph GraphWork::draw(const GraphRequest& request) {
  if (!step_ || step_->subject != request.subject) {
    Outcome<GraphedStep> graphed = graph_step(request.subject);
    if (!graphed) {
      return {request, graphed.failure()};
    }
    step_ = std::make_shared<const GraphedStep>(*std::move(graphed));
  }
  const graph::ListedModule& listed = step_->listed;
  const graph::FlowGraph* named = listed.find(request.function);
  const graph::FlowGraph& function = named != nullptr ? *named : listed.main_function();
  DrawnGraph drawn{
      .request = request,
      .step = step_,
      .function = static_cast<size_t>(&function - listed.functions.data()),
      .graph = step_->before ? diff_graph(*step_->before, listed, function) : function};
  drawn.changes = step_->before ? summarise_changes(drawn.graph) : "";
  if (request.statements) {
    show_statements(drawn.graph, step_->wgsl.printed);
  }
  shorten_rows(drawn.graph);
  shorten_jumps(drawn.graph);
  fold_blocks(drawn.graph, request.unfolded);
  Outcome<graph::GraphLayout> layout = lay_out(drawn.graph);
  if (!layout) {
    drawn.failure = layout.failure();
    return drawn;
  }
  drawn.layout = *std::move(layout);
  join_rows(drawn);
  return drawn;
}

}  // namespace shadestep::ui
