#include "ui/preview/preview_panel.h"

#include <fmt/core.h>

#include "renderer/image/exposure.h"
#include "ui/preview/action_ids.h"
#include "ui/preview/playback.h"
#include "ui/preview/preview_tools.h"
#include "ui/preview/readouts.h"
#include "ui/steps/explanation.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

struct Remark {
  Icon icon = Icon::info;
  ImU32 colour = 0;
  std::string text;
};

// Why the picture is not the one that was asked for.
std::string why_another_picture(const Rendered& rendered) {
  const Sight& sight = rendered.request.sight;
  if (rendered.frame_texture.empty() || sight.final_picture) {
    return "";
  }
  const std::optional<uint32_t> call =
      sight.call ? find_run(*rendered.frame, *sight.call) : rendered.open_call;
  return !call                                     ? "This call does not run in this frame"
         : !look_at_target(*rendered.frame, *call) ? "This call writes a buffer, and no picture"
                                                   : "";
}

// The user's base, if the picture on show is compared with that.
const Step* base_of(const Steps& steps, const Rendered& rendered) {
  const Step* base = steps.base_step();
  return base != nullptr && rendered.request.previous == base->run ? base : nullptr;
}

// The one thing most worth knowing about the picture.
Remark remark_on(const Palette& colours, const Rendered& rendered, const Step* base) {
  const StepRun no_run;
  const StepRun& run = rendered.after.run ? *rendered.after.run : no_run;
  if (run.fault) {
    return {Icon::error, colours.error, run.fault->message()};
  }
  if (std::string why = why_another_picture(rendered); !why.empty()) {
    return {Icon::info, colours.accent, std::move(why)};
  }
  if (!run.blank.empty() && rendered.frame_texture.empty()) {
    return {Icon::warning, colours.warning, "Blank: " + run.blank};
  }
  if (rendered.delta && rendered.delta->changed()) {
    return {Icon::changed, colours.warning, delta_text(*rendered.delta, base)};
  }
  if (const Output* output = rendered.after.output.get();
      output != nullptr && is_out_of_range(output->texture, rendered.view,
                                           rendered.request.setup.scene.draw.background)) {
    return {Icon::warning, colours.warning, "The values lie outside the range on show. F fits it."};
  }
  if (const auto& picture = rendered.after.picture; picture && picture->not_finite > 0) {
    return {Icon::warning, colours.warning,
            "The stripes are NaN or infinite: " + counted(picture->not_finite, "pixel")};
  }
  if (!run.warnings.empty()) {
    return {Icon::warning, colours.warning, run.warnings.front().message};
  }
  if (rendered.delta) {
    return {Icon::equal, colours.muted, delta_text(*rendered.delta, base)};
  }
  if (rendered.request.previous || !rendered.request.setup.lowered) {
    return {Icon::info, colours.muted, ""};
  }
  return {Icon::info, colours.muted,
          rendered.request.step == 0 ? "As the target runs it with no pass"
                                     : "The output of the step before, since this one has none"};
}

void draw_remark(const Context& ui, Rect& area, const Remark& remark) {
  Rect line = cut_bottom_for(ui, area, area.width() - ui.px(43), remark.text, ui.px(28));
  if (remark.text.empty()) {
    return;
  }
  line = line.inset(ui.px(8), 0);
  draw_icon(ui, line.cut_left(ui.px(27)), remark.colour, remark.icon);
  draw_prose_in(ui, line, remark.colour, remark.text);
}

void explain_missing_picture(const Context& ui, Rect box, const Rendered& rendered,
                             PreviewTab which) {
  const StepImage& step_image =
      which == PreviewTab::after || rendered.after.failure ? rendered.after : rendered.before;
  const bool roomy = box.width() > ui.px(240);
  if (which != PreviewTab::after && !rendered.request.previous) {
    empty_state(ui, box, "No step before this", "");
  } else if (step_image.failure) {
    empty_state(ui, box, &step_image == &rendered.after ? "This step did not run" : "Did not run",
                roomy ? step_image.failure->message() : "");
  } else if (!step_image.has_come()) {
    empty_state(ui, box, "Running…", "");
  } else {
    empty_state(ui, box, "No picture",
                "This shader draws nothing, and uses no buffer or storage texture.");
  }
}

void offer_another_run(const Window& window, Rect strip) {
  const Pane pane("again", strip, true, ImGuiWindowFlags_NoScrollbar);
  action_button(window, run_again_action);
  ImGui::SameLine();
  action_button(window, more_time_action);
}

// What is on show is of another step, frame or text, and the new run is taking a while.
bool is_overdue(const Model& model, const Rendered& rendered) {
  return model.activity() &&
         (rendered.request.step != model.get<Steps>().current().run ||
          rendered.request.setup.lowered.get() != model.get<Steps>().lowered() ||
          model.get<Preview>().simulating());
}

