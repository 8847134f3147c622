// Typed views, which give names to the parts of each kind of node:
//
//   if (auto branch = node.as<If>()) { use(branch.condition()); }
//
// A view is a Node, so it can be passed wherever one is wanted.

#pragma once

#include <optional>
#include <span>

#include "compiler/source/diagnostic.h"
#include "compiler/tree/builtin.h"
#include "compiler/tree/node.h"

namespace shadestep {

// ---- Directives, attributes and types

struct Enable : Node {
  static constexpr Contents kinds = Kind::enable;
  Extension extension() const { return static_cast<Extension>(record().data); }
};

struct Require : Node {
  static constexpr Contents kinds = Kind::require;
  Symbol feature() const { return static_cast<Symbol>(record().data); }
};

// In a block it filters that whole block, and prints before the opening brace. The checker wraps
// any other statement that has such an attribute in a block.
struct DiagnosticFilter : Node {
  static constexpr Contents kinds = Kind::diagnostic;
  Severity severity() const { return static_cast<Severity>(record().flags); }
  Symbol rule() const { return static_cast<Symbol>(record().data); }
};

// The enumerants of @builtin and @interpolate.
struct Enumerants {
  uint8_t first = 0;
  std::optional<uint8_t> second;

  uint32_t packed() const { return first | (second ? (*second + 1U) << 8U : 0U); }
};

struct Attribute : Node {
  static constexpr Contents kinds = Kind::attribute;
  AttributeKind which() const { return static_cast<AttributeKind>(record().flags); }
  std::span<const Node> arguments() const { return children(); }
  uint32_t number() const { return static_cast<uint32_t>(child(0).value().as_int()); }
  BuiltinValue builtin() const { return static_cast<BuiltinValue>(record().data & 0xffU); }
  Interpolation interpolation() const { return static_cast<Interpolation>(record().data & 0xffU); }
  std::optional<Sampling> sampling() const { return second<Sampling>(); }
  std::optional<DepthMode> depth_mode() const { return second<DepthMode>(); }

