#include "compiler/query/doubts.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/link/host_strings.h"
#include "compiler/query/declarations.h"

namespace shadestep::query {
namespace {

using PlaceOfToken = std::function<FilePlace(uint32_t token)>;

// What linking did of this kind in a file, with spans in that file.
std::vector<Span> edits_in(const std::deque<BoundShader>& shaders, uint32_t file,
                           LinkEdit::Kind kind) {
  std::vector<Span> spans;
  for (const BoundShader& shader : shaders) {
    for (const LinkEdit& edit : shader.linked.edits) {
      if (const FilePlace place = shader.place_of(edit.span.begin);
          edit.kind == kind && place.file == file) {
        spans.push_back({place.offset, place.offset + edit.span.size()});
      }
    }
  }
  return spans;
}

bool any_holds(const std::vector<Span>& spans, uint32_t offset) {
  return std::ranges::any_of(spans, [&](Span span) { return span.contains(offset); });
}

// Empty unless the token's line starts with `#`.
std::string_view directive_of(const TokenText& tokens, uint32_t token) {
  const uint32_t first = tokens.first_on_line(token);
  return tokens.spelled(first) == "#" && is_word(tokens.kind(first + 1)) ? tokens.spelled(first + 1)
                                                                         : "";
}

// Whether it is an attribute, a flag, a module or some other word that nothing declares.
bool is_never_declared(const TokenText& tokens, uint32_t token) {
  static const std::set<std::string_view> directives{
      "if", "ifdef", "ifndef", "elif", "else", "endif", "include", "pragma", "define_import_path"};
  static const std::set<std::string_view> lists{"builtin", "interpolate", "diagnostic"};
  const std::vector<OpenList> around = tokens.lists_around(token);
  const uint32_t owner = around.empty() ? 0 : around.front().opening - 1;
  const bool is_in_attribute =
      tokens.kind(owner - 1) == TokenKind::at &&
      (lists.contains(tokens.spelled(owner)) || tokens.kind(owner) == TokenKind::if_);
  const std::string_view directive = directive_of(tokens, token);
  const std::string_view before = tokens.spelled(token - 1);
  const bool is_in_file_name =
      directive == "import" &&
      (before == "/" || before == "\"" || before == "<" || tokens.spelled(token + 1) == ".");
  return is_in_attribute || is_in_file_name || directives.contains(directive) || before == "@" ||
         before == "#" || before == "enable" || before == "requires" ||
         (before == "{" && tokens.spelled(token - 2) == "#") || tokens.is_separator(token + 1);
}

bool may_declare(const TokenText& tokens, uint32_t token) {
  using enum TokenKind;
  const TokenKind before = tokens.kind(token - 1);
  if (is_declaring(before) || tokens.kind(token + 1) == colon) {
    return !tokens.is_separator(token + 1);
  }
  while (token > 0 && tokens.spelled(token) != "import" && tokens.kind(token) != semicolon &&
         tokens.kind(token) != open_paren && !is_declaring(tokens.kind(token))) {
    --token;
  }
  return tokens.spelled(token) == "import" ||
         (before == close_template && tokens.kind(token) == var);
}

class DoubtFinder {
 public:
  DoubtFinder(const DoubtSearch& search, const std::string& word)
      : search_(search), word_(word), declared_(search.declaration) {
    for (const BoundShader& shader : search.shaders) {
      for (const BoundName& name : shader.names) {
        if (name.word == word) {
          bound_.insert(name.place);
        }
      }
    }
  }

  std::optional<FilePlace> run() {
    for (const BoundShader& shader : search_.shaders) {
      if (const std::string* text = standard_text(shader.linked);
          text != nullptr && shader.failures > 0) {
        const TokenText tokens(*text);
        look_through(tokens, [&](uint32_t token) {
          return shader.place_of(source_span(shader.linked, tokens.span(token)).begin);
        });
      }
    }
    for (const uint32_t file : search_.users) {
      for (const Span code : code_in(file)) {
        const TokenText tokens(search_.table[file].text.substr(code.begin, code.size()));
        look_through(tokens, [&](uint32_t token) {
          return FilePlace{file, code.begin + tokens.span(token).begin};
        });
      }
    }
    return found_;
  }

 private:
  // Of a host file, only the WGSL that the checker did not see.
  std::vector<Span> code_in(uint32_t file) const {
    const ShaderFile& text = search_.table[file];
    if (!is_host_file(text.path)) {
      return {{0, static_cast<uint32_t>(text.text.size())}};
    }
    std::vector<Span> spans = edits_in(search_.shaders, file, LinkEdit::Kind::dropped);
    for (const HostShader& string : host_shaders(text)) {
      if (std::ranges::none_of(search_.shaders, [&](const BoundShader& shader) {
            return std::ranges::any_of(shader.names, [&](const BoundName& name) {
              return name.place.file == file && string.span.contains(name.place.offset);
            });
          })) {
        spans.push_back(string.span);
      }
    }
    return spans;
  }

  bool function_has(LinkEdit::Kind kind) const {
    return std::ranges::any_of(edits_in(search_.shaders, declared_.place.file, kind),
                               [&](Span edit) { return declared_.around.contains(edit.begin); });
  }

