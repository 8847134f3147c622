#include "ui/editor/first_view.h"

#include <utility>

#include "compiler/link/link.h"
#include "ui/editor/file_tabs.h"
#include "ui/model/window.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

bool FirstView::update() {
  const Steps& steps = model_.get<Steps>();
  const Compiled& compiled = steps.compiled();
  const Scene& scene = model_.get<Files>().scene;
  if (steps.checked() == nullptr || !std::exchange(is_new_, false)) {
    return false;
  }
  if (compiled.text->linked->wgsl && steps.step == "source" && model_.shows(diff_pane)) {
    model_.show(source_pane);
  }
  if (compiled.strings.size() > 1 && scene.string.empty() && !scene.frame) {
    model_.apply(choose_string(compiled.strings.front()));
  }
  return true;
}

}  // namespace shadestep::ui
