// Keeps the keyboard's and the mouse's events in order, and hands them out a frame at a time. Dear
// ImGui looks at state once a frame, so it would miss a quick tap, or apply it after later typing.

#pragma once

#include <deque>
#include <string>
#include <vector>

#include "ui/platform/imgui_version.h"
#include "ui/platform/keys.h"

struct GLFWwindow;

namespace shadestep::ui {

struct FrameInput {
  std::vector<Keystroke> keys;
  std::vector<std::string> dropped_files;
  bool close_requested = false;
  bool exposed = false;  // What was painted has been lost.
  bool mouse_used = false;
};

class InputQueue {
 public:
  // Takes the window's callbacks and its user pointer.
  explicit InputQueue(GLFWwindow* window);
  InputQueue(const InputQueue&) = delete;
  InputQueue& operator=(const InputQueue&) = delete;

  // Whether anything has happened that no frame has seen.
  bool pending() const { return stirred_ || !events_.empty(); }
  // Gives Dear ImGui as many events as one frame can tell apart, and starts the backend's frame.
  FrameInput deliver(const Steering& steering);

 private:
  struct Event {
    enum class Kind : uint8_t { key, character, button, motion };
    Kind kind = Kind::key;
    int code = 0;
    int scancode = 0;
    int action = 0;
    int modifiers = 0;
    Chord chord;
    ImVec2 position;

    bool needs_own_frame() const;
  };

  // For a callback. It also notes that something has happened, which is all that some of them need.
  static InputQueue& of(GLFWwindow* window);
  void watch_keyboard();
  void watch_mouse();
  void watch_window();
  void deliver(const Event& event);

  GLFWwindow* window_;
  std::deque<Event> events_;
  FrameInput next_;
  Pointer pointer_;
  bool stirred_ = true;
};

}  // namespace shadestep::ui
