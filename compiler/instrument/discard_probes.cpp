#include "compiler/instrument/discard_probes.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/check/check.h"
#include "compiler/rewrite/bindings.h"
#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/rewriter.h"

namespace shadestep {
namespace {

constexpr std::string_view note_discard_text = R"(
fn note_discard(site: u32) {
  if !gone {
    atomicMax(&notes[pixel * 2], site);
  }
  gone = true;
})";

// The first derivative spreads the news along each row of the quad, and the second between the
// rows.
constexpr std::string_view note_derivative_text = R"(
fn note_derivative(site: u32) {
  let in_row = f32(gone) + abs(dpdxFine(f32(gone)));
  let in_quad = in_row + abs(dpdyFine(in_row));
  if in_quad > 0.5 && !gone && !at_risk {
    atomicMax(&notes[pixel * 2 + 1], site);
    at_risk = true;
  }
})";

constexpr std::string_view probe_text = R"(
fn probe(value: {0}, site: u32) -> {0} {{
  note_derivative(site);
  return value;
}})";

bool stands_for_discard(Node statement) {
  Node first = statement;
  while (first.origin() && !first.is(Kind::discard)) {
    first = first.origin();
  }
  return statement.is(Kind::assign) && first.is(Kind::discard);
}

// Any argument may discard, so the probe goes around the last, short of an offset, which has to
// stay constant.
size_t probed_child(BuiltinCall call) {
  const Node offset =
      has_flag(call.builtin(), BuiltinFlag::texture) ? texture_arguments(call).offset : Node{};
  return call.children().size() - (offset ? 2 : 1);
}

class Prober {
 public:
  Prober(Rewriter& r, BindingPoint buffer, uint32_t width)
      : r_(r), buffer_(buffer), width_(width) {}

  Node rewrite(Node node) {
    if (node.is(Kind::function) && names_.empty()) {
      declare_helpers();
    }
    if (stands_for_discard(node)) {
      r_.emit(r_.call_statement(r_.call(helper("note_discard"), {site(node)})));
      return node;
    }
    const Node rewritten = r_.descend(node);
    if (const auto call = rewritten.as<BuiltinCall>();
        call && has_flag(call.builtin(), BuiltinFlag::derivative)) {
      const size_t index = probed_child(call);
      const Node argument = call.child(index);
      return r_.with_child(call, index,
                           r_.call(probe_for(argument.type()), {argument, site(call)}));
    }
    if (const auto function = rewritten.as<Function>(); function && function.stage()) {
      return find_pixel_first(function);
    }
    return rewritten;
  }

  std::vector<Span> sites() const { return sites_; }

 private:
  Symbol helper(std::string_view name) const {
    return std::ranges::find(names_, name, &SnippetName::name)->symbol;
  }
  Symbol new_helper(std::string_view name) {
    return names_.emplace_back(SnippetName{name, r_.fresh(name)}).symbol;
  }

  void declare_private(std::string_view name, Node initializer) {
    r_.declare(r_.var(new_helper(name), AddressSpace::private_, Access::read_write,
                      {.initializer = initializer}));
  }

  void declare_function(std::string_view name, std::string_view text) {
    const std::vector<SnippetName> known = names_;
    r_.declare(check_snippet(r_, text, new_helper(name), known));
  }

  void declare_helpers() {
    Store& store = r_.store();
    const Node binding = binding_attributes(r_, buffer_);
    const Node type = r_.type_name(store.runtime_array(store.atomic(Store::basic(TypeKind::u32))));
    r_.declare(
        r_.var(new_helper("notes"), AddressSpace::storage, Access::read_write, {binding, type}));
    declare_private("pixel", r_.u32(0));
    declare_private("gone", r_.boolean(false));
    declare_private("at_risk", r_.boolean(false));
    declare_function("note_discard", note_discard_text);
    declare_function("note_derivative", note_derivative_text);
  }

  Symbol probe_for(Type type) {
    Symbol& probe = probes_[type];
    if (probe == Symbol::none) {
      probe = r_.fresh("probe");
      r_.declare(check_snippet(r_, fmt::format(probe_text, type.name()), probe, names_));
    }
    return probe;
  }

  // Copies of a specialised function share their sites.
  Node site(Node node) {
    const auto index = std::ranges::find(sites_, node.span()) - sites_.begin();
    if (index == std::ssize(sites_)) {
      sites_.push_back(node.span());
    }
    return r_.u32(static_cast<uint32_t>(index) + 1);
  }

  Node find_pixel_first(Function entry) {
    std::vector<Node> children(entry.children().begin(), entry.children().end());
    Node position = find_builtin_input(r_, entry.parameters(), BuiltinValue::position);
    if (!position) {
      const Type vec4f = Store::vector(Store::basic(TypeKind::f32), 4);
      children.push_back(builtin_parameter(r_, "position", BuiltinValue::position, vec4f));
      position = r_.name(children.back());
    }
    const auto whole = [&](std::string_view axis) {
      return r_.construct(Store::basic(TypeKind::u32), {r_.dot(position, axis)});
    };
    const Node pixel = r_.binary(
        Builtin::add, r_.binary(Builtin::multiply, whole("y"), r_.u32(width_)), whole("x"));
    const Node body = r_.block({r_.assign(r_.name(helper("pixel")), pixel), entry.body()});
    *std::ranges::find(children, entry.body()) = body;
    return r_.rebuild(entry, children);
  }

  Rewriter& r_;
  BindingPoint buffer_;
  uint32_t width_;
  std::vector<SnippetName> names_;
  std::unordered_map<Type, Symbol> probes_;
  std::vector<Span> sites_;
};

}  // namespace

DiscardProbes add_discard_probes(const Program& demoted, BindingPoint buffer, uint32_t width) {
  Rewriter r(std::make_shared<Store>(demoted.store()), demoted);
  Prober prober(r, buffer, width);
  r.apply(Kind::function | Kind::assign | Kind::builtin_call,
          [&](Node node) { return prober.rewrite(node); });
  return {r.finish(), prober.sites()};
}

}  // namespace shadestep
