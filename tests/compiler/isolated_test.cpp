// Whatever a function does in its child process, the caller carries on.

#include "compiler/system/isolated.h"

#include <doctest/doctest.h>

#include <atomic>
#include <cstdlib>
#include <stdexcept>

namespace shadestep::system {
namespace {

constexpr Allowance ample{.seconds = 600, .bytes = uint64_t{1} << 30U};

std::string spin() {
  for (std::atomic<bool> spinning = true; spinning;) {
  }
  return {};
}

// The result is read after the call, so that no compiler turns this into a loop.
uint64_t recurse(uint64_t levels) {
  std::atomic<uint64_t> below = 0;
  if (levels > 0) {
    below = recurse(levels - 1);
  }
  return below + 1;
}

TEST_CASE("an isolated function gives its bytes, and changes nothing here") {
  std::string bytes(3'000'000, '\0');
  const Isolated result = run_isolated([&] { return bytes.append("end"); }, ample);
  CHECK(result.ending == Ending::returned);
  CHECK(bytes.size() == 3'000'000);
  CHECK(result.bytes == bytes + "end");
}

TEST_CASE("an isolated function has a deep stack, and overflowing it is only a crash") {
  CHECK(run_isolated([] { return std::to_string(recurse(500'000)); }, ample).bytes == "500001");
  CHECK(run_isolated([] { return std::to_string(recurse(UINT64_MAX)); }, ample).ending ==
        Ending::crashed);
}

TEST_CASE("an isolated function that aborts or throws is reported with the cause") {
  const Isolated aborted = run_isolated([]() -> std::string { std::abort(); }, ample);
  CHECK(aborted.ending == Ending::crashed);
  CHECK(aborted.bytes == "Aborted");
  const Isolated thrown =
      run_isolated([]() -> std::string { throw std::runtime_error("no room"); }, ample);
  CHECK(thrown.ending == Ending::crashed);
  CHECK(thrown.bytes == "no room");
}

TEST_CASE("an isolated function is stopped when its allowance is used up") {
  CHECK(run_isolated(spin, {.seconds = 0.05, .bytes = ample.bytes}).ending == Ending::out_of_time);
  const auto hoard = [] {
    std::string held(64U << 20U, 'x');
    return held.append(spin());
  };
  CHECK(run_isolated(hoard, {.seconds = ample.seconds, .bytes = 16U << 20U}).ending ==
        Ending::out_of_memory);
}

TEST_CASE("a cancellation ends isolated functions until it is reset") {
  const Cancellation cancellation;
  const CancellationScope scope(cancellation);
  cancellation.request();
  CHECK_THROWS_AS(run_isolated(spin, ample), Interruption);
  cancellation.reset();
  CHECK(run_isolated([] { return std::string("done"); }, ample).bytes == "done");
}

}  // namespace
}  // namespace shadestep::system
