#include "renderer/editing/choice_keys.h"

#include <algorithm>

namespace shadestep {
namespace {

KeyRule functions_of(const ShaderKeys* shader) {
  return [shader](std::string_view name) {
    return shader != nullptr ? shader->global(name, Kind::function) : NewKeys();
  };
}

// What calling the function adds to the rule.
KeyRule with_call_of(const ShaderKeys* shader, std::string function, const KeyRule& rule) {
  return [shader, function = std::move(function), &rule](std::string_view path) {
    const NewKeys keys = rule(path);
    return keys.empty() && shader != nullptr ? shader->in_call_of(function, path) : keys;
  };
}

}  // namespace

NewKeys StageKeys::input(std::string_view path) const {
  NewKeys keys = vertex != nullptr ? vertex->input(path, Stage::vertex) : NewKeys();
  if (fragment != nullptr && (keys.empty() || generates_vertices)) {
    keys.merge(fragment->input(path, Stage::fragment));
  }
  for (const ShaderKeys* shader : {own, vertex, fragment}) {
    keys.merge(shader != nullptr ? shader->variable(path) : NewKeys());
  }
  return keys;
}

NewKeys StageKeys::overridden(std::string_view key) const {
  const size_t name = key.find(':') + 1;
  NewKeys keys;
  for (const ShaderKeys* shader : {own, vertex, fragment}) {
    for (const std::string& each :
         shader != nullptr ? shader->global(key.substr(name), Kind::override_) : NewKeys()) {
      keys.insert(std::string(key.substr(0, name)) + each);
    }
  }
  return keys;
}

void ChoiceMover::move(std::string& name, const KeyRule& rule) {
  if (const NewKeys keys = rule(name); !keys.empty() && !keys.contains(name)) {
    name = *keys.begin();
  }
}

void ChoiceMover::move_inputs(Scene& scene, const KeyRule& inputs, const KeyRule& overrides) {
  move(scene.overrides, overrides);
  move(scene.values, inputs);
  move(scene.meanings, inputs);
  move(scene.per_instance, inputs);
  move(scene.buffers, inputs);
  move(scene.textures, inputs);
  move(scene.samplers, inputs);
  move(scene.attributes, inputs);
  move(scene.feeds, inputs);
  for (auto& [reader, writer] : scene.feeds) {
    move(writer, inputs);
  }
}

void ChoiceMover::move_entries(Scene& scene, const StageKeys& stages) {
  move(scene.entry, functions_of(stages.own));
  move(scene.function, functions_of(stages.own));
  for (const auto& [name, shader] : {std::pair(&scene.partners.vertex, stages.vertex),
                                     {&scene.partners.fragment, stages.fragment},
                                     {&scene.partners.compute, stages.own}}) {
    if (*name) {
      move(**name, functions_of(shader));
    }
  }
}

void ChoiceMover::move_expectations(Scene& scene, const StageKeys& stages, const KeyRule& inputs) {
  std::vector<Expectation> all = expectations_of(scene);
  for (Expectation& test : all) {
    const KeyRule paths = with_call_of(stages.own, test.function, inputs);
    const KeyRule pictures = [&](std::string_view name) {
      const NewKeys keys = paths(name);
      return keys.empty() && stages.fragment != nullptr ? stages.fragment->output(name) : keys;
    };
    move(test.arguments, [&](std::string_view path) {
      return stages.own != nullptr ? stages.own->argument(test.function, path) : NewKeys();
    });
    move(test.set, paths);
    move(test.values, paths);
    move(test.files, pictures);
    move(test.of, pictures);
    move(test.entry, functions_of(stages.own));
    move(test.function, functions_of(stages.own));
  }
  if (all != expectations_of(scene)) {
    scene = with_expectations(std::move(scene), std::move(all));
  }
}

}  // namespace shadestep
