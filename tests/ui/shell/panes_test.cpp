// Which panes are on show, and where.

#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "tests/ui/unseen.h"
#include "ui/data/run_data.h"
#include "ui/debugger/debugger.h"
#include "ui/inputs/input_files.h"
#include "ui/lessons/lesson_progress.h"

namespace shadestep::test {
namespace {

using namespace ui;

std::vector<PaneId> panes_in(const Model& model, Dock dock) {
  return {model.shown(dock).begin(), model.shown(dock).end()};
}

TEST_CASE("panes: any two code panes lie side by side, and only the current one has the keys") {
  Unseen window;
  Model& model = window.model();
  window.press({Key::f7});
  REQUIRE(panes_in(model, Dock::code) == std::vector{source_pane, diff_pane});
  CHECK(Offscreen::place_of(source_pane).value().right <=
        Offscreen::place_of(diff_pane).value().left);

  window.press(ctrl('2'));
  window.screen.draw(window.session, {{{Key::space}}, {.character = ' '}});
  window.settle();
  CHECK(model.typing);
  CHECK(model.get<Files>().workspace.unsaved());

  // A selection moves the editor's caret, and leaves the keys where they are.
  window.press(ctrl('1'));
  window.press(plain('N'));
  window.press(plain('N'));
  CHECK(model.is_current(diff_pane));
  CHECK(model.get<Files>().workspace.document().buffer().caret().head ==
        model.get<Steps>().selection().span.begin);

  for (const PaneKind& kind : registry().all<PaneKind>()) {
    if (kind.id.dock == Dock::code && kind.id != source_pane) {
      window.press(kind.chord);
      CHECK(panes_in(model, Dock::code) == std::vector{source_pane, kind.id});
    }
  }
  const PaneId last = model.current(Dock::code);
  window.apply(place_pane(last, source_pane));
  CHECK(panes_in(model, Dock::code) == std::vector{last, source_pane});
  window.press({Key::f7});
  CHECK(panes_in(model, Dock::code) == std::vector{last});
}

TEST_CASE("panes: any pane fills the window, until another dock's is asked for") {
  Unseen window;
  for (const PaneKind& kind : registry().all<PaneKind>()) {
    window.apply(FillWindow{kind.id});
    CHECK(Offscreen::place_of(kind.id).value().right - Offscreen::place_of(kind.id).value().left ==
          1600);
    window.press({Key::f4});
    CHECK_FALSE(window.model().filling);
  }
  window.screen.point(1300, 200);
  window.press({Key::f5});
  window.press({Key::f4});
  CHECK(window.model().filling == Dock::preview);
  window.press(plain('Z'));
  CHECK(window.model().fills_window({Dock::code, "Graph"}));
  window.press(alt('I'));
  CHECK(Offscreen::place_of(inputs_pane));
}

TEST_CASE("panes: each arrangement keeps the user's changes, also through the settings") {
  const Scratch scratch;
  {
    Unseen window;
    const Appearance& appearance = window.model().get<Appearance>();
    window.press(ctrl('4'));
    window.press(alt('8'));
    for (const PaneId pane : {debug_pane, inputs_pane, data_pane, trace_pane}) {
      CHECK(Offscreen::place_of(pane));
    }
    window.apply(close_pane(data_pane));
    window.press(alt('9'));
    CHECK_FALSE(Offscreen::place_of(edits_pane));
    window.press(ctrl('='));
    CHECK(appearance.text_scale == 1.625F);
    window.press(alt('7'));
    CHECK(appearance.text_scale == 1);
    CHECK(window.model().shows(output_pane));
    window.press(alt('8'));
    REQUIRE_FALSE(save_settings(scratch.path(), appearance.settings()));
  }
  Unseen window;
  Appearance& appearance = window.model().get<Appearance>();
  window.apply(ShowPane{diff_pane});
  appearance.start_with(load_settings(scratch.path()).settings);
  CHECK(panes_in(window.model(), Dock::side) == std::vector{trace_pane, inputs_pane});
  window.press(alt('0'));
  CHECK(window.model().shows(data_pane));
  window.press(alt('9'));
  CHECK(appearance.text_scale == 1.625F);

  Settings odd;
  odd.arrangement().panes = "Nothing,Tree,Tree,Output,Diff";
  appearance.start_with(odd);
  CHECK(window.model().shown(Dock::code).size() == 2);
  CHECK(window.model().shows(output_pane));
}

TEST_CASE("panes: one with nothing to say gives up its room, and says why") {
  Unseen window;
  const float with_edits = Offscreen::place_of(diff_pane).value().bottom;
  window.press({Key::home});
  const Offscreen::Place edits = Offscreen::place_of(edits_pane).value();
  CHECK(edits.bottom - edits.top < 40);
  CHECK(Offscreen::place_of(window.model().current(Dock::code)).value().bottom > with_edits + 100);
  CHECK(window.copy_at(700, edits.top + 10) == "No edits at this step\n");
}

TEST_CASE("panes: the welcome opens the first lesson on Enter, and yields to any shortcut") {
  Unseen window;
  window.choose("Welcome");
  window.press({Key::end});
  CHECK_FALSE(window.model().get<Appearance>().welcomes);
  CHECK(window.model().get<Steps>().current().is_output());
  window.choose("Welcome");
  window.press({Key::enter});
  CHECK(window.model().get<lessons::LessonProgress>().name() ==
        lessons::built_in_lessons().front());
}

}  // namespace
}  // namespace shadestep::test
