#include "ui/platform/desktop.h"

#include <backends/imgui_impl_glfw.h>

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <utility>

#include "ui/platform/canvas.h"
#include "ui/platform/display_device.h"
#include "ui/platform/glfw.h"

namespace shadestep::ui {
namespace {

constexpr int least_width = 640;
constexpr int least_height = 400;

std::string glfw_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

// GLFW 3.4 would try Wayland where no compositor is named, and Wayland's library prints an error.
bool start_glfw() {
#ifdef GLFW_PLATFORM_X11
  const char* compositor = std::getenv("WAYLAND_DISPLAY");
  if ((compositor == nullptr || *compositor == '\0') &&
      glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
#endif
  return glfwInit() == GLFW_TRUE;
}

// The wanted size or else 1600 by 900 units, or as much of that as the monitor has. A monitor's
// size is in pixels. A window's is too under X11, where GLFW scales it, and under Wayland it is in
// units.
GLFWwindow* create_window(int wanted_width, int wanted_height) {
  const bool chosen = wanted_width > 0 && wanted_height > 0;
  int width = chosen ? std::max(wanted_width, least_width) : 1600;
  int height = chosen ? std::max(wanted_height, least_height) : 900;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    float scale = 1;
    int room_x = 0;
    int room_y = 0;
    glfwGetMonitorContentScale(monitor, chosen ? nullptr : &scale, nullptr);
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room_x, &room_y);
    width = std::min(width, static_cast<int>(static_cast<float>(room_x) / scale));
    height = std::min(height, static_cast<int>(static_cast<float>(room_y) / scale));
  }
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, chosen ? GLFW_FALSE : GLFW_TRUE);
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "shadestep");
#endif
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "shadestep");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "shadestep");
  return glfwCreateWindow(width, height, "Shadestep", nullptr, nullptr);
}

void start_imgui(Handles& owner, GLFWwindow* window) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.ConfigInputTextCursorBlink = false;
  io.ConfigDragClickToInputText = true;
  ImGui_ImplGlfw_InitForVulkan(window, false);
  owner.on_destruction([] {
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  });
}

// Painting costs far more than building a frame, so one that repeats the last is not painted.
size_t fingerprint(const ImDrawData& data) {
  size_t hash = 0;
  const auto add = [&](const void* bytes, size_t size) {
    hash = hash * 31 + std::hash<std::string_view>()({static_cast<const char*>(bytes), size});
  };
  for (int i = 0; i < data.CmdListsCount; ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    add(list.VtxBuffer.Data, list.VtxBuffer.size_in_bytes());
    for (const ImDrawCmd& command : list.CmdBuffer) {
      const ImTextureID texture = command.GetTexID();
      add(&command.ClipRect, sizeof(ImVec4));
      add(static_cast<const void*>(&texture), sizeof(ImTextureID));
    }
  }
  return hash;
}

}  // namespace

struct Desktop::Parts {
  Handles libraries;
  GLFWwindow* window = nullptr;
  std::optional<InputQueue> input;
  std::optional<Canvas> canvas;
  std::string title;
  std::optional<size_t> painted;  // The fingerprint of what the window shows.
};

Outcome<std::unique_ptr<Desktop>> Desktop::open(int width, int height) {
  if (!start_glfw()) {
    return Failure(FailureKind::usage,
                   "there is no display to open the window on (" + glfw_error() +
                       "); `shadestep --help` lists the commands that need none");
  }
  auto parts = std::make_unique<Parts>();
  parts->libraries.on_destruction(glfwTerminate);
  parts->window = create_window(width, height);
  if (parts->window == nullptr) {
    return Failure(FailureKind::usage, "the window cannot be opened: " + glfw_error());
  }
  glfwSetWindowSizeLimits(parts->window, least_width, least_height, GLFW_DONT_CARE, GLFW_DONT_CARE);
  start_imgui(parts->libraries, parts->window);
  parts->input.emplace(parts->window);
  if (std::optional<Failure> failure = parts->canvas.emplace(parts->window).start()) {
    return *failure;
  }
  return std::unique_ptr<Desktop>(new Desktop(std::move(parts)));
}

Desktop::Desktop(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Desktop::~Desktop() = default;

bool Desktop::wait(double seconds) {
  if (seconds > 0 && !parts_->input->pending()) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
  return parts_->input->pending();
}

void Desktop::wake() { glfwPostEmptyEvent(); }

bool Desktop::minimised() const { return glfwGetWindowAttrib(parts_->window, GLFW_ICONIFIED) != 0; }

void Desktop::restore() { glfwRestoreWindow(parts_->window); }

std::pair<int, int> Desktop::window_size() const {
  std::pair size{0, 0};
  glfwGetWindowSize(parts_->window, &size.first, &size.second);
  return size;
}

float Desktop::display_scale() const {
  float scale = 1;
  glfwGetWindowContentScale(parts_->window, &scale, nullptr);
  return std::max(scale, 1.0F);
}

void Desktop::set_title(const std::string& title) {
  if (parts_->title != title) {
    parts_->title = title;
    glfwSetWindowTitle(parts_->window, title.c_str());
  }
}

Textures& Desktop::textures() { return *parts_->canvas; }

FrameInput Desktop::begin_frame(const Fonts& fonts, const Steering& steering) {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(parts_->window, &width, &height);
  parts_->canvas->resize(static_cast<uint32_t>(width), static_cast<uint32_t>(height));
  FrameInput input = parts_->input->deliver(steering);
  if (input.exposed) {
    parts_->painted.reset();
  }
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
  io.DisplayFramebufferScale = {1, 1};
  io.Fonts->SetTexID(textures().texture(fonts.atlas));
  ImGui::NewFrame();
  finish_fades();
  return input;
}

Outcome<bool> Desktop::end_frame(ImU32 background, Picture* capture) {
  ImGui::Render();
  const ImDrawData& data = *ImGui::GetDrawData();
  if (data.DisplaySize.x == 0 || data.DisplaySize.y == 0 || minimised()) {
    return true;
  }
  const size_t frame = fingerprint(data);
  if (std::exchange(parts_->painted, frame) == frame && parts_->canvas->intact() &&
      capture == nullptr) {
    return true;
  }
  return parts_->canvas->paint(data, background, capture);
}

}  // namespace shadestep::ui
