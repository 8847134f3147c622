// Turns one step into the next. A pass gives a handler, which sees nodes from the top down and
// returns what should stand in each one's place:
//
//   r.apply(Kind::discard, [&](Node node) {
//     if (!node.is(Kind::discard)) return r.descend(node);
//     r.because("The invocation has to keep running, so it only remembers the discard.");
//     return r.assign(r.name(flag), r.boolean(true));
//   });
//
// The rewriter does the bookkeeping:
// - New nodes are stamped with the node being handled and with the reason.
// - When a declaration's type or value changes, everything that uses it is rebuilt to match.
// - A node that ends up in several places is copied, so a pass can use one as often as it likes.

#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/builder/builder.h"
#include "compiler/rewrite/pass.h"

namespace shadestep {

class Rewriter : public Builder {
 public:
  using Handler = std::function<Node(Node)>;

  // `store` is the program's own store, or one that continues it.
  Rewriter(std::shared_ptr<Store> store, const Program& program);

  // The program as the calls of `apply` so far have left it.
  const Program& program() const { return current_; }
  std::string_view name_of(Node named) const { return store().name(named.symbol()); }

  // Rewrites the module. The handler gets each node below it whose subtree contains any of
  // `wanted`. It returns an empty Node to remove a statement, declaration or attribute. A pass may
  // call this several times.
  void apply(Contents wanted, const Handler& handler);
  // The same for a handler of one view. Other nodes are descended into.
  template <typename View, typename ViewHandler>
  void apply(const ViewHandler& handler) {
    apply(View::kinds, [&](Node node) {
      return node.is(View::kinds) ? Node(handler(View{node})) : descend(node);
    });
  }

  // ---- For handlers
  // Gives a node to the handler, if it is wanted.
  Node rewrite(Node node);
  // Rewrites a node's children, and rebuilds it if anything changed.
  Node descend(Node node);
  // The same node over other children. That is no edit in itself: only the children differ.
  Node rebuild(Node node, Nodes children);
  Node with_child(Node node, size_t index, Node child);
  // The function that is being rewritten, as it was. Empty outside functions.
  Function enclosing_function() const { return function_; }

  // Says in a sentence why the nodes built from here on exist. It holds until the handler returns.
  void because(std::string_view sentence);
  // The same for one part of a rewrite: the sentence holds for what `build` makes, and no longer.
  template <typename Build>
  auto because(std::string_view sentence, const Build& build) {
    const RestoredReason outer{stamp().reason, stamp().reason};
    because(sentence);
    return build();
  }

  // Puts a statement before or after the one being rewritten. The condition and update of a `for`
  // or `while` have no such place, so passes that emit need `lower-loops` first.
  void emit(Node statement);
  void emit_after(Node statement);
  // Runs `build`, and returns a block of what it emitted.
  Node emitted_block(const std::function<void()>& build);
  // Emits `let hint = value;` and returns the name.
  Node hoist(std::string_view hint, Node value);
  // Emits `var hint: type;`, or `var hint = value;`, and returns the name.
  Node hoist_var(std::string_view hint, Type type);
  Node hoist_var(std::string_view hint, Node value);
  // Returns a reference or pointer to the same place that can be evaluated again and later: its
  // indices are hoisted, unless they are constants or immutable names.
  Node pin(Node view);

  // Adds a declaration to the module, before the one being rewritten. Outside `apply` it goes
  // before all others, so it can use none of them.
  Node declare(Node global);
  // A symbol whose name nothing else in the program has, nor WGSL itself: `hint`, `hint_1`, ...
  Symbol fresh(std::string_view hint);
  // Makes later uses of `from` refer to `to`, once `to` is declared.
  void redirect(Symbol from, Symbol to);
  // A copy of a function under a new symbol, with new symbols for its parameters and locals.
  Function copy_function(Function function, Symbol symbol);

  // Adds `enable ...;` to the module unless it has it.
  void ensure_enabled(Extension extension);
  // Declares the variable that this step and all later ones give as Program::discard_flag.
  Symbol declare_discard_flag(std::string_view hint);

  // Makes the module into `parsed`, which shares nothing with it, such as another program's output.
  // The two are matched by their structure, so the step gets the shared nodes, the symbols and the
  // provenance that a handler would have given it. Call it outside `apply`.
  void graft(const Program& parsed);

  // ---- For the pass manager
  // The finished step. It has the root that it started with if nothing changed.
  Program finish();
  const std::vector<Removal>& removals() const { return removals_; }

 private:
  // The statements of the block, or the declarations of the module, that is being rebuilt.
  struct Sequence {
    std::vector<Node> done;
    std::vector<Node> after;

    // Adds a rewritten node, if there is one, and what was emitted after it.
    void append(Node node);
  };

  struct RestoredReason {
    Reason& place;
    Reason was;

    ~RestoredReason() { place = was; }
  };

  class Graft;

  struct Redirect {
    Symbol to = Symbol::none;
    Reason reason = Reason::none;
  };

  Node descend_sequence(Node node);
  Sequence& open_block() const;
  Node emit_named(Node declared);
  const Redirect* redirect_of(Node node) const;
  bool is_stale(Node node) const;
  Stamp stamp_for(Node node, Reason reason) const;
  // The reason of a node that this pass made.
  Reason own_reason(Node node) const;
  Node unshare(Node node, Reason reason, std::vector<bool>& seen);
  void install(Node root);

  Program current_;
  Symbol discard_flag_;
  Node first_root_;
  uint32_t first_new_id_;
  const Handler* handler_ = nullptr;
  Contents wanted_;
  Function function_;
  Sequence* block_ = nullptr;
  Sequence* module_ = nullptr;
  std::vector<Node> pending_globals_;
  std::unordered_map<Symbol, Redirect> redirects_;
  std::unordered_set<std::string_view> taken_names_;
  std::unordered_map<std::string, uint32_t> next_suffix_;
  std::vector<Removal> removals_;
};

}  // namespace shadestep
