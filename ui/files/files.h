// The shader that is open, with its scene: opening, saving, following the disk, and never losing an
// edit.

#pragma once

#include <filesystem>

#include "renderer/project/opened_file.h"
#include "ui/files/input_watch.h"
#include "ui/files/project_watch.h"
#include "ui/files/scene_keeper.h"
#include "ui/files/workspace.h"
#include "ui/model/model.h"

namespace shadestep::ui {

class Files;

constexpr PaneId source_pane{Dock::code, "Source"};

struct NewShader {
  using Owner = Files;
};
// Or a scene, or a recording.
struct OpenShader {
  using Owner = Files;
  std::string path;
};
struct SaveShader {
  using Owner = Files;
  std::string path;  // Empty for its own file.
};
// Puts a file in front of the shader, or takes it away again.
struct JoinFile {
  using Owner = Files;
  std::string path;
  bool joined = true;
};
struct ShowFile {
  using Owner = Files;
  size_t index = 0;
};
// Gives a tab to a file that the shader uses.
struct ShowUsedFile {
  using Owner = Files;
  std::string path;  // As linking has it.
};
struct CloseFile {
  using Owner = Files;
  size_t index = 0;
};
struct EditText {
  using Owner = Files;
  TextEdit edit;
};
// Gives the editor the keyboard, and selects a span of the checked text in whichever file that is.
struct ShowSource {
  using Owner = Files;
  std::optional<Span> span;
  std::shared_ptr<const Linked> link;  // If the span is in another stage's text.
  bool takes_keyboard = true;          // Otherwise it only selects.
};
// For a file that has changed both here and on disk.
struct ResolveConflict {
  using Owner = Files;
  bool keep_edits = true;
};
struct SetScene {
  using Owner = Files;
  Scene scene;
};
// Makes the scene follow names that have changed in the shader.
struct RenameInScene {
  using Owner = Files;
  std::function<Scene(const Scene&)> renamed;
};
// The same as SetScene for the scene of another of the frame's calls, whose shader it opens.
struct OpenCall {
  using Owner = Files;
  Scene scene;
};
// The texts that have no files are now in this recording.
struct RecordingSaved {
  using Owner = Files;
  std::string path;
};
struct SaveScene {
  using Owner = Files;
};
// The scene file beside the shader could not be read.
struct SceneUnread {
  using Owner = Files;
  std::string why;
};
// To the question about unsaved edits.
struct Answer {
  using Owner = Files;
  enum Choice : uint8_t { save, discard, cancel } choice = cancel;
};
struct Quit {
  using Owner = Files;
};

// What a command would lose.
struct Unsaved {
  bool text = false;
  bool inputs = false;
  size_t other_pages = 0;
};

// What lends the shader, a page at a time. The scene is its own, and is never saved.
struct PagedSource {
  std::vector<std::string> files;
  std::function<Command(size_t page)> turn_to;
  // Stores the edits of all its pages for another day, and says whether it could.
  std::function<bool()> keep_edits = [] { return false; };
};

class Files final : public Feature {
 public:
  using Feature::Feature;

  // The workspace holds the shader of what was opened at `path`.
  void start(Workspace first_workspace, const std::string& path, OpenedFile opened);
  // From now on it keeps drafts and the recent files in this folder. It restores the edits that a
  // dead window left there: of the open file, or with none open, the newest.
  void remember_in(const std::filesystem::path& folder);
  bool update() override;
  bool busy() const override { return project_watch_.busy(); }

  void on(const NewShader& command);
  void on(const OpenShader& command);
  void on(const SaveShader& command);
  void on(const JoinFile& command);
  void on(const ShowFile& command) { workspace.show(command.index); }
  void on(const ShowUsedFile& command);
  void on(const CloseFile& command) { warn(workspace.close(command.index)); }
  void on(const EditText& command) { warn(workspace.edit(command.edit)); }
  void on(const ShowSource& command);
  void on(const ResolveConflict& command) { workspace.resolve_conflict(command.keep_edits); }
  void on(const SetScene& command);
  void on(const RenameInScene& command);
  void on(const OpenCall& command) { take_scene(command.scene, true); }
  void on(const RecordingSaved& command);
  void on(const SaveScene& command);
  void on(const SceneUnread& command);
  void on(const Answer& command);
  void on(const Quit& command);

