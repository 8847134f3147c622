// The tokens before the caret say what sort of word belongs there. The words come from the scope
// and from the tables that the checker itself goes by.

#include "compiler/query/completion.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "compiler/check/directive_words.h"
#include "compiler/query/scope_types.h"

namespace shadestep::query {
namespace {

using Sort = Completion::Kind;

// `a.b[i]` of `2 * a.b[i].|`. Empty if no expression ends at the dot.
TokenRange base_of_dot(const TokenText& tokens, uint32_t dot) {
  using enum TokenKind;
  for (uint32_t token = dot;;) {
    const TokenKind last = tokens.kind(token - 1);
    if (last == identifier && tokens.kind(token - 2) == period) {
      token -= 2;
    } else if (last == close_bracket) {
      token = tokens.partner(token - 1);
    } else if (last == close_paren) {
      token = tokens.partner(token - 1);
      token = tokens.kind(token - 1) == close_template ? tokens.partner(token - 1) : token;
      return {tokens.kind(token - 1) == identifier ? token - 1 : token, dot};
    } else {
      return {last == identifier ? token - 1 : dot, dot};
    }
  }
}

void add_swizzles(Type vector, std::string_view letters, std::vector<Completion>& found) {
  std::vector<std::string> names{""};
  for (size_t next = 0; names[next].size() < 4; ++next) {
    for (const char letter : letters.substr(0, vector.count())) {
      names.push_back(names[next] + letter);
    }
  }
  for (const std::string& name : names | std::views::drop(1)) {
    const bool is_usual = name.size() == 1 || letters.starts_with(name);
    found.push_back({is_usual ? Sort::member : Sort::swizzle, name,
                     Store::vector(vector.element(), static_cast<uint32_t>(name.size())).name()});
  }
}

Completions members_at(const CaretScope& scope) {
  const TokenText& tokens = scope.tokens();
  const ScopeTypes types(scope, {tokens.bare(base_of_dot(tokens, scope.caret() - 1))});
  Type type = types.type(0);
  type = type && type.is(TypeKind::pointer) ? type.element() : type;
  Completions found{.are_few = true};
  if (type && type.is(TypeKind::vector)) {
    add_swizzles(type, "xyzw", found.all);
    add_swizzles(type, "rgba", found.all);
  } else if (type) {
    for (const Member& member : type.members()) {
      found.all.push_back({Sort::member, std::string(member.name), member.type.name()});
    }
  }
  return found;
}

// Not those that only a pass writes.
Completions one_of(Spellings words, Sort sort = Sort::keyword) {
  Completions found{.are_few = true};
  for (const std::string_view word : words) {
    if (!word.starts_with("__") && word != spelling(AddressSpace::handle) &&
        word != spelling(Extension::shadestep_intrinsics)) {
      found.all.push_back({sort, std::string(word)});
    }
  }
  return found;
}

Completions attribute_names() {
  Completions found = one_of(spellings(AttributeKind{}), Sort::attribute);
  found.all.push_back({Sort::attribute, std::string(spelling(TokenKind::diagnostic))});
  return found;
}

// None if the item of that list is a type or an expression.
std::optional<Spellings> fixed_words_in(const TokenText& tokens, const OpenList& list) {
  const uint32_t owner = list.opening - 1;
  const auto by_place = [&](std::initializer_list<Spellings> places) {
    return list.earlier.size() < places.size() ? places.begin()[list.earlier.size()] : Spellings();
  };
  if (tokens.kind(owner) == TokenKind::diagnostic) {
    return by_place({severity_words(), diagnostic_rule_words()});
  }
  if (tokens.kind(owner - 1) == TokenKind::at) {
    const auto attribute = from_spelling<AttributeKind>(tokens.spelled(owner));
    if (attribute == AttributeKind::builtin) {
      return by_place({spellings(BuiltinValue{}), spellings(DepthMode{})});
    }
    if (attribute == AttributeKind::interpolate) {
      return by_place({spellings(Interpolation{}), spellings(Sampling{})});
    }
  }
  if (tokens.kind(list.opening) == TokenKind::open_paren) {
    return std::nullopt;
  }
  const TypeWord& type = tokens.word(owner).type;
  if (tokens.kind(owner) == TokenKind::var) {
    return by_place({spellings(AddressSpace{}), spellings(Access{})});
  }
  if (type.kind == TypeKind::pointer && list.earlier.size() != 1) {
    return by_place({spellings(AddressSpace{}), {}, spellings(Access{})});
  }
  if (type.kind == TypeKind::texture && type.texture == TextureKind::storage) {
    return by_place({spellings(TexelFormat{}), spellings(Access{})});
  }
  return std::nullopt;
}

std::optional<Spellings> directive_words_at(const TokenText& tokens, uint32_t token) {
  while (tokens.kind(token - 1) == TokenKind::comma) {
    token -= 2;
  }
  if (tokens.kind(token - 1) == TokenKind::enable) {
    return spellings(Extension{});
  }
  return tokens.kind(token - 1) == TokenKind::requires_ ? std::optional(language_feature_words())
                                                        : std::nullopt;
}

enum class Expected : uint8_t { new_name, declaration, type, expression, statement };

Expected expected_in(const TokenText& tokens, const OpenList& list) {
  const TokenKind opening = tokens.kind(list.opening);
  const TypeKind owner = tokens.word(list.opening - 1).type.kind;
  const bool is_count =
      owner == TypeKind::buffer || (owner == TypeKind::array && !list.earlier.empty());
  if (opening == TokenKind::open_template || opening == TokenKind::less) {
    return is_count ? Expected::expression : Expected::type;
  }
  return tokens.kind(list.opening - 2) == TokenKind::fn ? Expected::new_name : Expected::expression;
}

Expected expected_at(const CaretScope& scope, const std::vector<OpenList>& lists) {
  using enum TokenKind;
  const TokenText& tokens = scope.tokens();
  const uint32_t here = scope.caret();
  const TokenKind before = tokens.kind(here - 1);
  if (is_declaring(before) ||
      (before == close_template && tokens.kind(tokens.partner(here - 1) - 1) == var)) {
    return Expected::new_name;
  }
  if (before == colon || before == arrow) {
    return Expected::type;
  }
  if (!lists.empty()) {
    return expected_in(tokens, lists.front());
  }
  const std::optional<Declaration>& around = scope.around();
  const bool may_start = before == end || before == semicolon || before == open_brace ||
                         before == close_brace || tokens.starts_line(here);
  if (!around) {
    return may_start || before == close_paren || tokens.kind(here - 2) == at ? Expected::declaration
                                                                             : Expected::expression;
  }
  if (around->keyword == struct_) {
    return Expected::new_name;
  }
  if (around->keyword == alias || (around->keyword == fn && here < around->body)) {
    return Expected::type;
  }
  return around->keyword == fn && (may_start || before == open_paren || before == else_)
             ? Expected::statement
             : Expected::expression;
}

bool fits(TokenKind keyword, Expected expected) {
  using enum TokenKind;
  const bool is_global_only = keyword == fn || keyword == struct_ || keyword == alias ||
                              keyword == override_ || keyword == enable || keyword == requires_ ||
                              keyword == diagnostic;
  switch (expected) {
    case Expected::declaration:
      return is_global_only || keyword == var || keyword == const_ || keyword == const_assert;
    case Expected::statement:
      return !is_global_only;
    default:
      return expected == Expected::expression && (keyword == true_ || keyword == false_);
  }
}

// Where the checker could give no type, it is as it was written.
Completion describe(const ScopeEntry& entry, Node node) {
  const Declaration& declaration = entry.declaration;
  if (declaration.tokens == nullptr) {
    return {Sort::module, entry.name, "module"};
  }
  const TokenText& tokens = *declaration.tokens;
  const uint32_t next = declaration.name_token + 1;
  switch (declaration.keyword) {
    case TokenKind::fn:
      return {Sort::function, entry.name, tokens.bare({next, declaration.body})};
    case TokenKind::struct_:
      return {Sort::type, entry.name, "struct"};
    case TokenKind::alias:
      return {Sort::type, entry.name, tokens.bare({next + 1, declaration.body})};
    default:
      break;
  }
  if (node) {
    return {Sort::value, entry.name, node.type().value_type().name()};
  }
  uint32_t end = next;
  while (end < declaration.body && tokens.kind(end) != TokenKind::equal) {
    ++end;
  }
  return {Sort::value, entry.name, tokens.bare({next + 1, end})};
}

class NameCollector {
 public:
  explicit NameCollector(Expected expected) : expected_(expected) {}
  Completions take() { return std::move(found_); }

