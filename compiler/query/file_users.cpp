#include "compiler/query/file_users.h"

#include <algorithm>
#include <filesystem>

#include "compiler/query/token_text.h"

namespace shadestep::query {
namespace {

std::string_view line_around(std::string_view text, Span span) {
  const size_t begin = text.rfind('\n', span.begin) + 1;
  return text.substr(begin, text.find('\n', span.end) - begin);
}

// The words by which an import can end at the file.
std::vector<std::string> names_for(const ShaderFile& file) {
  std::vector<std::string> names{std::filesystem::path(file.path).stem()};
  for (const Span directive : find_word(file.text, "define_import_path")) {
    const TokenText line{std::string(line_around(file.text, directive))};
    for (uint32_t token = line.size(); token-- > 0;) {
      if (is_word(line.kind(token)) && line.kind(token - 1) != TokenKind::period) {
        names.emplace_back(line.spelled(token));
        break;
      }
    }
  }
  return names;
}

bool may_import(std::string_view text, const std::string& name) {
  return std::ranges::any_of(find_word(text, name), [&](Span word) {
    const std::string_view line = line_around(text, word);
    const bool is_declared = line.find("define_import_path") != std::string_view::npos;
    // In a list of several lines, a module may stand alone.
    const bool is_listed = TokenText(std::string(line)).size() <= 4 &&
                           line.find_first_of("(;=/") == std::string_view::npos &&
                           text.substr(0, word.begin).find("::{") != std::string_view::npos;
    return !is_declared &&
           (is_listed || std::ranges::any_of(std::array{"::", "import", "include"}, [&](auto sign) {
              return line.find(sign) != std::string_view::npos;
            }));
  });
}

}  // namespace

std::set<uint32_t> possible_users(const FileTable& table, std::set<uint32_t> users,
                                  const std::vector<std::vector<uint32_t>>& joined) {
  std::vector<uint32_t> pending(users.begin(), users.end());
  const auto add = [&](uint32_t user) {
    if (!table[user].read_only && users.insert(user).second) {
      pending.push_back(user);
    }
  };
  while (!pending.empty()) {
    const uint32_t used = pending.back();
    pending.pop_back();
    for (const std::string& name : names_for(table[used])) {
      for (uint32_t other = 0; other < table.size(); ++other) {
        if (!users.contains(other) && may_import(table[other].text, name)) {
          add(other);
        }
      }
    }
  }
  // What is only pasted beside a user passes nothing on to its other users.
  for (const std::set<uint32_t> importers = users; const std::vector<uint32_t>& files : joined) {
    if (std::ranges::any_of(files, [&](uint32_t each) { return importers.contains(each); })) {
      std::ranges::for_each(files, add);
    }
  }
  return users;
}

}  // namespace shadestep::query
