#include "ui/platform/input_queue.h"

#include <backends/imgui_impl_glfw.h>

#include <utility>

#include "ui/platform/glfw.h"
#include "ui/platform/key_labels.h"

namespace shadestep::ui {
namespace {

std::string_view glfw_label(Key place) {
  const char* label = glfwGetKeyName(static_cast<int>(place), 0);
  return label != nullptr ? label : "";
}

Chord chord_of(GLFWwindow* window, int key, int modifiers) {
  const bool alt = (modifiers & GLFW_MOD_ALT) != 0;
  const bool alt_graph = !alt && glfwGetKey(window, GLFW_KEY_RIGHT_ALT) == GLFW_PRESS;
  if (alt_graph && key < GLFW_KEY_ESCAPE) {
    return {};
  }
  return as_labelled({static_cast<Key>(key), (modifiers & GLFW_MOD_CONTROL) != 0,
                      (modifiers & GLFW_MOD_SHIFT) != 0, alt},
                     glfw_label);
}

// For Dear ImGui, which must see the same key go down and come up, whatever is held meanwhile.
int key_as_labelled(int key) {
  return static_cast<int>(as_labelled({static_cast<Key>(key)}, glfw_label).key);
}

// The interface is laid out in pixels, which some systems do not use for the pointer.
ImVec2 in_pixels(GLFWwindow* window, double x, double y) {
  int points = 0;
  int pixels = 0;
  glfwGetWindowSize(window, &points, nullptr);
  glfwGetFramebufferSize(window, &pixels, nullptr);
  const double ratio = points > 0 ? static_cast<double>(pixels) / points : 1;
  return {static_cast<float>(x * ratio), static_cast<float>(y * ratio)};
}

}  // namespace

bool InputQueue::Event::needs_own_frame() const {
  const bool is_shift = code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT;
  const bool types = code < GLFW_KEY_ESCAPE && (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) == 0;
  return kind == Kind::button || (kind == Kind::key && action == GLFW_PRESS && !types && !is_shift);
}

InputQueue& InputQueue::of(GLFWwindow* window) {
  auto& queue = *static_cast<InputQueue*>(glfwGetWindowUserPointer(window));
  queue.stirred_ = true;
  return queue;
}

InputQueue::InputQueue(GLFWwindow* window) : window_(window) {
  glfwSetWindowUserPointer(window, this);
  take_input_at_once();
  watch_keyboard();
  watch_mouse();
  watch_window();
}

void InputQueue::watch_keyboard() {
  glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int scan, int action, int mods) {
    if (key != GLFW_KEY_UNKNOWN) {
      key = key == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : key;
      of(window).events_.push_back(
          {Event::Kind::key, key, scan, action, mods, chord_of(window, key, mods)});
    }
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned character) {
    of(window).events_.push_back({Event::Kind::character, static_cast<int>(character)});
  });
}

void InputQueue::watch_mouse() {
  glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
      of(window).events_.push_back({.kind = Event::Kind::button, .code = button, .action = action});
    }
  });
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    of(window).events_.push_back(
        {.kind = Event::Kind::motion, .position = in_pixels(window, x, y)});
  });
  glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
    double x = 0;
    double y = 0;
    glfwGetCursorPos(window, &x, &y);
    const bool follows = entered != 0 || ImGui::IsAnyMouseDown();
    of(window).events_.push_back(
        {.kind = Event::Kind::motion,
         .position = follows ? in_pixels(window, x, y) : Pointer().position});
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double x, double y) {
    of(window).next_.mouse_used = true;
    ImGui_ImplGlfw_ScrollCallback(window, x, y);
  });
}

void InputQueue::watch_window() {
  glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
    of(window).next_.dropped_files.assign(paths, paths + count);
  });
  glfwSetWindowCloseCallback(window_,
                             [](GLFWwindow* window) { of(window).next_.close_requested = true; });
  glfwSetWindowRefreshCallback(window_,
                               [](GLFWwindow* window) { of(window).next_.exposed = true; });
  glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { of(window); });
  glfwSetWindowIconifyCallback(window_,
                               [](GLFWwindow* window, int) { of(window).next_.exposed = true; });
  glfwSetWindowContentScaleCallback(window_, [](GLFWwindow* window, float, float) { of(window); });
}

void InputQueue::deliver(const Event& event) {
  switch (event.kind) {
    case Event::Kind::key:
      // Outside Dear ImGui's own fields, these two are the focus's.
      if (event.action == GLFW_RELEASE || ImGui::GetIO().WantTextInput ||
          (event.code != GLFW_KEY_TAB && event.code != GLFW_KEY_ENTER)) {
        send_key(window_, {event.code, key_as_labelled(event.code), event.scancode, event.action,
                           event.modifiers});
      }
      if (event.action != GLFW_RELEASE && event.code <= GLFW_KEY_F12) {
        next_.keys.push_back({event.chord});
      }
      break;
    case Event::Kind::character:
      ImGui_ImplGlfw_CharCallback(window_, event.code);
      next_.keys.push_back({.character = static_cast<char32_t>(event.code)});
      break;
    case Event::Kind::button:
      pointer_.buttons.at(event.code) = event.action == GLFW_PRESS;
      next_.mouse_used = true;
      break;
    case Event::Kind::motion:
      next_.mouse_used |=
          pointer_.position.x != event.position.x || pointer_.position.y != event.position.y;
      pointer_.position = event.position;
      break;
  }
}

FrameInput InputQueue::deliver(const Steering& steering) {
  for (bool first = true; !events_.empty() && !steering.holds_input; first = false) {
    const Event event = events_.front();
    if (event.needs_own_frame() && !first) {
      break;
    }
    events_.pop_front();
    deliver(event);
    if (event.needs_own_frame()) {
      break;
    }
  }
  ImGui_ImplGlfw_NewFrame();
  set_pointer(next_.mouse_used ? pointer_ : steering.pointer.value_or(pointer_));
  stirred_ = false;
  return std::exchange(next_, {});
}

}  // namespace shadestep::ui
