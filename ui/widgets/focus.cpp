#include "ui/widgets/focus.h"

#include <imgui_internal.h>

namespace shadestep::ui {
namespace {

// A popup opens in one frame, is measured in the next, and shows in the third.
constexpr int frames_after_click = 3;
constexpr float steps_with_ctrl = 8;

ImVec2 moved(ImVec2 point, ImVec2 by, float times = 1) {
  return {point.x + by.x * times, point.y + by.y * times};
}

// How far the stretch from `low` to `high` must move back to lie within the view's.
float overhang(float low, float high, float view_low, float view_high) {
  return low < view_low ? low - view_low : std::clamp(high - view_high, 0.0F, low - view_low);
}

float gap_between(float low, float high, float other_low, float other_high) {
  return std::max({other_low - high, low - other_high, 0.0F});
}

ImVec2 direction_of(Key key) {
  return {static_cast<float>((key == Key::right ? 1 : 0) - (key == Key::left ? 1 : 0)),
          static_cast<float>((key == Key::down ? 1 : 0) - (key == Key::up ? 1 : 0))};
}

bool is_roamed(const Stop& stop) {
  return stop.kind == StopKind::rows || stop.kind == StopKind::area;
}

}  // namespace

std::string_view Focus::keys_hint() const {
  // In the order of StopKind.
  constexpr std::array<std::string_view, 4> hints{
      "Enter presses     Tab next     F6 next pane     Esc leaves",
      "Arrows move     Enter clicks     Tab next     Esc leaves",
      "Arrows move, Shift drags     Enter clicks     Esc leaves",
      "Arrows drag     Tab next     F6 next pane     Esc leaves"};
  return shows_ ? hints.at(static_cast<size_t>(at_.kind)) : "";
}

int Focus::top_depth() const {
  int top = 0;
  for (const Stop& stop : stops_) {
    top = std::max(top, stop.depth);
  }
  return std::min(top, ImGui::GetCurrentContext()->OpenPopupStack.Size);
}

// A submenu opens as the focus passes over its name, and does not take it.
int Focus::depth() const {
  return shows_ && at_.depth > 0 ? std::min(at_.depth, top_depth()) : top_depth();
}

ImVec2 Focus::point() const { return is_roamed(at_) ? moved(at_.box.min, offset_) : at_.start; }

// What is marked, and kept in view.
Rect Focus::cursor() const {
  if (at_.kind == StopKind::button) {
    return at_.box;
  }
  const ImVec2 at = point();
  const float half = at_.kind == StopKind::rows ? at_.step.y / 2 : 0;
  return {{at.x, at.y - half}, {at.x, at.y + half}};
}

const Stop* Focus::nearest(ImVec2 to, int depth) const {
  const Stop* best = nullptr;
  float least = FLT_MAX;
  for (const Stop& stop : stops_) {
    const Rect view = stop.view();
    const Rect box = is_roamed(stop)
                         ? Rect{ImMax(stop.box.min, view.min), ImMin(stop.box.max, view.max)}
                         : stop.box;
    const float distance = std::hypot(gap_between(to.x, to.x, box.min.x, box.max.x),
                                      gap_between(to.y, to.y, box.min.y, box.max.y));
    if (stop.depth == depth && distance <= least) {
      best = &stop;
      least = distance;
    }
  }
  return best;
}

void Focus::go_to(const Stop& stop) {
  at_ = stop;
  offset_ = moved(stop.start, stop.box.min, -1);
  shows_ = true;
  reveal();
}

// It leaves a margin, so that a list draws the row that comes next.
void Focus::reveal() {
  const float margin = at_.kind == StopKind::rows ? 0 : ImGui::GetFontSize() * 0.75F;
  Rect wanted = cursor().inset(-ImGui::GetFontSize(), -margin);
  for (ImGuiWindow* window = at_.window; window != nullptr;
       window = window != window->RootWindow ? window->ParentWindow : nullptr) {
    const ImRect& view = window->InnerRect;
    const ImVec2 by{
        window->ScrollbarX ? overhang(wanted.min.x, wanted.max.x, view.Min.x, view.Max.x) : 0,
        window->ScrollbarY ? overhang(wanted.min.y, wanted.max.y, view.Min.y, view.Max.y) : 0};
    const ImVec2 scroll = ImClamp(moved(window->Scroll, by), {0, 0}, window->ScrollMax);
    const ImVec2 shift = moved(window->Scroll, scroll, -1);
    if (shift.x != 0 || shift.y != 0) {
      ImGui::SetScrollX(window, scroll.x);
      ImGui::SetScrollY(window, scroll.y);
      wanted = {moved(wanted.min, shift), moved(wanted.max, shift)};
      frames_to_rest_ = std::max(frames_to_rest_, 2);
    }
  }
}

void Focus::go_on(int direction, bool by_group) {
  std::vector<const Stop*> ring;
  for (const Stop& stop : stops_) {
    if (stop.depth == depth()) {
      ring.push_back(&stop);
    }
  }
  if (ring.empty()) {
    return;
  }
  const auto here = std::ranges::find(ring, at_.id, &Stop::id);
  if (!shows_ || here == ring.end()) {
    const Stop* near = left_at_ && depth() == 0 ? nearest(*left_at_, 0) : nullptr;
    if (near != nullptr && !by_group) {
      return go_to(*near);
    }
    return go_to(near != nullptr ? **std::ranges::find(ring, near->group, &Stop::group)
                 : direction > 0 ? *ring.front()
                                 : *ring.back());
  }
  const auto after = [&](size_t index) { return (index + ring.size() + direction) % ring.size(); };
  const auto from = static_cast<size_t>(here - ring.begin());
  size_t next = after(from);
  if (!by_group || ring.front()->group == ring.back()->group) {
    return go_to(*ring[next]);
  }
  while (ring[next]->group == at_.group) {
    next = after(next);
  }
  go_to(**std::ranges::find(ring, ring[next]->group, &Stop::group));
}

// To the nearest of the pane's controls that way. In a menu, up and down go round.
void Focus::go_towards(ImVec2 direction) {
  const Stop* best = nullptr;
  float least = FLT_MAX;
  const Rect from = at_.box;
  for (const Stop& stop : stops_) {
    const bool in_reach = at_.depth > 0 && direction.y == 0
                              ? stop.depth > 0
                              : stop.depth == at_.depth && stop.group == at_.group;
    const ImVec2 to = is_roamed(stop) ? stop.start : stop.box.centre();
    const float ahead = direction.x > 0   ? to.x - from.max.x
                        : direction.x < 0 ? from.min.x - to.x
                        : direction.y > 0 ? to.y - from.max.y
                                          : from.min.y - to.y;
    const float aside = direction.y == 0
                            ? gap_between(from.min.y, from.max.y, stop.box.min.y, stop.box.max.y)
                            : gap_between(from.min.x, from.max.x, stop.box.min.x, stop.box.max.x);
    const bool holds_it =
        is_roamed(stop) && stop.window == at_.window && stop.box.contains(at_.start);
    if (in_reach && !holds_it && ahead > 0 && ahead + 4 * aside < least) {
      best = &stop;
      least = ahead + 4 * aside;
    }
  }
  if (best != nullptr) {
    go_to(*best);
  } else if (at_.depth > 0 && direction.y != 0) {
    go_on(static_cast<int>(direction.y), false);
  }
}

bool Focus::move_by(Chord chord) {
  const ImVec2 direction = direction_of(chord.key);
  ImVec2 by = moved({}, {direction.x * at_.step.x, direction.y * at_.step.y},
                    chord.ctrl ? steps_with_ctrl : 1);
  if (at_.kind == StopKind::rows && chord.key >= Key::page_up && chord.key <= Key::end &&
      !chord.ctrl) {
    const float reach = chord.key >= Key::home ? at_.box.height() : at_.view().height();
    by.y = std::floor(reach / at_.step.y) * at_.step.y *
           (chord.key == Key::page_up || chord.key == Key::home ? -1.0F : 1.0F);
  } else if (direction.x == 0 && direction.y == 0) {
    return false;
  }
  const ImVec2 from = point();
  if (by.x == 0 && by.y == 0) {
    go_towards(direction);
  } else if (at_.kind == StopKind::handle || chord.shift) {
    // A shorter drag would count as a click.
    const float least = at_.kind == StopKind::handle ? 1 : ImGui::GetFontSize();
    const ImVec2 to = moved(from, by, std::max(least / std::hypot(by.x, by.y), 1.0F));
    play({{from, {true}}, {to, {true}}, {to}});
  } else {
    const ImVec2 edge = ImMin(moved({}, at_.step, 0.5F), moved({}, at_.box.size(), 0.5F));
    offset_ = ImClamp(moved(offset_, by), edge, moved(at_.box.size(), edge, -1));
    reveal();
  }
  return true;
}

void Focus::play(std::initializer_list<Pointer> gesture) {
  gesture_ = gesture;
  frames_to_rest_ = static_cast<int>(gesture.size()) + 1;
}

bool Focus::press(const Keystroke& stroke) {
  const Chord chord = stroke.chord;
  const bool is_plain = !chord.ctrl && !chord.alt;
  const bool in_menu = top_depth() > 0 && ImGui::GetTopMostPopupModal() == nullptr;
  has_clicked_ = has_clicked_ && chord.key == Key::none;
  if (is_plain && (chord.key == Key::tab || chord.key == next_pane_key.key)) {
    ImGui::ClearActiveID();
    go_on(chord.shift ? -1 : 1, chord.key != Key::tab);
  } else if (!shows_ && in_menu && is_plain && direction_of(chord.key).y != 0) {
    go_on(chord.key == Key::up ? -1 : 1, false);
  } else if (!shows_ || chord.alt) {
    return false;
  } else if (is_plain && (chord.key == Key::enter || chord == Chord{Key::space})) {
    play({{point(), {!chord.shift, chord.shift}}, {point()}});
    frames_to_rest_ += frames_after_click;
    has_clicked_ = true;
  } else if (const char32_t sign = stroke.character;
             at_.kind == StopKind::area && (sign == '+' || sign == '=' || sign == '-')) {
    play({{.position = point(), .wheel = sign == '-' ? -1.0F : 1.0F}});
  } else if (chord.key == Key::escape) {
    hide();
  } else {
    return move_by(chord);
  }
  return true;
}

void Focus::hide() {
  if (std::exchange(shows_, false)) {
    left_at_ = openers_.empty() ? point() : openers_.front().start;
  }
  openers_.clear();
  gesture_.clear();
}

void Focus::leave_at(ImVec2 point) {
  hide();
  left_at_ = point;
}

void Focus::find_again() {
  const int top = top_depth();
  if (top > at_.depth && (has_clicked_ || at_.depth == 0) && gesture_.empty()) {
    const auto is_inside = [&](const Stop& stop) { return stop.depth == top; };
    const auto chosen = std::ranges::find_if(
        stops_, [&](const Stop& stop) { return is_inside(stop) && stop.is_chosen; });
    if (const auto first =
            chosen != stops_.end() ? chosen : std::ranges::find_if(stops_, is_inside);
        first != stops_.end()) {
      openers_.push_back(at_);
      has_clicked_ = false;
      return go_to(*first);
    }
  }
  for (; at_.depth > top && !openers_.empty(); openers_.pop_back()) {
    at_ = openers_.back();
    offset_ = ImClamp(offset_, {0, 0}, at_.box.size());
  }
  if (const auto same = std::ranges::find(stops_, at_.id, &Stop::id); same != stops_.end()) {
    at_ = *same;
  } else if (const Stop* near = nearest(point(), std::min(at_.depth, top))) {
    go_to(*near);
  } else {
    hide();
  }
}

void Focus::follow(const Context& ui) {
  stops_ = take_stops();
  frames_to_rest_ = std::max(frames_to_rest_ - 1, 0);
  if (shows_) {
    const ImVec2 was = point();
    find_again();
    // The pane may have scrolled, or the list become shorter.
    if (shows_ && is_roamed(at_) && !is_moving() &&
        !(at_.view().contains(point()) && at_.box.contains(point()))) {
      offset_ = moved(at_.start, at_.box.min, -1);
    }
    frames_to_rest_ = std::max(frames_to_rest_, was.x != point().x || was.y != point().y ? 1 : 0);
  }
  if (shows_) {
    mark(ui);
  }
}

void Focus::mark(const Context& ui) const {
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  const Rect view = at_.view();
  const ImVec2 at = point();
  Rect box = at_.box;
  if (at_.kind == StopKind::rows) {
    box = {{view.min.x, cursor().min.y}, {view.max.x, cursor().max.y}};
  }
  box = Rect{ImMax(box.min, view.min), ImMin(box.max, view.max)};
  // A line of the background's colour around each stroke keeps it clear of any picture.
  for (const auto& [colour, width] :
       {std::pair(ui.colours.pane, ui.px(4)), std::pair(ui.colours.text, ui.px(2))}) {
    list.AddRect(box.min, box.max, colour, ui.px(4), 0, width);
    if (at_.kind == StopKind::rows) {
      list.AddLine({at.x, box.max.y - ui.px(5)}, {at.x, box.max.y + ui.px(4)}, colour, width + 1);
    } else if (at_.kind == StopKind::area) {
      list.AddCircle(at, ui.px(8), colour, 0, width);
    }
  }
}

Steering Focus::steer() {
  Steering steering{.holds_input = is_moving()};
  if (!gesture_.empty()) {
    steering.pointer = gesture_.front();
    gesture_.pop_front();
  } else if (shows_) {
    steering.pointer = {point()};
  }
  return steering;
}

}  // namespace shadestep::ui
