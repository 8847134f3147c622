#include "ui/layout/lab.h"

#include "ui/platform/imgui_version.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"

namespace shadestep::ui::layouts {

Type host_struct_of(const LayoutItem& item) {
  const Type type = item.sent.scalar();
  return type.is(TypeKind::structure) ? type : Type{};
}

std::vector<Type> host_structs(const LayoutItems& items) {
  return shared_structs(layout_subjects(items.source));
}

bool tool_button(const Context& ui, Rect& tools, const char* text, bool primary) {
  place_control(
      tools.cut_right(text_width(ui.fonts.text, text) + 2 * ImGui::GetStyle().FramePadding.x));
  tools.cut_right(ui.px(8));
  return button(ui, text, primary);
}

std::optional<size_t> tool_segments(const Context& ui, Rect& tools,
                                    std::span<const std::string_view> names, size_t current) {
  const Rect box = tools.cut_right(segments_width(ui, names));
  tools.cut_right(ui.px(8));
  return segments(ui, box, names, current);
}

void draw_note(const Context& ui, Rect& area, Severity severity, std::string_view text,
               bool brief) {
  const float line = line_height(ui);
  const float width = area.width() - ui.px(40);
  Rect box = area.cut_top((brief ? line : draw_prose(ui, {}, width, 0, text)) + ui.px(4))
                 .inset(ui.px(6), ui.px(2));
  const auto [icon, colour] = severity_mark(ui.colours, severity);
  draw_icon(ui, box.cut_left(ui.px(24)).cut_top(line), colour, icon);
  const ImU32 ink = severity == Severity::note ? ui.colours.muted : ui.colours.text;
  if (brief) {
    draw_prose_line(ui, box, ink, text);
  } else {
    draw_prose(ui, box.min, width, ink, text);
  }
}

void PasteBox::draw(const LabWindow& lab, Rect area, Rect& tools, std::string_view hint) {
  const Context& ui = lab.ui();
  const std::string& text = lab.choices().*text_;
  if (buffer_.text() != text) {
    buffer_.replace({0, static_cast<uint32_t>(buffer_.text().size())}, text);
    buffer_.set_caret({});
  }
  if (tool_button(ui, tools, "Clear")) {
    lab.choose(text_, std::string());
  }
  if (tool_button(ui, tools, "Paste", text.empty())) {
    const char* pasted = ImGui::GetClipboardText();
    lab.choose(text_, std::string(pasted != nullptr ? pasted : ""));
  }
  area.cut_top(ui.px(4));
  if (text.empty()) {
    draw_prose(ui, {area.min.x + ui.px(44), area.min.y + ui.px(30)}, area.width() - ui.px(60),
               ui.colours.faint, hint);
  }
  const EditorEvents events = editor_.draw(ui, area, buffer_, {}, focused_);
  for (const TextEdit& edit : events.edits) {
    apply_edit(buffer_, edit);
  }
  if (buffer_.text() != text) {
    lab.choose(text_, buffer_.text());
  }
  const bool clicked_away =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !area.contains(ImGui::GetMousePos());
  focused_ = events.pointed || (focused_ && !events.left && !clicked_away);
  if (focused_) {
    claim_keyboard();
  }
}

}  // namespace shadestep::ui::layouts