Zoom first_zoom(const Model& model) {
  const std::optional<CloseUp>& close_up = model.get<Preview>().close_up;
  if (!close_up) {
    return {};
  }
  const auto share = [&](size_t axis) {
    return std::min(static_cast<float>(close_up->pixel[axis]) /
                        static_cast<float>(model.get<Files>().scene.size[axis]),
                    1.0F);
  };
  return {static_cast<float>(close_up->factor), {share(0), share(1)}};
}

std::string name_of(const Rendered& rendered, PreviewTab which) {
  return which == PreviewTab::delta    ? "delta"
         : which == PreviewTab::before ? "before"
         : rendered.request.previous   ? "after"
         : rendered.request.step == 0  ? "source"
                                       : "before";
}

// Empty for a lone shader's first output.
std::string name_of_output(const Rendered& rendered) {
  if (!rendered.frame_texture.empty()) {
    return rendered.frame_texture;
  }
  const Output& output = *rendered.after.output;
  const bool is_first = &output == rendered.after.run->outputs.data();
  if (rendered.is_lone_shader || !rendered.open_call) {
    return is_first ? "" : output.name;
  }
  const bool draws = std::holds_alternative<Draw>(rendered.frame->job.calls[*rendered.open_call]);
  const auto target = look_at_target(*rendered.frame, *rendered.open_call);
  return is_first && draws && target ? target->name : output.name;
}

// The step's own picture also says how it differs from the usual view.
std::string caption_of(const Steps& steps, const Rendered& rendered, PreviewTab which,
                       std::optional<float> scale) {
  constexpr std::array<std::string_view, 6> channels{"", "  RGBA", "  R", "  G", "  B", "  A"};
  const OutputView& output_view = rendered.request.output_view;
  const Step* base = which == PreviewTab::delta ? nullptr : base_of(steps, rendered);
  std::string caption = base == nullptr               ? name_of(rendered, which)
                        : which == PreviewTab::before ? base->name
                                                      : steps.current().name;
  if (which == PreviewTab::after) {
    if (const std::string output = name_of_output(rendered); !output.empty()) {
      caption += " · " + output;
    }
    caption += channels.at(static_cast<size_t>(output_view.channels));
    if (rendered.view.low != 0 || rendered.view.high != 1) {
      caption += fmt::format("  {:.4g} to {:.4g}", rendered.view.low, rendered.view.high);
    }
  }
  return scale ? fmt::format("{}  {:.0f}%", caption, *scale * 100) : caption;
}

}  // namespace

void PreviewPanel::draw_one(const Window& window, Rect box, const Rendered& rendered,
                            PreviewTab which) {
  const std::shared_ptr<const Picture> picture = rendered.picture(which);
  if (!picture) {
    explain_missing_picture(window.ui, box, rendered, which);
    return;
  }
  const bool steers = rendered.uses_camera || rendered.uses_mouse;
  PictureBox& view = boxes_.at(static_cast<size_t>(which));
  view.shows_marks = which == PreviewTab::delta;
  const PictureTouch touched =
      view.draw(window.ui, name_of(rendered, which).c_str(), box, picture, zoom_, !steers);
  draw_picture_caption(
      window.ui,
      {{std::max(box.min.x, touched.picture.min.x), std::max(box.min.y, touched.picture.min.y)},
       box.max},
      caption_of(window.get<Steps>(), rendered, which,
                 zoom_.factor > 1 ? std::optional(touched.scale) : std::nullopt));
  if (!window.get<Preview>().rendered()) {
    return;
  }
  for (const PictureOverlay& overlay : window.registry.all<PictureOverlay>()) {
    overlay.draw(window, box, touched);
  }
  if (touched.pixel) {
    window.readout = pixel_text(rendered, (*touched.pixel)[0], (*touched.pixel)[1]);
  }
  if (steers) {
    steer_scene(window, touched);
  }
}

// The step's own picture is twice the size of the other two, which go beside it or below it.
void PreviewPanel::draw_all(const Window& window, Rect area, const Rendered& rendered) {
  const float gap = window.ui.px(6);
  const float shape = static_cast<float>(rendered.after.picture->width) /
                      static_cast<float>(rendered.after.picture->height);
  const float beside =
      std::min((area.width() - gap * (1 + shape)) / 3, (area.height() - gap) / 2 * shape);
  const float below =
      std::min((area.width() - gap) / 2, (area.height() - gap * (1 + 1 / shape)) / 3 * shape);
  const ImVec2 small{std::floor(std::max(beside, below)),
                     std::floor(std::max(beside, below) / shape)};
  const ImVec2 whole =
      beside >= below
          ? ImVec2(std::floor((2 * small.y + gap) * shape) + gap + small.x, 2 * small.y + gap)
          : ImVec2(2 * small.x + gap, std::floor((2 * small.x + gap) / shape) + gap + small.y);
  const ImVec2 corner{std::round(area.centre().x - whole.x / 2),
                      std::round(area.centre().y - whole.y / 2)};
  Rect large{corner, {corner.x + whole.x, corner.y + whole.y}};
  Rect pair = beside >= below ? large.cut_right(small.x) : large.cut_bottom(small.y);
  beside >= below ? large.cut_right(gap) : large.cut_bottom(gap);
  draw_one(window, large, rendered, PreviewTab::after);
  draw_one(window, Rect(pair).cut_top(small.y).cut_left(small.x), rendered, PreviewTab::before);
  draw_one(window, pair.cut_bottom(small.y).cut_right(small.x), rendered, PreviewTab::delta);
}

