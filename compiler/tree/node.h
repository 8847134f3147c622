// One node of the typed tree. Nodes are immutable, so a step shares every unchanged subtree with
// the step before. views.h gives their parts names.

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/source/span.h"
#include "compiler/tree/symbol.h"
#include "compiler/tree/type.h"
#include "compiler/tree/value.h"

namespace shadestep {

// The comments give each kind's children. A child marked ? may be an empty Node.
enum class Kind : uint8_t {
  module,  // directives, then declarations, each before its first use
  enable,
  require,
  diagnostic,  // A directive in a module, or an attribute in `attributes` or a block.
  attributes,  // attribute...
  attribute,   // expression...
  type_name,   // element?, count? (for arrays, buffers and pointers)

  structure,      // struct_member...
  struct_member,  // attributes?, type_name
  alias,          // attributes?, type_name
  function,       // attributes?, return type_name?, return attributes?, block, parameter...
  parameter,      // attributes?, type_name
  override_,      // attributes?, type_name?, initializer?
  const_,         // attributes?, type_name?, initializer
  let,            // attributes?, type_name?, initializer
  var,            // attributes?, type_name?, initializer?

  block,            // statement...
  assign,           // target, value
  compound_assign,  // target, value
  increment,        // target
  phony,            // value
  call_statement,   // call
  if_,              // condition, block, else block?
  switch_,          // selector, case...
  case_,            // block, selector...
  loop,             // block, continuing block?
  for_,             // initializer?, condition?, update?, block
  while_,           // condition, block
  break_,
  break_if,  // condition
  continue_,
  return_,  // value?
  discard,
  const_assert,  // condition

  literal,
  name,
  load,          // reference (prints as nothing)
  convert,       // abstract value (prints as nothing)
  address_of,    // reference
  deref,         // pointer
  unary,         // operand
  binary,        // left, right
  index,         // base, index
  member,        // base
  swizzle,       // base
  construct,     // type_name?, argument...
  call,          // argument...
  builtin_call,  // template type_name?, argument...
};

std::string_view spelling(Kind kind);

// What a subtree can contain besides kinds of node.
enum class Trait : uint8_t {
  storage,  // Something whose type views storage.
  uniform,
  immediate,
  workgroup,
  pointer,     // Something of pointer type.
  handle_let,  // A `let` of a texture or a sampler.
  foldable,    // A constant expression that is not yet a concrete literal or a constructor of them.
  atomic_call,
  texture_call,
  array_length,   // arrayLength or bufferLength.
  effect,         // A call of a user's function, or of a builtin that writes or synchronises.
  short_circuit,  // && or ||.
  swizzle_view,   // A swizzle of several components as the target of an assignment.
  failure,        // A constant expression whose evaluation failed; see Builder.
};

static_assert(static_cast<int>(Kind::builtin_call) < 64 && static_cast<int>(Trait::failure) < 32);

// A set of kinds and traits. Each node carries one for its subtree, so a pass can skip what cannot
// concern it. It is packed so that a node still fits in a cache line.
class [[gnu::packed, gnu::aligned(4)]] Contents {
 public:
  constexpr Contents() = default;
  constexpr Contents(Kind kind) : kinds_(uint64_t{1} << static_cast<uint8_t>(kind)) {}
  constexpr Contents(Trait trait) : traits_(1U << static_cast<uint8_t>(trait)) {}
  static constexpr Contents everything() { return {UINT64_MAX, UINT32_MAX}; }

  constexpr bool meets(Contents c) const {
    return ((kinds_ & c.kinds_) | (traits_ & c.traits_)) != 0;
  }
  constexpr Contents with(Contents c) const { return {kinds_ | c.kinds_, traits_ | c.traits_}; }
  constexpr Contents without(Contents c) const {
    return {kinds_ & ~c.kinds_, traits_ & ~c.traits_};
  }

 private:
  constexpr Contents(uint64_t kinds, uint32_t traits) : kinds_(kinds), traits_(traits) {}
  uint64_t kinds_ = 0;
  uint32_t traits_ = 0;
};

constexpr Contents operator|(Contents a, Contents b) { return a.with(b); }
constexpr Contents operator|(Kind a, Kind b) { return Contents(a).with(b); }
constexpr Contents operator|(Kind a, Trait b) { return Contents(a).with(b); }
constexpr Contents operator|(Trait a, Kind b) { return Contents(a).with(b); }
constexpr Contents operator|(Trait a, Trait b) { return Contents(a).with(b); }

constexpr Contents declaration_kinds = Kind::structure | Kind::struct_member | Kind::alias |
                                       Kind::function | Kind::parameter | Kind::override_ |
                                       Kind::const_ | Kind::let | Kind::var;
constexpr Contents use_kinds = Kind::name | Kind::call | Kind::type_name;
constexpr Contents assignment_kinds = Kind::assign | Kind::compound_assign | Kind::increment;

// When an expression's value is known: at shader creation, at pipeline creation, or on the device.
enum class Phase : uint8_t { constant, override_, runtime };

// Why a pass made a node, as an index for Store::reason. Passes have only fixed sentences.
enum class Reason : uint16_t { none };

struct NodeRecord;

class Node {
 public:
  Node() = default;
  explicit Node(const NodeRecord* record) : record_(record) {}
  explicit operator bool() const { return record_ != nullptr; }
  bool operator==(const Node&) const = default;

