// The drawn tree diff: what it shows, where it puts it, and how the window moves in it.

#include <doctest/doctest.h>

#include "tests/support/golden_lowerings.h"
#include "tests/support/process.h"
#include "tests/ui/driven_model.h"
#include "tests/ui/unseen.h"
#include "ui/handout/tree_card.h"
#include "ui/tree/trees.h"

namespace shadestep::test {
namespace {

using namespace ui;

constexpr std::string_view nested_loops = R"(
  @group(0) @binding(0) var<storage, read_write> sum: i32;
  @compute @workgroup_size(1) fn main() {
    sum = 1;
    for (var i = 0; i < 4; i++) {
      sum += i;
      sum *= 2;
      while sum > 9 { sum--; }
    }
  })";

std::string box_text(const TreeBox& box) {
  std::string text;
  for (const NodeLabel& run : box.label) {
    text += run.text;
  }
  return text;
}

// As `+loop#2(child, child)`.
std::string tree_notation(const TreePicture& picture, size_t index) {
  const TreeBox& box = picture.boxes[index];
  std::string text =
      std::array{"", "+", "-", "~"}.at(static_cast<size_t>(box.mark)) + box_text(box);
  text += box.reason != 0 ? "#" + std::to_string(box.reason) : "";
  for (const size_t child : box.children) {
    text += (child == box.children.front() ? "(" : ", ") + tree_notation(picture, child);
  }
  return text + (box.children.empty() ? "" : ")");
}

TreeDiff diff_at(const Lowering& lowering, std::string_view pass) {
  const auto step = std::ranges::find(lowering.steps, pass, &PassResult::name);
  return {std::make_shared<StepView>(view_passes({step - 1, 2})), false};
}

bool rects_meet(TreeRect a, TreeRect b) {
  return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y;
}

bool is_tidy(const TreeLayout& layout) {
  std::vector<TreeRect> things = layout.boxes;
  for (const LineShape& line : layout.layers[0].lines) {
    for (size_t i = 1; line.hue == TreeHue::page && i < line.points.size(); ++i) {
      const auto [left, right] = std::minmax(line.points[i - 1].x, line.points[i].x);
      const auto [top, bottom] = std::minmax(line.points[i - 1].y, line.points[i].y);
      things.push_back({{left, top}, {right, bottom}});
    }
  }
  bool tidy = true;
  for (size_t i = 0; i < things.size(); ++i) {
    const TreeRect each = things[i];
    tidy = tidy && each.min.x >= 0 && each.min.y >= 0 && each.max.x <= layout.size.x &&
           each.max.y <= layout.size.y &&
           std::ranges::none_of(std::span(layout.boxes).first(std::min(i, layout.boxes.size())),
                                [&](TreeRect box) { return rects_meet(box, each); });
  }
  return tidy;
}

TEST_CASE("tree diff: a for is drawn beside its loop, with a line for each part that moved") {
  const Lowering lowering = lower(program_of(std::string(nested_loops)), {});
  const TreeDiff diff = diff_at(lowering, "lower-loops");
  REQUIRE(diff.rewrites().size() == 2);
  const TreePicture outer = picture_rewrite(diff, 0);
  CHECK(tree_notation(outer, outer.roots[side_before]) ==
        "-for#2(var i = 0i, i < 4i, i++, ~3 statements)");
  CHECK(
      tree_notation(outer, outer.roots[side_after]) ==
      "+{ }#1(var i = 0i, +loop#2(+if#3(+!(i < 4i), +break), ~3 statements, +continuing#4(i++)))");
  REQUIRE(outer.moves.size() == 4);
  for (const TreeMove move : outer.moves) {
    CHECK(box_text(outer.boxes[move.from]) == box_text(outer.boxes[move.to]));
  }
  const TreePicture inner = picture_rewrite(diff, 1);
  CHECK(tree_notation(inner, inner.roots[side_before]) == "-while#1(sum > 9i, sum--)");
}

TEST_CASE("tree diff: a copy has a line from what it copies") {
  const Lowering lowering = lower(program_of(std::string(nested_loops)), {});
  const TreeDiff diff = diff_at(lowering, "expand-assignments");
  const TreePicture picture = picture_rewrite(diff, 0);
  CHECK(tree_notation(picture, picture.roots[side_before]) == "-+=#1(sum, i)");
  REQUIRE(picture.moves.size() == 3);
  CHECK(picture.moves[0].from == picture.moves[1].from);
}

TEST_CASE("tree diff: what is only wrapped is unfolded on the side before too") {
  const Lowering lowering = lower(program_of(R"(
    var<private> a: array<f32, 4>;
    @fragment fn main(@builtin(sample_index) i: u32) { a[i] = 1.0; })"),
                                  {});
  const TreeDiff diff = diff_at(lowering, "robustness");
  const TreePicture picture = picture_rewrite(diff, 0);
  CHECK(tree_notation(picture, picture.roots[side_before]) == "=([ ](a, i), 1.0f)");
  CHECK(tree_notation(picture, picture.roots[side_after]) == "=([ ](a, +min( )#1(i, +3u)), 1.0f)");
  CHECK(picture.moves.size() == 1);
}

TEST_CASE("tree diff: on every golden, each edit has its box, and no box meets another or a line") {
  size_t count = 0;
  for (const auto& [name, lowering] : golden_lowerings()) {
    const std::span<const PassResult> steps = lowering.steps;
    // Each pass by itself, and then all at once.
    for (size_t i = 1; i <= steps.size(); ++i) {
      if (i < steps.size() && !steps[i].changed) {
        continue;
      }
      const TreeDiff diff(std::make_shared<StepView>(
                              view_passes(i < steps.size() ? steps.subspan(i - 1, 2) : steps)),
                          false);
      for (size_t rewrite = 0; rewrite < diff.rewrites().size(); ++rewrite, ++count) {
        const TreePicture picture = picture_rewrite(diff, rewrite);
        const std::string where = name + ", step " + std::to_string(i) + ", " + picture.place;
        size_t ends = 0;
        for (const EditLine* line : diff.rewrites()[rewrite].edits) {
          ends += line->edit.kind == EditKind::replaced ? 2 : 1;
        }
        CHECK_MESSAGE(
            picture.boxes.size() - std::ranges::count(picture.boxes, 0U, &TreeBox::reason) == ends,
            where);
        CHECK_MESSAGE(is_tidy(lay_out_trees(picture, TreeArrangement::side_by_side)), where);
        CHECK_MESSAGE(is_tidy(lay_out_trees(picture, TreeArrangement::stacked)), where);
      }
    }
  }
  CHECK(count > 1000);
}

TEST_CASE("tree diff: a picture stays small however long its function is") {
  std::string body;
  for (int i = 0; i < 2000; ++i) {
    body += "n = n + 1i; n++;";
  }
  const Lowering lowering =
      lower(program_of("@compute @workgroup_size(1) fn main() { var n = 0i; while n < 9i {" + body +
                       "}}"),
            {});
  CHECK(picture_rewrite(diff_at(lowering, "lower-loops"), 0).boxes.size() < 12);
  const TreeDiff many = diff_at(lowering, "expand-assignments");
  CHECK(many.rewrites().size() == 2000);
  CHECK(picture_rewrite(many, 1000).boxes.size() < 12);
}

TEST_CASE("tree diff: the window moves in it, follows the selection, and saves it") {
  const Scratch folder;
  DrivenModel window(folder.write("loops.wgsl", nested_loops));
  const Trees& trees = window->get<Trees>();
  const Steps& steps = window->get<Steps>();
  const auto at_cursor = [&] { return box_text(trees.drawn()->picture.boxes.at(*trees.cursor())); };
  window.press(ctrl('3'));
  CHECK_FALSE(trees.drawn());
  window.apply(GoToStep{"lower-loops"});
  REQUIRE(trees.drawn());

  for (const Key arrow : {Key::down, Key::down, Key::right}) {
    window.apply(MoveInTree{arrow});
  }
  CHECK(at_cursor() == "i < 4i");
  CHECK(steps.selection().node.is(Kind::binary));
  CHECK(trees.lit().size() == 2);
  window.apply(OpenInTree{});
  CHECK(at_cursor() == "<");
  CHECK(is_tidy(trees.drawn()->layouts[0]));
  window.apply(OpenInTree{});
  CHECK(at_cursor() == "i < 4i");

  window.apply(MoveRewrite{1});
  CHECK(trees.drawn()->rewrite == 1);
  window.apply(Select{steps.edits().back().node()});
  CHECK(trees.drawn()->rewrite == 0);
  CHECK(at_cursor() == "continuing");

  window.press(shifted(ctrl('T')));
  const FileDialog dialog = std::get<FileDialog>(window->dialog());
  CHECK(dialog.start == folder.path("lower-loops.svg"));
  window.apply(dialog.chosen(dialog.start));
  CHECK(read_file(dialog.start).find(">continuing<") != std::string::npos);
  const std::string card = handout::tree_card(steps.lowered()->plan, steps.current()).markup();
  CHECK(card.find("Rewrite 2 of 2") != std::string::npos);

  window.apply(assign(&Steps::base, "source"));
  CHECK(trees.drawn()->compared.request.name == "source to lower-loops");
  CHECK(trees.drawn()->diff().view().respellings.size() == 5);
}

TEST_CASE("tree diff: respelled literals are counted apart, and listed only when unfolded") {
  const Scratch folder;
  DrivenModel window(folder.write("a.wgsl", R"(
    @fragment fn main(@location(0) x: f32) -> @location(0) f32 { return x * 2.0 + 3 + x * (1 + 1); })"));
  window.apply(GoToStep{"fold-constants"});
  const Steps& steps = window->get<Steps>();
  CHECK(steps.current().edits.added == 1);
  CHECK(steps.current().edits.respelled == 2);
  window.press(plain('N'));
  window.press(plain('N'));
  CHECK(steps.selection().node == steps.edits().front().node());
  window.apply(assign(&Steps::shows_respellings, true));
  window.press(plain('N'));
  CHECK(steps.selection().node == steps.step_view()->respellings.front().node());
}

TEST_CASE("tree diff: its keys reach it, and the plain arrows still step") {
  Unseen window(1366, 768);
  window.apply(GoToStep{"demote-to-helper"});
  window.press(ctrl('3'));
  const Trees& trees = window.model().get<Trees>();
  window.press({Key::page_down});
  REQUIRE(trees.drawn()->rewrite == 1);
  for (const Key arrow : {Key::down, Key::down, Key::right}) {
    window.press({.key = arrow, .shift = true, .alt = true});
  }
  CHECK(window.model().get<Steps>().selection().node.is(Kind::discard));
  window.press({.key = Key::left, .shift = true, .alt = true});
  const size_t boxes = trees.drawn()->picture.boxes.size();
  window.press({Key::enter});
  CHECK(trees.drawn()->picture.boxes.size() > boxes);
  window.press(shifted(plain('Y')));
  const std::string outline = window.copy_at(700, 400);
  CHECK(outline.find("operator *: f32\n") != std::string::npos);
  CHECK(outline.find("binary") == std::string::npos);
  window.press({Key::up});
  CHECK(window.model().get<Steps>().step != "demote-to-helper");
}

}  // namespace
}  // namespace shadestep::test
