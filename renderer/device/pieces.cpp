#include "renderer/device/pieces.h"

#include <algorithm>
#include <tuple>

#include "renderer/job/draw_changes.h"

namespace shadestep::vulkan {
namespace {

uint32_t quads_along(uint32_t first, uint32_t pixels) {
  return std::max((first % 2 + pixels + 1) / 2, 1U);
}

}  // namespace

uint64_t cell_count(const Cell& size) { return uint64_t{size[0]} * size[1] * size[2]; }

GridBox GridWalk::next(uint64_t most) {
  GridBox piece{at_};
  size_t axis = 0;
  for (; axis < 2 && at_[axis] == 0 && most >= size_[axis]; ++axis) {
    piece.count[axis] = size_[axis];
    most /= size_[axis];
  }
  piece.count[axis] = static_cast<uint32_t>(std::clamp<uint64_t>(most, 1, size_[axis] - at_[axis]));
  at_[axis] += piece.count[axis];
  for (; axis < 2 && at_[axis] == size_[axis]; ++axis) {
    at_[axis] = 0;
    ++at_[axis + 1];
  }
  return piece;
}

bool GridWalk::is_ahead(const Cell& cell) const {
  return cell[0] < size_[0] && cell[1] < size_[1] && cell[2] < size_[2] &&
         std::tie(cell[2], cell[1], cell[0]) >= std::tie(at_[2], at_[1], at_[0]);
}

PrimitiveGrid::PrimitiveGrid(const Draw& draw, bool whole_instances)
    : vertices_each(vertices_and_step(draw.topology)[0]) {
  const bool is_strip = vertices_and_step(draw.topology)[1] != vertices_each;
  if (whole_instances || is_strip || draw.vertex_count < vertices_each) {
    vertices_each = draw.vertex_count;
  }
  size = {draw.vertex_count / vertices_each, draw.instance_count, 1};
}

void PrimitiveGrid::narrow(Draw& draw, const GridBox& piece) const {
  draw.first_vertex += piece.first[0] * vertices_each;
  draw.vertex_count = piece.count[0] * vertices_each;
  draw.first_instance += piece.first[1];
  draw.instance_count = piece.count[1];
}

QuadGrid::QuadGrid(const Area& area)
    : whole(area), size{quads_along(area.x, area.width), quads_along(area.y, area.height), 1} {}

Area QuadGrid::area_of(const GridBox& piece) const {
  const auto edge = [](uint32_t first, uint32_t pixels, uint32_t quads) {
    return std::clamp((first / 2 + quads) * 2, first, first + pixels);
  };
  const uint32_t x = edge(whole.x, whole.width, piece.first[0]);
  const uint32_t y = edge(whole.y, whole.height, piece.first[1]);
  return {x, y, edge(whole.x, whole.width, piece.first[0] + piece.count[0]) - x,
          edge(whole.y, whole.height, piece.first[1] + piece.count[1]) - y};
}

Cell QuadGrid::cell_of(uint32_t x, uint32_t y) const {
  return {x / 2 - whole.x / 2, y / 2 - whole.y / 2, 0};
}

}  // namespace shadestep::vulkan
