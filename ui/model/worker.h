// A thread that only ever works on the newest request, and leaves its newest result to be taken.
//
// A task that is told to stop in a library, such as SPIRV-Cross, ends there by an exception and
// publishes nothing more. A newer request alone does that only if its type has the member
// `outdates_older`: a picture that is being dragged must still get finished now and then.

#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <utility>

#include "compiler/system/isolated.h"
#include "compiler/system/thread.h"

namespace shadestep::ui {

// What a task can do while it runs.
template <typename Result>
struct Progress {
  // It may publish several times, each result in place of the one before.
  std::function<void(Result)> publish;
  // Whether a newer request is waiting, so that it should stop.
  std::function<bool()> superseded;
};

template <typename Request, typename Result>
class Worker {
 public:
  using Task = std::function<void(const Request&, const Progress<Result>&)>;

  // `notify` is called on the worker's thread whenever there is news.
  Worker(Task task, std::function<void()> notify)
      : task_(std::move(task)), notify_(std::move(notify)), thread_([this] { serve(); }) {}
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() { stop(); }

  // Does nothing if this is what was asked for last. Says whether it was new.
  bool ask(const Request& request) {
    if (asked_ == request) {
      return false;
    }
    asked_ = request;
    const std::lock_guard lock(mutex_);
    waiting_ = request;
    if constexpr (requires { Request::outdates_older; }) {
      libraries_.request();
    }
    changed_.notify_one();
    return true;
  }

  std::optional<Result> take() {
    const std::lock_guard lock(mutex_);
    return std::exchange(result_, std::nullopt);
  }

  // Whether there is work to do, or a result to take.
  bool busy() const {
    const std::lock_guard lock(mutex_);
    return waiting_ || working_ || result_;
  }

  // Whether it is still at an older request while a newer one waits.
  bool behind() const {
    const std::lock_guard lock(mutex_);
    return waiting_ && working_;
  }

  // Calls `interrupt` if it is behind. The newer request does not start meanwhile.
  void if_behind(const std::function<void()>& interrupt) const {
    const std::lock_guard lock(mutex_);
    if (waiting_ && working_) {
      libraries_.request();
      interrupt();
    }
  }

  // Tells the task that is running to stop, as a newer request would.
  void cancel() {
    const std::lock_guard lock(mutex_);
    cancelled_ = working_;
    libraries_.request();
  }

  // The next request is new, whatever it is.
  void forget() { asked_.reset(); }

  // Tells the task to stop, and starts no other.
  void stop() {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    waiting_.reset();
    libraries_.request();
    changed_.notify_one();
  }

 private:
  std::optional<Request> next() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return waiting_ || stopping_; });
    working_ = !stopping_;
    cancelled_ = false;
    libraries_.reset();
    return std::exchange(waiting_, std::nullopt);
  }

  void publish(Result result) {
    {
      const std::lock_guard lock(mutex_);
      result_ = std::move(result);
    }
    notify_();
  }

  void run_task(const Request& request, const Progress<Result>& progress) {
    try {
      task_(request, progress);
    } catch (system::Interruption) {
      return;
    }
  }

  void serve() {
    const Progress<Result> progress{[this](Result result) { publish(std::move(result)); },
                                    [this] {
                                      const std::lock_guard lock(mutex_);
                                      return waiting_ || stopping_ || cancelled_;
                                    }};
    const system::CancellationScope scope(libraries_);
    while (const std::optional<Request> request = next()) {
      run_task(*request, progress);
      working_ = false;
      notify_();
    }
  }

  Task task_;
  std::function<void()> notify_;
  std::optional<Request> asked_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Request> waiting_;
  std::optional<Result> result_;
  std::atomic<bool> working_ = false;
  bool cancelled_ = false;
  bool stopping_ = false;
  system::Cancellation libraries_;
  system::Thread thread_;
};

}  // namespace shadestep::ui
