// The keyboard's focus. It moves Dear ImGui's pointer from stop to stop and presses its buttons, so
// that keys can do all that the pointer can, and see the same tooltips.

#pragma once

#include <deque>
#include <optional>
#include <string_view>

#include "ui/platform/imgui_version.h"
#include "ui/widgets/stops.h"

namespace shadestep::ui {

constexpr Chord next_pane_key{Key::f6};

class Focus {
 public:
  // The stop that it is on, while it shows.
  const Stop* stop() const { return shows_ ? &at_ : nullptr; }
  // All that the last frame had.
  std::span<const Stop> stops() const { return stops_; }
  // What the keys do where it is. Empty while it does not show.
  std::string_view keys_hint() const;

  // Says whether the key was its own. Until it shows, those are F6 and Tab, and the arrows in a
  // menu.
  bool press(const Keystroke& stroke);
  void hide();
  // It then starts from the stop that is nearest.
  void leave_at(ImVec2 point);

  // At the end of a frame: finds its stop among those that were drawn, and marks it.
  void follow(const Context& ui);
  // For the frame that is about to begin.
  Steering steer();
  // Whether it needs more frames to finish what a key began.
  bool is_moving() const { return frames_to_rest_ > 0; }

 private:
  int top_depth() const;
  int depth() const;
  ImVec2 point() const;
  Rect cursor() const;
  const Stop* nearest(ImVec2 to, int depth) const;

  void go_to(const Stop& stop);
  void reveal();
  void go_on(int direction, bool by_group);
  void go_towards(ImVec2 direction);
  bool move_by(Chord chord);
  void play(std::initializer_list<Pointer> gesture);
  void find_again();
  void mark(const Context& ui) const;

  std::vector<Stop> stops_;
  Stop at_;
  ImVec2 offset_;  // Of the pointer, from the stop's corner.
  bool shows_ = false;
  std::optional<ImVec2> left_at_;
  std::vector<Stop> openers_;  // Of the popups that it is in.
  bool has_clicked_ = false;   // With the last key, so a popup that opens is entered.
  std::deque<Pointer> gesture_;
  int frames_to_rest_ = 0;
};

}  // namespace shadestep::ui
