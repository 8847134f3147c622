// What a command says about itself. Each file in app/commands/ defines `Command <file>_command()`.

#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep {

enum class ExitStatus : uint8_t { success, shader_error, usage, device_error, unsupported };

struct Flag {
  std::string_view name;   // `--entry`, or `-o,--output`. Arguments knows it by its last spelling.
  std::string_view value;  // What the help calls its value. Empty for a switch.
  std::string_view help;
  bool repeatable = false;
  std::span<const std::string_view> choices;  // Values for a shell to offer.

  std::vector<std::string_view> names() const;
};

struct Arguments {
  std::vector<std::string> files;
  std::map<std::string, std::vector<std::string>, std::less<>> flags;

  bool has(std::string_view flag) const { return flags.contains(flag); }
  std::optional<std::string> value(std::string_view flag) const;
  std::vector<std::string> values(std::string_view flag) const;
};

enum class FileCount : uint8_t { none, optional, one, many };

struct Command {
  std::string_view name;  // Empty for the window.
  std::string_view summary;
  std::string_view example;
  FileCount files = FileCount::one;
  std::string_view file_help = "A WGSL shader";
  std::vector<std::vector<Flag>> flags;  // In groups, so that commands can share them.
  ExitStatus (*run)(const Arguments&) = nullptr;
  bool hidden = false;
};

}  // namespace shadestep
