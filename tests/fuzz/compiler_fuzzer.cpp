// A libFuzzer target for the front end, the passes and the SPIR-V writer. It stops on a crash, on a
// sanitizer's report, and on any broken promise in tests/support/invariants.h.

#include <cstdint>
#include <string>

#include "tests/fuzz/promise.h"
#include "tests/support/invariants.h"
#include "tests/support/random_shaders.h"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// Changing bytes seldom gets past the parser, so most inputs are changed by tokens.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned int seed) {
  using namespace shadestep::test;
  if (seed % 4 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  char* const bytes = reinterpret_cast<char*>(data);
  const std::string text =
      seed % 256 == 1 ? generate_shader(seed) : mutate_shader({bytes, size}, seed);
  return text.copy(bytes, max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto target = static_cast<shadestep::Target>(size % 4);
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::string fault = shadestep::test::examine(text, target).fault;
  shadestep::test::stop_at(fault.empty() ? "" : fmt::format("on {}, {}", spelling(target), fault));
  return 0;
}
