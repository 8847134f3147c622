#include "compiler/hazards/offences.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>

namespace shadestep::hazards {
namespace {

// A rank is the complement of: a bit that says that the own output is sound, 26 bits of the place
// in the grid, and 5 bits that say which of the invocation's offences it is.
constexpr uint32_t offence_bits = 0x1f;

constexpr std::string_view report_offences = R"(
fn f(given: $T, offended: u32, reached: u32, has_depth: bool) {{
  const width = {width}u;
  const field = 0xffffffffu >> (32 - width);
  var notes = given;
  let place = here.x + peek(0u) * (here.y + peek(1u) * select(here.z, 0u, has_depth));
  var left = (offended | reached) & {all}u;
  while left != 0u {{
    let suspect = firstTrailingBit(left) / width;
    let own = (offended >> (suspect * width)) & field;
    let affecting = (reached >> (suspect * width)) & field;
    left &= ~(field << (suspect * width));
    if affecting != 0u {{ count(3u * suspect); }}
    if own != 0u {{
      let is_sound = (own & affecting) == 0u;
      let nth = firstTrailingBit(select(own & affecting, own, is_sound));
      let rank = ~((u32(is_sound) << 31u) | (min(place, 0x3fffffeu) << 5u) | nth);
      raise(3u * suspect + 1u, rank);
      let asked = peek(4u + suspect);
      if (asked == 0u) | (asked == rank) {{
        let slot = count(3u * suspect + 2u);
        if slot < {slots}u {{
          let at = 3u * ({slots}u * suspect + slot);
          put(at, vec4u(here, notes[3u * suspect].x));
          put(at + 1u, notes[3u * suspect + 1u]);
          put(at + 2u, notes[3u * suspect + 2u]);
        }}
      }}
    }}
  }}
}})";

uint32_t marks_per_suspect(size_t suspects) {
  return most_followed / static_cast<uint32_t>(suspects);
}

uint32_t marks_of_suspect(size_t suspect, size_t suspects) {
  const uint32_t width = marks_per_suspect(suspects);
  return UINT32_MAX >> (most_followed - width) << (suspect * width);
}

}  // namespace

void FollowingReport::ask(uint32_t suspect, size_t suspects, uint32_t rank) {
  asked_ranks[suspect] = rank;
  asked_marks |=
      1U << (suspect * marks_per_suspect(suspects) + (rank == 0 ? 0 : ~rank & offence_bits));
}

OffenceLog::OffenceLog(const FlatProgram& flat, Probe& probe,
                       std::span<const SuspectCheck> suspects)
    : flat_(flat),
      probe_(probe),
      r_(probe.rewriter()),
      formulas_(r_),
      suspects_(suspects),
      notes_(suspects.size()),
      offended_(probe_.declare_private("probe_offended")),
      reached_(probe_.declare_private("probe_reached")),
      asked_(probe_.declare_private("probe_asked")),
      discarded_(probe_.declare_private("probe_discarded")) {}

uint32_t OffenceLog::marks_of(bool (*test)(OffenceCause)) const {
  uint32_t marks = 0;
  for (size_t i = 0; i < suspects_.size(); ++i) {
    marks |= test(suspects_[i].site.rule.cause) ? marks_of_suspect(i, suspects_.size()) : 0;
  }
  return marks;
}

Node OffenceLog::note(const ValueCheck& check, Node marks) {
  const auto suspect = std::ranges::find(suspects_, check.site.key(),
                                         [](const SuspectCheck& each) { return each.site.key(); });
  if (suspect == suspects_.end()) {
    return {};
  }
  Node offends = check.offends;
  if (check.acquits && !offends.type().is_scalar()) {
    std::vector<Node> is_suspect(offends.type().count());
    for (size_t i = 0; i < is_suspect.size(); ++i) {
      is_suspect[i] = r_.boolean((suspect->components >> i & 1U) != 0);
    }
    offends = r_.binary(Builtin::bit_and, offends, r_.construct(offends.type(), is_suspect));
  }
  if (marks) {
    offends =
        formulas_("a & ((b & $B(c)) == $B())", {offends, marks, r_.u32(marks_of(leaves_open))});
  }
  offends = formulas_.named(offends);

  // The marks so far are the lowest of the suspect's, so adding one gives the next.
  const auto index = static_cast<size_t>(suspect - suspects_.begin());
  const uint32_t own = marks_of_suspect(index, suspects_.size());
  const Node mark = formulas_.named(formulas_(
      "select(0u, (b & c) + d, any(a))",
      {offends, r_.name(offended_), r_.u32(own & own >> 1U), r_.u32(own & ~(own << 1U))}));
  keep_example(notes_[index], check,
               formulas_.named(
                   formulas_("(a & ~b & c) != 0u", {mark, r_.name(offended_), r_.name(asked_)})));
  include(offended_, mark);
  return formulas_.named(formulas_("select($U(), $U(b), a)", {offends, mark}));
}

