#include "ui/text/find_bar.h"

#include <fmt/core.h>

#include <algorithm>

#include "ui/text/text_field.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/search.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {

namespace {

Rect cut_field(const Context& ui, Rect& bar) {
  const Rect field =
      bar.cut_left(std::min(ui.px(300), std::max(bar.width() - ui.px(156), bar.width() / 3)));
  bar.cut_left(ui.px(4));
  return field;
}

}  // namespace

void FindBar::open(const TextBuffer& text) {
  open_ = has_keyboard_ = true;
  replaces_ = in_replacement_ = false;
  if (const std::string_view selected = text.selected();
      !selected.empty() && selected.find('\n') == std::string_view::npos) {
    query_ = TextBuffer(std::string(selected));
  }
  apply_edit(query_, {.action = TextEdit::Action::select_all});
}

void FindBar::open_to_replace(const TextBuffer& text) {
  open(text);
  replaces_ = true;
  in_replacement_ = !text.selected().empty() && text.selected() == query_.text();
  apply_edit(replacement_, {.action = TextEdit::Action::select_all});
}

// What is to be replaced must match in case too.
std::span<const Span> FindBar::matches(const TextBuffer& text) {
  if (open_ && (searched_for_ != query_.text() || searched_text_ != text.text() ||
                searched_exactly_ != replaces_)) {
    searched_for_ = query_.text();
    searched_text_ = text.text();
    searched_exactly_ = replaces_;
    matches_ = (replaces_ ? find_exactly : find_all)(searched_text_, searched_for_);
  }
  return open_ ? matches_ : std::span<const Span>{};
}

// The first match at or after `offset`, or the last before it, going round the end.
void FindBar::select_from(const TextBuffer& text, uint32_t offset, bool forward,
                          std::vector<TextEdit>& edits) {
  const std::span<const Span> all = matches(text);
  if (!all.empty()) {
    const auto next =
        static_cast<size_t>(std::ranges::lower_bound(all, offset, {}, &Span::begin) - all.begin());
    edits.push_back({.action = TextEdit::Action::select,
                     .span = all[(next + (forward ? 0 : all.size() - 1)) % all.size()]});
  }
}

void FindBar::step(const TextBuffer& text, bool forward, std::vector<TextEdit>& edits) {
  open_ = true;
  select_from(text, forward ? text.caret().span().end : text.caret().span().begin, forward, edits);
}

TextEdit FindBar::replacing(TextEdit::Action action) const {
  return {.action = action, .text = replacement_.text(), .sought = query_.text()};
}

void FindBar::replace_all(std::vector<TextEdit>& edits) const {
  if (open_ && replaces_) {
    edits.push_back(replacing(TextEdit::Action::replace_all));
  }
}

void FindBar::press(const Keystroke& stroke, const TextBuffer& text, std::vector<TextEdit>& edits) {
  if (stroke.chord.key == Key::tab && replaces_) {
    in_replacement_ = !in_replacement_;
    apply_edit(in_replacement_ ? replacement_ : query_, {.action = TextEdit::Action::select_all});
  } else if (stroke.chord == Chord{Key::enter} && in_replacement_) {
    edits.push_back(replacing(TextEdit::Action::replace_next));
  } else if (stroke.chord.key == Key::enter) {
    step(text, !stroke.chord.shift, edits);
  } else if (in_replacement_) {
    press_in_field(replacement_, stroke);
  } else if (press_in_field(query_, stroke)) {
    select_from(text, text.caret().span().begin, true, edits);
  }
}

bool FindBar::draw_replacement(const Context& ui, Rect& area, bool focused,
                               std::vector<TextEdit>& edits) {
  const Rect strip = header_bar(ui, area);
  const Pane pane("replace", strip, false, ImGuiWindowFlags_NoScrollbar);
  Rect bar = strip.inset(ui.px(6), ui.px(4));
  const bool clicked = draw_field(ui, cut_field(ui, bar), replacement_, "Replace with",
                                  focused && has_keyboard_ && in_replacement_);
  in_replacement_ = in_replacement_ || clicked;
  place_control(bar);
  if (button(ui, "Replace")) {
    edits.push_back(replacing(TextEdit::Action::replace_next));
  }
  item_tooltip(ui, "Replace this match (Enter)");
  ImGui::SameLine();
  if (button(ui, "All")) {
    replace_all(edits);
  }
  item_tooltip(ui, "Replace all in this file (Ctrl+Alt+Enter)");
  return clicked;
}

bool FindBar::draw(const Context& ui, Rect& area, const TextBuffer& text, bool focused,
                   std::vector<TextEdit>& edits) {
  const Rect strip = header_bar(ui, area);
  const bool clicked_below = replaces_ && draw_replacement(ui, area, focused, edits);
  const Pane pane("find", strip);
  Rect bar = strip.inset(ui.px(6), ui.px(4));
  const bool clicked = draw_field(ui, cut_field(ui, bar), query_, "Find",
                                  focused && has_keyboard_ && !in_replacement_);
  in_replacement_ = in_replacement_ && !clicked;
  has_keyboard_ = has_keyboard_ || clicked || clicked_below;
  if (icon_button(ui, bar.cut_right(bar.height()), Icon::cross, "Close (Esc)")) {
    close();
  }
  if (icon_button(ui, bar.cut_left(bar.height()), Icon::chevron_up, "Previous match (Shift+F3)")) {
    step(text, false, edits);
  }
  if (icon_button(ui, bar.cut_left(bar.height()), Icon::chevron_down, "Next match (F3)")) {
    step(text, true, edits);
  }
  const std::span<const Span> all = matches(text);
  const auto current = std::ranges::find(all, text.caret().span());
  const std::string count = current != all.end()
                                ? fmt::format("{} of {}", current - all.begin() + 1, all.size())
                                : fmt::format("{} found", all.size());
  draw_text(ui.fonts.small, bar.inset(ui.px(8), 0),
            all.empty() ? ui.colours.warning : ui.colours.muted,
            query_.text().empty() ? "" : count);
  return clicked || clicked_below;
}

}  // namespace shadestep::ui
