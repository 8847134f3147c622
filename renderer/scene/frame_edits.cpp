#include "renderer/scene/frame_edits.h"

#include <algorithm>
#include <utility>

namespace shadestep {
namespace {

using Calls = std::vector<CallChoice>;

// `change` gets the calls, and the index of the selected one to keep true.
Scene with_calls(const Scene& scene, const auto& change) {
  FrameScene frame = frame_of(scene);
  Calls calls = *frame.calls;
  uint32_t selected = scene.call;
  change(calls, selected);
  const uint32_t runs = calls[selected].repeat;
  frame.calls = share(std::move(calls));
  Scene next = scene_of_call(frame, selected);
  next.repeat = scene.repeat < runs ? scene.repeat : 0;
  return next;
}

Scene with_call(const Scene& scene, uint32_t call, const auto& change) {
  return with_calls(scene, [&](Calls& calls, uint32_t /*selected*/) { change(calls.at(call)); });
}

template <typename T>
void set_or_erase(ByName<T>& table, const std::string& key, std::optional<T> value) {
  if (value) {
    table[key] = *std::move(value);
  } else {
    table.erase(key);
  }
}

void drop_swaps_of(CallChoice& call, const std::string& name) {
  std::erase_if(call.swap, [&](const auto& pair) { return pair[0] == name || pair[1] == name; });
}

// What the compute stage reads back changes places with what it writes, once the frame is over.
void wire_feed(const LoneShader::Feed& feed, bool lasts, CallChoice& compute, CallChoice& draw,
               CallChoice& last) {
  if (feed.is_attribute) {
    draw.scene.attributes[feed.reader] = {feed.writer};
    return;
  }
  if (feed.in_draw) {
    draw.bind[feed.reader] = {feed.writer};
  }
  if (feed.in_compute && lasts) {
    const auto same = std::ranges::find(last.swap, feed.writer, [](auto& pair) { return pair[1]; });
    if (same == last.swap.end()) {
      last.swap.push_back({feed.reader, feed.writer});
    } else {
      compute.bind[feed.reader] = {(*same)[0]};
    }
  }
}

}  // namespace

Scene as_frame(const Scene& lone, const LoneShader& shader) {
  FrameScene frame{.shared = lone};
  Scene& shared = frame.shared;
  shared.entry.clear();
  shared.feeds.clear();
  shared.repeat = 0;

  CallChoice compute{.file = shader.file};
  compute.scene.prepend = std::exchange(shared.prepend, {});
  compute.scene.dialect = std::exchange(shared.dialect, {});
  compute.scene.string = std::exchange(shared.string, {});
  CallChoice draw = compute;
  compute.scene.entry = shader.compute;
  compute.scene.dispatch = std::exchange(shared.dispatch, {});
  draw.scene.entry = shader.draw;
  draw.scene.partners = std::exchange(shared.partners, {});
  draw.scene.partners.compute.reset();
  draw.scene.attributes = std::exchange(shared.attributes, {});
  draw.scene.indices = std::exchange(shared.indices, {});
  draw.scene.index_format = std::exchange(shared.index_format, IndexFormat::uint32);
  draw.scene.draw = std::exchange(shared.draw, {});

  const bool draws = !shader.draw.empty() || shader.compute.empty();
  for (const LoneShader::Feed& feed : shader.feeds) {
    wire_feed(feed, lone.each_frame, compute, draw, draws ? draw : compute);
  }
  Calls calls;
  if (!shader.compute.empty()) {
    calls.push_back(std::move(compute));
  }
  if (draws) {
    calls.push_back(std::move(draw));
  }
  frame.calls = share(std::move(calls));
  const bool chose_compute = !lone.entry.empty() && lone.entry == shader.compute;
  return chose_compute ? scene_of_call(frame, 0) : scene_of_last_call(frame);
}

Scene add_call(const Scene& scene, uint32_t call, CallChoice choice) {
  return with_calls(scene, [&](Calls& calls, uint32_t& selected) {
    selected = choice.runs_shader() ? call : selected + (call <= selected ? 1 : 0);
    calls.insert(calls.begin() + call, std::move(choice));
  });
}

Outcome<Scene> remove_call(const Scene& scene, uint32_t call) {
  FrameScene frame = frame_of(scene);
  Calls calls = *frame.calls;
  calls.erase(calls.begin() + call);
  if (std::ranges::none_of(calls, &CallChoice::runs_shader)) {
    return Failure(FailureKind::usage, "a frame needs a call that runs a shader");
  }
  // The selection stays, or goes to the next call that runs a shader, or else to the last.
  const uint32_t from = scene.call - (call < scene.call ? 1 : 0);
  const auto next =
      std::ranges::find_if(calls.begin() + from, calls.end(), &CallChoice::runs_shader);
  const auto selected = static_cast<uint32_t>(next - calls.begin());
  frame.calls = share(std::move(calls));
  Scene left =
      selected < frame.calls->size() ? scene_of_call(frame, selected) : scene_of_last_call(frame);
  left.repeat = call == scene.call ? 0 : scene.repeat;
  return left;
}

Scene move_call(const Scene& scene, uint32_t call, uint32_t to) {
  return with_calls(scene, [&](Calls& calls, uint32_t& selected) {
    CallChoice moved = std::move(calls.at(call));
    calls.erase(calls.begin() + call);
    calls.insert(calls.begin() + to, std::move(moved));
    const uint32_t without = selected - (call < selected ? 1 : 0);
    selected = selected == call ? to : without + (to <= without ? 1 : 0);
  });
}

Scene replace_call(const Scene& scene, uint32_t call, CallChoice choice) {
  return with_call(scene, call, [&](CallChoice& old) { old = std::move(choice); });
}

Scene switch_call(const Scene& scene, uint32_t call, bool on) {
  return with_call(scene, call, [&](CallChoice& choice) { choice.off = !on; });
}

Scene wire_variable(const Scene& scene, uint32_t call, const std::string& variable,
                    std::optional<Wire> wire) {
  return with_call(scene, call, [&](CallChoice& choice) {
    set_or_erase(choice.bind, variable, std::move(wire));
  });
}

Scene wire_attribute(const Scene& scene, uint32_t call, const std::string& attribute,
                     std::optional<AttributeWire> wire) {
  return with_call(scene, call, [&](CallChoice& choice) {
    set_or_erase(choice.scene.attributes, attribute, std::move(wire));
  });
}

Scene wire_color(const Scene& scene, uint32_t call, uint32_t location,
                 std::optional<TargetWire> wire) {
  return with_call(scene, call, [&](CallChoice& choice) {
    const std::vector<TargetWire> usual{{{"picture"}}};
    std::vector<TargetWire> colors = choice.colors.value_or(usual);
    colors.resize(std::max<size_t>(colors.size(), location + 1));
    colors[location] = std::move(wire).value_or(location == 0 ? usual[0] : TargetWire{});
    while (!colors.empty() && colors.back().resource.empty()) {
      colors.pop_back();
    }
    choice.colors = colors == usual ? std::nullopt : std::optional(std::move(colors));
  });
}

Scene wire_depth(const Scene& scene, uint32_t call, std::optional<TargetWire> wire) {
  return with_call(scene, call, [&](CallChoice& choice) { choice.depth = std::move(wire); });
}

Scene add_swap(const Scene& scene, uint32_t call, const std::string& one,
               const std::string& other) {
  Scene lasting = scene;
  lasting.each_frame = true;
  return with_call(lasting, call, [&](CallChoice& choice) {
    drop_swaps_of(choice, one);
    drop_swaps_of(choice, other);
    choice.swap.push_back({one, other});
  });
}

Scene remove_swap(const Scene& scene, uint32_t call, const std::string& name) {
  return with_call(scene, call, [&](CallChoice& choice) { drop_swaps_of(choice, name); });
}

Scene present(const Scene& scene, const std::string& texture) {
  FrameScene frame = frame_of(scene);
  frame.picture = texture;
  Scene next = scene_of_call(frame, scene.call);
  next.repeat = scene.repeat;
  return next;
}

}  // namespace shadestep
