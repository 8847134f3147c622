// How a pass adds statements, declarations, names and directives.

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "compiler/rewrite/rewriter.h"
#include "compiler/syntax/names.h"
#include "compiler/tree/walk.h"

namespace shadestep {

Rewriter::Sequence& Rewriter::open_block() const {
  if (block_ == nullptr) {
    throw std::logic_error("there is no place for a statement here");
  }
  return *block_;
}

void Rewriter::emit(Node statement) {
  if (statement) {
    open_block().done.push_back(statement);
  }
}

void Rewriter::emit_after(Node statement) { open_block().after.push_back(statement); }

Node Rewriter::emitted_block(const std::function<void()>& build) {
  Sequence sequence;
  Sequence* const outer = std::exchange(block_, &sequence);
  build();
  block_ = outer;
  sequence.append({});
  return block(sequence.done);
}

Node Rewriter::emit_named(Node declared) {
  emit(declared);
  return name(declared);
}

Node Rewriter::hoist(std::string_view hint, Node value) {
  return emit_named(variable(Kind::let, fresh(hint), {.initializer = value}));
}

Node Rewriter::hoist_var(std::string_view hint, Type type) {
  return emit_named(
      var(fresh(hint), AddressSpace::function, Access::read_write, {.type_name = type_name(type)}));
}

Node Rewriter::hoist_var(std::string_view hint, Node value) {
  return emit_named(
      var(fresh(hint), AddressSpace::function, Access::read_write, {.initializer = value}));
}

Node Rewriter::pin(Node view) {
  if (view.is(Kind::name)) {
    return view;
  }
  std::vector<Node> children = view.copy_children();
  for (Node& child : children) {
    if (!child || !child.is_expression()) {
      continue;
    }
    if (child.type().is_memory_view()) {
      child = pin(child);
    } else if (child.phase() == Phase::runtime && !child.is(Kind::name)) {
      child = because("The place is used more than once, but must be worked out only once.",
                      [&] { return hoist(view.is(Kind::index) ? "index" : "offset", child); });
    }
  }
  return rebuild(view, children);
}

Node Rewriter::declare(Node global) {
  (module_ != nullptr ? module_->done : pending_globals_).push_back(global);
  return global;
}

Symbol Rewriter::fresh(std::string_view hint) {
  if (taken_names_.empty()) {
    const Contents scoped = declaration_kinds.without(Kind::struct_member);
    walk(current_.root(), scoped, [&](Node node) {
      if (node.is(scoped)) {
        taken_names_.insert(name_of(node));
      }
    });
  }
  std::string candidate(hint);
  uint32_t& suffix = next_suffix_[candidate];
  while (taken_names_.contains(candidate) || is_reserved_name(candidate)) {
    candidate = fmt::format("{}_{}", hint, ++suffix);
  }
  const Symbol symbol = store().symbol(candidate);
  taken_names_.insert(store().name(symbol));
  return symbol;
}

Symbol Rewriter::declare_discard_flag(std::string_view hint) {
  discard_flag_ = fresh(hint);
  declare(var(discard_flag_, AddressSpace::private_, Access::read_write,
              {.initializer = boolean(false)}));
  return discard_flag_;
}

void Rewriter::ensure_enabled(Extension extension) {
  const auto enables = [&](Node global) {
    return global.is(Kind::enable) && Enable{global}.extension() == extension;
  };
  if (std::ranges::none_of(pending_globals_, enables) && !current_.enables(extension)) {
    pending_globals_.push_back(because("What this step adds needs an extension of WGSL.",
                                       [&] { return enable(extension); }));
  }
}

}  // namespace shadestep
