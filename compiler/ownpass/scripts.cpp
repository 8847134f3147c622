#include "compiler/ownpass/scripts.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "compiler/system/filter.h"
#include "compiler/system/process.h"
#include "compiler/system/tethered.h"

namespace shadestep {
namespace {

struct ScriptKind {
  std::string_view ending;
  std::string_view interpreter;  // Empty for a source that the command has to build or run.
};

constexpr auto script_kinds = std::to_array<ScriptKind>({{".py", "python3"},
                                                         {".sh", "sh"},
                                                         {".js", "node"},
                                                         {".mjs", "node"},
                                                         {".cjs", "node"},
                                                         {".pl", "perl"},
                                                         {".rb", "ruby"},
                                                         {".lua", "lua"},
                                                         {".awk", "awk -f"},
                                                         {".sed", "sed -f"},
                                                         {".ts"},
                                                         {".c"},
                                                         {".cc"},
                                                         {".cpp"},
                                                         {".rs"},
                                                         {".go"},
                                                         {".hs"},
                                                         {".ml"},
                                                         {".java"},
                                                         {".jar"}});

const ScriptKind* kind_of_script(std::string_view path) {
  const auto found = std::ranges::find_if(
      script_kinds, [&](const ScriptKind& kind) { return path.ends_with(kind.ending); });
  return found == script_kinds.end() ? nullptr : &*found;
}

bool is_plain_file(const std::string& path) {
  std::error_code absent;
  return std::filesystem::is_regular_file(path, absent);
}

// Or as much of it as a kernel reads.
std::string first_line_of(const std::string& path) {
  std::array<char, 256> line{};
  if (is_plain_file(path)) {
    std::ifstream(path, std::ios::binary).get(line.data(), line.size());
  }
  return line.data();
}

// A folder from a memory stick or from Windows may have every file executable, and CRLF line ends.
bool starts_by_itself(const std::string& path) {
  const std::string line = first_line_of(path);
  return system::is_executable(path) &&
         (line.starts_with("\177ELF") || (line.starts_with("#!") && !line.ends_with('\r')));
}

struct CommandWord {
  enum class Place : uint8_t { program, argument, written };

  std::string text;
  Place place = Place::program;
};

// As far as quotes, operators and `~/` go. Variables and patterns stay as they are.
std::vector<CommandWord> words_of_command(std::string_view command) {
  using enum CommandWord::Place;
  std::vector<CommandWord> words(1);
  const auto end_word = [&] {
    if (const CommandWord& last = words.back(); !last.text.empty()) {
      const bool is_assignment = last.place == program && last.text.find('=') < last.text.find('/');
      words.push_back({.place = is_assignment ? program : argument});
    }
  };
  char quote = 0;
  for (size_t i = 0; i < command.size(); ++i) {
    const char letter = command[i];
    if (letter == '\\' && quote != '\'' && i + 1 < command.size()) {
      words.back().text += command[++i];
    } else if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else if (quote == 0 && std::string_view(" \t<>\n|&;()").find(letter) != std::string::npos) {
      end_word();
      if (letter != ' ' && letter != '\t' && letter != '<') {
        words.back().place = letter == '>' ? written : program;
      }
    } else if (quote == 0 && words.back().text.empty() && command.substr(i).starts_with("~/")) {
      words.back().text = system::environment_variable("HOME").value_or("");
    } else {
      words.back().text += letter;
    }
  }
  return words;
}

}  // namespace

std::optional<std::string> command_for_script(const std::string& path) {
  const ScriptKind* kind = kind_of_script(path);
  if (!is_plain_file(path) || (kind == nullptr && path.find('/') == std::string::npos)) {
    return std::nullopt;
  }
  std::string word = system::shell_word(path.starts_with('/') ? path : "./" + path);
  if (starts_by_itself(path)) {
    return word;
  }
  return kind != nullptr && !kind->interpreter.empty()
             ? std::optional(std::string(kind->interpreter) + " " + word)
             : std::nullopt;
}

std::vector<std::string> scripts_of(const std::string& command) {
  if (command_for_script(command)) {
    return {command};
  }
  std::vector<std::string> scripts;
  // As in `cc pass.c -o pass && ./pass`.
  std::vector<std::filesystem::path> named;
  for (const auto& [text, place] : words_of_command(command)) {
    const std::filesystem::path path = std::filesystem::path(text).lexically_normal();
    const bool is_script = kind_of_script(text) != nullptr || first_line_of(text).starts_with("#!");
    const bool is_program =
        place == CommandWord::Place::program && text.find('/') != std::string::npos;
    if (place != CommandWord::Place::written && (is_script || is_program) &&
        std::ranges::count(named, path) == 0) {
      scripts.push_back(text);
    }
    named.push_back(path);
  }
  return scripts;
}

}  // namespace shadestep
