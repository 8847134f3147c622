#include "compiler/system/isolated.h"

#include <sys/resource.h>

#include <condition_variable>
#include <exception>
#include <mutex>
#include <new>
#include <optional>
#include <system_error>

#include "compiler/system/child.h"
#include "compiler/system/thread.h"

namespace shadestep::system {
namespace {

// A child that is blocked uses no processor time, so the clock has a limit too: this many times
// the allowance.
constexpr double longest_wait = 40;
constexpr std::chrono::milliseconds between_checks(10);

thread_local const Cancellation* thread_cancellation = nullptr;

Allowance used_so_far() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return {.seconds = static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                     static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6,
          .bytes = static_cast<uint64_t>(usage.ru_maxrss) * 1024};
}

Isolated attempt(const std::function<std::string()>& work) {
  try {
    return {Ending::returned, work()};
  } catch (const std::bad_alloc&) {
    return {Ending::out_of_memory};
  } catch (const std::exception& error) {
    return {Ending::crashed, error.what()};
  }
}

// The ending is the message's last byte.
[[noreturn]] void report_and_end(const Channel& parent, Isolated result) {
  result.bytes.push_back(static_cast<char>(result.ending));
  try {
    parent.send({reinterpret_cast<const uint8_t*>(result.bytes.data()), result.bytes.size()});
  } catch (Interruption) {
    end_child();  // Unwinding would wait for the work.
  }
  end_child();
}

// One thread of the child works, and the other watches it.
void supervise(const std::function<std::string()>& work, const Allowance& allowance,
               const Channel& parent) {
  const uint64_t inherited_bytes = used_so_far().bytes;
  std::mutex mutex;
  std::condition_variable finished;
  std::optional<Isolated> result;
  const Thread thread(
      [&] {
        Isolated made = attempt(work);
        const std::lock_guard lock(mutex);
        result = std::move(made);
        finished.notify_one();
      },
      library_stack_bytes);
  std::unique_lock lock(mutex);
  while (!finished.wait_for(lock, between_checks, [&] { return result.has_value(); })) {
    const Allowance used = used_so_far();
    if (parent.has_hung_up()) {
      end_child();
    } else if (used.seconds > allowance.seconds) {
      report_and_end(parent, {Ending::out_of_time});
    } else if (used.bytes > inherited_bytes + allowance.bytes) {
      report_and_end(parent, {Ending::out_of_memory});
    }
  }
  report_and_end(parent, *std::move(result));
}

Isolated await(Child& child, const Allowance& allowance) {
  try {
    const std::vector<uint8_t> message = child.channel().receive(
        {deadline_after(allowance.seconds * longest_wait), thread_cancellation});
    return {static_cast<Ending>(message.back()),
            std::string(reinterpret_cast<const char*>(message.data()), message.size() - 1)};
  } catch (Interruption interruption) {
    if (interruption == Interruption::cancelled) {
      throw;
    }
    return interruption == Interruption::timed_out
               ? Isolated{Ending::out_of_time}
               : Isolated{Ending::crashed, child.cause_of_death()};
  }
}

}  // namespace

Isolated run_isolated(const std::function<std::string()>& work, const Allowance& allowance) {
  try {
    Child child([&](const Channel& parent) {
      try {
        supervise(work, allowance, parent);
      } catch (const std::system_error& error) {
        report_and_end(parent, {Ending::not_started, error.what()});
      }
    });
    return await(child, allowance);
  } catch (const std::system_error& error) {
    return {Ending::not_started, error.what()};
  }
}

CancellationScope::CancellationScope(const Cancellation& cancellation)
    : outer_(std::exchange(thread_cancellation, &cancellation)) {}

CancellationScope::~CancellationScope() { thread_cancellation = outer_; }

const Cancellation* current_cancellation() { return thread_cancellation; }

}  // namespace shadestep::system
