// Replaces each constant expression by its value, in a concrete type. No target has WGSL's abstract
// numbers, which are 64 bits wide and take their type from where they are used.
//
//   const half = 1.0 / 2;
//   let y = x * (half + 1);    ->    let y = x * 1.5f;

#include <unordered_map>
#include <vector>

#include "compiler/rewrite/result_structs.h"

namespace shadestep::passes {

namespace {

Node without_conversion(Node node) { return node.is(Kind::convert) ? node.child(0) : node; }

// What frexp and modf return has no name, so only their call can give such a value.
bool can_be_spelled(Type type) { return !builtin_struct_in(type); }

class Folder {
 public:
  explicit Folder(Rewriter& r) : r_(r) { find_tables(r.program().root()); }

  Node fold(Node node) {
    if (node.is(Kind::const_assert)) {
      r_.because("The assertion has been checked, and does nothing on the device.");
      return {};
    }
    if (node.is(Kind::const_)) {
      return fold_declaration(node);
    }
    if (node.is(Kind::attribute | Kind::type_name)) {
      return fold_sizes(node);
    }
    return node.is_expression() ? fold_expression(node) : r_.descend(node);
  }

 private:
  // A table is a constant array that running code uses whole. It keeps its name, in the type of its
  // first such use, so that it is not spelled out again at each one.
  void find_tables(Node node) {
    if (!node || node.is(Kind::const_ | Kind::const_assert) || !node.contains(Trait::foldable)) {
      return;
    }
    if (!node.is_expression() || !node.value()) {
      for (const Node child : node.children()) {
        find_tables(child);
      }
    } else if (const Node name = without_conversion(node);
               name.is(Kind::name) && node.type().is(TypeKind::array) &&
               can_be_spelled(node.type()) && !node.type().has(TypeTrait::has_abstract)) {
      tables_.emplace(name.symbol(), node.value());
    }
  }

  Node fold_declaration(Node constant) {
    if (!can_be_spelled(constant.type())) {
      return r_.descend(constant);
    }
    const auto table = tables_.find(constant.symbol());
    if (table == tables_.end()) {
      r_.because("Every use of this constant now holds its value.");
      return {};
    }
    if (table->second.type() == constant.type()) {
      return r_.descend(constant);
    }
    r_.because("This table is used while the shader runs, so it needs a concrete type.");
    return r_.variable(Kind::const_, constant.symbol(),
                       {.initializer = r_.constant(table->second)});
  }

  // The numbers in `@location(1)` and `array<f32, 4>` never reach the device, so they stay
  // abstract.
  Node fold_sizes(Node node) {
    std::vector<Node> children = node.copy_children();
    for (Node& child : children) {
      if (!child || !child.is_expression()) {
        child = r_.rewrite(child);
      } else if (const Node number = without_conversion(child); !number.is(Kind::literal)) {
        child = r_.rewrite(number);
      }
    }
    return r_.rebuild(node, children);
  }

  Node fold_expression(Node node) {
    const auto binary = node.as<Binary>();
    if (binary && binary.short_circuits() && binary.right().contains(Trait::failure)) {
      r_.because("The left side decides the result, so the right is never evaluated.");
      return r_.boolean(binary.op() == Builtin::logical_or);
    }
    if (!node.value() || !can_be_spelled(node.type())) {
      return r_.descend(node);
    }
    if (const Node name = without_conversion(node); name.is(Kind::name)) {
      const auto table = tables_.find(name.symbol());
      if (table != tables_.end() && table->second.type() == node.type()) {
        return r_.descend(name);
      }
    }
    r_.because(without_conversion(node).is(Kind::literal)
                   ? "An abstract number takes the concrete type that its place calls for."
                   : "This is known before the shader runs, so its value takes its place.");
    return r_.constant(node.value());
  }

  Rewriter& r_;
  std::unordered_map<Symbol, Value> tables_;
};

void run_fold_constants(Rewriter& r, PassContext& /*context*/) {
  Folder folder(r);
  r.apply(Trait::foldable | Trait::failure | Kind::const_ | Kind::const_assert,
          [&](Node node) { return folder.fold(node); });
}

}  // namespace

Pass fold_constants() {
  return {
      .name = "fold-constants",
      .summary = "Replaces constant expressions by their values.",
      .explanation =
          "A WGSL number without a suffix is abstract: it is computed in 64 bits while compiling, "
          "and only then takes the type that its place calls for. No GPU language works that way, "
          "so every WGSL compiler evaluates constant expressions itself and hands on plain values. "
          "Constant arrays that are indexed while the shader runs keep their names.",
      .trigger = "constant expressions and abstract numbers",
      .example_before = "const half = 1.0 / 2;\nlet y = x * (half + 1);",
      .example_after = "let y = x * 1.5f;",
      .needs_absent = {Form::overrides, Form::shadowed_names},
      .removes = {Form::constant_expressions},
      .run = run_fold_constants,
  };
}

}  // namespace shadestep::passes
