// The window without its drawing: its features, and the little that they share, such as the panes
// on show, the dialog and the notice. It knows no feature, and belongs to one thread.

#pragma once

#include <map>
#include <memory>
#include <optional>
#include <typeindex>
#include <utility>

#include "compiler/source/failure.h"
#include "ui/model/dialog.h"

namespace shadestep::ui {

// The places for panes. `code`, `side` and `list` have tabs; `frame` and `guide` are above the
// steps.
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

  void show(PaneId pane);
  bool shows(PaneId pane) const { return shown_.at(static_cast<size_t>(pane.dock)) == pane; }
  const Dialog& dialog() const { return dialog_; }
  bool has_dialog() const { return !std::holds_alternative<std::monostate>(dialog_); }
  // Grows each time that one opens or closes.
  uint64_t dialog_serial() const { return dialog_serial_; }
  std::vector<Chord> take_presses() { return std::exchange(presses_, {}); }

  const std::optional<Notice>& notice() const { return notice_; }
  void tell(Severity severity, std::string text);
  // Tells the failure, or else `success`.
  void tell(const std::optional<Failure>& failure, const std::string& success);

  bool typing = false;  // The code pane on show has the keyboard.

 private:
  bool follow_activity();

  std::function<void()> wake_;
  std::vector<std::unique_ptr<Feature>> features_;
  std::map<std::type_index, Feature*> by_type_;
  std::array<PaneId, static_cast<size_t>(Dock::guide) + 1> shown_;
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
