#include "compiler/instrument/discard_probes.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/rewrite/entry_io.h"
#include "compiler/rewrite/snippets.h"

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

// Any argument may discard, so the probe goes around the last, short of an offset, which has to
// stay constant.
size_t probed_child(BuiltinCall call) {
  const Node offset =
      has_flag(call.builtin(), BuiltinFlag::texture) ? texture_arguments(call).offset : Node{};
  return call.children().size() - (offset ? 2 : 1);
}

class DiscardInstrumenter {
 public:
  DiscardInstrumenter(Rewriter& r, BindingPoint buffer, uint32_t width)
      : r_(r), buffer_(buffer), width_(width) {}

  Node rewrite(Node node) {
    if (node.is(Kind::function) && pixel_ == Symbol::none) {
      declare_helpers();
    }
    if (node.is(Kind::assign) && node.child(0).is(Kind::name) &&
        node.child(0).symbol() == r_.program().discard_flag()) {
      r_.emit(r_.call_statement(snippets_.call("note_discard", note_discard_text, {site(node)})));
      return node;
    }
    const Node rewritten = r_.descend(node);
    if (const auto call = rewritten.as<BuiltinCall>();
        call && has_flag(call.builtin(), BuiltinFlag::derivative)) {
      const size_t index = probed_child(call);
      const Node argument = call.child(index);
      const std::string text = fmt::format(probe_text, argument.type().name());
      return r_.with_child(call, index, snippets_.call("probe", text, {argument, site(call)}));
    }
    if (const auto function = rewritten.as<Function>(); function && function.stage()) {
      return find_pixel_first(function);
    }
    return rewritten;
  }

  std::vector<Span> sites() const { return sites_; }

 private:
  void declare_helpers() {
    const Type notes = r_.store().runtime_array(r_.store().atomic(Store::basic(TypeKind::u32)));
    snippets_.declare_buffer("notes", "notes", buffer_, AddressSpace::storage, notes);
    pixel_ = snippets_.declare_private("pixel", "pixel", r_.u32(0));
    snippets_.declare_private("gone", "gone", r_.boolean(false));
    snippets_.declare_private("at_risk", "at_risk", r_.boolean(false));
    snippets_.expose("note_derivative",
                     snippets_.declare("note_derivative", note_derivative_text).symbol());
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
    std::vector<Node> children = entry.copy_children();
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
    const Node body = r_.block({r_.assign(r_.name(pixel_), pixel), entry.body()});
    *std::ranges::find(children, entry.body()) = body;
    return r_.rebuild(entry, children);
  }

  Rewriter& r_;
  BindingPoint buffer_;
  uint32_t width_;
  Snippets snippets_{r_};
  Symbol pixel_ = Symbol::none;
  std::vector<Span> sites_;
};

}  // namespace

DiscardProbes add_discard_probes(const Program& demoted, BindingPoint buffer, uint32_t width) {
  Rewriter r(std::make_shared<Store>(demoted.store()), demoted);
  DiscardInstrumenter instrumenter(r, buffer, width);
  r.apply(Kind::function | Kind::assign | Kind::builtin_call,
          [&](Node node) { return instrumenter.rewrite(node); });
  return {r.finish(), instrumenter.sites()};
}

}  // namespace shadestep
