// The layout lab's choices, and the text that is pasted as the host, which is read on a worker.

#pragma once

#include "compiler/host/read_host.h"
#include "ui/layout/layout_choices.h"
#include "ui/model/model.h"
#include "ui/model/worker.h"

namespace shadestep::ui {

constexpr PaneId layout_pane{Dock::side, "Layout"};
constexpr PaneId layout_lab_pane{Dock::code, "Layout lab"};

class LayoutLab final : public Feature {
 public:
  using Read = std::shared_ptr<const Outcome<Host>>;

  explicit LayoutLab(Model& model);

  bool update() override;
  bool busy() const override { return worker_.busy(); }
  // Null until the present text has been read, and while there is none.
  const Read& host() const { return host_; }

  LayoutChoices choices;

 private:
  struct Request {
    static constexpr bool outdates_older = true;
    std::string text;

    bool operator==(const Request&) const = default;
  };

  Read host_;
  Worker<Request, std::pair<Request, Read>> worker_;
};

}  // namespace shadestep::ui
