// Reading a finished SPIR-V binary, one instruction at a time.

#pragma once

#include <cstdint>
#include <span>
#include <spirv/unified1/spirv.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep::spirv {

constexpr size_t header_words = 5;
constexpr size_t id_bound_word = 3;  // In the header. Every id is below it.

struct Instruction {
  std::span<const uint32_t> words;

  spv::Op op() const { return static_cast<spv::Op>(words[0] & spv::OpCodeMask); }
  std::span<const uint32_t> operands() const { return words.subspan(1); }
  // The text that starts at this operand.
  std::string_view text_at(size_t operand) const {
    return reinterpret_cast<const char*>(&operands()[operand]);
  }
};

// Stops at the first instruction that is cut short.
inline std::vector<Instruction> instructions_of(std::span<const uint32_t> binary) {
  std::vector<Instruction> found;
  for (size_t at = header_words; at < binary.size(); at += found.back().words.size()) {
    const size_t count = binary[at] >> spv::WordCountShift;
    if (count == 0 || count > binary.size() - at) {
      break;
    }
    found.push_back({binary.subspan(at, count)});
  }
  return found;
}

// For a file, or for the way between processes.
inline std::string bytes_of(std::span<const uint32_t> words) {
  return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

inline std::vector<uint32_t> words_of(std::string_view bytes) {
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  bytes.copy(reinterpret_cast<char*>(words.data()), words.size() * sizeof(uint32_t));
  return words;
}

}  // namespace shadestep::spirv
