#include "ui/inputs/input_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "compiler/link/host_strings.h"
#include "renderer/data/texture_file.h"
#include "renderer/inputs/file_contents.h"
#include "renderer/inputs/words.h"
#include "renderer/project/lowered.h"
#include "renderer/scene/files.h"
#include "renderer/scene/scene_file.h"
#include "ui/inputs/layer_order.h"
#include "ui/preview/preview.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr std::array<std::pair<std::string_view, FileKind>, 14> extensions{{
    {".wgsl", FileKind::shader},
    {".wesl", FileKind::shader},
    {".png", FileKind::image},
    {".jpg", FileKind::image},
    {".jpeg", FileKind::image},
    {".bmp", FileKind::image},
    {".tga", FileKind::image},
    {".gif", FileKind::image},
    {".hdr", FileKind::image},
    {".exr", FileKind::image},
    {".gltf", FileKind::mesh},
    {".glb", FileKind::mesh},
    {".obj", FileKind::mesh},
    {".toml", FileKind::scene},
}};

template <typename Input, typename Choice>
const Input* input_for(const std::vector<Input>& inputs, const ByName<Choice>& choices,
                       const std::string& path, const std::string& name) {
  const guessing::Words file = guessing::words_of(std::filesystem::path(path).stem().string());
  const auto fitness = [&](const Input& input) {
    const auto chosen = choices.find(input.name);
    return std::tuple(input.name == name,
                      std::ranges::count_if(guessing::words_of(input.name),
                                            [&](const std::string& word) {
                                              return std::ranges::count(file, word) > 0;
                                            }),
                      chosen == choices.end() || chosen->second.file.empty(), !input.writable(),
                      input.kind != BindingKind::uniform_buffer);
  };
  const auto best = std::ranges::max_element(inputs, {}, fitness);
  return best != inputs.end() && (name.empty() || best->name == name) ? &*best : nullptr;
}

template <typename Choice>
std::optional<Failure> choose(ByName<Choice>& choices, const ResourceInput& input,
                              Outcome<Choice> loaded) {
  if (!loaded) {
    return loaded.failure();
  }
  choices.erase(binding_key(input.point));
  choices[input.name] = *std::move(loaded);
  return std::nullopt;
}

template <typename Input>
Outcome<BufferChoice> load_bytes_for(const Input& input, const std::string& path) {
  Outcome<BufferChoice> loaded = load_buffer(path);
  const Outcome<Blob> bytes = loaded ? guessing::bytes_from_file(*loaded, input) : loaded.failure();
  return bytes ? loaded : bytes.failure();
}

std::optional<Failure> choose_for_attribute(Scene& scene, const AttributeInput& attribute,
                                            const std::string& path) {
  Outcome<BufferChoice> loaded = load_bytes_for(attribute, path);
  if (!loaded) {
    return loaded.failure();
  }
  scene.buffers[attribute.key] = *std::move(loaded);
  scene.attributes.erase(attribute.key);
  scene.values.erase(attribute.key);
  scene.feeds.erase(attribute.key);
  scene.draw.call.reset();
  return std::nullopt;
}

std::optional<Failure> choose_mesh(Scene& scene, const Inputs& inputs, const std::string& path) {
  if (!inputs.draw || !inputs.draw->uses_mesh) {
    return Failure(FailureKind::usage,
                   fmt::format("this shader takes no mesh, so '{}' was not loaded", path));
  }
  Outcome<MeshChoice> mesh = load_mesh(path);
  if (!mesh) {
    return mesh.failure();
  }
  mesh->own_units = scene.mesh.own_units;
  scene.mesh = *std::move(mesh);
  scene.draw.call.reset();
  return std::nullopt;
}

std::optional<Failure> choose_partner(Scene& scene, const std::string& path, bool is_vertex) {
  if (const Outcome<Shader> shader = open_partner(path, scene, std::make_shared<ProjectFiles>());
      !shader) {
    return shader.failure();
  }
  (is_vertex ? scene.partners.vertex_file : scene.partners.fragment_file) = path;
  (is_vertex ? scene.partners.vertex : scene.partners.fragment).reset();
  return std::nullopt;
}