  // Whether a command may close the shader. If that would lose edits it asks, and the command comes
  // again after the answer.
  bool may_leave(const Command& command);
  // The same for a command that would lose only this much.
  bool may_lose(const Unsaved& unsaved, const Command& command);
  // Drops the command that waits for edits to be saved.
  void give_up_leaving() { held_back_.reset(); }
  // Whether a result may be written there. If not, it says why.
  bool may_write(const std::string& path);
  // Call it once the workspace holds another shader.
  void start_afresh(Scene its_scene);
  // Call it with what was made of the workspace's text.
  void take_links(Links links);
  // Says whether there is anything new to show.
  bool read_input_files(InputWatch::Which which);

  Target target() const { return scene.target.value_or(Target::vulkan); }
  // The shader, scene or recording that was opened. Empty for a text that has no file.
  const std::string& opened_path() const { return opened_path_; }
  // None unless that is a recording.
  const std::shared_ptr<const Recording>& recording() const { return recording_; }
  bool inputs_unsaved() const;
  // About the files that could not be read.
  std::vector<std::string> warnings() const;
  const std::vector<std::string>& recent_files() const { return recent_files_; }
  // Empty if nothing is remembered.
  const std::filesystem::path& state_folder() const { return state_folder_; }
  bool quitting() const { return quitting_; }

  Workspace workspace;
  Scene scene;  // It holds the entry point and the target too.
  // Nothing runs until the user asks, since a restored draft may be what took the window down.
  bool held = false;
  std::optional<PagedSource> pages;
  // What saves the texts of a frame that have no files. A later feature gives it.
  Command save_lent_texts = in_order({});

 private:
  std::string describe(const Unsaved& unsaved) const;
  // Shows the first file that has changed both here and on disk, if there is one.
  void show_conflict();
  void warn(const std::optional<Failure>& failure);
  bool follow_project();
  bool follow_scene_file();
  bool follow_missing_file();
  void take_opened(const std::string& path, OpenedFile opened);
  void take_scene(const Scene& wanted, bool is_another_call);
  void follow_new_name(const std::string& old_name);
  // `saved` is what the scene file at `path` holds.
  void keep_scene(const std::string& path, const Scene& saved);
  void restore_drafts();
  void announce_restored();
  void remember_file();

  std::string opened_path_;
  std::string lone_shader_;  // What is open again if the scene loses its calls.
  std::shared_ptr<const Recording> recording_;
  SceneKeeper scene_keeper_;
  InputWatch input_watch_;
  std::string scene_problem_;  // Why the scene file is not in use.
  ProjectWatch project_watch_{model_.wake()};
  std::optional<Command> held_back_;  // Until the user has answered.
  Unsaved at_stake_;
  bool discarding_ = false;
  std::filesystem::path state_folder_;  // Empty if nothing is remembered.
  std::vector<std::string> recent_files_;
  bool drafts_fail_ = false;
  double disk_checked_ = 0;
  uint64_t checks_missing_ = 0;
  bool quitting_ = false;
};

// As opposed to a scene's or a recording's.
bool is_shader_path(const std::string& path);
std::optional<Failure> open_shader_of(const OpenedFile& opened, Workspace& workspace);

using PathCommand = std::function<Command(const std::string& path)>;
template <typename T>
Command with_path(const std::string& path) {
  return T{path};
}

// These ask for a file, starting beside the shader. With no `name`, the shader's is suggested.
Command ask_to_open(const std::string& title, const std::vector<std::string>& extensions,
                    const PathCommand& chosen);
Command ask_to_save(const std::string& title, const std::string& extension,
                    const PathCommand& chosen, const std::string& name = "");
Command ask_to_save_shader();
// Of shaders, and of the programs that may hold them as strings.
std::vector<std::string> shader_extensions();

}  // namespace shadestep::ui
