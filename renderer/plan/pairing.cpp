// A partner comes from a second file if one is given, else from the same file if one fits, and is
// generated otherwise.

#include "renderer/plan/pairing.h"

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "compiler/check/check.h"
#include "compiler/reflect/interface.h"
#include "renderer/inputs/feeds.h"
#include "renderer/inputs/naming.h"
#include "renderer/inputs/stages.h"
#include "renderer/inputs/words.h"

namespace shadestep {
namespace {

using namespace guessing;

// Only locations and types go into the text, and none of the user's names.

// An f16 crosses between stages as an f32.
std::string type_text(Type type) {
  const Type scalar = type.scalar().is_float() ? Store::basic(TypeKind::f32) : type.scalar();
  return Store::vector(scalar, type.count()).name();
}

struct OutputColour {
  Meaning meaning;
  std::string_view colour;  // From `v`, a vec3f.
};

// The best first. The last serves for anything else.
constexpr OutputColour showings[] = {
    {Meaning::vertex_color, "v"},
    {Meaning::normal, "0.5 + 0.5 * normalize(v)"},
    {Meaning::uv,
     "vec3f(fract(v.xy), 0.6) * (1 - 0.25 * f32(i32(floor(v.x * 8) + floor(v.y * 8)) & 1))"},
    {Meaning::zero, "0.5 + 0.5 * sin(v * 2 + vec3f(0, 1, 2))"},
};

size_t rank(const Varying& output) {
  const std::optional<Meaning> meaning = attribute_meaning({words_of(output.name)}, output.type);
  size_t place = 0;
  while (place + 1 < std::size(showings) && showings[place].meaning != meaning) {
    ++place;
  }
  return place;
}

// A generated vertex stage only passes its attributes on. So the fragment stage's inputs are
// guessed, shown and set as attributes are, and no binding of the user's is in the way.
std::string vertex_stage_for(const Interface& fragment) {
  std::string members;
  std::string parameters;
  std::string arguments;
  size_t nth = 0;
  for (const Varying& input : fragment.inputs) {
    if (input.location) {
      const std::string type = type_text(input.type);
      members +=
          fmt::format("  @location({}) {}value{}: {},\n", *input.location,
                      input.type.scalar().is_float() ? "" : "@interpolate(flat) ", nth, type);
      parameters += fmt::format("  @location({}) value{}: {},\n", passed_location(nth), nth, type);
      arguments += fmt::format(", value{}", nth++);
    }
  }
  return fmt::format(R"(struct Passed {{
  @builtin(position) position: vec4f,
{}}}

@vertex
fn generated(
  @location({}) position: vec4f,
{}) -> Passed {{
  return Passed(position{});
}}
)",
                     members, clip_position_location, parameters, arguments);
}

// It shows the most telling of the vertex stage's outputs, shaded by each triangle's slope.
std::string fragment_stage_for(const Interface& vertex) {
  const Varying* best = nullptr;
  for (const Varying& output : vertex.outputs) {
    if (output.location && output.type.scalar().is_float() &&
        (best == nullptr || rank(output) < rank(*best))) {
      best = &output;
    }
  }
  constexpr std::string_view as_three[] = {"vec3f(shown)", "vec3f(shown, 0)", "shown", "shown.xyz"};
  const std::string parameter =
      best == nullptr
          ? ""
          : fmt::format(", @location({}) shown: {}", *best->location, type_text(best->type));
  return fmt::format(R"(@fragment
fn generated(@builtin(position) position: vec4f{}) -> @location(0) vec4f {{
  let v = {};
  let away = log(position.w);
  let slope = normalize(vec3f(dpdx(away), dpdy(away), 0.002));
  let light = 0.75 + 0.25 * dot(slope, vec3f(0.5, 0.7, 0.5));
  return vec4f(light * ({}), 1);
}}
)",
                     parameter,
                     best == nullptr ? "position.xyx / 256" : as_three[best->type.count() - 1],
                     showings[best == nullptr ? std::size(showings) - 1 : rank(*best)].colour);
}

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
