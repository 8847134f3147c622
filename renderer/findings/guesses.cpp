#include "renderer/findings/guesses.h"

#include <algorithm>
#include <set>

#include "renderer/job/targets.h"
#include "renderer/plan/step_job.h"

namespace shadestep::findings {
namespace {

using hazards::Hazard;
using hazards::HazardKind;

// In place of an Influence::path, for all of a buffer.
constexpr std::string_view any_member = "*";

// Calls `visit` with each input through which a call that has guesses sees the resource.
template <typename Input, typename Visit>
void for_each_input(const Frame& frame, ResourceId resource, std::vector<Input> Inputs::* list,
                    const Visit& visit) {
  for (uint32_t call = 0; call < frame.sources.size(); ++call) {
    const Inputs* inputs = frame.sources[call].inputs.get();
    const bool is_draw = std::holds_alternative<Draw>(frame.job.calls[call]);
    for (const JobBinding& binding : bindings_of(frame.job.calls[call])) {
      if (inputs == nullptr || binding.id() != resource) {
        continue;
      }
      for (const Input& input : inputs->*list) {
        if (input.point == binding.point &&
            (is_draw ? input.in_draw && input.fed_by.empty() : input.in_compute)) {
          visit(input, inputs->scene);
        }
      }
    }
  }
}

// A scene does not tell its usual size from one that was chosen to be the same.
bool has_guessed_size(const TextureInput& input, const Scene& scene) {
  const std::array size{input.texture.width, input.texture.height};
  return input.pattern && (size != scene.size || scene.size == Scene().size) &&
         std::ranges::none_of(scene.textures,
                              [&](const auto& choice) { return choice.second.size == size; });
}

InfluenceSet influences_on(const Hazard& hazard, const Influences& influences) {
  const Node node = hazard.first.node;
  const NodeInfluences here = influences.on(node);
  switch (hazard.kind) {
    case HazardKind::data_race: {
      const NodeInfluences there = hazard.race ? influences.on(hazard.race->other.node) : here;
      return here.address | here.control | there.address | there.control;
    }
    case HazardKind::out_of_bounds:
    case HazardKind::texel_out_of_bounds:
    case HazardKind::not_written:
      return here.address | here.control;
    case HazardKind::division_by_zero:
      return here.control |
             (node.is(Kind::binary | Kind::compound_assign) ? influences.on(node.child(1)) : here)
                 .value;
    case HazardKind::subgroup_lane:
      if (const auto call = node.as<BuiltinCall>()) {
        const Node lane = call.arguments().size() > 1 ? call.argument(1) : Node{};
        return lane && !lane.value() ? here.control | influences.on(lane).value : here.control;
      }
      return here.control | here.value;
    case HazardKind::subgroup_size:
    case HazardKind::webgpu_limit:
      return {};
    default:
      return here.control | here.value;
  }
}

// Otherwise the smallest call of all would have it too.
bool needs_large_call(const Hazard& hazard, const PlannedStage& stage) {
  const std::array<uint32_t, 3> least =
      stage.stage() == Stage::compute ? stage.interface.workgroup_size : std::array{3U, 1U, 1U};
  const auto is_beyond = [&](const hazards::Occurrence& at) {
    return !std::ranges::equal(at.here, least, std::less{});
  };
  return is_beyond(hazard.first) || (hazard.race && is_beyond(hazard.race->other));
}

}  // namespace

class FrameGuesses::Trail {
 public:
  explicit Trail(FrameGuesses& guesses) : guesses_(guesses), frame_(guesses.frame_) {}

  std::vector<std::string> start(const Hazard& hazard, uint32_t call, const PlannedStage& stage) {
    const Influences& influences = guesses_.influences(stage);
    for (const Influence* each : influences.list(influences_on(hazard, influences))) {
      // An access is clamped to a size, but that is no cause of a race.
      if (each->kind != InfluenceKind::size || hazard.kind != HazardKind::data_race) {
        follow(call, stage, *each, needs_large_call(hazard, stage));
      }
    }
    return std::move(names_);
  }

 private:
  void name(std::string guessed) {
    if (std::ranges::count(names_, guessed) == 0) {
      names_.push_back(std::move(guessed));
    }
  }

  void follow_all(uint32_t call, const PlannedStage& stage, const InfluenceSet& set) {
    for (const Influence* each : guesses_.influences(stage).list(set)) {
      follow(call, stage, *each, false);
    }
  }

