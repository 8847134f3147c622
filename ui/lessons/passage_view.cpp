#include "ui/lessons/passage_view.h"

#include <ranges>

#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui::lessons {
namespace {

float passage_line(const Context& ui) { return ui.fonts.text.size + ui.px(5); }

// Puts pieces of text one after the other, and breaks lines between words.
class TextFlow {
 public:
  TextFlow(ImVec2 corner, float width, float line, float indent = 0)
      : corner_(corner), width_(width), line_(line), indent_(indent) {}

  // A colour of 0 draws nothing.
  void add(const Font& font, ImU32 colour, std::string_view text) {
    unbroken_ += colour != 0 && transcribing() ? text : "";
    while (!text.empty()) {
      const std::string_view word = text.substr(0, std::max<size_t>(text.find(' '), 1));
      text.remove_prefix(word.size());
      if (word == " ") {
        end_word();
        at_.x += text_width(font, word);
      } else {
        word_.push_back({&font, colour, word});
      }
    }
  }

  // Returns the height of it all.
  float finish() {
    end_word();
    transcribe({corner_.x, corner_.y + line_ / 2}, unbroken_);
    return at_.y + line_;
  }

 private:
  struct Piece {
    const Font* font;
    ImU32 colour;
    std::string_view text;
  };

  void break_line() { at_ = {indent_, at_.y + line_}; }

  // A word may have pieces in several styles. One that is wider than a line breaks anywhere.
  void end_word() {
    const Untranscribed pieces;
    float wanted = 0;
    for (const Piece& piece : word_) {
      wanted += text_width(*piece.font, piece.text);
    }
    if (wanted > 0 && at_.x > indent_ && at_.x + wanted > width_) {
      break_line();
    }
    for (auto [font, colour, text] : std::exchange(word_, {})) {
      while (!text.empty()) {
        const char* rest = text.data();
        const float room = std::max(width_ - at_.x + 1, at_.x > indent_ ? 0 : 2 * font->size);
        const float used =
            font->face
                ->CalcTextSizeA(font->size, room, 0, text.data(), text.data() + text.size(), &rest)
                .x;
        const ImVec2 corner{corner_.x + at_.x, corner_.y + at_.y};
        if (colour != 0) {
          draw_text(*font, {corner, {corner.x + used + 1, corner.y + line_}}, colour,
                    text.substr(0, static_cast<size_t>(rest - text.data())));
        }
        at_.x += used;
        text.remove_prefix(
            rest == text.data() && at_.x <= indent_ ? 1 : static_cast<size_t>(rest - text.data()));
        if (!text.empty()) {
          break_line();
        }
      }
    }
  }

