// Uniformity analysis. Derivatives, barriers and subgroup operations work only if a whole group of
// invocations reaches them together. Each function becomes a graph of what depends on what, and is
// summarised for its callers. It is an error if something that has to be uniform depends on
// something that may differ between invocations, and the path between the two is the explanation.

#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "compiler/analysis/dependence_graph.h"
#include "compiler/analysis/variable_values.h"
#include "compiler/builtins/table.h"
#include "compiler/tree/program.h"

namespace shadestep::uniformity {

// The group that has to agree: a whole workgroup or draw, or only a subgroup.
enum class UniformScope : uint8_t { whole, subgroup };

// The severities that diagnostic filters give at some place.
struct Filters {
  Severity derivative = Severity::error;
  Severity subgroup = Severity::error;

  // Applies the filters among the children of a module, a block or a list of attributes.
  void apply(const Program& program, Node parent);
};

// Something that a function gets from its caller.
struct Input {
  enum class Part : uint8_t { control, argument, contents };
  Part part = Part::control;
  uint32_t parameter = 0;
};

// A vertex that has to be uniform because of a call.
struct Requirement {
  Vertex vertex = Vertex::none;
  Severity severity = Severity::error;
  Node call;
  Input input;
  // For a call of a user's function: the requirement in it, and the vertex for `input` there.
  size_t inner = 0;
  Vertex inner_input = Vertex::none;
};

// What a function returns, or leaves behind a pointer parameter.
struct FunctionOutput {
  Vertex vertex = Vertex::none;
  bool has_source = false;
};

struct Summary {
  struct Need {
    Input input;
    Vertex vertex;
    size_t requirement;
  };
  // Each of these outputs depends on all of these inputs. Grouping them keeps a function with many
  // pointer parameters from costing their square at each call.
  struct Bundle {
    std::vector<Input> inputs;
    std::vector<uint32_t> outputs;
  };
  std::vector<Need> needs;
  std::vector<FunctionOutput> outputs;  // By parameter, and then the result.
  std::vector<Bundle> bundles;
};

// A reference or a pointer.
struct TrackedView {
  Vertex address = Vertex::none;  // Which memory it is, as opposed to what that holds.
  std::optional<Local> local;     // Empty outside the function address space.
  bool is_whole = true;
  Node root;  // The declaration of the var or parameter.
};

// The analysis of a module at one scope.
struct Analysis {
  const Program& program;
  UniformScope scope;
  Filters module_filters;
  DependenceGraph graph;
  std::vector<Requirement> requirements;
  std::unordered_map<Symbol, Summary> summaries;
  // By symbol. A let or a parameter that is no pointer keeps its value in `address`.
  std::vector<TrackedView> names;
};

// The vertices through which a function meets its callers.
struct Boundary {
  std::unordered_map<Vertex, Input> inputs;
  Vertex result = Vertex::none;
  std::vector<Vertex> contents;  // By parameter.
};

// Adds a function's vertices and requirements. Those that it calls must have their summaries.
Boundary add_function(Analysis& analysis, Function function);

// The diagnostic for a requirement that depends on a source.
Diagnostic explain(const Analysis& analysis, const Requirement& failed);

std::vector<Diagnostic> check(const Program& program);

}  // namespace shadestep::uniformity
