#include "ui/inputs/input_control.h"

#include <algorithm>

#include "ui/inputs/input_files.h"
#include "ui/inputs/pasting.h"
#include "ui/steps/steps.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/number_fields.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

constexpr const char* details_popup = "details";

void change(const Window& window, const std::function<void(Scene&)>& edit) {
  Scene scene = window.get<Files>().scene;
  edit(scene);
  window.send(SetScene{std::move(scene)});
}

bool choose(const Context& ui, Rect box, const InputRow& row, Numbers& value) {
  const auto current = static_cast<size_t>(value[0]);
  ImGui::SetCursorScreenPos(box.min);
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, (box.height() - ui.fonts.text.size) / 2});
  const bool open = begin_dropdown(ui, "choices", row.choices[current].name, box.width());
  ImGui::PopStyleVar();
  if (!open) {
    return false;
  }
  bool chosen = false;
  for (size_t i = 0; i < row.choices.size(); ++i) {
    if (choice(ui, row.choices[i].name, i == current, row.choices[i].detail)) {
      value = {static_cast<double>(i)};
      chosen = true;
    }
    if (i == current && ImGui::IsWindowAppearing()) {
      ImGui::SetScrollHereY();
    }
  }
  ImGui::EndPopup();
  return chosen;
}

// Returns whether it asks for the details.
bool draw_summary(const Context& ui, Rect box, const InputRow& row) {
  const Touch touched = touch("summary", box);
  if (row.details) {
    fill(box, touched.hovered ? ui.colours.control_hovered : ui.colours.control, ui.px(4));
    draw_icon(ui, box.cut_right(ui.px(22)), ui.colours.muted, Icon::chevron_right);
    box.cut_left(ui.px(8));
  }
  if (text_width(ui.fonts.text, row.text) > box.width()) {
    item_tooltip(ui, row.text);
  }
  std::optional<CodeExcerpt> matrix;
  if (row.value.size() > 1 && row.text.find_first_of("-0123456789") == 0) {
    matrix.emplace();
  }
  draw_text(ui.fonts.text, box,
            row.control == Control::warning ? ui.colours.warning
            : row.details                   ? ui.colours.text
                                            : ui.colours.muted,
            row.text);
  return touched.clicked && row.details;
}

void draw_value(const Window& window, Rect box, const InputRow& row) {
  const Context& ui = window.ui;
  Numbers value = row.value;
  bool changed = false;
  if (row.control == Control::choice) {
    changed = choose(ui, box, row, value);
  } else if (row.control == Control::toggle) {
    changed = check_box(ui, box, value[0] != 0);
    value = {value[0] != 0 ? 0.0 : 1.0};
  } else {
    if (row.control != Control::numbers) {
      const Rect square = box.cut_left(box.height());
      box.cut_left(ui.px(3));
      changed = row.control == Control::color ? color_swatch(ui, square, value)
                                              : direction_ball(ui, square, value);
    }
    changed |= number_fields(ui, box, value, row.range);
  }
  if (changed) {
    change(window, [&](Scene& scene) { row.set(scene, value); });
  }
}

void draw_words(const Window& window, Rect box, const InputRow& row) {
  std::string text = row.text;
  if (draw_words_field(window.ui, box, "Type, then Enter", text,
                       ImGuiInputTextFlags_EnterReturnsTrue)) {
    change(window, [&](Scene& scene) { row.set_text(scene, text); });
  }
}

void draw_thumbnail(const Context& ui, Rect box, const std::shared_ptr<const Picture>& picture) {
  const ImTextureID texture = ui.textures.texture(picture);
  ImGui::GetWindowDrawList()->AddImageRounded(texture, box.min, box.max, {0, 0}, {1, 1},
                                              IM_COL32_WHITE, ui.px(3));
  if (touch("thumbnail", box).hovered) {
    const float scale = ui.px(160) / static_cast<float>(std::max(picture->width, picture->height));
    ImGui::BeginTooltip();
    ImGui::Image(texture, {static_cast<float>(picture->width) * scale,
                           std::max(static_cast<float>(picture->height) * scale, ui.px(8))});
    ImGui::EndTooltip();
  }
}

// Where the value comes from. Returns whether it asks for the details.
bool draw_origin(const Window& window, Rect box, const InputRow& row) {
  const Context& ui = window.ui;
  if (row.forget) {
    if (icon_button(ui, box.cut_right(box.width() / 2), Icon::cross, "Forget this choice")) {
      change(window, row.forget);
    }
  } else if (!row.guess.empty()) {
    const Touch touched = touch("origin", box);
    item_tooltip(ui, "A guess. " + row.guess, row.details ? "Click for other choices." : "");
    const ImU32 colour = row.follows.empty() ? ui.colours.muted : ui.colours.accent;
    draw_badge(ui, box, touched.hovered && row.details ? ui.colours.text : colour,
               row.follows.empty() ? "guess" : row.follows);
    return touched.clicked && row.details;
  }
  return row.details && icon_button(ui, box, Icon::sliders, "More choices");
}

