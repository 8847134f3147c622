#include "compiler/query/call_help.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/query/scope_types.h"

namespace shadestep::query {
namespace {

// One way to call a constructor. Each parameter takes so many components, or 0 for any value.
struct ConstructorForm {
  std::vector<std::string> parameters;
  std::vector<uint32_t> components;

  void add(std::string_view name, std::string_view type, uint32_t count = 0) {
    parameters.push_back(fmt::format("{}: {}", name, type));
    components.push_back(count);
  }
};
using ConstructorForms = std::vector<ConstructorForm>;

// What is constructed. The scalar or the element is `T` where the arguments are to decide it.
struct Constructed {
  TypeKind kind = TypeKind::void_;
  std::string element = "T";
  uint32_t count = 0;
  uint32_t rows = 0;

  std::string vector(uint32_t size) const {
    return size == 1 ? element : fmt::format("vec{}<{}>", size, element);
  }
};

ConstructorForm form_of_one(std::string_view name, std::string_view type, uint32_t count = 0) {
  ConstructorForm form;
  form.add(name, type, count);
  return form;
}

// Every way to cut the components into several parts: a bit of `joins` joins one to the next.
ConstructorForms vector_forms(const Constructed& vector) {
  ConstructorForms forms;
  for (uint32_t joins = 0; joins + 1 < 1U << (vector.count - 1); ++joins) {
    ConstructorForm& form = forms.emplace_back();
    for (uint32_t begin = 0, end = 1; end <= vector.count; ++end) {
      if ((joins >> (end - 1) & 1U) == 0) {
        const uint32_t size = end - begin;
        form.add(std::string_view("xyzw").substr(begin, size), vector.vector(size), size);
        begin = end;
      }
    }
  }
  std::ranges::stable_sort(forms.begin() + 1, forms.end(), {},
                           [](const ConstructorForm& form) { return form.parameters.size(); });
  forms.insert(forms.begin() + 1, form_of_one("all", vector.element, 1));
  forms.push_back(form_of_one("e", fmt::format("vec{}<S>", vector.count), vector.count));
  return forms;
}

ConstructorForms matrix_forms(const Constructed& matrix) {
  ConstructorForms forms(2);
  for (uint32_t column = 0; column < matrix.count; ++column) {
    forms[0].add(fmt::format("column{}", column), matrix.vector(matrix.rows), matrix.rows);
    for (uint32_t row = 0; row < matrix.rows; ++row) {
      forms[1].add(fmt::format("c{}r{}", column, row), matrix.element, 1);
    }
  }
  forms.push_back(form_of_one("e", fmt::format("mat{}x{}<S>", matrix.count, matrix.rows)));
  return forms;
}

ConstructorForm array_form(const Constructed& array) {
  constexpr uint32_t most_listed = 6;
  const bool is_listed = array.count > 0 && array.count <= most_listed;
  ConstructorForm form;
  for (uint32_t i = 0; i < (is_listed ? array.count : 1); ++i) {
    form.add(fmt::format("e{}", i), array.element);
  }
  if (!is_listed) {
    form.parameters.emplace_back(more_parameters);
  }
  return form;
}

ConstructorForms forms_of(Type type, const TypeWord& word) {
  Constructed made{word.kind, "T", word.count, word.rows};
  if (type) {
    const bool is_matrix = type.is(TypeKind::matrix);
    const Type element = is_matrix ? type.scalar() : type.element();
    made = {type.kind(), element ? element.name() : "", type.count(), is_matrix ? type.rows() : 0};
  }
  switch (made.kind) {
    case TypeKind::vector:
      return vector_forms(made);
    case TypeKind::matrix:
      return matrix_forms(made);
    case TypeKind::array:
      return {array_form(made)};
    default:
      break;
  }
  if (!type) {
    return {};
  }
  ConstructorForm form = type.is_scalar() ? form_of_one("e", "any scalar") : ConstructorForm();
  for (const Member& member : type.members()) {
    form.add(member.name, member.type.name());
  }
  return {form};
}

bool may_go_on(const ConstructorForm& form, std::span<const Node> given, size_t argument) {
  for (size_t i = 0; i < std::min(given.size(), form.components.size()); ++i) {
    if (form.components[i] != 0 && form.components[i] != given[i].type().count()) {
      return false;
    }
  }
  return argument < form.parameters.size();
}

std::vector<OverloadText> constructor_texts(const std::string& callee, ConstructorForms forms,
                                            std::span<const Node> given, size_t argument) {
  const auto is_possible = [&](const auto& form) { return may_go_on(form, given, argument); };
  if (std::ranges::any_of(forms, is_possible)) {
    std::erase_if(forms, std::not_fn(is_possible));
  }
  std::vector<OverloadText> texts;
  for (ConstructorForm& form : forms) {
    texts.push_back({callee, std::move(form.parameters), ""});
  }
  return texts;
}

// As it was written, so that an error in it does no harm.
OverloadText declared_text(const Declaration& declaration, std::string callee) {
  const std::string result = declaration.keyword == TokenKind::fn ? declaration.result() : "";
  OverloadText text{std::move(callee), {}, result.empty() ? "" : " -> " + result};
  for (const TokenRange part : declaration.parts()) {
    text.parameters.push_back(declaration.tokens->bare(part));
  }
  return text;
}

CallHelp help_with(const CaretScope& scope, const OpenList& list, uint32_t name) {
  const TokenText& tokens = scope.tokens();
  const std::string callee = tokens.bare({name, list.opening});
  const Declaration* declared = scope.find(tokens.spelled(name));
  CallHelp help{.argument = list.earlier.size()};
  if (declared != nullptr && declared->keyword != TokenKind::alias) {
    if (declared->keyword == TokenKind::fn || declared->keyword == TokenKind::struct_) {
      help.overloads.push_back(declared_text(*declared, callee));
    }
    return help;
  }

  constexpr size_t most_tried = 16;
  std::vector<std::string> expressions{callee + "()"};
  for (size_t i = 0; i < std::min(list.earlier.size(), most_tried); ++i) {
    expressions.push_back(tokens.bare(list.earlier[i]));
  }
  const ScopeTypes types(scope, expressions);
  std::vector<Node> given;
  while (given.size() + 1 < expressions.size() && types.value(given.size() + 1)) {
    given.push_back(types.value(given.size() + 1));
  }

  const KnownWord word = declared != nullptr ? KnownWord() : tokens.word(name);
  if (word.meaning == WordMeaning::function) {
    help.overloads = overload_texts(static_cast<Builtin>(word.value), given, help.argument);
    help.about = description(static_cast<Builtin>(word.value));
  } else {
    const Type type = types.type(0);
    const bool is_decided = type && !type.has(TypeTrait::has_abstract);
    help.overloads = constructor_texts(callee, forms_of(is_decided ? type : Type(), word.type),
                                       given, help.argument);
  }
  return help;
}

}  // namespace

std::optional<CallHelp> help_with_call(const CaretScope& scope) {
  if (!scope.is_in_code()) {
    return std::nullopt;
  }
  const TokenText& tokens = scope.tokens();
  for (const OpenList& list : tokens.lists_around(scope.caret())) {
    uint32_t name = list.opening - 1;
    name = tokens.kind(name) == TokenKind::close_template ? tokens.partner(name) - 1 : name;
    if (tokens.kind(list.opening) == TokenKind::open_paren &&
        tokens.kind(name) == TokenKind::identifier) {
      const TokenKind before = tokens.kind(name - 1);
      const CallHelp help = before == TokenKind::at || before == TokenKind::fn
                                ? CallHelp()
                                : help_with(scope, list, name);
      return help.overloads.empty() ? std::nullopt : std::optional(help);
    }
  }
  return std::nullopt;
}

std::optional<size_t> parameter_for(const OverloadText& overload, size_t argument) {
  const size_t count = overload.parameters.size();
  if (count > 0 && overload.parameters.back() == more_parameters) {
    return std::min(argument, count - 1);
  }
  return argument < count ? std::optional(argument) : std::nullopt;
}

}  // namespace shadestep::query