 private:
  template <typename Enum>
  std::optional<Enum> second() const {
    const uint32_t stored = record().data >> 8U;
    return stored == 0 ? std::nullopt : std::optional(static_cast<Enum>(stored - 1));
  }
};

// Looks in a list of attributes, which may be an empty Node.
Attribute find_attribute(Node attributes, AttributeKind which);

// A type as it is written. One with a symbol names a struct or an alias.
struct TypeName : Node {
  static constexpr Contents kinds = Kind::type_name;
  // `vec4<f32>`, where the short form is `vec4f`.
  bool is_long_form() const { return record().flags != 0; }
  Node element() const { return children().empty() ? Node{} : child(0); }
  Node count() const { return children().empty() ? Node{} : child(1); }
};

// ---- Declarations

struct Struct : Node {
  static constexpr Contents kinds = Kind::structure;
  std::span<const Node> members() const { return children(); }
};

// Any declaration of the form `attributes name: type = initializer`.
struct Variable : Node {
  static constexpr Contents kinds = Kind::var | Kind::let | Kind::const_ | Kind::override_ |
                                    Kind::parameter | Kind::struct_member | Kind::alias;
  Node attributes() const { return child(0); }
  Attribute attribute(AttributeKind which) const { return find_attribute(attributes(), which); }
  Node type_name() const { return child(1); }
  Node initializer() const { return children().size() > 2 ? child(2) : Node{}; }
  // Of a var.
  AddressSpace space() const { return type().space(); }
  Access access() const { return type().access(); }
  Type store_type() const { return type().value_type(); }
};

struct Function : Node {
  static constexpr Contents kinds = Kind::function;
  Node attributes() const { return child(0); }
  Attribute attribute(AttributeKind which) const { return find_attribute(attributes(), which); }
  Node return_type_name() const { return child(1); }
  Node return_attributes() const { return child(2); }
  Node body() const { return child(3); }
  std::span<const Node> parameters() const { return children().subspan(4); }
  // Empty unless it is an entry point.
  std::optional<Stage> stage() const;
};

// ---- Statements

struct Assign : Node {
  static constexpr Contents kinds = Kind::assign;
  Node target() const { return child(0); }
  Node source() const { return child(1); }
};

struct CompoundAssign : Node {
  static constexpr Contents kinds = Kind::compound_assign;
  Builtin op() const { return static_cast<Builtin>(record().data); }
  Node target() const { return child(0); }
  Node source() const { return child(1); }
};

// `++` if op is add, `--` if it is subtract.
struct Increment : Node {
  static constexpr Contents kinds = Kind::increment;
  Builtin op() const { return static_cast<Builtin>(record().data); }
  Node target() const { return child(0); }
};

// An else block that holds one `if` and nothing more prints as `else if`.
struct If : Node {
  static constexpr Contents kinds = Kind::if_;
  Node condition() const { return child(0); }
  Node then_block() const { return child(1); }
  Node else_block() const { return child(2); }
};

struct Switch : Node {
  static constexpr Contents kinds = Kind::switch_;
  Node selector() const { return child(0); }
  std::span<const Node> cases() const { return children().subspan(1); }
};

struct Case : Node {
  static constexpr Contents kinds = Kind::case_;
  Node body() const { return child(0); }
  std::span<const Node> selectors() const { return children().subspan(1); }
  bool is_default() const { return record().flags != 0; }
};

// A `loop`, `for` or `while`. The parts that it lacks are empty.
struct Loop : Node {
  static constexpr Contents kinds = Kind::loop | Kind::for_ | Kind::while_;
  Node initializer() const { return is(Kind::for_) ? child(0) : Node{}; }
  Node condition() const { return is(Kind::loop) ? Node{} : child(is(Kind::for_) ? 1 : 0); }
  Node body() const { return is(Kind::loop) ? child(0) : children().back(); }
  // The update of a `for`, or a block that sees the body's declarations and may end with a
  // break_if.
  Node continuing() const { return is(Kind::while_) ? Node{} : child(is(Kind::for_) ? 2 : 1); }
  std::span<const Node> continuing_statements() const {
    if (!continuing()) {
      return {};
    }
    return is(Kind::for_) ? children().subspan(2, 1) : continuing().children();
  }
};

struct For : Loop {
  static constexpr Contents kinds = Kind::for_;
};

struct Return : Node {
  static constexpr Contents kinds = Kind::return_;
  Node result() const { return child(0); }
};

// ---- Expressions

// `p.x` and `p[i]` on a pointer hold an implicit deref, so the base of an access is never a
// pointer.
struct Deref : Node {
  static constexpr Contents kinds = Kind::deref;
  Node pointer() const { return child(0); }
  bool is_implicit() const { return record().flags != 0; }
};

struct Unary : Node {
  static constexpr Contents kinds = Kind::unary;
  Builtin op() const { return static_cast<Builtin>(record().data); }
  Node operand() const { return child(0); }
};

struct Binary : Node {
  static constexpr Contents kinds = Kind::binary;
  Builtin op() const { return static_cast<Builtin>(record().data); }
  Node left() const { return child(0); }
  Node right() const { return child(1); }
  bool short_circuits() const {
    return op() == Builtin::logical_and || op() == Builtin::logical_or;
  }
};

// Any access to a part. It is a reference if its base is one.
struct Accessor : Node {
  static constexpr Contents kinds = Kind::index | Kind::member | Kind::swizzle;
  Node base() const { return child(0); }
};

struct Index : Accessor {
  static constexpr Contents kinds = Kind::index;
  Node index() const { return child(1); }
};

struct MemberAccess : Accessor {
  static constexpr Contents kinds = Kind::member;
  uint32_t index() const { return record().data; }
  const Member& member() const { return base().type().value_type().members()[index()]; }
};

// Up to four components of a vector.
struct Components {
  std::array<uint8_t, 4> at{};
  uint8_t count = 0;
  bool rgba = false;

  // Empty unless the letters are one to four of `xyzw`, or of `rgba`.
  static std::optional<Components> parse(std::string_view letters);
  std::string letters() const;
  uint32_t packed() const;
};

// Several components of a reference stay a reference only as the target of an assignment. Anywhere
// else the whole vector is loaded first.
struct Swizzle : Accessor {
  static constexpr Contents kinds = Kind::swizzle;
  Components components() const;
};

// `T(...)`. Without a type_name, the arguments decide the scalar: `vec3(...)`, `array(...)`.
struct Construct : Node {
  static constexpr Contents kinds = Kind::construct;
  Node type_name() const { return child(0); }
  std::span<const Node> arguments() const { return children().subspan(1); }
};

struct Call : Node {
  static constexpr Contents kinds = Kind::call;
  std::span<const Node> arguments() const { return children(); }
};

struct BuiltinCall : Node {
  static constexpr Contents kinds = Kind::builtin_call;
  Builtin builtin() const { return static_cast<Builtin>(record().data); }
  Node template_type_name() const { return child(0); }
  std::span<const Node> arguments() const { return children().subspan(1); }
  Node argument(size_t index) const { return child(index + 1); }
};

// The node that prints in place of a load, a conversion or an implicit dereference.
Node visible(Node expression);

}  // namespace shadestep
