#include "renderer/editing/scene_renaming.h"

#include "compiler/query/linkable.h"
#include "renderer/editing/frame_renaming.h"

namespace shadestep {

void SceneRenaming::add(const std::string& path, const std::string& string,
                        const ShaderKeys& keys) {
  shaders_.try_emplace({query::file_identity(path), string}, keys);
}

SceneRenaming SceneRenaming::reversed() const {
  SceneRenaming back(own_);
  for (const auto& [shader, keys] : shaders_) {
    back.shaders_.emplace(shader, keys.reversed());
  }
  return back;
}

SceneRenaming SceneRenaming::for_shader(std::string own) const {
  SceneRenaming other = *this;
  other.own_ = std::move(own);
  return other;
}

const ShaderKeys* SceneRenaming::find(const std::string& path, const std::string& string) const {
  const auto found = shaders_.find({query::file_identity(path), string});
  return found != shaders_.end() ? &found->second : nullptr;
}

StageKeys SceneRenaming::stages_of(const Scene& scene, const std::string& file) const {
  const ShaderKeys* own = find(file.empty() ? own_ : file, scene.string);
  const auto partner = [&](const std::string& path) { return path.empty() ? own : find(path, ""); };
  return {own, partner(scene.partners.vertex_file), partner(scene.partners.fragment_file),
          scene.partners.vertex == ""};
}

RenamedScene SceneRenaming::operator()(Scene scene) const {
  ChoiceMover mover;
  if (scene.frame) {
    FrameScene frame = frame_of(scene);
    std::vector<StageKeys> calls;
    for (const CallChoice& call : *frame.calls) {
      calls.push_back(call.file.empty() ? StageKeys() : stages_of(call.scene, call.file));
    }
    rename_in_frame(frame, calls, mover);
    Scene renamed = scene_of_call(frame, scene.call);
    renamed.repeat = scene.repeat;
    return {std::move(renamed), mover.clash()};
  }
  const StageKeys stages = stages_of(scene, "");
  const KeyRule inputs = [&, function = scene.function](std::string_view path) {
    const NewKeys keys = stages.input(path);
    return keys.empty() && stages.own != nullptr ? stages.own->in_call_of(function, path) : keys;
  };
  mover.move_inputs(scene, inputs, std::bind_front(&StageKeys::overridden, stages));
  // These name entries of `buffers`.
  for (auto& [attribute, wire] : scene.attributes) {
    ChoiceMover::move(wire.from, inputs);
  }
  if (scene.indices) {
    ChoiceMover::move(scene.indices->resource, inputs);
  }
  mover.move_expectations(scene, stages, std::bind_front(&StageKeys::input, stages));
  ChoiceMover::move_entries(scene, stages);
  return {std::move(scene), mover.clash()};
}

}  // namespace shadestep
