// Replaces each `let` that holds a pointer, a texture or a sampler by what it stands for, because
// GLSL and HLSL have no such variables. An index keeps the value that it had at the `let`.
//
//   let p = &cells[i];          let p_index = i;
//   i = 0;                ->    i = 0;
//   *p = 1.0;                   cells[p_index] = 1.0;

#include <fmt/format.h>

#include <unordered_map>

#include "compiler/rewrite/places.h"

namespace shadestep::passes {

namespace {

Node meaning_of(Rewriter& r, Variable let) {
  const Node initializer = r.rewrite(let.initializer());
  if (let.type().is_handle()) {
    return initializer;
  }
  r.because("The pointer keeps pointing to the same place even if its index changes later.");
  return map_indices(r, initializer, [&](Node index) {
    return is_immutable(index) ? index : r.hoist(fmt::format("{}_index", r.name_of(let)), index);
  });
}

void run_inline_pointer_lets(Rewriter& r, PassContext& /*context*/) {
  std::unordered_map<Symbol, Node> meanings;
  const Contents wanted =
      r.program().root().contains(Trait::handle_let) ? Contents::everything() : Trait::pointer;
  r.apply(wanted, [&](Node node) {
    if (node.is(Kind::let) && (node.type().is(TypeKind::pointer) || node.type().is_handle())) {
      const Node meaning = meaning_of(r, node.as<Variable>());
      meanings.emplace(node.symbol(), meaning);
      r.because("Each use of this name now spells out what it stood for.");
      return Node{};
    }
    if (node.is(Kind::name) && meanings.contains(node.symbol())) {
      r.because("This is what the `let` stood for.");
      return meanings.at(node.symbol());
    }
    return node.is(Kind::deref | Kind::address_of) ? cancel_indirection(r, node) : r.descend(node);
  });
}

}  // namespace

Pass inline_pointer_lets() {
  return {
      .name = "inline-pointer-lets",
      .summary = "Replaces pointer `let`s by the places they point to.",
      .explanation =
          "GLSL and HLSL have no pointers. A WGSL pointer cannot be reassigned, so the compiler "
          "always knows where it points, and can write that place at each use. Only an index that "
          "may change is saved first. Afterwards each access names its variable, which is what the "
          "passes that clamp indices and change layouts need to see.",
      .trigger = "a `let` that holds a pointer, a texture or a sampler",
      .example_before = "let p = &cells[i];\n*p = 1.0;",
      .example_after = "let p_index = i;\ncells[p_index] = 1.0;",
      .needs_absent = {Form::shadowed_names},
      .removes = {Form::pointer_lets},
      .run = run_inline_pointer_lets,
  };
}

}  // namespace shadestep::passes
