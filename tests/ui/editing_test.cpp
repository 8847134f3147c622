#include "ui/text/editing.h"

#include <doctest/doctest.h>

#include "ui/text/motion.h"
#include "ui/widgets/search.h"

namespace shadestep::ui {
namespace {

void press(TextBuffer& buffer, Chord chord) { apply_edit(buffer, *edit_for({chord})); }

void type(TextBuffer& buffer, std::u32string_view text) {
  for (const char32_t character : text) {
    apply_edit(buffer, *edit_for({.character = character}));
  }
}

TEST_CASE("the caret steps over code points and CRLF, and keeps its column") {
  TextBuffer buffer("héllo\r\nx\r\nworld");
  press(buffer, {Key::end});
  CHECK(buffer.caret().head == 6);
  press(buffer, {Key::right});
  CHECK(buffer.caret().head == 8);
  press(buffer, {Key::left});
  press(buffer, {Key::left});
  press(buffer, {Key::down});
  CHECK(buffer.caret().head == 9);
  press(buffer, {Key::down});
  CHECK(buffer.caret().head == 15);
  buffer.set_caret({3, 3});
  press(buffer, {Key::backspace});
  CHECK(buffer.text() == "hllo\r\nx\r\nworld");
}

TEST_CASE("new lines follow the file's line ends and indentation") {
  TextBuffer buffer("fn f() {\r\n\tif a {");
  press(buffer, {.key = Key::end, .ctrl = true});
  press(buffer, {Key::enter});
  type(buffer, U"π;");
  press(buffer, {Key::enter});
  type(buffer, U"}");
  apply_edit(buffer, {.action = TextEdit::Action::paste, .text = "\n}\r\n"});
  CHECK(buffer.text() == "fn f() {\r\n\tif a {\r\n\t\tπ;\r\n\t}\r\n}\r\n");
}

TEST_CASE("undo takes back a word at a time, and redo returns it") {
  TextBuffer buffer;
  type(buffer, U"let x");
  press(buffer, {.key = letter('Z'), .ctrl = true});
  CHECK(buffer.text() == "let ");
  buffer.undo();
  buffer.undo();
  CHECK(buffer.text().empty());
  press(buffer, {.key = letter('Z'), .ctrl = true, .shift = true});
  CHECK(buffer.text() == "let");
  CHECK(buffer.caret().head == 3);
  press(buffer, {Key::backspace});
  press(buffer, {Key::backspace});
  buffer.redo();
  CHECK(buffer.text() == "l");
  buffer.undo();
  CHECK(buffer.text() == "let");
}

TEST_CASE("indenting and commenting act on whole lines") {
  TextBuffer buffer("a\n\n  b\nc\n");
  buffer.set_caret({0, 7});
  press(buffer, {Key::tab});
  CHECK(buffer.text() == "  a\n\n    b\nc\n");
  press(buffer, {.key = letter('/'), .ctrl = true});
  CHECK(buffer.text() == "  // a\n\n    // b\nc\n");
  press(buffer, {.key = letter('/'), .ctrl = true});
  press(buffer, {.key = Key::tab, .shift = true});
  CHECK(buffer.text() == "a\n\n  b\nc\n");
}

TEST_CASE("a bracket finds its partner, past others and past comments") {
  const CodeText code("f(a[0], (b) /* ) */ ) + (", Language::wgsl);
  CHECK(brackets_at(code, 1)[1] == Span{20, 21});
  CHECK(brackets_at(code, 21)[1] == Span{1, 2});
  CHECK(brackets_at(code, 0)[1] == Span{});
  CHECK(brackets_at(code, 25)[1] == Span{});
}

TEST_CASE("a search minds case only if the query has capitals") {
  CHECK(find_all("Color color", "color") == std::vector<Span>{{0, 5}, {6, 11}});
  CHECK(find_all("Color color", "Color") == std::vector<Span>{{0, 5}});
  CHECK(find_all("Color", "").empty());
}

TEST_CASE("replacing minds case, moves on to the next, and all at once is one undo") {
  using enum TextEdit::Action;
  TextBuffer buffer("ab Ab ab ab");
  const TextEdit next{.action = replace_next, .text = "abab", .sought = "ab"};
  apply_edit(buffer, next);
  CHECK(buffer.text() == "ab Ab ab ab");
  apply_edit(buffer, next);
  CHECK(buffer.text() == "abab Ab ab ab");
  CHECK(buffer.caret().span() == Span{8, 10});
  apply_edit(buffer, {.action = replace_all, .text = "é", .sought = "ab"});
  CHECK(buffer.text() == "éé Ab é é");
  CHECK(buffer.caret().head == 10);
  buffer.undo();
  CHECK(buffer.text() == "abab Ab ab ab");
}

}  // namespace
}  // namespace shadestep::ui
