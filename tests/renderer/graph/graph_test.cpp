// Graphs, their layouts and their diffs, and what instructions say of themselves.

#include <filesystem>

#include "compiler/graph/graph_diff.h"
#include "compiler/graph/graph_layout.h"
#include "compiler/graph/instruction_text.h"
#include "renderer/examples.h"
#include "tests/renderer/graph/graph_text.h"
#include "tests/support/installed.h"

namespace shadestep::test {
namespace {

using namespace graph;

constexpr std::string_view every_construct = R"(
    fn pick(x: i32) -> i32 {
      switch x {
        case -1, 2: { return 1; }
        case 3, default: { if x > 2 { break; } return 7; }
      }
      if x > 9 { return 2; } else { return 3; }
    }
    @fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {
      var j = 0;
      loop {
        while j < 2 || pick(j) == 4 { if p.x < 1 { break; } j++; }
        continuing { j++; break if j > 3 && pick(j) > 0; }
      }
      return vec4f(f32(j));
    })";

std::string rows_text(const FlowGraph& graph) {
  std::string text;
  for (const FlowBlock& block : graph.blocks) {
    text += "\n|";
    for (const FlowRow& row : block.rows) {
      text += " " + row.text;
    }
  }
  return text;
}

// Of the rows with this change, in each block that has any.
std::string opcodes_with(const FlowGraph& graph, FlowChange change) {
  std::string text;
  for (const FlowBlock& block : graph.blocks) {
    std::string found;
    for (const FlowRow& row : block.rows) {
      found += row.change == change ? fmt::format(" {}", read_instruction(row.text).opcode) : "";
    }
    text += found.empty() ? "" : fmt::format("{}:{}; ", block.name, found);
  }
  return text;
}

FlowGraph diff_at(const Pipeline& pipeline, std::string_view step) {
  const Step& previous =
      pipeline.plan.steps[*pipeline.plan.steps[pipeline.step(step)].previous_run];
  const ListedModule after = listed_at(pipeline, step);
  return diff_graph(listed_at(pipeline, previous.name), after, *after.find("main"));
}

bool is_inside(const GraphBox& inner, const GraphBox& outer) {
  return outer.contains(inner.min) && outer.contains(inner.max);
}

bool is_on_border(GraphPoint point, const GraphBox& box) {
  const auto grown = [&](float by) {
    return GraphBox{{box.min.x - by, box.min.y - by}, {box.max.x + by, box.max.y + by}};
  };
  return grown(2).contains(point) && !grown(-2).contains(point);
}

TEST_CASE("graph: a loop with a continue has the same blocks before and after lowering") {
  const Pipeline pipeline(loop_with_continue);
  for (const char* step : {"source", "SPIR-V"}) {
    CAPTURE(step);
    CHECK(outline_of(listed_at(pipeline, step).main_function()) == R"(
0 entry >1
1 loop/loop header >2
2 loop/loop test true>3 false>7
3 loop/if/loop body, if header true>4 false>5
4 loop/if/then continue>6
5 loop/if merge >6
6 loop/continue ^1
7 if/loop merge, if header true>8 false>9
8 if/then >9
9 if merge)");
  }
}

TEST_CASE("graph: switches, short circuits, nested loops and unreachable blocks are named") {
  const ListedModule listed = listed_at(Pipeline(every_construct), "source");
  CHECK(outline_of(*listed.find("pick")) == R"(
0 switch/entry, switch header case -1, 2>1 default>2
1 switch/case
2 switch/if/default, if header true>3 false>4
3 switch/if/then break>5
4 switch/if merge
5 if/switch merge, if header true>6 false>7
6 if/then
7 if/else
8 if merge, never reached)");
  CHECK(outline_of(*listed.find("main")) == R"(
0 entry >1
1 loop/loop header >2
2 loop/loop body >3
3 loop/loop/loop header >4
4 loop/loop/||/|| header true>6 false>5
5 loop/loop/||/right operand >6
6 loop/loop/|| merge, loop test true>7 false>11
7 loop/loop/if/loop body, if header true>8 false>9
8 loop/loop/if/then break>11
9 loop/loop/if merge >10
10 loop/loop/continue ^3
11 loop/loop merge >12
12 loop/&&/continue, && header true>13 false>14
13 loop/&&/right operand >14
14 loop/&& merge true>15 false^1
15 loop merge)");
  for (const FlowGraph& function : listed.functions) {
    for (const FlowBlock& block : function.blocks) {
      CHECK_MESSAGE(!explain_block(block).empty(), block.name);
    }
  }
}

TEST_CASE(
    "graph: a block shows the statements that it came from, and a test as it is branched on") {
  const Pipeline pipeline(loop_with_continue);
  const auto statements_at = [&](std::string_view step) {
    FlowGraph graph = listed_at(pipeline, step).main_function();
    show_statements(
        graph,
        print(pipeline.plan.chosen().at(pipeline.plan.steps[pipeline.step(step)].tree).program));
    return rows_text(graph);
  };
  CHECK(statements_at("source") == R"(
| @builtin(global_invocation_id) id: vec3u var sum = 0u; var i = 0u
|
| while i < id.x
| if i % 3 == 0
| continue;
| sum += i;
| i++
| if id.x == 0
| result = sum;
| return;)");
  // It is `if !(i < id.x) { break; }` by now, but the edge `true` still leads to the body.
  CHECK(statements_at("lower-loops").find("\n| while i < id.x\n") != std::string::npos);
}

TEST_CASE("graph: blocks lie apart and inside their constructs, and edges join them" *
          doctest::skip(lacks_program("dot"))) {
  for (const FlowGraph& graph : listed_at(Pipeline(every_construct), "source").functions) {
    const GraphLayout layout = value_of(lay_out(graph));
    for (uint32_t block = 0; block < graph.blocks.size(); ++block) {
      const GraphBox& box = layout.blocks[block];
      CHECK(is_inside(box, layout.whole));
      for (uint32_t construct = 0; construct < graph.constructs.size(); ++construct) {
        CHECK(is_inside(box, layout.constructs[construct]) == graph.is_inside(block, construct));
      }
      for (const GraphBox& other : std::span(layout.blocks).first(block)) {
        CHECK((box.max.x <= other.min.x || other.max.x <= box.min.x || box.max.y <= other.min.y ||
               other.max.y <= box.min.y));
      }
    }
    for (size_t i = 0; i < graph.edges.size(); ++i) {
      const GraphBox& from = layout.blocks[graph.edges[i].from];
      const GraphBox& to = layout.blocks[graph.edges[i].to];
      CHECK(is_on_border(layout.edges[i].line.front(), from));
      CHECK(is_on_border(layout.edges[i].arrow[0], to));
      CHECK((to.min.y < from.min.y) == graph.edges[i].back);
    }
  }
  FlowGraph huge;
  huge.blocks.resize(most_blocks_to_lay_out + 1);
  check_fails(lay_out(huge), FailureKind::unsupported, "2001 blocks, past the limit of 2000");
}

TEST_CASE("graph: of a loop's many breaks only the last is drawn whole" *
          doctest::skip(lacks_program("dot"))) {
  std::string exits;
  for (int i = 0; i < 100; ++i) {
    exits += fmt::format("if i == {} * n {{ break; }}", i);
  }
  const Pipeline pipeline(
      "@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) n: u32) {"
      "for (var i = 0u; i < 9; i++) {" +
      exits + "} }");
  FlowGraph graph = listed_at(pipeline, "source").main_function();
  shorten_jumps(graph);
  const std::string stub = fmt::format("break to %{}", graph.blocks.back().label);
  CHECK(std::ranges::count(graph.edges, stub, &FlowEdge::label) == 99);
  CHECK(std::ranges::count(graph.edges, "break", &FlowEdge::label) == 1);
  CHECK(value_of(lay_out(graph)).edges.size() == graph.edges.size());
}

TEST_CASE("graph: a branch that the optimiser made is not shown as one of the shader's") {
  const Pipeline pipeline = with_optimiser(R"(
      @group(0) @binding(0) var<storage, read_write> result: u32;
      @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) n: u32) {
        while n > result { if n == 3 { return; } result++; }
        result = 0;
      })");
  FlowGraph graph = listed_at(pipeline, "opt-merge-returns").main_function();
  show_statements(graph, print(pipeline.plan.chosen().at(pipeline.plan.steps.back().tree).program));
  const std::string text = rows_text(graph);
  for (const char* once : {"OpSwitch", "OpBranchConditional", "while n > result", "if n == 3"}) {
    CHECK_MESSAGE(text.find(once) != std::string::npos, once, text);
    CHECK_MESSAGE(text.find(once) == text.rfind(once), once, text);
  }
}

