#include "renderer/testing/frame_hazards.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/tree/walk.h"
#include "renderer/frame/selection.h"
#include "renderer/hazards/stage_search.h"
#include "renderer/testing/test_run.h"
#include "renderer/trace/recorder.h"

namespace shadestep::testing {
namespace {

// The variables that a stage loads from, as opposed to only storing to.
std::set<std::string_view> variables_loaded(const PlannedStage& stage) {
  const Program& program = stage.shader.program;
  std::set<std::string_view> names;
  for (const Node global : reachable_globals(program, stage.interface.entry)) {
    walk(global, Kind::load, [&](Node node) {
      if (const Node root = node.is(Kind::load) ? root_name(node.child(0)) : Node{}) {
        names.insert(program.name(root));
      }
    });
  }
  return names;
}

std::vector<std::string> guessed_inputs(const PlannedStage& stage, const Inputs& inputs) {
  const auto is_guess = [](const auto& input) { return !input.guess.empty(); };
  const auto is_used = [&](const ResourceInput& input) {
    return input.written_by.empty() &&
           std::ranges::count(stage.interface.resources, input.name, &Resource::name) > 0;
  };
  const std::set<std::string_view> loaded = variables_loaded(stage);
  std::vector<std::string> names;
  for (const auto* list : {&inputs.buffers, &inputs.immediates}) {
    for (const BufferInput& buffer : *list) {
      if (std::ranges::any_of(buffer.fields, is_guess) &&
          (loaded.contains(buffer.name) ? buffer.written_by.empty()
                                        : is_used(buffer) && !buffer.writable())) {
        names.push_back(buffer.name);
      }
    }
  }
  for (const TextureInput& texture : inputs.textures) {
    if (is_guess(texture) && is_used(texture) && !texture.writable()) {
      names.push_back(texture.name);
    }
  }
  for (const InputField& field : inputs.overrides) {
    if (is_guess(field) && std::ranges::any_of(stage.interface.overrides, [&](const auto& each) {
          return each.name == field.path && !each.has_default;
        })) {
      names.push_back(field.path);
    }
  }
  const bool takes_attributes = std::ranges::any_of(
      stage.interface.inputs, [](const Varying& input) { return input.location.has_value(); });
  if (takes_attributes && std::ranges::any_of(inputs.draw->attributes, is_guess)) {
    names.emplace_back("the vertices");
  }
  return names;
}

class HazardSearch {
 public:
  explicit HazardSearch(Project& project) : project_(project) {}

  void search(const PlannedStage& stage, uint32_t call) {
    const Setup& setup = project_.setup();
    const auto hazards = shadestep::hazards::find_hazards(
        {project_.runner(), project_.plan(), *project_.inputs(), stage.stage(), std::nullopt,
         setup.discard, setup.timeout});
    if (!hazards && hazards.failure().kind == FailureKind::unsupported) {
      if (std::ranges::count(all.unsought, hazards.failure().message()) == 0) {
        all.unsought.push_back(hazards.failure().message());
      }
      return;
    }
    if (const std::optional<Failure> failure = hazards ? hazards->fault : hazards.failure()) {
      throw placed(project_, *failure);
    }
    const Source& source = *stage.shader.source;
    for (const auto& hazard : hazards->found) {
      const Place place = source.place(hazard.first.node.span().begin);
      const std::string what =
          fmt::format("{}:{}:{}: {} in `{}`", place.file, place.line, place.column,
                      hazard_name(hazard.kind), source.text(hazard.first.node.span()));
      if (told_.insert(what).second) {
        all.found.push_back(
            {std::string(hazard_name(hazard.kind)), std::string(place.file), place.line,
             fmt::format(
                 "{}, in {} invocation{}{}, such as {}", what, hazard.count,
                 hazard.count == 1 ? "" : "s",
                 project_.is_lone_shader() ? "" : " of " + call_name(*project_.frame(), call),
                 trace::invocation_name(stage.stage(), hazard.first.invocation(stage.stage()))),
             guessed_inputs(stage, *project_.inputs())});
      }
    }
  }

  FrameHazards all;

 private:
  Project& project_;
  std::set<std::string> told_;
};

}  // namespace

FrameHazards find_frame_hazards(Project& project, OtherEntries others) {
  const std::shared_ptr<const Frame> frame = project.frame();
  const bool is_lone = project.is_lone_shader();
  HazardSearch search(project);
  for (uint32_t call = 0; call < (is_lone ? 1 : frame->sources.size()); ++call) {
    if (!frame->sources[call].plan) {
      continue;
    }
    if (const std::optional<Failure> failure = project.select(call)) {
      throw placed(project, *failure);
    }
    for (const PlannedStage& stage : project.plan().stages) {
      if (stage.origin != StageOrigin::generated &&
          (stage.origin != StageOrigin::same_file || others == OtherEntries::search)) {
        search.search(stage, call);
      }
    }
  }
  return std::move(search.all);
}

}  // namespace shadestep::testing
