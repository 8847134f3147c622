#include "ui/text/editing.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "compiler/query/rename.h"
#include "ui/text/motion.h"
#include "ui/widgets/search.h"

namespace shadestep::ui {
namespace {

using EditAction = TextEdit::Action;

constexpr int lines_in_a_page = 30;

struct EditKey {
  Key key;
  bool ctrl;
  EditAction action;
  bool erase = false;
};

constexpr auto bindings = std::to_array<EditKey>({
    {Key::left, false, EditAction::left},
    {Key::right, false, EditAction::right},
    {Key::left, true, EditAction::word_left},
    {Key::right, true, EditAction::word_right},
    {Key::up, false, EditAction::up},
    {Key::down, false, EditAction::down},
    {Key::page_up, false, EditAction::page_up},
    {Key::page_down, false, EditAction::page_down},
    {Key::home, false, EditAction::line_start},
    {Key::end, false, EditAction::line_end},
    {Key::home, true, EditAction::text_start},
    {Key::end, true, EditAction::text_end},
    {Key::backspace, false, EditAction::left, true},
    {Key::delete_, false, EditAction::right, true},
    {Key::backspace, true, EditAction::word_left, true},
    {Key::delete_, true, EditAction::word_right, true},
    {Key::enter, false, EditAction::new_line},
    {Key::tab, false, EditAction::indent},
    {letter('A'), true, EditAction::select_all},
    {letter('/'), true, EditAction::toggle_comment},
    {letter('Z'), true, EditAction::undo},
    {letter('Y'), true, EditAction::redo},
});

std::string_view slice(std::string_view text, Span span) {
  return text.substr(span.begin, span.size());
}

Caret moved_by_lines(std::string_view text, Caret caret, int lines) {
  Span line = line_at(text, caret.head);
  caret.column = caret.column.value_or(column_of(slice(text, line), caret.head - line.begin));
  for (; lines < 0 && line.begin > 0; ++lines) {
    line = line_at(text, line.begin - 1);
  }
  for (; lines > 0 && line.end < text.size(); --lines) {
    line = line_at(text, next_character(text, line.end));
  }
  caret.head = line.begin + offset_at_column(slice(text, line), *caret.column);
  return caret;
}

Caret moved(std::string_view text, const Caret& caret, EditAction motion) {
  const Span line = line_at(text, caret.head);
  const auto to = [&](size_t head) { return Caret{caret.anchor, static_cast<uint32_t>(head)}; };
  switch (motion) {
    case EditAction::left:
      return to(previous_character(text, caret.head));
    case EditAction::right:
      return to(next_character(text, caret.head));
    case EditAction::word_left:
      return to(previous_word(text, caret.head));
    case EditAction::word_right:
      return to(next_word(text, caret.head));
    case EditAction::up:
    case EditAction::down:
      return moved_by_lines(text, caret, motion == EditAction::up ? -1 : 1);
    case EditAction::page_up:
    case EditAction::page_down:
      return moved_by_lines(text, caret,
                            motion == EditAction::page_up ? -lines_in_a_page : lines_in_a_page);
    case EditAction::line_start:
      return to(caret.head == indentation_end(text, line) ? line.begin
                                                          : indentation_end(text, line));
    case EditAction::line_end:
      return to(line.end);
    default:
      return to(motion == EditAction::text_start ? 0 : text.size());
  }
}

void move(TextBuffer& buffer, const TextEdit& edit) {
  const Span selection = buffer.caret().span();
  Caret caret = moved(buffer.text(), buffer.caret(), edit.action);
  if (edit.erase) {
    return buffer.replace(selection.empty() ? caret.span() : selection, "", selection.empty());
  }
  if (!edit.extend && !selection.empty() && edit.action <= EditAction::right) {
    caret.head = edit.action == EditAction::left ? selection.begin : selection.end;
  }
  caret.anchor = edit.extend ? caret.anchor : caret.head;
  buffer.set_caret(caret);
}

// One level, as the first indented line of code has it.
std::string indentation_unit(std::string_view text) {
  const size_t opening = std::min(text.find("{\n"), text.find("{\r\n"));
  if (opening == std::string_view::npos) {
    return "  ";
  }
  const Span line = line_at(text, static_cast<uint32_t>(text.find('\n', opening) + 1));
  const std::string_view found = slice(text, {line.begin, indentation_end(text, line)});
  return std::string(found.empty() ? "  " : found);
}

void new_line(TextBuffer& buffer) {
  const std::string& text = buffer.text();
  const Span selection = buffer.caret().span();
  const Span line = line_at(text, selection.begin);
  std::string inserted(buffer.line_break());
  inserted += slice(text, {line.begin, std::min(indentation_end(text, line), selection.begin)});
  inserted += selection.begin > 0 && text[selection.begin - 1] == '{' ? indentation_unit(text) : "";
  buffer.replace(selection, inserted);
}

void type(TextBuffer& buffer, std::string_view typed) {
  Span span = buffer.caret().span();
  const Span line = line_at(buffer.text(), span.begin);
  // A closing brace alone on its line goes back a level.
  if (typed == "}" && indentation_end(buffer.text(), line) >= span.begin) {
    span.begin -= std::min(span.begin - line.begin,
                           static_cast<uint32_t>(indentation_unit(buffer.text()).size()));
  }
  buffer.replace(span, typed, typed != " ");
}

void paste(TextBuffer& buffer, std::string_view pasted) {
  std::string text;
  for (const char byte : pasted) {
    text += byte == '\n' ? buffer.line_break() : byte == '\r' ? "" : std::string_view(&byte, 1);
  }
  buffer.replace(buffer.caret().span(), text);
}

// The whole lines that the selection touches.
std::vector<Span> selected_lines(const TextBuffer& buffer) {
  const Span selection = buffer.caret().span();
  std::vector<Span> lines{line_at(buffer.text(), selection.begin)};
  while (next_character(buffer.text(), lines.back().end) < selection.end) {
    lines.push_back(line_at(buffer.text(), next_character(buffer.text(), lines.back().end)));
  }
  return lines;
}

// Gives each selected line to `change`, as one edit.
template <typename Change>
void change_lines(TextBuffer& buffer, const Change& change) {
  const std::vector<Span> lines = selected_lines(buffer);
  const Span whole{lines.front().begin, lines.back().end};
  const Span selection = buffer.caret().span();
  std::string text;
  for (size_t i = 0; i < lines.size(); ++i) {
    std::string line(slice(buffer.text(), lines[i]));
    change(line, indentation_end(buffer.text(), lines[i]) - lines[i].begin);
    text += line;
    text +=
        slice(buffer.text(), {lines[i].end, i + 1 < lines.size() ? lines[i + 1].begin : whole.end});
  }
  if (text != slice(buffer.text(), whole)) {
    buffer.replace(whole, text);
    const uint32_t end = buffer.caret().head;
    const uint32_t kept = end - std::min(end - whole.begin, whole.end - selection.begin);
    buffer.set_caret(selection.empty() ? Caret{kept, kept} : Caret{whole.begin, end});
  }
}

void toggle_comment(TextBuffer& buffer) {
  const bool commented = std::ranges::all_of(selected_lines(buffer), [&](Span line) {
    const std::string_view code =
        slice(buffer.text(), {indentation_end(buffer.text(), line), line.end});
    return code.empty() || code.starts_with("//");
  });
  change_lines(buffer, [&](std::string& line, size_t indentation) {
    if (commented) {
      line.erase(indentation, line.compare(indentation, 3, "// ") == 0 ? 3 : 2);
    } else if (indentation < line.size()) {
      line.insert(indentation, "// ");
    }
  });
}

void indent(TextBuffer& buffer, bool deeper) {
  const std::string unit = indentation_unit(buffer.text());
  if (deeper && buffer.caret().span().empty()) {
    return buffer.replace(buffer.caret().span(), unit);
  }
  change_lines(buffer, [&](std::string& line, size_t indentation) {
    line = deeper && !line.empty() ? unit + line : line.substr(std::min(indentation, unit.size()));
  });
}

// As one edit. The caret stays on its text, or goes to the end of what replaces that.
void replace_each(TextBuffer& buffer, std::span<const Span> spans, std::string_view with) {
  if (spans.empty()) {
    return;
  }
  const std::string& old = buffer.text();
  const std::string text = query::with_each_replaced(old, spans, with);
  const uint32_t head = buffer.caret().head;
  size_t moved_head = head;
  for (const Span span : spans) {
    moved_head += span.begin < head ? with.size() - (std::min(head, span.end) - span.begin) : 0;
  }
  const Span whole{spans.front().begin, spans.back().end};
  buffer.replace(whole, slice(text, {whole.begin,
                                     static_cast<uint32_t>(text.size() + whole.end - old.size())}));
  buffer.set_caret({static_cast<uint32_t>(moved_head), static_cast<uint32_t>(moved_head)});
}

void replace_next(TextBuffer& buffer, const TextEdit& edit) {
  if (!edit.sought.empty() && buffer.selected() == edit.sought) {
    buffer.replace(buffer.caret().span(), edit.text);
  }
  const std::vector<Span> matches = find_exactly(buffer.text(), edit.sought);
  if (!matches.empty()) {
    const auto next =
        std::ranges::lower_bound(matches, buffer.caret().span().begin, {}, &Span::begin);
    const Span match = next != matches.end() ? *next : matches.front();
    buffer.set_caret({match.begin, match.end});
  }
}

}  // namespace

void apply_edit(TextBuffer& buffer, const TextEdit& edit) {
  switch (edit.action) {
    case EditAction::select:
      return buffer.set_caret({edit.span.begin, edit.span.end});
    case EditAction::select_all:
      return buffer.set_caret({0, UINT32_MAX});
    case EditAction::type:
      return type(buffer, edit.text);
    case EditAction::paste:
      return paste(buffer, edit.text);
    case EditAction::new_line:
      return new_line(buffer);
    case EditAction::indent:
    case EditAction::outdent:
      return indent(buffer, edit.action == EditAction::indent);
    case EditAction::toggle_comment:
      return toggle_comment(buffer);
    case EditAction::replace:
      return replace_each(buffer, edit.spans, edit.text);
    case EditAction::replace_next:
      return replace_next(buffer, edit);
    case EditAction::replace_all:
      return replace_each(buffer, find_exactly(buffer.text(), edit.sought), edit.text);
    case EditAction::undo:
      return buffer.undo();
    case EditAction::redo:
      return buffer.redo();
    default:
      return move(buffer, edit);
  }
}

std::optional<TextEdit> edit_for(const Keystroke& stroke) {
  if (stroke.character != 0) {
    // A path is the standard library's one converter from UTF-32 that is not deprecated.
    return TextEdit{.action = EditAction::type,
                    .text = std::filesystem::path(std::u32string(1, stroke.character)).string()};
  }
  const Chord chord = stroke.chord;
  const auto binding = std::ranges::find_if(bindings, [&](const EditKey& each) {
    return each.key == chord.key && each.ctrl == chord.ctrl;
  });
  if (binding == bindings.end() || chord.alt) {
    return std::nullopt;
  }
  if (chord.shift &&
      (binding->action == EditAction::indent || binding->action == EditAction::undo)) {
    return TextEdit{.action = binding->action == EditAction::indent ? EditAction::outdent
                                                                    : EditAction::redo};
  }
  return TextEdit{.action = binding->action, .extend = chord.shift, .erase = binding->erase};
}

}  // namespace shadestep::ui
