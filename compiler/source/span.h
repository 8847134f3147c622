// A place in a text, as tokens, nodes and diagnostics hold it. Source turns it into file and line.

#pragma once

#include <cstdint>

namespace shadestep {

// A half-open range of bytes in a text.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin == end; }
  uint32_t size() const { return end - begin; }
  bool contains(uint32_t offset) const { return begin <= offset && offset < end; }
  bool operator==(const Span&) const = default;
};

}  // namespace shadestep
