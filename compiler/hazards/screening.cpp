#include "compiler/hazards/screening.h"

#include <algorithm>
#include <map>

namespace shadestep::hazards {
namespace {

constexpr uint32_t word_bits = 32;
constexpr size_t most_unrolled_words = 3;

// The count comes from the buffer, so that the driver does not unroll the loop.
constexpr std::string_view report_words = R"(fn f(given: $T, words: u32) {
  var seen = given;
  for (var i = peek(0u); i < words; i++) { include(i, seen[i]); }
})";

class Screener {
 public:
  explicit Screener(const FlatProgram& flat)
      : probe_(flat.setup),
        r_(probe_.rewriter()),
        formulas_(r_),
        checker_(flat, NameFlow(flat), probe_) {}

  Screening run() {
    constexpr Contents checked = Kind::let | Kind::assign | Kind::call_statement;
    r_.apply(checked, [&](Node node) {
      if (!node.is(checked)) {
        return r_.descend(node);
      }
      r_.emit(node);
      for (const ValueCheck& check : checker_.checks_of(node)) {
        note(check, node);
      }
      return Node{};
    });
    before_the_end(r_, [&](Node /*result*/) { report(); });
    const uint32_t counters = std::max(1U, static_cast<uint32_t>(words_.size()));
    return {probe_.finish(counters, [&](FunctionParts& entry) { return checker_.prologue(entry); }),
            counters + 1, std::move(sites_)};
  }

 private:
  void note(const ValueCheck& check, Node statement) {
    ScreenedSite& site = site_of(check);
    if (statement.is(Kind::let)) {
      site.suspect.results.push_back(statement.symbol());
    }
    const Node word = r_.name(words_[site.first_bit / word_bits]);
    const uint32_t first = site.first_bit % word_bits;
    Node bits = with_bits(r_.load(word), first,
                          check.acquits ? check.offends : formulas_("any(a)", {check.offends}));
    if (check.acquits) {
      bits = with_bits(bits, first + site.components, check.acquits);
    }
    r_.emit(r_.assign(word, bits));
  }

  // LLVM would move a plain chain of `|` to its end, and keep every truth in a register until then.
  Node with_bits(Node word, uint32_t first, Node truths) {
    const Node each = truths.type().is_scalar() ? truths : formulas_.named(truths);
    for (uint32_t i = 0; i < each.type().count(); ++i) {
      word = formulas_("select(a, a | b, c)", {formulas_.named(word), r_.u32(1U << (first + i)),
                                               each.type().is_scalar() ? each : r_.part(each, i)});
    }
    return word;
  }

  ScreenedSite& site_of(const ValueCheck& check) {
    const auto [known, is_new] = numbers_.try_emplace(check.site.key(), sites_.size());
    if (is_new) {
      const uint32_t components = check.acquits ? check.offends.type().count() : 0;
      const uint32_t width = std::max(1U, 2 * components);
      if (next_bit_ + width > words_.size() * word_bits) {
        next_bit_ = static_cast<uint32_t>(words_.size()) * word_bits;
        words_.push_back(probe_.declare_private("probe_seen"));
      }
      sites_.push_back({{check.site}, next_bit_, components});
      next_bit_ += width;
    }
    return sites_[known->second];
  }

  void report() {
    std::vector<Node> words;
    words.reserve(words_.size());
    for (const Symbol word : words_) {
      words.push_back(r_.name(word));
    }
    const auto count = static_cast<uint32_t>(words.size());
    if (count > most_unrolled_words) {
      const Node all = r_.construct(r_.store().array(Store::basic(TypeKind::u32), count), words);
      r_.emit(r_.call_statement(probe_.call(report_words, all.type(), {all, r_.u32(count)})));
      return;
    }
    for (uint32_t i = 0; i < count; ++i) {
      r_.emit(
          probe_.statement("fn f(i: u32, seen: u32) { include(i, seen); }", {r_.u32(i), words[i]}));
    }
  }

  Probe probe_;
  Rewriter& r_;
  Formulas formulas_;
  ValueChecker checker_;
  std::vector<ScreenedSite> sites_;
  std::map<std::pair<uint32_t, std::string_view>, size_t> numbers_;
  std::vector<Symbol> words_;
  uint32_t next_bit_ = 0;
};

}  // namespace

std::vector<SuspectCheck> Screening::suspects(std::span<const uint32_t> report) const {
  std::vector<SuspectCheck> found;
  for (const ScreenedSite& site : sites) {
    const uint32_t bits = report[site.first_bit / word_bits] >> (site.first_bit % word_bits);
    SuspectCheck suspect = site.suspect;
    suspect.components = site.components == 0
                             ? (bits & 1U) * 0xfU
                             : bits & ~(bits >> site.components) & ((1U << site.components) - 1);
    if (suspect.components != 0) {
      found.push_back(std::move(suspect));
    }
  }
  std::ranges::stable_sort(found, {}, [](const SuspectCheck& suspect) {
    return std::pair(suspect.site.rule.cause, suspect.site.source.span().begin);
  });
  return found;
}

Screening instrument_for_screening(const FlatProgram& flat) { return Screener(flat).run(); }

}  // namespace shadestep::hazards
