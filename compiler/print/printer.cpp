#include "compiler/print/printer.h"

#include <algorithm>
#include <array>

#include "compiler/builtins/table.h"
#include "compiler/print/precedence.h"

namespace shadestep {
namespace {

// Deeper blocks are indented no further, which keeps the text linear in the size of the tree.
constexpr size_t deepest_indent = 64;

std::string literal_text(Value value) {
  const Type type = value.type();
  // The most negative integers are one past what a minus sign and a literal can say.
  if (type.is(TypeKind::i32) && value.as_int() == INT32_MIN) {
    return "i32(-2147483648)";
  }
  if (type.is(TypeKind::abstract_int) && value.as_int() == INT64_MIN) {
    return "(-9223372036854775807 - 1)";
  }
  if (!type.has(TypeTrait::host_shareable)) {
    return value.text();
  }
  return value.text() + (type.is(TypeKind::f16) ? 'h' : type.name().front());
}

// `vec3`, `mat2x4` or `array`.
std::string shape_name(Type type) {
  return type.name().substr(0, type.is(TypeKind::vector) ? 4 : type.is(TypeKind::matrix) ? 6 : 5);
}

bool stands_apart(Node global) { return global.is(Kind::function | Kind::structure); }

bool owns_lines(Node node) {
  return !node.is_expression() &&
         !node.is(Kind::module | Kind::attribute | Kind::attributes | Kind::type_name);
}

class Printer {
 public:
  Printer(const Store& store, bool records_nodes) : store_(store), records_nodes_(records_nodes) {}

  Printed run(Node root) {
    out_.line_starts.push_back(0);
    if (records_nodes_) {
      out_.nodes.reserve(root.id() + 1);  // No node of a tree is younger than its root.
    }
    print(root);
    return std::move(out_);
  }

 private:
  template <typename... Parts>
  void put(const Parts&... parts) {
    (print(parts), ...);
  }

  void print(std::string_view text) {
    if (!text.empty()) {
      out_.text += text;
    }
  }
  void print(Symbol symbol) { print(store_.name(symbol)); }

  void print(Node node) {
    if (node) {
      recorded(node, [&] {
        node.is_expression()         ? expression(node)
        : node.kind() >= Kind::block ? statement(node)
                                     : declaration(node);
      });
    }
  }

  template <typename Body>
  void recorded(Node node, const Body& body) {
    if (!records_nodes_) {
      return body();
    }
    const auto index = static_cast<uint32_t>(out_.nodes.size());
    out_.nodes.push_back({node, {offset(), offset()}, parent_, node.kind()});
    const uint32_t outer = std::exchange(parent_, index);
    const uint32_t first_line = out_.line_count() - 1;
    body();
    parent_ = outer;
    out_.nodes[index].span.end = offset();
    if (owns_lines(node)) {
      out_.line_owners.push_back({index, node.id(), first_line, out_.line_count() - 1});
    }
  }

  uint32_t offset() const { return static_cast<uint32_t>(out_.text.size()); }

  void new_line() {
    out_.text += '\n';
    out_.line_starts.push_back(offset());
    out_.text.append(2 * std::min(depth_, deepest_indent), ' ');
  }

  void optional(std::string_view before, Node node, std::string_view after = "") {
    if (node) {
      put(before, node, after);
    }
  }

  void wrapped(Node node, bool parentheses) {
    put(parentheses ? "(" : "", node, parentheses ? ")" : "");
  }

  void operand(Node parent, size_t index) {
    wrapped(parent.child(index), needs_parentheses(parent, parent.child(index), index == 1));
  }

  void list(std::span<const Node> items) {
    for (size_t i = 0; i < items.size(); ++i) {
      put(i == 0 ? "" : ", ");
      wrapped(items[i], needs_parentheses_in_list(items, i));
    }
  }

  void arguments(std::span<const Node> items) {
    put("(");
    list(items);
    put(")");
  }

  template <typename Body>
  void braces(const Body& body) {
    put("{");
    ++depth_;
    body();
    --depth_;
    new_line();
    put("}");
  }

