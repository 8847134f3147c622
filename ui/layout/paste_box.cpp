#include "ui/layout/paste_box.h"

#include "ui/platform/imgui_version.h"
#include "ui/widgets/text.h"

namespace shadestep::ui::layouts {

void PasteBox::draw(const LabFrame& lab, Rect area, Rect& tools, std::string_view hint) {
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
