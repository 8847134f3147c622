#include "renderer/frame/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <utility>

#include "compiler/source/suggestion.h"
#include "renderer/inputs/textures.h"
#include "renderer/inputs/toy.h"
#include "renderer/plan/binding.h"
#include "renderer/plan/run.h"
#include "renderer/scene/limits.h"

namespace shadestep::building {
namespace {

using namespace guessing;

std::string_view word_for(ResourceKind kind) {
  return kind == ResourceKind::buffer ? "buffer" : "texture";
}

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
  const std::string entry = plan != nullptr ? plan->chosen().interface.name : "call";
  const std::string stem =
      entry == "main" ? std::filesystem::path(choice.file).stem().string() : "";
  return stem.empty() ? entry : stem;
}

// ---- One call's wires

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

// ---- The frame's names

class Namer {
 public:
  Namer(const FrameScene& scene, FrameOutline& outline) : scene_(scene), outline_(outline) {}

  void name_all() {
    for (const CallChoice& choice : *scene_.calls) {
      if (choice.off) {
        excuse(choice);
      }
    }
    for (CallOutline& call : outline_.calls) {
      add_chosen(call);
    }
    for (const CallOutline& call : outline_.calls) {
      add_swaps(call);
    }
    for (const CallOutline& call : outline_.calls) {
      add_moves(call);
    }
    for (CallOutline& call : outline_.calls) {
      add_namesakes(call);
    }
    gather();
  }

 private:
  std::optional<ResourceId> recorded(std::string_view name) const {
    for (const ResourceKind kind : {ResourceKind::buffer, ResourceKind::texture}) {
      const std::span<const std::string> names = !scene_.recorded ? std::span<const std::string>()
                                                 : kind == ResourceKind::buffer
                                                     ? scene_.recorded->buffer_names
                                                     : scene_.recorded->texture_names;
      if (const auto found = std::ranges::find(names, name); found != names.end()) {
        return ResourceId{kind, static_cast<uint32_t>(found - names.begin())};
      }
    }
    return std::nullopt;
  }

  std::optional<ResourceKind> kind_of(std::string_view name) const {
    if (const auto found = outline_.resources.find(name); found != outline_.resources.end()) {
      return found->second.kind;
    }
    const std::optional<ResourceId> id = recorded(name);
    return id                                      ? std::optional(id->kind)
           : scene_.shared.buffers.contains(name)  ? std::optional(ResourceKind::buffer)
           : scene_.shared.textures.contains(name) ? std::optional(ResourceKind::texture)
                                                   : std::nullopt;
  }

  NamedResource& named(const std::string& name, ResourceKind kind) {
    const auto [at, is_new] = outline_.resources.try_emplace(name, name, kind);
    if (is_new) {
      const std::optional<ResourceId> id = recorded(name);
      at->second.twins = {name};
      at->second.recorded = id ? std::optional(id->index) : std::nullopt;
      at->second.written = id.has_value();
    }
    return at->second;
  }

  void add(Mention mention, ResourceKind kind) {
    const std::string& name = mention.wire.resource;
    if (const std::optional<ResourceKind> known = kind_of(name); known && *known != kind) {
      mention.call->fail(mention.key, fmt::format("it takes a {}, and the frame's '{}' is a {}",
                                                  word_for(kind), name, word_for(*known)));
    }
    named(name, kind);
    mentions_.push_back(std::move(mention));
  }

  void add_variable(const CallOutline& call, const BoundVariable& variable) {
    add({&call, MentionRole::variable, variable.key(), variable.wire, variable.resource->type,
         &variable},
        resource_kind(variable.kind));
  }

  // What a call that is off would have written is still there, so that the others run as before.
  void excuse(const CallChoice& choice) {
    some_are_off_ = true;
    std::vector<TargetWire> targets = choice.colors.value_or(std::vector<TargetWire>());
    targets.push_back(choice.depth.value_or(TargetWire{}));
    for (const TargetWire& target : targets) {
      blank_.insert({target.resource, target.resolve});
    }
  }

