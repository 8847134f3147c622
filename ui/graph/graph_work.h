// From a step to the graph of one of its functions, laid out. It runs on a worker.

#pragma once

#include <memory>
#include <optional>
#include <set>

#include "compiler/graph/graph_layout.h"
#include "compiler/graph/listed_module.h"
#include "renderer/project/lowered.h"
#include "ui/steps/step_view.h"

namespace shadestep::ui {

// One stage at one step.
struct GraphSubject {
  std::shared_ptr<const Lowered> lowered;
  const PlannedStage* stage = nullptr;
  size_t step = 0;  // One that has a way to run.
  DiscardMode discard = DiscardMode::kill;
  bool compared = false;  // With the step before, which only an optimiser's step can be.

  bool operator==(const GraphSubject&) const = default;
};

struct GraphRequest {
  static constexpr bool outdates_older = true;

  GraphSubject subject;
  std::string function;  // If there is none of this name, it is the main one.
  bool statements = false;
  std::set<uint32_t> unfolded;

  bool operator==(const GraphRequest&) const = default;
};

// What the graphs of a subject's functions share.
struct GraphedStep {
  GraphSubject subject;
  graph::ListedModule listed;
  std::optional<graph::ListedModule> before;
  PrintedStep wgsl;
};

struct DrawnGraph {
  GraphRequest request;
  std::optional<Failure> failure;
  std::shared_ptr<const GraphedStep> step;  // It is there too if only the layout failed.
  size_t function = 0;                      // Among the step's.
  graph::FlowGraph graph;
  graph::GraphLayout layout;
  std::string changes;                // Their summary, if it is compared.
  CodeText text;                      // A line for each row.
  std::vector<uint32_t> first_lines;  // Of each block.

  Span text_of(size_t block, size_t row) const {
    return text.line(first_lines[block] + static_cast<uint32_t>(row));
  }
  // The module that a row's instructions are in.
  const graph::ListedModule& module_of(const graph::FlowRow& row) const;
  // One of those, in full.
  std::string_view instruction_text(const graph::FlowRow& row, size_t nth = 0) const;
};

// Keeps the step's SPIR-V for as long as the subject stays.
class GraphWork {
 public:
  DrawnGraph draw(const GraphRequest& request);

 private:
  std::shared_ptr<const GraphedStep> step_;
};

}  // namespace shadestep::ui
