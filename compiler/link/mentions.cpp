#include "compiler/link/mentions.h"

#include <utility>

namespace shadestep::linking {

Mentions MentionFinder::find(const Module& module, const ModuleItem& item) {
  innermost_.resize(names_.size());
  module_ = &module;
  item_ = item;
  for (uint32_t token = item.begin; token < item.end;) {
    token = read_token(token);
  }
  pending_.clear();
  while (!scopes_.empty()) {
    leave_scope(item.end);
  }
  return std::exchange(found_, {});
}

// Each of these gives the next token to read.
uint32_t MentionFinder::read_token(uint32_t token) {
  using enum TokenKind;
  const TokenKind kind = module_->kind(token);
  if (is_word(kind) && module_->is_separator(token + 1)) {
    return read_path(token, token + 1);
  }
  switch (kind) {
    case period:
      return module_->kind(token + 1) == identifier ? token + 2 : token + 1;
    case at:
      return read_attribute(token);
    case let:
    case var:
    case const_:
      return read_declaration(token);
    case stray:
      return read_quoted_path(token);
    case identifier:
      read_name(token);
      break;
    case semicolon:
      declare_pending(token);
      break;
    case for_:
    case open_brace:
      scopes_.push_back({visible_.size(), kind == for_});
      declare_pending(token);
      break;
    case close_brace:
      leave_scope(token);
      if (!scopes_.empty() && scopes_.back().is_loop_header) {
        leave_scope(token);
      }
      break;
    default:
      break;
  }
  return token + 1;
}

uint32_t MentionFinder::read_attribute(uint32_t token) const {
  if (!is_word(module_->kind(++token))) {
    return token;
  }
  const std::string_view name = module_->text_of(token++);
  if (name == "builtin" || name == "interpolate" || name == "diagnostic") {
    while (token < item_.end && module_->kind(token) != TokenKind::close_paren) {
      ++token;
    }
  }
  return token;
}

uint32_t MentionFinder::read_declaration(uint32_t token) {
  if (module_->kind(++token) == TokenKind::open_template) {
    for (; token < item_.end && module_->kind(token) != TokenKind::close_template; ++token) {
      if (module_->kind(token) == TokenKind::identifier) {
        found_.enumerants.push_back(token);
      }
    }
    ++token;
  }
  if (scopes_.empty() || module_->kind(token) != TokenKind::identifier) {
    return token;
  }
  pending_.push_back(token);
  return token + 1;
}

// naga_oil's `"file.wgsl"::item`.
uint32_t MentionFinder::read_quoted_path(uint32_t token) {
  if (module_->text_of(token) != "\"") {
    return token + 1;
  }
  uint32_t close = token + 1;
  while (close < item_.end && module_->text_of(close) != "\"") {
    ++close;
  }
  return module_->is_separator(close + 1) ? read_path(token, close + 1) : close + 1;
}

uint32_t MentionFinder::read_path(uint32_t begin, uint32_t token) {
  const uint32_t first_end = token;
  while (token + 2 < item_.end && module_->is_separator(token) &&
         is_word(module_->kind(token + 2))) {
    token += 3;
  }
  if (token != first_end) {
    found_.globals.push_back({begin, first_end, token});
  }
  return token;
}

void MentionFinder::read_name(uint32_t token) {
  if (token == item_.name_token && token != 0) {
    return;
  }
  const bool is_typed = module_->kind(token + 1) == TokenKind::colon;
  if (is_typed && item_.keyword == TokenKind::struct_) {
    return;
  }
  if (is_typed && scopes_.empty()) {
    pending_.push_back(token);
  } else if (const uint32_t local = innermost_[module_->tokens[token].name]) {
    found_.local_uses.push_back({token, local - 1});
  } else {
    found_.globals.push_back({token, token + 1, token + 1});
  }
}

void MentionFinder::declare_pending(uint32_t from) {
  for (const uint32_t token : pending_) {
    if (!scopes_.empty()) {
      const auto local = static_cast<uint32_t>(found_.locals.size());
      const uint32_t hidden = std::exchange(innermost_[module_->tokens[token].name], local + 1);
      found_.locals.push_back({token, from, from, hidden});
      found_.local_uses.push_back({token, local});
      visible_.push_back(local);
    }
  }
  pending_.clear();
}

void MentionFinder::leave_scope(uint32_t at) {
  if (scopes_.empty()) {
    return;
  }
  for (; visible_.size() > scopes_.back().first; visible_.pop_back()) {
    Mentions::Local& local = found_.locals[visible_.back()];
    local.scope_end = at;
    innermost_[module_->tokens[local.token].name] = local.hidden;
  }
  scopes_.pop_back();
}

}  // namespace shadestep::linking