  void expression(Node node) {
    switch (node.kind()) {
      case Kind::literal:
        return put(literal_text(node.value()));
      case Kind::name:
        return put(node.symbol());
      case Kind::address_of:
      case Kind::unary:
        put(node.is(Kind::unary) ? spelling(Unary{node}.op()) : "&");
        return operand(node, 0);
      case Kind::deref:
        put(Deref{node}.is_implicit() ? "" : "*");
        return Deref{node}.is_implicit() ? put(node.child(0)) : operand(node, 0);
      case Kind::binary:
        operand(node, 0);
        put(" ", spelling(Binary{node}.op()), " ");
        return operand(node, 1);
      case Kind::index:
        operand(node, 0);
        return put("[", node.child(1), "]");
      case Kind::member:
        operand(node, 0);
        return put(".", MemberAccess{node}.member().name);
      case Kind::swizzle:
        operand(node, 0);
        return put(".", Swizzle{node}.components().letters());
      case Kind::construct:
        node.child(0) ? put(node.child(0)) : put(shape_name(node.type()));
        return arguments(Construct{node}.arguments());
      case Kind::call:
        put(node.symbol());
        return arguments(node.children());
      case Kind::builtin_call:
        put(spelling(BuiltinCall{node}.builtin()));
        optional("<", node.child(0), ">");
        return arguments(BuiltinCall{node}.arguments());
      default:
        return put(node.child(0));
    }
  }

  void statement(Node node) {
    switch (node.kind()) {
      case Kind::block:
        return block(node, {});
      case Kind::if_:
        return if_statement(If{node});
      case Kind::switch_:
        put("switch ", node.child(0), " ");
        return braces([&] { lines(Switch{node}.cases()); });
      case Kind::case_:
        return case_clause(Case{node});
      case Kind::loop:
        put("loop ");
        return recorded(node.child(0), [&] { block(Loop{node}.body(), Loop{node}.continuing()); });
      case Kind::for_:
        return for_statement(For{node});
      case Kind::while_:
        return put("while ", node.child(0), " ", node.child(1));
      case Kind::assign:
        put(node.child(0), " = ", node.child(1));
        break;
      case Kind::compound_assign:
        put(node.child(0), " ", spelling(CompoundAssign{node}.op()), "= ", node.child(1));
        break;
      case Kind::increment:
        wrapped(node.child(0), node.child(0).is(Kind::deref));
        put(Increment{node}.op() == Builtin::add ? "++" : "--");
        break;
      case Kind::phony:
        put("_ = ", node.child(0));
        break;
      case Kind::call_statement:
        put(node.child(0));
        break;
      default:
        put(spelling(node.kind()));
        optional(" ", node.children().empty() ? Node{} : node.child(0));
    }
    end_statement();
  }

  void end_statement() { put(in_header_ ? "" : ";"); }

  void lines(std::span<const Node> items, std::string_view after = "") {
    for_each_of(items, [&](Node item) {
      if (!item.is(Kind::diagnostic)) {
        new_line();
        put(item, after);
      }
    });
  }

  void block(Node node, Node continuing) {
    if (node.contains(Kind::diagnostic)) {
      for (const Node child : node.children()) {
        optional("", child.as<DiagnosticFilter>(), " ");
      }
    }
    braces([&] {
      lines(node.children());
      if (continuing) {
        new_line();
        put("continuing ", continuing);
      }
    });
  }

  void if_statement(If node) {
    put("if ", node.condition(), " ", node.then_block());
    const Node otherwise = node.else_block();
    if (otherwise && otherwise.children().size() == 1 && otherwise.child(0).is(Kind::if_)) {
      put(" else ");
      recorded(otherwise, [&] { put(otherwise.child(0)); });
    } else {
      optional(" else ", otherwise);
    }
  }

  void case_clause(Case node) {
    const bool has_values = !node.selectors().empty();
    put(has_values ? "case " : "");
    list(node.selectors());
    put(node.is_default() && has_values ? ", " : "", node.is_default() ? "default" : "", ": ",
        node.body());
  }

  void for_statement(For node) {
    in_header_ = true;
    put("for (", node.initializer(), ";");
    optional(" ", node.condition());
    put(";");
    optional(" ", node.continuing());
    in_header_ = false;
    put(") ", node.body());
  }

  void declaration(Node node) {
    switch (node.kind()) {
      case Kind::module:
        return module(node);
      case Kind::enable:
        return put("enable ", spelling(Enable{node}.extension()), ";");
      case Kind::require:
        return put("requires ", Require{node}.feature(), ";");
      case Kind::diagnostic:
        return filter(DiagnosticFilter{node});
      case Kind::attributes:
        for (size_t i = 0; i < node.children().size(); ++i) {
          put(i == 0 ? "" : " ", node.child(i));
        }
        return;
      case Kind::attribute:
        return attribute(Attribute{node});
      case Kind::type_name:
        return type_name(TypeName{node});
      case Kind::structure:
        put("struct ", node.symbol(), " ");
        return braces([&] { lines(node.children()); });
      case Kind::function:
        return function(Function{node});
      default:
        return variable(Variable{node});
    }
  }

