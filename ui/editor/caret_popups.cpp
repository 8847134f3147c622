#include "ui/editor/caret_popups.h"

#include <fmt/format.h>

#include "ui/editor/action_ids.h"
#include "ui/editor/renames.h"
#include "ui/editor/suggestions.h"
#include "ui/text/text_field.h"
#include "ui/widgets/code_line.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"

namespace shadestep::ui {
namespace {

// While it lives, Dear ImGui draws into a window above the panes.
class Floating {
 public:
  Floating(const Context& ui, const char* id, Rect box) {
    ImGui::SetNextWindowPos(box.min);
    ImGui::SetNextWindowSize(box.size());
    ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::Begin(id, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoFocusOnAppearing |
                     ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(3);
    fill(box, ui.colours.raised, ui.px(4));
    outline(box, ui.colours.faint, ui.px(4));
  }
  Floating(const Floating&) = delete;
  Floating& operator=(const Floating&) = delete;
  ~Floating() { ImGui::End(); }
};

// What is still free above and below the caret's line.
class FreeSpace {
 public:
  FreeSpace(const Context& ui, Rect view, Rect caret)
      : gap_(ui.px(2)),
        above_{{view.min.x + gap_, view.min.y}, {view.max.x - gap_, caret.min.y}},
        below_{{view.min.x + gap_, caret.max.y}, {view.max.x - gap_, view.max.y}} {}

  float width() const { return below_.width(); }
  float most_height() const { return std::max(above_.height(), below_.height()) - gap_; }

  // On the side that it prefers if it fits there, and else on the larger.
  Rect take(float x, ImVec2 size, bool prefers_above) {
    const bool fits = (prefers_above ? above_ : below_).height() >= size.y + gap_;
    const bool is_above = fits ? prefers_above : above_.height() > below_.height();
    const Rect strip = is_above ? above_.cut_bottom(size.y + gap_) : below_.cut_top(size.y + gap_);
    x = std::round(std::max(std::min(x, strip.max.x - size.x), strip.min.x));
    const float y = strip.min.y + (is_above ? 0 : gap_);
    return {{x, y}, {x + size.x, y + size.y}};
  }

