#include "compiler/host/clang/words.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "compiler/syntax/lexer.h"

namespace shadestep::clang {

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      at = std::min(text.find(rest[1] == '/' ? "\n" : "*/", at + 2), text.size());
    } else if (may_be_in_word(rest[0])) {
      const std::string word(rest.begin(), std::ranges::find_if_not(rest, may_be_in_word));
      words.push_back(text.substr(0, at).ends_with("::") ? "::" + word : word);
      at += word.size() - 1;
    }
  }
  return words;
}

std::string first_condition(std::string_view text) {
  const auto take_directive = [&text] {
    text.remove_prefix(std::min(text.find('#'), text.size()));
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size());
    return words_of(line);
  };
  for (std::vector<std::string> next = take_directive(); !text.empty() || !next.empty();) {
    const std::vector<std::string> words = std::exchange(next, take_directive());
    if (words.size() < 2 || !(words[0].starts_with("if") || words[0].starts_with("elif")) ||
        next == std::vector<std::string>{"define", words[1]}) {
      continue;
    }
    const auto macro = std::find_if(words.begin() + 1, words.end(), [](const std::string& word) {
      return std::isalpha(static_cast<unsigned char>(word[0])) != 0 && word != "defined";
    });
    if (macro != words.end()) {
      return *macro;
    }
  }
  return "";
}

}  // namespace shadestep::clang
