// Goes through the frame as it will run. Names change places as it goes, and whether a draw clears
// its target depends on what came before.

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "renderer/frame/conflicts.h"
#include "renderer/frame/draft.h"
#include "renderer/frame/recorded_call.h"
#include "renderer/frame/transfers.h"
#include "renderer/frame/wires.h"
#include "renderer/inputs/toy.h"
#include "renderer/plan/binding.h"
#include "renderer/scene/recorded_frame.h"

namespace shadestep::building {
namespace {

// One level and layer of a texture.
using TargetPlane = std::tuple<uint32_t, uint32_t, uint32_t>;

TargetPlane plane_of(const Attachment& at) { return {at.texture, at.level, at.layer}; }

// Some levels and layers of a texture: the first of each, and the one past the last.
struct PlaneRange {
  uint32_t texture = 0;
  std::array<uint32_t, 2> levels{0, UINT32_MAX};
  std::array<uint32_t, 2> layers{0, UINT32_MAX};

  bool has(const TargetPlane& plane) const {
    const auto [of, level, layer] = plane;
    return of == texture && level >= levels[0] && level < levels[1] && layer >= layers[0] &&
           layer < layers[1];
  }
  auto operator<=>(const PlaneRange&) const = default;
};

// What a call's own resource became in the frame, by its id in the call's own job.
using OwnResources = std::map<ResourceId, uint32_t>;

class Sequencer {
 public:
  explicit Sequencer(FrameDraft& draft)
      : draft_(draft), frame_(draft.frame), job_(draft.frame.job), now_(draft.settled.named) {
    for (const auto& [name, resource] : draft.outline.resources) {
      if (resource.recorded && resource.kind == ResourceKind::texture) {
        filled_.insert({*resource.recorded});
      }
    }
    shown_ = draft.scene.picture;
    for (const CallOutline& call : draft.outline.calls) {
      if (draft.scene.picture.empty() && !call.colors.empty()) {
        shown_ = call.colors[0].wire.resource;
      }
    }
  }

  void add_all() {
    for (const CallOutline& call : draft_.outline.calls) {
      // One that does not run still takes its resources, and still counts as having drawn.
      runs_ = !call.choice->once || !frame_.lasts || draft_.scene.shared.clock.frame == 0;
      OwnResources own;
      for (uint32_t repeat = 0; repeat < call.choice->repeat; ++repeat) {
        add_run(call, repeat, own);
        swap_names(call);
      }
    }
    name_and_carry();
  }

 private:
  ResourceId id_of(std::string_view name) const { return now_.find(name)->second; }

  std::string name_now(ResourceId resource) const {
    const auto found = std::ranges::find(now_, resource, [](const auto& n) { return n.second; });
    return found != now_.end() ? found->first : frame_.name_of(resource);
  }

  void add(JobCall made, CallSource source) {
    if (runs_) {
      job_.calls.push_back(std::move(made));
      frame_.sources.push_back(std::move(source));
    }
  }

  // The view counts only for a texture.
  void note_written(ResourceId resource, const TextureView& view) {
    written_by_run_.insert(resource);
    if (resource.kind == ResourceKind::texture) {
      const Texture part = shape_in_view(job_.textures[resource.index], view);
      const PlaneRange range{resource.index,
                             {view.first_level, view.first_level + part.levels},
                             {view.first_layer, view.first_layer + part.layers * part.depth}};
      filled_.insert(range);
      std::erase_if(sampled_, [&](const TargetPlane& plane) { return range.has(plane); });
    }
  }

  bool is_written(const TargetPlane& plane) const {
    return drawn_.contains(plane) ||
           std::ranges::any_of(filled_, [&](const PlaneRange& range) { return range.has(plane); });
  }

  void add_copy(const CallOutline& call, const CallSource& source) {
    const ResourceId to = id_of(call.choice->to->resource);
    const Copy copy = copy_of(call, job_, id_of(call.choice->copy->resource), to);
    const TexelOrigin* at = std::get_if<TexelOrigin>(&copy.to);
    add(copy, source);
    note_written(to, at == nullptr ? TextureView{}
                                   : TextureView{.dimension = TextureDimension::d2_array,
                                                 .first_level = at->level,
                                                 .levels = 1,
                                                 .first_layer = at->origin[2],
                                                 .layers = copy.extent[2]});
  }

