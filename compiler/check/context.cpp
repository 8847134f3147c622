#include "compiler/check/context.h"

#include "compiler/source/violation.h"

namespace shadestep::checker {
namespace {

std::string_view describe(Kind declaration) {
  switch (declaration) {
    case Kind::function:
      return "a function";
    case Kind::structure:
    case Kind::alias:
      return "a type";
    case Kind::var:
      return "a variable";
    case Kind::parameter:
      return "a parameter";
    default:
      return "a value";
  }
}

// A word with no meaning that still resolves without a declaration is an intrinsic's name.
std::string_view describe(WordMeaning meaning) {
  static constexpr auto names =
      std::to_array<std::string_view>({"an intrinsic", "a type", "a builtin function",
                                       "an address space", "an access mode", "a texel format"});
  return names[static_cast<size_t>(meaning)];
}

}  // namespace

CheckContext::CheckContext(Builder& builder, const SyntaxTree& tree, const Resolution& resolution,
                           DiagnosticList& diagnostics)
    : builder_(builder),
      tree_(tree),
      resolution_(resolution),
      diagnostics_(diagnostics),
      declarations_(tree.identifier_count + 1) {}

void CheckContext::become_snippet(std::span<const Node> outer, const Syntax& name, Symbol symbol) {
  declarations_.insert(declarations_.end(), outer.begin(), outer.end());
  extensions_ = ~0U;
  is_snippet_ = true;
  snippet_name_ = name.id;
  snippet_symbol_ = symbol;
}

Symbol CheckContext::new_symbol(const Syntax& name) {
  if (is_snippet_ && name.id == snippet_name_) {
    return snippet_symbol_;
  }
  if (text(name).starts_with("__") && !has(Extension::shadestep_intrinsics)) {
    fail(name.span, "a name cannot begin with two underscores");
  }
  return store().symbol(text(name));
}

void CheckContext::fail_misuse(const Syntax& found, std::string_view wanted) const {
  if (found.form != SyntaxForm::identifier) {
    fail(found.span, "expected {}, found an expression", wanted);
  }
  const Node declaration = declaration_of(found);
  const WordMeaning meaning = word(found).meaning;
  std::vector<Label> labels;
  if (declaration) {
    labels.push_back(
        {declaration.span(),
         meaning == WordMeaning::none
             ? "it is declared here"
             : fmt::format("this declaration hides {} of that name", describe(meaning))});
  }
  throw CompileError(
      found.span,
      fmt::format("'{}' is {}, not {}", text(found),
                  declaration ? describe(declaration.kind()) : describe(meaning), wanted),
      std::move(labels));
}

void CheckContext::require(Extension extension, Span span) {
  if (!has(extension)) {
    enable(extension);
    throw CompileError(
        extension == Extension::subgroups         ? Violation::subgroups_disabled
        : extension == Extension::primitive_index ? Violation::primitive_index_disabled
                                                  : Violation::other,
        span,
        fmt::format("'{}' needs the extension '{}'", tree_.text_of(span), spelling(extension)),
        hint(fmt::format("put 'enable {};' at the top of the file", spelling(extension))));
  }
}

void CheckContext::exclude(std::initializer_list<Stage> stages, Node obstacle) {
  for (const Stage stage : stages) {
    Node& first = obstacles_[static_cast<size_t>(stage)];
    first = first ? first : obstacle;
  }
}

}  // namespace shadestep::checker
