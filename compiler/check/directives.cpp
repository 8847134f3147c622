// `enable`, `requires` and `diagnostic`.

#include <algorithm>

#include "compiler/check/directive_words.h"
#include "compiler/check/rules.h"
#include "compiler/source/suggestion.h"

namespace shadestep::checker {
namespace {

constexpr auto language_features = std::to_array<std::string_view>(
    {"buffer_view", "fragment_depth", "immediate_address_space", "linear_indexing",
     "packed_4x8_integer_dot_product", "pointer_composite_access",
     "readonly_and_readwrite_storage_textures", "subgroup_id", "subgroup_uniformity",
     "swizzle_assignment", "texture_and_sampler_let", "texture_formats_tier1",
     "uniform_buffer_standard_layout", "unrestricted_pointer_parameters"});

// In the order of Severity.
constexpr auto severities = std::to_array<std::string_view>({"error", "warning", "info", "off"});
constexpr auto diagnostic_rules =
    std::to_array<std::string_view>({"derivative_uniformity", "subgroup_uniformity"});

Node check_enable(CheckContext& context, const Syntax& word) {
  const auto extension = check_word<Extension>(context, word, "an extension that can be enabled");
  context.enable(extension);
  if (extension == Extension::subgroup_size_control) {
    context.enable(Extension::subgroups);
  }
  return context.at(word).enable(extension);
}

Node check_requires(CheckContext& context, const Syntax& word) {
  check_choice(context, word, language_features, "a language feature");
  return context.at(word).require(context.text(word));
}

using FiltersByRule = std::unordered_map<std::string_view, DiagnosticFilter>;

Node check_global_filter(CheckContext& context, const Syntax& syntax, FiltersByRule& earlier) {
  const auto filter = check_diagnostic_filter(context, syntax).as<DiagnosticFilter>();
  const auto& [rule, first] = *earlier.emplace(context.store().name(filter.rule()), filter).first;
  if (first.severity() != filter.severity()) {
    throw CompileError(syntax.span, fmt::format("the rule '{}' is given two severities", rule),
                       {{first.span(), "the other is here"}});
  }
  return filter;
}

}  // namespace

size_t check_choice(const CheckContext& context, const Syntax& word, Spellings names,
                    std::string_view what) {
  const auto found = std::ranges::find(names, context.text(word));
  if (found == names.end()) {
    throw CompileError(word.span, fmt::format("'{}' is not {}", context.text(word), what),
                       suggest_one_of(context.text(word), names));
  }
  return static_cast<size_t>(found - names.begin());
}

bool is_known_rule(std::string_view rule) {
  return std::ranges::find(diagnostic_rules, rule) != diagnostic_rules.end();
}

Node check_diagnostic_filter(CheckContext& context, const Syntax& filter) {
  const auto severity =
      static_cast<Severity>(check_choice(context, filter[0], severities, "a severity"));
  std::string rule(context.text(filter[1]));
  if (filter[2]) {
    rule += fmt::format(".{}", context.text(filter[2]));
  } else if (!is_known_rule(rule)) {
    context.diagnostics().add({Severity::warning, filter[1].span,
                               fmt::format("there is no diagnostic rule '{}'", rule),
                               suggest_one_of(rule, diagnostic_rules)});
  }
  return context.at(filter).diagnostic(severity, rule);
}

bool check_directives(CheckContext& context, std::vector<Node>& globals) {
  FiltersByRule filters;
  bool sound = !context.tree().has_broken_directive;
  const auto add = [&](const auto& check) {
    if (const Node node = context.attempt(check)) {
      globals.push_back(node);
    } else {
      sound = false;
    }
  };
  for (const Syntax& directive : context.tree().directives) {
    if (directive.form == SyntaxForm::diagnostic) {
      add([&] { return check_global_filter(context, directive, filters); });
      continue;
    }
    for (const Syntax& word : directive.children()) {
      add([&] {
        return (directive.form == SyntaxForm::enable ? check_enable : check_requires)(context,
                                                                                      word);
      });
    }
  }
  if (!sound) {
    // Any extension may have been meant, so no use of one is to be a second error.
    for (const std::string_view name : spellings(Extension{})) {
      context.enable(*from_spelling<Extension>(name));
    }
  }
  return sound;
}

}  // namespace shadestep::checker

namespace shadestep {

Spellings language_feature_words() { return checker::language_features; }
Spellings severity_words() { return checker::severities; }
Spellings diagnostic_rule_words() { return checker::diagnostic_rules; }

}  // namespace shadestep