  void add_run(const CallOutline& call, uint32_t repeat, OwnResources& own) {
    const CallChoice& choice = *call.choice;
    const CallSource source{call.label, call.index, repeat};
    written_by_run_.clear();
    if (choice.recorded) {
      add(recorded_call(draft_, call), {call.label, call.index, repeat, call.plan});
    } else if (choice.copy) {
      add_copy(call, source);
    } else if (choice.clear) {
      const Clear clear = clear_of(call, job_, id_of(choice.clear->resource));
      add(clear, source);
      note_written(clear.resource, clear.view);
    } else {
      add_shader(call, repeat, own);
      add_toys_copy(call, source);
    }
  }

  // What the run did not write is out of date, so the next draw into it starts afresh.
  void swap_names(const CallOutline& call) {
    for (const std::array<std::string, 2>& pair : call.choice->swap) {
      ResourceId& one = now_.at(pair[0]);
      ResourceId& other = now_.at(pair[1]);
      const bool alike =
          one.kind == ResourceKind::buffer
              ? job_.buffers[one.index].size() == job_.buffers[other.index].size()
              : shape_of(job_.textures[one.index]) == shape_of(job_.textures[other.index]);
      if (!alike) {
        call.fail("swap",
                  fmt::format("'{}' and '{}' differ in {}", pair[0], pair[1],
                              one.kind == ResourceKind::buffer ? "size" : "size or format"));
      }
      for (const ResourceId id : {one, other}) {
        if (id.kind == ResourceKind::texture && !written_by_run_.contains(id)) {
          std::erase_if(filled_,
                        [&](const PlaneRange& range) { return range.texture == id.index; });
          std::erase_if(drawn_,
                        [&](const TargetPlane& plane) { return std::get<0>(plane) == id.index; });
        }
      }
      if (runs_) {
        std::swap(one, other);
      }
    }
  }

  // ---- Shaders

  uint32_t own_resource(const CallOutline& call, const std::string& name, ResourceId id,
                        const Job& alone, OwnResources& own) {
    if (const auto found = own.find(id); found != own.end()) {
      return found->second;
    }
    std::string full = fmt::format("{}.{}", call.label, name);
    if (id.kind == ResourceKind::sampler) {
      job_.samplers.push_back(alone.samplers[id.index]);
      return own[id] = static_cast<uint32_t>(job_.samplers.size() - 1);
    }
    return own[id] = id.kind == ResourceKind::buffer
                         ? draft_.add_buffer(std::move(full), alone.buffers[id.index])
                         : draft_.add_texture(std::move(full), alone.textures[id.index]);
  }

  void place_bindings(const CallOutline& call, const Job& alone, OwnResources& own,
                      std::vector<JobBinding>& bindings) {
    for (JobBinding& binding : bindings) {
      const BoundVariable& variable = call.variable_at(binding.point);
      if (!draft_.settled.calls[call.index].wired_to.contains(binding_key(binding.point))) {
        binding.resource = own_resource(call, variable.resource->name, binding.id(), alone, own);
        continue;
      }
      binding.resource = id_of(variable.wire.resource).index;
      if (is_buffer(binding.kind)) {
        binding.offset = bound_range(call, variable, job_.buffers[binding.resource].size()).offset;
        binding.size = variable.wire.size;
      } else {
        binding.view = bound_view(call, variable, job_.textures[binding.resource]);
      }
      if (is_writable(binding.kind)) {
        TextureView stored = binding.view;
        stored.levels = 1;
        note_written(binding.id(), stored);
      }
    }
  }

  std::optional<BufferOffset> indirect_of(const CallOutline& call) const {
    const std::optional<Wire>& wire = call.choice->indirect;
    if (!wire) {
      return std::nullopt;
    }
    const uint32_t buffer = id_of(wire->resource).index;
    return {{buffer,
             range_of(call, "indirect", *wire, job_.buffers[buffer].size(), 4, indirect_size(call))
                 .offset}};
  }

