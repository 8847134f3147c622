// The keys of a scene file. Each function lists one table's, for reading and writing alike, by
// calling `key(name, pointer to member)`.

#pragma once

#include "renderer/scene/scene.h"

namespace shadestep {

constexpr int64_t scene_version = 1;

void list_keys(const Partners&, const auto& key) {
  key("vertex", &Partners::vertex);
  key("fragment", &Partners::fragment);
  key("compute", &Partners::compute);
  key("vertex_file", &Partners::vertex_file);
  key("fragment_file", &Partners::fragment_file);
}

void list_keys(const BufferChoice&, const auto& key) {
  key("file", &BufferChoice::file);
  key("elements", &BufferChoice::elements);
}

void list_keys(const TextureChoice&, const auto& key) {
  key("file", &TextureChoice::file);
  key("pattern", &TextureChoice::pattern);
  key("size", &TextureChoice::size);
  key("srgb", &TextureChoice::srgb);
}

void list_keys(const Sampler&, const auto& key) {
  key("magnify", &Sampler::magnify);
  key("minify", &Sampler::minify);
  key("mipmap", &Sampler::mipmap);
  key("address", &Sampler::address);
  key("min_level", &Sampler::min_level);
  key("max_level", &Sampler::max_level);
  key("anisotropy", &Sampler::anisotropy);
  key("comparison", &Sampler::comparison);
}

void list_keys(const MeshChoice&, const auto& key) {
  key("shape", &MeshChoice::shape);
  key("file", &MeshChoice::file);
}

void list_keys(const Camera&, const auto& key) {
  key("yaw", &Camera::yaw);
  key("pitch", &Camera::pitch);
  key("distance", &Camera::distance);
  key("field_of_view", &Camera::field_of_view);
  key("target", &Camera::target);
}

void list_keys(const Clock&, const auto& key) {
  key("time", &Clock::time);
  key("delta_time", &Clock::delta_time);
  key("frame", &Clock::frame);
  key("mouse", &Clock::mouse);
  key("mouse_down", &Clock::mouse_down);
}

void list_keys(const DrawCall&, const auto& key) {
  key("vertices", &DrawCall::vertices);
  key("instances", &DrawCall::instances);
  key("first_vertex", &DrawCall::first_vertex);
  key("first_instance", &DrawCall::first_instance);
}

void list_keys(const DrawState&, const auto& key) {
  key("call", &DrawState::call);
  key("topology", &DrawState::topology);
  key("cull", &DrawState::cull);
  key("front_face", &DrawState::front_face);
  key("depth_test", &DrawState::depth_test);
  key("depth_range", &DrawState::depth_range);
  key("blend", &DrawState::blend);
  key("samples", &DrawState::samples);
  key("alpha_to_coverage", &DrawState::alpha_to_coverage);
  key("srgb", &DrawState::srgb);
  key("background", &DrawState::background);
}

// Plain keys come before tables, as TOML needs.
void list_keys(const Scene&, const auto& key) {
  key("entry", &Scene::entry);
  key("target", &Scene::target);
  key("prepend", &Scene::prepend);
  key("include", &Scene::include);
  key("dialect", &Scene::dialect);
  key("string", &Scene::string);
  key("size", &Scene::size);
  key("dispatch", &Scene::dispatch);
  key("each_frame", &Scene::each_frame);
  key("loop_budget", &Scene::loop_budget);
  key("stages", &Scene::partners);
  key("definitions", &Scene::definitions);
  key("overrides", &Scene::overrides);
  key("values", &Scene::values);
  key("meanings", &Scene::meanings);
  key("per_instance", &Scene::per_instance);
  key("buffers", &Scene::buffers);
  key("textures", &Scene::textures);
  key("samplers", &Scene::samplers);
  key("feeds", &Scene::feeds);
  key("mesh", &Scene::mesh);
  key("camera", &Scene::camera);
  key("clock", &Scene::clock);
  key("draw", &Scene::draw);
}

// A type that is listed above.
template <typename T>
concept HasKeys = requires(const T& table) { list_keys(table, 0); };

// Calls `change` on each path of a file or folder in the scene.
void for_each_path(Scene& scene, const auto& change) {
  std::vector<std::string*> paths{&scene.mesh.file, &scene.partners.vertex_file,
                                  &scene.partners.fragment_file};
  for (std::string& path : scene.prepend) {
    paths.push_back(&path);
  }
  for (std::string& path : scene.include) {
    paths.push_back(&path);
  }
  for (auto& [name, buffer] : scene.buffers) {
    paths.push_back(&buffer.file);
  }
  for (auto& [name, texture] : scene.textures) {
    paths.push_back(&texture.file);
  }
  for (std::string* path : paths) {
    if (!path->empty()) {
      change(*path);
    }
  }
}

}  // namespace shadestep
