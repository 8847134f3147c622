#include "ui/inputs/inputs_panel.h"

#include "renderer/image/texture_parts.h"
#include "ui/files/action_ids.h"
#include "ui/inputs/definition_rows.h"
#include "ui/inputs/input_control.h"
#include "ui/inputs/input_files.h"
#include "ui/preview/preview_panel.h"
#include "ui/steps/explanation.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr uint32_t thumbnail_side = 128;
constexpr float widest_row = 900;
constexpr size_t rows_without_filter = 20;

// In a narrow pane they are one menu.
void draw_tools(const Window& window, Rect tools) {
  const Context& ui = window.ui;
  const Scene& scene = window.get<Files>().scene;
  const bool has_choices = scene != without_choices(scene);
  constexpr const char* load = "Load a scene, an image, a mesh or data";
  constexpr const char* forget = "Forget all choices…";
  bool saves = false;
  bool loads = false;
  bool forgets = false;
  if (tools.width() >= ui.px(81)) {
    action_icon(window, tools.cut_right(ui.px(27)), Icon::download, save_inputs_action);
    loads = icon_button(ui, tools.cut_right(ui.px(27)), Icon::folder, load);
    forgets = has_choices && icon_button(ui, tools.cut_right(ui.px(27)), Icon::eraser, forget);
  } else if (icon_button(ui, tools.cut_right(ui.px(27)), Icon::folder, "Load, save or forget")) {
    ImGui::OpenPopup("tools");
  }
  if (ImGui::BeginPopup("tools")) {
    loads = menu_item(load, {});
    saves = menu_item(save_inputs_action.name, window.registry.action(save_inputs_action).chord);
    forgets = has_choices && menu_item(forget, {});
    ImGui::EndPopup();
  }
  if (saves) {
    window.act(save_inputs_action);
  } else if (loads) {
    window.send(ask_for_input(""));
  } else if (forgets) {
    ImGui::OpenPopup("forget");
  }
  if (ImGui::BeginPopup("forget")) {
    prose(ui, ui.colours.text, "Every input goes back to its guess. A saved scene stays as it is.",
          ui.px(230));
    if (button(ui, "Forget all choices", true)) {
      window.send(SetScene{without_choices(scene)});
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
  }
}

// What the user's choices can have caused.
std::optional<Failure> refusal(const Compiled& compiled, const std::optional<Rendered>& rendered) {
  if (compiled.failure || !rendered) {
    return compiled.failure;
  }
  const std::optional<Failure>& failure = rendered->after.failure;
  return failure && failure->kind != FailureKind::internal ? failure : std::nullopt;
}

void draw_refusal(const Context& ui, Rect& area, const std::string& message) {
  const float width = area.width() - ui.px(24);
  const Rect box = area.cut_bottom(
      std::min(draw_prose(ui, {}, width, 0, message) + ui.px(12), area.height() / 2));
  fill(box, tint(ui.colours.error, 0.12F));
  ImGui::PushClipRect(box.min, box.max, true);
  draw_prose(ui, {box.min.x + ui.px(12), box.min.y + ui.px(6)}, width, ui.colours.error, message);
  ImGui::PopClipRect();
}

}  // namespace

std::shared_ptr<const Picture> InputsPanel::thumbnail(const InputRow& row) {
  if (row.texture == nullptr) {
    return nullptr;
  }
  Thumbnail& kept = thumbnails_[row.id];
  if (!kept.picture || kept.of != *row.texture) {
    const Texture small = sample_down(*row.texture, thumbnail_side);
    kept.picture = std::make_shared<Picture>(to_picture(small, default_view(small)));
  }
  kept.of = *row.texture;
  return kept.picture;
}

void InputsPanel::draw_fold(const Window& window, Rect box, const InputRow& row) {
  const Context& ui = window.ui;
  const bool is_heading = row.control == Control::heading;
  if (is_heading) {
    fill(box.inset(0, ui.px(2)), ui.colours.bar, ui.px(4));
    draw_file_button(window, box, row);
  }
  const Touch touched = touch("fold", box);
  if (!row.about.empty()) {
    item_tooltip(ui, row.about);
  }
  if (is_heading) {
    draw_icon(ui, box.cut_left(ui.px(20)), touched.hovered ? ui.colours.text : ui.colours.muted,
              row.open ? Icon::chevron_down : Icon::chevron_right);
    box.cut_left(draw_text(ui.fonts.strong, box, ui.colours.text, row.label) + ui.px(8));
    draw_text(ui.fonts.small, box, ui.colours.muted, row.text);
  } else {
    draw_text(ui.fonts.small, box.inset(ui.px(8), 0),
              touched.hovered ? ui.colours.text : ui.colours.accent, row.text);
  }
  if (touched.clicked && (!is_heading || folds_.erase(row.id) == 0)) {
    folds_.insert(row.id);
  }
}

