// Turns a `buffer` into an array of words and each access through a view into accesses of words,
// because no target lets one variable have several types.
//
//   var<storage> data: buffer;          ->   var<storage> data: array<u32>;
//   let x = *bufferView<f32>(&data, 8);      let x = bitcast<f32>(data[2u]);

#include <algorithm>

#include "compiler/layout/layout.h"
#include "compiler/rewrite/effects.h"
#include "compiler/rewrite/parts.h"
#include "compiler/rewrite/structs.h"
#include "compiler/rewrite/words.h"
#include "compiler/tree/walk.h"

namespace shadestep::passes {
namespace {

Type u32_type() { return Store::basic(TypeKind::u32); }

bool is_view(Node node) {
  return calls_builtin(node, Builtin::buffer_view) ||
         calls_builtin(node, Builtin::buffer_array_view);
}

bool is_buffer(Node node) {
  return node.is(Kind::var) && node.type().element().is(TypeKind::buffer);
}

// The bytes that a view of this type needs at least.
uint32_t least_size(Type type) {
  const auto [array, offset] = find_runtime_array(type);
  return static_cast<uint32_t>(array ? offset + array.stride() : type.size());
}

class Views {
 public:
  explicit Views(Rewriter& r) : r_(r), before_(r.program()) {}

  void run() {
    for_each<Assign>(before_.root(), [&](Assign store) {
      const Node root = access_path(store.target()).root;
      if (is_view(root) && store.source().type().has(TypeTrait::has_f16)) {
        takes_halves_.insert(root_name(root).symbol());
      }
    });
    r_.apply(Trait::storage | Trait::uniform | Trait::workgroup,
             [&](Node node) { return lower(node); });
  }

 private:
  Node lower(Node node) {
    if (is_buffer(node)) {
      r_.because("A variable has one type on every target, so the buffer becomes plain words.");
      return retype_variable(r_, Variable{node}, r_.type_name(words_for(Variable{node})));
    }
    if (calls_builtin(node, Builtin::buffer_length)) {
      r_.because("The buffer is an array of words now, so its size comes from that.");
      return unfolded(size_of(BuiltinCall{node}.argument(0)));
    }
    const Node used = used_view(node);
    const AccessPath path = used ? access_path(used) : AccessPath{};
    if (!used || !is_view(path.root)) {
      return r_.descend(node);
    }
    r_.because("The view is gone, so this works on the buffer's words by their byte offsets.");
    if (calls_builtin(node, Builtin::array_length)) {
      return unfolded(length_of(BuiltinCall{path.root}));
    }
    const Node array = r_.name(root_name(path.root).symbol());
    if (node.is(Kind::phony)) {
      return r_.phony(r_.address_of(array));
    }
    const Type type = used.type().element();
    require_few_parts(type, node.span());
    const WordArray words(r_, array, calls_builtin(node, Builtin::workgroup_uniform_load));
    const ByteOffset offset = offset_of(path);
    if (!node.is(Kind::assign)) {
      return words.read(type, offset);
    }
    const Node value = r_.rewrite(Assign{node}.source());
    words.emit_write(type.is_scalar() ? value : hold_for_parts(r_, value), offset);
    return {};
  }

  // The reference or pointer that a node reads, writes or measures.
  static Node used_view(Node node) {
    if (calls_builtin(node, Builtin::array_length) ||
        calls_builtin(node, Builtin::workgroup_uniform_load)) {
      return BuiltinCall{node}.argument(0);
    }
    const bool uses = node.is(Kind::load | Kind::assign | Kind::phony);
    return uses && node.child(0).type().is_memory_view() ? node.child(0) : Node{};
  }

  Type words_for(Variable variable) {
    const Type buffer = variable.store_type();
    Type word = u32_type();
    if (variable.space() == AddressSpace::uniform) {
      word = Store::vector(word, 4);
    } else if (takes_halves_.contains(variable.symbol())) {
      word = r_.store().atomic(word);
    }
    if (buffer.extent() == Extent::runtime) {
      return r_.store().runtime_array(word);
    }
    return r_.store().array(
        word, static_cast<uint32_t>(round_up(buffer.count(), word.size()) / word.size()));
  }

  // In bytes.
  Node size_of(Node pointer) {
    const Symbol variable = root_name(pointer).symbol();
    const Type buffer = before_.declaration(variable).type().element();
    if (buffer.extent() == Extent::fixed) {
      return r_.u32(buffer.count());
    }
    const Node words = r_.call(Builtin::array_length, {r_.address_of(r_.name(variable))});
    return r_.binary(Builtin::multiply, words, r_.u32(4));
  }

