// Bevy's shaders only ever meet naga, which accepts more than the standard does. Where the checker
// reports one of those differences, the text is rewritten to say in standard WGSL what naga makes
// of it, and checked again, since one error can hide the next.
//
//   @location(0) id: u32,       ->   @interpolate(flat) @location(0) id: u32,
//   count = 0u;                 ->   atomicStore(&count, 0u);

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>
#include <set>
#include <span>
#include <tuple>
#include <vector>

#include "compiler/link/bevy.h"
#include "compiler/source/violation.h"
#include "compiler/syntax/lexer.h"
#include "compiler/tree/half.h"

namespace shadestep::linking {
namespace {

constexpr int most_repair_rounds = 16;

// A diagnostic's place among the tokens. Those of `span` are from `first` up to `after`.
struct RepairSite {
  Span span;
  std::span<const Token> tokens;
  const Token* first = nullptr;
  const Token* after = nullptr;

  Splice insert(uint32_t at, std::string text) const { return {{at, at}, std::move(text), span}; }
  Splice replace(Span old, std::string text) const { return {old, std::move(text), span}; }
};

int nesting_change(TokenKind kind) {
  using enum TokenKind;
  return kind == open_paren || kind == open_bracket || kind == open_template      ? 1
         : kind == close_paren || kind == close_bracket || kind == close_template ? -1
                                                                                  : 0;
}

bool bounds_expression(TokenKind kind) {
  using enum TokenKind;
  return kind == end || kind == comma || kind == semicolon || kind == colon || kind == open_brace ||
         kind == close_brace || is_assignment(kind) ||
         (is_keyword(kind) && kind != true_ && kind != false_);
}

// The last token of the expression that `from` is in or, with a `step` of -1, its first.
const Token* expression_edge(const RepairSite& site, const Token* from, int step) {
  for (int depth = 0; from != (step > 0 ? &site.tokens.back() : site.tokens.data()); from += step) {
    const TokenKind next = from[step].kind;
    if (next == TokenKind::end || (depth == 0 && bounds_expression(next))) {
      break;
    }
    depth += step * nesting_change(next);
    if (depth < 0) {
      break;
    }
  }
  return from;
}

Splices make_flat(const RepairSite& site) {
  return {site.insert(site.span.begin, "@interpolate(flat) ")};
}

Splices store_atomically(const RepairSite& site) {
  const Token* first = site.first;
  const Token* sign = site.after;
  for (; sign->kind == TokenKind::close_paren && first[-1].kind == TokenKind::open_paren; ++sign) {
    --first;
  }
  if (sign->kind != TokenKind::equal) {
    return {};
  }
  return {site.insert(first->span.begin, "atomicStore(&"),
          site.replace({sign[-1].span.end, sign->span.end}, ","),
          site.insert(expression_edge(site, sign, 1)->span.end, ")")};
}

Splices load_atomically(const RepairSite& site) {
  return {site.insert(site.span.begin, "atomicLoad(&"), site.insert(site.span.end, ")")};
}

Splices drop_component(const RepairSite& site) {
  if (site.after->kind != TokenKind::comma) {
    return {};
  }
  return {site.replace({site.span.begin, site.after[1].span.begin}, "")};
}

// How tightly naga binds a binary operator, which is as C does.
int binding_power(TokenKind kind) {
  using enum TokenKind;
  constexpr auto loosest_first =
      std::to_array<std::pair<TokenKind, TokenKind>>({{bar_bar, bar_bar},
                                                      {and_and, and_and},
                                                      {bar, bar},
                                                      {caret, caret},
                                                      {ampersand, ampersand},
                                                      {equal_equal, bang_equal},
                                                      {less, greater_equal},
                                                      {shift_left, shift_right},
                                                      {plus, minus}});
  return static_cast<int>(std::ranges::find_if(loosest_first,
                                               [&](const auto& range) {
                                                 return kind >= range.first && kind <= range.second;
                                               }) -
                          loosest_first.begin());
}

// Splits the expression at its loosest operator, and puts each side that has operators of its own
// in parentheses. If a side still mixes them, the next round splits that.
Splices parenthesise(const RepairSite& site) {
  const Token* first = expression_edge(site, site.first, -1);
  const Token* last = expression_edge(site, site.first, 1);
  std::vector<const Token*> operators;
  int depth = 0;
  for (const Token* token = first; token != last; ++token) {
    depth += nesting_change(token->kind);
    const bool ends_operand = !is_binary_operator(token->kind) && token->kind != TokenKind::bang &&
                              token->kind != TokenKind::tilde;
    if (depth == 0 && ends_operand && is_binary_operator(token[1].kind)) {
      operators.push_back(token + 1);
    }
  }
  if (operators.size() < 2) {
    return {};
  }
  const Token* loosest = operators.front();
  for (const Token* each : operators) {
    loosest = binding_power(each->kind) <= binding_power(loosest->kind) ? each : loosest;
  }
  Splices splices;
  if (loosest != operators.front()) {
    splices = {site.insert(first->span.begin, "("), site.insert(loosest[-1].span.end, ")")};
  }
  if (loosest != operators.back()) {
    splices.push_back(site.insert(loosest[1].span.begin, "("));
    splices.push_back(site.insert(last->span.end, ")"));
  }
  return splices;
}

struct Repair {
  Violation violation;
  std::string_view allowed;  // It completes "naga allows ...".
  std::string_view done;     // It completes "linking ...".
  Splices (*in_place)(const RepairSite&) = nullptr;
  std::string_view directive;  // Or else this goes at the top, once.
};

constexpr auto naga_repairs = std::to_array<Repair>({
    {Violation::integer_not_flat, "an integer between stages without '@interpolate(flat)'",
     "adds it", make_flat},
    {Violation::atomic_assigned, "assigning to an atomic", "calls 'atomicStore'", store_atomically},
    {Violation::atomic_read, "reading an atomic as a number", "calls 'atomicLoad'",
     load_atomically},
    {Violation::depth_gather_component, "a component in 'textureGather' of a depth texture",
     "leaves it out", drop_component},
    {Violation::mixed_operators, "mixing these operators without parentheses",
     "adds them where C would", parenthesise},
    {Violation::derivative_uniformity, "sampling and derivatives in non-uniform control flow",
     "turns that rule off", nullptr, "diagnostic(off, derivative_uniformity);\n"},
    {Violation::subgroup_uniformity, "subgroup operations in non-uniform control flow",
     "turns that rule off", nullptr, "diagnostic(off, subgroup_uniformity);\n"},
    {Violation::subgroups_disabled, "subgroups without 'enable subgroups;'", "adds it", nullptr,
     "enable subgroups;\n"},
    {Violation::primitive_index_disabled, "'primitive_index' without 'enable primitive_index;'",
     "adds it", nullptr, "enable primitive_index;\n"},
});

class NagaRepairer {
 public:
  explicit NagaRepairer(Linking& linking) : linking_(linking) {}

