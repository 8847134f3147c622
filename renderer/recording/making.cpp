#include "renderer/recording/making.h"

#include <algorithm>
#include <set>

#include "compiler/link/link.h"
#include "compiler/pipeline/own_pass.h"
#include "renderer/data/reading.h"
#include "renderer/frame/building.h"
#include "renderer/job/resource_setting.h"
#include "renderer/recording/stage_naming.h"
#include "renderer/scene/stage_overrides.h"

namespace shadestep {
namespace {

// That of a captured call whose shader cannot be compiled here, and so goes in as it came.
const CallChoice* unplanned_choice(const FrameRun& run, const CallSource& source) {
  const CallChoice* choice = run.scene.frame ? &run.scene.frame->calls->at(source.choice) : nullptr;
  return choice != nullptr && run.scene.texts.contains(choice->file) ? choice : nullptr;
}

CallChoice recorded_choice(const FrameRun& run, const RecordedFrame& recorded, uint32_t call,
                           RecordedSources& sources) {
  const CallSource& source = run.frame.sources[call];
  const bool draws = std::holds_alternative<Draw>(recorded.job.calls[call]);
  CallChoice choice{.label = source.label, .recorded = call};
  if (source.plan) {
    name_stages(choice, *source.plan, draws, sources);
  } else if (const CallChoice* given = unplanned_choice(run, source)) {
    choice.scene = given->scene;
    choice.file = given->file;
    Partners& partners = choice.scene.partners;
    for (std::string* file : {&choice.file, &partners.vertex_file, &partners.fragment_file}) {
      *file = file->empty() ? "" : sources.name_of(*file, *run.scene.texts.at(*file));
    }
  } else {
    name_transfer(choice, recorded);
  }
  return choice;
}

// The scene's frame, or a toy's. None for a lone shader.
std::optional<FrameScene> described_frame(const FrameRun& run) {
  if (run.scene.frame) {
    return *run.scene.frame;
  }
  const auto planned = std::ranges::find_if(
      run.frame.sources, [](const CallSource& source) { return source.plan != nullptr; });
  return planned == run.frame.sources.end()
             ? std::nullopt
             : frame_of_toy(planned->plan->chosen().shader, run.scene);
}

void take_selected(Recording& recording, const FrameRun& run, const Plan& plan) {
  LoweringOptions& options = recording.options;
  options = without_own_passes(plan.chosen().lowering.options);
  size_t index = run.step.value_or(plan.last_pass());
  while (plan.steps[index].is_own()) {
    index = *plan.steps[index].previous_run;
  }
  const Step& step = plan.steps[index];
  options.until = step.way_to_run ? step.way_to_run->name : "";
  for (const PlannedStage& stage : plan.stages) {
    const std::map<std::string, double>& overrides = stage.lowering.options.overrides;
    options.overrides.insert(overrides.begin(), overrides.end());
  }
  std::erase_if(options.overrides, [&](const auto& each) {
    return run.scene.overrides.contains(stage_key(Stage::vertex, each.first)) ||
           run.scene.overrides.contains(stage_key(Stage::fragment, each.first));
  });
  recording.selection.step = step.name;
  if (const auto& linked = plan.chosen().shader.linked; linked && linked->wgsl) {
    recording.link = {run.scene.link_options(), *linked->wgsl, RecordedLink::checksum_of(*linked),
                      static_cast<uint32_t>(linked->files.size())};
  }
}

// Where the lines start that read the same as `wanted`.
std::vector<uint32_t> lines_like(const Source& source, std::string_view wanted) {
  std::vector<uint32_t> starts;
  const std::string& text = source.text();
  for (size_t at = text.find(wanted); at != std::string::npos; at = text.find(wanted, at + 1)) {
    const Span line = source.line_at(static_cast<uint32_t>(at));
    if (reading::without_ends(source.text(line)) == wanted) {
      starts.push_back(line.begin);
    }
    at = std::max<size_t>(at, line.end);
  }
  return starts;
}

}  // namespace

std::vector<Look> looks_to_record(const Frame& frame) {
  std::set<Version> versions;
  const auto end = static_cast<uint32_t>(frame.job.calls.size());
  std::set<ResourceId> used;
  std::set<ResourceId> replaced_first;
  for (const JobCall& call : frame.job.calls) {
    for (const auto [resource, use] : uses_of(call, frame.job)) {
      if (used.insert(resource).second && use == Use::replace) {
        replaced_first.insert(resource);
      }
      if (use != Use::read) {
        versions.insert({resource, end});
      }
    }
  }
  for (const auto& [from, to] : frame.carried) {
    if (frame.lasts && !replaced_first.contains(to)) {
      versions.insert({to, 0});
    }
  }
  std::vector<Look> looks;
  looks.reserve(versions.size());
  for (const Version& version : versions) {
    looks.push_back({version});
  }
  return looks;
}

Recording make_recording(const FrameRun& run) {
  const Frame& frame = run.frame;
  Recording recording;
  recording.device = run.device;
  recording.discard = run.discard;
  recording.selection.call = run.call;
  recording.options.target = run.scene.target.value_or(Target::vulkan);
  if (run.call && frame.sources[*run.call].plan) {
    take_selected(recording, run, *frame.sources[*run.call].plan);
  }

  RecordedFrame recorded{frame.job, frame.buffer_names, frame.texture_names, frame.carried};
  const std::vector<Look> looks = looks_to_record(frame);
  for (size_t i = 0; i < looks.size(); ++i) {
    const auto [resource, after] = looks[i].version;
    if (after > 0) {
      recording.results[resource] = run.seen[i];
    } else {
      set_contents(recorded.job, resource, run.seen[i]);
    }
  }

  const std::optional<FrameScene> described = described_frame(run);
  RecordedSources sources;
  std::vector<CallChoice> calls;
  for (uint32_t i = 0; i < frame.job.calls.size(); ++i) {
    calls.push_back(recorded_choice(run, recorded, i, sources));
    calls.back().once = described && described->calls->at(frame.sources[i].choice).once;
    recorded.notes.push_back(described ? notes_of(*described, frame.sources[i].choice)
                                       : CallNotes{});
  }
  if (described && described->recorded) {
    recorded.omitted = described->recorded->omitted;
    recorded.canvases = described->recorded->canvases;
    recorded.alpha_modes = described->recorded->alpha_modes;
    recorded.capture = described->recorded->capture;
  }
  if (recorded.capture) {
    recorded.capture->edited = true;
  }
  FrameScene& scene = recording.frame;
  scene.shared.texts = std::move(sources.texts);
  scene.shared.loop_budget = run.scene.loop_budget;
  scene.shared.each_frame = frame.lasts;
  scene.picture = frame.picture ? frame.texture_names[*frame.picture] : "";
  scene.calls = share(std::move(calls));
  scene.recorded = share(std::move(recorded));
  return recording;
}

std::optional<uint32_t> recorded_call_for(const Recording& recording, const Frame& frame,
                                          uint32_t call) {
  const std::string& label = frame.sources[call].label;
  auto earlier =
      std::ranges::count(std::span(frame.sources).first(call), label, &CallSource::label);
  for (const CallChoice& choice : *recording.frame.calls) {
    if (choice.label == label && earlier-- == 0) {
      return choice.recorded;
    }
  }
  return std::nullopt;
}

// Linking keeps no map of lines, so the line is found by its text, where that is beyond doubt.
std::optional<uint32_t> recorded_line(const Shader& shader, uint32_t offset) {
  const Source& source = *shader.source;
  const Source recorded("", recorded_text(shader));
  if (recorded.text() == source.text()) {
    return recorded.place(offset).line;
  }
  const std::string_view wanted = reading::without_ends(source.text(source.line_at(offset)));
  if (wanted.empty() || lines_like(source, wanted).size() != 1) {
    return std::nullopt;
  }
  const std::vector<uint32_t> found = lines_like(recorded, wanted);
  return found.size() == 1 ? std::optional(recorded.place(found[0]).line) : std::nullopt;
}

}  // namespace shadestep