  void place_geometry(const CallOutline& call, const Inputs& inputs, const Job& alone,
                      OwnResources& own, Draw& draw) {
    for (size_t i = 0; i < draw.vertex_buffers.size(); ++i) {
      const AttributeInput& attribute = inputs.draw->attributes[i];
      uint32_t& buffer = draw.vertex_buffers[i].buffer;
      buffer = attribute.fed_by
                   ? id_of(attribute.fed_by->wired_to).index
                   : own_resource(call, attribute.key, {ResourceKind::buffer, buffer}, alone, own);
    }
    if (const std::optional<Wire>& wire = call.scene.indices) {
      draw.indices = {id_of(wire->resource).index, wire->offset, 0, call.scene.index_format};
    } else if (draw.indices) {
      draw.indices->buffer =
          own_resource(call, "indices", {ResourceKind::buffer, draw.indices->buffer}, alone, own);
    }
  }

  void add_shader(const CallOutline& call, uint32_t repeat, OwnResources& own) {
    const auto& all = draft_.settled.calls[call.index].inputs;
    const std::shared_ptr<const Inputs>& inputs = all[all.size() > 1 ? repeat : 0];
    for (uint32_t i = 0; i < inputs->buffers.size(); ++i) {
      if (counts_runs(inputs->buffers[i])) {
        own.erase({ResourceKind::buffer, i});
      }
    }
    Job alone = bind_without_targets(*call.plan, *inputs);
    JobCall made = std::move(alone.calls[0]);
    if (Draw* draw = std::get_if<Draw>(&made)) {
      place_bindings(call, alone, own, draw->bindings);
      place_geometry(call, *inputs, alone, own, *draw);
      add_targets(call, *inputs, *draw);
      draw->indirect = indirect_of(call);
    } else {
      auto& dispatch = std::get<Dispatch>(made);
      place_bindings(call, alone, own, dispatch.bindings);
      dispatch.indirect = indirect_of(call);
    }
    check_conflicts(call, made, job_, [&](ResourceId id) { return name_now(id); });
    add(std::move(made), {call.label, call.index, repeat, call.plan, inputs});
  }

  // On compute.toys, each dispatch reads in `pass_in` what the one before left in `pass_out`.
  void add_toys_copy(const CallOutline& call, CallSource source) {
    using namespace guessing;
    if (toy_of(*call.plan) == nullptr || !now_.contains(toy_pass_in) ||
        !now_.contains(toy_pass_out) || !written_by_run_.contains(id_of(toy_pass_out))) {
      return;
    }
    const CallChoice choice{.copy = Wire{std::string(toy_pass_out)},
                            .to = Wire{std::string(toy_pass_in)}};
    source.label = fmt::format("{} to {}", toy_pass_out, toy_pass_in);
    add(copy_of({call.index, &choice, nullptr, source.label}, job_, id_of(toy_pass_out),
                id_of(toy_pass_in)),
        source);
  }

  // ---- Targets

  // The multisampled texture that stands behind one plane of a target that has one sample.
  Attachment samples_behind(const CallOutline& call, const TargetWire& wire, const Attachment& at) {
    const auto [found, is_new] = behind_.try_emplace({wire.resource, at.level, at.layer});
    if (is_new) {
      Texture shape = shape_in_view(job_.textures[at.texture], at.view());
      shape.samples = call.samples;
      found->second = draft_.add_texture(wire.resource + ".samples", shape);
      const ResourceId id{ResourceKind::texture, found->second};
      frame_.carried.emplace_back(id, id);
    }
    return {.texture = found->second};
  }

  Attachment attachment_for(const CallOutline& call, const Wire& wire, Type output,
                            std::array<uint32_t, 2> size) {
    const uint32_t texture = id_of(wire.resource).index;
    Attachment at = attachment_of(call, wire, job_.textures[texture], output);
    at.texture = texture;
    const auto extent = level_extent(job_.textures[texture], at.level);
    if (extent[0] != size[0] || extent[1] != size[1]) {
      call.fail(
          output ? "colors" : "depth",
          fmt::format("'{}' is {} x {} and '{}' is {} x {}, but a draw's targets have one size",
                      wire.resource, extent[0], extent[1], call.targets()[0]->resource, size[0],
                      size[1]));
    }
    written_by_run_.insert({ResourceKind::texture, texture});
    return at;
  }

