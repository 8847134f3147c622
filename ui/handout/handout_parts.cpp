// The exporter and its action.

#include "ui/handout/exporter.h"
#include "ui/model/registry.h"
#include "ui/model/window.h"

namespace shadestep::ui {

void add_handout(Registry& registry) {
  registry.add_feature<handout::Exporter>();
  const auto ask = [](const Model& model) {
    const bool in_lesson = model.get<lessons::LessonProgress>().lesson() != nullptr;
    return ask_to_save(in_lesson ? "Export the lesson as a page" : "Export every step as a page",
                       ".html", with_path<handout::ExportPage>);
  };
  registry.add_actions(Menu::file, 120, {{"Export a page…", ctrl('E'), ask}});
}

}  // namespace shadestep::ui
