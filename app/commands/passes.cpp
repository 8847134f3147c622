// `shadestep passes`: what each pass says about itself. docs/passes.md is its --markdown output.

#include <fmt/format.h>

#include <algorithm>

#include "app/flags/command_line.h"
#include "app/reports/report.h"
#include "assets/assets.h"
#include "compiler/pipeline/pipeline.h"

namespace shadestep::commands {
namespace {

constexpr std::string_view introduction = R"(# Passes

<!-- Do not edit. Written from the passes' descriptors by: shadestep passes --markdown -o docs/passes.md -->

Passes run in this order, each on the targets listed. One that *preserves* must leave the output as it
is. One that *restores* makes [its target](targets.md) behave as WGSL says, so the output may change
there. `--skip PASS` leaves a pass out, unless a later one needs it, and `--with PASS` adds one that
the target lacks, with any that it needs. Two run on no target until they are added.

| pass | targets | output | does |
| --- | --- | --- | --- |
)";

std::string needs_of(const Pass& pass) {
  std::vector<std::string> links;
  for (const PipelineEntry& other : all_passes()) {
    if (std::ranges::find_first_of(other.pass.removes, pass.needs_absent) !=
        other.pass.removes.end()) {
      links.push_back(fmt::format("[{0}](#{0})", other.pass.name));
    }
  }
  return links.empty() ? "" : fmt::format(" It needs {}.", fmt::join(links, ", "));
}

std::string as_markdown() {
  std::string table(introduction);
  std::string sections;
  for (const PipelineEntry& entry : all_passes()) {
    const Pass& pass = entry.pass;
    std::string summary;
    for (const char each : pass.summary) {
      summary += each == '|' ? "\\|" : std::string(1, each);
    }
    table += fmt::format("| [{0}](#{0}) | {1} | {2} | {3} |\n", pass.name, entry.target_names(),
                         pass.effect == Effect::restores ? "restores" : "preserves", summary);
    sections += fmt::format(
        "\n## {}\n\n{}\n\nIt acts on {}.{}\n\n```wgsl\n// Before\n{}\n\n// After\n{}\n```\n",
        pass.name, pass.explanation, pass.trigger, needs_of(pass), pass.example_before,
        pass.example_after);
  }
  return table + sections;
}

std::string as_text() {
  std::string text;
  for (const PipelineEntry& entry : all_passes()) {
    text +=
        fmt::format("{:<30}{:<14}{}\n", entry.pass.name, entry.target_names(), entry.pass.summary);
  }
  return text;
}

ExitStatus run_passes(const Arguments& arguments) {
  if (arguments.has("--example")) {
    return write_result(arguments.output(), asset("passes/divide_to_multiply.py"));
  }
  return write_result(arguments.output(), arguments.has("--markdown") ? as_markdown() : as_text());
}

}  // namespace

Subcommand passes_command() {
  return {.name = "passes",
          .summary = "List the passes, in order, with their targets",
          .example = "shadestep passes --markdown -o passes.md",
          .files = FileCount::none,
          .flags = {{{"--markdown", "", "Describe each in full, with an example"},
                     {"--example", "", "Write a pass in Python, to start your own from"},
                     {"-o,--output", "FILE", "Where to write it (default standard output)"}}},
          .run = run_passes};
}

}  // namespace shadestep::commands
