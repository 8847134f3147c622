#include "ui/shell/offscreen.h"

#include <imgui_internal.h>

#include <bit>

#include "ui/platform/input_queue.h"
#include "ui/platform/textures.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/focus.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

class NoTextures final : public Textures {
 public:
  ImTextureID texture(const std::shared_ptr<const Picture>& picture) override {
    return std::bit_cast<ImTextureID>(reinterpret_cast<uintptr_t>(picture.get()));
  }
};

}  // namespace

Offscreen::Offscreen(int width, int height) {
  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
  io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
}

Offscreen::~Offscreen() { ImGui::DestroyContext(); }

void Offscreen::point(float x, float y) {
  pointer_x_ = x;
  pointer_y_ = y;
}

void Offscreen::draw(Session& session, std::vector<Keystroke> keys,
                     std::vector<std::string> dropped_files) {
  NoTextures textures;
  session.restyle(1);
  set_pointer(session.focus().steer().pointer.value_or(Pointer{{pointer_x_, pointer_y_}}));
  ImGui::NewFrame();
  session.draw({std::move(keys), std::move(dropped_files)}, textures);
  ImGui::Render();
  if (const char* copied = ImGui::GetClipboardText()) {
    clipboard_ = copied;
  }
}

bool Offscreen::has_tooltip() { return shows_tooltip(); }

// A control that is squeezed to nothing is cut too.
std::vector<std::string> Offscreen::cuts(Session& session) {
  begin_listing_cuts();
  draw(session);
  std::vector<std::string> texts = end_listing_cuts();
  for (const Stop& stop : session.focus().stops()) {
    const bool sticks_out =
        !stop.window->ScrollbarX && stop.box.max.x > stop.window->InnerRect.Max.x + 1;
    if (stop.kind == StopKind::button &&
        (stop.box.width() < ImGui::GetFontSize() / 2 || sticks_out)) {
      texts.push_back(fmt::format("a control at {}, {}", stop.box.min.x, stop.box.min.y));
    }
  }
  return texts;
}

std::optional<Offscreen::Place> Offscreen::place_of(PaneId pane) {
  const ImGuiWindow& screen = *ImGui::FindWindowByName("screen");
  for (const ImGuiWindow* child : screen.DC.ChildWindows) {
    if (std::string_view(child->Name).starts_with(fmt::format("screen/{}_", pane.name))) {
      const ImRect box = child->Rect();
      return Place{box.Min.x, box.Min.y, box.Max.x, box.Max.y};
    }
  }
  return std::nullopt;
}

std::optional<Offscreen::Focused> Offscreen::focused(Session& session) {
  const Stop* stop = session.focus().stop();
  if (stop == nullptr) {
    return std::nullopt;
  }
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const Rect& box = stop->box;
  return Focused{stop->id,
                 {box.min.x, box.min.y, box.max.x, box.max.y},
                 context.HoveredWindow != nullptr &&
                     (context.HoveredWindow == stop->window ||
                      context.HoveredWindow->ParentWindow == stop->window) &&
                     stop->view().contains(context.IO.MousePos) &&
                     (stop->kind != StopKind::button || context.HoveredId == stop->id)};
}

uint32_t Offscreen::pointed_control() {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  const auto is_bar = [&](ImGuiAxis axis) {
    return context.HoveredId == ImGui::GetWindowScrollbarID(context.HoveredWindow, axis);
  };
  return context.HoveredWindow == nullptr || is_bar(ImGuiAxis_X) || is_bar(ImGuiAxis_Y)
             ? 0
             : context.HoveredId;
}

}  // namespace shadestep::ui
