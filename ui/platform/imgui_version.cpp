#include "ui/platform/imgui_version.h"

#include <backends/imgui_impl_glfw.h>
#include <imgui_freetype.h>
#include <imgui_internal.h>

#include "ui/platform/glfw.h"

namespace shadestep::ui {

void take_input_at_once() {
#if IMGUI_VERSION_NUM >= 18700
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
}

void send_key(GLFWwindow* window, const KeyEvent& event) {
#if IMGUI_VERSION_NUM >= 18900
  // This backend reads the key's label itself. It also asks GLFW which modifiers are held now,
  // which may be long after the event.
  ImGui_ImplGlfw_KeyCallback(window, event.place, event.scancode, event.action, event.modifiers);
  const auto send_modifier = [&](ImGuiKey modifier, int bit, int left, int right) {
    const bool changes = event.place == left || event.place == right;
    ImGui::GetIO().AddKeyEvent(
        modifier, changes ? event.action != GLFW_RELEASE : (event.modifiers & bit) != 0);
  };
  send_modifier(ImGuiMod_Ctrl, GLFW_MOD_CONTROL, GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL);
  send_modifier(ImGuiMod_Shift, GLFW_MOD_SHIFT, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
  send_modifier(ImGuiMod_Alt, GLFW_MOD_ALT, GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT);
#else
  ImGui_ImplGlfw_KeyCallback(window, event.labelled, event.scancode, event.action, event.modifiers);
#endif
}

void set_pointer(const Pointer& pointer) {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
  io.AddMousePosEvent(pointer.position.x, pointer.position.y);
  for (int button = 0; button < 3; ++button) {
    io.AddMouseButtonEvent(button, pointer.buttons[button]);
  }
  io.AddMouseWheelEvent(0, pointer.wheel);
#else
  io.MouseWheel += pointer.wheel;
  io.MousePos = pointer.position;
  for (int button = 0; button < 3; ++button) {
    io.MouseDown[button] = pointer.buttons[button];
  }
#endif
}

void finish_fades() {
  ImGui::GetCurrentContext()->DimBgRatio = ImGui::GetTopMostPopupModal() != nullptr ? 1 : 0;
}

void claim_keyboard() { ImGui::GetCurrentContext()->WantTextInputNextFrame = 1; }

void use_freetype(ImFontAtlas& atlas) {
#if IMGUI_VERSION_NUM >= 19200
  atlas.SetFontLoader(ImGuiFreeType::GetFontLoader());
  atlas.FontLoaderFlags = ImGuiFreeTypeLoaderFlags_LightHinting;
#else
  atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
  atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
#endif
}

void push_font(ImFont* font, [[maybe_unused]] float size) {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(font, size);
#else
  ImGui::PushFont(font);
#endif
}

bool begin_child(const char* id, ImVec2 size, bool padded, ImGuiWindowFlags flags) {
#if IMGUI_VERSION_NUM >= 19000
  return ImGui::BeginChild(id, size, padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0, flags);
#else
  return ImGui::BeginChild(id, size, false,
                           flags | (padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0));
#endif
}

}  // namespace shadestep::ui
