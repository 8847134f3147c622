// The cases of a switch: constant values, each at most once, and exactly one default.

#include <algorithm>

#include "compiler/check/rules.h"
#include "compiler/tree/walk.h"

namespace shadestep::checker {

Node check_case(CheckContext& context, const Syntax& clause, Node body) {
  NodeList selectors(context);
  bool is_default = false;
  for (const Syntax& selector : clause.children(1)) {
    if (selector.form == SyntaxForm::default_) {
      is_default = true;
      continue;
    }
    const Node value = check_expression(context, selector);
    require_phase(value, Phase::constant, "the value of a case");
    selectors.add(value);
  }
  return context.at(clause).case_(selectors.nodes(), is_default, body);
}

void check_default(const Syntax& statement) {
  const Syntax* first = nullptr;
  size_t count = 0;
  for (const Syntax& clause : statement.children(2)) {
    for (const Syntax& selector : clause.children(1)) {
      if (++count > limits::case_selectors) {
        fail_past_limit(statement.span,
                        fmt::format("this 'switch' has more than the limit of {} cases",
                                    limits::case_selectors));
      }
      if (selector.form == SyntaxForm::default_ && first != nullptr) {
        throw CompileError(selector.span, "a 'switch' has only one 'default'",
                           {{first->span, "the other is here"}});
      }
      first = selector.form == SyntaxForm::default_ ? &selector : first;
    }
  }
  if (first == nullptr) {
    throw CompileError(statement.span, "a 'switch' needs a 'default'",
                       hint("add 'default: {}' to do nothing for other values"));
  }
}

void check_selectors(Switch statement) {
  std::unordered_map<int64_t, Span> seen;
  for (const Node clause : statement.cases()) {
    for (const Node selector : clause.as<Case>().selectors()) {
      const auto [first, is_new] = seen.emplace(selector.value().as_int(), selector.span());
      if (!is_new) {
        throw CompileError(selector.span(), fmt::format("the value {} has two cases", first->first),
                           {{first->second, "the other is here"}});
      }
    }
  }
}

std::vector<DiagnosticFilter> known_filters(const CheckContext& context, Node attributes) {
  std::vector<DiagnosticFilter> known;
  for_each<DiagnosticFilter>(attributes, [&](DiagnosticFilter filter) {
    if (is_known_rule(context.store().name(filter.rule()))) {
      known.push_back(filter);
    }
  });
  return known;
}

Node case_filters(CheckContext& context, const Syntax& place,
                  std::span<const DiagnosticFilter> shared, Node own) {
  if (shared.empty()) {
    return own;
  }
  const auto rule_of = [&](Node filter) {
    return context.store().name(DiagnosticFilter{filter}.rule());
  };
  std::vector<Node> filters;
  if (own) {
    filters.assign(own.children().begin(), own.children().end());
  }
  for (const DiagnosticFilter filter : shared) {
    if (std::ranges::find(filters, rule_of(filter), rule_of) == filters.end()) {
      filters.push_back(context.at(place).diagnostic(filter.severity(), rule_of(filter)));
    }
  }
  return context.at(place).attributes(filters);
}

}  // namespace shadestep::checker
