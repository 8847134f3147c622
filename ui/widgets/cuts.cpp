#include "ui/widgets/cuts.h"

#include <imgui_internal.h>

#include <optional>

namespace shadestep::ui {
namespace {

struct ListedCuts {
  std::optional<std::vector<std::string>> texts;
  int excerpts = 0;
};

// Like Dear ImGui's own state, it belongs to the one frame that is being built.
ListedCuts& listed_cuts() {
  static ListedCuts cuts;
  return cuts;
}

}  // namespace

void begin_listing_cuts() { listed_cuts().texts.emplace(); }

std::vector<std::string> end_listing_cuts() {
  return std::exchange(listed_cuts().texts, std::nullopt).value_or(std::vector<std::string>());
}

bool lists_cuts() { return listed_cuts().texts.has_value(); }

void list_cut(std::string_view text) {
  auto& texts = listed_cuts().texts;
  if (texts && !CodeExcerpt::is_drawn() && !ImGui::GetCurrentWindowRead()->Hidden) {
    texts->emplace_back(text);
  }
}

void list_if_clipped(Rect box, std::string_view text) {
  if (!lists_cuts()) {
    return;
  }
  const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
  // A line has a little room above and below its letters.
  box = box.inset(1, box.height() / 8);
  const ImRect& view = window.InnerRect;
  const bool scrolls_down =
      window.ScrollMax.y > 0 && (window.Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0;
  if ((!window.ScrollbarX && (box.min.x < view.Min.x || box.max.x > view.Max.x)) ||
      (!scrolls_down && (box.min.y < view.Min.y || box.max.y > view.Max.y))) {
    list_cut(text);
  }
}

CodeExcerpt::CodeExcerpt() { ++listed_cuts().excerpts; }
CodeExcerpt::~CodeExcerpt() { --listed_cuts().excerpts; }
bool CodeExcerpt::is_drawn() { return listed_cuts().excerpts > 0; }

}  // namespace shadestep::ui
