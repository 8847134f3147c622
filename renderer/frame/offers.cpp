#include "renderer/frame/offers.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "renderer/inputs/columns.h"
#include "renderer/inputs/feeds.h"
#include "renderer/inputs/toy.h"
#include "renderer/inputs/usage.h"

namespace shadestep {
namespace {

using namespace guessing;

// The plan's stage of that kind if the user wrote it, or else all that the file has.
std::vector<PlannedStage> stages_to_try(const PlannedStages& plan, Stage stage) {
  if (const PlannedStage* planned = plan.find(stage)) {
    return planned->origin == StageOrigin::generated ? std::vector<PlannedStage>()
                                                     : std::vector{*planned};
  }
  const Shader& shader = plan.chosen().shader;
  std::vector<PlannedStage> found;
  for (const Function entry : shader.program.entry_points()) {
    if (entry.stage() == stage) {
      found.push_back({shader, StageOrigin::same_file, reflect(shader.program, entry)});
    }
  }
  return found;
}

// The array that a buffer is, or ends in.
Type array_in(Type buffer) {
  return buffer.is(TypeKind::structure) ? array_in(buffer.members().back().type)
         : buffer.is(TypeKind::array)   ? buffer
                                        : Type();
}

// One type alone does not make a pair: most shaders from `input` to `output` are run once.
bool looks_like_state(const Resource& read, const Resource& written) {
  const Type array = read.type.is_handle() ? Type() : array_in(read.type);
  return (array && array.element().is(TypeKind::structure)) ||
         Naming{words_of(read.name) + words_of(written.name)}.matches(
             "prev*|last|old|new|next|cur*|state*|ping|pong|cell*|particle*|history|front|back");
}

// From what the stage only reads, to the one thing like it that the stage writes.
ByName<std::string> swapped_pairs(const PlannedStage& compute) {
  const Usage usage = find_usage(compute.shader.program, compute.interface);
  const auto is_result = [&](const Resource& resource, const Resource& read) {
    return is_writable(binding_kind(resource)) &&
           !(is_writable(binding_kind(read)) &&
             usage.read_variables.contains(resource.declaration));
  };
  ByName<std::string> pairs;
  for (const Resource& written : compute.interface.resources) {
    std::vector<const Resource*> readers;
    for (const Resource& read : compute.interface.resources) {
      const bool fits = read.type.is(TypeKind::texture)
                            ? can_feed(written.type, read.type)
                            : read.space == AddressSpace::storage && read.type == written.type;
      if (&read != &written && fits && is_result(written, read) && !pairs.contains(read.name) &&
          (read.type.is_handle() || usage.read_variables.contains(read.declaration)) &&
          looks_like_state(read, written)) {
        readers.push_back(&read);
      }
    }
    // Of several, it is the one whose name is most like its own: `velocity_in` for `velocity_out`.
    const auto likeness = [&](const Resource* read) {
      const Words words = words_of(read->name);
      return std::ranges::count_if(words_of(written.name), [&](const std::string& word) {
        return std::ranges::count(words, word) != 0;
      });
    };
    if (!readers.empty()) {
      pairs[std::ranges::max(readers, {}, likeness)->name] = written.name;
    }
  }
  return pairs;
}

// How surely an attribute is that member, from 0: `a_particlePos` is `pos` before `a_pos` is.
int kinship(const Varying& attribute, const Column& member) {
  const Words words = words_of(attribute.name);
  if (!attribute.location || attribute.type != member.type || member.repeats.size() != 1 ||
      words.empty() || member.naming.own.empty() ||
      words.back().substr(0, 3) != member.naming.own.back().substr(0, 3)) {
    return 0;
  }
  return Naming{words}.matches("particle*|inst*|boid*|agent*") ? 3
         : attribute.name == member.member                     ? 2
                                                               : 1;
}

// From an attribute to a member of what the compute stage writes.
ByName<std::string> fed_attributes(const PlannedStage& compute, const Interface& vertex,
                                   const ByName<std::string>& pairs) {
  ByName<std::string> fed;
  int surest = 0;
  const Words none;
  for (const Resource& written : compute.interface.resources) {
    if (binding_kind(written) != BindingKind::writable_buffer || pairs.contains(written.name)) {
      continue;
    }
    for (const Column& member : columns_of({written.name, written.type, written.declaration},
                                           compute.shader.program, {}, none)) {
      const auto best = std::ranges::max_element(
          vertex.inputs, {}, [&](const Varying& input) { return kinship(input, member); });
      if (best != vertex.inputs.end() && kinship(*best, member) != 0) {
        fed.try_emplace(best->name, member.key);
        surest = std::max(surest, kinship(*best, member));
      }
    }
  }
  return surest > 1 ? fed : ByName<std::string>();
}

// Whether it reads what it writes, so that running it again gives something new.
bool updates_in_place(const PlannedStage& compute) {
  const Usage usage = find_usage(compute.shader.program, compute.interface);
  return std::ranges::any_of(compute.interface.resources, [&](const Resource& resource) {
    return binding_kind(resource) == BindingKind::writable_buffer &&
           usage.read_variables.contains(resource.declaration);
  });
}

// Adds the first draw that takes something from the compute stage, and says whether there is one.
bool add_fed_draw(const PlannedStages& plan, const PlannedStage& compute,
                  const ByName<std::string>& pairs, Scene& scene) {
  for (const Stage stage : {Stage::vertex, Stage::fragment}) {
    for (const PlannedStage& draw : stages_to_try(plan, stage)) {
      const ByName<std::string> fed = stage == Stage::vertex
                                          ? fed_attributes(compute, draw.interface, pairs)
                                          : ByName<std::string>();
      if (fed.empty() && !feeds(compute.interface, draw.interface)) {
        continue;
      }
      scene.feeds.insert(fed.begin(), fed.end());
      if (plan.find(Stage::compute) == nullptr) {
        scene.partners.compute = compute.interface.name;
      } else if (plan.find(stage) == nullptr) {
        (stage == Stage::vertex ? scene.partners.vertex : scene.partners.fragment) =
            draw.interface.name;
      }
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<SimulationOffer> offer_simulation(const PlannedStages& plan, const Scene& scene) {
  if (scene.frame || scene.each_frame || toy_of(plan) != nullptr) {
    return std::nullopt;
  }
  for (const PlannedStage& compute : stages_to_try(plan, Stage::compute)) {
    const ByName<std::string> pairs = swapped_pairs(compute);
    SimulationOffer offer{fmt::format("Run '{}' each frame", compute.interface.name), scene};
    offer.scene.each_frame = true;
    offer.scene.feeds.insert(pairs.begin(), pairs.end());
    const bool draws = add_fed_draw(plan, compute, pairs, offer.scene);
    if (draws ? pairs.empty() && !updates_in_place(compute)
              : pairs.empty() || plan.find(Stage::compute) == nullptr) {
      continue;
    }
    for (const auto& [read, written] : pairs) {
      offer.sentence += fmt::format(", swapping '{}' and '{}'", read, written);
    }
    offer.sentence += draws ? ", and draw what it writes." : ".";
    return offer;
  }
  return std::nullopt;
}

}  // namespace shadestep
