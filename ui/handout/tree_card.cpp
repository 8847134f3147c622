#include "ui/handout/tree_card.h"

#include <set>

#include "ui/handout/cards.h"
#include "ui/handout/tree_svg.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui::handout {
namespace {

constexpr size_t most_rewrites_on_card = 6;
// On a phone, wider trees stand one above the other.
constexpr int widest_on_a_phone = 440;

// In a long list, those that repeat the reasons of an earlier one make way for the rest.
std::vector<size_t> rewrites_for_card(const TreeDiff& diff) {
  std::vector<size_t> chosen;
  std::set<std::string_view> told;
  for (size_t i = 0; i < diff.rewrites().size() && chosen.size() < most_rewrites_on_card; ++i) {
    const size_t known = told.size();
    for (const EditLine* line : diff.rewrites()[i].edits) {
      told.insert(line->edit.why);
    }
    if (told.size() > known || diff.rewrites().size() <= most_rewrites_on_card) {
      chosen.push_back(i);
    }
  }
  return chosen;
}

Html rewrite_figure(const TreeDiff& diff, size_t rewrite) {
  const TreePicture picture = picture_rewrite(diff, rewrite);
  const std::string title = picture_title(diff, rewrite, picture);
  const TreeLayout beside = lay_out_trees(picture, TreeArrangement::side_by_side);
  const bool is_wide = beside.size.x > widest_on_a_phone;
  Html drawings = inline_tree_svg(beside, is_wide ? "beside" : "", title);
  if (is_wide) {
    drawings += inline_tree_svg(lay_out_trees(picture, TreeArrangement::stacked), "stacked", title);
  }
  Html reasons;
  for (size_t i = 0; i < picture.reasons.size(); ++i) {
    reasons += Html("<li><b>{}</b><span>{}</span></li>", i + 1, prose(picture.reasons[i]));
  }
  return Html(
      "<figure class=\"trees\"><figcaption>{}</figcaption><div>{}</div><ol>{}</ol></figure>\n",
      title, drawings, reasons);
}

}  // namespace

Html tree_card(const Plan& plan, const Step& step) {
  if (!step.applies_pass() || !step.changed) {
    return {};
  }
  const TreeDiff diff(std::make_shared<StepView>(view_step(plan, step.tree)), false);
  if (diff.view().edits.empty()) {
    return {};
  }
  const std::vector<size_t> chosen = rewrites_for_card(diff);
  Html figures;
  for (const size_t rewrite : chosen) {
    figures += rewrite_figure(diff, rewrite);
  }
  if (const size_t rest = diff.rewrites().size() - chosen.size(); rest > 0) {
    figures += Html("<p class=\"fold\">The window has {}.</p>", counted(rest, "more rewrite"));
  }
  return card("The trees, before and after", figures);
}

}  // namespace shadestep::ui::handout