void InputsPanel::draw_filter(const Context& ui, Rect& area) {
  area.cut_top(ui.px(6));
  Rect box = area.cut_top(ui.px(24)).inset(ui.px(6), 0);
  if (!query_.empty() &&
      icon_button(ui, box.cut_right(ui.px(26)), Icon::cross, "Clear the filter")) {
    query_.clear();
  }
  draw_words_field(ui, box, "Filter by name", query_);
}

void InputsPanel::draw_rows(const Window& window, Rect area, const InputList& list) {
  const Context& ui = window.ui;
  has_filter_ = has_filter_ || list.size() > rows_without_filter;
  if (has_filter_) {
    draw_filter(ui, area);
  }
  if (list.size() == 0 && !query_.empty()) {
    return empty_state(ui, area, "No input has that name", "");
  }
  area.cut_top(ui.px(4));
  // A narrow pane has no room for a name beside its value.
  const Rows rows("inputs", area, list.size(), ui.px(area.width() < ui.px(270) ? 44 : 26));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    const InputRow row = list[index];
    Rect box = rows.box(index).inset(ui.px(6), 0).cut_left(ui.px(widest_row));
    if (row.takes_file && !window.dropped_files.empty() && box.contains(ImGui::GetMousePos())) {
      window.send(LoadInputs{std::exchange(window.dropped_files, {}), *row.takes_file});
    }
    ImGui::PushID(row.id.c_str());
    offer_paste(window, box, row);
    if (row.control == Control::heading || row.control == Control::more) {
      draw_fold(window, box.cut_bottom(ui.px(26)), row);
    } else {
      box.cut_left(ui.px(8));
      draw_input_row(window, box, row, thumbnail(row));
    }
    ImGui::PopID();
  }
}

void InputsPanel::draw(const Window& window, Rect area, Rect tools) {
  if (opening_.changed(window.get<Preview>().openings())) {
    folds_.clear();
  }
  if (shader_.changed(window.get<Files>().workspace.shader())) {
    query_.clear();
    has_filter_ = false;
    thumbnails_.clear();
  }
  const std::optional<Rendered>& rendered = window.get<Preview>().rendered();
  const Scene& scene = window.get<Files>().scene;
  const Inputs* inputs = window.get<Preview>().inputs();
  const std::optional<Failure> failure = refusal(window.get<Steps>().compiled(), rendered);
  draw_tools(window, tools);
  ImGui::PushID(static_cast<int>(window.get<Files>().workspace.shader()));
  if (failure && (inputs != nullptr || scene != without_choices(scene))) {
    draw_refusal(window.ui, area, failure->message());
  }
  const Compiled& compiled = window.get<Steps>().compiled();
  std::vector<InputRow> definitions = definition_rows(scene, compiled.links);
  const Frame* frame = rendered ? rendered->frame.get() : nullptr;
  if (const std::optional<CallRun>& call = window.get<Preview>().shaderless_call;
      call && scene.frame) {
    draw_rows(window, area, InputList({scene, call->choice, frame}, folds_, {query_}));
  } else if (inputs != nullptr) {
    const std::shared_ptr<const Lowered>& lowered = rendered->request.setup.lowered;
    if (read_for_.changed(lowered)) {
      read_.emplace(lowered->plan);
    }
    draw_rows(window, area,
              InputList(scene, lowered->plan, *inputs, folds_, std::move(definitions),
                        {query_, read_ ? &*read_ : nullptr}, frame));
  } else if ((failure && scene != without_choices(scene)) ||
             (!definitions.empty() && (failure || !compiled.lowered))) {
    draw_rows(window, area, InputList(scene, folds_, std::move(definitions), {query_}));
  } else if (!explain_missing_steps(window, area)) {
    empty_state(window.ui, area, failure ? "The inputs cannot be made" : "Guessing the inputs…",
                failure ? failure->message() : "");
  }
  ImGui::PopID();
}

void add_inputs(Registry& registry) {
  // The row under the pointer takes a paste, and the shader must not get it too.
  registry.add(PaneKind{.id = inputs_pane,
                        .rank = 20,
                        .chord = alt('I'),
                        .make = make_pane<InputsPanel>,
                        .explain_absence = explain_held_run,
                        .takes = [](Chord chord) { return chord == ctrl('V'); }});
}

}  // namespace shadestep::ui
