#include "ui/shell/offscreen.h"

#include <bit>

#include "ui/platform/input_queue.h"
#include "ui/platform/textures.h"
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
  set_pointer({.position = {pointer_x_, pointer_y_}});
  ImGui::NewFrame();
  session.draw({std::move(keys), std::move(dropped_files)}, textures);
  ImGui::Render();
  if (const char* copied = ImGui::GetClipboardText()) {
    clipboard_ = copied;
  }
}

bool Offscreen::has_tooltip() { return shows_tooltip(); }

}  // namespace shadestep::ui
