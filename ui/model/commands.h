// Every change that the user can make, as a value. Menus, keys, panes and tests all send these.

#pragma once

#include <string>
#include <variant>

#include "compiler/tree/node.h"
#include "ui/debugger/debug_commands.h"
#include "ui/editor/editing.h"
#include "ui/lessons/lesson_commands.h"
#include "ui/model/state.h"

namespace shadestep::ui {

// ---- Steps
struct GoToStep {
  std::string name;
};
struct MoveStep {
  int direction = 1;
  bool skip_idle = true;
};
struct SwitchPass {
  std::string name;
  bool on = true;
};
struct SetTarget {
  Target target = Target::vulkan;
};
struct SetEntry {
  std::string name;
};

// ---- Selection
struct Select {
  Node node;  // Empty for nothing.
  Span span;  // In place of a node, in a text that has no steps.
};
// Shows a row of the list of problems in the source.
struct ShowProblem {
  size_t index = 0;
};

// ---- The editor
struct EditText {
  TextEdit edit;
};
// Gives the editor the keyboard, and selects a span of the joined text in whichever file that is.
struct ShowSource {
  std::optional<Span> span;
};
struct ShowFile {
  size_t index = 0;
};
// A menu's way to what a pane does itself, such as finding or copying.
struct PressKey {
  Chord chord;
  bool in_editor = true;
};

// ---- What is on show, and how it runs
struct SetView {
  View view;
};
struct SetOutputView {
  OutputView output_view;
};
struct SetMachine {
  Machine machine;
};
struct SetScene {
  Scene scene;
};
struct Play {
  bool on = true;
};

struct Announce {
  std::string text;
  Severity severity = Severity::note;
};
// Stops whatever is taking long.
struct Cancel {};
// With a new process for the device.
struct RunAgain {};

// ---- Files
struct NewShader {};
struct SaveShader {
  std::string path;  // Empty for its own file.
};
// Puts a file in front of the shader, or takes it away again.
struct JoinFile {
  std::string path;
  bool joined = true;
};
// To the question about unsaved edits.
enum class Answer : uint8_t { save, discard, cancel };
// For a file that has changed both here and on disk.
enum class Keep : uint8_t { my_edits, disk_version };
struct OpenExample {
  size_t index = 0;
};
struct OpenShader {
  std::string path;
};
// An image, a mesh, a scene or raw bytes, by its extension. With no resource named, the first that
// can take it does.
struct LoadInput {
  std::string path;
  std::string resource;
};
// The scene file beside the shader could not be read.
struct SceneUnread {
  std::string why;
};
struct SaveScene {};
struct SavePicture {
  std::string path;
};
// The raw bytes of the buffer that the Data pane shows.
struct SaveBuffer {
  std::string path;
};
struct Quit {};

using Command =
    std::variant<GoToStep, MoveStep, SwitchPass, SetTarget, SetEntry, Select, ShowProblem, SetView,
                 SetOutputView, SetMachine, SetScene, Play, OpenExample, OpenShader, LoadInput,
                 SceneUnread, SaveScene, SavePicture, SaveBuffer, EditText, ShowSource, ShowFile,
                 PressKey, Announce, Cancel, RunAgain, NewShader, SaveShader, JoinFile, Answer,
                 Keep, Quit, DebugCommand, OpenLesson, LessonCommand, DrawThumbnails, ExportPage,
                 CancelExport>;

// The command that changes one part of the view.
template <typename Part>
SetView with(View view, Part View::* part, Part value) {
  view.*part = std::move(value);
  return {std::move(view)};
}

}  // namespace shadestep::ui
