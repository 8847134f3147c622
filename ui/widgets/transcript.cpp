#include "ui/widgets/transcript.h"

#include <imgui_internal.h>

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

namespace shadestep::ui {
namespace {

constexpr float same_line_pixels = 5;

struct DrawnText {
  ImVec2 block;  // A list's rows stay together, at the list's corner, however far they run on.
  ImVec2 at;
  std::string text;
};

struct Transcript {
  const ImGuiWindow* pane = nullptr;
  int pauses = 0;
  std::vector<DrawnText> pieces;
  std::string replacement;
};

// Like Dear ImGui's own state, it belongs to the one frame that is being built.
Transcript& transcript() {
  static Transcript current;
  return current;
}

auto reading_order(const DrawnText& piece) {
  return std::tuple(piece.block.y, piece.block.x, piece.at.y);
}

bool share_line(const DrawnText& first, const DrawnText& later) {
  return first.block.x == later.block.x && later.block.y - first.block.y < same_line_pixels &&
         later.at.y - first.at.y < same_line_pixels;
}

}  // namespace

void begin_transcript() { transcript() = {ImGui::GetCurrentWindowRead()}; }

std::string end_transcript() {
  Transcript ended = std::exchange(transcript(), {});
  if (!ended.replacement.empty()) {
    return std::move(ended.replacement);
  }
  std::ranges::stable_sort(ended.pieces, {}, reading_order);
  std::string text;
  for (auto first = ended.pieces.begin(); first != ended.pieces.end();) {
    const auto last = std::find_if_not(
        first, ended.pieces.end(), [&](const DrawnText& each) { return share_line(*first, each); });
    std::ranges::stable_sort(first, last, {}, [](const DrawnText& each) { return each.at.x; });
    for (; first != last; ++first) {
      text += first->text + (first + 1 == last ? "\n" : "  ");
    }
  }
  return text;
}

bool transcribing() { return transcript().pane != nullptr; }

void transcribe(ImVec2 at, std::string_view text) {
  Transcript& current = transcript();
  if (!transcribing() || current.pauses > 0 || text.empty()) {
    return;
  }
  // Tooltips and menus are windows of their own.
  if (const ImGuiWindow* window = ImGui::GetCurrentWindowRead();
      window->RootWindow == current.pane->RootWindow) {
    current.pieces.push_back(
        {window == current.pane ? ImVec2(-1, at.y) : window->Pos, at, std::string(text)});
  }
}

void replace_transcript(std::string text) { transcript().replacement = std::move(text); }

Untranscribed::Untranscribed() { ++transcript().pauses; }
Untranscribed::~Untranscribed() { --transcript().pauses; }

}  // namespace shadestep::ui
