// The shader as it was written: a tree with no types, whose names mean nothing yet. It lives only
// until the checker has built the typed tree from it.

#pragma once

#include <memory_resource>
#include <span>
#include <string_view>
#include <vector>

#include "compiler/source/diagnostic_list.h"
#include "compiler/syntax/name_table.h"

namespace shadestep {

// The comments give each form's children. A child marked ? may be `none`.
enum class SyntaxForm : uint8_t {
  none,
  word,        // A name that is never looked up, such as a member's or an extension's.
  enable,      // word...
  requires_,   // word...
  diagnostic,  // severity word, rule word, word after its dot?
  attributes,  // (attribute | diagnostic)...
  attribute,   // (expression | word)...

  broken,     // none, identifier: a declaration that did not parse, of which only the name is known
  structure,  // attributes?, identifier, member...
  function,   // attributes?, identifier, return type?, return attributes?, block, parameter...
  member,     // attributes?, word, type, none, none
  // Each of these has: attributes?, identifier, type?, initializer?, template list?
  alias,
  parameter,
  override_,
  const_,
  let,
  var,

  block,            // attributes?, statement...
  attributed,       // attributes, statement
  assign,           // target, value
  compound_assign,  // target, value
  increment,        // target
  phony,            // value
  call_statement,   // call
  if_,              // condition, block, (block | if_)?
  switch_,          // selector, attributes?, case...
  case_,            // block, (expression | default_)...
  default_,
  loop,    // block, continuing block?
  for_,    // initializer?, condition?, update?, block
  while_,  // condition, block
  break_,
  break_if,  // condition
  continue_,
  return_,  // value?
  discard,
  const_assert,  // condition

  literal,
  identifier,     // template argument...
  template_list,  // template argument... (of a var)
  unary,          // operand
  address_of,     // operand
  deref,          // operand
  binary,         // left, right
  index,          // base, index
  dot,            // base, word
  call,           // identifier, argument...
};

struct Syntax {
  SyntaxForm form = SyntaxForm::none;
  uint8_t detail = 0;  // An operator's Builtin, an AttributeKind, or a literal's TokenKind.
  uint16_t height = 0;
  NameId name = 0;  // Of a word or an identifier.
  uint32_t id = 0;  // Of an identifier: its number in the text, from 1.
  uint32_t count = 0;
  Span span;
  const Syntax* first = nullptr;

  explicit operator bool() const { return form != SyntaxForm::none; }
  std::span<const Syntax> children(size_t from = 0) const { return {first + from, count - from}; }
  const Syntax& operator[](size_t index) const { return first[index]; }
  template <typename Enum>
  Enum as() const {
    return static_cast<Enum>(detail);
  }

  // The parts of a declaration.
  const Syntax& attributes() const { return first[0]; }
  const Syntax& declared_name() const { return first[1]; }
  const Syntax& type() const { return first[2]; }
  const Syntax& initializer() const { return first[3]; }
  const Syntax& template_list() const { return first[4]; }
  const Syntax& return_attributes() const { return first[3]; }
  const Syntax& body() const { return first[4]; }
  std::span<const Syntax> parameters() const { return children(5); }
  std::span<const Syntax> members() const { return children(2); }
};

// What becomes of a function in which a statement has a syntax error. One that is kept lacks that
// statement, but still declares its name, with neither a type nor a value.
enum class BrokenBodies : uint8_t { drop, keep };

struct SyntaxTree {
  // After a syntax error it goes on with the next statement or declaration. The text must outlive
  // the tree.
  SyntaxTree(std::string_view source_text, DiagnosticList& diagnostics,
             BrokenBodies bodies = BrokenBodies::drop);

  std::string_view text_of(Span span) const { return text.substr(span.begin, span.size()); }
  // Whether a syntax error can have hidden a declaration of the name.
  bool may_have_lost(NameId name) const {
    return has_lost_names || (name < is_in_broken_text.size() && is_in_broken_text[name]);
  }

  std::string_view text;
  NameTable names;
  std::vector<Syntax> directives;
  std::vector<Syntax> globals;
  uint32_t identifier_count = 0;
  bool has_errors = false;
  bool is_past_limit = false;  // The parser gave up.
  bool has_broken_directive = false;
  bool has_lost_names = false;                 // A declaration has no name, or a comment no end.
  std::vector<bool> is_in_broken_text;         // By name. Empty if there is no such text.
  std::pmr::monotonic_buffer_resource memory;  // Holds every list of children.
};

}  // namespace shadestep
