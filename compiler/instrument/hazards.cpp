#include "compiler/instrument/hazards.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tree/walk.h"

namespace shadestep {
namespace {

// state.x counts laps, and state.y says that the notes are reported. notes[kind] is the site and
// the lap of the first hazard of that kind. Reporting once, as the invocation ends, takes few
// stores, which a software device is slow to compile.
constexpr std::string_view begin_lap = "fn f() { state.x += 1u; }";

std::string note_if(std::string_view condition, HazardKind kind) {
  return fmt::format(
      "notes[{0}] = select(notes[{0}], vec2u(site, state.x), notes[{0}].x == 0u && {1});",
      static_cast<int>(kind), condition);
}

constexpr std::string_view report_note = R"(
  if (state.y == 0u) & (notes[{0}].x != 0u) {{
    let site = notes[{0}].x;
    let examples = 2u + site * {1}u;
    if (peek(examples) == 0u) | (peek(examples) == rank) {{
      raise(2u * site + 1u, rank);
      let nth = count(2u * site);
      if nth < {2}u {{
        let at = examples + 1u + 4u * nth;
        poke(at, here.x); poke(at + 1u, here.y); poke(at + 2u, here.z); poke(at + 3u, notes[{0}].y);
      }}
    }}
  }})";

std::string report_notes() {
  std::string text;
  for (int kind = 0; kind < 3; ++kind) {
    text += fmt::format(report_note, kind, sizeof(HazardExamples) / 4,
                        HazardExamples{}.first_to_come.size());
  }
  return fmt::format(R"(fn f(has_depth: bool) {{
    let rank = ~(here.x + peek(0u) * (here.y + peek(1u) * select(here.z, 0u, has_depth)));
    {}
    state.y = 1u;
  }})",
                     text);
}

bool is_division(Node node) {
  const Builtin op = node.is(Kind::binary) ? Binary{node}.op() : CompoundAssign{node}.op();
  return (op == Builtin::divide || op == Builtin::remainder) &&
         node.child(1).type().scalar().is_integer();
}

// Arithmetic can make a NaN or an Inf, and the host can supply one.
bool may_bring_non_finite(Node node) {
  const bool from_host = node.is(Kind::load) && is_host_visible(node.child(0).type().space());
  const bool is_float =
      node.is_expression() && node.type().scalar().is_float() && !node.type().is(TypeKind::array);
  return is_float && node.phase() == Phase::runtime &&
         (from_host || node.is(Kind::binary | Kind::builtin_call));
}

class HazardFinder {
 public:
  explicit HazardFinder(const ProbeSetup& setup)
      : probe_(setup), r_(probe_.rewriter()), first_own_(setup.step.store()->node_count()) {}

  HazardProbe run() {
    r_.apply(Contents::everything(), [&](Node node) {
      return r_.enclosing_function() && node.id() < first_own_ ? check(node) : node;
    });
    probe_.before_each_exit([&] {
      return r_.call_statement(
          probe_.call(report_notes(), {}, {r_.boolean(probe_.entry().stage() == Stage::fragment)}));
    });
    return {probe_.finish(static_cast<uint32_t>(sites_.size() * sizeof(HazardTally) / 4)),
            std::move(sites_)};
  }

 private:
  Node site(HazardKind kind, Node node) {
    sites_.push_back({kind, node});
    return r_.u32(static_cast<uint32_t>(sites_.size() - 1));
  }

  Node check(Node node) {
    if (node.is_expression() && node.phase() != Phase::runtime) {
      return node;
    }
    if (node.is(Kind::function | Loop::kinds)) {
      return count_laps(node);
    }
    Node result = r_.descend(node);
    if (node.is(Kind::index) && !node.child(1).value()) {
      result = check_index(Index{node}, result);
    }
    if (node.is(Kind::binary | Kind::compound_assign) && is_division(node) &&
        !node.child(1).value()) {
      const std::string text = fmt::format("fn f(site: u32, v: $T) -> $T {{ {} return v; }}",
                                           note_if("any(v == $T())", HazardKind::division_by_zero));
      result =
          r_.with_child(result, 1,
                        probe_.call(text, node.child(1).type(),
                                    {site(HazardKind::division_by_zero, node), result.child(1)}));
    }
    if (const auto update = node.as<CompoundAssign>();
        update && update.target().type().element().scalar().is_float() &&
        !update.target().contains(Trait::effect)) {
      return r_.assign(result.child(0), check_finite(node, r_.binary(update.op(), update.target(),
                                                                     result.child(1))));
    }
    return may_bring_non_finite(node) ? check_finite(node, result) : result;
  }

  // A function or a loop.
  Node count_laps(Node node) {
    const Node rebuilt = r_.descend(node);
    const auto is_block = [](Node child) { return child && child.is(Kind::block); };
    const auto children = node.children();
    const auto body =
        static_cast<size_t>(std::ranges::find_if(children, is_block) - children.begin());
    std::vector<Node> statements{r_.call_statement(probe_.call(begin_lap, {}, {}))};
    std::ranges::copy(rebuilt.child(body).children(), std::back_inserter(statements));
    return r_.with_child(rebuilt, body, r_.block(statements));
  }

  Node check_index(Index node, Node rebuilt) {
    const Type whole = node.base().type().value_type();
    if (whole.extent() == Extent::override_ ||
        (whole.is_runtime_array() && node.base().contains(Trait::effect))) {
      const Node size = r_.declaration(whole.symbol());
      return size ? bounded(node, rebuilt,
                            r_.construct(Store::basic(TypeKind::u32), {r_.name(size)}))
                  : rebuilt;
    }
    return bounded(node, rebuilt,
                   whole.is_runtime_array()
                       ? r_.call(Builtin::array_length, {r_.address_of(node.base())})
                       : r_.u32(whole.count()));
  }

  Node bounded(Index node, Node rebuilt, Node length) {
    const std::string text =
        fmt::format("fn f(site: u32, v: $T, length: u32) -> $T {{ {} return v; }}",
                    note_if("u32(v) >= length", HazardKind::out_of_bounds));
    return r_.with_child(
        rebuilt, 1,
        probe_.call(text, node.index().type(),
                    {site(HazardKind::out_of_bounds, node), rebuilt.child(1), length}));
  }

  // By its bits, since a driver may assume that arithmetic is finite.
  Node check_finite(Node node, Node value) {
    std::string exponents = "0u";
    for (const Leaf& leaf : leaves_of(value.type(), 16)) {
      exponents =
          fmt::format("max({}, bitcast<u32>(f32(v{})) & 0x7f800000u)", exponents, leaf.path);
    }
    const std::string text =
        fmt::format("fn f(site: u32, v: $T) -> $T {{ {} return v; }}",
                    note_if(exponents + " == 0x7f800000u", HazardKind::not_finite));
    return probe_.call(text, value.type(), {site(HazardKind::not_finite, node), value});
  }

  Probe probe_;
  Rewriter& r_;
  uint32_t first_own_;
  std::vector<HazardSite> sites_ = {HazardSite{}};
};

}  // namespace

HazardProbe instrument_for_hazards(const ProbeSetup& setup) { return HazardFinder(setup).run(); }

}  // namespace shadestep
