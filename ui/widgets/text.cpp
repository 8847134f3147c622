#include "ui/widgets/text.h"

#include <imgui_internal.h>

#include <string>
#include <utility>
#include <vector>

#include "ui/widgets/code_text.h"
#include "ui/widgets/cuts.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

void put(const Font& font, ImVec2 corner, ImU32 colour, std::string_view text) {
  if (!text.empty()) {
    const float right = corner.x + (lists_cuts() ? text_width(font, text) : 0);
    list_if_clipped({corner, {right, corner.y + font.size}}, text);
    ImGui::GetWindowDrawList()->AddText(font.face, font.size,
                                        {std::floor(corner.x), std::floor(corner.y)}, colour,
                                        text.data(), text.data() + text.size());
  }
}

// As much of the text as fits, in whole characters.
std::string_view fitting_part(const Font& font, std::string_view text, float width) {
  const char* rest = text.data();
  font.face->CalcTextSizeA(font.size, std::max(width, 0.0F), 0, text.data(),
                           text.data() + text.size(), &rest);
  return text.substr(0, static_cast<size_t>(rest - text.data()));
}

// The largest face in which all of the text fits, or else its own. An excerpt keeps that anyway.
const Font* fitting_face(const Font& font, std::string_view text, float width) {
  for (const Font* face = &font; face != nullptr && !CodeExcerpt::is_drawn();
       face = face->smaller.get()) {
    if (text_width(*face, text) <= width + 0.5F) {
      return face;
    }
  }
  return &font;
}

struct PlacedWord {
  const Font* font = nullptr;
  ImVec2 at;
  std::string_view text;
};

// The last is empty, and marks the end.
std::vector<PlacedWord> wrap_prose(const Context& ui, float width, std::string_view text) {
  const float line = line_height(ui);
  std::vector<PlacedWord> words;
  ImVec2 at{0, 0};
  bool in_code = false;
  bool starts_word = true;
  while (!text.empty()) {
    const Font& font = in_code ? ui.fonts.code : ui.fonts.text;
    std::string_view piece = text.substr(0, std::max<size_t>(text.find_first_of(" \n`"), 1));
    if (piece == "`") {
      in_code = !in_code;
    } else if (piece == "\n") {
      at = {0, at.y + (at.x == 0 ? line / 3 : line)};
      starts_word = true;
    } else if (piece == " ") {
      at.x += text_width(font, piece);
      starts_word = true;
    } else {
      if (at.x > 0 && at.x + text_width(font, piece) > width + (starts_word ? 0 : ui.px(8))) {
        at = {0, at.y + line};
      }
      if (const std::string_view part = fitting_part(font, piece, width); !part.empty()) {
        piece = part;
      }
      words.push_back({&font, at, piece});
      at.x += text_width(font, piece);
      starts_word = false;
    }
    text.remove_prefix(piece.size());
  }
  words.push_back({&ui.fonts.text, at, ""});
  return words;
}

// Of its longest line, if nothing had to wrap.
float prose_width(const Context& ui, std::string_view text) {
  float width = 0;
  for (const PlacedWord& word : wrap_prose(ui, FLT_MAX, text)) {
    width = std::max(width, word.at.x + text_width(*word.font, word.text));
  }
  return width + ui.px(2);
}

float put_prose(const Context& ui, ImVec2 corner, float width, ImU32 colour, std::string_view text,
                Align align) {
  const float line = line_height(ui);
  const std::vector<PlacedWord> words = wrap_prose(ui, width, text);
  if (colour != 0) {
    transcribe({corner.x, corner.y + line / 2}, text);
    float slack = 0;
    // Backwards, so that a line's last word says how much room it leaves.
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
      if (word == words.rbegin() || word->at.y != (word - 1)->at.y) {
        slack = (width - word->at.x - text_width(*word->font, word->text)) *
                static_cast<float>(align) / 2;
      }
      put(*word->font,
          {corner.x + slack + word->at.x, corner.y + word->at.y + (line - word->font->size) / 2},
          word->font == &ui.fonts.code ? ui.colours.ink(Ink::type) : colour, word->text);
    }
  }
  return words.back().at.y + line;
}

constexpr uint32_t most_columns = 2000;

// Like Dear ImGui's own state, it belongs to the one frame that is being built.
std::string& under_pointer() {
  static std::string text;
  return text;
}

}  // namespace

float line_height(const Context& ui) { return ui.fonts.text.size + ui.px(4); }

float text_width(const Font& font, std::string_view text) {
  return text.empty()
             ? 0
             : font.face
                   ->CalcTextSizeA(font.size, FLT_MAX, 0, text.data(), text.data() + text.size())
                   .x;
}

float draw_text(const Font& font, Rect box, ImU32 colour, std::string_view text, Align align) {
  if (const Font* face = fitting_face(font, text, box.width()); face != &font) {
    return draw_text(*face, box, colour, text, align);
  }
  transcribe({align == Align::right ? box.max.x : box.min.x, box.centre().y}, text);
  std::string shortened;
  if (!text.empty() && text_width(font, text) > box.width() + 0.5F) {
    note_cut_text(box, text);
    list_cut(text);
    const float room = box.width() - text_width(font, "…");
    shortened = room < 0 ? "" : std::string(fitting_part(font, text, room)) + "…";
    text = shortened;
  }
  const float width = text_width(font, text);
  const float slack = (box.width() - width) * static_cast<float>(align) / 2;
  put(font, {box.min.x + slack, box.centre().y - font.size / 2}, colour, text);
  return width;
}