  void follow(uint32_t call, const PlannedStage& stage, const Influence& influence,
              bool counts_matter) {
    const Node declaration = influence.declaration;
    if (!declaration || !followed_.emplace(call, &influence).second) {
      return;
    }
    const Inputs* inputs = frame_.sources[call].inputs.get();
    if (influence.kind == InfluenceKind::input) {
      const auto& all = stage.interface.inputs;
      const Varying& input = *std::ranges::find(all, declaration, &Varying::declaration);
      return input.builtin ? follow_builtin(call, *input.builtin, counts_matter)
                           : follow_location(call, stage, input);
    }
    if (const JobBinding* binding = binding_of(frame_.job.calls[call], stage, declaration)) {
      return influence.kind == InfluenceKind::size
                 ? follow_size(binding->id(), stage.shader.program.name(declaration))
                 : follow_contents({binding->id(), call}, influence.path);
    }
    if (inputs == nullptr) {
      return;
    }
    for (const InputField& field : inputs->overrides) {
      if (field.path == stage.shader.program.name(declaration) && !field.guess.empty()) {
        name(field.path);
      }
    }
    for (const BufferInput& block : inputs->immediates) {
      if (declaration.is(Kind::var) &&
          (stage.stage() == Stage::compute ? block.in_compute : block.in_draw)) {
        name_fields(block, influence.path, false);
      }
    }
  }

  void follow_builtin(uint32_t call, BuiltinValue value, bool counts_matter) {
    using enum BuiltinValue;
    const bool tells_workgroups = value == global_invocation_id || value == workgroup_id ||
                                  value == global_invocation_index || value == workgroup_index;
    if ((value == num_workgroups || (tells_workgroups && counts_matter)) &&
        guesses_.is_dispatch_guessed(call)) {
      name("the dispatch");
    }
    const Inputs* inputs = frame_.sources[call].inputs.get();
    if ((value == vertex_index || value == instance_index) && counts_matter && inputs != nullptr &&
        !inputs->draw->call_guess.empty() && !std::get<Draw>(frame_.job.calls[call]).indirect) {
      name("the draw's counts");
    }
  }

  void follow_location(uint32_t call, const PlannedStage& stage, const Varying& input) {
    const PlannedStage& vertex = *frame_.sources[call].plan->find(Stage::vertex);
    if (&vertex != &stage && vertex.origin != StageOrigin::generated) {
      for (const Varying& output : vertex.interface.outputs) {
        if (output.location == input.location) {
          follow_output(call, vertex, output);
        }
      }
    } else if (const Inputs* inputs = frame_.sources[call].inputs.get()) {
      for (const AttributeInput& attribute : inputs->draw->attributes) {
        if (attribute.key == input.name) {
          follow_attribute(call, *inputs->draw, attribute);
        }
      }
    }
  }

  void follow_attribute(uint32_t call, const DrawInput& draw, const AttributeInput& attribute) {
    const bool is_of_chosen_mesh = is_from_mesh(attribute.meaning) && draw.mesh_guess.empty();
    if (!attribute.guess.empty() && !attribute.fed_by && !is_of_chosen_mesh) {
      name(attribute.key);
    }
    for (const VertexBuffer& buffer : std::get<Draw>(frame_.job.calls[call]).vertex_buffers) {
      if (attribute.fed_by && std::ranges::count(buffer.attributes, attribute.location,
                                                 &VertexAttribute::location) != 0) {
        follow_contents({{ResourceKind::buffer, buffer.buffer}, call}, any_member);
      }
    }
  }

  void follow_output(uint32_t call, const PlannedStage& stage, const Varying& output) {
    const auto& outputs = guesses_.influences(stage).outputs;
    const auto found = outputs.find(output.declaration);
    follow_all(call, stage, found != outputs.end() ? found->second : ~InfluenceSet());
  }

  void follow_size(ResourceId resource, std::string_view variable) {
    if (guesses_.is_size_guessed(resource)) {
      name((resource.kind == ResourceKind::buffer ? "the length of " : "the size of ") +
           std::string(variable));
    }
  }

  // Back through each call that changed it, to one that replaced it or to the frame's start.
  void follow_contents(Version version, std::string_view path) {
    const ResourceId resource = version.resource;
    bool is_written = false;
    while (resource.kind != ResourceKind::sampler) {
      version = guesses_.flow_.origin(version);
      if (version.after == 0) {
        break;
      }
      if (!versions_.emplace(version, path).second) {
        return;
      }
      is_written |= follow_writer(--version.after, resource);
      if (std::ranges::count(guesses_.flow_.uses(version.after),
                             ResourceUse{resource, Use::replace}) != 0) {
        return;
      }
    }
    if (!versions_.emplace(Version{resource, 0}, path).second) {
      return;
    }
    name_first_contents(resource, path, is_written);
    for (const auto& [from, to] : frame_.carried) {
      if (frame_.lasts && to == resource) {
        follow_contents({from, static_cast<uint32_t>(frame_.sources.size())}, path);
      }
    }
  }

