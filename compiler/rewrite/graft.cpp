// Builds a tree from another store again in the rewriter's own, out of the old nodes wherever it
// matches them.

#include <algorithm>

#include "compiler/rewrite/flat_tree.h"
#include "compiler/rewrite/rewriter.h"
#include "compiler/rewrite/tree_match.h"
#include "compiler/tree/walk.h"

namespace shadestep {

class Rewriter::Graft {
 public:
  Graft(Rewriter& r, const Program& parsed)
      : r_(r),
        parsed_(parsed),
        match_(match_trees(r.current_, parsed)),
        why_(r.stamp().reason),
        symbols_(parsed.store()->symbol_count()) {
    walk(parsed.root(), declaration_kinds, [&](Node node) {
      if (node.is_declaration()) {
        const Node partner = match_.of(node).partner;
        symbols_[static_cast<size_t>(node.symbol())] =
            partner ? partner.symbol() : r.store().symbol(parsed.name(node));
      }
    });
  }

  Node run() {
    for (const Node node : match_.dropped) {
      r_.removals_.push_back({r_.stamp_for(node, why_).origin, why_});
    }
    if (std::ranges::count(symbols_, r_.discard_flag_) == 0) {
      r_.discard_flag_ = Symbol::none;
    }
    return build(parsed_.root(), {r_.current_.root().span(), {}, why_});
  }

 private:
  Symbol own_symbol(Node node) const { return symbols_[static_cast<size_t>(node.symbol())]; }

  // Of a type that a conversion gives, or that is written with no type_name inside it.
  Type own_type(Type type) {
    Store& store = r_.store();
    if (type.is(TypeKind::array)) {
      return store.array(own_type(type.element()), type.count());
    }
    if (type.is(TypeKind::atomic)) {
      return store.atomic(type.element());
    }
    if (type.is(TypeKind::texture)) {
      return type.texture_kind() == TextureKind::storage
                 ? store.storage_texture(type.dimension(), type.format(), type.access())
                 : store.texture(type.texture_kind(), type.dimension(), type.element());
    }
    if (type.is_builtin_struct()) {
      const Type fraction = type.part(0);
      return type.members()[1].name == "whole" ? store.modf_result(fraction)
                                               : store.frexp_result(fraction);
    }
    return type;  // Scalars, vectors, matrices and samplers belong to no store.
  }

  static bool alike(Type a, Type b) {
    return !a || (a.kind() == b.kind() && a.scalar().kind() == b.scalar().kind());
  }

  // Whether all below two nodes that print alike also means the same, so the old one can stay.
  bool means_the_same(Node node, Node old) const {
    if (spells_number(node)) {
      return true;
    }
    if (own_symbol(node) != old.symbol() || r_.is_stale(old)) {
      return false;
    }
    // The numbers in these never reach the device, so a pass may have left them abstract.
    const bool takes_any_type = node.is(Kind::attribute | Kind::type_name);
    return std::ranges::equal(node.children(), old.children(), [&](Node child, Node old_child) {
      return !child || ((takes_any_type || alike(child.type(), old_child.type())) &&
                        means_the_same(visible(child), visible(old_child)));
    });
  }

  // `around` is what a new node gets if nothing stood in its place.
  Node build(Node wrapped, const Stamp& around) {
    const Node node = visible(wrapped);
    const NodeMatch& match = match_.of(node);
    const bool stays = match.identical && !match.moved && means_the_same(node, match.partner);
    if (stays && alike(wrapped.type(), match.wrapped_partner.type())) {
      return match.wrapped_partner;
    }
    const Stamp stamp = stamp_of(match, around);
    const Node built =
        stays && alike(node.type(), match.partner.type()) ? match.partner : copy(node, stamp);
    return wrap(wrapped, built, stamp);
  }

  Stamp stamp_of(const NodeMatch& match, const Stamp& around) {
    if (!match.partner) {
      return match.replaces ? r_.stamp_for(match.replaces, why_) : around;
    }
    if (!match.moved) {
      return r_.stamp_for(match.partner, Reason::none);
    }
    const Stamp stamp =
        r_.stamp_for(match.partner, r_.store().reason("This is as it was, but in another place."));
    r_.removals_.push_back({stamp.origin, stamp.reason});
    return stamp;
  }

  Node wrap(Node wrapper, Node built, const Stamp& stamp) {
    if (visible(wrapper) == wrapper) {
      return built;
    }
    const Node operand = wrap(wrapper.child(0), built, stamp);
    r_.stamp() = stamp;
    return wrapper.is(Kind::convert) ? r_.convert(operand, own_type(wrapper.type()))
                                     : r_.derive(wrapper, {operand}, Symbol::none);
  }

  std::vector<Node> build_children(Node node, const Stamp& stamp) {
    const bool is_new = !match_.of(node).partner;
    Stamp around{stamp.span, node.is(Kind::module) ? Node{} : stamp.origin, why_};
    std::vector<Node> children = node.copy_children();
    // A function's parameters come before the body that uses them.
    const size_t first =
        node.is(Kind::function) ? children.size() - Function{node}.parameters().size() : 0;
    for (size_t n = 0; n < children.size(); ++n) {
      if (Node& child = children[(first + n) % children.size()]) {
        child = build(child, around);
        // A new statement is placed, in the user's text, at the one before it.
        around.span = node.is(Kind::block) && !is_new ? child.span() : around.span;
      }
    }
    return children;
  }

  Node copy(Node node, const Stamp& stamp) {
    const std::vector<Node> children = build_children(node, stamp);
    r_.stamp() = stamp;
    if (node.is(Kind::literal)) {
      const Value value = node.value();
      return r_.constant(value.type().is_float()
                             ? r_.store().floating(value.type(), value.as_float())
                             : r_.store().integer(value.type(), value.as_int()));
    }
    if (const auto filter = node.as<DiagnosticFilter>()) {
      return r_.diagnostic(filter.severity(), parsed_.name(filter.rule()));
    }
    if (const auto require = node.as<Require>()) {
      return r_.require(parsed_.name(require.feature()));
    }
    if (node.is(Kind::type_name) && node.symbol() == Symbol::none && children.empty()) {
      return r_.type_name(own_type(node.type()), TypeName{node}.is_long_form());
    }
    return r_.derive(node, children, own_symbol(node));
  }

  Rewriter& r_;
  const Program& parsed_;
  TreeMatch match_;
  Reason why_;
  std::vector<Symbol> symbols_;  // Ours, by those of the parsed program.
};

void Rewriter::graft(const Program& parsed) {
  install(current_.root());
  const Stamp outer = stamp();
  const Node root = Graft(*this, parsed).run();
  stamp() = outer;
  retyped_ = false;
  install(root);
}

}  // namespace shadestep
