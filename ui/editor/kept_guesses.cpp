#include "ui/editor/kept_guesses.h"

#include "renderer/inputs/inputs.h"
#include "renderer/scene/frame_scene.h"

namespace shadestep::ui {
namespace {

template <typename Input, typename Visit>
void for_each_guess(const std::vector<Input>& before, const std::vector<Input>& after,
                    const Visit& visit) {
  for (size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    if (!after[i].guess.empty() && before[i].type.kind() == after[i].type.kind()) {
      visit(before[i], after[i]);
    }
  }
}

std::string keep_in_call(const Inputs& before, const Inputs& after, Scene& scene) {
  std::string first;
  const auto keep = [&](auto& choice, const auto& value, const std::string& key) {
    choice = value;
    first = first.empty() ? key : first;
  };
  const auto keep_meaning = [&](const InputField& was, const InputField& is) {
    if (was.meaning == Meaning::preset && was.value != is.value) {
      keep(scene.values[is.path], was.value, is.path);
    } else if (was.meaning != is.meaning && was.meaning != Meaning::preset) {
      keep(scene.meanings[is.key], was.meaning, is.key);
    }
  };
  for (const auto list : {&Inputs::buffers, &Inputs::immediates}) {
    for (size_t i = 0; i < std::min((before.*list).size(), (after.*list).size()); ++i) {
      const BufferInput& was = (before.*list)[i];
      const BufferInput& is = (after.*list)[i];
      if (was.fields.size() == is.fields.size()) {
        for_each_guess(was.fields, is.fields, keep_meaning);
      }
    }
  }
  for_each_guess(before.buffers, after.buffers, [&](const BufferInput& was, const BufferInput& is) {
    if (was.elements != is.elements) {
      keep(scene.buffers[is.name].elements, was.elements, is.name);
    }
    if (was.fed_by != is.fed_by && !scene.frame && was.name != is.name) {
      keep(scene.feeds[is.name], was.fed_by, is.name);
    }
  });
  for_each_guess(before.textures, after.textures, [&](const auto& was, const auto& is) {
    if (was.pattern != is.pattern) {
      keep(scene.textures[is.name].pattern, was.pattern, is.name);
    }
  });
  for_each_guess(before.samplers, after.samplers, [&](const auto& was, const auto& is) {
    if (was.sampler != is.sampler) {
      keep(scene.samplers[is.name], was.sampler, is.name);
    }
  });
  for_each_guess(before.overrides, after.overrides, [&](const auto& was, const auto& is) {
    if (was.value != is.value && !was.value.empty()) {
      keep(scene.overrides[is.path], was.value[0], is.path);
    }
  });
  if (before.draw && after.draw) {
    for_each_guess(before.draw->attributes, after.draw->attributes,
                   [&](const AttributeInput& was, const AttributeInput& is) {
                     keep_meaning(was, is);
                     if (was.per_instance != is.per_instance) {
                       keep(scene.per_instance[is.key], was.per_instance, is.key);
                     }
                   });
  }
  return first;
}

}  // namespace

std::string keep_guesses(const Frame& before, const Frame& after, Scene& scene) {
  std::string first;
  for (size_t i = 0; before.sources.size() == after.sources.size() && i < after.sources.size();
       ++i) {
    const CallSource& was = before.sources[i];
    const CallSource& is = after.sources[i];
    if (!was.inputs || !is.inputs || is.repeat > 0) {
      continue;
    }
    Scene call = scene.frame ? scene_of_call(frame_of(scene), is.choice) : scene;
    const std::string key = keep_in_call(*was.inputs, *is.inputs, call);
    if (!key.empty() && scene.frame) {
      call = scene_of_call(frame_of(call), scene.call);
      call.repeat = scene.repeat;
    }
    if (!key.empty()) {
      scene = std::move(call);
      first = first.empty() ? key : first;
    }
  }
  return first;
}

}  // namespace shadestep::ui
