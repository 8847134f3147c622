#include "ui/preview/preview_tools.h"

#include <array>

#include "ui/preview/action_ids.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

void edit_range(const Context& ui, const Texture& texture, const PictureView& view,
                OutputView& output_view) {
  label(ui.fonts.small, ui.colours.muted, "Values that show as black and as white");
  std::array<double, 2> range = output_view.range.value_or(std::array{view.low, view.high});
  const auto speed = static_cast<float>(std::max(std::abs(range[1] - range[0]), 1e-3) / 200);
  for (const size_t end : {0, 1}) {
    ImGui::SetNextItemWidth(ui.px(82));
    if (ImGui::DragScalar(end == 0 ? "##black" : "##white", ImGuiDataType_Double, &range.at(end),
                          speed, nullptr, nullptr, "%.4g")) {
      output_view.range = range;
    }
    reach_last_item();
    ImGui::SameLine();
  }
  if (button(ui, "Fit")) {
    const PictureView fitted = fit_range(texture, view);
    output_view.range = {fitted.low, fitted.high};
  }
  ImGui::SameLine();
  if (button(ui, "Reset")) {
    output_view.range.reset();
  }
}

void edit_output_view(const Context& ui, const Texture& texture, const PictureView& view,
                      OutputView& output_view) {
  constexpr std::array<std::string_view, 6> channels{"RGB", "RGBA", "R", "G", "B", "A"};
  label(ui.fonts.small, ui.colours.muted, "Channels");
  const Rect box = next_box({segments_width(ui, channels), ImGui::GetFrameHeight()});
  if (const auto chosen = segments(ui, box, channels, static_cast<size_t>(output_view.channels))) {
    output_view.channels = static_cast<Channels>(*chosen);
  }
  edit_range(ui, texture, view, output_view);
  if (const uint32_t last = texture.depth * texture.layers - 1; last > 0) {
    const uint32_t first = 0;
    ImGui::SetNextItemWidth(ui.px(280));
    ImGui::DragScalar("##plane", ImGuiDataType_U32, &output_view.plane, 0.05F, &first, &last,
                      "layer %u", ImGuiSliderFlags_AlwaysClamp);
    reach_last_item();
  }
  prose(ui, ui.colours.faint,
        "NaN shows as magenta stripes, and infinities as cyan and yellow ones.", ui.px(280));
}

// Where the name has no room, an icon opens the list.
bool begin_outputs(const Context& ui, Rect tools, const std::string& name, bool is_first) {
  if (tools.width() > text_width(ui.fonts.text, name) + ui.px(46)) {
    return begin_dropdown(ui, "output",
                          tools.cut_right(std::min(tools.width(), ui.px(124))).inset(ui.px(5), 0),
                          name);
  }
  if (icon_button(ui, tools.cut_right(ui.px(27)), Icon::chevron_down, "Which output to show",
                  !is_first)) {
    ImGui::OpenPopup("outputs");
  }
  return ImGui::BeginPopup("outputs");
}

void choose_output(const Window& window, Rect tools, const Rendered& rendered) {
  const Context& ui = window.ui;
  const std::span<const Output> outputs =
      rendered.after.run ? std::span(rendered.after.run->outputs) : std::span<const Output>();
  const bool offers_final =
      !rendered.is_lone_shader && rendered.frame->picture && rendered.frame->sources.size() > 1;
  const Output* shown = rendered.after.output.get();
  if (outputs.size() + (offers_final ? 1 : 0) < 2 ||
      !begin_outputs(ui, tools, shown->name, shown == outputs.data())) {
    return;
  }
  for (const Output& output : outputs) {
    if (choice(ui, output.name, &output == shown, spelling(output.texture.format))) {
      window.send(view_output(output.name));
    }
  }
  if (offers_final && choice(ui, final_picture_name, shown->name == final_picture_name)) {
    window.send(assign(&Preview::showing, Showing::final_picture));
  }
  ImGui::EndPopup();
}

}  // namespace

void output_view_button(const Context& ui, Rect opener, const Texture& texture,
                        const PictureView& view, OutputView& output_view) {
  if (icon_button(ui, opener, Icon::sliders, "Channels and range",
                  output_view.range || output_view.channels != Channels::rgb)) {
    ImGui::OpenPopup("output view");
  }
  if (ImGui::IsPopupOpen("output view")) {
    ImGui::SetNextWindowPos(opener.max, ImGuiCond_Always, {1, 0});
  }
  if (ImGui::BeginPopup("output view")) {
    edit_output_view(ui, texture, view, output_view);
    ImGui::EndPopup();
  }
}

void draw_output_tools(const Window& window, Rect tools, const Rendered& rendered, Zoom& zoom) {
  const Context& ui = window.ui;
  OutputView output_view = window.get<Preview>().output_view;
  action_icon(window, tools.cut_right(ui.px(27)), Icon::download, save_picture_action);
  if (icon_button(ui, tools.cut_right(ui.px(27)), Icon::fit,
                  "Fit the picture. The wheel zooms, and the right button pans.",
                  zoom.factor > 1)) {
    zoom = {};
  }
  output_view_button(ui, tools.cut_right(ui.px(27)), rendered.after.output->texture, rendered.view,
                     output_view);
  if (tools.width() > ui.px(20)) {
    choose_output(window, tools, rendered);
  }
  if (output_view != window.get<Preview>().output_view) {
    window.send(assign(&Preview::output_view, std::move(output_view)));
  }
}

}  // namespace shadestep::ui
