#include "compiler/query/scope_types.h"

#include <fmt/format.h>

#include <set>

#include "compiler/check/despite_errors.h"

namespace shadestep::query {
namespace {

// It has what the checker needs to give it a type, and no more that could be wrong.
std::string least_global(const Declaration& global) {
  const TokenText& tokens = *global.tokens;
  if (global.keyword == TokenKind::struct_) {
    std::string members;
    for (const TokenRange member : global.parts()) {
      members += tokens.bare(member) + ",";
    }
    return fmt::format("{} {{ {} }}", global.head(), members);
  }
  if (global.keyword == TokenKind::fn) {
    const std::string result = global.result();
    return global.head() + (result.empty() ? " {}" : " { return " + result + "(); }");
  }
  const std::string_view space = tokens.spelled(global.range.begin + 2);
  const bool is_bound =
      global.keyword == TokenKind::var &&
      (global.name_token == global.range.begin + 1 || space == "uniform" || space == "storage");
  return (is_bound ? "@group(0) @binding(0) " : "") + global.head() + ";";
}

bool is_sound_parameter(const std::string& parameter) {
  const std::string text = "fn f(" + parameter + ") {}";
  DiagnosticList diagnostics;
  return !SyntaxTree(text, diagnostics).has_errors;
}

}  // namespace

ScopeTypes::ScopeTypes(const CaretScope& scope, const std::vector<std::string>& expressions) {
  write("enable f16, subgroups;");
  for (const ScopeEntry& global : scope.globals()) {
    offsets_[&global.declaration] = write(least_global(global.declaration));
  }
  write_function(scope, expressions);
  DiagnosticList diagnostics;
  program_ =
      check_despite_errors(SyntaxTree(text_, diagnostics, BrokenBodies::keep), diagnostics).program;
  for (const Node declaration : program_.declarations()) {
    if (declaration) {
      nodes_.emplace(declaration.span().begin, declaration);
    }
  }
}

uint32_t ScopeTypes::write(const std::string& line) {
  const auto offset = static_cast<uint32_t>(text_.size());
  text_ += line + "\n";
  return offset;
}

void ScopeTypes::write_function(const CaretScope& scope,
                                const std::vector<std::string>& expressions) {
  write("fn shadestep_scope(");
  for (const auto& [local, name] : scope.locals()) {
    if (local.keyword == TokenKind::identifier && is_sound_parameter(local.head())) {
      offsets_[&local] = write(local.head() + ",");
    }
  }
  write(") {{");
  size_t depth = 2;
  std::set<std::string_view> in_block;
  for (const auto& [local, name] : scope.locals()) {
    if (local.keyword == TokenKind::identifier) {
      continue;
    }
    if (!in_block.insert(local.name()).second) {
      in_block = {local.name()};
      write("{");
      ++depth;
    }
    offsets_[&local] = write(local.head() + ";");
  }
  for (const std::string& expression : expressions) {
    const auto trial = [&](std::string_view keyword, std::string_view sign) {
      return write(fmt::format("{{{} value = {}({});}}", keyword, sign, expression)) + 1;
    };
    trials_.push_back({trial("const", ""), trial("let", ""), trial("let", "&")});
  }
  write(std::string(depth, '}'));
}

Node ScopeTypes::node_at(uint32_t offset) const {
  const auto found = nodes_.find(offset);
  return found == nodes_.end() ? Node() : found->second;
}

Node ScopeTypes::node_of(const Declaration& declaration) const {
  const auto found = offsets_.find(&declaration);
  return found == offsets_.end() ? Node() : node_at(found->second);
}

Node ScopeTypes::value(size_t expression) const {
  const Node constant = node_at(trials_[expression][0]);
  const Node declaration = constant ? constant : node_at(trials_[expression][1]);
  return declaration ? Variable{declaration}.initializer() : Node();
}

Type ScopeTypes::type(size_t expression) const {
  if (const Node loaded = value(expression)) {
    return loaded.type();
  }
  const Node address = node_at(trials_[expression][2]);
  return address ? address.type().element() : Type();
}

}  // namespace shadestep::query
