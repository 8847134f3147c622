#include "compiler/system/thread.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

#include <exception>
#include <system_error>
#include <utility>

namespace shadestep::system {

struct Thread::State {
  std::function<void()> work;
  pthread_t id{};
};

Thread::Thread(std::function<void()> work, size_t stack_bytes)
    : state_(std::make_unique<State>(State{std::move(work)})) {
  const auto start = [](void* state) noexcept -> void* {
    static_cast<State*>(state)->work();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  // A large frame must not step over the guard.
  pthread_attr_setguardsize(&attributes, size_t{1} << 20U);
  const int error = pthread_create(&state_->id, &attributes, start, state_.get());
  pthread_attr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start a thread");
  }
}

Thread::~Thread() { pthread_join(state_->id, nullptr); }

void run_on_deep_stack(const std::function<void()>& work) {
  std::exception_ptr thrown;
  {
    const Thread thread([&] {
      try {
        work();
      } catch (...) {
        thrown = std::current_exception();
      }
    });
  }
  if (thrown) {
    std::rethrow_exception(thrown);
  }
}

void lower_thread_priority(int niceness) {
  setpriority(PRIO_PROCESS, static_cast<id_t>(gettid()),
              getpriority(PRIO_PROCESS, static_cast<id_t>(getpid())) + niceness);
}

}  // namespace shadestep::system