 private:
  float gap_;
  Rect above_;
  Rect below_;
};

// It wraps between parameters where it can. The current one is underlined. Returns the size that it
// takes, and draws only if it `is_seen`.
ImVec2 put_overload(const Context& ui, ImVec2 corner, float width, const OverloadText& overload,
                    size_t argument, bool is_seen) {
  const Font& font = ui.fonts.small_code;
  const float line = font.size + ui.px(4);
  ImVec2 at{0, 0};
  float widest = 0;
  const auto put = [&](std::string_view text, ImU32 colour, bool is_current = false) {
    const bool is_too_long = text_width(font, text) > width - ui.px(16);
    while (!text.empty()) {
      const size_t blank = is_too_long ? text.find(' ') : std::string_view::npos;
      const std::string_view piece = text.substr(0, std::min(blank, text.size() - 1) + 1);
      const float length = text_width(font, piece);
      at = at.x > 0 && at.x + length > width ? ImVec2(ui.px(16), at.y + line) : at;
      const Rect box{{corner.x + at.x, corner.y + at.y},
                     {corner.x + width + 1, corner.y + at.y + line}};
      if (is_seen) {
        draw_text(font, box, colour, piece);
      }
      if (is_seen && is_current) {
        const float word = text_width(font, piece.substr(0, piece.find_last_not_of(", )") + 1));
        fill(Rect(box).cut_left(word).cut_bottom(ui.px(2)), colour);
      }
      at.x += length;
      widest = std::max(widest, at.x);
      text.remove_prefix(piece.size());
    }
  };
  const std::vector<std::string>& parameters = overload.parameters;
  put(overload.callee + (parameters.empty() ? "()" : "("), ui.colours.text);
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool is_current = query::parameter_for(overload, argument) == i;
    put(parameters[i] + (i + 1 < parameters.size() ? ", " : ")"),
        is_current ? ui.colours.accent : ui.colours.text, is_current);
  }
  put(overload.rest, ui.colours.muted);
  return {std::min(widest, width), at.y + line};
}

void draw_call(const Window& window, FreeSpace& room, float x, const query::CallHelp& call) {
  constexpr size_t most_shown = 3;
  const Context& ui = window.ui;
  const float margin = ui.px(8);
  const float most_width = std::min(room.width(), ui.px(680)) - 2 * margin;
  const std::vector<OverloadText>& all = call.overloads;
  const size_t first = window.get<Suggestions>().turns() % all.size();
  const bool has_list = !window.get<Suggestions>().completions().empty();

  // As many as there is room for, and one beside a list.
  ImVec2 size{0, 0};
  size_t count = 0;
  for (; count < std::min(all.size(), has_list ? 1 : most_shown); ++count) {
    const ImVec2 more =
        put_overload(ui, {}, most_width, all[(first + count) % all.size()], call.argument, false);
    if (count > 0 && size.y + more.y + ui.px(72) > room.most_height()) {
      break;
    }
    size = {std::max(size.x, more.x), size.y + more.y + ui.px(3)};
  }
  const std::string note =
      count < all.size() ? fmt::format("{} more, with {}", all.size() - count,
                                       chord_name(window.registry.action(call_help_action).chord))
                         : "";
  const float note_height = note.empty() ? 0 : ui.px(18);
  const float about_width = std::max(size.x, std::min(most_width, ui.px(360)));
  float about = has_list || call.about.empty() ? 0 : draw_prose(ui, {}, about_width, 0, call.about);
  about = size.y + about + note_height + margin <= room.most_height() ? about : 0;
  size.x = std::min(std::max(about > 0 ? about_width : size.x, text_width(ui.fonts.small, note)),
                    most_width);

  const Rect box =
      room.take(x - margin, {size.x + 2 * margin, size.y + about + note_height + margin}, true);
  const Floating floating(ui, "call", box);
  Rect rest = box.inset(margin, margin / 2);
  for (size_t i = 0; i < count; ++i) {
    const OverloadText& overload = all[(first + i) % all.size()];
    rest.cut_top(put_overload(ui, rest.min, most_width, overload, call.argument, true).y +
                 ui.px(3));
  }
  if (about > 0) {
    draw_prose(ui, rest.cut_top(about).min, size.x, ui.colours.muted, call.about);
  }
  draw_text(ui.fonts.small, rest, ui.colours.muted, note);
}

Ink ink_of(query::Completion::Kind kind) {
  using enum query::Completion::Kind;
  return kind == function    ? Ink::function
         : kind == type      ? Ink::type
         : kind == keyword   ? Ink::keyword
         : kind == attribute ? Ink::attribute
                             : Ink::plain;
}

void draw_completions(const Window& window, FreeSpace& room, float x, bool row_moved) {
  constexpr size_t most_rows = 8;
  constexpr size_t most_measured = 64;
  const Context& ui = window.ui;
  const Suggestions& suggestions = window.get<Suggestions>();
  const std::vector<const query::Completion*>& all = suggestions.completions();
  const std::optional<size_t> current = suggestions.row();
  const float margin = ui.px(8);
  const float height = code_cell(ui).y + ui.px(2);

  float width = ui.px(260);
  for (const query::Completion* each : std::span(all).first(std::min(all.size(), most_measured))) {
    width =
        std::max(width, text_width(ui.fonts.code, each->name) + ui.px(52) +
                            std::min(text_width(ui.fonts.small_code, each->detail), ui.px(260)));
  }
  width = std::min(width, room.width());
  const std::string_view about = current ? all[*current]->about : "";
  float foot =
      ui.px(22) + (about.empty() ? 0 : draw_prose(ui, {}, width - 2 * margin, 0, about) + ui.px(4));
  foot = foot + 3 * height <= room.most_height() ? foot : ui.px(22);
  const float fitting = std::max(std::floor((room.most_height() - foot - ui.px(4)) / height), 1.0F);
  const float list =
      std::min(static_cast<float>(std::min(all.size(), most_rows)), fitting) * height;

  Rect box = room.take(x - margin - ui.px(2), {width, list + foot + ui.px(4)}, false);
  const Floating floating(ui, "completions", box);
  box = box.inset(ui.px(2), ui.px(2));
  {
    const Rows rows("rows", box.cut_top(list), all.size(), height);
    for (size_t row = rows.first(); row < rows.last(); ++row) {
      shade_row(ui, rows.box(row), row == current, row == rows.hovered() && !ui.pointer_rests);
      fill(rows.box(row).cut_left(ui.px(3)), row == current ? ui.colours.accent : 0);
      Rect line = rows.box(row).inset(margin, 0);
      line.cut_left(
          draw_text(ui.fonts.code, line, ui.colours.ink(ink_of(all[row]->kind)), all[row]->name) +
          ui.px(12));
      draw_text(ui.fonts.small_code, line, ui.colours.muted, all[row]->detail, Align::right);
    }
    if (row_moved || !current) {
      rows.reveal(current.value_or(ui.keys.empty() ? rows.first() : 0));
    }
    if (const std::optional<size_t> clicked = rows.clicked()) {
      window.send(TakeCompletion{*clicked});
    }
  }
  fill(Rect(box).cut_top(ui.px(1)), ui.colours.border);
  box = box.inset(margin, 0);
  draw_text(ui.fonts.small, box.cut_bottom(ui.px(22)), ui.colours.muted,
            current ? "Enter or Tab takes it     Esc closes" : "↓ chooses     Esc closes");
  if (box.height() > ui.px(4)) {
    draw_prose(ui, {box.min.x, box.min.y + ui.px(4)}, width - 2 * margin, ui.colours.text, about);
  }
}

// Of the word that the caret is in.
float start_of_word(const Window& window, Rect caret) {
  const std::string_view typed = window.get<Suggestions>().typed();
  return caret.min.x - static_cast<float>(column_of(typed, typed.size())) * code_cell(window.ui).x;
}

}  // namespace

void CaretPopups::read_keys(const Window& window) {
  const Renames& renames = window.get<Renames>();
  if (opening_.changed(renames.openings())) {
    name_ = TextBuffer(renames.old_name());
    apply_edit(name_, {.action = TextEdit::Action::select_all});
  }
  for (const Keystroke& stroke : window.ui.keys) {
    if (stroke.chord.key == Key::escape) {
      window.send(CloseRename{});
    } else if (stroke.chord.key == Key::enter) {
      window.send(ConfirmRename{});
    } else if (press_in_field(name_, stroke)) {
      window.send(TryName{name_.text()});
    }
  }
}

void CaretPopups::draw_rename(const Window& window, Rect view, Rect caret) {
  const Context& ui = window.ui;
  const Renames& renames = window.get<Renames>();
  FreeSpace room(ui, view, caret);
  const float margin = ui.px(8);
  const float width = std::min(room.width(), ui.px(380));
  const float icon = renames.is_refused() ? ui.px(24) : 0;
  const float prose = draw_prose(ui, {}, width - 2 * margin - icon, 0, renames.verdict());
  const Rect box = room.take(start_of_word(window, caret) - ui.px(14),
                             {width, ui.px(32) + prose + 2 * margin}, false);
  const Floating floating(ui, "rename", box);
  Rect rest = box.inset(margin, margin);
  draw_field(ui, rest.cut_top(ui.px(26)), name_, "The new name", true);
  rest.cut_top(ui.px(6));
  if (renames.is_refused()) {
    draw_icon(ui, rest.cut_left(icon).cut_top(line_height(ui)), ui.colours.warning, Icon::warning);
  }
  draw_prose(ui, rest.min, rest.width(), renames.is_refused() ? ui.colours.text : ui.colours.muted,
             renames.verdict());
}

void CaretPopups::draw(const Window& window, Rect view, Rect caret) {
  if (window.get<Renames>().is_open()) {
    return draw_rename(window, view, caret);
  }
  const Suggestions& suggestions = window.get<Suggestions>();
  FreeSpace room(window.ui, view, caret);
  if (const query::CallHelp* call = suggestions.call()) {
    draw_call(window, room, view.min.x + window.ui.px(48), *call);
  }
  const bool row_moved = row_.changed(suggestions.row());
  if (!suggestions.completions().empty()) {
    draw_completions(window, room, start_of_word(window, caret), row_moved);
  }
}

}  // namespace shadestep::ui
