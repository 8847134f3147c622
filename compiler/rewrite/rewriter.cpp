// The rewriter's walk, and its bookkeeping of provenance. What it offers passes for adding code is
// in rewriter_insert.cpp.

#include "compiler/rewrite/rewriter.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

constexpr Contents directives = Kind::enable | Kind::require | Kind::diagnostic;

// A node's children through `change`, with a function's parameters before the body that uses them.
// The list stays empty if none changed.
template <typename Change>
std::vector<Node> changed_children(Node node, const Change& change) {
  const std::span<const Node> children = node.children();
  const size_t first =
      node.is(Kind::function) ? children.size() - Function{node}.parameters().size() : 0;
  std::vector<Node> result;
  for (size_t n = 0; n < children.size(); ++n) {
    const size_t i = first == 0 ? n : (first + n) % children.size();
    const Node child = children[i] ? change(children[i], i) : Node{};
    if (child != children[i]) {
      if (result.empty()) {
        result.assign(children.begin(), children.end());
      }
      result[i] = child;
    }
  }
  return result;
}

// Where a node's children become a list, from which one can be removed.
size_t list_start(Node node) {
  switch (node.kind()) {
    case Kind::attributes:
    case Kind::structure:
    case Kind::call:
      return 0;
    case Kind::switch_:
    case Kind::construct:
      return 1;
    case Kind::function:
      return 4;
    default:
      return node.children().size();
  }
}

// Calls `visit` on the outermost nodes for which `is_edge` holds.
template <typename IsEdge, typename Visit>
void for_each_edge(Node node, const IsEdge& is_edge, const Visit& visit) {
  for (const Node child : node.children()) {
    if (child) {
      is_edge(child) ? visit(child) : for_each_edge(child, is_edge, visit);
    }
  }
}

// By id, the old subtrees that a pass has taken out of something that it also kept. It looks only
// at what was added and what was dropped.
std::vector<bool> taken_from_kept(Node before, Node after, uint32_t first_new_id,
                                  uint32_t node_count) {
  std::vector<bool> reused(node_count);
  for_each_edge(
      after, [&](Node node) { return node.id() < first_new_id; },
      [&](Node node) { reused[node.id()] = true; });
  for_each_edge(
      before, [&](Node node) -> bool { return reused[node.id()]; },
      [&](Node node) { reused[node.id()] = false; });
  return reused;
}

}  // namespace

Rewriter::Rewriter(std::shared_ptr<Store> store, const Program& program)
    : Builder(std::move(store), program.declarations()),
      current_(program),
      discard_flag_(program.discard_flag()),
      first_root_(program.root()),
      first_new_id_(this->store().node_count()) {
  because("");
}

void Rewriter::apply(Contents wanted, const Handler& handler) {
  install(current_.root());
  if (current_.root().contains(wanted) || retyped_) {
    handler_ = &handler;
    wanted_ = wanted;
    const Node root = descend(current_.root());
    handler_ = nullptr;
    wanted_ = {};
    retyped_ = false;
    install(root);
  }
}

// Makes `root` the current module, with what was declared outside it.
void Rewriter::install(Node root) {
  if (!pending_globals_.empty()) {
    std::vector<Node> globals = root.copy_children();
    const auto first_declaration =
        std::ranges::find_if(globals, [](Node global) { return !global.is(directives); });
    std::ranges::stable_partition(pending_globals_,
                                  [](Node global) { return global.is(directives); });
    globals.insert(first_declaration, pending_globals_.begin(), pending_globals_.end());
    pending_globals_.clear();
    root = rebuild(root, globals);
  }
  if (root != current_.root()) {
    current_ = Builder::program(root, discard_flag_);
  }
}

Builder::Stamp Rewriter::stamp_for(Node node, Reason reason) const {
  return {node.span(), node.id() < first_new_id_ ? node : node.origin(), reason};
}

Reason Rewriter::own_reason(Node node) const {
  return node.id() < first_new_id_ ? Reason::none : node.reason();
}

Node Rewriter::rewrite(Node node) {
  if (!node || !node.contains(wanted_)) {
    return node && retyped_ && node.contains(use_kinds) ? descend(node) : node;
  }
  const Stamp outer = stamp();
  const Function outer_function = function_;
  stamp() = stamp_for(node, outer.reason);
  function_ = node.is(Kind::function) ? Function{node} : function_;
  const Node result = (*handler_)(node);
  if (result != node && stamp().origin) {
    const bool rebuilt =
        result && own_reason(result) == Reason::none && result.origin() == stamp().origin;
    if (!rebuilt || stamp().reason != outer.reason) {
      removals_.push_back({stamp().origin, stamp().reason});
    }
  }
  function_ = outer_function;
  stamp() = outer;
  return result;
}

Node Rewriter::descend(Node node) {
  if (node.is(Kind::block | Kind::module)) {
    return descend_sequence(node);
  }
  Sequence* const block = block_;
  const Function outer_function = function_;
  function_ = node.is(Kind::function) ? Function{node} : function_;
  std::vector<Node> children = changed_children(node, [&](Node child, size_t index) {
    // What runs on every iteration cannot emit before the loop.
    block_ = node.is(Kind::while_) || (node.is(Kind::for_) && index > 0) ? nullptr : block;
    return rewrite(child);
  });
  block_ = block;
  function_ = outer_function;
  if (children.empty()) {
    return retyped_ && is_stale(node) ? rebuild(node, node.children()) : node;
  }
  children.erase(std::remove(children.begin() + static_cast<ptrdiff_t>(list_start(node)),
                             children.end(), Node{}),
                 children.end());
  return rebuild(node, children);
}