  // Says whether the target is loaded.
  template <typename Target>
  bool attach(const CallOutline& call, const TargetWire& wire, Type output,
              std::array<uint32_t, 2> size, bool starts_afresh, Target& target) {
    const std::string_view key = output ? "colors" : "depth";
    const Attachment at = target.attachment = attachment_for(call, wire, output, size);
    const bool has_contents = is_written(plane_of(at));
    const bool loads = wire.load.value_or(has_contents && !wire.clear && !starts_afresh);
    const uint32_t samples = job_.textures[at.texture].samples;
    target.store = wire.store;
    if (!wire.resolve.empty()) {
      target.resolve = attachment_for(call, {wire.resolve}, output, size);
      const Texture& into = job_.textures[target.resolve->texture];
      if (samples == 1 || into.samples != 1 || into.format != job_.textures[at.texture].format) {
        call.fail(key, fmt::format("to be resolved into '{}', '{}' must have several samples, and "
                                   "that one sample and the same format",
                                   wire.resolve, wire.resource));
      }
      note_written({ResourceKind::texture, target.resolve->texture}, target.resolve->view());
    } else if (samples == 1 && call.samples > 1) {
      if (loads && has_contents && !sampled_.contains(plane_of(at))) {
        call.fail(key, fmt::format("a draw with {} samples cannot go on from what '{}' holds, "
                                   "which has one; clear it, or draw with one sample",
                                   call.samples, wire.resource));
      }
      target.resolve = at;
      target.attachment = samples_behind(call, wire, at);
      sampled_.insert(plane_of(at));
    }
    if (job_.textures[target.attachment.texture].samples != call.samples) {
      call.fail(key, fmt::format("'{}' has {} samples, and the draw has {}", wire.resource, samples,
                                 call.samples));
    }
    drawn_.insert(plane_of(at));
    return loads;
  }

  void add_targets(const CallOutline& call, const Inputs& inputs, Draw& draw) {
    const DrawState& state = call.scene.draw;
    for (const auto& [output, wire] : call.colors) {
      ColorTarget target = color_target(*output, state, inputs.draw->blend);
      const bool has_background = wire.resource == shown_ || wire.resource == usual_color ||
                                  state.background != DrawState{}.background;
      target.clear = wire.clear.value_or(has_background ? *target.clear : Texel{});
      if (attach(call, wire, output->type, inputs.size, false, target)) {
        target.clear.reset();
      }
      draw.colors.push_back(target);
    }
    if (call.depth) {
      add_depth(call, inputs, draw);
    }
  }

  void add_depth(const CallOutline& call, const Inputs& inputs, Draw& draw) {
    const TargetWire& wire = *call.depth;
    DepthTarget& target = draw.depth.emplace(depth_target(call.scene.draw));
    // A depth that the scene does not name starts afresh whenever its colour does.
    const bool afresh = !call.choice->depth && !draw.colors.empty() && draw.colors[0].clear;
    const bool loads = attach(call, wire, {}, inputs.size, afresh, target);
    if (texel_layout(job_.textures[target.attachment.texture].format).stencil && !loads) {
      target.stencil = target.stencil.value_or(StencilState{});
    }
    if (wire.clear) {
      target.clear = static_cast<float>((*wire.clear)[0]);
    }
    if (loads) {
      target.clear.reset();
    }
    if (target.stencil) {
      const auto value =
          static_cast<uint32_t>(std::clamp(wire.clear.value_or(Texel{})[1], 0.0, 255.0));
      target.stencil->clear = loads ? std::nullopt : std::optional(value);
      target.stencil->store = wire.store;
    }
  }

  // ---- The frame's end

  void name_and_carry() {
    for (const auto& [name, id] : now_) {
      (id.kind == ResourceKind::buffer ? frame_.buffer_names : frame_.texture_names)[id.index] =
          name;
      const NamedResource& resource = draft_.outline.resources.at(name);
      if (!resource.recorded && (resource.written || resource.twins.size() > 1)) {
        frame_.carried.emplace_back(id, draft_.settled.named.at(name));
      }
    }
  }

  FrameDraft& draft_;
  Frame& frame_;
  Job& job_;
  ByName<ResourceId> now_;
  std::string shown_;  // The colour target that gets the background.
  bool runs_ = true;
  std::set<ResourceId> written_by_run_;
  std::set<TargetPlane> drawn_;
  std::set<PlaneRange> filled_;    // What something other than a draw has written.
  std::set<TargetPlane> sampled_;  // Those whose samples are still behind them.
  std::map<std::tuple<std::string, uint32_t, uint32_t>, uint32_t> behind_;
};

}  // namespace

void sequence_calls(FrameDraft& draft) { Sequencer(draft).add_all(); }

}  // namespace shadestep::building
