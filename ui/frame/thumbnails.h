// A small picture of what each call wrote. Only the rows in view get one, after the preview has its
// picture, and never while the frame plays.

#pragma once

#include <map>

#include "ui/frame/calls.h"

namespace shadestep::ui {

class Thumbnails final : public Feature {
 public:
  explicit Thumbnails(Model& model);

  bool update() override;
  bool busy() const override { return worker_.busy(); }
  void shader_opened() override { pictures_.clear(); }
  void shut_down() override { worker_.stop(); }

  // None until it is made, or if the call writes no texture.
  std::shared_ptr<const Picture> of(CallRun run) const;

  // The first row in view, and the one after the last. The pane sets them.
  std::pair<size_t, size_t> rows_in_view;

 private:
  using Key = std::pair<std::string, uint32_t>;  // ListedCall::key, and the run.
  using Pictures = std::map<Key, std::shared_ptr<const Picture>>;
  struct Request {
    Setup setup;
    size_t step = 0;
    std::vector<std::pair<Key, uint32_t>> calls;
    uint64_t opening = 0;

    bool operator==(const Request&) const = default;
  };
  struct Made {
    uint64_t opening = 0;
    Pictures pictures;
  };

  static Pictures make(Project& project, const Request& request);
  Key key_of(CallRun run) const { return {calls_.listed()[run.choice].key, run.repeat}; }
  Request wanted() const;

  Preview& preview_ = model_.get<Preview>();
  Calls& calls_ = model_.get<Calls>();
  Pictures pictures_;
  Worker<Request, Made> worker_;
};

}  // namespace shadestep::ui
