#include "compiler/link/c_preprocessor.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/link/directive_limits.h"
#include "compiler/link/directives.h"
#include "compiler/source/suggestion.h"

namespace shadestep::linking {
namespace {

// Whether WGSL declares the word at `i`.
bool is_declared_at(const std::vector<Piece>& pieces, size_t i) {
  static const std::set<std::string_view> keywords{"let",    "var",   "const",   "fn",
                                                   "struct", "alias", "override"};
  const std::string_view before = i > 0 ? pieces[i - 1].text : "";
  const std::string_view after = i + 1 < pieces.size() ? pieces[i + 1].text : "";
  return keywords.contains(before) || (after == ":" && before != "case") ||
         (before == ">" && after == "=" && i + 2 < pieces.size() && pieces[i + 2].text != "=");
}

}  // namespace

void CPreprocessor::read_code(const MappedText& text, Span code) {
  auto at = out_.size();
  macros_.expand(text, code, out_);
  own_code_.append(out_.text(), at);
  while (at < out_.text().size()) {
    const Piece piece = piece_at(out_.text(), at);
    open_braces_ += piece.text == "{" ? 1 : piece.text == "}" ? -1 : 0;
    at = piece.span.end;
  }
}

void CPreprocessor::read_directive(const MappedText& /*text*/, const Directive& directive) {
  const std::string& name = directive.name;
  if (name == "include" || name == "import") {
    include(directive);
  } else if (name == "define") {
    macros_.define(directive);
    ++definitions_made_;
  } else if (name == "undef") {
    macros_.undefine(directive.split_name().first);
    ++definitions_made_;
  } else if (name == "error") {
    linking_.error(directive.at, "#error " + directive.rest);
  } else if (name == "warning") {
    linking_.warn(directive.at, "#warning " + directive.rest);
  } else if (name != "pragma") {
    throw DirectiveError(directive.at, fmt::format("there is no directive '#{}'", name));
  } else if (directive.rest == "once") {
    only_once_.insert(directive.at.file);
  }
}

bool CPreprocessor::holds(const Directive& condition) {
  const std::vector<Piece> pieces = solid_pieces(condition.rest);
  const auto text_at = [&](size_t i) { return i < pieces.size() ? pieces[i].text : ""; };
  std::string expression;
  uint32_t copied = 0;
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].text != "defined") {
      continue;
    }
    const bool bracketed = text_at(i + 1) == "(";
    const size_t name = i + (bracketed ? 2 : 1);
    if (name >= pieces.size() || pieces[name].kind != PieceKind::word ||
        (bracketed && text_at(name + 1) != ")")) {
      throw DirectiveError(condition.at, "'defined' takes one name, as in 'defined(NAME)'");
    }
    expression.append(condition.rest, copied, pieces[i].span.begin - copied);
    expression += linking_.test(std::string(pieces[name].text)) ? " 1 " : " 0 ";
    i = name + (bracketed ? 1 : 0);
    copied = pieces[i].span.end;
  }
  expression.append(condition.rest, copied);
  // The names that are left are flags.
  return evaluate(macros_.expand(expression, condition.at), condition.at,
                  [&](const std::string& flag) { return linking_.test(flag) ? 1 : 0; }) != 0;
}

ImportRequest CPreprocessor::request_for(const Directive& include, std::string name) const {
  return {ImportRequest::Kind::file, std::move(name), linking_.file(include.at.file).path};
}

// Outside braces, and with the same macros, a second copy could only declare everything again.
bool CPreprocessor::is_repeat(const Directive& directive, uint32_t file) const {
  const auto earlier = included_.find(file);
  if (directive.name == "import" || only_once_.contains(file)) {
    return earlier != included_.end() || std::ranges::count(includers_, file) != 0;
  }
  return earlier != included_.end() && earlier->second == definitions_made_ && open_braces_ == 0;
}

// False if it is left out, because the macros that have changed make no difference to it.
bool CPreprocessor::bring_in(uint32_t file, const MappedText& text, FileSpan at) {
  const bool is_outside_braces = open_braces_ == 0;
  MappedText outer = std::exchange(out_, {});
  std::string outer_code = std::exchange(own_code_, {});
  read(text);
  const MappedText copy = std::exchange(out_, std::move(outer));
  const bool includes_more = copy.size() != own_code_.size();
  const bool is_known =
      !copies_.emplace(file, std::exchange(own_code_, std::move(outer_code))).second;
  if (is_known && !includes_more && is_outside_braces && open_braces_ == 0) {
    return false;
  }
  out_.append(copy);
  out_.append(out_.text().ends_with('\n') ? "" : "\n", at);
  return true;
}

