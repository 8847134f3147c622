// Guesses how much to run: the draw call and its topology, and the number of workgroups.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "renderer/inputs/file_contents.h"
#include "renderer/inputs/guesser.h"
#include "renderer/inputs/toy.h"
#include "renderer/scene/limits.h"
#include "renderer/scene/mesh_file.h"

namespace shadestep::guessing {
namespace {

struct Count {
  uint32_t count = 1;
  std::string why;
  Topology topology = Topology::triangle_list;
};

// The shortest array in a buffer that the index picks in.
std::optional<uint32_t> looked_up_length(const Guesser& guesser, const IndexUse& use) {
  std::optional<uint32_t> shortest;
  for (const IndexUse::Lookup& lookup : use.lookups) {
    for (const BufferDraft& buffer : guesser.buffers) {
      if (buffer.input.declaration == lookup.variable) {
        const uint32_t length = lookup.array.is_runtime_array() ? buffer.input.elements.value_or(1)
                                                                : lookup.array.count();
        shortest = std::min(shortest.value_or(length), length);
      }
    }
  }
  return shortest;
}

// The number of elements that feed, or are listed for, the attributes at this rate.
std::optional<uint32_t> given_length(const Guesser& guesser, bool per_instance) {
  for (const AttributeInput& attribute : guesser.inputs.draw->attributes) {
    const auto listed = guesser.scene.values.find(attribute.path);
    if (attribute.per_instance != per_instance) {
      continue;
    }
    if (const auto& feed = attribute.fed_by; feed && feed->stride != 0) {
      return feed->elements;
    }
    if (listed != guesser.scene.values.end() && listed->second.size() > attribute.type.count()) {
      return listed->second.size() / attribute.type.count();
    }
    if (!attribute.from_file.empty()) {
      return attribute.from_file.size() / stored_type(attribute).size();
    }
  }
  return std::nullopt;
}

// The side of the square grid that an index is wrapped into, besides being divided by `per_cell`.
std::optional<uint32_t> grid_side(const IndexUse& use, uint32_t per_cell) {
  constexpr int64_t longest_side = 512;
  const auto side = std::ranges::find_if(use.divisors, [&](int64_t divisor) {
    return divisor > 3 && divisor <= longest_side && divisor != per_cell;
  });
  return side != use.divisors.end() ? std::optional(static_cast<uint32_t>(*side))
         : use.wraps_into_rows      ? std::optional(usual_grid_side)
                                    : std::nullopt;
}

Count vertices_from_index(const Guesser& guesser) {
  const IndexUse& use = guesser.vertex_usage.vertex_index;
  const std::optional<uint32_t> fetched = looked_up_length(guesser, use);
  if (const std::optional<uint32_t> side = grid_side(use, 6);
      side && !fetched && use.divisors.contains(6) && use.table.value_or(6) <= 6) {
    return {6 * *side * *side, "vertex_index is wrapped into a grid of squares."};
  }
  if (use.table) {
    const bool batches = fetched && use.divisors.contains(*use.table);
    return {*use.table * (batches ? *fetched : 1),
            fmt::format("vertex_index picks among {} values.", *use.table),
            *use.table == 4 && !batches ? Topology::triangle_strip : Topology::triangle_list};
  }
  if (fetched) {
    const uint32_t each = use.divisors.contains(6) ? 6 : use.divisors.contains(3) ? 3 : 1;
    return {*fetched * each, "vertex_index picks in a buffer.",
            each == 1 && *fetched % 3 != 0 ? Topology::point_list : Topology::triangle_list};
  }
  if (use.wraps_into_rows) {
    return {guesser.scene.size[0] * guesser.scene.size[1], "vertex_index is wrapped into rows.",
            Topology::point_list};
  }
  if (use.divisors.contains(6) || (use.divisors.contains(3) && use.divisors.contains(2))) {
    return {6, "vertex_index is divided as for two triangles."};
  }
  if (use.makes_corners() && !use.shifts_left &&
      (use.shifts_right || use.masks.contains(2) || use.masks.empty())) {
    return {4, "Two bits of vertex_index make a corner.", Topology::triangle_strip};
  }
  return {3, "Nothing suggests more than one triangle."};
}

Count guess_vertices(const Guesser& guesser) {
  const DrawInput& draw = *guesser.inputs.draw;
  const bool has_own = !std::ranges::all_of(draw.attributes, &AttributeInput::per_instance);
  const std::optional<uint32_t> given = given_length(guesser, false);
  if (has_own && !draw.uses_mesh) {
    return {given.value_or(usual_elements), "Each vertex is a particle.", Topology::point_list};
  }
  if (given) {
    return {*given, "The vertices are listed."};
  }
  if (!draw.uses_mesh) {
    return vertices_from_index(guesser);
  }
  const auto vertices = static_cast<uint32_t>(guesser.basis.mesh->size());
  if (!has_own && guesser.vertex_usage.vertex_index.divisors.contains(6)) {
    return {2 * vertices, "Six vertices for each triangle make its edges.", Topology::line_list};
  }
  return {vertices, "The mesh has this many vertices.",
          guesser.basis.file ? guesser.basis.file->topology : Topology::triangle_list};
}

Count guess_instances(const Guesser& guesser) {
  const DrawInput& draw = *guesser.inputs.draw;
  const IndexUse& use = guesser.vertex_usage.instance_index;
  if (const std::optional<uint32_t> given = given_length(guesser, true)) {
    return {*given, "There is data for this many instances."};
  }
  if (const std::optional<uint32_t> fetched = looked_up_length(guesser, use)) {
    return {std::min(*fetched, usual_elements), "instance_index picks in a buffer."};
  }
  if (use.table) {
    return {*use.table, fmt::format("instance_index picks among {} values.", *use.table)};
  }
  if (const std::optional<uint32_t> side = grid_side(use, 1)) {
    return {std::min(*side * *side, usual_elements), "instance_index is wrapped into a grid."};
  }
  if (std::ranges::count(draw.attributes, Meaning::scattered, &InputField::meaning) != 0) {
    return {usual_elements, "The instances are many and small."};
  }
  if (std::ranges::any_of(draw.attributes, &AttributeInput::per_instance) ||
      !use.divisors.empty()) {
    return {9, "The shader tells instances apart."};
  }
  return {};
}

void choose_draw_call(Guesser& guesser) {
  DrawInput& draw = *guesser.inputs.draw;
  const DrawState& state = guesser.scene.draw;
  for (AttributeInput& attribute : draw.attributes) {
    if (auto& feed = attribute.fed_by; feed && feed->elements == 0) {
      const uint64_t size = guesser.buffers[feed->buffer].size;
      feed->elements = (size - feed->offset + feed->stride - attribute.type.size()) / feed->stride;
    }
  }
  const Count with_data = guess_vertices(guesser);
  const Count instances = guess_instances(guesser);
  const std::optional<uint32_t> indices =
      draw.indices.empty() ? guesser.wiring.indices
                           : draw.indices.size() / index_bytes(draw.index_format);
  const Count vertices = indices ? Count{*indices, "There are this many indices."} : with_data;
  draw.call =
      state.call.value_or(DrawCall{std::min(vertices.count, limits::draw_count), instances.count});
  draw.call_guess =
      state.call ? "" : vertices.why + (instances.why.empty() ? "" : " " + instances.why);
  // The user's own count may not suit the topology that the guessed one would.
  const bool strip_unlikely =
      state.call && state.call->vertices % 3 == 0 && vertices.topology == Topology::triangle_strip;
  draw.topology =
      state.topology.value_or(strip_unlikely ? Topology::triangle_list : vertices.topology);
  draw.elements = {draw.call.first_vertex + draw.call.vertices,
                   draw.call.first_instance + draw.call.instances};
  if (indices && draw.elements[0] > *indices) {
    throw Failure(FailureKind::usage,
                  fmt::format("the draw call needs {} indices, and there are {}", draw.elements[0],
                              *indices));
  }
  // A frame's indices are known only once it runs.
  if (indices) {
    const int64_t end = draw.indices.empty() ? with_data.count
                                             : index_end(draw.indices.bytes(), draw.index_format,
                                                         draw.call, draw.topology);
    draw.elements[0] = static_cast<uint32_t>(std::min<int64_t>(end, limits::draw_count));
  }

  const auto& outputs = guesser.plan.find(Stage::fragment)->interface.outputs;
  const bool has_second_source =
      std::ranges::any_of(outputs, [](const Varying& output) { return output.blend_src == 1U; });
  draw.blend = state.blend.value_or(has_second_source ? BlendMode::dual_source : BlendMode::none);
  if (draw.blend == BlendMode::dual_source && !has_second_source) {
    guesser.inputs.unused["blend"] = "the fragment stage has no output with @blend_src(1)";
    draw.blend = BlendMode::none;
  }
}

// The longest array that the compute stage writes or, failing that, reads.
uint32_t longest_array(const Guesser& guesser) {
  std::pair<bool, uint32_t> best{false, 0};
  for (const BufferDraft& buffer : guesser.buffers) {
    for (const Column& column : buffer.columns) {
      if (buffer.input.in_compute && !column.repeats.empty()) {
        const uint32_t fixed = std::min(column.repeats[0].count, 1U << 16U);
        best = std::max(best, {buffer.input.writable(),
                               fixed != 0 ? fixed : buffer.input.elements.value_or(1)});
      }
    }
  }
  return best.second;
}

DispatchInput guess_invocations(const Guesser& guesser, const Interface& compute) {
  const std::optional<uint32_t> axes_read = guesser.compute_usage.axes;
  if (axes_read == 0U) {
    return {.guess = "The shader cannot tell workgroups apart."};
  }
  const uint32_t longest = longest_array(guesser);
  for (const TextureInput& input : guesser.inputs.textures) {
    if (input.in_compute && input.writable() && (axes_read != 1U || longest == 0)) {
      const Texture& texture = input.texture;
      const uint32_t planes = axes_read.value_or(3) == 3 ? texture.depth * texture.layers : 1;
      return {{texture.width * (axes_read == 1U ? texture.height : 1),
               axes_read == 1U ? 1 : texture.height, planes},
              fmt::format("One invocation for each texel of '{}'.", input.name)};
    }
  }
  const uint32_t elements = std::max(longest, 1U);
  const uint32_t axes = axes_read.value_or(compute.workgroup_size[2] > 1   ? 3
                                           : compute.workgroup_size[1] > 1 ? 2
                                                                           : 1);
  const auto [width, height] = guesser.scene.size;
  if (elements == width * height &&
      (axes == 2 || (!axes_read && !guesser.inputs.textures.empty()))) {
    return {{width, height, 1}, "One invocation for each pixel."};
  }
  const auto side = static_cast<uint32_t>(std::pow(elements + 0.5, 1.0 / axes));
  return {{side, axes > 1 ? side : 1, axes > 2 ? side : 1},
          "One invocation for each element of its longest array."};
}

void choose_dispatch(Guesser& guesser, const Interface& compute) {
  DispatchInput& dispatch = guesser.inputs.dispatch.emplace();
  if (guesser.scene.dispatch) {
    dispatch.workgroups = *guesser.scene.dispatch;
    return;
  }
  if (toy_of(guesser.plan) != nullptr) {
    dispatch = toy_dispatch(guesser, compute);
    return;
  }
  dispatch = guess_invocations(guesser, compute);
  for (size_t axis = 0; axis < 3; ++axis) {
    const uint32_t size = std::max(compute.workgroup_size[axis], 1U);
    dispatch.workgroups[axis] =
        std::min((dispatch.workgroups[axis] - 1) / size + 1, limits::workgroups_per_axis);
  }
}

}  // namespace

void choose_counts(Guesser& guesser) {
  if (guesser.inputs.draw) {
    choose_draw_call(guesser);
  }
  if (const PlannedStage* compute = guesser.plan.find(Stage::compute)) {
    choose_dispatch(guesser, compute->interface);
  }
}

}  // namespace shadestep::guessing
