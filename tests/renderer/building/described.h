// A frame from a few lines of WGSL and of TOML, run as one job.

#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "renderer/frame/building.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {

// All of its calls run one shader. The picture is 8 x 8 unless the text says otherwise.
struct Described {
  FrameScene scene;
  std::vector<std::shared_ptr<const Plan>> plans;

  Described(std::string_view wgsl, const std::string& toml)
      : Described(shader_of(wgsl),
                  frame_of(value_of(parse_scene("version = 2\n" + toml, "test.scene.toml")))) {}
  Described(const Shader& shader, FrameScene given) : scene(std::move(given)) {
    scene.shared.size = scene.shared.size == Scene{}.size ? std::array{8U, 8U} : scene.shared.size;
    for (uint32_t i = 0; i < scene.calls->size(); ++i) {
      plans.emplace_back();
      if ((*scene.calls)[i].runs_shader() && !(*scene.calls)[i].off) {
        const Scene own = scene_to_plan(scene, i);
        plans[i] = std::make_shared<const Plan>(value_of(make_plan(
            {shader, {.target = own.target.value_or(Target::vulkan), .entry = own.entry}}, own)));
      }
    }
  }

  Frame frame() const { return value_of(build_frame(scene, plans)); }
  void check_refused(std::string_view words) const {
    check_fails(build_frame(scene, plans), FailureKind::usage, words);
  }

  // Of the frame's first calls.
  static Result run(const Frame& frame, size_t calls = SIZE_MAX) {
    Job job = frame.job;
    job.calls.resize(std::min(calls, job.calls.size()));
    for (size_t i = 0; i < job.calls.size(); ++i) {
      if (const std::shared_ptr<const Plan>& plan = frame.sources[i].plan) {
        add_code(
            job, i, *plan,
            value_of(write_step(*plan, plan->last_pass(), value_of(shared_runner().device()))));
      }
    }
    return run_on_device(job);
  }

  // A named resource after that many frames.
  ResourceContents after(std::string_view name, uint32_t frames = 1) const {
    FrameScene moment = scene;
    Frame last;
    Result result;
    for (; moment.shared.clock.frame < frames; ++moment.shared.clock.frame) {
      Frame next = value_of(build_frame(moment, plans, &last));
      for (const auto& [from, to] : last.lasts ? last.carried : decltype(last.carried)()) {
        if (from.kind == ResourceKind::buffer) {
          next.job.buffers[to.index] = result.buffers[from.index];
        } else {
          next.job.textures[to.index] = result.textures[from.index];
        }
      }
      result = run(next);
      last = std::move(next);
    }
    const std::optional<ResourceId> id = last.find(name);
    REQUIRE_MESSAGE(id, name);
    return id->kind == ResourceKind::buffer ? ResourceContents(result.buffers[id->index])
                                            : result.textures[id->index];
  }
  std::vector<uint32_t> words(std::string_view name, uint32_t frames = 1) const {
    return std::get<Blob>(after(name, frames)).as<uint32_t>();
  }
  Texture texture(std::string_view name = "picture", uint32_t frames = 1) const {
    return std::get<Texture>(after(name, frames));
  }

  Inputs inputs(uint32_t call) const {
    const Frame whole = frame();
    const Result before = run(whole, call);
    std::map<ResourceId, ResourceContents> reaching;
    for (const auto& [id, use] : uses_of(whole.job.calls[call], whole.job)) {
      if (use != Use::replace && id.kind == ResourceKind::buffer) {
        reaching[id] = before.buffers[id.index];
      } else if (use != Use::replace && id.kind == ResourceKind::texture) {
        reaching[id] = before.textures[id.index];
      }
    }
    return value_of(
        inputs_of_call(whole, call, scene_of_call(scene, whole.sources[call].choice), reaching));
  }
  StepRun run_alone(uint32_t call) const {
    const Plan& plan = *plans[frame().sources[call].choice];
    return value_of(run_step(shared_runner(), plan, inputs(call), plan.last_pass(), {}, 60));
  }
};

}  // namespace shadestep::test
