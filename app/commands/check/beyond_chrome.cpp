#include "app/commands/check/beyond_chrome.h"

#include "compiler/syntax/lexer.h"

namespace shadestep {

std::vector<Diagnostic> find_beyond_chrome(const Linked& linked, bool strict) {
  const std::string_view text = linked.wgsl ? *linked.wgsl : linked.source->text();
  if (!strict && text.find("push_constant") == std::string::npos) {
    return {};
  }
  NameTable names;
  const std::vector<Token> tokens = tokenize(text, names);
  std::vector<Diagnostic> found;
  const auto add = [&](Span span, const char* message, const char* advice) {
    found.push_back({strict ? Severity::error : Severity::warning,
                     linked.wgsl ? linked.origin(span) : span,
                     message,
                     {{{}, advice}}});
  };
  bool is_in_enable = false;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const std::string_view word = names.text(token.name);
    is_in_enable =
        token.kind == TokenKind::enable || (is_in_enable && token.kind != TokenKind::semicolon);
    if (strict && is_in_enable && word == "shadestep_intrinsics") {
      add(token.span, "Chrome has no extension 'shadestep_intrinsics'",
          "it is for lowered steps, which only Shadestep reads");
    }
    if (word == "push_constant" && i >= 2 && tokens[i - 1].kind == TokenKind::open_template &&
        (tokens[i - 2].kind == TokenKind::var || names.text(tokens[i - 2].name) == "ptr")) {
      add(token.span, "Chrome refuses 'push_constant', which is wgpu's old name for 'immediate'",
          "write 'immediate'");
    }
  }
  return found;
}

}  // namespace shadestep