  // Says whether another round could find more.
  bool repair(MappedText& wgsl) {
    const Checked& checked = linking_.checked(wgsl.text());
    if (checked.valid) {
      return false;
    }
    NameTable names;
    const std::vector<Token> tokens = tokenize(wgsl.text(), names);
    const auto token_at = [&](uint32_t offset) {
      return &*std::ranges::lower_bound(tokens.begin(), tokens.end() - 1, offset, {},
                                        [](const Token& token) { return token.span.begin; });
    };
    Splices splices;
    std::set<uint32_t> repaired;
    bool hides_more = round_largest_floats(wgsl, tokens, splices);
    for (const Diagnostic& error : checked.diagnostics) {
      const auto* repair = std::ranges::find(naga_repairs, error.violation, &Repair::violation);
      if (repair == naga_repairs.end() || error.severity != Severity::error ||
          !repaired.insert(error.span.begin).second) {
        continue;
      }
      const RepairSite site{error.span, tokens, token_at(error.span.begin),
                            token_at(error.span.end)};
      const Splices more = splices_for(*repair, site);
      if (!more.empty() || repair->in_place == nullptr) {
        report(*repair, wgsl.origin(error.span));
      }
      splices.insert(splices.end(), more.begin(), more.end());
      // Uniformity is analysed last.
      hides_more |= !more.empty() && error.violation != Violation::derivative_uniformity &&
                    error.violation != Violation::subgroup_uniformity;
    }
    wgsl = spliced(wgsl, std::move(splices));
    return hides_more;
  }

 private:
  // Rust prints the largest f32 as 3.40282347e+38, which is a little larger, and naga rounds it.
  bool round_largest_floats(const MappedText& wgsl, std::span<const Token> tokens,
                            Splices& splices) {
    static constexpr Repair rounding{Violation::other, "a number just past the largest f32",
                                     "rounds it down"};
    for (const Token& token : tokens) {
      const char* text = wgsl.text().data();
      double value = 0;
      const char* end =
          token.kind != TokenKind::floating
              ? nullptr
              : std::from_chars(text + token.span.begin, text + token.span.end, value).ptr;
      if (value > std::numeric_limits<float>::max() && value < f32_overflow) {
        splices.push_back(
            {{token.span.begin, static_cast<uint32_t>(end - text)}, "3.4028234e+38", token.span});
        report(rounding, wgsl.origin(token.span));
      }
    }
    return !splices.empty();
  }

  Splices splices_for(const Repair& repair, const RepairSite& site) {
    if (repair.in_place != nullptr) {
      return repair.in_place(site);
    }
    return directives_.insert(repair.violation).second
               ? Splices{site.insert(0, std::string(repair.directive))}
               : Splices{};
  }

  // A directive is reported once in each file that needs it.
  void report(const Repair& repair, FileSpan at) {
    const uint32_t place = repair.directive.empty() ? at.span.begin : 0;
    if (reported_.emplace(repair.violation, at.file, place).second) {
      linking_.warn(at, fmt::format("naga allows {}, but standard WGSL does not: linking {}",
                                    repair.allowed, repair.done));
      linking_.note(
          LinkEdit::Kind::repaired, at,
          fmt::format("Only naga allows {}, so linking {}.", repair.allowed, repair.done));
    }
  }

  Linking& linking_;
  std::set<Violation> directives_;
  std::set<std::tuple<Violation, uint32_t, uint32_t>> reported_;
};

}  // namespace

MappedText repair_naga_wgsl(Linking& linking, MappedText wgsl) {
  NagaRepairer repairer(linking);
  for (int round = 0; round < most_repair_rounds && repairer.repair(wgsl); ++round) {
  }
  return wgsl;
}

}  // namespace shadestep::linking
