// Reads the text that is pasted as the host, on a worker.

#pragma once

#include <functional>
#include <memory>
#include <string>

#include "compiler/host/read_host.h"
#include "ui/model/worker.h"

namespace shadestep::ui {

class HostReader {
 public:
  using Read = std::shared_ptr<const Outcome<Host>>;

  // `wake` is called from other threads when `update` has something to do.
  explicit HostReader(const std::function<void()>& wake);

  // Says whether `host` changed.
  bool update(const std::string& text);
  bool busy() const { return worker_.busy(); }
  // Null until the present text has been read, and while there is none.
  const Read& host() const { return host_; }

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
