// Every feature of the window, put together.

#pragma once

#include "renderer/project/machine.h"
#include "renderer/project/opened_file.h"
#include "ui/files/workspace.h"
#include "ui/model/registry.h"

namespace shadestep::ui {

// What the command line has chosen.
struct StartState {
  OpenedFile opened;
  LoweringOptions lowering;
  Machine machine;
  std::string step = "source";
  std::string path;  // Of the shader, scene or recording. Empty for an example.
};

// Its actions are in the order of the menus, and its panes in that of their tabs.
const Registry& registry();
// Gives a new model its features. With an empty workspace it opens the first example.
void start(Model& model, StartState state, Workspace workspace);

// While the user types, keys that edit text belong to the editor.
const Action* action_for(Chord chord, bool typing);

}  // namespace shadestep::ui
