// The parts of the checker, by the file that holds each. Private to this folder.

#pragma once

#include <optional>

#include "compiler/check/context.h"

namespace shadestep::checker {

// ---- directives.cpp
// False if one has an error, so that what the user meant to enable or to filter is not known.
bool check_directives(CheckContext& context, std::vector<Node>& globals);
// The word's index in `names`. `what` is for the message: "a severity".
size_t check_choice(const CheckContext& context, const Syntax& word, Spellings names,
                    std::string_view what);
bool is_known_rule(std::string_view rule);
Node check_diagnostic_filter(CheckContext& context, const Syntax& filter);

// ---- attributes.cpp
// What a list of attributes stands on.
enum class AttributeSite : uint8_t {
  member,
  parameter,
  entry_io,
  function,
  resource,
  override_,
  statement,
  other
};
Node check_attributes(CheckContext& context, const Syntax& list, AttributeSite site);

// ---- types.cpp
Node check_type(CheckContext& context, const Syntax& syntax);
// What `vec3`, `mat2x2` and `array` stand for when they are called without a template list.
std::optional<Shape> inferred_shape(const TypeWord& word);
// Whether it can be an element or a member, as far as its kind goes.
bool is_plain(Type type);
void check_type_size(Type type, Span span);

// ---- address_spaces.cpp
struct MemoryView {
  AddressSpace space = AddressSpace::function;
  Access access = Access::read_write;
};
uint16_t check_enumerant(CheckContext& context, const Syntax& syntax, WordMeaning wanted);
// `access` is null where it is left to its default.
MemoryView check_memory_view(CheckContext& context, const Syntax& space, const Syntax* access);
// Whether a pointer can refer to this type in this memory, and whether a variable can hold it.
void check_pointee_type(CheckContext& context, MemoryView view, Type type, Span span);
void check_store_type(CheckContext& context, MemoryView view, Type type, Span span);
// For a value, or for memory other than storage.
void check_array_lengths(const CheckContext& context, Type type, Span span);
TypeContents contents_of(const CheckContext& context, Type type);

// ---- literals.cpp
Node check_literal(CheckContext& context, const Syntax& literal);

// ---- expressions.cpp
Node check_expression(CheckContext& context, const Syntax& syntax);
// `what` names the place, for the message: "the initializer of a 'const'".
void require_phase(Node expression, Phase latest, std::string_view what);
Node check_call_statement(CheckContext& context, const Syntax& statement);

// ---- statements.cpp
// `result` is empty if the function returns nothing.
Node check_body(CheckContext& context, const Syntax& function, Type result);
Node check_const_assert(CheckContext& context, const Syntax& assertion);

// ---- assignments.cpp
// Any statement with `=`, `++` or `--`. Empty for one that does nothing and has no concrete form.
Node check_assignment(CheckContext& context, const Syntax& statement);

// ---- switch_cases.cpp
Node check_case(CheckContext& context, const Syntax& clause, Node body);
void check_default(const Syntax& statement);
void check_selectors(Switch statement);
// The filters on a switch's body go into each of its cases, whose own filters win. Only those on
// known rules do, since the others have no effect.
std::vector<DiagnosticFilter> known_filters(const CheckContext& context, Node attributes);
Node case_filters(CheckContext& context, const Syntax& place,
                  std::span<const DiagnosticFilter> shared, Node own);

// ---- variables.cpp
enum class Scope : uint8_t { module, function };
Node check_variable(CheckContext& context, const Syntax& declaration, Scope scope);

// ---- declarations.cpp
Node check_global(CheckContext& context, const Syntax& declaration);

// ---- stage_io.cpp
// The rules that hold wherever these attributes stand.
void check_io_attributes(CheckContext& context, Node attributes, Type type);
void check_struct_locations(std::span<const Node> members);
void check_entry_point(CheckContext& context, const Syntax& syntax, Function function);

// An enumerant that is a plain word, such as a builtin value's name.
template <typename Enum>
Enum check_word(const CheckContext& context, const Syntax& word, std::string_view what) {
  return static_cast<Enum>(check_choice(context, word, spellings(Enum{}), what));
}

}  // namespace shadestep::checker
