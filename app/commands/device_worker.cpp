// What the runner starts as its child. It is no command for people.

#include "app/flags/command_line.h"
#include "app/reports/report.h"
#include "renderer/isolation/worker.h"

namespace shadestep::commands {
namespace {

ExitStatus serve(const Arguments& /*arguments*/) {
  isolation::serve_parent();
  return report(Failure(FailureKind::usage, "only Shadestep itself starts this command"));
}

}  // namespace

Subcommand device_worker_command() {
  return {.name = isolation::worker_command_name,
          .summary = "Runs shaders for another Shadestep process",
          .files = FileCount::none,
          .run = serve,
          .hidden = true};
}

}  // namespace shadestep::commands
