// What the build runs to write the man page and the completion scripts. It is no command for
// people.

#include <array>

#include "app/command_line.h"
#include "app/flag_values.h"
#include "app/output.h"
#include "app/reference/reference.h"
#include "app/report.h"

namespace shadestep::commands {
namespace {

constexpr auto forms = std::to_array<std::string_view>({"man", "bash", "zsh", "fish"});
constexpr std::array writers{man_page, bash_completion, zsh_completion, fish_completion};

ExitStatus run_describe(const Arguments& arguments) {
  const Outcome<size_t> form = read_choice(arguments, "--as", forms);
  if (!form) {
    return report(form.failure());
  }
  std::vector<Command> listed = all_commands();
  std::erase_if(listed, [](const Command& command) { return command.hidden; });
  return write_result(arguments, writers[*form](listed));
}

}  // namespace

Command describe_command() {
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
