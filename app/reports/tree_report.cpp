#include "app/reports/tree_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "ui/handout/tree_svg.h"
#include "ui/widgets/wording.h"

namespace shadestep {
namespace {

constexpr size_t most_rewrites_in_a_file = 40;

Failure no_tree_diff(const Lowering& lowering, std::string_view step, bool is_idle) {
  std::vector<std::string_view> changing;
  for (const PassResult& each : lowering.steps) {
    if (each.changed) {
      changing.push_back(each.name());
    }
  }
  return {
      FailureKind::usage,
      fmt::format("'{}' {}, so it has no tree diff; {}", step,
                  is_idle ? "changes nothing in " + lowering.options.entry
                          : "is no WGSL pass of this lowering",
                  changing.empty() ? "no pass has one here"
                                   : fmt::format("these have one: {}", fmt::join(changing, ", ")))};
}

}  // namespace

Outcome<std::string> tree_diff_svg(const Lowering& lowering, std::string_view step,
                                   std::optional<size_t> rewrite) {
  const auto passes = std::span(lowering.steps).subspan(1);
  const auto found = std::ranges::find(passes, step, &PassResult::name);
  if (found == passes.end() || !found->changed) {
    return no_tree_diff(lowering, step, found != passes.end());
  }
  const auto both = std::span(lowering.steps).subspan(found - passes.begin(), 2);
  const ui::TreeDiff diff(std::make_shared<ui::StepView>(ui::view_passes(both)), false);
  const size_t count = diff.rewrites().size();
  if (rewrite > count) {
    return Failure(FailureKind::usage,
                   fmt::format("'{}' has only {}", step, ui::counted(count, "rewrite")));
  }
  const size_t end = rewrite.value_or(std::min(count, most_rewrites_in_a_file));
  std::vector<ui::handout::TitledTrees> pictures;
  for (size_t i = rewrite.value_or(1) - 1; i < end; ++i) {
    ui::TreePicture picture = ui::picture_rewrite(diff, i);
    pictures.push_back({ui::picture_title(diff, i, picture), std::move(picture)});
  }
  std::string footnote;
  if (!rewrite && end < count) {
    footnote = fmt::format("{} not drawn; --rewrite N draws any one. ",
                           ui::counted(count - end, "more rewrite"));
  }
  if (!rewrite && !diff.view().edits.empty() && !diff.view().respellings.empty()) {
    footnote += fmt::format("Left out: {}.",
                            ui::counted(diff.view().respellings.size(), "respelled literal"));
  }
  return ui::handout::tree_svg_file(step, pictures, footnote);
}

}  // namespace shadestep
