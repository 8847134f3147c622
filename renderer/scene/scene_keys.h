// The keys of a scene file. Each function lists one table's, for reading and writing alike, by
// calling `key(name, pointer to member)`. A third argument is the version that brought the key, in
// a table that version 1 has.

#pragma once

#include <algorithm>
#include <string_view>

#include "renderer/scene/expectations.h"
#include "renderer/scene/frame_scene.h"

namespace shadestep {

constexpr int64_t scene_version = 2;

// Serves as a pointer to a member of a member.
constexpr auto inner(auto whole, auto part) {
  return [=](auto& record) -> auto& { return record.*whole.*part; };
}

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
  key("size", &BufferChoice::size, 2);
}

void list_keys(const TextureChoice&, const auto& key) {
  key("file", &TextureChoice::file);
  key("files", &TextureChoice::files, 2);
  key("tiles", &TextureChoice::tiles, 2);
  key("pattern", &TextureChoice::pattern);
  key("size", &TextureChoice::size);
  key("srgb", &TextureChoice::srgb);
  key("format", &TextureChoice::format, 2);
  key("dimension", &TextureChoice::dimension, 2);
  key("depth", &TextureChoice::depth, 2);
  key("layers", &TextureChoice::layers, 2);
  key("levels", &TextureChoice::levels, 2);
  key("samples", &TextureChoice::samples, 2);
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
  key("own_units", &MeshChoice::own_units, 2);
  key("floor", &MeshChoice::floor, 2);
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

void list_keys(const DepthBias&, const auto& key) {
  key("constant", &DepthBias::constant);
  key("slope", &DepthBias::slope);
  key("clamp", &DepthBias::clamp);
}

void list_keys(const StencilFace&, const auto& key) {
  key("comparison", &StencilFace::comparison);
  key("fail", &StencilFace::fail);
  key("depth_fail", &StencilFace::depth_fail);
  key("pass", &StencilFace::pass);
}

void list_keys(const StencilChoice& stencil, const auto& key) {
  list_keys(stencil.front,
            [&](auto name, auto member) { key(name, inner(&StencilChoice::front, member)); });
  key("back", &StencilChoice::back);
  key("reference", &StencilChoice::reference);
  key("read_mask", &StencilChoice::read_mask);
  key("write_mask", &StencilChoice::write_mask);
}

void list_keys(const Viewport&, const auto& key) {
  key("x", &Viewport::x);
  key("y", &Viewport::y);
  key("width", &Viewport::width);
  key("height", &Viewport::height);
}

void list_keys(const Area&, const auto& key) {
  key("x", &Area::x);
  key("y", &Area::y);
  key("width", &Area::width);
  key("height", &Area::height);
}

void list_keys(const BlendComponent&, const auto& key) {
  key("source", &BlendComponent::source);
  key("destination", &BlendComponent::destination);
  key("operation", &BlendComponent::operation);
}

void list_keys(const Blend&, const auto& key) {
  key("color", &Blend::color);
  key("alpha", &Blend::alpha);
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
  key("depth_write", &DrawState::depth_write, 2);
  key("unclipped_depth", &DrawState::unclipped_depth, 2);
  key("bias", &DrawState::bias, 2);
  key("stencil", &DrawState::stencil, 2);
  key("viewport", &DrawState::viewport, 2);
  key("scissor", &DrawState::scissor, 2);
  key("blend_factors", &DrawState::blend_factors, 2);
  key("blend_constant", &DrawState::blend_constant, 2);
  key("write_mask", &DrawState::write_mask, 2);
  key("sample_mask", &DrawState::sample_mask, 2);
}

void list_keys(const Wire&, const auto& key) {
  key("name", &Wire::resource);
  key("offset", &Wire::offset);
  key("size", &Wire::size);
  key("level", inner(&Wire::view, &TextureView::first_level));
  key("levels", inner(&Wire::view, &TextureView::levels));
  key("layer", inner(&Wire::view, &TextureView::first_layer));
  key("layers", inner(&Wire::view, &TextureView::layers));
  key("dimension", inner(&Wire::view, &TextureView::dimension));
  key("format", inner(&Wire::view, &TextureView::format));
  key("aspect", inner(&Wire::view, &TextureView::aspect));
}

void list_keys(const TargetWire&, const auto& key) {
  list_keys(Wire{}, key);
  key("load", &TargetWire::load);
  key("clear_value", &TargetWire::clear);
  key("store", &TargetWire::store);
  key("resolve", &TargetWire::resolve);
}

void list_keys(const AttributeWire&, const auto& key) {
  key("from", &AttributeWire::from);
  key("offset", &AttributeWire::offset);
  key("stride", &AttributeWire::stride);
  key("format", &AttributeWire::format);
}

// A table of these kinds may be given as the text of this member alone.
constexpr auto short_form(const Wire&) { return &Wire::resource; }
constexpr auto short_form(const AttributeWire&) { return &AttributeWire::from; }

// Plain keys come before tables, as TOML needs.
void list_keys(const Scene&, const auto& key) {
  key("entry", &Scene::entry);
  key("function", &Scene::function, 2);
  key("target", &Scene::target);
  key("prepend", &Scene::prepend);
  key("include", &Scene::include);
  key("dialect", &Scene::dialect);
  key("string", &Scene::string);
  key("size", &Scene::size);
  key("dispatch", &Scene::dispatch);
  key("each_frame", &Scene::each_frame);
  key("loop_budget", &Scene::loop_budget);
  key("indices", &Scene::indices, 2);
  key("index_format", &Scene::index_format, 2);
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
  key("attributes", &Scene::attributes, 2);
  key("mesh", &Scene::mesh);
  key("camera", &Scene::camera);
  key("clock", &Scene::clock);
  key("draw", &Scene::draw);
}

// Of a scene's keys, those that no call has, and those that a frame has only in its calls.
constexpr std::string_view keys_of_no_call[] = {"target", "each_frame", "clock", "feeds",
                                                "function"};
constexpr std::string_view keys_of_calls_alone[] = {
    "entry", "string", "dispatch", "indices", "index_format", "stages", "attributes", "draw"};
// Those that a copy or a clear may have.
constexpr std::string_view keys_of_any_call[] = {"label", "off",  "once", "repeat",
                                                 "swap",  "copy", "to",   "clear"};

void list_keys(const CallChoice& call, const auto& key) {
  key("label", &CallChoice::label);
  key("file", &CallChoice::file);
  list_keys(call.scene, [&](std::string_view name, auto member, int /*version*/ = 1) {
    if (std::ranges::count(keys_of_no_call, name) == 0) {
      key(name, inner(&CallChoice::scene, member));
    }
  });
  key("bind", &CallChoice::bind);
  key("indirect", &CallChoice::indirect);
  key("colors", &CallChoice::colors);
  key("depth", &CallChoice::depth);
  key("copy", &CallChoice::copy);
  key("to", &CallChoice::to);
  key("clear", &CallChoice::clear);
  key("repeat", &CallChoice::repeat);
  key("swap", &CallChoice::swap);
  key("once", &CallChoice::once);
  key("off", &CallChoice::off);
}

void list_keys(const Expectation&, const auto& key) {
  key("name", &Expectation::name);
  key("entry", &Expectation::entry);
  key("function", &Expectation::function);
  key("arguments", &Expectation::arguments);
  key("set", &Expectation::set);
  key("frames", &Expectation::frames);
  key("call", &Expectation::call);
  key("values", &Expectation::values);
  key("files", &Expectation::files);
  key("of", &Expectation::of);
  key("layer", &Expectation::layer);
  key("pixels", &Expectation::pixels);
  key("image", &Expectation::image);
  key("tolerance", &Expectation::tolerance);
  key("relative_tolerance", &Expectation::relative_tolerance);
  key("outliers", &Expectation::outliers);
  key("allow_hazards", &Expectation::allow_hazards);
}

// Calls `key(name, flag)` for the keys that a call owns by having them, even at their default.
void list_owned_keys(const auto& key) {
  key("size", &CallChoice::Owns::size);
  key("mesh", &CallChoice::Owns::mesh);
  key("camera", &CallChoice::Owns::camera);
}

// The letters of a write mask, from its lowest bit.
constexpr std::string_view mask_letters = "rgba";

// A type that is listed above.
template <typename T>
concept HasKeys = requires(const T& table) { list_keys(table, 0); };

template <typename T>
concept HasShortForm = requires(const T& table) { short_form(table); };

}  // namespace shadestep