TEST_CASE("graph: SSA adds three phis and removes six loads, and nothing else is marked") {
  const FlowGraph graph = diff_at(with_optimiser(loop_with_continue), "opt-ssa");
  // `i` and `sum` meet in the header, and `sum` where the `continue` joins the end of the body.
  CHECK(opcodes_with(graph, FlowChange::added) == "loop header: OpPhi OpPhi; continue: OpPhi; ");
  CHECK(opcodes_with(graph, FlowChange::removed) ==
        "loop test: OpLoad; loop body, if header: OpLoad; if merge: OpLoad OpLoad; "
        "continue: OpLoad; then: OpLoad; ");
  // The five that used the loads.
  CHECK(summarise_changes(graph) == "instructions +3 −6 ±5");
}

TEST_CASE("graph: a diff keeps a removed block and its edges, after those that stay") {
  const Pipeline pipeline = with_optimiser(R"(
      @group(0) @binding(0) var<storage, read_write> result: u32;
      @compute @workgroup_size(1) fn main() {
        var n = 2;
        if n > 1 { result = 1; } else { result = 2; }
      })");
  const FlowGraph graph = diff_at(pipeline, "opt-dead-branches");
  CHECK(summarise_changes(graph).starts_with("blocks −1, edges −2, "));
  CHECK(graph.blocks.back().name == "else");
  CHECK(graph.blocks.back().change == FlowChange::removed);
  CHECK(graph.edges.back().change == FlowChange::removed);
  CHECK(summarise_changes(diff_at(pipeline, "opt-inline")) == "no change");
}

