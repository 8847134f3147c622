#include "compiler/query/caret_scope.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "compiler/link/host_strings.h"
#include "compiler/link/toy_prelude.h"

namespace shadestep::query {
namespace {

constexpr std::string_view caret_word = "shadestep_caret";

std::optional<uint32_t> find_caret(const TokenText& tokens) {
  const size_t offset = tokens.text().find(caret_word);
  return offset == std::string::npos ? std::nullopt
                                     : tokens.token_at(static_cast<uint32_t>(offset));
}

// The `{` of the import's list that the token is an item of.
std::optional<uint32_t> import_list_around(const TokenText& tokens, uint32_t token) {
  using enum TokenKind;
  if (tokens.kind(token - 1) != comma && tokens.kind(token - 1) != open_brace) {
    return std::nullopt;
  }
  for (int depth = 0; token > 0 && tokens.kind(token - 1) != semicolon;) {
    --token;
    depth += tokens.kind(token) == close_brace ? 1 : 0;
    if (tokens.kind(token) == open_brace && depth-- == 0) {
      return tokens.is_separator(token - 2) ? std::optional(token) : std::nullopt;
    }
  }
  return std::nullopt;
}

// `a`, `b` for `a::b::|`, and for `a::{c, b::{d, |`.
std::vector<std::string> path_before(const TokenText& tokens, uint32_t token) {
  std::vector<std::string> path;
  while (true) {
    token = import_list_around(tokens, token).value_or(token);
    if (token < 3 || !tokens.is_separator(token - 2)) {
      return {path.rbegin(), path.rend()};
    }
    token -= 3;
    Span name = tokens.span(token);
    if (tokens.spelled(token) == "\"" && name.begin > 0) {
      const size_t quote = tokens.text().rfind('"', name.begin - 1);
      name.begin = quote == std::string::npos ? name.begin : static_cast<uint32_t>(quote);
    }
    path.push_back(tokens.text().substr(name.begin, name.size()));
  }
}

bool is_in_directive(const TokenText& tokens, uint32_t token) {
  return tokens.spelled(tokens.first_on_line(token)) == "#" ||
         tokens.spelled(token - 1) == "import";
}

// The shader in which all of the file is linked. `code` becomes the part of the file that is WGSL.
Linkable shader_for(const CaretPlace& place, const std::shared_ptr<const ShaderFile>& marked,
                    std::string_view& code) {
  const std::string identity = file_identity(marked->path);
  const bool is_own = std::ranges::any_of(
      place.shader.files, [&](const auto& file) { return file_identity(file->path) == identity; });
  Linkable shader = !is_own && place.latest && has_modules(place.latest->dialect)
                        ? module_alone(marked, place.shader, *place.latest)
                        : place.shader;
  code = is_host_file(marked->path) ? std::string_view() : marked->text;
  size_t number = 0;
  for (const HostShader& string : host_shaders(*marked)) {
    ++number;
    if (string.span.contains(place.offset)) {
      code = std::string_view(marked->text).substr(string.span.begin, string.span.size());
      shader.options.string = is_own ? std::to_string(number) : shader.options.string;
    }
  }
  return with_texts(std::move(shader), {{identity, marked->text}});
}

bool is_plain_wgsl(const Declaration& declaration) {
  const TokenText& tokens = *declaration.tokens;
  const uint32_t end =
      declaration.keyword == TokenKind::fn ? declaration.body : declaration.range.end;
  for (uint32_t token = declaration.range.begin; token < end; ++token) {
    if (tokens.kind(token) == TokenKind::stray || tokens.kind(token) == TokenKind::if_) {
      return false;
    }
  }
  return true;
}

}  // namespace

CaretScope::CaretScope(const CaretPlace& place) {
  const auto marked = std::make_shared<ShaderFile>(*place.file);
  marked->text.insert(place.offset, caret_word);
  std::string_view code;
  const Linkable shader = shader_for(place, marked, code);
  const TokenText& written = texts_.emplace_back(std::string(code));
  const std::optional<uint32_t> caret = find_caret(written);
  const std::vector<std::string> path =
      caret ? path_before(written, *caret) : std::vector<std::string>();
  is_in_path_ = !path.empty();
  if (caret ? !is_in_path_ && is_in_directive(written, *caret) : !is_host_file(marked->path)) {
    return;
  }

  const Linked linked = link(shader);
  if (has_modules(linked.dialect)) {
    add_imports(imported_names(linked, marked, shader.options, *shader.finder, path));
  }
  if (is_in_path_) {
    return;
  }
  const std::string* standard = standard_text(linked);
  if (standard != nullptr && standard->find(caret_word) != std::string::npos) {
    if (enter(texts_.emplace_back(*standard))) {
      add_own(linked, true);
    }
  } else if (enter(written)) {
    add_own(linked, false);
    standard = standard == nullptr && place.latest ? standard_text(*place.latest) : standard;
    add_others(standard != nullptr ? *standard : "", !has_modules(linked.dialect));
  }
  if (linked.dialect == Dialect::compute_toys) {
    add_others(linking::whole_toy_prelude(), true);
  }
}

bool CaretScope::enter(const TokenText& tokens) {
  const std::optional<uint32_t> caret = find_caret(tokens);
  tokens_ = caret ? &tokens : nullptr;
  caret_ = caret.value_or(0);
  return caret.has_value();
}

// Linking may have changed a name, and has brought in declarations that the file does not import.
void CaretScope::add_own(const Linked& linked, bool is_linked_text) {
  const auto entry = [&](const Declaration& declaration) -> ScopeEntry {
    if (!is_linked_text || !has_modules(linked.dialect)) {
      return {declaration, std::string(declaration.name())};
    }
    const Span span = source_span(linked, tokens_->span(declaration.name_token));
    const std::string_view name = linked.source->text(span);
    const bool is_own = file_index(linked, span.begin) + 1 == linked.files.size() &&
                        word_around(name, 0).size() == name.size();
    return {declaration, std::string(is_own ? name : "")};
  };
  std::set<std::string_view> seen;
  for (const Declaration& global : global_declarations(*tokens_)) {
    around_ = global.holds(caret_) ? global : around_;
    if (global.name_token != caret_ && seen.insert(global.name()).second) {
      globals_.push_back(entry(global));
    }
  }
  if (around_ && around_->keyword == TokenKind::fn) {
    std::ranges::transform(locals_at(*around_, caret_), std::back_inserter(locals_), entry);
  }
}

// They also stand in for those that have conditions or pasted values inside them.
void CaretScope::add_others(std::string text, bool can_be_named) {
  std::map<std::string_view, size_t> known;
  for (size_t i = 0; i < globals_.size(); ++i) {
    known.emplace(globals_[i].declaration.name(), i);
  }
  for (const Declaration& other : global_declarations(texts_.emplace_back(std::move(text)))) {
    const auto [at, is_new] = known.emplace(other.name(), globals_.size());
    if (is_new) {
      globals_.push_back({other, std::string(can_be_named ? other.name() : "")});
    } else if (!is_plain_wgsl(globals_[at->second].declaration)) {
      globals_[at->second].declaration = other;
    }
  }
}

void CaretScope::add_imports(const std::vector<ImportedName>& names) {
  for (const ImportedName& imported : names) {
    const std::vector<Declaration> found =
        imported.file ? global_declarations(texts_.emplace_back(imported.file->text.substr(
                            imported.declaration.begin, imported.declaration.size())))
                      : std::vector<Declaration>();
    imports_.push_back({found.empty() ? Declaration() : found.front(), imported.name});
  }
}

bool CaretScope::is_at_word() const { return tokens_->spelled(caret_) == caret_word; }

const Declaration* CaretScope::find(std::string_view name) const {
  for (const auto* entries : {&locals_, &globals_, &imports_}) {
    for (const ScopeEntry& entry : *entries | std::views::reverse) {
      if (entry.declaration.tokens != nullptr &&
          (entries == &imports_ ? entry.name : entry.declaration.name()) == name) {
        return &entry.declaration;
      }
    }
  }
  return nullptr;
}

}  // namespace shadestep::query
