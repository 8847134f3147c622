// The Tree pane and its actions.

#include "ui/steps/explanation.h"
#include "ui/tree/drawing_view.h"
#include "ui/tree/outline_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/reflow.h"

namespace shadestep::ui {
namespace {

class TreePane {
 public:
  void draw(const Window& window, Rect area, Rect tools) {
    const Context& ui = window.ui;
    const Trees& trees = window.get<Trees>();
    if (!trees.has_two_trees()) {
      return outline_.draw(window, area);
    }
    const std::array<std::string_view, 2> forms{"Diff", "Outline"};
    const float width = segments_width(ui, forms);
    const Rect box = room_for_tools(ui, tools, area, width).cut_right(width);
    if (const auto chosen = segments(ui, box, forms, trees.outline ? 1 : 0)) {
      window.send(assign(&Trees::outline, *chosen == 1));
    }
    item_tooltip(ui, window.hint(tree_outline_action));
    if (trees.outline) {
      outline_.draw(window, area);
    } else if (trees.drawn()) {
      drawing_.draw(window, area);
    } else if (trees.busy()) {
      empty_state(ui, area, "Comparing…", "");
    } else {
      empty_state(ui, area, "The two trees are the same", "Outline has all of this step's tree.");
    }
  }

 private:
  TreeDrawingView drawing_;
  OutlineView outline_;
};

}  // namespace

void add_tree(Registry& registry) {
  registry.add_feature<Trees>();
  PaneKind pane{tree_pane, 30, ctrl('3'), make_pane<TreePane>, explain_missing_steps, outline_text};
  pane.takes = moves_in_tree;
  registry.add(pane);
  Action outline = toggle(tree_outline_action.name, shifted(plain('Y')), &Trees::outline);
  outline.command = [flip = outline.command](const Model& model) {
    return in_order({ShowPane{tree_pane}, flip(model)});
  };
  registry.add_actions(Menu::in_tree, 0, {outline});
}

}  // namespace shadestep::ui