  ImVec2 corner_;
  float width_;
  float line_;
  float indent_;
  ImVec2 at_{0, 0};
  std::vector<Piece> word_;
  std::string unbroken_;  // For a copy.
};

float draw_code_line(const Context& ui, ImVec2 corner, float width, std::string_view line,
                     bool wgsl, bool visible) {
  const Colouring colouring(line, Language::wgsl);
  const std::span<const Ink> inks = colouring.inks(line, {0, static_cast<uint32_t>(line.size())});
  // What wraps stands further in than its line, where that leaves it room.
  const float indent = text_width(ui.fonts.small_code, line.substr(0, line.find_first_not_of(' ')));
  TextFlow flow(corner, width, ui.fonts.small_code.size + ui.px(3),
                ui.px(36) + std::min(indent, width / 4));
  for (size_t begin = 0, end = 0; begin < line.size(); begin = end) {
    while (end < line.size() && inks[end] == inks[begin]) {
      ++end;
    }
    flow.add(ui.fonts.small_code, visible ? ui.colours.ink(wgsl ? inks[begin] : Ink::plain) : 0,
             line.substr(begin, end - begin));
  }
  return flow.finish();
}

void draw_table(const Context& ui, const Passage& table) {
  const float width = ImGui::GetContentRegionAvail().x;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  float y = corner.y;
  for (const std::vector<Phrases>& row : table.rows) {
    const float column = width / static_cast<float>(row.size());
    const ImU32 colour = y == corner.y ? ui.colours.muted : ui.colours.text;
    float height = 0;
    for (size_t i = 0; i < row.size(); ++i) {
      height = std::max(height, draw_phrases(ui, {corner.x + column * static_cast<float>(i), y},
                                             column - ui.px(8), colour, row[i]));
    }
    y += height + ui.px(4);
    fill({{corner.x, y - ui.px(2)}, {corner.x + width, y - ui.px(1)}}, ui.colours.border);
  }
  ImGui::Dummy({width, y - corner.y});
}

void draw_text_passage(const Context& ui, const Passage& passage) {
  const bool heading = passage.kind == PassageKind::heading;
  const float indent =
      ui.px(22) * static_cast<float>((heading ? 0 : passage.level) + (passage.quoted ? 1 : 0));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  Phrases phrases = passage.phrases;
  for (Phrase& phrase : phrases) {
    phrase.strong |= heading;
  }
  const float height = draw_phrases(ui, {corner.x + indent, corner.y}, width - indent,
                                    passage.quoted ? ui.colours.muted : ui.colours.text, phrases);
  draw_text(
      ui.fonts.text,
      {{corner.x + indent - ui.px(22), corner.y}, {corner.x + indent, corner.y + passage_line(ui)}},
      ui.colours.muted, passage.marker);
  Rect box = next_box({width, height});
  if (passage.quoted) {
    fill(box.cut_left(ui.px(3)), ui.colours.border);
  }
}

}  // namespace

float draw_phrases(const Context& ui, ImVec2 corner, float width, ImU32 colour,
                   const Phrases& phrases) {
  TextFlow flow(corner, width, passage_line(ui));
  for (auto phrase = phrases.begin(); phrase != phrases.end(); ++phrase) {
    const Font& font = phrase->code                         ? ui.fonts.code
                       : phrase->strong || phrase->emphasis ? ui.fonts.strong
                                                            : ui.fonts.text;
    flow.add(font, phrase->code && colour != 0 ? ui.colours.ink(Ink::type) : colour, phrase->text);
    // The window opens no browser, so a link shows its address.
    const bool link_ends = phrase + 1 == phrases.end() || phrase[1].link != phrase->link;
    if (!phrase->link.empty() && link_ends && phrase->link != phrase->text) {
      for (const std::string_view piece :
           std::initializer_list<std::string_view>{" (", phrase->link, ")"}) {
        flow.add(ui.fonts.small, colour != 0 ? ui.colours.accent : 0, piece);
      }
    }
  }
  return flow.finish();
}

void draw_code_block(const Context& ui, std::string_view code, std::string_view language) {
  const bool edit = is_edit_language(language);
  const bool wgsl = edit || language == "wgsl";
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  const float margin = ui.px(8);
  float y = corner.y + margin;
  for (const auto each : std::views::split(code.substr(0, code.find_last_not_of('\n') + 1), '\n')) {
    const std::string_view line(each.begin(), each.end());
    const float height = draw_code_line(ui, {}, width - 2 * margin, line, false, false);
    if (edit && (line.starts_with('+') || line.starts_with('-'))) {
      fill({{corner.x, y}, {corner.x + width, y + height}},
           tint(line[0] == '+' ? ui.colours.added : ui.colours.removed, 0.13F));
    }
    y += draw_code_line(ui, {corner.x + margin, y}, width - 2 * margin, line, wgsl, true);
  }
  outline(next_box({width, y + margin - corner.y}), ui.colours.border, ui.px(5));
}

void draw_passages(const Context& ui, std::span<const Passage> passages) {
  for (const Passage& passage : passages) {
    if (passage.kind == PassageKind::code) {
      draw_code_block(ui, passage.code, passage.language);
    } else if (passage.kind == PassageKind::table) {
      draw_table(ui, passage);
    } else {
      draw_text_passage(ui, passage);
    }
  }
}

}  // namespace shadestep::ui::lessons
