// Cuts a draw or a dispatch into pieces that, run in turn, give the same results and the same
// built-in values.

#pragma once

#include <array>
#include <cstdint>

#include "renderer/job/calls.h"

namespace shadestep::vulkan {

using Cell = std::array<uint32_t, 3>;

struct GridBox {
  Cell first{};
  Cell count{1, 1, 1};
};

uint64_t cell_count(const Cell& size);

// Goes through a grid row by row.
class GridWalk {
 public:
  explicit GridWalk(const Cell& size) : size_(size) {}

  bool done() const { return cell_count(size_) == 0 || at_[2] == size_[2]; }
  // As many whole planes, whole rows or cells as fit in `most` cells, and at least one cell.
  GridBox next(uint64_t most);
  bool is_ahead(const Cell& cell) const;

 private:
  Cell size_;
  Cell at_{};
};

// A draw's primitives by its instances, in the order in which they are drawn.
struct PrimitiveGrid {
  // With `whole_instances`, as for a strip, an instance is one cell.
  PrimitiveGrid(const Draw& draw, bool whole_instances);
  void narrow(Draw& draw, const GridBox& piece) const;

  uint32_t vertices_each;
  Cell size;
};

// The quads that a draw can touch. A derivative never reaches from one to another.
struct QuadGrid {
  explicit QuadGrid(const Area& area);
  Area area_of(const GridBox& piece) const;
  Cell cell_of(uint32_t x, uint32_t y) const;

  Area whole;
  Cell size;
};

}  // namespace shadestep::vulkan
