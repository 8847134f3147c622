// How many bytes each function needs of the buffers that it is given.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/analysis/analysis.h"
#include "compiler/builtins/table.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

bool is_buffer_pointer(Node node) {
  return node.type().is(TypeKind::pointer) && node.type().element().is(TypeKind::buffer);
}

class ViewChecker {
 public:
  explicit ViewChecker(const Program& program) : program_(program) {}

  std::vector<Diagnostic> check() && {
    walk(program_.root(), Trait::pointer, [&](Node node) { visit(node); });
    return std::move(diagnostics_);
  }

 private:
  // The view that reaches furthest into a buffer.
  struct Furthest {
    uint64_t end = 0;
    Node view;
  };

  Symbol root(Node pointer) const {
    const Symbol named = root_name(pointer).symbol();
    const auto found = let_roots_.find(named);
    return found == let_roots_.end() ? named : found->second;
  }

  void need(Node pointer, Furthest needed) {
    const Type buffer = pointer.type().element();
    if (buffer.extent() == Extent::fixed && needed.end > buffer.count()) {
      diagnostics_.push_back(
          {Severity::error,
           pointer.span(),
           fmt::format("'{}' is too small for the function that it is passed to", buffer.name()),
           {{needed.view.span(), fmt::format("this view ends at byte {}", needed.end)}}});
    } else if (Furthest& known = furthest_[root(pointer)]; needed.end > known.end) {
      known = needed;
    }
  }

  void visit(Node node) {
    if (node.is(Kind::let) && is_buffer_pointer(node)) {
      let_roots_.emplace(node.symbol(), root(Variable{node}.initializer()));
    } else if (const auto view = node.as<BuiltinCall>();
               view && view.type().is(TypeKind::pointer)) {
      need(view.argument(0), {buffer_view_end(view.type().element(), view.arguments()), view});
    } else if (const auto call = node.as<Call>()) {
      const auto parameters = Function{program_.declaration(call.symbol())}.parameters();
      for (size_t i = 0; i < parameters.size(); ++i) {
        if (is_buffer_pointer(parameters[i])) {
          need(call.arguments()[i], furthest_[parameters[i].symbol()]);
        }
      }
    }
  }

  const Program& program_;
  std::unordered_map<Symbol, Symbol> let_roots_;
  std::unordered_map<Symbol, Furthest> furthest_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace

std::vector<Diagnostic> check_buffer_views(const Program& program) {
  const auto takes_buffer = [](Node global) {
    return global.is(Kind::function) &&
           std::ranges::any_of(Function{global}.parameters(), is_buffer_pointer);
  };
  if (std::ranges::none_of(program.globals(), takes_buffer)) {
    return {};
  }
  return ViewChecker(program).check();
}

}  // namespace shadestep