Node Rewriter::descend_sequence(Node node) {
  Sequence sequence;
  sequence.done.reserve(node.children().size());
  Sequence*& current = node.is(Kind::module) ? module_ : block_;
  Sequence* const outer = std::exchange(current, &sequence);
  for_each_of(node.children(), [&](Node child) { sequence.append(rewrite(child)); });
  current = outer;
  return rebuild(node, sequence.done);
}

void Rewriter::Sequence::append(Node node) {
  if (node) {
    done.push_back(node);
  }
  done.insert(done.end(), after.begin(), after.end());
  after.clear();
}

const Rewriter::Redirect* Rewriter::redirect_of(Node node) const {
  const auto found = node.is(use_kinds) ? redirects_.find(node.symbol()) : redirects_.end();
  return found != redirects_.end() && declaration(found->second.to) ? &found->second : nullptr;
}

bool Rewriter::is_stale(Node node) const {
  const Node declared = node.is(use_kinds) ? declaration(node.symbol()) : Node{};
  if (!declared) {
    return false;
  }
  const bool other_value =
      node.is(Kind::name) && (declared.value() != node.value() || declared.phase() != node.phase());
  return declared.type() != node.type() || other_value || redirect_of(node) != nullptr;
}

Node Rewriter::rebuild(Node node, Nodes children) {
  if (std::ranges::equal(children, node.children()) && !is_stale(node)) {
    return node;
  }
  const Stamp outer = std::exchange(stamp(), stamp_for(node, own_reason(node)));
  Symbol symbol = node.symbol();
  if (const Redirect* redirect = redirect_of(node)) {
    if (store().name(redirect->to) != store().name(symbol)) {
      stamp().reason = redirect->reason;
      removals_.push_back({stamp().origin, redirect->reason});
    }
    symbol = redirect->to;
  }
  const Node result = derive(node, children, symbol);
  stamp() = outer;
  return result;
}

Node Rewriter::with_child(Node node, size_t index, Node child) {
  std::vector<Node> children = node.copy_children();
  children[index] = child;
  return rebuild(node, children);
}

void Rewriter::because(std::string_view sentence) { stamp().reason = store().reason(sentence); }

void Rewriter::redirect(Symbol from, Symbol to) {
  redirects_[from] = {to, stamp().reason};
  retyped_ = true;
}

Function Rewriter::copy_function(Function function, Symbol symbol) {
  std::unordered_map<Symbol, Symbol> renewed{{function.symbol(), symbol}};
  const std::function<Node(Node)> copy = [&](Node node) {
    const std::vector<Node> children =
        changed_children(node, [&](Node child, size_t) { return copy(child); });
    if (node.is_declaration() && node != function) {
      renewed[node.symbol()] = store().symbol(name_of(node));
    }
    const auto found = renewed.find(node.symbol());
    const Stamp outer = std::exchange(stamp(), stamp_for(node, stamp().reason));
    const Node result = derive(node, children.empty() ? node.children() : children,
                               found != renewed.end() ? found->second : node.symbol());
    stamp() = outer;
    return result;
  };
  return Function{copy(function)};
}

// Copies each node that has been seen already, and enters no old subtree that can stay as it is.
// `reason` is that of the nearest new node above.
Node Rewriter::unshare(Node node, Reason reason, std::vector<bool>& seen) {
  const bool repeated = seen[node.id()];
  seen[node.id()] = true;
  if (!repeated && node.id() < first_new_id_) {
    return node;
  }
  reason = own_reason(node) != Reason::none ? node.reason() : reason;
  const std::vector<Node> children = changed_children(node, [&](Node child, size_t) {
    seen[child.id()] = repeated || seen[child.id()];
    return unshare(child, reason, seen);
  });
  if (repeated || !children.empty()) {
    stamp() = stamp_for(node, repeated ? reason : own_reason(node));
    node = add(node.record(), children.empty() ? node.children() : children);
  }
  if (node.is_declaration()) {
    remember(node);
  }
  return node;
}

Program Rewriter::finish() {
  install(current_.root());
  if (current_.root() == first_root_) {
    return current_;
  }
  std::vector<bool> seen =
      taken_from_kept(first_root_, current_.root(), first_new_id_, store().node_count());
  const Node root = unshare(current_.root(), stamp().reason, seen);
  // A declaration that was built and then dropped must not hide the old one that was kept.
  const auto was_dropped = [&](uint32_t symbol) {
    const Node node = declaration(static_cast<Symbol>(symbol));
    return node && node.id() >= first_new_id_ && node.id() < seen.size() && !seen[node.id()];
  };
  if (std::ranges::any_of(std::views::iota(0U, store().symbol_count()), was_dropped)) {
    walk(root, declaration_kinds, [&](Node node) {
      if (node.is_declaration()) {
        remember(node);
      }
    });
  }
  return Builder::program(root, discard_flag_);
}

}  // namespace shadestep
