// A libFuzzer target for the readers of WESL, naga_oil, C-style files, toys and host files. An
// input is a project, as tests/support/linked_text.h writes one and with the promises there.

#include <cstdint>

#include "tests/fuzz/promise.h"
#include "tests/support/linked_text.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace shadestep;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  LinkOptions options;
  if (size % 2 == 1) {
    options = {.definitions = {{"A", ""}, {"B", std::nullopt}, {"N", "4"}}, .string = "1"};
  }
  test::stop_at(test::link_fault(text, options));
  return 0;
}
