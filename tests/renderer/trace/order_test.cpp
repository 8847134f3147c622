// A GPU runs the fragments of a pixel in any order. What the instruments report must not show it.

#include <fmt/core.h>

#include "renderer/hazards/stage_search.h"
#include "renderer/trace/recorder.h"
#include "renderer/trace/survey.h"
#include "tests/renderer/scene/pipeline.h"

namespace shadestep::test {
namespace {

// Five layers cover every pixel, in the order of `layer`, a function of the instance `n`. The two
// nearest have one depth.
Pipeline layers_in_order(std::string_view layer) {
  return Pipeline(fmt::format(R"(
    struct Corner {{ @builtin(position) at: vec4f, @location(0) @interpolate(flat) layer: u32 }}
    @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) n: u32) -> Corner {{
      let layer = {};
      return Corner(vec4(f32(i & 1) * 4 - 1, f32(i & 2) * 2 - 1, f32(max(layer, 1)) / 8, 1), layer);
    }}
    @fragment fn fs(corner: Corner) -> @location(0) vec4f {{
      var sum = f32(corner.layer + 10);
      for (var i = 0u; i <= corner.layer; i++) {{ sum += 100; }}
      return vec4(sum, f32(7 / u32(corner.at.x + corner.at.y < 9)), 0, 1);
    }})",
                              layer),
                  "draw.call = { vertices = 3, instances = 5 }");
}

TEST_CASE("maps, hazards and the list of fragments do not depend on the order of drawing") {
  for (const char* order : {"n", "4 - n", "n * 3 % 5"}) {
    CAPTURE(order);
    const Pipeline pipeline = layers_in_order(order);
    const trace::DebugTarget target{shared_runner(), pipeline.plan, pipeline.inputs,
                                    Stage::fragment};
    const Node addition =
        For{pipeline.plan.chosen().interface.entry.body().child(1)}.body().child(0);
    const trace::ValueMap map = value_of(trace::map_node(target, addition));
    CHECK(texel_at(map.visits, 31, 31)[0] == 1 + 2 + 3 + 4 + 5);
    CHECK(texel_at(map.values, 31, 31)[0] == 110);

    const hazards::Hazard hazard = value_of(hazards::find_hazards(target)).found.at(0);
    CHECK(hazard.count == 5 * (32 * 32 - 36));
    CHECK(hazard.first.invocation(Stage::fragment) == trace::Invocation{8, 0, 0});
    CHECK(std::bit_cast<float>(hazard.first.here[2]) == 0.125F);

    const trace::Trace traced =
        value_of(value_of(trace::Recorder::make(target)).record(target, {1, 1, 0}));
    std::vector<float> sums;
    sums.reserve(traced.recordings.size());
    for (const trace::EventLog& log : traced.recordings) {
      sums.push_back(std::bit_cast<float>(log.words(log.events().size() - 1)[0]));
    }
    CHECK(sums.at(traced.seen.value()) == texel_at(pipeline.run().outputs[0].texture, 1, 1)[0]);
    REQUIRE(sums.size() == 5);
    std::sort(sums.begin(), sums.begin() + 2);
    CHECK(sums == std::vector<float>{110, 211, 312, 413, 514});
  }
}

}  // namespace
}  // namespace shadestep::test
