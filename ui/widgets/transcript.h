// Collects the words that are drawn, so that any pane can be copied as text.

#pragma once

#include <imgui.h>

#include <string>
#include <string_view>

namespace shadestep::ui {

// Of the present Dear ImGui window, and those inside it.
void begin_transcript();
// In the order of reading, whatever the order of drawing. Pieces at one height share a line.
std::string end_transcript();

// Meanwhile a list draws the rows that are out of view too.
bool transcribing();
// `at` is a point of the text, half way down its first line.
void transcribe(ImVec2 at, std::string_view text);
// For a pane that has a better text than its drawn words. An empty one changes nothing.
void replace_transcript(std::string text);

// While one lives, what is drawn is a control or a margin, and is left out.
class Untranscribed {
 public:
  Untranscribed();
  Untranscribed(const Untranscribed&) = delete;
  Untranscribed& operator=(const Untranscribed&) = delete;
  ~Untranscribed();
};

}  // namespace shadestep::ui