void PreviewPanel::draw(const Window& window, Rect area, Rect /*tools*/) {
  const Context& ui = window.ui;
  const PreviewTab current = window.get<Preview>().tab;
  const std::array tabs{
      Tab{"All", window.hint(all_pictures_action)}, Tab{"After", window.hint(after_action)},
      Tab{"Before", window.hint(before_action)}, Tab{"Delta", window.hint(delta_action)}};
  Rect strip = header_bar(ui, area);
  strip.cut_right(ui.px(4));
  fill_window_button(window, strip);
  const TabBar bar = tabs_in(ui, strip, tabs, static_cast<size_t>(current), 104);
  if (bar.clicked) {
    window.send(assign(&Preview::tab, static_cast<PreviewTab>(*bar.clicked)));
  }
  if (shown_.changed(window.get<Preview>().openings())) {
    zoom_ = first_zoom(window.model);
  }
  // The picture of the call before stays up for a moment, so that a change of call does not flash.
  const std::optional<Rendered>& left = window.get<Preview>().stand_in();
  const bool is_left = left && left->after.picture && !window.model.activity();
  const std::optional<Rendered>& rendered = is_left ? left : window.get<Preview>().rendered();
  if (!is_left && explain_missing_steps(window, area)) {
    return;
  }
  if (window.get<Files>().held) {
    const Pane pane("run", area.cut_bottom(ui.px(44)), true, ImGuiWindowFlags_NoScrollbar);
    action_button(window, run_again_action);
  }
  if (explain_held_run(window, area)) {
    return;
  }
  if (!rendered) {
    empty_state(ui, area, "Running…", "");
    return;
  }
  draw_playback(window, area, *rendered);
  for (const PreviewStrip& strip : window.registry.all<PreviewStrip>()) {
    strip.draw(window, area);
  }
  if (rendered->after.failure && rendered->after.failure->kind == FailureKind::device) {
    offer_another_run(window, area.cut_bottom(ui.px(44)));
  }
  const bool overdue = is_overdue(window.model, *rendered);
  const bool has_result = rendered->after.run || rendered->after.output;
  if (overdue && !has_result) {
    empty_state(ui, area, "Running…", "");
    return;
  }
  if (has_result) {
    draw_remark(ui, area,
                overdue
                    ? Remark{Icon::info, ui.colours.accent, "Running… This is the last result."}
                    : remark_on(ui.colours, *rendered, base_of(window.get<Steps>(), *rendered)));
  }
  if (rendered->after.picture) {
    draw_output_tools(window, bar.spare, *rendered, zoom_);
  }
  if (stand_ins_.empty()) {
    std::ranges::copy(window.registry.all<PictureStandIn>(), std::back_inserter(stand_ins_));
  }
  if (rendered->after.run && !rendered->after.output &&
      std::ranges::any_of(stand_ins_,
                          [&](const PictureStandIn& each) { return each.draw(window, area); })) {
    return;
  }
  area = area.inset(ui.px(10), 0);
  area.cut_top(ui.px(10));
  // In a tall pane the pictures stay at the top, so that they hardly move when a pane below
  // unfolds.
  if (const Picture* picture = rendered->after.picture.get()) {
    const float shape = static_cast<float>(picture->height) / static_cast<float>(picture->width);
    const bool has_three = current == PreviewTab::all && rendered->request.previous;
    area = area.cut_top(std::ceil(area.width() * std::max(shape * (has_three ? 1.52F : 1), 1.0F)));
  }
  if (current == PreviewTab::all && rendered->after.picture && rendered->request.previous) {
    draw_all(window, area, *rendered);
  } else {
    draw_one(window, area, *rendered, current == PreviewTab::all ? PreviewTab::after : current);
  }
  if (overdue) {
    fill(area, tint(ui.colours.pane, 0.6F));
  }
}

bool explain_held_run(const Window& window, Rect area) {
  if (window.get<Files>().held) {
    empty_state(window.ui, area, "Not run yet",
                "These edits were restored, and may be what stopped the window. Ctrl+R runs them.");
  }
  return window.get<Files>().held;
}

bool explain_missing_run(const Window& window, Rect area) {
  if (explain_missing_steps(window, area) || explain_held_run(window, area)) {
    return true;
  }
  const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
  const bool is_unreached = rendered && !rendered->has_real_inputs &&
                            rendered->request.sight.read_back == ReadBack::everything;
  if (is_unreached && rendered->after.failure) {
    empty_state(window.ui, area, "This call was not reached", rendered->after.failure->message());
  } else if (is_unreached) {
    empty_state(window.ui, area, "This call does not run here",
                "It is switched off, or runs only in frame 0.");
  }
  return is_unreached;
}

}  // namespace shadestep::ui
