#include "ui/layout/host_reader.h"

namespace shadestep::ui {

HostReader::HostReader(const std::function<void()>& wake)
    : worker_(
          [](const Request& request, const auto& progress) {
            progress.publish({request, std::make_shared<Outcome<Host>>(read_host({request.text}))});
          },
          wake) {}

bool HostReader::update(const std::string& text) {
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
