// A whole module at one step: its root, and what each symbol means there. Cheap to copy, immutable,
// and safe to share between threads.

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "compiler/tree/store.h"
#include "compiler/tree/views.h"

namespace shadestep {

class Program {
 public:
  using Declarations = std::vector<Node>;  // Indexed by symbol.

  Program() = default;
  Program(std::shared_ptr<const Store> store, Node root,
          std::shared_ptr<const Declarations> declarations, Symbol discard_flag)
      : store_(std::move(store)),
        root_(root),
        declarations_(std::move(declarations)),
        discard_flag_(discard_flag) {}
  explicit operator bool() const { return static_cast<bool>(root_); }

  const std::shared_ptr<const Store>& store() const { return store_; }
  Node root() const { return root_; }
  // Directives and declarations. Each comes after everything that it uses.
  std::span<const Node> globals() const { return root_.children(); }

  const Declarations& declarations() const { return *declarations_; }
  Node declaration(Symbol symbol) const { return (*declarations_)[static_cast<size_t>(symbol)]; }
  std::string_view name(Symbol symbol) const { return store_->name(symbol); }
  std::string_view name(Node named) const { return store_->name(named.symbol()); }

  Node find_global(std::string_view name) const;
  std::vector<Function> entry_points() const;
  bool enables(Extension extension) const;
  // The private variable that is true once the invocation has been discarded, if a pass made one.
  Symbol discard_flag() const { return discard_flag_; }

 private:
  std::shared_ptr<const Store> store_;
  Node root_;
  std::shared_ptr<const Declarations> declarations_;
  Symbol discard_flag_ = Symbol::none;
};

}  // namespace shadestep