void draw_details(const Window& window, Rect under, const InputRow& row) {
  const Context& ui = window.ui;
  if (!ImGui::IsPopupOpen(details_popup)) {
    return;
  }
  const bool upwards = under.centre().y > ImGui::GetIO().DisplaySize.y / 2;
  ImGui::SetNextWindowPos({under.max.x, upwards ? under.min.y - ui.px(2) : under.max.y + ui.px(2)},
                          ImGuiCond_Always, {1, upwards ? 1.0F : 0.0F});
  if (!ImGui::BeginPopup(details_popup)) {
    return;
  }
  const float width = ui.px(380);
  prose(ui, ui.colours.text, row.about, width);
  prose(ui, ui.colours.muted,
        !row.guess.empty() ? "A guess. " + row.guess
        : row.forget       ? "Your choice."
                           : "Not a guess.",
        width);
  const std::vector<InputRow> rows = row.details ? row.details() : std::vector<InputRow>();
  Rect all = next_box({width, ui.px(27) * static_cast<float>(rows.size())});
  for (const InputRow& each : rows) {
    Rect box = all.cut_top(ui.px(27)).inset(0, ui.px(2));
    ImGui::PushID(each.id.c_str());
    const Rect name = box.cut_left(ui.px(104));
    touch("label", name);
    if (!each.about.empty()) {
      item_tooltip(ui, each.about);
    }
    draw_text(ui.fonts.text, name, ui.colours.muted, each.label);
    draw_value(window, box, each);
    ImGui::PopID();
  }
  ImGui::EndPopup();
}

}  // namespace

bool draw_words_field(const Context& ui, Rect box, const char* placeholder, std::string& text,
                      ImGuiInputTextFlags flags) {
  constexpr size_t room_to_type = 256;
  text.resize(text.size() + room_to_type);
  ImGui::SetCursorScreenPos(box.min);
  ImGui::SetNextItemWidth(box.width());
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding,
                      {ui.px(8), (box.height() - ui.fonts.text.size) / 2});
  const bool changed =
      ImGui::InputTextWithHint("##words", placeholder, text.data(), text.size(), flags);
  reach_last_item();
  ImGui::PopStyleVar();
  text.resize(text.find('\0'));
  return changed;
}

void draw_file_button(const Window& window, Rect& box, const InputRow& row) {
  if (row.takes_file && icon_button(window.ui, box.cut_right(window.ui.px(26)), Icon::folder,
                                    "Load it from a file, or drop one here")) {
    window.send(ask_for_input(*row.takes_file));
  }
}

void offer_paste(const Window& window, Rect box, const InputRow& row) {
  const auto paste = [&](const PasteTarget& target, bool by_rows) {
    const char* text = ImGui::GetClipboardText();
    window.send(PasteNumbers{target, text != nullptr ? text : "", by_rows});
  };
  const bool is_pointed_at = !row.takes_paste.empty() && box.contains(ImGui::GetMousePos()) &&
                             ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  if (is_pointed_at && !window.model.typing &&
      std::ranges::count(window.ui.keys, ctrl('V'), &Keystroke::chord) > 0) {
    // A field that is being typed in takes one number itself, and would cut a list short.
    const char* text = ImGui::GetClipboardText();
    if (!ImGui::GetIO().WantTextInput ||
        (text != nullptr &&
         std::string_view(text).find_first_of(",\t[({") != std::string_view::npos)) {
      paste(row.takes_paste[0], false);
      ImGui::SetWindowFocus(nullptr);
    }
  }
  if (is_pointed_at && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) {
    ImGui::OpenPopup("paste");
  }
  if (!ImGui::BeginPopup("paste")) {
    return;
  }
  for (const PasteTarget& target : row.takes_paste) {
    const std::string label = "Paste into " + target.path;
    const bool is_matrix = target.type.is(TypeKind::matrix);
    if (choice(window.ui, label + (is_matrix ? ", column by column" : ""), false)) {
      paste(target, false);
    }
    if (is_matrix && choice(window.ui, label + ", row by row", false)) {
      paste(target, true);
    }
  }
  ImGui::EndPopup();
}

void draw_input_row(const Window& window, Rect box, const InputRow& row,
                    const std::shared_ptr<const Picture>& thumbnail) {
  const Context& ui = window.ui;
  box = box.inset(0, ui.px(2));
  const Rect whole = box;
  // Names share a column, but a long one takes what a short value can spare.
  const float usual =
      row.has_long_label
          ? std::max(box.width() - ui.px(row.control == Control::toggle ? 80 : 180), 0.0F)
          : std::min(box.width() * 0.3F, ui.px(200));
  const float widest =
      row.value.size() > 2 && row.control != Control::summary ? usual : box.width() * 0.48F;
  const float name_width =
      std::ceil(std::max(usual, std::min(text_width(ui.fonts.text, row.label) + ui.px(8), widest)));
  // A row of two lines has its name on the first.
  Rect name =
      box.height() > ui.px(32) ? box.cut_top(box.height() - ui.px(22)) : box.cut_left(name_width);
  name.cut_right(ui.px(4));
  if (touch("label", name).clicked && row.declaration) {
    window.send(Select{row.declaration});
  }
  item_tooltip(ui, row.about.starts_with('`') ? row.about : row.label,
               row.about.starts_with('`') ? "" : row.about);
  draw_path(ui.fonts.text, name, row.forget ? ui.colours.text : ui.colours.muted, row.label);

  bool wants_details = draw_origin(
      window, box.cut_right(std::max(ui.px(52), row.forget ? 0 : badge_width(ui, row.follows))),
      row);
  box.cut_right(ui.px(4));
  draw_file_button(window, box, row);
  if (thumbnail) {
    draw_thumbnail(ui, box.cut_left(box.height()), thumbnail);
    box.cut_left(ui.px(3));
  }
  if (row.control == Control::summary || row.control == Control::warning) {
    wants_details |= draw_summary(ui, box, row);
  } else if (row.control == Control::words) {
    draw_words(window, box, row);
  } else {
    draw_value(window, box, row);
  }
  if (wants_details) {
    ImGui::OpenPopup(details_popup);
  }
  draw_details(window, whole, row);
}

}  // namespace shadestep::ui
