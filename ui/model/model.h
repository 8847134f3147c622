// The window without its drawing: its features, and the little that they share, such as the panes
// on show, the dialog and the notice. It knows no feature, and belongs to one thread.

#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <typeindex>
#include <utility>

#include "compiler/source/failure.h"
#include "ui/model/dialog.h"

namespace shadestep::ui {

// The places for panes. `code`, `side` and `list` have tabs, and the first two can show several
// panes at once. `frame` and `guide` are above the steps.
enum class Dock : uint8_t { code, preview, side, list, steps, frame, guide };

struct PaneId {
  Dock dock = Dock::code;
  std::string_view name;

  bool operator==(const PaneId&) const = default;
};

// What became of a command, for a few seconds.
struct Notice {
  Severity severity = Severity::note;
  std::string text;
  double until = 0;
  bool confirms_quit = false;  // While it shows, a second try at quitting goes ahead.
};

// What the window is waiting for.
struct Activity {
  static constexpr int ticks_a_second = 4;

  int rank = 0;      // Of several at once, the lowest is shown. Each kind has its own.
  std::string text;  // `Verifying: 3 of 17 steps`.
  int ticks = 0;

  bool operator==(const Activity&) const = default;
};

// One feature's state. Panes see it as const, so only commands and `update` change it.
class Feature {
 public:
  explicit Feature(Model& model) : model_(model) {}
  Feature(const Feature&) = delete;
  Feature& operator=(const Feature&) = delete;
  virtual ~Feature() = default;

  // Asks its workers for what the state needs, and takes what they have finished. It never blocks.
  // Says whether there is anything new to show.
  virtual bool update() { return false; }
  virtual bool busy() const { return false; }
  virtual std::optional<Activity> activity() const { return std::nullopt; }
  virtual void cancel() {}
  // Holds the background work until the next `update`.
  virtual void stand_still() {}
  // Forgets the choices that belonged to the last shader.
  virtual void shader_opened() {}
  // Tells its workers to end. It is called for all before any is destroyed.
  virtual void shut_down() {}
  // A warning, if quitting now would give something up.
  virtual std::string unfinished() const { return ""; }

 protected:
  Model& model_;
};

struct ShowPane {
  using Owner = Model;
  PaneId pane;
};
// Gives the pane the whole window, or brings the others back if it has that.
struct FillWindow {
  using Owner = Model;
  PaneId pane;
};
struct ShowDialog {
  using Owner = Model;
  Dialog dialog;  // Empty to close it.
};
// A menu's way to what a pane does itself, such as finding or copying.
struct PressKey {
  using Owner = Model;
  Chord chord;
};
struct Announce {
  using Owner = Model;
  std::string text;
};
// Stops whatever is taking long.
struct Cancel {
  using Owner = Model;
};

class Model {
 public:
  // `wake` is called from other threads when `update` has something to do.
  explicit Model(std::function<void()> wake) : wake_(std::move(wake)) {}
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  ~Model();

  // Features are updated in this order, and each may use those before it.
  template <typename F>
  void add() {
    features_.push_back(std::make_unique<F>(*this));
    by_type_[typeid(F)] = features_.back().get();
  }
  template <typename F>
  F& get() {
    if constexpr (std::is_same_v<F, Model>) {
      return *this;
    } else {
      return static_cast<F&>(*by_type_.at(typeid(F)));
    }
  }
  template <typename F>
  const F& get() const {
    return static_cast<const F&>(*by_type_.at(typeid(F)));
  }
  const std::function<void()>& wake() const { return wake_; }

  void apply(const Command& command) { command.apply(*this); }
  void on(const ShowPane& command) { show(command.pane); }
  void on(const FillWindow& command);
  void on(const ShowDialog& command);
  void on(const PressKey& command) { presses_.push_back(command.chord); }
  void on(const Announce& command) { tell(Severity::note, command.text); }
  void on(const Cancel& /*command*/) { call_each(&Feature::cancel); }

  // `now` is in seconds. Says whether there is anything new to show.
  bool update(double now);
  double now() const { return now_; }
  void call_each(void (Feature::*hook)());
  // Whether all that the state asks for is done.
  bool settled() const;
  // What has been keeping the user waiting for over half a second.
  const std::optional<Activity>& activity() const { return activity_; }
  void restart_wait() { busy_since_ = now_; }
  // The first time that a feature has unfinished work, it warns and says no.
  bool may_quit();

  // Makes it its dock's current pane. Unless it is on show, it takes the place of the current code
  // pane, or of another dock's first.
  void show(PaneId pane);
  // They are of one dock, and take the place of all that it shows.
  void show_together(std::vector<PaneId> panes);
  std::span<const PaneId> shown(Dock dock) const { return docks_[static_cast<size_t>(dock)].panes; }
  bool shows(PaneId pane) const;
  // The one that was last asked for or clicked in. Of two code panes, only it gets keys.
  PaneId current(Dock dock) const { return docks_[static_cast<size_t>(dock)].current; }
  bool is_current(PaneId pane) const { return current(pane.dock) == pane; }
  bool fills_window(PaneId pane) const { return filling == pane.dock && is_current(pane); }
  const Dialog& dialog() const { return dialog_; }
  bool has_dialog() const { return !std::holds_alternative<std::monostate>(dialog_); }
  // Grows each time that one opens or closes.
  uint64_t dialog_serial() const { return dialog_serial_; }
  std::vector<Chord> take_presses() { return std::exchange(presses_, {}); }

  const std::optional<Notice>& notice() const { return notice_; }
  void tell(Severity severity, std::string text);
  // Tells the failure, or else `success`.
  void tell(const std::optional<Failure>& failure, const std::string& success);

  bool typing = false;          // The current code pane has the keyboard.
  std::optional<Dock> filling;  // Its current pane has the whole window.

 private:
  struct DockPanes {
    std::vector<PaneId> panes;
    PaneId current;
  };

  bool follow_activity();

  std::function<void()> wake_;
  std::vector<std::unique_ptr<Feature>> features_;
  std::map<std::type_index, Feature*> by_type_;
  std::array<DockPanes, static_cast<size_t>(Dock::guide) + 1> docks_;
  Dialog dialog_;
  uint64_t dialog_serial_ = 0;
  std::vector<Chord> presses_;
  std::optional<Notice> notice_;
  std::optional<Activity> activity_;
  std::optional<int> busy_with_;
  double busy_since_ = 0;
  double now_ = 0;
};

}  // namespace shadestep::ui