  void add_target(const CallOutline& call, MentionRole role, const TargetWire& wire, Type type) {
    const std::string key = role == MentionRole::color ? "colors" : "depth";
    add({&call, role, key, wire, type}, ResourceKind::texture);
    if (!wire.resolve.empty()) {
      add({&call, MentionRole::resolve, key, {wire.resolve}, type}, ResourceKind::texture);
    }
  }

  void add_attributes(CallOutline& call) {
    const PlannedStage& vertex = *call.plan->find(Stage::vertex);
    std::vector<std::string_view> known;
    for (const Varying& input : vertex.interface.inputs) {
      if (!input.location || vertex.origin == StageOrigin::generated) {
        continue;
      }
      known.push_back(input.name);
      if (const auto wire = call.scene.attributes.find(input.name);
          wire != call.scene.attributes.end()) {
        const std::string& from = wire->second.from;
        const std::string name(recorded(from) ? from : root_of(from));
        add({&call, MentionRole::vertices, "attributes." + input.name, {name}, input.type},
            ResourceKind::buffer);
      }
    }
    for (const auto& [key, wire] : call.scene.attributes) {
      if (std::ranges::count(known, key) == 0) {
        call.fail("attributes." + key,
                  "the vertex stage has no such attribute" + nearest_of(key, known));
      }
    }
  }

  void add_chosen(CallOutline& call) {
    for (const ColorWire& color : call.colors) {
      add_target(call, MentionRole::color, color.wire, color.output->type);
    }
    if (call.depth) {
      add_target(call, MentionRole::depth, *call.depth, {});
    }
    for (BoundVariable& variable : call.variables) {
      const bool is_toys = toy_of(*call.plan) != nullptr && variable.names[0] == toy_pass_in;
      if (variable.wire.resource.empty() && (is_writable(variable.kind) || is_toys)) {
        variable.wire.resource = variable.names[0];
      }
      if (!variable.wire.resource.empty()) {
        add_variable(call, variable);
        outline_.resources.at(variable.wire.resource).written |= is_toys;
      }
    }
    if (call.draws() && !call.choice->recorded) {
      add_attributes(call);
    }
    if (call.scene.indices) {
      add({&call, MentionRole::indices, "indices", *call.scene.indices}, ResourceKind::buffer);
    }
    if (call.choice->indirect) {
      add({&call, MentionRole::indirect, "indirect", *call.choice->indirect}, ResourceKind::buffer);
    }
  }

  // A variable of that name counts, though it has no wire yet.
  std::optional<ResourceKind> kind_anywhere(std::string_view name) const {
    for (const CallOutline& call : outline_.calls) {
      for (const BoundVariable& variable : call.variables) {
        if (!kind_of(name) && variable.kind != BindingKind::sampler &&
            variable.wire.resource.empty() && std::ranges::count(variable.names, name) != 0) {
          return resource_kind(variable.kind);
        }
      }
    }
    return kind_of(name);
  }

  [[noreturn]] void fail_unknown(const CallOutline& call, std::string_view key,
                                 const std::string& name) const {
    std::set<std::string_view> known;
    for (const Mention& mention : mentions_) {
      known.insert(mention.writes() ? mention.wire.resource : name);
    }
    for (const CallOutline& each : outline_.calls) {
      for (const BoundVariable& variable : each.variables) {
        known.insert(key == "swap" || key == "to" ? variable.names[0] : name);
      }
    }
    const auto add_keys = [&](const auto& table) {
      for (const auto& [declared, choice] : table) {
        known.insert(declared);
      }
    };
    add_keys(scene_.shared.buffers);
    add_keys(scene_.shared.textures);
    known.erase(name);
    call.fail(key, fmt::format("no call writes '{}', and the scene does not declare it{}", name,
                               nearest_of(name, {known.begin(), known.end()})));
  }

