// Renaming: a worker tries each name as it is typed, and one undo takes a rename back in all its
// files and in the scene.

#pragma once

#include "renderer/editing/project_renaming.h"
#include "ui/preview/preview.h"

namespace shadestep::ui {

class Renames;

// Of the name at the caret.
struct StartRename {
  using Owner = Renames;
};
struct TryName {
  using Owner = Renames;
  std::string name;
};
// It happens as soon as the name that was last tried is known to be safe.
struct ConfirmRename {
  using Owner = Renames;
};
struct CloseRename {
  using Owner = Renames;
};
// In the file on show. If that takes a rename back or does it again, the rest follows.
struct UndoOrRedo {
  using Owner = Renames;
  bool undo = true;
};

class Renames final : public Feature {
 public:
  using Feature::Feature;

  bool update() override;
  bool busy() const override { return worker_.busy(); }
  std::optional<Activity> activity() const override;
  void cancel() override { on(CloseRename{}); }
  void shader_opened() override;
  void shut_down() override { worker_.stop(); }

  void on(const StartRename& command);
  void on(const TryName& command);
  void on(const ConfirmRename& command);
  void on(const CloseRename& command);
  void on(const UndoOrRedo& command);

  bool is_open() const { return request_.has_value(); }
  // Grows each time that it opens.
  uint64_t openings() const { return openings_; }
  const std::string& old_name() const { return old_name_; }
  // What the name that was last tried would do, or why it is refused.
  const std::string& verdict() const { return verdict_; }
  bool is_refused() const { return is_refused_; }

 private:
  struct Request {
    uint64_t serial = 0;
    uint64_t revision = 0;
    OpenSources open;
    query::RenameRequest rename;

    bool operator==(const Request& other) const { return serial == other.serial; }
  };
  using Plan = std::pair<uint64_t, Outcome<ProjectRename>>;
  // A rename, or the taking back of one.
  struct Change {
    struct File {
      std::string path;
      std::string from;
      std::string to;
      TextEdit edit;
    };
    std::vector<File> files;
    SceneRenaming scene;
    // If the scene is as the first, it becomes just the second.
    std::optional<std::pair<Scene, Scene>> exact_scenes;
  };

  static void plan(const Request& request, const Progress<Plan>& progress);
  static Change change_for(const ProjectRename& rename, bool backwards);
  void take(Outcome<ProjectRename> plan);
  void carry_out(const ProjectRename& rename);
  std::optional<Failure> open_files_of(const Change& change);
  void apply(const Change& change);
  std::shared_ptr<const Frame> frame_of_text() const;
  bool follow_guesses();

  Files& files_ = model_.get<Files>();
  Workspace& workspace_ = files_.workspace;
  std::optional<Request> request_;
  uint64_t serial_ = 0;
  uint64_t openings_ = 0;
  std::string old_name_;
  std::string verdict_;
  bool is_refused_ = false;
  bool is_confirmed_ = false;
  std::optional<ProjectRename> ready_;
  std::vector<Change> changes_;  // Each rename, and then its taking back.
  // The frame before the last rename, until that of the text after it is known.
  std::shared_ptr<const Frame> earlier_frame_;
  uint64_t renamed_revision_ = 0;
  Worker<Request, Plan> worker_{&Renames::plan, model_.wake()};
};

}  // namespace shadestep::ui