  // Dense, and in order of creation: an index for side tables.
  uint32_t id() const;
  Kind kind() const;
  bool is(Contents kinds) const { return kinds.meets(kind()); }
  bool is_expression() const { return kind() >= Kind::literal; }
  bool is_declaration() const { return is(declaration_kinds); }
  // Whether this node or one below it is any of these.
  bool contains(Contents wanted) const;

  // The typed view of this node, which is empty if the node is empty or of another kind.
  template <typename View>
  View as() const {
    return *this && is(View::kinds) ? View{*this} : View{};
  }

  std::span<const Node> children() const;
  std::vector<Node> copy_children() const { return {children().begin(), children().end()}; }
  Node child(size_t index) const { return children()[index]; }

  // Of an expression, a declaration or a type_name. A var has its reference type and a function its
  // return type. Statements have none.
  Type type() const;
  // Of a constant expression or a const declaration.
  Value value() const;
  Phase phase() const;
  // What a declaration declares, or what a name, call or type_name refers to.
  Symbol symbol() const;

  // The user's text that this node was made from, however many passes ago.
  Span span() const;
  // The node of an earlier step that this one was made from.
  Node origin() const;
  // Why a pass made it. A node rebuilt only because a child or its type changed has none.
  Reason reason() const;

  const NodeRecord& record() const { return *record_; }
  // Starts to load the node, and those built just before it, which are usually its children.
  void prefetch() const;

 private:
  const NodeRecord* record_ = nullptr;
};

// In the store, a node's children lie just before its record, so one cache line usually holds all
// that a walk reads.
struct NodeRecord {
  Kind kind = Kind::module;
  Phase phase = Phase::runtime;
  uint8_t flags = 0;  // Its meaning depends on the kind, like that of `data`; see views.h.
  uint16_t height = 0;
  Reason reason = Reason::none;
  uint32_t id = 0;
  uint32_t data = 0;
  Span span;
  Contents contents;
  uint32_t child_count = 0;
  Type type;
  Value value;
  Node origin;
};
static_assert(sizeof(NodeRecord) <= 64);

inline uint32_t Node::id() const { return record_->id; }
inline Kind Node::kind() const { return record_->kind; }
inline bool Node::contains(Contents wanted) const { return record_->contents.meets(wanted); }
inline std::span<const Node> Node::children() const {
  return {reinterpret_cast<const Node*>(record_) - record_->child_count, record_->child_count};
}
inline Type Node::type() const { return record_->type; }
inline Value Node::value() const { return record_->value; }
inline Phase Node::phase() const { return record_->phase; }
inline Symbol Node::symbol() const {
  return is(declaration_kinds | use_kinds) ? static_cast<Symbol>(record_->data) : Symbol::none;
}
inline Span Node::span() const { return record_->span; }
inline Node Node::origin() const { return record_->origin; }
inline Reason Node::reason() const { return record_->reason; }
inline void Node::prefetch() const {
  const auto* bytes = reinterpret_cast<const char*>(record_);
  for (int offset = 32; offset > -256; offset -= 64) {
    __builtin_prefetch(bytes + offset);
  }
}

// A list as an argument: `{a, b}`, a vector or a span.
template <typename T>
struct ListArgument : std::span<const T> {
  ListArgument() = default;
  ListArgument(std::span<const T> list) : std::span<const T>(list) {}
  ListArgument(const std::vector<T>& list) : std::span<const T>(list) {}
  ListArgument(std::initializer_list<T> list) : std::span<const T>(list.begin(), list.size()) {}
};

// Calls `visit` on each of the nodes. The tree of a large shader outgrows the processor's cache, so
// in a long list those ahead are loaded meanwhile.
template <typename Visit>
void for_each_of(std::span<const Node> nodes, const Visit& visit) {
  constexpr size_t ahead = 8;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (i + ahead < nodes.size()) {
      nodes[i + ahead].prefetch();
    }
    visit(nodes[i]);
  }
}

}  // namespace shadestep

template <>
struct std::hash<shadestep::Node> {
  size_t operator()(shadestep::Node node) const { return node ? node.id() : 0; }
};
