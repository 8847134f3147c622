#include "ui/widgets/cut_text.h"

#include <imgui_internal.h>

#include <string>
#include <utility>

#include "ui/widgets/code_text.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr uint32_t most_columns = 2000;

// Like Dear ImGui's own state, it belongs to the one frame that is being built.
std::string& under_pointer() {
  static std::string text;
  return text;
}

}  // namespace

void note_cut_text(Rect box, std::string_view whole) {
  if (box.contains(ImGui::GetMousePos()) && ImGui::IsWindowHovered() && !ImGui::IsAnyMouseDown()) {
    under_pointer() = whole.substr(0, offset_at_column(whole, most_columns));
  }
}

void show_cut_text(const Context& ui) {
  const std::string text = std::exchange(under_pointer(), {});
  if (!text.empty() && !shows_tooltip()) {
    tooltip(ui, text);
  }
}

bool shows_tooltip() {
  const ImGuiWindow* window = ImGui::FindWindowByName("##Tooltip_00");
  return window != nullptr && window->Active;
}

}  // namespace shadestep::ui