std::optional<Failure> load_into(Scene& scene, const Inputs& inputs, const std::string& path,
                                 const std::string& resource) {
  const FileKind kind = file_kind(path);
  if (resource == vertex_resource || resource == fragment_resource) {
    return choose_partner(scene, path, resource == vertex_resource);
  }
  if (resource == mesh_resource || (resource.empty() && kind == FileKind::mesh)) {
    return choose_mesh(scene, inputs, path);
  }
  const TextureInput* texture = input_for(inputs.textures, scene.textures, path, resource);
  if (texture != nullptr && (!resource.empty() || kind == FileKind::image ||
                             (inputs.buffers.empty() && holds_exact_values(path)))) {
    return choose(scene.textures, *texture, load_texture(path));
  }
  // A push-constant block can be named, but is no place for a file that was only dropped.
  const BufferInput* buffer = input_for(inputs.buffers, scene.buffers, path, resource);
  if (buffer == nullptr && !resource.empty()) {
    buffer = input_for(inputs.immediates, scene.buffers, path, resource);
  }
  if (buffer != nullptr && (!resource.empty() || kind == FileKind::bytes)) {
    return choose(scene.buffers, *buffer, load_bytes_for(*buffer, path));
  }
  if (inputs.draw) {
    const auto& attributes = inputs.draw->attributes;
    if (const auto named = std::ranges::find(attributes, resource, &InputField::key);
        named != attributes.end()) {
      return kind == FileKind::mesh ? choose_mesh(scene, inputs, path)
                                    : choose_for_attribute(scene, *named, path);
    }
  }
  return Failure(FailureKind::usage,
                 fmt::format("this shader has no {} to put '{}' in",
                             kind == FileKind::image ? "texture" : "buffer", path));
}

// With no row named, it takes the images only if there are too many for a texture each.
const TextureInput* layered_texture_for(const LoadInputs& dropped, const Inputs& inputs) {
  const auto is_image = [](const std::string& path) { return file_kind(path) == FileKind::image; };
  if (dropped.paths.size() < 2 ||
      (dropped.resource.empty() && (dropped.paths.size() <= inputs.textures.size() ||
                                    !std::ranges::all_of(dropped.paths, is_image)))) {
    return nullptr;
  }
  const auto found = std::ranges::find_if(inputs.textures, [&](const TextureInput& each) {
    return each.texture.dimension != TextureDimension::d2 &&
           (dropped.resource.empty() ? !each.writable() : each.name == dropped.resource);
  });
  return found != inputs.textures.end() ? &*found : nullptr;
}

Outcome<Scene> with_input_file(Scene scene, const Inputs& inputs, const std::string& path,
                               const std::string& resource) {
  if (resource.empty() && file_kind(path) == FileKind::scene) {
    return load_scene(path);
  }
  if (const std::optional<Failure> failure = load_into(scene, inputs, path, resource)) {
    return *failure;
  }
  return scene;
}

// `Loaded brick.png into albedo`.
std::string loaded_text(const Scene& before, const Scene& after, const std::string& path) {
  std::string place;
  const auto look_in = [&](const auto& was, const auto& now) {
    for (const auto& [name, choice] : now) {
      if (choice.file == path && !(was.contains(name) && was.at(name) == choice)) {
        place = " into " + name;
      }
    }
  };
  look_in(before.buffers, after.buffers);
  look_in(before.textures, after.textures);
  return "Loaded " + file_name(path) + place;
}

}  // namespace

FileKind file_kind(const std::string& path) {
  const std::string extension = extension_of(path);
  const auto found =
      std::ranges::find(extensions, extension, [](const auto& row) { return row.first; });
  const FileKind other = is_host_file(path) ? FileKind::shader : FileKind::bytes;
  return found != extensions.end() ? found->second : other;
}

void LoadInput::operator()(Model& model) const {
  Files& files = model.get<Files>();
  const Inputs* inputs = model.get<Preview>().inputs();
  if (inputs == nullptr) {
    return model.tell(Severity::warning,
                      fmt::format("no shader is running that could take '{}'", path));
  }
  const bool whole_scene = resource.empty() && file_kind(path) == FileKind::scene;
  if (whole_scene && !files.may_lose({.inputs = files.inputs_unsaved()}, *this)) {
    return;
  }
  const Outcome<Scene> scene = with_input_file(files.scene, *inputs, path, resource);
  if (!scene) {
    return model.tell(Severity::error, scene.failure().message());
  }
  model.tell(Severity::note, loaded_text(files.scene, *scene, path));
  model.apply(SetScene{*scene});
  model.show(inputs_pane);
}

void LoadInputs::operator()(Model& model) const {
  const Inputs* inputs = model.get<Preview>().inputs();
  const TextureInput* texture = inputs != nullptr ? layered_texture_for(*this, *inputs) : nullptr;
  if (texture == nullptr) {
    for (const std::string& path : paths) {
      model.apply(LoadInput{path, resource});
    }
    return;
  }
  Scene scene = model.get<Files>().scene;
  const std::vector<std::string> ordered = in_layer_order(paths);
  if (const std::optional<Failure> failure =
          choose(scene.textures, *texture, load_texture_layers(ordered))) {
    return model.tell(Severity::error, failure->message());
  }
  model.tell(Severity::note,
             fmt::format("Loaded {} into {}, from {} to {}", counted(paths.size(), "file"),
                         texture->name, file_name(ordered.front()), file_name(ordered.back())));
  model.apply(SetScene{scene});
  model.show(inputs_pane);
}

Command ask_for_input(const std::string& resource) {
  return ask_to_open("Load an input", {},
                     [=](const std::string& path) { return LoadInput{path, resource}; });
}

}  // namespace shadestep::ui
