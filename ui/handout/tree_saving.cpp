// Saves the tree diff that the window has on show.

#include "compiler/system/files.h"
#include "ui/handout/tree_svg.h"
#include "ui/tree/trees.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

Command save_trees_to(const std::string& path) {
  return [path](Model& model) {
    const std::shared_ptr<const DrawnTrees> drawn = model.get<Trees>().drawn();
    if (!drawn) {
      return model.tell(Severity::warning, "Nothing was saved: the two trees are the same");
    }
    if (model.get<Files>().may_write(path)) {
      const handout::TitledTrees trees{picture_title(drawn->diff(), drawn->rewrite, drawn->picture),
                                       drawn->picture};
      model.tell(
          write_text(path, handout::tree_svg_file(drawn->compared.request.name, {&trees, 1})),
          "Saved " + file_name(path));
    }
  };
}

void ask_where_to_save_trees(Model& model) {
  if (!model.get<Trees>().has_two_trees()) {
    return model.tell(Severity::warning,
                      "This step has no tree diff: go to a pass that changes something");
  }
  model.show(tree_pane);
  model.apply(
      ask_to_save("Save the tree diff", ".svg", save_trees_to, model.get<Steps>().current().name));
}

}  // namespace

void add_tree_saving(Registry& registry) {
  registry.add_actions(Menu::in_tree, 10,
                       {always(save_tree_action.name, shifted(ctrl('T')),
                               [](Model& model) { ask_where_to_save_trees(model); })});
}

}  // namespace shadestep::ui
