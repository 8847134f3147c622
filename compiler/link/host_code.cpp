#include "compiler/link/host_code.h"

namespace shadestep::linking {

HostCode::HostCode(std::string_view text, HostLanguage language)
    : text_(text), language_(language), tokens_(host_tokens(text, language)) {
  size_t open = none;
  closing_.resize(tokens_.size(), tokens_.size() - 1);
  for (size_t i = 0; i < tokens_.size(); ++i) {
    around_.push_back(open);
    if (is_any(i, {"(", "[", "{"})) {
      open = i;
    } else if (is_any(i, {")", "]", "}"}) && open != none) {
      closing_[open] = i;
      open = around_[open];
    }
    if (i > 0 && tokens_[i].starts_line && open == none && is(i, word) &&
        text_[tokens_[i].span.begin - 1] == '\n') {
      next_unindented_.resize(i, i);
    }
  }
  next_unindented_.resize(tokens_.size(), tokens_.size());
}

bool HostCode::starts_statement(size_t i) const {
  return i == 0 || is(i - 1, ";") ||
         (tokens_[i].starts_line && !is_any(i - 1, {"(", "[", "{", ",", "=", ":", "+"}));
}

std::vector<std::pair<size_t, size_t>> HostCode::items_in(size_t open) const {
  std::vector<std::pair<size_t, size_t>> items;
  size_t begin = open + 1;
  for (size_t i = begin; i <= closing_[open];) {
    if (is(i, ",") || i == closing_[open]) {
      if (i > begin) {
        items.emplace_back(begin, i);
      }
      begin = i + 1;
    }
    i = (is_any(i, {"(", "[", "{"}) ? closing_[i] : i) + 1;
  }
  return items;
}

size_t HostCode::target_of(size_t equals) const {
  for (size_t i = equals - 1; i < equals && equals - i < host_reach / 4; --i) {
    if (is_colon(i) && is(i - 1, word) && !tokens_[i + 1].starts_line &&
        (starts_statement(i - 1) || is_any(i - 2, {"const", "let", "var", "static", "mut"}))) {
      return i - 1;
    }
    if (is_any(i, {";", "{", "}", "(", ")", ",", "="}) || tokens_[i].starts_line) {
      break;
    }
  }
  return language_ == HostLanguage::c && is(equals - 1, "]") ? around_[equals - 1] - 1 : equals - 1;
}

std::string shader_file_in(std::string_view quoted) {
  const std::string_view name = quoted.substr(1, std::min(quoted.find('?'), quoted.size() - 1) - 1);
  return std::string(name.ends_with(".wgsl") ? name : "");
}

}  // namespace shadestep::linking
