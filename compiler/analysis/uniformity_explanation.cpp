// Tells a failed requirement as a chain of labels, from the value that may differ between
// invocations, through each variable, branch and call, to the operation that cannot allow that.

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <string>

#include "compiler/analysis/uniformity.h"
#include "compiler/source/violation.h"
#include "compiler/tree/walk.h"

namespace shadestep::uniformity {
namespace {

class Story {
 public:
  explicit Story(const Analysis& analysis) : analysis_(analysis) {}

  Diagnostic tell(const Requirement& failed) && {
    follow(failed.vertex, Vertex::none);
    const Requirement* current = &failed;
    while (current->call.is(Kind::call)) {
      enter_call(*current);
      const Requirement& inner = analysis_.requirements[current->inner];
      follow(inner.vertex, current->inner_input);
      current = &inner;
    }
    shorten();
    return conclude(*current);
  }

 private:
  std::string_view name(Node named) const { return analysis_.program.name(named); }

  void follow(Vertex start, Vertex goal) {
    const std::vector<Vertex> path = analysis_.graph.path(start, goal);
    for (const Vertex vertex : std::views::reverse(path)) {
      if (const Node node = analysis_.graph.node(vertex)) {
        labels_.push_back({place_of(node), sentence(analysis_.graph.role(vertex), node)});
      }
    }
  }

  // The first line of an `if` or a `switch` stands for it.
  static Span place_of(Node node) {
    const bool branches = node.is(Kind::if_ | Kind::switch_);
    return branches ? Span{node.span().begin, std::max(node.span().begin, node.child(0).span().end)}
                    : node.span();
  }

  std::string sentence(VertexRole role, Node node) const {
    switch (role) {
      case VertexRole::shader_input:
        return fmt::format("the input '{}' may differ between invocations", name(node));
      case VertexRole::mutable_memory:
        return fmt::format(
            "'{}' is in writable {} memory, so what is read here may differ between invocations",
            name(root_name(node)), spelling(node.child(0).type().space()));
      case VertexRole::builtin_result:
        return fmt::format("the result of '{}' may differ between invocations",
                           spelling(BuiltinCall{node}.builtin()));
      case VertexRole::call_result:
        return fmt::format("so the result of '{}' may differ", name(node));
      case VertexRole::call_output:
        return fmt::format("so what '{}' writes through its pointer may differ", name(node));
      case VertexRole::passed_through:
        return fmt::format("'{}' passes the difference on", name(node));
      case VertexRole::caller:
        return fmt::format("it arrives as '{}'", name(node));
      case VertexRole::stored:
        return fmt::format("so '{}' may differ from here on",
                           name(node.is_declaration() ? node : root_name(node.child(0))));
      case VertexRole::returned:
        return "so what is returned here may differ";
      case VertexRole::branch:
        return "so invocations may go different ways on this condition";
      default:
        return "some of them can jump out of this statement, so they stay apart after it";
    }
  }

  void enter_call(const Requirement& requirement) {
    const Call call{requirement.call};
    if (requirement.input.part == Input::Part::control) {
      labels_.push_back(
          {call.span(), fmt::format("so only some of them may call '{}'", name(call))});
    } else {
      const bool contents = requirement.input.part == Input::Part::contents;
      labels_.push_back({call.arguments()[requirement.input.parameter].span(),
                         fmt::format("{} passed to '{}'", contents ? "a pointer to it is" : "it is",
                                     name(call))});
    }
  }

  void shorten() {
    constexpr std::ptrdiff_t kept_at_each_end = 24;
    const std::ptrdiff_t left_out = std::ssize(labels_) - 2 * kept_at_each_end;
    if (left_out > 1) {
      const auto middle = labels_.begin() + kept_at_each_end;
      middle->message = fmt::format("and so on, for {} steps from here", left_out);
      labels_.erase(middle + 1, middle + left_out);
    }
  }

  Diagnostic conclude(const Requirement& requirement) {
    const BuiltinCall call{requirement.call};
    const Builtin builtin = call.builtin();
    if (builtin == Builtin::texture_sample || builtin == Builtin::texture_sample_bias) {
      labels_.push_back(
          {{}, "sample before the branch, or use 'textureSampleLevel', which needs no neighbours"});
    }
    if (!has_flag(builtin, BuiltinFlag::barrier) && requirement.severity == Severity::error) {
      labels_.push_back(
          {{},
           fmt::format("'diagnostic(off, {}_uniformity);' allows it, but the result may be wrong",
                       analysis_.scope == UniformScope::subgroup ? "subgroup" : "derivative")});
    }
    const Violation violation = has_flag(builtin, BuiltinFlag::barrier) ? Violation::other
                                : analysis_.scope == UniformScope::subgroup
                                    ? Violation::subgroup_uniformity
                                    : Violation::derivative_uniformity;
    if (requirement.input.part == Input::Part::control) {
      return {requirement.severity,
              call.span(),
              fmt::format("'{}' must only be called from uniform control flow", spelling(builtin)),
              std::move(labels_),
              {},
              violation};
    }
    return {requirement.severity,
            call.argument(requirement.input.parameter).span(),
            fmt::format("this argument of '{}' must be uniform", spelling(builtin)),
            std::move(labels_),
            {},
            violation};
  }

  const Analysis& analysis_;
  std::vector<Label> labels_;
};

}  // namespace

Diagnostic explain(const Analysis& analysis, const Requirement& failed) {
  return Story(analysis).tell(failed);
}

}  // namespace shadestep::uniformity
