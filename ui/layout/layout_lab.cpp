#include "ui/layout/layout_lab.h"

namespace shadestep::ui {

LayoutLab::LayoutLab(Model& model)
    : Feature(model),
      worker_(
          [](const Request& request, const auto& progress) {
            progress.publish({request, std::make_shared<Outcome<Host>>(read_host({request.text}))});
          },
          model.wake()) {}

bool LayoutLab::update() {
  const std::string& text = choices.host;
  const Read before = host_;
  if (text.empty()) {
    worker_.forget();
  }
  if (text.empty() || worker_.ask({text})) {
    host_.reset();
  }
  if (const auto result = worker_.take(); result && result->first.text == text) {
    host_ = result->second;
  }
  return host_ != before;
}

}  // namespace shadestep::ui
