// A libFuzzer target for recordings of every version. It mends the checksum at an input's end, or
// nothing would get past that. What is read must be written and read again, or refused in words.

#include <zlib.h>

#include <array>
#include <cstdint>
#include <random>

#include "renderer/recording/early_versions.h"
#include "renderer/recording/recording.h"
#include "tests/fuzz/promise.h"

namespace {

template <typename Sum>
void end_with(std::string& file, Sum sum) {
  file.replace(file.size() - sizeof sum, sizeof sum, reinterpret_cast<const char*>(&sum),
               sizeof sum);
}

}  // namespace

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

// Changing bytes seldom leaves the index valid JSON, so most inputs get another number in it.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size,
                                          unsigned int seed) {
  static constexpr std::array numbers{"0",     "1",          "2",          "3",  "7",    "256",
                                      "65536", "2147483648", "4294967295", "-1", "1e39", "null"};
  std::minstd_rand random(seed);
  std::string file(reinterpret_cast<const char*>(data), size);
  const size_t index = file.find("3\n{");
  const size_t index_end = file.find('\n', index + 2);
  if (index == std::string::npos || index_end == std::string::npos || random() % 4 == 0) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  constexpr const char* digits = "0123456789";
  const size_t at = file.find_first_of(digits, index + 2 + random() % (index_end - index));
  if (at < index_end) {
    file.replace(at, file.find_first_not_of(digits, at) - at, numbers[random() % numbers.size()]);
  }
  return file.copy(reinterpret_cast<char*>(data), max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace shadestep;
  std::string file(reinterpret_cast<const char*>(data), size);
  const size_t body = file.find('\n') + 1;
  if (body >= 2 && size >= body + sizeof(uint64_t)) {
    if (file[body - 2] == '3') {
      end_with(file, static_cast<uint32_t>(crc32_z(0, data, size - sizeof(uint32_t))));
    } else {
      end_with(file, early_checksum({data + body, size - body - sizeof(uint64_t)}));
    }
  }
  if (const Outcome<Recording> recording = read_recording(file, "input")) {
    scene_of(*recording);
    selected_options(*recording);
    if (const Outcome<std::string> written = write_recording(*recording)) {
      const Outcome<Recording> again = read_recording(*written, "written");
      test::stop_at(again ? "" : again.failure().message());
    }
  }
  return 0;
}