  void module(Node node) {
    Node previous;
    for (const Node global : node.children()) {
      if (previous && (stands_apart(previous) || stands_apart(global) ||
                       previous.is_declaration() != global.is_declaration())) {
        new_line();
      }
      is_directive_ = global.is(Kind::diagnostic);
      put(global);
      new_line();
      previous = global;
    }
  }

  void filter(DiagnosticFilter node) {
    static constexpr auto severities =
        std::to_array<std::string_view>({"error", "warning", "info", "off"});
    put(is_directive_ ? "" : "@", "diagnostic(", severities[static_cast<size_t>(node.severity())],
        ", ", node.rule(), is_directive_ ? ");" : ")");
  }

  void attribute(Attribute node) {
    put("@", spelling(node.which()));
    if (node.which() == AttributeKind::builtin) {
      put("(", spelling(node.builtin()), node.depth_mode() ? ", " : "",
          node.depth_mode() ? spelling(*node.depth_mode()) : "", ")");
    } else if (node.which() == AttributeKind::interpolate) {
      put("(", spelling(node.interpolation()), node.sampling() ? ", " : "",
          node.sampling() ? spelling(*node.sampling()) : "", ")");
    } else if (!node.arguments().empty()) {
      arguments(node.arguments());
    }
  }

  void memory(Type view, Node element) {
    put("<", spelling(view.space()));
    optional(", ", element);
    const bool shows_access = view.space() == AddressSpace::storage;
    put(shows_access ? ", " : "", shows_access ? spelling(view.access()) : "", ">");
  }

  void type_name(TypeName node) {
    const Type type = node.type();
    if (node.symbol() != Symbol::none) {
      put(node.symbol());
    } else if (type.is(TypeKind::pointer)) {
      put("ptr");
      memory(type, node.element());
    } else if (node.element() || node.count()) {
      put(node.element() ? "array<" : "buffer<", node.element(),
          node.element() && node.count() ? ", " : "");
      wrapped(node.count(), node.count() && needs_parentheses_in_template(node.count()));
      put(">");
    } else if (node.is_long_form() && (type.is(TypeKind::vector) || type.is(TypeKind::matrix))) {
      put(shape_name(type), "<", type.scalar().name(), ">");
    } else {
      put(type.name());
    }
  }

  void variable(Variable node) {
    optional("", node.attributes(), " ");
    const bool is_statement = !node.is(Kind::parameter | Kind::struct_member);
    if (is_statement) {
      put(spelling(node.kind()));
      if (node.is(Kind::var) && node.space() != AddressSpace::function &&
          node.space() != AddressSpace::handle) {
        memory(node.type(), {});
      }
      put(" ");
    }
    put(node.symbol());
    optional(node.is(Kind::alias) ? " = " : ": ", node.type_name());
    optional(" = ", node.initializer());
    is_statement ? end_statement() : put(node.is(Kind::struct_member) ? "," : "");
  }

  void function(Function node) {
    if (node.attributes()) {
      put(node.attributes());
      new_line();
    }
    put("fn ", node.symbol(), "(");
    // An entry point's parameters are long, so several of them get a line each.
    if (node.stage() && node.parameters().size() > 1) {
      ++depth_;
      lines(node.parameters(), ",");
      --depth_;
      new_line();
    } else {
      list(node.parameters());
    }
    put(node.return_type_name() ? ") -> " : ") ");
    optional("", node.return_attributes(), " ");
    optional("", node.return_type_name(), " ");
    put(node.body());
  }

  const Store& store_;
  bool records_nodes_;
  Printed out_;
  uint32_t parent_ = 0;
  size_t depth_ = 0;
  bool in_header_ = false;
  bool is_directive_ = false;
};

}  // namespace

uint32_t Printed::line_of(uint32_t offset) const {
  return static_cast<uint32_t>(std::ranges::upper_bound(line_starts, offset) - line_starts.begin() -
                               1);
}

Span Printed::line(uint32_t index) const {
  const size_t end = index + 1 < line_count() ? line_starts[index + 1] - 1
                                              : text.size() - (text.ends_with('\n') ? 1 : 0);
  return {line_starts[index], static_cast<uint32_t>(end)};
}

Printed print(const Program& program) {
  Printed printed = Printer(*program.store(), true).run(program.root());
  // Nothing follows the last line break.
  if (printed.line_count() > 1) {
    printed.line_starts.pop_back();
  }
  return printed;
}

std::string to_wgsl(const Program& program) { return to_wgsl(*program.store(), program.root()); }

std::string to_wgsl(const Store& store, Node node) { return Printer(store, false).run(node).text; }

}  // namespace shadestep
