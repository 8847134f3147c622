// Keeps every index and texel address within bounds, because WGSL promises that a shader cannot
// read or write outside the thing that it indexes.
//
//   fixed[i]                  fixed[min(u32(i), 3u)]
//   items[i]            ->    items[min(u32(i), arrayLength(&items) - 1u)]
//
// A negative index becomes a very large unsigned one, so one `min` covers both ends.

#include <algorithm>
#include <vector>

#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/places.h"

namespace shadestep::passes {

namespace {

Node without_sign(Rewriter& r, Node index) {
  return r.because(
      "As an unsigned number a negative one is very large, so one test covers both ends.",
      [&] { return as_unsigned(r, index); });
}

Node at_most(Rewriter& r, Node index, Node last) {
  return r.call(Builtin::min, {without_sign(r, index), last});
}

Node below(Rewriter& r, Node index, Node count) {
  return at_most(r, index, r.binary(Builtin::subtract, count, r.number(count.type(), 1)));
}

Node clamp_index(Rewriter& r, Index access) {
  const Type container = access.base().type().value_type();
  // A runtime-sized array has at least one element.
  if (is_below(access.index(), std::max(container.count(), 1U))) {
    return access;
  }
  if (container.is_runtime_array()) {
    r.because("The index may be past the end of the buffer, so it stops at the last element.");
    const Node array = access.base();
    const Node length = r.because("Only the bound buffer knows how many elements there are.", [&] {
      return r.call(Builtin::array_length,
                    {array.is(Kind::deref) ? array.child(0) : r.address_of(array)});
    });
    return r.with_child(access, 1, below(r, access.index(), length));
  }
  r.because("The index may be out of range, so it stops at the last element.");
  return r.with_child(access, 1, at_most(r, access.index(), r.u32(container.count() - 1)));
}

// A texture call whose arguments are replaced one at a time.
class TextureCallEditor {
 public:
  TextureCallEditor(Rewriter& r, Node call)
      : r_(r),
        call_(call),
        arguments_(texture_arguments(call)),
        children_(call.children().begin(), call.children().end()) {}

  Node clamp_load() {
    r_.because("The texel may lie outside the texture, so its address stops at the edge.");
    std::vector<Node> size_arguments{arguments_.texture};
    if (arguments_.level) {
      const Node level = repeatable(r_, "level", clamped_level());
      replace(arguments_.level, level);
      size_arguments.push_back(level);
    }
    replace(arguments_.coords,
            below(r_, arguments_.coords, r_.call(Builtin::texture_dimensions, size_arguments)));
    clamp(arguments_.array_index, Builtin::texture_num_layers,
          "The texture may not have this layer, so it stops at the last one.");
    clamp(arguments_.sample_index, Builtin::texture_num_samples,
          "The texture may not have this sample, so it stops at the last one.");
    return r_.rebuild(call_, children_);
  }

  Node clamp_size_query() {
    if (arguments_.level) {
      replace(arguments_.level, clamped_level());
    }
    return r_.rebuild(call_, children_);
  }

  Node guard_store(Node statement) {
    Node inside = is_inside(arguments_.coords, "coords", Builtin::texture_dimensions);
    if (inside.type().is(TypeKind::vector)) {
      inside = r_.call(Builtin::all, {inside});
    }
    if (arguments_.array_index) {
      inside = r_.binary(Builtin::logical_and, inside,
                         is_inside(arguments_.array_index, "layer", Builtin::texture_num_layers));
    }
    return r_.if_(inside, r_.block({r_.with_child(statement, 0, r_.rebuild(call_, children_))}));
  }

 private:
  void replace(Node argument, Node by) { *std::ranges::find(children_, argument) = by; }

  Node clamped(Node index, Builtin count, std::string_view why) {
    return r_.because(why, [&] {
      return is_below(index, 1) ? index : below(r_, index, r_.call(count, {arguments_.texture}));
    });
  }

  Node clamped_level() {
    return clamped(arguments_.level, Builtin::texture_num_levels,
                   "The texture may not have this mip level, so it stops at the last one.");
  }

  void clamp(Node argument, Builtin count, std::string_view why) {
    if (argument) {
      replace(argument, clamped(argument, count, why));
    }
  }

  Node is_inside(Node argument, std::string_view hint, Builtin count) {
    const Node index = repeatable(r_, hint, argument);
    replace(argument, index);
    return r_.binary(Builtin::less, without_sign(r_, index), r_.call(count, {arguments_.texture}));
  }

  Rewriter& r_;
  Node call_;
  TextureArguments arguments_;
  std::vector<Node> children_;
};

Node make_robust(Rewriter& r, Node node) {
  if (node.is(Kind::index) && node.phase() == Phase::runtime) {
    return clamp_index(r, node.as<Index>());
  }
  if (calls_builtin(node, Builtin::texture_load)) {
    return TextureCallEditor(r, node).clamp_load();
  }
  if (calls_builtin(node, Builtin::texture_dimensions)) {
    return TextureCallEditor(r, node).clamp_size_query();
  }
  if (node.is(Kind::call_statement) && calls_builtin(node.child(0), Builtin::texture_store)) {
    r.because("The store may be skipped, but this has to be computed all the same.");
    const Node store = hoist_shared_operands(r, node.child(0));
    r.because("A store outside the texture must not happen at all.");
    return TextureCallEditor(r, store).guard_store(node);
  }
  return node;
}

void run_robustness(Rewriter& r, PassContext& /*context*/) {
  r.apply(Kind::index | Trait::texture_call,
          [&](Node node) { return make_robust(r, r.descend(node)); });
}

}  // namespace

Pass robustness() {
  return {
      .name = "robustness",
      .summary = "Keeps indices and texel addresses in bounds.",
      .explanation =
          "On a GPU an index past the end reads or overwrites whatever lies there, which may "
          "belong to another program. A web page must never do that, so WGSL confines a bad access "
          "to its own variable or buffer. This pass goes further. Indices into arrays, vectors and "
          "matrices are clamped, as are "
          "the addresses of texture loads, and a texture store outside the texture is skipped. "
          "Every browser does this, except where the driver's own robust access can be trusted.",
      .trigger = "indices that may be out of range, and texture loads and stores",
      .example_before = "let x = items[i];",
      .example_after = "let x = items[min(u32(i), arrayLength(&items) - 1u)];",
      .effect = Effect::restores,
      .needs_absent = {Form::overrides, Form::shadowed_names, Form::nested_effects},
      .run = run_robustness,
  };
}

}  // namespace shadestep::passes
