// A lone shader as a frame, and the simulation that it is offered.

#include <doctest/doctest.h>

#include "renderer/frame/offers.h"
#include "tests/renderer/building/described.h"

namespace shadestep::test {
namespace {

constexpr std::string_view flock = R"(
struct Bird { pos: vec2f, vel: vec2f }
@group(0) @binding(0) var<storage> a: array<Bird>;
@group(0) @binding(1) var<storage, read_write> b: array<Bird>;
@compute @workgroup_size(64) fn fly(@builtin(global_invocation_id) id: vec3u) {
  b[id.x] = Bird(a[id.x].pos + a[id.x].vel, a[id.x].vel);
}
@vertex fn vs(@location(0) a_pos: vec2f, @location(1) a_particlePos: vec2f)
    -> @builtin(position) vec4f {
  return vec4f(a_pos + a_particlePos, 0, 1);
}
@fragment fn fs() -> @location(0) vec4f { return vec4f(1); }
)";

TEST_CASE("a simulation that could feed a draw is offered, from either end") {
  for (const std::string entry : {"fs", "fly"}) {
    const Pipeline still(flock, "entry = '" + entry + "'");
    const std::optional<SimulationOffer> offer = offer_simulation(still.plan, still.inputs.scene);
    REQUIRE(offer);
    CHECK(offer->sentence ==
          "Run 'fly' each frame, swapping 'a' and 'b', and draw what it writes.");
    CHECK(offer->scene.feeds == ByName<std::string>{{"a", "b"}, {"a_particlePos", "b[].pos"}});

    const Pipeline moving(flock, offer->scene);
    CHECK_FALSE(offer_simulation(moving.plan, offer->scene));
    const Frame frame = frame_of_shader(std::make_shared<const Plan>(moving.plan),
                                        std::make_shared<const Inputs>(moving.inputs));
    const ResourceId a = *frame.find("a");
    const ResourceId b = *frame.find("b");
    CHECK(frame.lasts);
    CHECK(frame.carried == std::vector{std::pair{b, a}, std::pair{b, b}});
    CHECK(frame.sources[0].label + frame.sources[1].label == "flyfs");
    CHECK(frame.job.draw()->vertex_buffers[1].buffer == b.index);
    CHECK(frame.texture_names[*frame.picture] == "color0");
    CHECK(frame.type_of(b) == moving.inputs.buffers[1].type);
  }
}

TEST_CASE("two buffers of one type are a pair only if they look like a state") {
  const auto offered = [](const std::string& from, const std::string& to) {
    const Pipeline lone("@group(0) @binding(0) var<storage> " + from + ": array<u32>;" +
                        "@group(0) @binding(1) var<storage, read_write> " + to + ": array<u32>;" +
                        "@compute @workgroup_size(1) fn main() { " + to + "[0] = " + from +
                        "[0]; }");
    const std::optional<SimulationOffer> offer = offer_simulation(lone.plan, lone.inputs.scene);
    return offer ? offer->sentence : "";
  };
  CHECK(offered("current", "next") == "Run 'main' each frame, swapping 'current' and 'next'.");
  CHECK(offered("input", "output").empty());
}

}  // namespace
}  // namespace shadestep::test