  // Says whether it does write there, and has not only the right to.
  bool follow_writer(uint32_t call, ResourceId resource) {
    const JobCall& writer = frame_.job.calls[call];
    if (std::holds_alternative<Copy>(writer) || std::holds_alternative<Clear>(writer)) {
      for (const ResourceUse& use : guesses_.flow_.uses(call)) {
        if (use.use == Use::read) {
          follow_contents({use.resource, call}, any_member);
        }
      }
      return true;
    }
    const Draw* draw = std::get_if<Draw>(&writer);
    const bool draws_there =
        draw != nullptr && resource.kind == ResourceKind::texture &&
        std::ranges::count(attachments_of(*draw), resource.index, &Attachment::texture) != 0;
    bool writes = draws_there;
    for (const PlannedStage* stage : own_stages(frame_, call)) {
      for (const Varying& output : stage->interface.outputs) {
        if (draws_there && (stage->stage() == Stage::fragment || output.builtin)) {
          follow_output(call, *stage, output);
        }
      }
      const Influences& influences = guesses_.influences(*stage);
      for (const HostStore& store : influences.stores) {
        if (const JobBinding* binding = binding_of(writer, *stage, store.variable);
            binding != nullptr && binding->id() == resource) {
          const NodeInfluences on = influences.on(store.node);
          follow_all(call, *stage, on.value | on.control);
          writes = true;
        }
      }
    }
    return writes;
  }

  // What a call is going to write starts as zeros, which is no guess that matters afterwards.
  void name_first_contents(ResourceId resource, std::string_view path, bool is_written) {
    const auto name_if_guessed = [&](const ResourceInput& input, const Scene& /*scene*/) {
      if (!input.guess.empty() && !is_written) {
        name(input.name);
      }
    };
    if (resource.kind == ResourceKind::texture) {
      for_each_input(frame_, resource, &Inputs::textures, name_if_guessed);
    } else if (resource.kind == ResourceKind::sampler) {
      for_each_input(frame_, resource, &Inputs::samplers, name_if_guessed);
    } else {
      for_each_input(frame_, resource, &Inputs::buffers,
                     [&](const BufferInput& input, const Scene& /*scene*/) {
                       name_fields(input, path, is_written);
                     });
    }
  }

  // Another call may see the buffer as another type, and then any of its fields may be the one.
  void name_fields(const BufferInput& buffer, std::string_view path, bool skips_zeros) {
    const std::string key = buffer.name + std::string(path);
    const bool has_it = std::ranges::count(buffer.fields, key, &InputField::key) != 0;
    for (const InputField& field : buffer.fields) {
      if (!field.guess.empty() && (!has_it || field.key == key) &&
          (!skips_zeros || field.meaning != Meaning::zero)) {
        name(field.key.substr(0, field.key.find_last_not_of("[]") + 1));
      }
    }
  }

  FrameGuesses& guesses_;
  const Frame& frame_;
  std::set<std::pair<uint32_t, const Influence*>> followed_;
  std::set<std::pair<Version, std::string_view>> versions_;
  std::vector<std::string> names_;
};

std::vector<const PlannedStage*> own_stages(const Frame& frame, uint32_t call) {
  std::vector<const PlannedStage*> own;
  if (const Plan* plan = frame.sources[call].plan.get()) {
    for (const PlannedStage& stage : plan->stages) {
      if (stage.origin != StageOrigin::generated && runs_stage(frame.job.calls[call], stage)) {
        own.push_back(&stage);
      }
    }
  }
  return own;
}

const JobBinding* binding_of(const JobCall& call, const PlannedStage& stage, Node variable) {
  const std::span<const JobBinding> bindings = bindings_of(call);
  for (const Resource& resource : stage.interface.resources) {
    if (resource.declaration == variable) {
      const auto bound = std::ranges::find(bindings, resource.point, &JobBinding::point);
      return bound != bindings.end() ? &*bound : nullptr;
    }
  }
  return nullptr;
}

std::vector<std::string> FrameGuesses::behind(const Hazard& hazard, uint32_t call,
                                              const PlannedStage& stage) {
  const bool has_guesses = std::ranges::any_of(
      frame_.sources, [](const CallSource& source) { return source.inputs != nullptr; });
  return has_guesses ? Trail(*this).start(hazard, call, stage) : std::vector<std::string>();
}

bool FrameGuesses::is_size_guessed(ResourceId resource) const {
  bool is_guessed = false;
  if (resource.kind == ResourceKind::buffer) {
    for_each_input(frame_, resource, &Inputs::buffers,
                   [&](const BufferInput& input, const Scene& /*scene*/) {
                     is_guessed |= !input.guess.empty();
                   });
  } else {
    for_each_input(frame_, resource, &Inputs::textures,
                   [&](const TextureInput& input, const Scene& scene) {
                     is_guessed |= has_guessed_size(input, scene);
                   });
  }
  return is_guessed;
}

bool FrameGuesses::is_dispatch_guessed(uint32_t call) const {
  const Inputs* inputs = frame_.sources[call].inputs.get();
  const auto* dispatch = std::get_if<Dispatch>(&frame_.job.calls[call]);
  return inputs != nullptr && dispatch != nullptr && !dispatch->indirect &&
         !inputs->dispatch->guess.empty();
}

const Influences& FrameGuesses::influences(const PlannedStage& stage) {
  if (!influences_.contains(&stage)) {
    influences_.emplace(&stage, find_influences(stage.shader.program, stage.interface.entry));
  }
  return influences_.at(&stage);
}

}  // namespace shadestep::findings