  void add_declared(const CaretScope& scope) {
    const ScopeTypes types(scope, {});
    for (const ScopeEntry& local : scope.locals() | std::views::reverse) {
      add(describe(local, types.node_of(local.declaration)));
    }
    for (const ScopeEntry& global : scope.globals()) {
      const Declaration& declaration = global.declaration;
      const bool is_around =
          declaration.tokens == &scope.tokens() && declaration.holds(scope.caret());
      if (!is_around && !declaration.is_entry_point()) {
        add(describe(global, types.node_of(declaration)));
      }
    }
    for (const ScopeEntry& import : scope.imports()) {
      const Declaration* linked = scope.find(import.name);
      add(describe(import, linked != nullptr ? types.node_of(*linked) : Node()));
    }
  }

  void add_keywords() {
    for (auto kind = TokenKind::alias; is_keyword(kind);
         kind = static_cast<TokenKind>(static_cast<uint8_t>(kind) + 1)) {
      if (fits(kind, expected_)) {
        add({Sort::keyword, std::string(spelling(kind)), "keyword"});
      }
    }
  }

  void add_predeclared() {
    for (const std::string_view name : predeclared_names()) {
      const KnownWord word = look_up_word(name);
      if (word.meaning == WordMeaning::type) {
        add({Sort::type, std::string(name), "type"});
      } else if (word.meaning == WordMeaning::function) {
        add({Sort::function, std::string(name), "builtin",
             description(static_cast<Builtin>(word.value))});
      }
    }
  }

