// The graph as the window drives it, and as the commands write it.

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/support/installed.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "ui/graph/graphs.h"

namespace shadestep::test {
namespace {

using namespace ui;

std::string graphed_shader() {
  std::string text = "fn long(x: f32) -> f32 {\n  var y = x;\n";
  for (int i = 0; i < 40; ++i) {
    text += "  y += " + std::to_string(100 + i) + ";\n";
  }
  return text + R"(  return y;
}
@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
  var sum = 0.0;
  for (var i = 0.0; i < floor(p.x); i += 1) {
    if i % 3 == 0 && long(i) > 0 { continue; }
    sum += long(i);
  }
  return vec4f(sum);
})";
}

size_t occurrences(const std::string& text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

struct Graphing {
  Scratch scratch;
  std::string path = scratch.write("a.wgsl", graphed_shader());
  DrivenModel model{path};

  const Graphs& graphs() { return model->get<Graphs>(); }
  const DrawnGraph& drawn() {
    REQUIRE(graphs().drawn() != nullptr);
    REQUIRE_FALSE(graphs().drawn()->failure);
    return *graphs().drawn();
  }
  std::string focused_row() {
    const GraphPlace place = graphs().focus().value();
    return drawn().graph.blocks[place.block].rows[place.row.value()].text;
  }
  void select(std::string_view text) {
    const Program& source = model->get<Steps>().lowered()->plan.chosen().at(0).program;
    model.apply(Select{source_node_at(source, static_cast<uint32_t>(graphed_shader().find(text)))});
  }
  uint32_t runs_of(std::string_view name) {
    const graph::PathCounts* counts = graphs().path().counts;
    REQUIRE_MESSAGE(counts != nullptr, graphs().path().note);
    const auto& blocks = drawn().graph.blocks;
    return (*counts)[drawn().function].blocks.at(
        std::ranges::find(blocks, name, &graph::FlowBlock::name) - blocks.begin());
  }
};

TEST_SUITE("graph" * doctest::skip(lacks_program("dot"))) {
  TEST_CASE_FIXTURE(Graphing, "graph pane: the selection leads into the graph, and back out") {
    CHECK(graphs().drawn() == nullptr);
    model.press(ctrl('8'));
    CHECK(drawn().graph.name == "main");
    select("120");
    CHECK(drawn().graph.name == "long");
    CHECK(focused_row() == "y += 120;");

    model.press(plain('Q'));
    select("continue");
    CHECK(focused_row() == "continue;");
    model.apply(MoveInGraph{MoveInGraph::By::block});
    model.apply(MoveInGraph{MoveInGraph::By::row});
    const Steps& steps = model->get<Steps>();
    CHECK(
        steps.lowered()->text->source->text(steps.selection().span).starts_with("sum += long(i)"));
    model.press({Key::end});
    CHECK(focused_row().find("OpLoad %float %sum") != std::string::npos);

    model.apply(GoToStep{"source"});
    model.apply(PointInGraph{graphs().focus()});
    model.press(plain('I'));
    CHECK(drawn().graph.name == "long");
    // Of 42 statements, the first 8 and the last 5 stay.
    CHECK(drawn().graph.blocks[0].rows.at(8).text == "… 29 more");
  }

  TEST_CASE_FIXTURE(Graphing, "graph pane: the path follows the pick and the step") {
    model.press(ctrl('8'));
    CHECK(graphs().path().note.empty());
    model.apply(DebugCommand(Pick{Stage::fragment, {7, 1, 0}}));
    CHECK(model->shows(graph_pane));
    CHECK(graphs().path().note == "Path of pixel 7, 1");
    CHECK(runs_of("right operand") == 3);
    CHECK(runs_of("continue") == 7);
    model.apply(OpenGroup{StepGroup::optimiser});
    model.apply(GoToStep{"opt-ssa"});
    model.apply(DebugCommand(Pick{Stage::fragment, {4, 1, 0}}));
    CHECK(runs_of("loop header") == 5);
    CHECK(drawn().changes.starts_with("instructions +"));
    model.press(plain('D'));
    CHECK(drawn().changes.empty());
    model.press(plain('Y'));
    CHECK(graphs().path().counts == nullptr);
  }

  TEST_CASE("graph: Graphviz reads what --emit dot writes") {
    const Scratch scratch;
    const Finished written = run_shadestep({"compile", scratch.write("a.wgsl", graphed_shader()),
                                            "--until", "source", "--emit", "dot"});
    const Finished read = run_program({"dot", "-Tplain", scratch.write("a.dot", written.out)});
    CHECK(read.err == "");
    // One block in `long`. The loop makes `main` six, and the `&&` and the `if` add two each.
    CHECK(occurrences(read.out, "\nnode ") == 11);
    CHECK(occurrences(read.out, "\nedge ") == 12);
    CHECK(occurrences(written.out, "subgraph ") == 5);
  }

  TEST_CASE("graph: a page has it, or says that Graphviz is missing") {
    const Scratch scratch;
    const std::vector<std::string> command{"export", scratch.write("a.wgsl", graphed_shader()),
                                           "--size", "8x8",
                                           "-o",     scratch.path("a.html")};
    REQUIRE(run_shadestep(command).status == 0);
    const std::string page = read_file(scratch.path("a.html"));
    // At least the source and the SPIR-V.
    CHECK(occurrences(page, "The control-flow graph of main") >= 2);
    CHECK(occurrences(page, "</tspan> &amp;&amp; merge, if header") >= 1);
    REQUIRE(run_shadestep(command, {"SHADESTEP_GRAPHVIZ=" + scratch.path("none.so")}).status == 0);
    CHECK(occurrences(read_file(scratch.path("a.html")), "install the package graphviz") >= 2);
  }
}

}  // namespace
}  // namespace shadestep::test
