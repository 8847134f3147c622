#include "ui/steps/entries.h"

#include "compiler/link/link.h"
#include "renderer/project/function_caller.h"

namespace shadestep::ui {
namespace {

// The newest with no errors of its own. It is invalid if an edit has renamed the called function.
const CheckedText* text_with_entries(const Steps& steps) {
  const CheckedText* newest = steps.compiled().text.get();
  if (newest != nullptr && newest->linked->checked.valid) {
    return newest;
  }
  return steps.lowered() != nullptr ? steps.lowered()->text.get() : nullptr;
}

}  // namespace

std::vector<EntryChoice> entry_choices(const Model& model) {
  const CheckedText* text = text_with_entries(model.get<Steps>());
  std::vector<EntryChoice> choices;
  if (text == nullptr) {
    return choices;
  }
  for (const Function entry : own_entry_points(*text)) {
    choices.push_back({std::string(text->checked.program.name(entry)), entry.stage()});
  }
  if (!model.get<Files>().scene.frame) {
    for (std::string& name : callable_functions(*text)) {
      choices.push_back({std::move(name)});
    }
  }
  return choices;
}

std::string chosen_entry(const Model& model) {
  if (const std::string& function = model.get<Files>().scene.function; !function.empty()) {
    return function;
  }
  const Lowered* lowered = model.get<Steps>().lowered();
  return lowered != nullptr && !lowered->text->caller ? lowered->plan.chosen().interface.name : "";
}

void CallFunction::operator()(Model& model) const {
  Scene& scene = model.get<Files>().scene;
  if (!scene.frame) {
    scene = scene_calling(scene, name);
  }
}

}  // namespace shadestep::ui
