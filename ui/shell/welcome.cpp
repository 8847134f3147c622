#include "ui/shell/welcome.h"

#include <imgui_internal.h>

#include "ui/files/action_ids.h"
#include "ui/lessons/lesson_progress.h"
#include "ui/shell/appearance.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/stops.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr std::string_view what_this_is =
    "Shadestep shows what a compiler does to a WGSL shader, and runs every step, so that you can "
    "see where a picture changes and why.";

struct WayIn {
  Icon icon = Icon::play;
  std::string title;
  std::string detail;
  Chord chord;
  Command command;
};

std::vector<WayIn> ways_in(const Window& window) {
  const Action& open = window.registry.action(open_action);
  const Action& capture = window.registry.action(ActionId{"Capture a page…"});
  return {{Icon::play,
           "Start the first lesson",
           "Predict, then see what happens",
           {Key::enter},
           open_first_lesson()},
          {Icon::folder, "Open a file", "A shader, a scene or a recording", open.chord,
           open.command(window.model)},
          {Icon::download, "Capture a page", "One frame of a WebGPU page in your browser",
           capture.chord, capture.command(window.model)}};
}

bool draw_way_in(const Context& ui, Rect box, const WayIn& way, bool is_first) {
  const Touch touched = touch(way.title.c_str(), box);
  fill(box,
       touched.hovered ? ui.colours.selection
       : is_first      ? tint(ui.colours.selection, 0.6F)
                       : ui.colours.control,
       ui.px(6));
  draw_icon(ui, box.cut_left(ui.px(46)), ui.colours.accent, way.icon);
  box.cut_right(ui.px(14));
  box.cut_right(
      draw_text(ui.fonts.small_code, box, ui.colours.muted, chord_name(way.chord), Align::right));
  box = box.inset(0, ui.px(6));
  draw_text(ui.fonts.strong, box.cut_top(ui.px(21)), ui.colours.text, way.title);
  draw_text(ui.fonts.small, box, ui.colours.muted, way.detail);
  return touched.clicked;
}

}  // namespace

Command show_welcome() {
  return in_order({assign(&Appearance::welcomes, true), assign(&Appearance::welcomed, true),
                   assign(&Model::typing, false)});
}

Command open_first_lesson() {
  return in_order({assign(&Appearance::welcomes, false),
                   OpenLesson{std::string(lessons::built_in_lessons().front())}});
}

void draw_welcome(const Window& window, Rect area) {
  if (!window.get<Appearance>().welcomes) {
    return;
  }
  const Context& ui = window.ui;
  const std::vector<WayIn> ways = ways_in(window);
  const float width = std::min(ui.px(500), area.width() - ui.px(24));
  const float words = draw_prose(ui, {}, width - ui.px(48), 0, what_this_is);
  const float height = words + ui.px(112) + ui.px(58) * static_cast<float>(ways.size());
  const Rect card =
      area.inset(std::floor((area.width() - width) / 2), std::floor((area.height() - height) / 2));
  begin_stop_group();
  ImGui::SetNextWindowPos(card.min);
  ImGui::SetNextWindowSize(card.size());
  ImGui::Begin("welcome", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::BringWindowToDisplayFront(ImGui::GetCurrentWindow());
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRectFullScreen();
  fill(area, tint(ui.colours.pane, 0.72F));
  fill(card, ui.colours.raised, ui.px(7));
  outline(card, ui.colours.accent, ui.px(7));
  list.PopClipRect();
  Rect body = card.inset(ui.px(24), ui.px(14));
  draw_text(ui.fonts.heading, body.cut_top(ui.px(40)), ui.colours.text, "Welcome");
  draw_prose(ui, body.cut_top(words + ui.px(14)).min, body.width(), ui.colours.text, what_this_is);
  const Command close = assign(&Appearance::welcomes, false);
  for (const WayIn& way : ways) {
    if (draw_way_in(ui, body.cut_top(ui.px(58)).cut_top(ui.px(51)), way, &way == ways.data())) {
      window.send(in_order({close, way.command}));
    }
  }
  const Touch touched = touch("look around", body);
  draw_text(ui.fonts.small, body, touched.hovered ? ui.colours.text : ui.colours.muted,
            "Or look around first  (Esc)", Align::centre);
  if (touched.clicked ||
      (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !card.contains(ImGui::GetMousePos()))) {
    window.send(close);
  }
  ImGui::End();
}

}  // namespace shadestep::ui
