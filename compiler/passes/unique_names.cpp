// Renames each declaration that hides another one, or one of WGSL's own names. Later passes can
// then move code, and call any builtin, without a name coming to mean something else.
//
//   let min = 1.0;                let min_1 = 1.0;
//   { let x = min; {        ->    { let x = min_1; {
//       let x = x + 1.0;              let x_1 = x + 1.0;

#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/rewrite/functions.h"
#include "compiler/rewrite/rewriter.h"
#include "compiler/syntax/names.h"

namespace shadestep::passes {

namespace {

constexpr Contents locals = Kind::var | Kind::let | Kind::const_ | Kind::parameter;

// Walks the scopes, and collects the declarations that hide something, each with its reason.
class Shadows {
 public:
  explicit Shadows(const Program& program) : program_(program) {
    for (const Node global : program.globals()) {
      if (global.is_declaration()) {
        enter(global);
      }
    }
    for (const Node global : program.globals()) {
      if (const auto function = global.as<Function>()) {
        const size_t outer = stack_.size();
        visit_all(function.parameters());
        visit(function.body());
        leave(outer);
      }
    }
  }

  const std::unordered_map<Symbol, std::string_view>& found() const { return found_; }

 private:
  void enter(Node declaration) {
    const std::string_view name = program_.name(declaration);
    if (is_reserved_name(name)) {
      found_[declaration.symbol()] =
          "This name hides one of WGSL's own, which later passes may need.";
    } else if (visible_.insert(name).second) {
      stack_.push_back(name);
    } else {
      found_[declaration.symbol()] = "This name hides an outer declaration of the same name.";
    }
  }

  void leave(size_t depth) {
    for (; stack_.size() > depth; stack_.pop_back()) {
      visible_.erase(stack_.back());
    }
  }

  void visit_all(std::span<const Node> nodes) {
    for_each_of(nodes, [&](Node node) { visit(node); });
  }

  void visit(Node node) {
    if (!node || !node.contains(locals)) {
      return;
    }
    if (node.is(locals)) {
      enter(node);
      return;
    }
    const size_t outer = stack_.size();
    if (node.is(Kind::loop)) {
      visit_all(
          Loop{node}.body().children());  // The continuing block lies inside the body's scope.
      visit(Loop{node}.continuing());
    } else {
      visit_all(node.children());
    }
    leave(outer);
  }

  const Program& program_;
  std::unordered_set<std::string_view> visible_;
  std::vector<std::string_view> stack_;
  std::unordered_map<Symbol, std::string_view> found_;
};

Node redeclare(Rewriter& r, Node declaration, Symbol symbol) {
  if (const auto structure = declaration.as<Struct>()) {
    return r.structure(symbol, structure.members());
  }
  if (const auto function = declaration.as<Function>()) {
    return r.function(symbol, parts_of(function));
  }
  const auto variable = declaration.as<Variable>();
  const VariableParts parts{variable.attributes(), variable.type_name(), variable.initializer()};
  return variable.is(Kind::var) ? r.var(symbol, variable.space(), variable.access(), parts)
                                : r.variable(variable.kind(), symbol, parts);
}

void run_unique_names(Rewriter& r, PassContext& /*context*/) {
  const auto hiding = Shadows(r.program()).found();
  if (hiding.empty()) {
    return;
  }
  r.apply(Contents::everything(), [&](Node node) {
    const Node rewritten = r.descend(node);
    const auto found = node.is_declaration() ? hiding.find(node.symbol()) : hiding.end();
    if (found == hiding.end()) {
      return rewritten;
    }
    r.because(found->second);
    const Symbol symbol = r.fresh(r.name_of(node));
    const Node renamed = redeclare(r, rewritten, symbol);
    r.redirect(node.symbol(), symbol);
    return renamed;
  });
}

}  // namespace

Pass unique_names() {
  return {
      .name = "unique-names",
      .summary = "Renames declarations that hide other names.",
      .explanation =
          "WGSL lets an inner declaration hide an outer one, and even a builtin such as `min` or "
          "`length`. A pass that moved an expression into that scope, or called that builtin, "
          "would then get the wrong thing. So whatever hides another name gets a new one. Any "
          "compiler that writes source text, as Tint and naga do for HLSL, MSL and GLSL, renames "
          "like this.",
      .trigger = "declarations that hide another declaration or a builtin",
      .example_before = "let x = 1.0;\n{\n  let x = x + 1.0;\n}",
      .example_after = "let x = 1.0;\n{\n  let x_1 = x + 1.0;\n}",
      .removes = {Form::shadowed_names},
      .run = run_unique_names,
  };
}

}  // namespace shadestep::passes
