// Stores a value that has gaps one part at a time, because the bytes in the gaps are the host's.
//
//   light = brighter;  ->  light.range = brighter.range;
//                          light.color = brighter.color;

#include "compiler/rewrite/parts.h"

namespace shadestep::passes {
namespace {

bool has_gaps(Type type) { return type.has(TypeTrait::has_padding) && !type.is(TypeKind::vector); }

// A buffer view is left to `buffer-views`, which writes it a scalar at a time anyway.
bool stores_gaps(Assign store) {
  const Type target = store.target().type();
  return target.space() == AddressSpace::storage && has_gaps(target.element()) &&
         !access_path(store.target()).root.is(Kind::builtin_call);
}

void emit_stores(Rewriter& r, Node target, Node value) {
  const Type type = target.type().element();
  if (!has_gaps(type)) {
    r.emit(r.assign(target, value));
    return;
  }
  emit_for_each_part(r, type, [&](Node index) {
    emit_stores(r, part_at(r, target, index), part_at(r, value, index));
  });
}

void run_preserve_padding(Rewriter& r, PassContext& /*context*/) {
  r.apply<Assign>([&](Assign store) -> Node {
    if (!stores_gaps(store)) {
      return store;
    }
    require_few_parts(store.source().type(), store.span());
    r.because("A store of the whole value could overwrite its gaps, so each part is stored alone.");
    const Node target = r.pin(store.target());
    emit_stores(r, target, hold_for_parts(r, store.source()));
    return {};
  });
}

}  // namespace

Pass preserve_padding() {
  return {
      .name = "preserve-padding",
      .summary = "Stores values with gaps part by part, so that the gaps keep their bytes.",
      .explanation =
          "WGSL promises that a store leaves the padding in a buffer alone, and hosts do keep data "
          "there. A struct assignment in Metal copies every byte, and in GLSL the gaps are about "
          "to become members, which an assignment would overwrite. This pass splits each such "
          "store into stores of members, elements and columns.",
      .trigger = "a store to a storage buffer of a struct, array or matrix that has gaps",
      .example_before = "light = brighter;",
      .example_after = "light.range = brighter.range;\nlight.color = brighter.color;",
      .needs_absent = {Form::compound_assignments, Form::for_and_while, Form::nested_effects,
                       Form::pointer_lets},
      .removes = {Form::padded_stores},
      .run = run_preserve_padding,
  };
}

}  // namespace shadestep::passes