void draw_path(const Font& font, Rect box, ImU32 colour, std::string_view path) {
  std::string shown(path);
  const auto fits = [&] {
    return text_width(*fitting_face(font, shown, box.width()), shown) <= box.width();
  };
  for (size_t part = path.find_first_of(".[", 1);
       part != std::string_view::npos && !fits() && !transcribing();
       part = path.find_first_of(".[", part + 1)) {
    shown = "…" + std::string(path.substr(path[part] == '.' ? part + 1 : part));
  }
  draw_text(font, box, colour, shown);
  if (shown != path) {
    note_cut_text(box, path);
    list_cut(path);
  }
}

float draw_prose(const Context& ui, ImVec2 corner, float width, ImU32 colour,
                 std::string_view text) {
  return put_prose(ui, corner, width, colour, text, Align::left);
}

Rect cut_top_for(const Context& ui, Rect& area, float width, std::string_view text, float least) {
  return area.cut_top(least + draw_prose(ui, {}, width, 0, text) - line_height(ui));
}

Rect cut_bottom_for(const Context& ui, Rect& area, float width, std::string_view text,
                    float least) {
  return area.cut_bottom(least + draw_prose(ui, {}, width, 0, text) - line_height(ui));
}

void draw_prose_in(const Context& ui, Rect box, ImU32 colour, std::string_view text) {
  const float slack = std::max(box.height() - draw_prose(ui, {}, box.width(), 0, text), 0.0F);
  draw_prose(ui, {box.min.x, box.min.y + slack / 2}, box.width(), colour, text);
}

void draw_prose_line(const Context& ui, Rect box, ImU32 colour, std::string_view text) {
  std::string_view line = text.substr(0, text.find('\n'));
  transcribe({box.min.x, box.centre().y}, text);
  const Untranscribed pieces;
  const bool is_tight = prose_width(ui, line) > box.width() + ui.px(2);
  const Font& words = is_tight ? ui.fonts.small : ui.fonts.text;
  const Font& code = is_tight ? ui.fonts.small_code : ui.fonts.code;
  bool is_cut = false;
  Rect rest = box;
  for (bool in_code = false; !line.empty() && !is_cut; in_code = !in_code) {
    const Font& font = in_code ? code : words;
    const std::string_view piece = line.substr(0, line.find('`'));
    is_cut = text_width(font, piece) > rest.width() + 0.5F;
    const CodeExcerpt keeps_face;
    draw_text(font, rest, in_code ? ui.colours.ink(Ink::type) : colour, piece);
    rest.cut_left(text_width(font, piece));
    line.remove_prefix(std::min(piece.size() + 1, line.size()));
  }
  if (is_cut) {
    list_cut(text);
  }
  if (is_cut || text.find('\n') != std::string_view::npos) {
    note_cut_text(box, text);
  }
}

void label(const Font& font, ImU32 colour, std::string_view text) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{text_width(font, text), ImGui::GetFrameHeight()};
  transcribe({corner.x, corner.y + size.y / 2}, text);
  put(font, {corner.x, corner.y + (size.y - font.size) / 2}, colour, text);
  ImGui::Dummy(size);
}

void prose(const Context& ui, ImU32 colour, std::string_view text, float width) {
  width = width > 0 ? width : ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({width, draw_prose(ui, ImGui::GetCursorScreenPos(), width, colour, text)});
}

void tooltip(const Context& ui, std::string_view title, std::string_view text) {
  if (ui.pointer_rests) {
    return;
  }
  const float width = std::min(ui.px(400), std::max(prose_width(ui, title), prose_width(ui, text)));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {ui.px(10), ui.px(7)});
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, ui.px(3)});
  ImGui::BeginTooltip();
  if (!title.empty()) {
    prose(ui, ui.colours.text, title, width);
  }
  if (!text.empty()) {
    prose(ui, ui.colours.muted, text, width);
  }
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
}

void item_tooltip(const Context& ui, std::string_view title, std::string_view text) {
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyMouseDown()) {
    tooltip(ui, title, text);
  }
}

void empty_state(const Context& ui, Rect area, std::string_view title, std::string_view detail) {
  const float width = std::min({area.width() - ui.px(32), ui.px(480), prose_width(ui, detail)});
  const float height = ui.px(28) + (detail.empty() ? 0 : draw_prose(ui, {}, width, 0, detail));
  const Scrolling scrolling(ui, "empty state", area, detail.empty() ? 0 : height);
  area.cut_top(std::max((area.height() - height) / 2, 0.0F));
  draw_text(ui.fonts.strong, area.cut_top(ui.px(28)), ui.colours.muted, title, Align::centre);
  put_prose(ui, {area.centre().x - width / 2, area.min.y}, width, ui.colours.muted, detail,
            Align::centre);
}

void note_cut_text(Rect box, std::string_view whole) {
  if (box.contains(ImGui::GetMousePos()) && ImGui::IsWindowHovered() && !ImGui::IsAnyMouseDown()) {
    under_pointer() = whole.substr(0, offset_at_column(whole, most_columns));
  }
}

void show_cut_text(const Context& ui) {
  const std::string text = std::exchange(under_pointer(), {});
  if (!text.empty() && !shows_tooltip()) {
    tooltip(ui, text);
  }
}

bool shows_tooltip() {
  const ImGuiWindow* window = ImGui::FindWindowByName("##Tooltip_00");
  return window != nullptr && window->Active;
}

}  // namespace shadestep::ui
