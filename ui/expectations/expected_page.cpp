// The Verify pane's page of the scene's tests, and its actions.

#include <fmt/core.h>

#include "ui/expectations/scene_tests.h"
#include "ui/model/window.h"
#include "ui/verify/verify_pages.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/picture_box.h"
#include "ui/widgets/reflow.h"
#include "ui/widgets/rows.h"
#include "ui/widgets/text.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

constexpr ActionId expect_action{"Expect the present result"};

// A test's own has no mismatch, and a mismatch's own has no value.
struct TestRow {
  size_t test = 0;
  const testing::Mismatch* mismatch = nullptr;
  const testing::WrongValue* value = nullptr;
};

// Those that differ come first. One wrong value of one needs no heading.
std::vector<TestRow> test_rows(const JudgedTests& judged) {
  std::vector<TestRow> rows;
  for (const bool passed : {false, true}) {
    for (size_t test = 0; test < judged.tests.size(); ++test) {
      if (judged.tests[test]->passed() != passed) {
        continue;
      }
      rows.push_back({test});
      for (const testing::Mismatch& mismatch : judged.tests[test]->judgement.mismatches) {
        if (mismatch.compared != 1 || mismatch.first.size() != 1) {
          rows.push_back({test, &mismatch});
        }
        for (const testing::WrongValue& value : mismatch.first) {
          rows.push_back({test, &mismatch, &value});
        }
      }
    }
  }
  return rows;
}

void draw_test_row(const Context& ui, Rect box, const JudgedTest& test, const TestRow& row,
                   float strength) {
  const Palette& colours = ui.colours;
  box = box.inset(ui.px(8), 0);
  const Rect mark = box.cut_left(ui.px(24));
  if (row.value != nullptr) {
    box.cut_left(row.mismatch->compared == 1 ? 0 : ui.px(14));
    draw_text(ui.fonts.small, box, tint(colours.text, strength), row.value->text());
  } else if (row.mismatch != nullptr) {
    draw_text(ui.fonts.text, box, tint(colours.muted, strength), row.mismatch->headline());
  } else {
    draw_icon(ui, mark, tint(test.passed() ? colours.added : colours.error, strength),
              test.passed() ? Icon::check : Icon::error);
    box.cut_left(draw_text(ui.fonts.strong, box, tint(colours.text, strength), test.name) +
                 ui.px(10));
    draw_text(ui.fonts.text, box, tint(test.passed() ? colours.muted : colours.error, strength),
              test.passed()          ? "as expected"
              : test.failure.empty() ? "differs"
                                     : test.failure);
  }
}

std::string tests_summary(const SceneTests& tests) {
  if (!tests.is_current()) {
    return tests.busy() ? "Running…" : "Stopped";
  }
  const auto& all = tests.judged()->tests;
  const auto passed = std::ranges::count_if(all, &JudgedTest::passed);
  return fmt::format("{} of {} as expected", passed, counted(all.size(), "test"));
}

class ExpectedPage {
 public:
  void draw(const Window& window, Rect area, Rect tools);

 private:
  void draw_difference(const Window& window, Rect& area, std::span<const TestRow> rows);

  std::pair<size_t, std::string> pointed_;  // The test and the subject whose picture is on show.
  PictureBox box_;
  Zoom zoom_;
};

// Of the image that was last pointed at, or else the first.
void ExpectedPage::draw_difference(const Window& window, Rect& area,
                                   std::span<const TestRow> rows) {
  const TestRow* shown = nullptr;
  for (const TestRow& row : rows) {
    if (row.value != nullptr && row.value->texel && row.mismatch->picture.width > 0 &&
        (shown == nullptr || pointed_ == std::pair(row.test, row.mismatch->subject))) {
      shown = &row;
    }
  }
  if (shown == nullptr) {
    return;
  }
  const Context& ui = window.ui;
  const Rect room = area.cut_right(std::min(area.height() * 1.3F, area.width() / 3));
  box_.shows_marks = true;
  const PictureTouch touched =
      box_.draw(ui, "difference", room.inset(ui.px(6), ui.px(4)),
                {window.get<SceneTests>().judged(), &shown->mismatch->picture}, zoom_);
  if (touched.pixel && !touched.held) {
    const auto [x, y] = *touched.pixel;
    tooltip(ui, shown->mismatch->headline(), fmt::format("Click to go to pixel {}, {}.", x, y));
    if (touched.clicked) {
      window.send(VisitTest{shown->test, shown->mismatch->resource,
                            testing::WrongValue{.texel = {{x, y, (*shown->value->texel)[2]}}}});
    }
  }
}

void ExpectedPage::draw(const Window& window, Rect area, Rect tools) {
  const Context& ui = window.ui;
  const SceneTests& tests = window.get<SceneTests>();
  if (!window.get<Files>().recording()) {
    action_icon(window, tools.cut_right(ui.px(30)), Icon::download, expect_action);
  }
  if (tests.count() == 0) {
    return empty_state(ui, area, "The scene expects nothing",
                       "Run > Expect the present result makes a test of it, which `shadestep test` "
                       "then runs too.");
  }
  draw_beside_or_below(ui, tools.inset(ui.px(10), 0), area, ui.colours.muted, tests_summary(tests),
                       Align::right);
  if (!tests.judged() || tests.judged()->tests.empty()) {
    return empty_state(ui, area, tests_summary(tests), "");
  }
  const std::vector<TestRow> all = test_rows(*tests.judged());
  draw_difference(window, area, all);
  const Rows rows("tests", area, all.size(), ui.px(22));
  for (size_t index = rows.first(); index < rows.last(); ++index) {
    shade_row(ui, rows.box(index), false, rows.hovered() == index);
    draw_test_row(ui, rows.box(index), *tests.judged()->tests[all[index].test], all[index],
                  tests.is_current() ? 1 : 0.55F);
  }
  if (!rows.hovered()) {
    return;
  }
  const TestRow& row = all[*rows.hovered()];
  VisitTest visit{row.test};
  if (row.mismatch != nullptr && !row.mismatch->first.empty()) {
    pointed_ = {row.test, row.mismatch->subject};
    visit.resource = row.mismatch->resource;
    visit.value = row.value != nullptr ? *row.value : row.mismatch->first.front();
  }
  window.readout =
      visit.value ? "Click to go to " + visit.value->place : "Click to show this test's run";
  if (rows.clicked()) {
    window.send(visit);
  }
}

}  // namespace

void add_expectations(Registry& registry) {
  registry.add_feature<SceneTests>();
  registry.add(VerifyPage{expected_page, make_pane<ExpectedPage>});
  registry.add_actions(Menu::run, 400,
                       {always("Compare with what is expected", alt('G'), show_expected_page()),
                        always(expect_action.name, shifted(alt('G')), ExpectPresentResult{})});
}

}  // namespace shadestep::ui
