#include "renderer/project/search/bundle.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "compiler/syntax/lexer.h"

namespace shadestep::search {
namespace {

// The bundler wrote each string as JSON, and a formatter may have changed its quotes since.
std::string string_value(std::string_view literal) {
  std::string json = "\"";
  for (size_t i = 1; i + 1 < literal.size(); ++i) {
    const bool is_escaped = literal[i] == '\\';
    const char c = literal[is_escaped ? ++i : i];
    if (is_escaped && std::string_view("bfnrtu\\").find(c) != std::string_view::npos) {
      json += {'\\', c};
    } else if (c == '\n' || c == '\t' || c == '"') {
      json += c == '"' ? "\\\"" : c == '\t' ? "\\t" : is_escaped ? "" : "\\n";
    } else if (c != '\r') {
      json += c;
    }
  }
  const auto value = nlohmann::json::parse(json + '"', nullptr, false);
  return value.is_string() ? value.get<std::string>() : "";
}

bool is_quote(char c) { return c == '"' || c == '\'' || c == '`'; }

// Words, strings and single signs.
std::vector<std::string_view> javascript_tokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    size_t end = 1;
    const bool is_comment = text.starts_with("//") || text.starts_with("/*");
    if (is_comment) {
      const std::string_view close = text[1] == '/' ? "\n" : "*/";
      end = std::min(text.find(close, 2), text.size()) + close.size();
    } else if (is_quote(text[0])) {
      while (end < text.size() && text[end] != text[0]) {
        end += text[end] == '\\' ? 2 : 1;
      }
      ++end;
    } else if (may_be_in_word(text[0])) {
      end = static_cast<size_t>(std::ranges::find_if_not(text, may_be_in_word) - text.begin());
    }
    if (!is_comment && static_cast<unsigned char>(text[0]) > ' ') {
      tokens.push_back(text.substr(0, end));
    }
    text.remove_prefix(std::min(end, text.size()));
  }
  return tokens;
}

using OrderedJson = nlohmann::ordered_json;

// Past the conditions, as a bundler takes them.
std::string export_target(const OrderedJson& target, int depth = 0) {
  constexpr int deepest = 8;
  if (!target.is_structured() || depth == deepest) {
    return target.is_string() ? target.get<std::string>() : "";
  }
  for (const auto& each : target.items()) {
    if (target.is_array() || each.key() == "import" || each.key() == "browser" ||
        each.key() == "default") {
      if (std::string file = export_target(each.value(), depth + 1); !file.empty()) {
        return file;
      }
    }
  }
  return "";
}

}  // namespace

std::string exported_file(std::string_view package_json, const std::string& subpath) {
  const OrderedJson package = OrderedJson::parse(package_json, nullptr, false);
  const auto exports = package.find("exports");
  if (exports == package.end()) {
    return "";
  }
  if (!exports->is_object() || exports->empty() || !exports->begin().key().starts_with('.')) {
    return subpath == "." ? export_target(*exports) : "";
  }
  if (const auto exact = exports->find(subpath); exact != exports->end()) {
    return export_target(*exact);
  }
  // Of the patterns, the one with the longest start.
  std::string file;
  size_t longest = 0;
  for (const auto& each : exports->items()) {
    const std::string_view pattern = each.key();
    const size_t star = pattern.find('*');
    if (star != std::string::npos && star > longest && subpath.size() >= pattern.size() &&
        subpath.starts_with(pattern.substr(0, star)) &&
        subpath.ends_with(pattern.substr(star + 1))) {
      longest = star;
      file = export_target(each.value());
      if (const size_t at = file.find('*'); at != std::string::npos) {
        file.replace(at, 1, subpath, star, subpath.size() + 1 - pattern.size());
      }
    }
  }
  return file;
}

std::map<std::string, std::string> read_bundle(std::string_view javascript) {
  const std::vector<std::string_view> tokens = javascript_tokens(javascript);
  const auto key = [&](size_t i) {
    return is_quote(tokens[i][0]) ? string_value(tokens[i]) : std::string(tokens[i]);
  };
  size_t at = 0;
  while (at + 2 < tokens.size() &&
         (tokens[at + 1] != ":" || tokens[at + 2] != "{" || key(at) != "modules")) {
    ++at;
  }
  std::map<std::string, std::string> modules;
  for (at += 3; at + 2 < tokens.size() && tokens[at + 1] == ":" && is_quote(tokens[at + 2][0]);
       at += 4) {
    const std::string path = key(at);
    modules[path.starts_with("./") ? path.substr(2) : path] = string_value(tokens[at + 2]);
  }
  return modules;
}

}  // namespace shadestep::search
