// Decides which functions need analysing, checks their requirements, and summarises them.

#include "compiler/analysis/uniformity.h"

#include <algorithm>
#include <array>
#include <ranges>

#include "compiler/tree/walk.h"

namespace shadestep::uniformity {
namespace {

constexpr size_t most_reports_a_severity = 20;

bool is_collective(Builtin builtin, UniformScope scope) {
  return scope == UniformScope::subgroup ? has_flag(builtin, BuiltinFlag::subgroup)
                                         : has_flag(builtin, BuiltinFlag::derivative) ||
                                               has_flag(builtin, BuiltinFlag::barrier);
}

// The functions that reach a collective operation, and those that they call, callees first.
std::vector<Function> functions_that_matter(const Program& program, UniformScope scope) {
  std::vector<bool> matters(program.declarations().size());
  const auto flag = [&](Node named) { return matters[static_cast<size_t>(named.symbol())]; };
  for (const Node global : program.globals()) {
    walk(global.as<Function>(), Kind::call | Kind::builtin_call, [&](Node node) {
      if (node.is(Kind::call)
              ? flag(node)
              : node.is(Kind::builtin_call) && is_collective(BuiltinCall{node}.builtin(), scope)) {
        flag(global) = true;
      }
    });
  }
  std::vector<Function> functions;
  for (const Node global : std::views::reverse(program.globals())) {
    if (global.is(Kind::function) && flag(global)) {
      functions.push_back({global});
      for_each<Call>(global, [&](Call call) { flag(call) = true; });
    }
  }
  std::ranges::reverse(functions);
  return functions;
}

std::vector<uint32_t> members_of(const DependenceGraph::Starts& set) {
  std::vector<uint32_t> members;
  for (uint32_t i = 0, left = static_cast<uint32_t>(set.count()); left > 0; ++i) {
    if (set[i]) {
      members.push_back(i);
      --left;
    }
  }
  return members;
}

class Checker {
 public:
  Checker(const Program& program, UniformScope scope, std::vector<Diagnostic>& diagnostics)
      : analysis_{program, scope}, diagnostics_(diagnostics) {
    analysis_.module_filters.apply(program, program.root());
    analysis_.names.resize(program.declarations().size());
  }

  void check(Function function) {
    const size_t first = analysis_.requirements.size();
    const Boundary boundary = add_function(analysis_, function);
    Summary& summary = analysis_.summaries[function.symbol()];
    // A vertex is visited once, so each cause is reported once, at the worst severity.
    analysis_.graph.forget_visits();
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
      for (size_t i = first; i < analysis_.requirements.size(); ++i) {
        if (analysis_.requirements[i].severity == severity) {
          check_requirement(i, boundary, summary);
        }
      }
    }
    if (!function.stage()) {
      summarise_outputs(boundary, summary);
    }
  }

 private:
  void check_requirement(size_t index, const Boundary& boundary, Summary& summary) {
    const Requirement& requirement = analysis_.requirements[index];
    const DependenceGraph::Ends ends = analysis_.graph.visit(requirement.vertex);
    if (!ends.has_source) {
      for (const Vertex input : ends.from_caller) {
        summary.needs.push_back({boundary.inputs.at(input), input, index});
      }
    } else if (reports_[static_cast<size_t>(requirement.severity)]++ < most_reports_a_severity) {
      diagnostics_.push_back(explain(analysis_, requirement));
    }
  }

  void summarise_outputs(const Boundary& boundary, Summary& summary) {
    std::vector<Vertex> outputs = boundary.contents;
    outputs.push_back(boundary.result);
    DependenceGraph::Starts with_source;
    std::unordered_map<DependenceGraph::Starts, size_t> bundle_of;
    for (const auto& [vertex, starts] : analysis_.graph.visit_together(outputs)) {
      if (analysis_.graph.is_source(vertex)) {
        with_source |= starts;
      } else if (const Input input = boundary.inputs.at(vertex);
                 input.part != Input::Part::control) {
        const auto [place, is_new] = bundle_of.try_emplace(starts, summary.bundles.size());
        if (is_new) {
          summary.bundles.push_back({{}, members_of(starts)});
        }
        summary.bundles[place->second].inputs.push_back(input);
      }
    }
    for (size_t i = 0; i < outputs.size(); ++i) {
      summary.outputs.push_back({outputs[i], with_source[i]});
    }
  }

  Analysis analysis_;
  std::vector<Diagnostic>& diagnostics_;
  std::array<size_t, 3> reports_{};
};

}  // namespace

void Filters::apply(const Program& program, Node parent) {
  if (!parent || !parent.contains(Kind::diagnostic)) {
    return;
  }
  for (const Node child : parent.children()) {
    if (const auto filter = child.as<DiagnosticFilter>()) {
      const std::string_view rule = program.name(filter.rule());
      derivative = rule == "derivative_uniformity" ? filter.severity() : derivative;
      subgroup = rule == "subgroup_uniformity" ? filter.severity() : subgroup;
    }
  }
}

std::vector<Diagnostic> check(const Program& program) {
  std::vector<Diagnostic> diagnostics;
  for (const UniformScope scope : {UniformScope::whole, UniformScope::subgroup}) {
    if (scope == UniformScope::subgroup && !program.enables(Extension::subgroups)) {
      continue;
    }
    if (const auto functions = functions_that_matter(program, scope); !functions.empty()) {
      Checker checker(program, scope, diagnostics);
      for (const Function function : functions) {
        checker.check(function);
      }
    }
  }
  return diagnostics;
}

}  // namespace shadestep::uniformity
