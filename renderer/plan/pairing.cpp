// A partner comes from a second file if one is given, else from the same file if one fits, and is
// generated otherwise.

#include "renderer/plan/pairing.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "compiler/check/check.h"
#include "compiler/reflect/interface.h"
#include "renderer/inputs/feeds.h"
#include "renderer/inputs/stages.h"
#include "renderer/inputs/words.h"
#include "renderer/plan/partner_text.h"

namespace shadestep {
namespace {

using namespace guessing;

PlannedStage stage_of(const Shader& shader, Function entry, StageOrigin origin) {
  return {shader, origin, reflect(shader.program, entry), {}};
}

// Why the two cannot make one pipeline, or nothing.
std::string mismatch(const Interface& vertex, const Interface& fragment) {
  for (const Varying& input : fragment.inputs) {
    const auto output = std::ranges::find(vertex.outputs, input.location, &Varying::location);
    if (input.location && (output == vertex.outputs.end() || output->type != input.type)) {
      return fmt::format("'{}' takes a {} at @location({}), which '{}' does not give",
                         fragment.name, input.type.name(), *input.location, vertex.name);
    }
  }
  for (const Resource& mine : vertex.resources) {
    for (const Resource& theirs : fragment.resources) {
      const bool alike = mine.space == theirs.space &&
                         (!mine.type.is_handle() || mine.type.name() == theirs.type.name());
      if (mine.point == theirs.point && !alike) {
        return fmt::format("'{}' and '{}' are both at @group({}) @binding({})", mine.name,
                           theirs.name, mine.point.group, mine.point.binding);
      }
    }
  }
  return "";
}

// `vs_cube` goes with `fs_cube` before `fs_cube_array`, and a partner with outputs before one with
// none.
int affinity(const Interface& chosen, const Interface& partner) {
  const Words wanted = words_of(chosen.name);
  int score = partner.outputs.empty() ? -100 : 0;
  for (const std::string& word : words_of(partner.name)) {
    score += std::ranges::count(wanted, word) != 0 ? 2 : -1;
  }
  return score;
}

PlannedStage generate_partner(const Interface& chosen) {
  const bool needs_vertex = chosen.stage == Stage::fragment;
  const auto source = std::make_shared<const Source>(
      "generated", needs_vertex ? vertex_stage_for(chosen) : fragment_stage_for(chosen));
  const Checked checked = check(*source);
  if (!checked.valid) {
    throw Failure(FailureKind::internal,
                  "the generated stage has an error: " + checked.diagnostics.front().message);
  }
  return stage_of({source, checked.program}, checked.program.entry_points().front(),
                  StageOrigin::generated);
}

std::vector<PlannedStage> candidates(const Shader& shader, Stage stage, StageOrigin origin,
                                     const std::optional<std::string>& name) {
  std::vector<PlannedStage> found;
  for (const Function entry : shader.program.entry_points()) {
    if (entry.stage() == stage && (!name || shader.program.name(entry) == *name)) {
      found.push_back(stage_of(shader, entry, origin));
    }
  }
  if (found.empty() && (name || origin == StageOrigin::second_file)) {
    throw Failure(FailureKind::usage,
                  fmt::format("{} has no {} entry point{}", shader.source->files().back().name,
                              spelling(stage), name ? fmt::format(" named '{}'", *name) : ""));
  }
  return found;
}

std::vector<PlannedStage> draw_candidates(const PlanRequest& request, const Partners& partners,
                                          Stage stage) {
  const std::optional<Shader>& file =
      stage == Stage::vertex ? request.vertex_file : request.fragment_file;
  return candidates(file.value_or(request.shader), stage,
                    file ? StageOrigin::second_file : StageOrigin::same_file,
                    stage == Stage::vertex ? partners.vertex : partners.fragment);
}

PlannedStage draw_partner(const PlanRequest& request, const Partners& partners,
                          const Interface& chosen) {
  const Stage stage = chosen.stage == Stage::vertex ? Stage::fragment : Stage::vertex;
  const std::optional<std::string>& name =
      stage == Stage::vertex ? partners.vertex : partners.fragment;
  if (name == "") {
    return generate_partner(chosen);
  }
  std::vector<PlannedStage> found = draw_candidates(request, partners, stage);
  std::ranges::stable_sort(found, std::greater{}, [&](const PlannedStage& each) {
    return affinity(chosen, each.interface);
  });
  const auto why_not = [&](const PlannedStage& partner) {
    return stage == Stage::vertex ? mismatch(partner.interface, chosen)
                                  : mismatch(chosen, partner.interface);
  };
  for (const PlannedStage& partner : found) {
    if (why_not(partner).empty()) {
      return partner;
    }
  }
  if (!found.empty() && (name || found[0].origin == StageOrigin::second_file)) {
    throw Failure(FailureKind::usage, "the two stages do not fit: " + why_not(found[0]));
  }
  return generate_partner(chosen);
}

void add_compute(const PlanRequest& request, const Partners& partners,
                 std::vector<PlannedStage>& stages) {
  if (partners.compute == "") {
    return;
  }
  for (const PlannedStage& compute :
       candidates(request.shader, Stage::compute, StageOrigin::same_file, partners.compute)) {
    if (partners.compute || std::ranges::any_of(stages, [&](const PlannedStage& stage) {
          return feeds(compute.interface, stage.interface);
        })) {
      stages.push_back(compute);
      return;
    }
  }
}

// The draw that follows a chosen compute entry starts from whichever stage is asked for.
std::optional<PlannedStage> first_of_draw(const PlanRequest& request, const Partners& partners) {
  if (request.fragment_file || !partners.fragment.value_or("").empty()) {
    return draw_candidates(request, partners, Stage::fragment).front();
  }
  if (request.vertex_file || !partners.vertex.value_or("").empty()) {
    return draw_candidates(request, partners, Stage::vertex).front();
  }
  return std::nullopt;
}

}  // namespace

Outcome<std::vector<PlannedStage>> choose_stages(const PlanRequest& request,
                                                 const Partners& partners) {
  const Outcome<Function> entry = choose_entry(request.shader.program, request.options.entry);
  if (!entry) {
    return entry.failure();
  }
  std::vector<PlannedStage> stages{stage_of(request.shader, *entry, StageOrigin::chosen)};
  try {
    if (stages[0].stage() != Stage::compute) {
      stages.push_back(draw_partner(request, partners, stages[0].interface));
      add_compute(request, partners, stages);
    } else if (const std::optional<PlannedStage> first = first_of_draw(request, partners)) {
      stages.push_back(*first);
      stages.push_back(draw_partner(request, partners, first->interface));
    }
  } catch (const Failure& failure) {
    return failure;
  }
  std::ranges::sort(stages, {}, [](const PlannedStage& stage) {
    return std::pair(stage.stage() != Stage::compute, stage.stage());
  });
  return stages;
}

}  // namespace shadestep
