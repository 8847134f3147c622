// The answer to a question about the whole picture: an expression's image, or a heat map.

#include <fmt/core.h>

#include "compiler/source/line_words.h"
#include "ui/debugger/debug_panes.h"
#include "ui/debugger/debugger.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

std::string_view excerpt(const SurveyRequest& request) {
  return first_line_of(*request.subject.target().traced().shader.source, request.node.span());
}

std::string cell_text(const Surveyed& surveyed, uint32_t x, uint32_t y) {
  const double visits = texel_at(surveyed.map.visits, x, y)[0];
  if (visits == 0 || surveyed.request.question == Question::visits) {
    return fmt::format("Ran {} times", visits);
  }
  const Texel value = texel_at(surveyed.map.values, x, y);
  const Node node = surveyed.request.node;
  std::string text;
  for (uint32_t i = 0;
       i < std::min(leaf_count((node.type() ? node : node.child(0)).type().value_type()), 4U);
       ++i) {
    text += fmt::format("{}{}", i == 0 ? "" : ", ", static_cast<float>(value[i]));
  }
  return text;
}

void draw_map(const Context& ui, const Surveyed& surveyed, DebugCommands& commands) {
  const Picture& picture = *surveyed.picture;
  const ImVec2 cells(static_cast<float>(picture.width), static_cast<float>(picture.height));
  const float zoom = std::min(ImGui::GetContentRegionAvail().x / cells.x, ui.px(220) / cells.y);
  const Rect box = next_box({cells.x * zoom, std::max(cells.y * zoom, ui.px(24))});
  const Touch touched = touch_area("map", box, {std::max(zoom, 1.0F), std::max(zoom, 1.0F)});
  ImGui::GetWindowDrawList()->AddImage(ui.textures.texture(surveyed.picture), box.min, box.max);
  if (touched.hovered) {
    const ImVec2 pointer = ImGui::GetMousePos();
    const uint32_t x = std::min(
        static_cast<uint32_t>((pointer.x - box.min.x) / box.width() * cells.x), picture.width - 1);
    const uint32_t y =
        std::min(static_cast<uint32_t>((pointer.y - box.min.y) / box.height() * cells.y),
                 picture.height - 1);
    const Pick pick{surveyed.request.subject.stage,
                    {x, surveyed.request.subject.stage == Stage::vertex ? 0 : y, 0}};
    tooltip(ui, cell_text(surveyed, x, y),
            "Click to trace " + trace::invocation_name(pick.stage, pick.at) + ".");
    if (touched.clicked) {
      commands.emplace_back(DebugCommand(pick));
    }
  }
  prose(ui, ui.colours.muted,
        surveyed.request.question == Question::visits
            ? fmt::format("Black is never; the brightest is {} times.", surveyed.map.most_visits)
            : fmt::format("Black is {:.4g} and white is {:.4g}.", surveyed.view.low,
                          surveyed.view.high));
}

}  // namespace

void draw_survey(const Context& ui, const Debugger& debugger, DebugCommands& commands) {
  const std::optional<Surveyed>& surveyed = debugger.surveyed();
  const bool ready = surveyed && surveyed->request.question == debugger.question();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float right = corner.x + ImGui::GetContentRegionAvail().x;
  if (icon_button(ui, {{right - ui.px(22), corner.y + ui.px(4)}, {right, corner.y + ui.px(26)}},
                  Icon::cross, "Close")) {
    commands.emplace_back(DebugCommand(CloseSurvey{}));
  }
  ImGui::SetCursorScreenPos(corner);
  section_heading(ui, ready ? excerpt(surveyed->request).substr(0, 44) : "Across the picture");
  if (!ready) {
    prose(ui, ui.colours.muted, "Running on the device.");
  } else if (surveyed->failure) {
    prose(ui, ui.colours.warning, surveyed->failure->message());
  } else {
    draw_map(ui, *surveyed, commands);
  }
}

}  // namespace shadestep::ui
