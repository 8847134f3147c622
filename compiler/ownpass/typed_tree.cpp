// The list is flat, so that a script needs no recursion. No string in it needs escaping: they are
// all names, types and operators of WGSL.

#include "compiler/ownpass/typed_tree.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "compiler/builtins/table.h"

namespace shadestep {
namespace {

// A larger constant has no "value", though its parts may.
constexpr uint64_t most_scalars_in_value = 256;

// What each child of a node is to it. The last name serves for the rest.
std::string_view role_in(Node parent, size_t index) {
  static const std::vector<std::string_view> variable{"attributes", "type", "initializer"};
  static const std::map<Kind, std::vector<std::string_view>> roles{
      {Kind::module, {"declaration"}},
      {Kind::attributes, {"attribute"}},
      {Kind::attribute, {"argument"}},
      {Kind::type_name, {"element", "count"}},
      {Kind::structure, {"member"}},
      {Kind::function, {"attributes", "type", "return_attributes", "body", "parameter"}},
      {Kind::block, {"statement"}},
      {Kind::assign, {"target", "value"}},
      {Kind::compound_assign, {"target", "value"}},
      {Kind::increment, {"target"}},
      {Kind::phony, {"value"}},
      {Kind::call_statement, {"call"}},
      {Kind::if_, {"condition", "then", "else"}},
      {Kind::switch_, {"selector", "case"}},
      {Kind::case_, {"body", "selector"}},
      {Kind::loop, {"body", "continuing"}},
      {Kind::for_, {"initializer", "condition", "update", "body"}},
      {Kind::while_, {"condition", "body"}},
      {Kind::break_if, {"condition"}},
      {Kind::return_, {"value"}},
      {Kind::const_assert, {"condition"}},
      {Kind::address_of, {"operand"}},
      {Kind::deref, {"operand"}},
      {Kind::unary, {"operand"}},
      {Kind::binary, {"left", "right"}},
      {Kind::index, {"base", "index"}},
      {Kind::member, {"base"}},
      {Kind::swizzle, {"base"}},
      {Kind::construct, {"type", "argument"}},
      {Kind::call, {"argument"}},
      {Kind::builtin_call, {"type", "argument"}}};
  const auto& names = parent.is(Variable::kinds) ? variable : roles.at(parent.kind());
  return names[std::min(index, names.size() - 1)];
}

std::string name_in_json(const Program& program, Node node) {
  switch (node.kind()) {
    case Kind::builtin_call:
      return std::string(spelling(BuiltinCall{node}.builtin()));
    case Kind::member:
      return std::string(MemberAccess{node}.member().name);
    case Kind::swizzle:
      return Swizzle{node}.components().letters();
    case Kind::attribute:
      return std::string(spelling(Attribute{node}.which()));
    default:
      return std::string(node.symbol() == Symbol::none ? "" : program.name(node));
  }
}

std::string operator_in_json(Node node) {
  switch (node.kind()) {
    case Kind::unary:
      return std::string(spelling(Unary{node}.op()));
    case Kind::binary:
      return std::string(spelling(Binary{node}.op()));
    case Kind::compound_assign:
      return fmt::format("{}=", spelling(CompoundAssign{node}.op()));
    case Kind::increment:
      return Increment{node}.op() == Builtin::add ? "++" : "--";
    default:
      return "";
  }
}

// False once `room` scalars have not been enough.
bool append_value(Value value, uint64_t& room, std::string& json) {
  const Type type = value.type();
  if (type.is_scalar()) {
    json += type.is_float() ? float_text(value.as_float(), TypeKind::abstract_float) : value.text();
    return room-- > 0;
  }
  for (uint32_t i = 0; i < type.count(); ++i) {
    json += i == 0 ? '[' : ',';
    if (!append_value(value[i], room, json)) {
      return false;
    }
  }
  json += ']';
  return true;
}

class TypedTreeWriter {
 public:
  TypedTreeWriter(const Program& program, const Printed& printed)
      : program_(program), text_(printed.text), row_by_id_(program.root().id() + 1, none) {
    for (const PrintedNode& each : printed.nodes) {
      if (visible(each.node) == each.node) {
        row_by_id_[each.node.id()] = static_cast<uint32_t>(rows_.size());
        rows_.push_back({each.node, each.node, each.span, each.span});
      }
    }
  }

