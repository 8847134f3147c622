// `shadestep calls`: the draws, dispatches, copies and clears of a frame. Nothing runs, but the
// device is asked which calls of a captured frame it can replay.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "app/flags/command_line.h"
#include "app/flags/opening.h"
#include "app/flags/scene_flags.h"
#include "app/reports/json.h"
#include "renderer/frame/selection.h"
#include "renderer/replay/host_bytes.h"
#include "renderer/scene/recorded_frame.h"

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

// The headings of the groups that a call enters.
std::string headings(std::span<const std::string> before, std::span<const std::string> now) {
  std::string text;
  for (auto depth = static_cast<size_t>(std::ranges::mismatch(before, now).in2 - now.begin());
       depth < now.size(); ++depth) {
    text += fmt::format("{:{}}{}:\n", "", 6 + 2 * depth, now[depth]);
  }
  return text;
}

// What a recording says of the whole frame.
std::string describe_recorded(const RecordedFrame& recorded, const Frame& frame, Json& json) {
  std::string text;
  if (const std::optional<CaptureOrigin>& capture = recorded.capture) {
    json["capture"] = {{"page", capture->page},
                       {"browser", capture->browser},
                       {"frame", number_or_null(capture->frame)}};
    text += fmt::format("captured from {}{}\n", capture->page.empty() ? "a page" : capture->page,
                        capture->browser.empty() ? "" : " in " + capture->browser);
  }
  std::vector<std::string> canvases;
  canvases.reserve(recorded.canvases.size());
  for (const uint32_t canvas : recorded.canvases) {
    canvases.push_back(frame.texture_names[canvas]);
  }
  json.update({{"canvases", canvases}, {"omitted", recorded.omitted}});
  if (canvases.size() > 1) {
    text += fmt::format("canvases, for --show: {}\n", fmt::join(canvases, ", "));
  }
  for (const std::string& sentence : recorded.omitted) {
    text += fmt::format("not captured: {}\n", sentence);
  }
  return text;
}

LeftOut try_every_call(Project& project) {
  std::vector<uint32_t> all(project.frame()->sources.size());
  std::iota(all.begin(), all.end(), 0);
  if (const std::optional<Failure> failure = project.try_calls(all)) {
    warn("it is not known which calls can be replayed: " + failure->message());
  }
  return project.left_out();
}

ExitStatus list_calls(const Arguments& arguments) {
  Project project;
  if (const ExitStatus status =
          open_project(arguments, project, nullptr, Opening::whole_frame).status;
      status != ExitStatus::success) {
    return status;
  }
  const Frame& frame = *project.frame();
  const Shared<FrameScene>& scene = project.setup().scene.frame;
  const bool is_recorded = scene && scene->recorded;
  const LeftOut left_out = try_every_call(project);
  Json json{{"calls", Json::array()}};
  std::string text = is_recorded ? describe_recorded(*scene->recorded, frame, json) : "";
  std::map<uint32_t, std::vector<replay::ByteWarning>> warnings;
  if (is_recorded) {
    warnings = replay::check_host_bytes(frame);
  }
  CallNotes notes;
  for (uint32_t index = 0; index < frame.sources.size(); ++index) {
    const std::string_view kind = kind_name(frame.job.calls[index]);
    const CallSource& source = frame.sources[index];
    const auto [entries, reads, writes] = describe_call(frame, index);
    const CallNotes before =
        std::exchange(notes, is_recorded ? notes_of(*scene, source.choice) : CallNotes{});
    Json row{{"index", index},           {"kind", kind},
             {"label", source.label},    {"entries", entries},
             {"reads", reads},           {"writes", writes},
             {"group", notes.group},     {"omitted", notes.omitted},
             {"markers", notes.markers}, {"bind_groups", notes.bind_groups},
             {"refused", notes.refused}};
    const size_t indent = 2 * notes.group.size();
    text += headings(before.group, notes.group);
    for (const std::string& marker : notes.markers) {
      text += fmt::format("{:{}}marker: {}\n", "", indent + 6, marker);
    }
    text += fmt::format("{:>4}  {:{}}{:<9} {:<24} -> {}\n", index, "", indent, kind, source.label,
                        fmt::join(writes, ", "));
    const auto remark = [&](std::string_view what, const std::string& sentence) {
      text += fmt::format("{:{}}{}: {}\n", "", indent + 8, what, sentence);
    };
    for (const std::string& sentence : notes.omitted) {
      remark(notes.refused ? "refused" : "not captured", sentence);
    }
    if (const auto why = left_out.find(source.choice); why != left_out.end()) {
      row["not_replayed"] = why->second;
      remark("cannot be replayed", why->second);
    }
    for (const replay::ByteWarning& warning : warnings[index]) {
      row["warnings"].push_back(warning.text);
      remark("warning", warning.text);
    }
    json["calls"].push_back(std::move(row));
  }
  return write_report(arguments.has("--json") ? json_line(json) : text);
}

}  // namespace

Subcommand calls_command() {
  return {.name = "calls",
          .summary = "List the draws, dispatches, copies and clears of a frame",
          .example = "shadestep calls shadows.scene.toml",
          .flags = {{json_flag()}, shader_flags(), scene_flags(), device_flags()},
          .run = list_calls};
}

}  // namespace shadestep::commands
