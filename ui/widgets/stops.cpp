#include "ui/widgets/stops.h"

#include <imgui_internal.h>

#include <map>

namespace shadestep::ui {
namespace {

struct NotedStops {
  std::vector<Stop> stops;
  int group = 0;
};

// Like Dear ImGui's own state, it belongs to the one frame that is being built.
NotedStops& noted_stops() {
  static NotedStops noted;
  return noted;
}

// Controls are drawn from either end of a bar, so each window's are put in the order of reading.
void sort_as_read(std::vector<Stop>& stops) {
  std::map<const ImGuiWindow*, size_t> ranks;
  for (const Stop& stop : stops) {
    ranks.try_emplace(stop.window, ranks.size());
  }
  const auto block = [&](const Stop& stop) { return std::pair(stop.group, ranks[stop.window]); };
  const auto height = [](const Stop& stop) {
    return stop.kind == StopKind::rows ? stop.box.min.y : stop.box.centre().y;
  };
  std::ranges::stable_sort(stops, {},
                           [&](const Stop& stop) { return std::pair(block(stop), height(stop)); });
  const float slack = ImGui::GetFontSize() / 3;
  for (auto first = stops.begin(); first != stops.end();) {
    const auto last = std::find_if(first, stops.end(), [&](const Stop& stop) {
      return block(stop) != block(*first) || height(stop) > height(*first) + slack;
    });
    std::ranges::stable_sort(first, last, {}, [](const Stop& stop) { return stop.box.min.x; });
    first = last;
  }
}

}  // namespace

Rect Stop::view() const { return {window->InnerClipRect.Min, window->InnerClipRect.Max}; }

void note_stop(Stop stop) {
  stop.window = ImGui::GetCurrentWindowRead();
  stop.group = noted_stops().group;
  stop.depth = ImGui::GetCurrentContext()->BeginPopupStack.Size;
  // A popup is hidden in the frame that measures it.
  if (!stop.window->Hidden && !stop.window->SkipItems) {
    noted_stops().stops.push_back(stop);
  }
}

void note_scrolling() {
  const ImGuiWindow* window = ImGui::GetCurrentWindowRead();
  const auto is_list = [&](const Stop& stop) {
    return stop.window == window && stop.kind == StopKind::rows;
  };
  if ((!window->ScrollbarX && !window->ScrollbarY) ||
      std::ranges::any_of(noted_stops().stops, is_list)) {
    return;
  }
  const ImRect& view = window->InnerRect;
  const ImVec2 corner{view.Min.x - window->Scroll.x, view.Min.y - window->Scroll.y};
  const ImVec2 size{view.GetWidth() + window->ScrollMax.x, view.GetHeight() + window->ScrollMax.y};
  const float line = std::floor(ImGui::GetFontSize() * 1.25F);
  note_stop({.id = ImGui::GetID("scrolling"),
             .box = {corner, {corner.x + size.x, corner.y + size.y}},
             .kind = StopKind::rows,
             .start = {window->InnerClipRect.Min.x + line / 4, view.Min.y + line / 2},
             .step = {window->ScrollbarX ? 2 * line : 0, line}});
}

void begin_stop_group() { ++noted_stops().group; }

std::vector<Stop> take_stops() {
  std::vector<Stop> stops = std::exchange(noted_stops(), {}).stops;
  sort_as_read(stops);
  // What has no id of its own, or shares one, is told apart by its order.
  std::map<ImGuiID, ImGuiID> repeats;
  for (Stop& stop : stops) {
    stop.id += repeats[stop.id]++;
  }
  return stops;
}

}  // namespace shadestep::ui
