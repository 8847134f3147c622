#include "ui/handout/export_progress.h"

#include "ui/handout/exporter.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {

void draw_export_progress(const Window& window, Rect area) {
  const std::optional<handout::ExportNews>& progress = window.get<handout::Exporter>().progress();
  if (!progress) {
    return;
  }
  const Context& ui = window.ui;
  ImGui::SetNextWindowPos({area.max.x - ui.px(16), area.max.y - ui.px(16)}, ImGuiCond_Always,
                          {1, 1});
  ImGui::Begin("export", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoFocusOnAppearing);
  Rect box = next_box({ui.px(260), ImGui::GetFrameHeight()});
  Rect bar = box.cut_bottom(ui.px(4));
  draw_text(ui.fonts.text, box, ui.colours.text, "Exporting " + file_name(progress->path));
  fill(bar, ui.colours.control, ui.px(2));
  const float share =
      static_cast<float>(progress->done) / static_cast<float>(std::max<size_t>(progress->total, 1));
  fill(bar.cut_left(bar.width() * share), ui.colours.accent, ui.px(2));
  ImGui::SameLine();
  if (button(ui, "Cancel")) {
    window.send(handout::CancelExport{});
  }
  ImGui::End();
}

}  // namespace shadestep::ui
