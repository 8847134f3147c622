// The window without its drawing: the state, the commands that change it, and what follows from it.
// It belongs to one thread.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "ui/inputs/input_watch.h"
#include "ui/inputs/scene_keeper.h"
#include "ui/model/backstage.h"
#include "ui/model/commands.h"
#include "ui/steps/problems.h"
#include "ui/steps/selection.h"

namespace shadestep::ui {

class Debugger;
class HostReader;
class Gallery;
namespace handout {
class Exporter;
}
namespace lessons {
class Classroom;
struct Setting;
}  // namespace lessons

// What became of a command, for a few seconds.
struct Notice {
  Severity severity = Severity::note;
  std::string text;
  double until = 0;
  bool confirms_quit = false;  // While it shows, a second Quit goes ahead.
};

// What a command would lose, while the user is being asked about it.
struct Unsaved {
  bool text = false;
  bool inputs = false;
  size_t other_pages = 0;  // Of a lesson.
};

class Model {
 public:
  // With an empty workspace it opens the first example. `wake` is called from other threads when
  // `update` has something to do.
  Model(State state, Workspace workspace, const std::function<void()>& wake);
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  // From now on it keeps drafts and the recent files in this folder. It restores the edits that a
  // dead window left there: of the open file, or with none open, the newest.
  void remember_in(const std::filesystem::path& folder);

  void apply(const Command& command);
  // Takes finished work and follows the disk and the clock, whose time is in seconds. Says whether
  // there is anything new to show.
  bool update(double now);
  // Holds the background work until the next `update`.
  void stand_still() { backstage_.stand_still(); }
  // Whether all that the state asks for is done.
  bool settled() const;
  bool rendering() const { return backstage_.rendering(); }
  bool neighbours_ready() const { return backstage_.neighbours_ready(); }
  bool quitting() const { return quitting_; }
  // What has been keeping the user waiting for over half a second.
  const std::optional<Activity>& activity() const { return activity_; }
  // The keys of PressKey commands, for the panes.
  std::vector<Chord> take_presses() { return std::exchange(presses_, {}); }
  const std::vector<std::string>& recent_files() const { return recent_files_; }
  // The check of the text as it is now. None while that is under way.
  const CheckedText* checked() const;
  void tell(Severity severity, std::string text);

  const State& state() const { return state_; }
  const Workspace& workspace() const { return workspace_; }
  bool inputs_unsaved() const;
  // What Dialog::unsaved asks about.
  const Unsaved& at_stake() const { return at_stake_; }
  const Results& results() const { return backstage_.results(); }
  const Selection& selection() const { return selection_; }
  const std::vector<Problem>& problems() const { return problems_; }
  std::optional<size_t> shown_problem() const { return shown_problem_; }
  const std::optional<Notice>& notice() const { return notice_; }
  const Debugger& debugger() const { return *debugger_; }
  const HostReader& host_reader() const { return *host_reader_; }
  const lessons::Classroom& classroom() const;
  bool in_lesson() const;
  const Gallery& gallery() const;
  const handout::Exporter& exporter() const;

  // None until a text has been lowered. `stop_index`, `stop` and `step_view` need one.
  const Lowered* lowered() const { return results().compiled.lowered.get(); }
  size_t stop_index() const { return nearest_step(results().steps, state_.step); }
  const Step& stop() const { return results().steps[stop_index()]; }
  const std::shared_ptr<const StepView>& step_view() const { return backstage_.view(stop().tree); }
  // Whether the steps are of an earlier text, because this one has errors.
  bool outdated() const;
  // Those of the picture on show, or none.
  const Inputs* inputs() const;

 private:
  void on(const GoToStep& command) { state_.step = command.name; }
  void on(const MoveStep& command);
  void on(const SwitchPass& command);
  void on(const SetTarget& command);
  void on(const SetEntry& command);
  void on(const Select& command);
  void on(const ShowProblem& command);
  void on(const SetView& command) { state_.view = command.view; }
  void on(const SetOutputView& command) { state_.output_view = command.output_view; }
  void on(const SetMachine& command) { state_.machine = command.machine; }
  void on(const SetScene& command);
  void on(const Play& command);
  void on(const OpenExample& command);
  void on(const OpenShader& command);
  void on(const LoadInput& command);
  void on(const SaveScene& command);
  void on(const SceneUnread& command);
  void on(const SavePicture& command);
  void on(const SaveBuffer& command);
  void on(const EditText& command);
  void on(const ShowSource& command);
  void on(const ShowFile& command) { workspace_.show(command.index); }
  void on(const PressKey& command);
  void on(const Announce& command) { tell(command.severity, command.text); }
  void on(const Cancel& command);
  void on(const RunAgain& command);
  void on(const NewShader& command);
  void on(const SaveShader& command);
  void on(const JoinFile& command);
  void on(Answer answer);
  void on(Keep choice);
  void on(const Quit& command);
  void on(const DebugCommand& command);
  void on(const OpenLesson& command);
  void on(const LessonCommand& command);
  void on(const DrawThumbnails& command);
  void on(const ExportPage& command);
  void on(const CancelExport& command);

  struct Teaching;
  static std::shared_ptr<Teaching> make_teaching(const std::function<void()>& wake);
  void show(const lessons::Setting& setting);
  bool update_teaching();
  bool teaching_busy() const;

  // Whether a command may close the shader. If that would lose edits it asks, and the command comes
  // again after the answer.
  bool may_leave(const Command& command);
  // The same for a command that would lose only this much.
  bool may_lose(const Unsaved& unsaved, const Command& command);
  void open_editor();
  // Shows the first file that has changed both here and on disk, if there is one.
  void show_conflict();
  bool follow_files();
  bool follow_scene_file();
  bool follow_missing_file();
  // Says whether there is anything new to show.
  bool read_input_files(InputWatch::Which which);
  // `saved` is what the scene file beside the shader holds.
  void keep_scene(const Scene& saved);
  void announce_restored();
  // Whether a result may be written there. If not, it says why.
  bool may_write(const std::string& path);
  void list_all_problems();
  void remember_file();
  bool follow_activity();
  void start_afresh(Scene scene, std::string step);
  void advance_clock();
  bool update_debugger();
  void take_results(const Compiled& before);
  // Tells the failure, or else `success` if that is not empty.
  void tell(const std::optional<Failure>& failure, std::string success);

  State state_;
  Workspace workspace_;
  SceneKeeper scene_keeper_;
  InputWatch input_watch_;
  std::string scene_problem_;  // Why the scene file is not in use.
  Selection selection_;
  std::vector<Problem> problems_;
  std::optional<size_t> shown_problem_;
  std::optional<Notice> notice_;
  std::optional<Activity> activity_;
  std::optional<Command> held_back_;  // Until the user has answered.
  Unsaved at_stake_;
  bool discarding_ = false;
  std::vector<Chord> presses_;
  std::filesystem::path state_folder_;  // Empty if nothing is remembered.
  std::vector<std::string> recent_files_;
  bool drafts_fail_ = false;
  std::optional<ActivityKind> busy_with_;
  double busy_since_ = 0;
  double now_ = 0;
  double ticked_ = 0;
  double disk_checked_ = 0;
  uint64_t checks_missing_ = 0;
  bool quitting_ = false;
  std::unique_ptr<HostReader> host_reader_;
  // Before the backstage, which ends the run that the debugger's workers may be waiting for.
  std::unique_ptr<Debugger> debugger_;
  Backstage backstage_;
  std::shared_ptr<Teaching> teaching_;
};

}  // namespace shadestep::ui
