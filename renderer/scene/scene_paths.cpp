#include "renderer/scene/scene_paths.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "compiler/source/needed.h"
#include "renderer/scene/expectations.h"
#include "renderer/scene/files.h"
#include "renderer/scene/frame_scene.h"
#include "renderer/scene/limits.h"

namespace shadestep {
namespace {

// `change` gets each part, and its call if it has one.
void change_parts(Scene& scene, const std::function<void(Scene&, CallChoice*)>& change) {
  if (!scene.frame) {
    return change(scene, nullptr);
  }
  FrameScene frame = frame_of(scene);
  std::vector<CallChoice> calls = *frame.calls;
  change(frame.shared, nullptr);
  for (CallChoice& call : calls) {
    change(call.scene, &call);
  }
  if (calls != *frame.calls) {
    frame.calls = share(std::move(calls));
  }
  const uint32_t repeat = scene.repeat;
  scene = scene_of_call(frame, scene.call);
  scene.repeat = repeat;
}

std::vector<std::string*> paths_in(Scene& part) {
  std::vector<std::string*> paths{&part.mesh.file, &part.partners.vertex_file,
                                  &part.partners.fragment_file};
  for (std::string& path : part.prepend) {
    paths.push_back(&path);
  }
  for (std::string& path : part.include) {
    paths.push_back(&path);
  }
  for (auto& [name, buffer] : part.buffers) {
    paths.push_back(&buffer.file);
  }
  for (auto& [name, texture] : part.textures) {
    paths.push_back(&texture.file);
    for (std::string& path : texture.files) {
      paths.push_back(&path);
    }
  }
  return paths;
}

uint64_t bytes_held(const BufferChoice& choice) { return choice.bytes.size(); }
uint64_t bytes_held(const TextureChoice& choice) { return choice.image.texels.size(); }
uint64_t bytes_held(const MeshChoice& choice) {
  return 2 * choice.mesh->size() * sizeof(MeshVertex);
}

template <typename Choice>
class LoadedChoices {
 public:
  void load(Choice& choice, uint64_t& bytes) {
    const std::vector<std::string> files = files_of(choice);
    if (files.empty()) {
      return;
    }
    const auto same = std::ranges::find(done_, choice, &std::pair<Choice, Choice>::first);
    if (same != done_.end()) {
      choice = same->second;
      return;
    }
    Choice bare = choice;
    choice = needed(with_contents(choice));
    bytes += bytes_held(choice);
    if (bytes > limits::frame_bytes) {
      throw Failure(FailureKind::usage, fmt::format("with {}, its files take more than {} MiB",
                                                    files[0], limits::frame_bytes >> 20U));
    }
    done_.emplace_back(std::move(bare), choice);
  }

 private:
  std::vector<std::pair<Choice, Choice>> done_;  // Before and after.
};

}  // namespace

void for_each_path(Scene& scene, const std::function<void(std::string&)>& change) {
  const auto texts = scene.texts;
  change_parts(scene, [&](Scene& part, CallChoice* call) {
    std::vector<std::string*> paths = paths_in(part);
    if (call != nullptr) {
      paths.push_back(&call->file);
    }
    for (std::string* path : paths) {
      if (!path->empty() && !texts.contains(*path)) {
        change(*path);
      }
    }
  });
  std::vector<Expectation> expectations = expectations_of(scene);
  for (Expectation& expectation : expectations) {
    if (!expectation.image.empty()) {
      change(expectation.image);
    }
    for (auto& [name, path] : expectation.files) {
      change(path);
    }
  }
  scene = folded(with_expectations(std::move(scene), std::move(expectations)));
}

void for_each_part(Scene& scene, const std::function<void(Scene&)>& change) {
  change_parts(scene, [&](Scene& part, CallChoice* /*call*/) { change(part); });
}

std::optional<Failure> load_contents(Scene& scene) try {
  LoadedChoices<MeshChoice> meshes;
  LoadedChoices<BufferChoice> buffers;
  LoadedChoices<TextureChoice> textures;
  uint64_t bytes = 0;
  for_each_part(scene, [&](Scene& part) {
    meshes.load(part.mesh, bytes);
    for (auto& [name, buffer] : part.buffers) {
      buffers.load(buffer, bytes);
    }
    for (auto& [name, texture] : part.textures) {
      textures.load(texture, bytes);
    }
  });
  return std::nullopt;
} catch (const Failure& failure) {
  return failure;
}

}  // namespace shadestep
