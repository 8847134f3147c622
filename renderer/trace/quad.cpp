#include "renderer/trace/quad.h"

#include <bit>

namespace shadestep::trace {

std::string_view lane_name(const Lane& lane) {
  static constexpr auto names = std::to_array<std::string_view>({"helper", "live", "discarded"});
  return lane.state ? names[static_cast<size_t>(*lane.state)] : "unknown";
}

std::vector<uint32_t> quad_events(const EventLog& recording) {
  std::vector<uint32_t> events;
  for (uint32_t event = 0; event < recording.events().size(); ++event) {
    if (recording.site(event).kind == SiteKind::quad) {
      events.push_back(event);
    }
  }
  return events;
}

Quad quad_at(const EventLog& recording, uint32_t event) {
  const Site& site = recording.site(event);
  const std::span<const uint32_t> words = recording.words(event);
  const size_t width = words.size() / 4;  // The operand's components, then the lane's state.
  const std::span<const uint32_t> own = recording.invocation();
  Quad quad{event, site.expression ? site.node : Node{}};
  for (uint32_t i = 0; i < quad.lanes.size(); ++i) {
    Lane& lane = quad.lanes[i];
    lane.pixel = {(own[0] & ~1U) + i % 2, (own[1] & ~1U) + i / 2};
    const double right = static_cast<double>(lane.pixel[0]) - own[0];
    const double down = static_cast<double>(lane.pixel[1]) - own[1];
    const auto component = [&](size_t index) {
      const auto term = [&](size_t row, double factor) {
        return factor == 0 ? 0 : factor * std::bit_cast<float>(words[row * width + index]);
      };
      return static_cast<float>(term(0, 1) + term(1, right) + term(2, down) +
                                term(3, right * down));
    };
    lane.traced = right == 0 && down == 0;
    Datum value{site.type};
    for (size_t index = 0; index + 1 < width; ++index) {
      value.words.push_back(std::bit_cast<uint32_t>(component(index)));
    }
    if (quad.call && (lane.traced || !value.has_non_finite())) {
      lane.value = std::move(value);
    }
    if (const float state = component(width - 1); state == 0 || state == 1 || state == 2) {
      lane.state = static_cast<LaneState>(static_cast<uint8_t>(state));
    }
  }
  return quad;
}

}  // namespace shadestep::trace