void CPreprocessor::include(const Directive& directive) {
  std::string_view name = directive.rest;
  name = without_blanks_around(name.substr(0, name.find_last_not_of(';') + 1));
  if (name.size() >= 2 && (name[0] == '<' || name[0] == '"' || name[0] == '\'') &&
      name.back() == (name[0] == '<' ? '>' : name[0])) {
    name = name.substr(1, name.size() - 2);
  }
  if (name.empty()) {
    throw DirectiveError(directive.at, fmt::format("'#{}' needs a file's name", directive.name));
  }
  if (++includes_ > limits::includes) {
    throw DirectiveError(directive.at, fmt::format("there are more includes than the limit of {}",
                                                   limits::includes));
  }
  const std::optional<uint32_t> file =
      linking_.import(request_for(directive, std::string(name)), directive.at);
  includers_.push_back(directive.at.file);
  bool is_new = false;
  if (file && !is_repeat(directive, *file)) {
    // A guard can end a cycle the first time round.
    if (std::ranges::count(includers_, *file) > 1) {
      throw DirectiveError(directive.at,
                           fmt::format("'{}' includes itself, through this line: give it a guard "
                                       "or '#pragma once'",
                                       name));
    }
    if (includers_.size() > limits::include_depth) {
      throw DirectiveError(directive.at, fmt::format("includes nest deeper than the limit of {}",
                                                     limits::include_depth));
    }
    const MappedText text(*file, linking_.file(*file).text);
    included_bytes_ += text.text().size();
    if (included_bytes_ > limits::file_bytes) {
      throw DirectiveError(directive.at, fmt::format("the includes grow past the limit of {} MiB",
                                                     limits::file_bytes >> 20U));
    }
    is_new = bring_in(*file, text, directive.at);
    included_[*file] = definitions_made_;
  }
  if (file) {
    linking_.note(LinkEdit::Kind::imported, directive.at,
                  is_new
                      ? fmt::format("Brings in the whole of '{}'.", name)
                      : fmt::format("'{}' is already here, so it is not brought in again.", name));
  }
  includers_.pop_back();
}

void CPreprocessor::find_missing_values(const MappedText& result) {
  std::set<uint32_t> files{result.origin({}).file};
  for (const auto& [file, definitions] : included_) {
    files.insert(file);
  }
  // Hosts that only know `#import` give no values, so there an unknown name is a plain mistake.
  std::set<std::string> directives;
  std::set<std::string, std::less<>> defined_somewhere;
  for (const uint32_t file : files) {
    for (const Directive& directive : find_directives({file, linking_.file(file).text})) {
      directives.insert(directive.name);
      if (directive.name == "define" && !directive.rest.empty()) {
        defined_somewhere.emplace(piece_at(directive.rest, 0).text);
      }
    }
  }
  if (directives == std::set<std::string>{"import"}) {
    return;
  }
  const std::vector<Piece> pieces = solid_pieces(result.text());
  std::set<std::string_view> known;
  for (size_t i = 0; i < pieces.size(); ++i) {
    if (pieces[i].kind == PieceKind::word && is_declared_at(pieces, i)) {
      known.insert(pieces[i].text);
    }
  }
  const std::vector<std::string_view> declared(known.begin(), known.end());
  for (size_t i = 1; i < pieces.size(); ++i) {
    const std::string_view name = pieces[i].text;
    if (pieces[i].kind == PieceKind::word && pieces[i - 1].text != "." &&
        (is_in_capitals(name) || defined_somewhere.contains(name)) && known.insert(name).second) {
      // Each suggestion looks at every name, so only the first gets one.
      linking_.lack(std::string(name), result.origin(pieces[i].span),
                    linking_.failed() ? std::vector<Label>() : did_you_mean(name, declared));
    }
  }
}

MappedText preprocess_c(Linking& linking, const MappedText& text) {
  CPreprocessor preprocessor(linking);
  MappedText result = preprocessor.run(text);
  if (!result.text().empty() && !linking.failed()) {
    preprocessor.find_missing_values(result);
  }
  return result;
}

}  // namespace shadestep::linking
