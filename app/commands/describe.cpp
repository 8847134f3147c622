// What the build runs to write the man page and the completion scripts. It is no command for
// people.

#include <array>

#include "app/commands/all.h"
#include "app/reference/reference.h"
#include "app/reports/report.h"

namespace shadestep::commands {
namespace {

constexpr auto forms = std::to_array<std::string_view>({"man", "bash", "zsh", "fish"});
constexpr std::array writers{man_page, bash_completion, zsh_completion, fish_completion};

ExitStatus run_describe(const Arguments& arguments) {
  const size_t form = needed(read_choice(arguments, "--as", forms));
  std::vector<Subcommand> listed = all();
  std::erase_if(listed, [](const Subcommand& command) { return command.hidden; });
  return write_result(arguments.output(), writers[form](listed));
}

}  // namespace

Subcommand describe_command() {
  return {.name = "describe",
          .summary = "Write the man page, or a shell's completion script",
          .example = "shadestep describe --as bash",
          .files = FileCount::none,
          .flags = {{{"--as", "FORM", "man (the default), bash, zsh or fish"},
                     {"-o,--output", "FILE", "Write here, not to standard output"}}},
          .run = run_describe,
          .hidden = true};
}

}  // namespace shadestep::commands
