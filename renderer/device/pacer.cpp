#include "renderer/device/pacer.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <utility>

#include "compiler/guards/guards.h"
#include "renderer/device/rendering.h"
#include "renderer/device/transfers.h"
#include "renderer/device/workgroup_count.h"
#include "renderer/job/draw_changes.h"

namespace shadestep::vulkan {
namespace {

constexpr uint64_t least_allowance = 1024;
constexpr uint64_t allowance_growth = 16;
// The first piece of a call is this many doublings short of the largest.
constexpr uint32_t doublings = 4;

// A few tenths of a second, where an iteration has a hundred instructions. On a CPU nothing is
// reset, and pieces serve only to stop early.
uint64_t work_in_a_submission(const DeviceInfo& device) {
  return uint64_t{1} << (device.kind == "discrete GPU" ? 33U : device.kind == "CPU" ? 28U : 30U);
}

uint64_t product(uint64_t a, uint64_t b) {
  constexpr uint64_t ceiling = UINT64_MAX / 4;
  return b != 0 && a > ceiling / b ? ceiling : a * b;
}

bool has_loops(const JobCall& call) {
  const auto* draw = std::get_if<Draw>(&call);
  const auto* dispatch = std::get_if<Dispatch>(&call);
  return draw != nullptr ? draw->vertex.loops || draw->fragment.loops
                         : dispatch != nullptr && dispatch->compute.loops;
}

Area area_of(const Draw& draw, const Resources& resources) {
  const Texture target = target_shape(draw, resources);
  return draw.scissor.value_or(Area{0, 0, target.width, target.height});
}

Draw without_vertices(Draw draw) {
  draw.vertex_count = 0;
  return draw;
}

// Its primitives are counted from where a draw starts, if it reads `primitive_index`.
bool counts_primitives(const Pipeline& pipeline) {
  return std::ranges::count(pipeline.binaries.back().features, "geometryShader") != 0;
}

bool reads_first_instance(const Pipeline& pipeline) {
  return std::ranges::count(pipeline.binaries.front().features, "shaderDrawParameters") != 0;
}

}  // namespace

Pacer::Pacer(CommandRecorder& recorder, const Job& job, Allowances& allowances,
             std::optional<Cell> traced, bool traced_alone)
    : recorder_(recorder),
      allowances_(allowances),
      traced_(traced),
      traced_alone_(traced_alone),
      most_work_(work_in_a_submission(recorder.gpu().info)),
      looping_calls_(static_cast<uint64_t>(std::ranges::count_if(job.calls, has_loops))) {}

Pacer::PacedStage Pacer::pace(const StageCode& code, std::span<const JobBinding> bindings,
                              const Resources& resources, uint64_t invocations) {
  const auto status = code.loops
                          ? std::ranges::find(bindings, code.loops->status, &JobBinding::point)
                          : bindings.end();
  if (status == bindings.end() || (code.loops->hurries && recorder_.gpu().info.kind == "CPU")) {
    return {code};
  }
  const auto needed = allowances_.find(code.spirv.data());
  const uint64_t allowance =
      std::max(most_work_ / looping_calls_ / std::max<uint64_t>(invocations, 1),
               needed != allowances_.end() ? needed->second : least_allowance);
  const SharedBuffer& buffer = resources.buffers[status->resource];
  if (!code.loops->can_be_tried || allowance >= code.loops->budget) {
    return {code, buffer, std::max(code.loops->budget, 1U)};
  }
  vkCmdFillBuffer(recorder_.next(), buffer->handle(), offsetof(GuardStatus, allowance),
                  sizeof(GuardStatus::allowance), static_cast<uint32_t>(allowance));
  return {code, buffer, allowance, true};
}

uint64_t Pacer::cells_in_piece(const PacedStage& stage, uint64_t invocations_each,
                               uint32_t piece) const {
  const uint64_t most = most_work_ / stage.iterations / std::max<uint64_t>(invocations_each, 1);
  return most >> (doublings - std::min(piece, doublings));
}

// For a whole call that is about to be recorded.
void Pacer::make_room(uint64_t work, std::span<const PacedStage> stages) {
  if (recorded_work_ > 0 && recorded_work_ + work > most_work_) {
    submit();
  }
  recorded_work_ += work;
  std::ranges::copy_if(stages, std::back_inserter(recorded_trials_), &PacedStage::is_on_trial);
}

// Says whether one of those stages has had a loop stopped, and so should run no further.
bool Pacer::submit_and_ask(std::span<const PacedStage> stages) {
  std::vector<PacedStage> watched = std::exchange(recorded_trials_, {});
  std::ranges::copy_if(stages, std::back_inserter(watched),
                       [](const PacedStage& stage) { return stage.status != nullptr; });
  std::vector<SharedBuffer> statuses;
  statuses.reserve(watched.size());
  for (const PacedStage& stage : watched) {
    statuses.push_back(read_back(recorder_, *stage.status, 0, sizeof(GuardStatus)));
  }
  recorder_.submit();
  recorded_work_ = 0;
  bool is_void = false;
  bool is_stopped = false;
  for (size_t i = 0; i < watched.size(); ++i) {
    GuardStatus status;
    std::memcpy(&status, statuses[i]->bytes().data(), sizeof status);
    const PacedStage& stage = watched[i];
    if (status.exhausted_loop != 0 && stage.is_on_trial) {
      allowances_[stage.code.spirv.data()] = stage.iterations * allowance_growth;
      is_void = true;
    }
    is_stopped |= status.exhausted_loop != 0 && !stage.code.loops->hurries;
  }
  if (is_void) {
    throw Retry{};
  }
  return is_stopped;
}

void Pacer::dispatch(const Dispatch& dispatch, const Resources& resources) {
  const Cell size = recorder_.pipelines().get(dispatch)->binaries.front().workgroup_size;
  const Cell traced = traced_.value_or(Cell{});
  const Cell group{traced[0] / size[0], traced[1] / size[1], traced[2] / size[2]};
  Dispatch part = dispatch;
  part.workgroups = traced_alone_ ? Cell{1, 1, 1} : dispatch.workgroups;
  const uint64_t invocations = product(cell_count(part.workgroups), cell_count(size));
  const std::array stages{pace(dispatch.compute, dispatch.bindings, resources, invocations)};
  if (const uint64_t work = product(invocations, stages[0].iterations);
      work <= most_work_ || traced_alone_) {
    make_room(work, stages);
    recorder_.dispatch(part, resources, traced_alone_ ? group : Cell{});
    return;
  }
  make_room(most_work_, {});
  part.compute.spirv = with_workgroup_count(dispatch.compute.spirv, dispatch.workgroups);
  const auto run = [&](const GridBox& piece) {
    part.workgroups = piece.count;
    recorder_.dispatch(part, resources, piece.first);
    if (part.compute.spirv.data() != dispatch.compute.spirv.data()) {
      recorder_.pipelines().forget(part.compute.spirv);
    }
    return submit_and_ask(stages);
  };
  GridWalk walk(dispatch.workgroups);
  bool is_stopped = false;
  for (uint32_t piece = 0; !walk.done() && !is_stopped; ++piece) {
    is_stopped = run(walk.next(cells_in_piece(stages[0], cell_count(size), piece)));
  }
  if (traced_ && walk.is_ahead(group)) {
    run({group});
  }
}

void Pacer::draw(const Draw& draw, const Resources& resources, std::optional<uint32_t> query) {
  if (!can_rasterise(draw, resources)) {
    recorder_.draw(draw, resources, query);
    return;
  }
  const Area area = area_of(draw, resources);
  const uint64_t vertices = uint64_t{draw.vertex_count} * draw.instance_count;
  const uint64_t pixels = uint64_t{area.width} * area.height;
  const std::array stages{pace(draw.vertex, draw.bindings, resources, vertices),
                          pace(draw.fragment, draw.bindings, resources, pixels)};
  const uint64_t work =
      std::max(product(vertices, stages[0].iterations), product(pixels, stages[1].iterations));
  if (work <= most_work_) {
    make_room(work, stages);
    recorder_.draw(draw, resources, query);
    return;
  }
  make_room(most_work_, {});
  recorder_.draw(without_vertices(without_resolves(draw)), resources);
  draw_in_pieces(without_clears(without_resolves(draw)), resources, query, stages);
  recorder_.draw(without_vertices(without_clears(draw)), resources);
}

// Each piece of the geometry is drawn over all of the area before the next, so every pixel gets its
// fragments in their order.
void Pacer::draw_in_pieces(const Draw& draw, const Resources& resources,
                           std::optional<uint32_t> query, std::span<const PacedStage, 2> stages) {
  const std::shared_ptr<const Pipeline> pipeline = recorder_.pipelines().get(draw, resources);
  const PrimitiveGrid primitives(draw, counts_primitives(*pipeline));
  const QuadGrid quads(area_of(draw, resources));
  const auto fits = [&](const PacedStage& stage, uint64_t invocations) {
    return product(invocations, stage.iterations) <= most_work_;
  };
  const bool whole_geometry = fits(stages[0], uint64_t{draw.vertex_count} * draw.instance_count) ||
                              reads_first_instance(*pipeline);
  // The lavapipe that cuts loops also lets samples through from beside a scissor.
  const bool has_seams =
      recorder_.gpu().info.loop_limit && target_shape(draw, resources).samples > 1;
  const bool whole_area = fits(stages[1], cell_count(quads.size) * 4) || has_seams;
  // There is no telling which piece has the vertex that is traced.
  const auto stoppable = traced_ && !stages[0].is_on_trial ? stages.last(1) : stages.last(2);
  bool is_stopped = false;
  uint32_t pieces = 0;
  for (GridWalk geometry(primitives.size); !geometry.done() && (!is_stopped || traced_);) {
    Draw part = draw;
    primitives.narrow(
        part, geometry.next(whole_geometry
                                ? UINT64_MAX
                                : cells_in_piece(stages[0], primitives.vertices_each, pieces)));
    bool is_first = true;
    const auto run = [&](const GridBox& piece) {
      part.scissor = quads.area_of(piece);
      recorder_.draw(part, resources, query);
      is_stopped = submit_and_ask(stoppable);
      ++pieces;
      if (query) {
        add_statistics(*query, std::exchange(is_first, false));
      }
    };
    GridWalk area(quads.size);
    while (!area.done() && !is_stopped) {
      run(area.next(whole_area ? UINT64_MAX : cells_in_piece(stages[1], 4, pieces)));
    }
    if (const Cell quad = traced_ ? quads.cell_of((*traced_)[0], (*traced_)[1]) : Cell{};
        traced_ && area.is_ahead(quad)) {
      run({quad});
    }
  }
}

void Pacer::add_statistics(uint32_t query, bool has_new_primitives) {
  const DrawStatistics more = recorder_.queries().read(query);
  recorder_.queries().reset_one(recorder_.next(), query);
  const auto add = [](std::optional<uint64_t>& sum, std::optional<uint64_t> count) {
    sum = count ? std::optional(sum.value_or(0) + *count) : std::nullopt;
  };
  DrawStatistics& sum = of_pieces_[query];
  if (has_new_primitives) {
    add(sum.primitives, more.primitives);
    add(sum.unclipped_primitives, more.unclipped_primitives);
  }
  add(sum.fragments, more.fragments);
  sum.samples_passed += more.samples_passed;
}

DrawStatistics Pacer::statistics(uint32_t query) const {
  const auto found = of_pieces_.find(query);
  return found != of_pieces_.end() ? found->second : recorder_.queries().read(query);
}

}  // namespace shadestep::vulkan
