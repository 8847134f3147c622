// A second opinion on layouts: the offsets and strides that a SPIR-V binary declares.

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/source/failure.h"
#include "compiler/target/options.h"

namespace shadestep::test {

struct ReflectedMember {
  // From the block down: `lights[0].color`. A buffer that is no struct is the member `inner`.
  std::string path;
  uint32_t offset = 0;         // From the start of the buffer.
  uint32_t array_stride = 0;   // 0 unless it is an array.
  uint32_t matrix_stride = 0;  // 0 unless it is a matrix, or an array of them.
};

struct ReflectedBuffer {
  std::optional<BindingPoint> point;     // Empty for the push-constant block.
  std::vector<ReflectedMember> members;  // At every depth, parents first.
};

// Where SPIRV-Cross finds the members of each buffer.
Outcome<std::vector<ReflectedBuffer>> reflect_buffers(std::span<const uint32_t> words);

}  // namespace shadestep::test