TEST_CASE("instructions: every one that our sources name has an explanation") {
  size_t names = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator("compiler")) {
    const std::string text = file.is_regular_file() ? read_file(file) : "";
    for (const auto& [mark, skipped] : {std::pair("spv::Op", 5), std::pair("GLSLstd450", 10)}) {
      for (size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + 1)) {
        const auto start = text.begin() + static_cast<ptrdiff_t>(at) + skipped;
        const std::string name(start, std::find_if_not(start, text.end(), isalnum));
        if (!name.empty() && name != "Op" && name != "OpCodeMask") {
          CHECK_MESSAGE(!explain_instruction(name).empty(), name);
          ++names;
        }
      }
    }
  }
  CHECK(names > 250);
}

TEST_CASE(
    "instructions: every one of the examples has an explanation, at each step of the optimiser") {
  std::set<std::string> names;
  for (const Example& example : examples()) {
    if (example.scene().frame) {
      continue;
    }
    const Plan plan = value_of(
        make_plan({shader_of(example.text()), {.entry = example.scene().entry, .optimise = true}},
                  example.scene()));
    for (const Step& step : plan.steps) {
      if (step.form == StepForm::spirv && !step.idle()) {
        const ListedModule listed = value_of(list_module(module_at(plan, plan.chosen(), step)));
        for (uint32_t line = 0; line < listed.lines.size(); ++line) {
          names.emplace(read_instruction(listed.text_of(line)).name());
        }
      }
    }
  }
  CHECK(names.contains("OpPhi"));
  CHECK(names.contains("FMix"));
  for (const std::string& name : names) {
    CHECK_MESSAGE(!explain_instruction(name).empty(), name);
  }
}

TEST_CASE("instructions: an id's uses are its whole name, as an operand that does something") {
  constexpr std::string_view listing = R"(     OpName %i "%i %i"
     OpDecorate %i Flat
  %s = OpString "a \" %i"
  %i = OpLoad %int %in
%i_0 = OpExtInst %int %1 SMax %i %i
     OpStore %out %i)";
  CHECK(find_uses(listing, "%i").definition == "%i = OpLoad %int %in");
  CHECK(find_uses(listing, "%i").uses == 3);
  CHECK(find_uses(listing, "%i_0").uses == 0);
  CHECK(read_instruction(find_uses(listing, "%i_0").definition).name() == "SMax");
}

}  // namespace
}  // namespace shadestep::test
