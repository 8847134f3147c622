// What the parts of the checker share. Each part turns one kind of syntax into typed nodes, and
// throws a CompileError at the first thing that is wrong with it.

#pragma once

#include <fmt/core.h>

#include <array>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/builder/builder.h"
#include "compiler/check/resolve.h"
#include "compiler/source/violation.h"

namespace shadestep::checker {

// Thrown where something uses a declaration that had an error, so that nothing more is said.
struct AlreadyReported {};

// For each stage, the first thing in a declaration that the stage cannot have.
using StageObstacles = std::array<Node, 3>;

// What lies anywhere inside a struct, kept so that no rule walks a type twice.
struct TypeContents {
  bool has_array = false;
  Type long_array;  // One with more than limits::array_elements.

  void include(const TypeContents& part) {
    has_array = has_array || part.has_array;
    long_array = long_array ? long_array : part.long_array;
  }
};

class CheckContext {
 public:
  CheckContext(Builder& builder, const SyntaxTree& tree, const Resolution& resolution,
               DiagnosticList& diagnostics);

  // From now on nodes keep the builder's span, and every extension is on.
  void become_snippet(std::span<const Node> outer, const Syntax& name, Symbol symbol);

  Builder& at(const Syntax& place) { return is_snippet_ ? builder_ : builder_.at(place.span); }
  Store& store() const { return builder_.store(); }
  const SyntaxTree& tree() const { return tree_; }
  DiagnosticList& diagnostics() const { return diagnostics_; }
  std::string_view text(const Syntax& name) const { return tree_.names.text(name.name); }
  const KnownWord& word(const Syntax& name) const { return tree_.names.word(name.name); }

  // ---- Names
  Symbol new_symbol(const Syntax& name);
  Node define(const Syntax& name, Node declaration) { return declarations_[name.id] = declaration; }
  // Empty if the identifier is predeclared.
  Node declaration_of(const Syntax& identifier) const {
    const uint32_t id = resolution_.declarers[identifier.id];
    if (id != Resolution::predeclared && (id == Resolution::unknown || !declarations_[id])) {
      throw AlreadyReported{};
    }
    return declarations_[id];
  }
  // Says what the syntax is, where something else was wanted: "a type".
  [[noreturn]] void fail_misuse(const Syntax& found, std::string_view wanted) const;

  // ---- Extensions
  void enable(Extension extension) { extensions_ |= 1U << static_cast<uint32_t>(extension); }
  bool has(Extension extension) const {
    return (extensions_ >> static_cast<uint32_t>(extension) & 1U) != 0;
  }
  // Only the first use of an extension that is not enabled is an error.
  void require(Extension extension, Span span);

  // Runs one piece of checking. An error in it is recorded, and gives an empty Node.
  template <typename Check>
  Node attempt(const Check& check) {
    try {
      return diagnostics_.exhausted() ? Node{} : check();
    } catch (const CompileError& error) {
      diagnostics_.add(error.diagnostic());
    } catch (const AlreadyReported&) {
      diagnostics_.add_consequence();
    }
    return {};
  }

  // Notes that the declaration being checked cannot run in these stages.
  void exclude(std::initializer_list<Stage> stages, Node obstacle);
  StageObstacles take_obstacles() { return std::exchange(obstacles_, {}); }

  // The operands of the lists being built, innermost last, so that no list allocates.
  std::vector<Node> pending;
  std::unordered_map<Type, TypeContents> struct_contents;
  std::unordered_map<uint32_t, Span> override_ids;

 private:
  Builder& builder_;
  const SyntaxTree& tree_;
  const Resolution& resolution_;
  DiagnosticList& diagnostics_;
  std::vector<Node> declarations_;  // By the id of the declaring identifier.
  StageObstacles obstacles_;
  uint32_t extensions_ = 0;
  bool is_snippet_ = false;
  uint32_t snippet_name_ = 0;
  Symbol snippet_symbol_ = Symbol::none;
};

// A list of nodes on top of CheckContext::pending, for as long as it lives.
class NodeList {
 public:
  explicit NodeList(CheckContext& context) : nodes_(context.pending), mark_(nodes_.size()) {}
  NodeList(const NodeList&) = delete;
  NodeList& operator=(const NodeList&) = delete;
  ~NodeList() { nodes_.resize(mark_); }

  void add(Node node) { nodes_.push_back(node); }
  // Valid until any list grows.
  Nodes nodes() const { return std::span<const Node>(nodes_).subspan(mark_); }

 private:
  std::vector<Node>& nodes_;
  size_t mark_;
};

template <typename... Arguments>
[[noreturn]] void fail(Span span, fmt::format_string<Arguments...> message,
                       Arguments&&... arguments) {
  throw CompileError(span, fmt::format(message, std::forward<Arguments>(arguments)...));
}

[[noreturn]] inline void fail_past_limit(Span span, std::string message) {
  throw CompileError(Violation::past_limit, span, std::move(message));
}

inline std::vector<Label> hint(std::string text) { return {{{}, std::move(text)}}; }

}  // namespace shadestep::checker
