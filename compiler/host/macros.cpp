#include "compiler/host/macros.h"

#include <algorithm>
#include <unordered_map>

namespace shadestep {
namespace {

using Tokens = std::span<const HostToken>;

// Past these, macros are left as they are.
constexpr size_t most_added_tokens = 1'000'000;
constexpr uint32_t deepest_expansion = 32;

struct Macro {
  Tokens parameters;  // With their parentheses. Empty if it takes no arguments.
  Tokens body;
  bool usable = true;
};

bool has(Tokens tokens, std::string_view text) {
  return std::ranges::find(tokens, text, &HostToken::text) != tokens.end();
}

// The parenthesised list that `tokens` begins with. Empty if there is none.
Tokens list_at(Tokens tokens) {
  int depth = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    depth += tokens[i].text == "(" ? 1 : tokens[i].text == ")" ? -1 : 0;
    if (depth <= 0 || tokens[i].text == "#") {
      return tokens.first(i > 0 && depth == 0 ? i + 1 : 0);
    }
  }
  return {};
}

std::vector<Tokens> items_of(Tokens list) {
  std::vector<Tokens> items;
  int depth = 0;
  for (size_t start = 1, i = 1; i < list.size(); ++i) {
    depth += list[i].text == "(" ? 1 : list[i].text == ")" ? -1 : 0;
    if (depth < 0 || (depth == 0 && list[i].text == ",")) {
      items.push_back(list.subspan(start, i - start));
      start = i + 1;
    }
  }
  return items;
}

class Expander {
 public:
  void add(Tokens rest, uint32_t depth = 0) {
    while (!rest.empty()) {
      rest = rest.subspan(rest[0].text == "#" ? add_directive(rest) : add_word(rest, depth));
    }
  }

  std::vector<HostToken> take() { return std::move(expanded_); }

 private:
  // Each returns how many tokens it used.
  size_t add_directive(Tokens rest) {
    const Tokens line(rest.begin(), std::ranges::find(rest, "\n", &HostToken::text));
    if (line.size() > 2 && line[1].text == "define") {
      define(line[2].text, line.subspan(3));
    } else if (line.size() > 2 && line[1].text == "undef") {
      macros_[line[2].text].usable = false;
    }
    const Tokens used = rest.first(std::min(line.size() + 1, rest.size()));
    expanded_.insert(expanded_.end(), used.begin(), used.end());
    return used.size();
  }

  size_t add_word(Tokens rest, uint32_t depth) {
    const auto found = macros_.find(rest[0].text);
    if (found != macros_.end() && found->second.usable && depth < deepest_expansion &&
        added_ < most_added_tokens) {
      Macro& macro = found->second;
      const Tokens arguments = macro.parameters.empty() ? Tokens() : list_at(rest.subspan(1));
      if (items_of(arguments).size() == items_of(macro.parameters).size()) {
        macro.usable = false;  // Inside itself.
        add(substitute(macro, arguments, rest[0].line), depth + 1);
        macro.usable = true;
        return 1 + arguments.size();
      }
      // The search for its arguments was work too. One that found no end may have read all.
      const bool is_unclosed = arguments.empty() && rest.size() > 1 && rest[1].text == "(";
      added_ += is_unclosed ? rest.size() : arguments.size();
    }
    expanded_.push_back(rest[0]);
    return 1;
  }

  // Parameters follow the name with no space between.
  void define(std::string_view name, Tokens rest) {
    const bool takes_arguments = !rest.empty() && rest[0].text.data() == name.data() + name.size();
    const Tokens parameters = takes_arguments ? list_at(rest) : Tokens();
    const Macro macro{parameters, rest.subspan(parameters.size()),
                      !has(rest, "#") && !has(parameters, ".")};
    Macro& known = macros_.try_emplace(name, macro).first->second;
    known.usable = known.usable && std::ranges::equal(known.body, macro.body, {}, &HostToken::text,
                                                      &HostToken::text);
  }

  std::vector<HostToken> substitute(const Macro& macro, Tokens arguments, uint32_t line) {
    const std::vector<Tokens> names = items_of(macro.parameters);
    const std::vector<Tokens> values = items_of(arguments);
    std::vector<HostToken> body;
    for (const HostToken& token : macro.body) {
      const auto named = std::ranges::find_if(names, [&](Tokens n) { return has(n, token.text); });
      if (named == names.end() || body.size() > most_added_tokens) {
        body.push_back({token.text, line});
      } else {
        const Tokens value = values[static_cast<size_t>(named - names.begin())];
        body.insert(body.end(), value.begin(), value.end());
      }
    }
    added_ += body.size() + 1;
    return body;
  }

  std::unordered_map<std::string_view, Macro> macros_;
  std::vector<HostToken> expanded_;
  size_t added_ = 0;
};

}  // namespace

std::vector<HostToken> expand_macros(std::span<const HostToken> tokens) {
  Expander expander;
  expander.add(tokens);
  return expander.take();
}

}  // namespace shadestep