  void add_swaps(const CallOutline& call) {
    for (const std::array<std::string, 2>& pair : call.choice->swap) {
      const std::array kinds{kind_anywhere(pair[0]), kind_anywhere(pair[1])};
      if (!kinds[0] || !kinds[1]) {
        fail_unknown(call, "swap", pair[kinds[0] ? 1 : 0]);
      }
      if (kinds[0] != kinds[1]) {
        call.fail("swap", fmt::format("'{}' is a {} and '{}' a {}", pair[0], word_for(*kinds[0]),
                                      pair[1], word_for(*kinds[1])));
      }
      std::set<std::string> all;
      for (const std::string& name : pair) {
        const std::vector<std::string>& twins = named(name, *kinds[0]).twins;
        all.insert(twins.begin(), twins.end());
      }
      for (const std::string& name : all) {
        outline_.resources.at(name).twins.assign(all.begin(), all.end());
      }
    }
  }

  void add_moves(const CallOutline& call) {
    const auto add_end = [&](MentionRole role, const std::string& key, const Wire& wire,
                             std::optional<ResourceKind> otherwise) {
      std::optional<ResourceKind> kind = kind_anywhere(wire.resource);
      kind = kind ? kind : otherwise;
      if (!kind) {
        fail_unknown(call, key, wire.resource);
      }
      add({&call, role, key, wire}, *kind);
      return kind;
    };
    const CallChoice& choice = *call.choice;
    if (choice.recorded) {
      return;
    }
    if (choice.copy && choice.to) {
      const bool is_blank = blank_.contains(choice.copy->resource);
      add_end(MentionRole::copied_to, "to", *choice.to,
              add_end(MentionRole::copied_from, "copy", *choice.copy,
                      is_blank ? std::optional(ResourceKind::texture) : std::nullopt));
    } else if (choice.clear) {
      add_end(MentionRole::cleared, "clear", *choice.clear, std::nullopt);
    }
  }

  void add_namesakes(CallOutline& call) {
    for (BoundVariable& variable : call.variables) {
      for (const std::string& name : variable.names) {
        const ResourceKind kind = resource_kind(variable.kind);
        const auto found = outline_.resources.find(name);
        const bool fits = found != outline_.resources.end()
                              ? found->second.kind == kind
                              : kind == ResourceKind::texture && blank_.contains(name);
        if (fits && variable.wire.resource.empty()) {
          variable.wire.resource = name;
          add_variable(call, variable);
          by_name_.insert(&variable);
        }
      }
    }
  }

  void gather() {
    std::ranges::stable_sort(mentions_, {}, [](const Mention& each) { return each.call->index; });
    for (const Mention& mention : mentions_) {
      for (const std::string& twin : outline_.resources.at(mention.wire.resource).twins) {
        NamedResource& resource = outline_.resources.at(twin);
        resource.mentions.push_back(mention);
        resource.written |= mention.writes();
      }
    }
    for (auto& [name, resource] : outline_.resources) {
      resource.left_blank = !resource.written && blank_.contains(name);
      const bool declared = std::ranges::any_of(resource.twins, [&](const std::string& twin) {
        return scene_.shared.buffers.contains(twin) || scene_.shared.textures.contains(twin) ||
               scene_.shared.values.contains(twin);
      });
      // What a copy takes from a variable is that variable's guess.
      const bool is_guessed = std::ranges::any_of(resource.mentions, [&](const Mention& mention) {
        return by_name_.contains(mention.variable);
      });
      if (!resource.written && !declared && !is_guessed && !some_are_off_ &&
          !resource.mentions.empty()) {
        fail_unknown(*resource.mentions[0].call, resource.mentions[0].key, name);
      }
    }
  }

  const FrameScene& scene_;
  FrameOutline& outline_;
  std::vector<Mention> mentions_;
  std::set<const BoundVariable*> by_name_;
  std::set<std::string> blank_;
  bool some_are_off_ = false;
};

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

const Mention* NamedResource::first(MentionRole role) const {
  const auto found = std::ranges::find(mentions, role, &Mention::role);
  return found == mentions.end() ? nullptr : &*found;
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
  Namer(scene, outline).name_all();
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
