// What must hold in every pane that is registered: the keyboard reaches all its controls, and a
// projector's window cuts none of its words.

#include <doctest/doctest.h>

#include <set>

#include "renderer/examples.h"
#include "tests/ui/unseen.h"
#include "ui/cost/cost_meter.h"
#include "ui/debugger/debugger.h"
#include "ui/findings/hazard_watch.h"
#include "ui/gallery/gallery.h"
#include "ui/lessons/lesson_progress.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr Chord tab_key{Key::tab};

OpenExample example_called(std::string_view name) {
  return {static_cast<size_t>(std::ranges::find(examples(), name, &Example::name) -
                              examples().begin())};
}

void spare_the_device(Unseen& window) {
  window.model().get<CostMeter>().unasked = false;
  window.model().get<HazardWatch>().unasked = false;
}

// Presses Tab until the focus has gone round. At each stop the pointer must be on the control.
std::set<uint32_t> walk_round(Unseen& window) {
  std::set<uint32_t> reached;
  window.press({Key::f6});
  for (auto at = Offscreen::focused(window.session); at && reached.insert(at->id).second;
       at = Offscreen::focused(window.session)) {
    CHECK_MESSAGE(at->has_pointer, "the control at ", at->place.left, ", ", at->place.top);
    window.press(tab_key);
  }
  return reached;
}

// What answers to the pointer, by Dear ImGui's own account.
std::set<uint32_t> sweep(Unseen& window, Offscreen::Place place) {
  constexpr int stride = 22;
  std::set<uint32_t> found;
  for (auto y = static_cast<int>(place.top) + stride / 2; y < static_cast<int>(place.bottom);
       y += stride) {
    for (auto x = static_cast<int>(place.left) + stride / 2; x < static_cast<int>(place.right);
         x += stride) {
      window.screen.point(static_cast<float>(x), static_cast<float>(y));
      window.screen.draw(window.session);
      found.insert(Offscreen::pointed_control());
    }
  }
  found.erase(0);
  window.screen.point(-1, -1);
  return found;
}

void check_reach(Unseen& window, PaneId pane) {
  CAPTURE(pane.name);
  window.apply(FillWindow{pane});
  const std::set<uint32_t> pointed = sweep(window, Offscreen::place_of(pane).value());
  const std::set<uint32_t> reached = walk_round(window);
  CHECK(reached.size() > 3);
  CHECK(std::ranges::includes(reached, pointed));
  window.press({Key::escape});
  window.apply(FillWindow{pane});
}

TEST_CASE("keyboard: Tab reaches all that the pointer can press, in every pane") {
  Unseen window(640, 400);
  spare_the_device(window);
  for (const PaneKind& kind : registry().all<PaneKind>()) {
    check_reach(window, kind.id);
  }
  window.apply(example_called("prefix_sum"));
  check_reach(window, workgroup_pane);
  check_reach(window, window.model().current(Dock::frame));
  window.apply(OpenLesson{std::string(lessons::built_in_lessons().front())});
  check_reach(window, window.model().current(Dock::guide));
}

TEST_CASE("keyboard: it opens menus, picks a row and a pixel, and drags a splitter") {
  Unseen window;
  spare_the_device(window);
  Model& model = window.model();
  const auto press = [&](std::initializer_list<Key> keys) {
    for (const Key key : keys) {
      window.press({key});
    }
  };
  const auto tab_until = [&](const auto& is_there) {
    for (int tries = 0; !is_there(Offscreen::focused(window.session).value().place); ++tries) {
      REQUIRE(tries < 200);
      window.press(tab_key);
    }
  };
  // Up goes round to the last item of Edit. Then the focus is back on the menu's name.
  press({Key::f6, Key::right});
  const uint32_t edit = Offscreen::focused(window.session).value().id;
  press({Key::enter, Key::up});
  CHECK(Offscreen::focused(window.session).value().place.top > 300);
  press({Key::escape});
  CHECK(Offscreen::focused(window.session).value().id == edit);

  tab_until([](Offscreen::Place at) {
    return at.right < 275 && at.bottom - at.top > 100 && at.right - at.left > 100;
  });
  press({Key::home, Key::enter});
  CHECK(model.get<Steps>().current().is_source());

  tab_until([](Offscreen::Place at) {
    return at.left > 1100 && at.bottom - at.top > 200 && at.right - at.left > 200;
  });
  press({Key::enter});
  const auto middle = model.get<Debugger>().pick().value().at;
  press({Key::right, Key::right, Key::right, Key::right, Key::enter});
  CHECK(model.get<Debugger>().pick().value().at[0] == middle[0] + 4);

  tab_until([](Offscreen::Place at) { return at.right < 280 && at.right - at.left < 10; });
  const float before = Offscreen::place_of(model.current(Dock::steps)).value().right;
  press({Key::right, Key::right});
  CHECK(Offscreen::place_of(model.current(Dock::steps)).value().right == before + 32);

  press({Key::escape, Key::end});
  CHECK(model.get<Steps>().current().is_output());
}

class CutFinder {
 public:
  explicit CutFinder(Unseen& window) : window_(window) {}

  void look(std::string_view where) {
    for (const std::string& text : window_.screen.cuts(window_.session)) {
      if (seen_.insert(text).second) {
        FAIL_CHECK(where, " cuts: ", text);
      }
    }
  }

  void look_at_tabs(std::string_view where) {
    for (const PaneKind& kind : registry().all<PaneKind>()) {
      if (kind.chord.key != Key::none) {
        window_.choose(std::string(kind.id.name));
        look(std::string(where) + ", " + std::string(kind.id.name));
      }
    }
  }

  void look_after(const std::string& action) {
    window_.choose(action);
    look(action);
  }

 private:
  Unseen& window_;
  std::set<std::string> seen_;
};

TEST_CASE("projector: at 1366x768 and 150%, no pane cuts an instruction or a name") {
  Unseen window(1366, 768);
  spare_the_device(window);
  window.apply(assign(&Appearance::text_scale, 1.5F));
  CutFinder finder(window);
  finder.look_at_tabs("discard");
  for (const char* action :
       {"Welcome", "Keys", "Command palette", "Open…", "Capture a page…", "Your own pass…"}) {
    finder.look_after(action);
    window.press({Key::escape});
  }
  window.choose("Diff");
  finder.look_after("Two code panes");
  finder.look_at_tabs("beside the source");
  window.choose("Two code panes");
  finder.look_after("Arrange to debug");
  finder.look_after("Arrange to present");
  window.choose("Arrange to explore");

  window.apply(example_called("prefix_sum"));
  finder.look("prefix_sum");
  finder.look_after("Data");
  window.apply(example_called("padding"));
  finder.look_at_tabs("padding");
  for (const Action& action : registry().all<Action>()) {
    if (action.menu == Menu::in_layout_lab) {
      finder.look_after(action.name);
    }
  }
  window.choose("Diff");
  window.choose("Edits");
  finder.look_after("Last step");
  window.apply(EditText{{.action = TextEdit::Action::paste, .text = "const a: u32 = vec2(1.5);"}});
  finder.look_after("Problems");
  window.choose("Undo");
  window.apply(OpenLesson{std::string(lessons::built_in_lessons().front())});
  finder.look("the first lesson");
}

}  // namespace
}  // namespace shadestep::test