void OffenceLog::keep_example(Note& note, const ValueCheck& check, Node is_asked) {
  const auto keep = [&](Symbol& variable, Node words) {
    variable =
        variable == Symbol::none ? probe_.declare_private("probe_note", words.type()) : variable;
    r_.emit(r_.assign(r_.name(variable),
                      r_.call(Builtin::select, {r_.name(variable), words, is_asked})));
  };
  keep(note.laps, r_.load(r_.name(flat_.laps)));
  for (size_t i = 0; i < check.shown.size(); ++i) {
    if (const Node value = check.shown[i]) {
      note.types[i] = value.type();
      keep(note.shown[i],
           formulas_(value.type().scalar().is_float() ? "bitcast<$U>($F(a))" : "$U(a)", {value}));
    }
  }
}

void OffenceLog::include(Symbol word, Node bits) {
  r_.emit(r_.assign(r_.name(word), r_.binary(Builtin::bit_or, r_.name(word), bits)));
}

void OffenceLog::reach(Node marks) {
  if (marks) {
    include(reached_, formulas_("a & ~b", {marks, r_.name(discarded_)}));
  }
}

void OffenceLog::discard() { include(discarded_, r_.u32(UINT32_MAX)); }

Node OffenceLog::row(Symbol words) {
  const Type type = Store::vector(Store::basic(TypeKind::u32), 4);
  if (words == Symbol::none) {
    return r_.construct(type);
  }
  std::vector<Node> parts{r_.load(r_.name(words))};
  parts.resize(1 + type.count() - parts[0].type().count(), r_.u32(0));
  return r_.construct(type, parts);
}

void OffenceLog::report() {
  std::vector<Node> rows;
  for (const Note& note : notes_) {
    rows.insert(rows.end(), {row(note.laps), row(note.shown[0]), row(note.shown[1])});
  }
  const Node all =
      r_.construct(r_.store().array(rows[0].type(), static_cast<uint32_t>(rows.size())), rows);
  const std::string text = fmt::format(
      report_offences, fmt::arg("width", marks_per_suspect(suspects_.size())),
      fmt::arg("all", marks_of([](OffenceCause) { return true; })),
      fmt::arg("slots", std::tuple_size_v<decltype(FollowingReport::examples)::value_type>));
  r_.emit(r_.call_statement(probe_.call(text, all.type(),
                                        {all, r_.name(offended_), r_.name(reached_),
                                         r_.boolean(flat_.entry().stage() == Stage::fragment)})));
}

Program OffenceLog::finish(const std::function<std::vector<Node>(FunctionParts&)>& prologue) {
  constexpr uint32_t counters = offsetof(FollowingReport, width) / 4;
  return probe_.finish(
      counters,
      [&](FunctionParts& entry) {
        std::vector<Node> statements = prologue(entry);
        statements.push_back(
            r_.assign(r_.name(asked_), probe_.call("fn f() -> u32 { return peek(2u); }", {}, {})));
        return statements;
      },
      offsetof(FollowingReport, examples) / 4 - counters);
}

std::vector<std::array<Type, 2>> OffenceLog::shown_types() const {
  std::vector<std::array<Type, 2>> types(notes_.size());
  std::ranges::transform(notes_, types.begin(), &Note::types);
  return types;
}

}  // namespace shadestep::hazards