  Node folded(Node expression) {
    return expression.value() ? r_.constant(expression.value()) : expression;
  }

  // As a constant, a length could make an error of arithmetic that was fine on the device.
  Node unfolded(Node length) {
    return r_.because("A length is no constant expression, so a `let` keeps it from becoming one.",
                      [&] { return length.value() ? r_.hoist("known_length", length) : length; });
  }

  Node as_u32(Node argument) {
    const Node value = r_.rewrite(argument);
    return folded(value.type() == u32_type() ? value : r_.construct(u32_type(), {value}));
  }

  // a - b, or 0 where that would be less.
  Node excess(Node a, Node b) {
    if (b.value() && b.value().is_zero()) {
      return a;
    }
    return folded(r_.binary(Builtin::subtract, r_.call(Builtin::max, {a, b}), b));
  }

  // Where a view starts: aligned as WGSL says, and moved back until the view fits in the buffer.
  Node start_of(BuiltinCall view) {
    const Type type = view.type().element();
    const Node wanted = as_u32(view.argument(1));
    const Node last = excess(size_of(view.argument(0)), r_.u32(least_size(type)));
    if (wanted.value() && wanted.value().is_zero()) {
      return wanted;
    }
    const Node inside = r_.call(Builtin::min, {wanted, last});
    const Node start = folded(r_.binary(Builtin::bit_and, inside, r_.u32(~(type.align() - 1))));
    return start.value() ? start : r_.hoist("start", start);
  }

  Node clamped_start(BuiltinCall view) {
    // A constant is no part of its own, since it ends up inside the offsets.
    return view.argument(1).value()
               ? start_of(view)
               : r_.because("A view starts at an aligned offset, and must fit in its buffer.",
                            [&] { return start_of(view); });
  }

  ByteOffset offset_of(const AccessPath& path) {
    const Node start = clamped_start(BuiltinCall{path.root});
    ByteOffset offset{start};
    if (start.value()) {
      offset = {.fixed = static_cast<uint64_t>(start.value().as_int())};
    }
    for (const Accessor step : path.steps) {
      offset = offset_of_part(r_, offset, step.base().type().element(), index_of(r_, step));
    }
    return offset;
  }

  // Never 0, so that an index can be clamped to it.
  Node length_of(BuiltinCall view) {
    const Type type = view.type().element();
    Node bytes = excess(size_of(view.argument(0)), clamped_start(view));
    if (view.builtin() == Builtin::buffer_array_view) {
      bytes = folded(r_.call(Builtin::min, {as_u32(view.argument(2)), bytes}));
    }
    const auto [array, offset] = find_runtime_array(type);
    const Node count =
        r_.binary(Builtin::divide, excess(bytes, r_.u32(static_cast<uint32_t>(offset))),
                  r_.u32(static_cast<uint32_t>(array.stride())));
    return folded(r_.call(Builtin::max, {count, r_.u32(1)}));
  }

  Rewriter& r_;
  Program before_;
  std::unordered_set<Symbol> takes_halves_;  // Buffers that an f16 is stored to.
};

void run_buffer_views(Rewriter& r, PassContext& /*context*/) {
  if (std::ranges::any_of(r.program().globals(), is_buffer)) {
    Views(r).run();
  }
}

}  // namespace

Pass buffer_views() {
  return {
      .name = "buffer-views",
      .summary = "Turns buffers into arrays of words, and views into byte offsets.",
      .explanation =
          "A WGSL buffer is raw bytes that bufferView reads as any type. GLSL and Vulkan's SPIR-V "
          "give a variable one type and cannot cast pointers. This pass declares the buffer as "
          "words, works out each access's byte offset, and moves values a scalar at a time, as "
          "compilers do for HLSL's ByteAddressBuffer. A view that would end outside the buffer is "
          "moved back in. An f16 is stored with atomics, to spare the other half of its word.",
      .trigger = "a variable of type buffer",
      .example_before = "var<storage> data: buffer;\n\nlet x = *bufferView<f32>(&data, 8);",
      .example_after = "var<storage> data: array<u32>;\n\nlet x = bitcast<f32>(data[2u]);",
      .needs_absent = {Form::overrides, Form::shadowed_names, Form::compound_assignments,
                       Form::for_and_while, Form::nested_effects, Form::pointer_lets,
                       Form::pointer_arguments},
      .removes = {Form::buffer_views},
      .run = run_buffer_views,
  };
}

}  // namespace shadestep::passes
