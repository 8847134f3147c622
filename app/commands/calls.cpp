// `shadestep calls`: the draws, dispatches, copies and clears of a frame. Nothing runs.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/flags/command_line.h"
#include "app/flags/opening.h"
#include "app/flags/scene_flags.h"
#include "app/reports/json.h"
#include "renderer/frame/selection.h"

namespace shadestep::commands {
namespace {

struct CallLine {
  std::vector<std::string> entries;
  std::vector<std::string> reads;
  std::vector<std::string> writes;
};

CallLine describe_call(const Frame& frame, uint32_t index) {
  const JobCall& call = frame.job.calls[index];
  CallLine line;
  if (const auto& plan = frame.sources[index].plan) {
    for (const PlannedStage& stage : plan->stages) {
      if (stage.origin != StageOrigin::generated && runs_stage(call, stage)) {
        line.entries.push_back(stage.interface.name);
      }
    }
  }
  for (const auto& [resource, use] : uses_of(call, frame.job)) {
    if (resource.kind != ResourceKind::sampler) {
      (use == Use::read ? line.reads : line.writes).push_back(frame.name_of(resource));
    }
  }
  return line;
}

ExitStatus list_calls(const Arguments& arguments) {
  Project project;
  if (const ExitStatus status = open_project(arguments, project).status;
      status != ExitStatus::success) {
    return status;
  }
  const Frame& frame = *project.frame();
  Json calls = Json::array();
  std::string text;
  for (uint32_t index = 0; index < frame.sources.size(); ++index) {
    const std::string_view kind = kind_name(frame.job.calls[index]);
    const std::string& label = frame.sources[index].label;
    const auto [entries, reads, writes] = describe_call(frame, index);
    calls.push_back({{"index", index},
                     {"kind", kind},
                     {"label", label},
                     {"entries", entries},
                     {"reads", reads},
                     {"writes", writes}});
    text += fmt::format("{:>4}  {:<9} {:<24} -> {}\n", index, kind, label, fmt::join(writes, ", "));
  }
  return write_report(arguments.has("--json") ? json_line(Json{{"calls", calls}}) : text);
}

}  // namespace

Subcommand calls_command() {
  return {.name = "calls",
          .summary = "List the draws, dispatches, copies and clears of a frame",
          .example = "shadestep calls shadows.scene.toml",
          .flags = {{json_flag()}, shader_flags(), scene_flags()},
          .run = list_calls};
}

}  // namespace shadestep::commands
