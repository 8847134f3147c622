// A worker's task that is stuck in a library gives way.

#include "ui/model/worker.h"

#include <doctest/doctest.h>

#include <future>

namespace shadestep::ui {
namespace {

struct LibraryRequest {
  static constexpr bool outdates_older = true;

  bool endless = false;

  bool operator==(const LibraryRequest&) const = default;
};

TEST_CASE("a newer request, or the worker's end, stops a library that would never return") {
  std::promise<void> stuck;
  std::promise<system::Ending> answered;
  const auto task = [&](const LibraryRequest& request, const Progress<int>& /*progress*/) {
    if (request.endless) {
      stuck.set_value();
    }
    const auto library = [&] {
      for (std::atomic<bool> spinning = request.endless; spinning;) {
      }
      return std::string();
    };
    answered.set_value(system::run_isolated(library, {.seconds = 600, .bytes = 1U << 30U}).ending);
  };
  Worker<LibraryRequest, int> worker(task, [] {});
  worker.ask({.endless = true});
  stuck.get_future().wait();
  SUBCASE("a newer request") {
    worker.ask({.endless = false});
    CHECK(answered.get_future().get() == system::Ending::returned);
  }
  SUBCASE("the end") { CHECK(worker.busy()); }
}

}  // namespace
}  // namespace shadestep::ui