  std::string write() {
    json_ = "{\"version\":1,\"nodes\":[\n";
    for (uint32_t row = 0; row < rows_.size(); ++row) {
      json_ += row == 0 ? "" : ",\n";
      write_place(row);
      write_meaning(rows_[row]);
      json_ += '}';
    }
    return std::move(json_) + "\n]}\n";
  }

 private:
  static constexpr uint32_t none = UINT32_MAX;

  struct Row {
    Node node;
    Node used;  // What its parent takes: the node, once it is loaded or converted.
    Span bare;
    Span span;  // With the parentheses around an operand.
    uint32_t parent = none;
    std::string_view role;
  };

  uint32_t row_of(Node node) const {
    return node && node.id() < row_by_id_.size() ? row_by_id_[visible(node).id()] : none;
  }

  Span with_parentheses(const Row& parent, Span span) const {
    const bool has_operands = parent.node.is(Kind::unary | Kind::binary | Kind::address_of |
                                             Kind::deref | Kind::increment | Accessor::kinds);
    const bool is_wrapped = has_operands && span.begin > parent.bare.begin &&
                            text_[span.begin - 1] == '(' && text_[span.end] == ')';
    return is_wrapped ? Span{span.begin - 1, span.end + 1} : span;
  }

  // Tells each child of its place, and gives their rows in the order of the text.
  std::vector<uint32_t> adopt_children(uint32_t parent) {
    const Node node = rows_[parent].node;
    std::vector<uint32_t> children;
    for (size_t i = 0; i < node.children().size(); ++i) {
      if (const uint32_t row = row_of(node.child(i)); row != none) {
        Row& child = rows_[children.emplace_back(row)];
        child.used = node.child(i).is(Kind::load | Kind::convert) ? node.child(i) : child.node;
        child.span = with_parentheses(rows_[parent], child.bare);
        child.parent = parent;
        child.role = role_in(node, i);
      }
    }
    std::ranges::sort(children);
    return children;
  }

  void put(std::string_view key, std::string_view text) {
    if (!text.empty()) {
      json_ += fmt::format(R"(,"{}":"{}")", key, text);
    }
  }

  void write_place(uint32_t index) {
    const std::vector<uint32_t> children = adopt_children(index);
    const Row& row = rows_[index];
    std::string kind(spelling(row.node.kind()));
    std::ranges::replace(kind, ' ', '_');
    json_ += fmt::format(R"({{"kind":"{}","start":{},"end":{},"parent":{},"children":[{}])", kind,
                         row.span.begin, row.span.end,
                         row.parent == none ? "null" : std::to_string(row.parent),
                         fmt::join(children, ","));
    put("role", row.role);
  }

  void write_meaning(const Row& row) {
    put("name", name_in_json(program_, row.node));
    put("operator", operator_in_json(row.node));
    if (row.node.is(use_kinds) && row.node.symbol() != Symbol::none) {
      const uint32_t declared = row_of(program_.declaration(row.node.symbol()));
      json_ += declared == none ? "" : fmt::format(R"(,"declaration":{})", declared);
    }
    if (const Type type = row.used.type()) {
      const Type scalar = type.value_type().scalar();
      put("type", type.value_type().name());
      put("scalar", scalar.is_scalar() ? scalar.name() : "");
      put("space", type.is_memory_view() ? spelling(type.space()) : "");
    }
    std::string value;
    if (uint64_t room = most_scalars_in_value;
        row.used.value() && append_value(row.used.value(), room, value)) {
      json_ += ",\"value\":" + value;
    }
    json_ += row.node.contains(Trait::effect) ? ",\"effects\":true" : "";
  }

  const Program& program_;
  std::string_view text_;
  std::vector<uint32_t> row_by_id_;
  std::vector<Row> rows_;
  std::string json_;
};

}  // namespace

std::string typed_tree_json(const Program& program, const Printed& printed) {
  return TypedTreeWriter(program, printed).write();
}

}  // namespace shadestep
