#include "renderer/frame/shadows.h"

#include <algorithm>

#include "renderer/inputs/naming.h"
#include "renderer/inputs/textures.h"
#include "renderer/inputs/words.h"

namespace shadestep::building {
namespace {

using namespace guessing;

bool compares_alone(const Mention& reader) {
  const auto count = [&](const auto& test) {
    return std::ranges::count_if(reader.call->variables, test,
                                 [](const BoundVariable& each) { return each.resource->type; });
  };
  return count([](Type type) { return type.is(TypeKind::comparison_sampler); }) != 0 &&
         count([](Type type) { return type.is(TypeKind::texture) && is_depth(type); }) == 1;
}

}  // namespace

bool makes_shadow_map(const CallOutline& call, const FrameOutline& outline) {
  if (!call.depth || !call.colors.empty()) {
    return false;
  }
  const NamedResource& depth = outline.resources.at(call.depth->resource);
  return std::ranges::any_of(depth.mentions, [&](const Mention& use) {
    return use.role == MentionRole::variable &&
           (compares_alone(use) ||
            Naming{words_of(depth.name) + words_of(use.variable->names[0])}.matches("shadow*"));
  });
}

Staging staging_of(const FrameOutline& outline) {
  Staging staging;
  bool meshes_are_guessed = true;
  for (const CallOutline& call : outline.calls) {
    if (!call.draws() || call.choice->recorded) {
      continue;
    }
    for (const Varying& input : call.plan->find(Stage::vertex)->interface.inputs) {
      staging.has_normals |=
          attribute_meaning({words_of(input.name)}, input.type) == Meaning::normal;
    }
    staging.has_shadows |= makes_shadow_map(call, outline);
    meshes_are_guessed &= !call.scene.mesh.mesh && !call.scene.mesh.shape;
  }
  for (const auto& [name, resource] : outline.resources) {
    const Mention* reader = resource.first(MentionRole::variable);
    staging.has_shadows |= resource.left_blank && reader != nullptr && compares_alone(*reader);
  }
  staging.has_floor = staging.has_shadows && meshes_are_guessed;
  return staging;
}

}  // namespace shadestep::building
