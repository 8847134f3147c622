#include "compiler/instrument/watching.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/reflect/interface.h"
#include "compiler/rewrite/bounds.h"
#include "compiler/rewrite/effects.h"
#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// state.x is one more than the invocation's place in the list.
constexpr std::string_view note_store = R"(fn f(site: u32, {}) {{
  if {} {{
    if state.x == 0u {{ state.x = count(0u) + 1u; }}
    let order = count(1u);
    if state.x <= peek(0u) {{
      let at = 4u + (state.x - 1u) * 5u;
      poke(at, here.x); poke(at + 1u, here.y); poke(at + 2u, here.z);
      poke(at + 3u, site); poke(at + 4u, order);
    }}
  }}
}})";

constexpr std::string_view mark_bytes = R"(fn f(which: u32, first: u32, size: u32) {
  if first / 4u < peek(4u * which + 1u) {
    let at = peek(4u * which) + first / 4u;
    poke(at, max(peek(at), (first % 4u + size + 3u) / 4u));
  }
})";

constexpr std::string_view mark_texel = R"(fn f(which: u32, texel: vec3u) {
  let size = vec3u(peek(4u * which + 1u), peek(4u * which + 2u), peek(4u * which + 3u));
  if all(texel < size) {
    poke(peek(4u * which) + (texel.z * size.y + texel.y) * size.x + texel.x, 1u);
  }
})";

// The helpers that are called before each store.
struct StoreNotes {
  std::string bytes;
  std::string texel;
  bool by_variable = false;  // They are given the variable's number, and not the site's.
};

class Watcher {
 public:
  Watcher(const ProbeSetup& setup, std::span<const BindingPoint> variables, StoreNotes notes)
      : probe_(setup),
        r_(probe_.rewriter()),
        step_(setup.step),
        variables_(variables),
        notes_(std::move(notes)) {}

  WatchedProgram run(uint32_t counters) {
    r_.apply(assignment_kinds | Kind::builtin_call | Trait::effect, [&](Node node) {
      const bool is_dropped = node.is(Kind::call_statement) && writes_for_host(node.child(0));
      return is_dropped || writes_for_host(node) ? watch(node, is_dropped ? node.child(0) : node)
                                                 : r_.descend(node);
    });
    return {probe_.finish(counters), std::move(sites_)};
  }

 private:
  [[noreturn]] static void refuse(Node store) {
    throw Unsupported(store.span(),
                      "where this store goes can be followed only after the passes up to "
                      "`buffer-views`");
  }

  // `node` is the store, or a statement that is nothing else.
  Node watch(Node node, Node store) {
    const size_t place = store.is(Kind::builtin_call) ? 1 : 0;
    const Node root = r_.declaration(root_name(store.child(place)).symbol());
    if (!root.is(Kind::var)) {
      refuse(store);
    }
    const auto which = static_cast<size_t>(
        std::ranges::find(variables_, describe_resource(step_, Variable{root}).point) -
        variables_.begin());
    if (which == variables_.size()) {
      return node;
    }
    // The note evaluates the address again.
    if (store.child(place).contains(Trait::effect)) {
      const Node pinned = r_.with_child(store, place, r_.pin(store.child(place)));
      node = node == store ? pinned : r_.with_child(node, 0, pinned);
      store = pinned;
    }
    const auto call = store.as<BuiltinCall>();
    const Node target = store.child(place);
    const Node site = r_.u32(static_cast<uint32_t>(notes_.by_variable ? which : sites_.size()));
    sites_.push_back(store.span());
    const Node note = r_.call_statement(
        target.type().is(TypeKind::texture) ? note_texel(site, call) : note_bytes(site, target));
    if (!calls_builtin(store, Builtin::atomic_compare_exchange_weak)) {
      r_.emit(note);
      return node;
    }
    const Node outcome = r_.hoist("exchange", store);
    r_.emit(r_.if_(r_.member(outcome, 1), r_.block({note})));
    return node == store ? outcome : Node{};
  }

  Node note_bytes(Node site, Node view) {
    return probe_.call(
        notes_.bytes, {},
        {site, offset_of(view), r_.u32(static_cast<uint32_t>(view.type().element().size()))});
  }

  Node note_texel(Node site, BuiltinCall call) {
    const TextureArguments arguments = texture_arguments(call);
    std::vector<Node> parts{as_unsigned(r_, arguments.coords)};
    if (arguments.array_index) {
      parts.push_back(as_unsigned(r_, arguments.array_index));
    }
    for (size_t axes = arguments.coords.type().count() + parts.size() - 1; axes < 3; ++axes) {
      parts.push_back(r_.u32(0));
    }
    return probe_.call(notes_.texel, {},
                       {site, r_.construct(Store::vector(Store::basic(TypeKind::u32), 3), parts)});
  }

  Node offset_of(Node view) {
    if (view.is(Kind::name)) {
      return r_.u32(0);
    }
    if (view.is(Kind::deref | Kind::address_of)) {
      return offset_of(view.child(0));
    }
    const auto swizzle = view.as<Swizzle>();
    if (!view.is(Accessor::kinds) || (swizzle && swizzle.components().count > 1)) {
      refuse(view);
    }
    const auto scaled = [&](Node index) {
      const auto stride = static_cast<uint32_t>(view.child(0).type().value_type().stride());
      return r_.binary(Builtin::multiply, as_unsigned(r_, index), r_.u32(stride));
    };
    const Node within = swizzle ? scaled(r_.u32(swizzle.components().at[0]))
                        : view.is(Kind::index)
                            ? scaled(view.child(1))
                            : r_.u32(static_cast<uint32_t>(MemberAccess{view}.member().offset));
    return r_.binary(Builtin::add, offset_of(view.child(0)), within);
  }

  Probe probe_;
  Rewriter& r_;
  Program step_;
  std::span<const BindingPoint> variables_;
  StoreNotes notes_;
  std::vector<Span> sites_;
};

}  // namespace

WatchedProgram instrument_for_watch(const ProbeSetup& setup, BindingPoint variable) {
  return Watcher(setup, {&variable, 1},
                 {fmt::format(note_store, "first: u32, size: u32",
                              "first < peek(2u) && peek(1u) < first + size"),
                  fmt::format(note_store, "texel: vec3u",
                              "all(texel == vec3u(peek(1u), peek(2u), peek(3u)))")})
      .run(2);
}

Program instrument_for_marks(const ProbeSetup& setup, std::span<const BindingPoint> variables) {
  const ProbeSetup lowered{
      setup.lower_afterwards ? lowered_for_probe(setup.step, setup.options) : setup.step,
      setup.options, false, setup.buffer};
  return Watcher(lowered, variables, {std::string(mark_bytes), std::string(mark_texel), true})
      .run(words_before_marks)
      .program;
}

}  // namespace shadestep
