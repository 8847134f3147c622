#include "renderer/device/shading.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <utility>

#include "renderer/device/interface.h"
#include "renderer/device/rendering.h"
#include "renderer/device/requirements.h"
#include "renderer/device/transfers.h"

namespace shadestep::vulkan {
namespace {

// Zeros make any indirect call do nothing.
constexpr const char* argument_check = R"(
@group(0) @binding(0) var<storage, read_write> given: array<u32, 5>;
struct Limits { a: u32, b: u32, c: u32, d: u32, e: u32, indices: u32, skipped: u32 }
var<immediate> most: Limits;
@compute @workgroup_size(1) fn main() {
  let indices_run_out = most.indices != 0 && given[2] > most.indices - given[0];
  if given[0] > most.a || given[1] > most.b || given[2] > most.c || given[3] > most.d ||
     given[4] > most.e || indices_run_out {
    given = array<u32, 5>();
  }
  given[2] += most.skipped;
})";

struct ArgumentLimits {
  std::array<uint32_t, 5> most{~0U, ~0U, ~0U, ~0U, ~0U};
  uint32_t indices = 0;  // For the sum of the first index and the count.
  uint32_t skipped = 0;  // It is added to the first index.
};

class StandIns {
 public:
  StandIns(CommandRecorder& recorder, Resources& resources)
      : recorder_(recorder),
        resources_(resources),
        buffers_(resources.buffers.size()),
        images_(resources.images.size()) {}

  void replace(std::vector<JobBinding>& bindings) {
    for (JobBinding& binding : bindings) {
      if (is_buffer(binding.kind)) {
        align(binding);
      } else if (is_texture(binding.kind) && binding.kind != BindingKind::sampled_texture &&
                 resources_.images[binding.resource]->format() == TextureFormat::bgra8unorm) {
        swizzle(binding);
      }
    }
  }

  void check(BufferOffset& indirect, uint64_t words, const ArgumentLimits& limits) {
    const SharedBuffer checked = recorder_.new_buffer(sizeof limits.most);
    checked->fill({});
    copy_bytes(recorder_, *resources_.buffers[indirect.buffer], indirect.offset, *checked, 0,
               words * 4);
    Dispatch dispatch{recorder_.own_code(argument_check),
                      {{{0, 0}, BindingKind::writable_buffer, 0}},
                      std::vector<uint8_t>(sizeof limits)};
    std::memcpy(dispatch.immediates.data(), &limits, sizeof limits);
    recorder_.dispatch(dispatch, {.buffers = {checked}});
    indirect = {count_of(resources_.buffers)};
    resources_.buffers.push_back(checked);
  }

  // After the call.
  void give_back() {
    for (const std::function<void()>& copy : copies_back_) {
      copy();
    }
    resources_.buffers.resize(buffers_);
    resources_.images.resize(images_);
  }

 private:
  void align(JobBinding& binding) {
    const char* limit = binding.kind == BindingKind::uniform_buffer
                            ? "minUniformBufferOffsetAlignment"
                            : "minStorageBufferOffsetAlignment";
    const uint64_t offset = binding.offset;
    if (offset == 0 || offset % recorder_.gpu().info.limits.at(limit) == 0) {
      return;
    }
    const SharedBuffer whole = resources_.buffers[binding.resource];
    const SharedBuffer part = recorder_.new_buffer(binding.size.value_or(whole->size() - offset));
    copy_bytes(recorder_, *whole, offset, *part, 0, part->size());
    if (is_writable(binding.kind)) {
      copies_back_.emplace_back([this, whole, part, offset] {
        copy_bytes(recorder_, *part, 0, *whole, offset, part->size());
      });
    }
    binding = {binding.point, binding.kind, count_of(resources_.buffers)};
    resources_.buffers.push_back(part);
  }

  // SPIR-V has no such format, so shaders declare rgba8unorm.
  void swizzle(JobBinding& binding) {
    const SharedImage whole = resources_.images[binding.resource];
    const TextureView view = bound_view(binding, whole->shape());
    Texture shape = shape_in_view(whole->shape(), view);
    shape.format = TextureFormat::rgba8unorm;
    const SharedImage part = recorder_.new_image(shape);
    convert(recorder_, *whole, view, *part, {});
    if (is_writable(binding.kind)) {
      copies_back_.emplace_back(
          [this, whole, part, view] { convert(recorder_, *part, {}, *whole, view); });
    }
    binding = {binding.point, binding.kind, count_of(resources_.images)};
    resources_.images.push_back(part);
  }

  CommandRecorder& recorder_;
  Resources& resources_;
  size_t buffers_;
  size_t images_;
  std::vector<std::function<void()>> copies_back_;
};

ArgumentLimits dispatch_limits(const Gpu& gpu) {
  const auto most = [&](const char* limit) {
    return static_cast<uint32_t>(gpu.info.limits.at(limit));
  };
  return {{most("maxComputeWorkGroupCount[0]"), most("maxComputeWorkGroupCount[1]"),
           most("maxComputeWorkGroupCount[2]")}};
}

// This also moves the indices' offset into the arguments, since lavapipe 22 would ignore it.
ArgumentLimits draw_limits(const Gpu& gpu, Draw& draw, const Resources& resources) {
  ArgumentLimits limits;
  limits.most[draw.indices ? 4 : 3] = gpu.has("drawIndirectFirstInstance") ? ~0U : 0;
  if (std::optional<IndexBuffer>& indices = draw.indices) {
    const uint64_t bytes = resources.buffers[indices->buffer]->size() - indices->offset;
    limits.most[0] = limits.indices =
        static_cast<uint32_t>(std::min<uint64_t>(bytes / index_bytes(indices->format), ~0U));
    limits.skipped =
        static_cast<uint32_t>(std::exchange(indices->offset, 0) / index_bytes(indices->format));
  }
  return limits;
}

}  // namespace

void record_dispatch(CommandRecorder& recorder, const Dispatch& dispatch, Resources& resources) {
  require_sizes(recorder.gpu(), dispatch, resources);
  Dispatch runnable = dispatch;
  StandIns stand_ins(recorder, resources);
  stand_ins.replace(runnable.bindings);
  if (dispatch.indirect) {
    stand_ins.check(*runnable.indirect, 3, dispatch_limits(recorder.gpu()));
  }
  recorder.dispatch(runnable, resources);
  stand_ins.give_back();
}

void record_draw(CommandRecorder& recorder, const Draw& draw, Resources& resources,
                 std::optional<uint32_t> query) {
  require_sizes(recorder.gpu(), draw, resources);
  Draw runnable = draw;
  StandIns stand_ins(recorder, resources);
  stand_ins.replace(runnable.bindings);
  if (draw.indirect && can_rasterise(draw, resources)) {
    stand_ins.check(*runnable.indirect, draw.indices ? 5 : 4,
                    draw_limits(recorder.gpu(), runnable, resources));
  }
  recorder.draw(runnable, resources, query);
  stand_ins.give_back();
}

}  // namespace shadestep::vulkan