 private:
  // The first of each name hides the others, whether it fits or not.
  void add(Completion completion) {
    const bool is_wanted = expected_ != Expected::type || completion.kind == Sort::type ||
                           completion.kind == Sort::module;
    if (!completion.name.empty() && seen_.insert(completion.name).second && is_wanted) {
      found_.all.push_back(std::move(completion));
    }
  }

  Expected expected_;
  std::set<std::string> seen_;
  Completions found_;
};

// Where a word of the name starts with what was typed, in either case: `sam` in `textureSample`.
std::optional<size_t> find_part(std::string_view name, std::string_view typed) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  const auto folded = [&](char c) { return is_capital(c) ? c - 'A' + 'a' : c; };
  for (size_t at = 0; at < name.size(); ++at) {
    const bool starts_word =
        at == 0 || name[at - 1] == '_' || (is_capital(name[at]) && !is_capital(name[at - 1]));
    if (starts_word &&
        std::ranges::equal(name.substr(at, typed.size()), typed, {}, folded, folded)) {
      return at;
    }
  }
  return std::nullopt;
}

}  // namespace

Completions complete(const CaretScope& scope) {
  if (scope.is_in_path()) {
    Completions found{.are_few = true};
    for (const ScopeEntry& entry : scope.imports()) {
      found.all.push_back(describe(entry, {}));
    }
    return found;
  }
  if (!scope.is_in_code() || !scope.is_at_word()) {
    return {};
  }
  const TokenText& tokens = scope.tokens();
  const TokenKind before = tokens.kind(scope.caret() - 1);
  if (before == TokenKind::period || before == TokenKind::at) {
    return before == TokenKind::at ? attribute_names() : members_at(scope);
  }
  const std::vector<OpenList> lists = tokens.lists_around(scope.caret());
  if (const std::optional<Spellings> words = lists.empty()
                                                 ? directive_words_at(tokens, scope.caret())
                                                 : fixed_words_in(tokens, lists.front())) {
    return one_of(*words);
  }
  const Expected expected = expected_at(scope, lists);
  NameCollector names(expected);
  if (expected >= Expected::type) {
    names.add_declared(scope);
  }
  names.add_keywords();
  if (expected >= Expected::type) {
    names.add_predeclared();
  }
  return names.take();
}

std::vector<const Completion*> matching(std::span<const Completion> all, std::string_view typed) {
  // The very word, a start in the same case, a start in another, and a later part.
  std::array<std::vector<const Completion*>, 4> ranks;
  for (const Completion& each : all) {
    const std::string_view name = each.name;
    if (name.starts_with(typed)) {
      // Of the hundreds of swizzles, only those that the next letter can give.
      if (each.kind != Sort::swizzle || name.size() <= typed.size() + 1) {
        ranks[name == typed ? 0 : 1].push_back(&each);
      }
    } else if (const std::optional<size_t> part = find_part(name, typed);
               part && each.kind != Sort::swizzle && (part == 0U || typed.size() > 1)) {
      ranks[part == 0U ? 2 : 3].push_back(&each);
    }
  }
  std::vector<const Completion*> found;
  std::ranges::copy(ranks | std::views::join, std::back_inserter(found));
  return found;
}

}  // namespace shadestep::query
