// Graphs as a few lines of text, to compare with what was worked out from the shader.

#pragma once

#include <fmt/format.h>

#include "compiler/graph/edge_counters.h"
#include "compiler/graph/listed_module.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {

// For invocation 7 the loop's test runs 8 times, and 0, 3 and 6 continue.
constexpr std::string_view loop_with_continue = R"(
    @group(0) @binding(0) var<storage, read_write> result: u32;
    @compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
      var sum = 0u;
      for (var i = 0u; i < id.x; i++) {
        if i % 3 == 0 { continue; }
        sum += i;
      }
      if id.x == 0 { result = sum; }
    })";

inline Pipeline with_optimiser(std::string_view wgsl, const std::string& toml = "") {
  Pipeline pipeline(wgsl, toml);
  pipeline.plan = value_of(make_plan(
      {shader_of(wgsl), {.target = pipeline.plan.target, .optimise = true}}, scene_of(toml)));
  pipeline.inputs = value_of(make_inputs(pipeline.plan, scene_of(toml)));
  return pipeline;
}

inline graph::ListedModule listed_at(const Pipeline& pipeline, std::string_view step) {
  return value_of(graph::list_module(
      module_at(pipeline.plan, pipeline.plan.chosen(), pipeline.plan.steps[pipeline.step(step)])));
}

// A line for each block: the constructs around it, its name, and where it leads. `^` goes back.
inline std::string outline_of(const graph::FlowGraph& graph) {
  std::string text;
  for (uint32_t block = 0; block < graph.blocks.size(); ++block) {
    std::string around;
    for (auto at = graph.blocks[block].construct; at; at = graph.constructs[*at].parent) {
      around.insert(0, fmt::format("{}/", keyword_of(graph.constructs[*at].kind)));
    }
    text += fmt::format("\n{} {}{}", block, around, graph.blocks[block].name);
    for (const graph::FlowEdge& edge : graph.edges) {
      if (edge.from == block) {
        text += fmt::format(" {}{}{}", edge.label, edge.back ? "^" : ">", edge.to);
      }
    }
  }
  return text;
}

}  // namespace shadestep::test