  // A function may have a second head in inactive code, or statements after a `}` too many.
  bool may_be_in_function(const TokenText& tokens, uint32_t token,
                          const PlaceOfToken& place_of) const {
    if (directive_of(tokens, token) == "define") {
      return function_has(LinkEdit::Kind::dropped);
    }
    if (place_of(token).file != declared_.place.file) {
      return function_has(LinkEdit::Kind::imported) &&
             std::ranges::none_of(search_.shaders, [](const BoundShader& shader) {
               return has_modules(shader.linked.dialect);
             });
    }
    const bool is_before = place_of(token).offset < declared_.around.begin;
    for (; token < tokens.size(); token += is_before ? 1U : ~0U) {
      const TokenKind kind = tokens.kind(token);
      if (declared_.around.contains(place_of(token).offset)) {
        return true;
      }
      if (is_before ? kind == TokenKind::close_brace || kind == TokenKind::semicolon
                    : kind == TokenKind::fn || kind == TokenKind::struct_) {
        return false;
      }
    }
    return true;
  }

  bool may_matter(const TokenText& tokens, uint32_t token, const PlaceOfToken& place_of) const {
    const bool is_after_dot = tokens.kind(token - 1) == TokenKind::period;
    if (declared_.role == BoundName::Role::member) {
      const bool is_in_macro =
          !directive_of(tokens, token).empty() ||
          any_holds(edits_in(search_.shaders, place_of(token).file, LinkEdit::Kind::pasted),
                    place_of(token).offset);
      return is_after_dot || is_in_macro ||
             (tokens.kind(token + 1) == TokenKind::colon && may_be_in_struct(place_of(token)));
    }
    return !is_after_dot && (declared_.role == BoundName::Role::global ||
                             may_be_in_function(tokens, token, place_of));
  }

  // Another of that name may stand in for it under other definitions, in the same file.
  bool may_be_in_struct(FilePlace place) const { return place.file == declared_.place.file; }

  void look_through(const TokenText& tokens, const PlaceOfToken& place_of) {
    for (uint32_t token = 0; token < tokens.size() && !found_; ++token) {
      if (tokens.spelled(token) != word_) {
        continue;
      }
      const FilePlace place = place_of(token);
      if (!bound_.contains(place) && search_.users.contains(place.file) &&
          !is_never_declared(tokens, token) && may_matter(tokens, token, place_of)) {
        found_ = place;
      }
    }
  }

  const DoubtSearch& search_;
  const std::string& word_;
  const BoundName& declared_;
  std::set<FilePlace> bound_;
  std::optional<FilePlace> found_;
};

}  // namespace

std::string why_unbound(const FileTable& table, const std::deque<BoundShader>& shaders,
                        FilePlace place) {
  if (any_holds(edits_in(shaders, place.file, LinkEdit::Kind::dropped), place.offset)) {
    return "is in inactive code";
  }
  const TokenText tokens(table[place.file].text);
  const std::optional<uint32_t> token = tokens.token_at(place.offset);
  if (token && !directive_of(tokens, *token).empty()) {
    return fmt::format("is in a `#{}`", directive_of(tokens, *token));
  }
  if (any_holds(edits_in(shaders, place.file, LinkEdit::Kind::pasted), place.offset)) {
    return "is a macro, or is given to one";
  }
  const bool is_linked = std::ranges::any_of(shaders, [&](const BoundShader& shader) {
    return shader.has_file(place.file) && standard_text(shader.linked) != nullptr;
  });
  const bool has_errors = std::ranges::any_of(shaders, [&](const BoundShader& shader) {
    return shader.has_file(place.file) && shader.failures > 0;
  });
  if (!is_linked) {
    return "is in a file that does not link";
  }
  const bool is_name = token && !is_never_declared(tokens, *token);
  return has_errors && is_name ? "is in code that has an error"
                               : "is no name that the shader declares";
}

std::optional<std::string> find_other_holder(const DoubtSearch& search, const BoundName& member) {
  const bool is_declaration = member.place == member.declaration;
  for (const uint32_t file : is_declaration ? search.users : std::set{member.place.file}) {
    for (const Span code : edits_in(search.shaders, file, LinkEdit::Kind::dropped)) {
      const std::string_view text =
          std::string_view(search.table[file].text).substr(code.begin, code.size());
      if (find_word(text, member.holder).empty() ||
          (member.is_holder_local && !member.around.contains(code.begin))) {
        continue;
      }
      const TokenText tokens{std::string(text)};
      for (uint32_t token = 0; token < tokens.size(); ++token) {
        if (tokens.spelled(token) == member.holder && may_declare(tokens, token)) {
          return fmt::format("Inactive code at {} has another `{}`, which may have its own `{}`.",
                             search.table.text_of({file, code.begin + tokens.span(token).begin}),
                             member.holder, member.word);
        }
      }
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_doubt(const DoubtSearch& search, const std::string& word) {
  const std::optional<FilePlace> place = DoubtFinder(search, word).run();
  if (!place) {
    return std::nullopt;
  }
  return fmt::format("`{}` at {} {}, so what it means cannot be told.", word,
                     search.table.text_of(*place),
                     why_unbound(search.table, search.shaders, *place));
}

}  // namespace shadestep::query
