#include "renderer/frame/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/source/suggestion.h"
#include "renderer/frame/resource_names.h"
#include "renderer/inputs/textures.h"
#include "renderer/plan/binding.h"
#include "renderer/plan/run.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/recorded_frame.h"

namespace shadestep::building {
namespace {

using namespace guessing;

// An entry point called `main` says less than its file's name.
std::string label_for(const CallChoice& choice, const Plan* plan) {
  if (!choice.label.empty()) {
    return choice.label;
  }
  if (choice.copy && choice.to) {
    return fmt::format("{} to {}", choice.copy->resource, choice.to->resource);
  }
  if (choice.clear) {
    return "clear " + choice.clear->resource;
  }
  const std::string entry = plan != nullptr              ? plan->chosen().interface.name
                            : choice.scene.entry.empty() ? "call"
                                                         : choice.scene.entry;
  const std::string stem =
      entry == "main" ? std::filesystem::path(choice.file).stem().string() : "";
  return stem.empty() ? entry : stem;
}

// As in the inputs, two variables at one binding are one, with the larger type.
void list_variables(CallOutline& call) {
  for (const PlannedStage& stage : call.plan->stages) {
    for (const Resource& resource : stage.interface.resources) {
      const BindingKind kind = binding_kind(resource);
      auto same = std::ranges::find(call.variables, resource.point,
                                    [](const BoundVariable& old) { return old.resource->point; });
      if (same == call.variables.end()) {
        same = call.variables.insert(same, {&resource, kind});
      }
      same->resource =
          resource.type.size() > same->resource->type.size() ? &resource : same->resource;
      same->kind = std::max(same->kind, kind);
      same->names.push_back(resource.name);
    }
  }
}

// A variable that is declared but not used, as happens during an edit, needs no wire.
void wire_as_chosen(CallOutline& call) {
  for (const auto& [key, wire] : call.choice->bind) {
    std::vector<std::string_view> known;
    bool fits = std::ranges::any_of(call.plan->stages, [&key = key](const PlannedStage& stage) {
      return key.find(':') != std::string::npos || stage.shader.program.find_global(key);
    });
    for (BoundVariable& variable : call.variables) {
      known.push_back(variable.names[0]);
      if (std::ranges::count(variable.names, key) == 0 &&
          key != binding_key(variable.resource->point)) {
        continue;
      }
      if (variable.kind == BindingKind::sampler) {
        call.fail("bind." + key, "a sampler is not wired; its state goes under [samplers]");
      }
      variable.wire = wire;
      fits = true;
    }
    if (!fits) {
      call.fail("bind." + key, "the shader has no such variable" + nearest_of(key, known));
    }
  }
}

void wire_colors(CallOutline& call, const FrameScene& scene) {
  const std::vector<const Varying*> outputs = color_outputs(*call.plan);
  const std::optional<std::vector<TargetWire>>& chosen = call.choice->colors;
  for (uint32_t location = 0; chosen && location < chosen->size(); ++location) {
    const TargetWire& wire = (*chosen)[location];
    const auto output = std::ranges::find(outputs, location, &Varying::location);
    if (!wire.resource.empty() && output == outputs.end()) {
      call.fail("colors", fmt::format("the fragment stage has no output at @location({}) for '{}'",
                                      location, wire.resource));
    }
    if (!wire.resource.empty()) {
      call.colors.push_back({*output, wire});
    }
  }
  const bool only_depth = call.plan->find(Stage::fragment)->origin == StageOrigin::generated &&
                          call.choice->depth && !call.choice->depth->resource.empty();
  for (size_t i = 0; !chosen && !only_depth && i < outputs.size(); ++i) {
    const std::string first(scene.recorded && !scene.picture.empty() ? scene.picture : usual_color);
    call.colors.push_back(
        {outputs[i], {{i == 0 ? first : color_name(*call.plan, *outputs[i]->location)}}});
  }
}

void outline_shader(CallOutline& call, const FrameScene& scene, const Shared<FrameScene>& shared) {
  call.scene = scene_of_call(shared, call.index);
  call.scene.frame = {};
  call.scene.call = 0;
  if (call.draws() && call.plan->find(Stage::compute) != nullptr) {
    call.fail("", "a call is one draw or one dispatch; give the other stages a call of their own");
  }
  list_variables(call);
  wire_as_chosen(call);
  if (!call.draws()) {
    if (call.choice->colors || call.choice->depth || call.scene.indices) {
      call.fail(call.choice->colors  ? "colors"
                : call.choice->depth ? "depth"
                                     : "indices",
                fmt::format("only a draw has this, and '{}' is a compute entry point",
                            call.plan->chosen().interface.name));
    }
    return;
  }
  wire_colors(call, scene);
  call.samples = call.scene.draw.samples;
  if (call.choice->depth && !call.choice->depth->resource.empty()) {
    call.depth = call.choice->depth;
  } else if (call.choice->depth && call.colors.empty()) {
    call.fail("depth", "the draw has neither a colour nor a depth target");
  }
}

bool binds(const CallOutline& call, std::string_view name) {
  return std::ranges::any_of(call.variables, [&](const BoundVariable& variable) {
    return variable.wire.resource.empty() ? std::ranges::count(variable.names, name) != 0
                                          : variable.wire.resource == name;
  });
}

// Each colour target has a depth of its own. The one called `depth` goes with the picture, unless
// the picture is made from it: then it goes with the first other target.
void wire_usual_depths(std::vector<CallOutline>& calls) {
  std::vector<std::pair<CallOutline*, std::string>> open;
  for (CallOutline& call : calls) {
    if (call.draws() && !call.choice->recorded && !call.choice->depth) {
      const Wire* color = call.colors.empty() ? nullptr : &call.colors[0].wire;
      const uint32_t level = color != nullptr ? color->view.first_level : 0;
      open.emplace_back(&call, color == nullptr ? ""
                               : level == 0     ? color->resource
                                                : fmt::format("{}.{}", color->resource, level));
    }
  }
  const auto may_own = [&](const std::string& color) {
    return std::ranges::count(open, color, [](const auto& draw) { return draw.second; }) != 0 &&
           std::ranges::none_of(open, [&](const auto& draw) {
             return draw.second == color && binds(*draw.first, usual_depth);
           });
  };
  std::string owner(usual_color);
  for (size_t i = 0; !may_own(owner) && i < open.size(); ++i) {
    owner = open[i].second;
  }
  const bool owned = may_own(owner);
  for (const auto& [call, color] : open) {
    call->depth = TargetWire{{color.empty() || (owned && color == owner)
                                  ? std::string(usual_depth)
                                  : fmt::format("{}.{}", color, usual_depth)}};
  }
}

uint32_t samples_asked_of(const NamedResource& target, const Scene& shared) {
  constexpr uint32_t usual_samples = 4;
  const auto declared = shared.textures.find(target.name);
  uint32_t samples = declared != shared.textures.end() ? declared->second.samples.value_or(1) : 1;
  bool needs_several = false;
  for (const Mention& mention : target.mentions) {
    if (mention.role == MentionRole::color || mention.role == MentionRole::depth) {
      samples = std::max(samples, mention.call->samples);
    }
    needs_several |= mention.role == MentionRole::variable && is_multisampled(mention.type);
  }
  return samples == 1 && needs_several ? usual_samples : samples;
}

void share_samples(FrameOutline& outline, const FrameScene& scene) {
  for (bool changed = true; std::exchange(changed, false);) {
    for (CallOutline& call : outline.calls) {
      for (const TargetWire* wire : call.targets()) {
        const NamedResource& target = outline.resources.at(wire->resource);
        const uint32_t samples = target.recorded
                                     ? scene.recorded->job.textures[*target.recorded].samples
                                     : samples_asked_of(target, scene.shared);
        changed |= samples > call.samples;
        call.samples = std::max(call.samples, samples);
      }
    }
  }
}

}  // namespace

const BoundVariable& CallOutline::variable_at(BindingPoint point) const {
  return *std::ranges::find(variables, point,
                            [](const BoundVariable& each) { return each.resource->point; });
}

std::vector<const TargetWire*> CallOutline::targets() const {
  std::vector<const TargetWire*> all;
  all.reserve(colors.size() + 1);
  for (const ColorWire& color : colors) {
    all.push_back(&color.wire);
  }
  if (depth) {
    all.push_back(&*depth);
  }
  return all;
}

void CallOutline::fail(std::string_view key, const std::string& why) const {
  fail({FailureKind::usage, key.empty() ? why : fmt::format("{}: {}", key, why)});
}

void CallOutline::fail(Failure failure) const {
  const std::string& place = choice->place.text;
  failure.diagnostic.message = fmt::format("{}{}in call '{}', {}", place, place.empty() ? "" : ": ",
                                           label, failure.message());
  throw ChoiceFailure{index, std::move(failure)};
}

bool Mention::writes() const {
  return draws_into() || role == MentionRole::copied_to || role == MentionRole::cleared ||
         (variable != nullptr && is_writable(variable->kind));
}

const Mention* NamedResource::first_that(const std::function<bool(const Mention&)>& test) const {
  const auto found = std::ranges::find_if(mentions, test);
  return found == mentions.end() ? nullptr : &*found;
}

const Mention* NamedResource::first(MentionRole role) const {
  return first_that([&](const Mention& mention) { return mention.role == role; });
}

FrameOutline outline_frame(const FrameScene& scene,
                           std::span<const std::shared_ptr<const Plan>> plans) {
  FrameOutline outline;
  const Shared<FrameScene> shared = share(scene);
  uint64_t runs = 0;
  outline.calls.reserve(scene.calls->size());
  for (uint32_t i = 0; i < scene.calls->size(); ++i) {
    const CallChoice& choice = (*scene.calls)[i];
    if (choice.off) {
      continue;
    }
    CallOutline& call = outline.calls.emplace_back();
    call.index = i;
    call.choice = &choice;
    call.plan = plans[i];
    call.label = label_for(choice, plans[i].get());
    runs += choice.recorded ? 0 : choice.repeat;
    if (runs > limits::call_runs) {
      call.fail("", fmt::format("the frame passes the limit of {} runs", limits::call_runs));
    }
    if (choice.runs_shader() && !choice.recorded) {
      outline_shader(call, scene, shared);
    }
  }
  wire_usual_depths(outline.calls);
  name_resources(scene, outline);
  share_samples(outline, scene);
  return outline;
}

std::string_view root_of(std::string_view path) { return path.substr(0, path.find_first_of(".[")); }

std::string nearest_of(std::string_view wrong, const std::vector<std::string_view>& known) {
  constexpr size_t most_listed = 8;
  if (const std::vector<Label> hints = did_you_mean(wrong, known); !hints.empty()) {
    return "; " + hints[0].message;
  }
  return known.empty() || known.size() > most_listed
             ? ""
             : fmt::format("; there {} '{}'", known.size() == 1 ? "is" : "are",
                           fmt::join(known, "', '"));
}

}  // namespace shadestep::building
