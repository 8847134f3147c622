#include "ui/steps/text_search.h"

#include <algorithm>

namespace shadestep::ui {
namespace {

bool opens_search(const Keystroke& stroke) {
  return stroke.chord == ctrl('F') || stroke.chord.key == Key::f3;
}

}  // namespace

void TextSearch::select(const std::vector<TextEdit>& edits) {
  for (const TextEdit& edit : edits) {
    apply_edit(joined_, edit);
    moved_ = true;
  }
}

void TextSearch::read_keys(const Window& window) {
  for (const Keystroke& stroke : window.ui.keys) {
    std::vector<TextEdit> edits;
    if (stroke.chord == ctrl('F')) {
      bar_.open(joined_);
    } else if (stroke.chord.key == Key::f3) {
      bar_.step(joined_, !stroke.chord.shift, edits);
    } else if (stroke.chord.key == Key::escape) {
      bar_.close();
    } else if (window.typing() && bar_.has_keyboard()) {
      bar_.press(stroke, joined_, edits);
    }
    select(edits);
  }
}

void TextSearch::draw(const Window& window, Rect& area, const CodeText* first,
                      const CodeText* second) {
  found_ = {};
  moved_ = false;
  if (!bar_.is_open() && std::ranges::none_of(window.ui.keys, opens_search)) {
    return;
  }
  const std::string_view front = first != nullptr ? std::string_view(first->text()) : "";
  const std::string_view back = second != nullptr ? std::string_view(second->text()) : "";
  second_begins_ = static_cast<uint32_t>(front.size() + 1);
  if (const std::string& text = joined_.text(); text.size() != second_begins_ + back.size() ||
                                                !text.starts_with(front) || !text.ends_with(back)) {
    joined_ = TextBuffer(std::string(front).append("\n").append(back));
  }
  read_keys(window);
  if (bar_.is_open()) {
    std::vector<TextEdit> edits;
    if (bar_.draw(window.ui, area, joined_, window.typing(), edits)) {
      window.send(assign(&Model::typing, true));
    }
    select(edits);
  }
  // A click in the text gives the keys back to the steps.
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && area.contains(ImGui::GetMousePos())) {
    bar_.release_keyboard();
  }
  if (window.typing() && !bar_.has_keyboard()) {
    window.send(assign(&Model::typing, false));
  }
  for (const Span match : bar_.matches(joined_)) {
    const uint32_t base = match.begin < second_begins_ ? 0 : second_begins_;
    found_.at(base == 0 ? 0 : 1).push_back({match.begin - base, match.end - base});
  }
}

Matches TextSearch::matches_in(size_t text) const {
  const Span selected = joined_.caret().span();
  const uint32_t base = text == 0 ? 0 : second_begins_;
  const Span own{selected.begin - base, selected.end - base};
  const bool is_here =
      std::ranges::binary_search(found_.at(text), own.begin, {}, &Span::begin) && !selected.empty();
  return {found_.at(text), is_here ? own : Span{}, is_here && moved_};
}

}  // namespace shadestep::ui
