#include "renderer/findings/unwritten.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "renderer/findings/written_map.h"
#include "renderer/inputs/toy.h"
#include "renderer/scene/limits.h"

namespace shadestep::findings {
namespace {

// As opposed to a setting, such as a width or a count.
bool is_data(const Influence* influence) {
  if (influence->kind != InfluenceKind::contents || !influence->declaration.is(Kind::var)) {
    return influence->kind == InfluenceKind::timing;
  }
  return Variable{influence->declaration}.space() == AddressSpace::handle ||
         influence->path.find("[]") != std::string::npos;
}

// One more along each axis that is in use.
trace::Invocation one_more(const trace::DebugTarget& target, bool has_texture) {
  trace::Invocation workgroups = target.inputs.dispatch->workgroups;
  for (size_t axis = 0; axis < 3; ++axis) {
    const bool is_used = axis < (has_texture ? 2U : 1U) || target.extent()[axis] > 1;
    workgroups[axis] += is_used && workgroups[axis] < limits::workgroups_per_axis ? 1 : 0;
  }
  return workgroups;
}

std::string dispatch_text(const trace::Invocation& workgroups) {
  const size_t axes = workgroups[2] > 1 ? 3 : workgroups[1] > 1 ? 2 : 1;
  return fmt::format("{} workgroup{}", fmt::join(std::span(workgroups).first(axes), " x "),
                     axes == 1 && workgroups[0] == 1 ? "" : "s");
}

bool has_gaps(const WrittenMap& map) {
  return map.written > 0 && map.written < map.total && map.is_regular;
}

// An index past the end is clamped, and so may fill in the last element of a stride.
bool writes_more(const WrittenMap& larger, const WrittenMap& map) {
  return larger.written > map.written + (map.runs > 1 ? 1 : 0);
}

hazards::Hazard unwritten_hazard(Node store, const Resource& output, const WrittenMap& map,
                                 const trace::Invocation& workgroups, std::string advice) {
  const std::string_view name = map.name;
  return {.kind = hazards::HazardKind::not_written,
          .severity = Severity::warning,
          .first = {store},
          .message = fmt::format("the dispatch of {} never writes {} of the {} {} of `{}`, {}",
                                 dispatch_text(workgroups), map.total - map.written, map.total,
                                 output.type.is_handle() ? "texels" : "elements",
                                 name.substr(0, name.find_last_not_of("[]") + 1), map.where),
          .advice = std::move(advice),
          .place = map.first_gap};
}

bool is_same_part(const JobBinding& a, const JobBinding& b) {
  return a.id() == b.id() && a.offset == b.offset && a.view.first_level == b.view.first_level &&
         a.view.first_layer == b.view.first_layer;
}

}  // namespace

struct UnwrittenSearch::OutputToMap {
  const Resource* output = nullptr;
  JobBinding binding;
  Node store;                    // The first.
  bool is_left_to_code = false;  // Nothing that the host gives decides where it is written.
  bool may_move = false;         // Another frame may write another part.
};

std::optional<UnwrittenSearch::OutputToMap> UnwrittenSearch::candidate(
    uint32_t call, const PlannedStage& stage, const Resource& resource) const {
  const Influences& influences = guesses_.influences(stage);
  Node first;
  NodeInfluences all;
  for (const HostStore& store : influences.stores) {
    if (store.variable == resource.declaration) {
      const NodeInfluences on = influences.on(store.node);
      first = first ? first : store.node;
      all = {all.value | on.value, all.address | on.address, all.control | on.control};
    }
  }
  const auto is_id = [](const Influence* each) { return each->kind == InfluenceKind::input; };
  const auto is_known = [&](const Influence* each) {
    return is_id(each) ||
           (each->kind == InfluenceKind::size && each->declaration == resource.declaration);
  };
  const auto is_read = [&](const Influence* each) {
    return each->kind == InfluenceKind::contents && each->declaration == resource.declaration;
  };
  const std::vector<const Influence*> address = influences.list(all.address);
  const JobBinding* binding = binding_of(frame_.job.calls[call], stage, resource.declaration);
  if (binding == nullptr || std::ranges::none_of(address, is_id) ||
      std::ranges::any_of(address, is_data)) {
    return std::nullopt;
  }
  return OutputToMap{
      &resource, *binding, first,
      std::ranges::all_of(influences.list(all.address | all.control), is_known) &&
          std::ranges::none_of(influences.list(all.value), is_read) &&
          is_only_writer(call, binding->id()),
      frame_.lasts && std::ranges::count(address, InfluenceKind::contents, &Influence::kind) != 0};
}

std::vector<std::string> UnwrittenSearch::search(uint32_t call, const trace::DebugTarget& target) {
  const PlannedStage& stage = target.traced();
  const bool is_guessed = guesses_.is_dispatch_guessed(call);
  // Data decides the size of an indirect dispatch, and compute.toys that of a toy's.
  if (std::get<Dispatch>(frame_.job.calls[call]).indirect ||
      (is_guessed && guessing::toy_of(target.plan) != nullptr)) {
    return {};
  }
  std::vector<std::string> unchecked;
  std::vector<OutputToMap> candidates;
  std::vector<const Resource*> outputs;
  uint64_t cells = 0;
  for (const Resource& resource : stage.interface.resources) {
    const std::optional<OutputToMap> found = candidate(call, stage, resource);
    if (!found) {
      continue;
    }
    const bool is_texture = resource.type.is_handle();
    if (is_texture && is_guessed) {
      unchecked.push_back(fmt::format(
          "whether the real dispatch writes all of `{}`, at line {}: this one is a guess that "
          "fits, but a host that rounds down leaves the last rows and columns unwritten",
          resource.name, stage.shader.source->place(found->store.span().begin).line));
    }
    // A texture has the size of the picture, which is as good as chosen once the dispatch is.
    if ((is_guessed && !found->is_left_to_code) ||
        ((is_guessed || !is_texture) && guesses_.is_size_guessed(found->binding.id()))) {
      continue;
    }
    if (cells + cells_of(target.inputs, resource) > most_mapped_cells) {
      unchecked.push_back(
          fmt::format("whether all of `{}` is written: it is past the limit of {} "
                      "words and texels",
                      resource.name, most_mapped_cells));
      continue;
    }
    cells += cells_of(target.inputs, resource);
    candidates.push_back(*found);
    outputs.push_back(&resource);
  }
  if (candidates.empty()) {
    return unchecked;
  }

  const StoreMapper mapper(target, outputs);
  const trace::Invocation workgroups = target.inputs.dispatch->workgroups;
  const std::vector<std::vector<WrittenMap>> maps = mapper.map(workgroups);
  if (std::ranges::none_of(maps | std::views::join, has_gaps)) {
    return unchecked;
  }
  const std::vector<std::vector<WrittenMap>> larger = mapper.map(one_more(
      target, std::ranges::any_of(outputs, [](auto* each) { return each->type.is_handle(); })));
  for (size_t i = 0; i < candidates.size(); ++i) {
    const OutputToMap& each = candidates[i];
    for (size_t member = 0; member < maps[i].size(); ++member) {
      const WrittenMap& map = maps[i][member];
      const bool is_too_small = writes_more(larger[i][member], map);
      const bool is_rounded_down = is_too_small && larger[i][member].written == map.total;
      if (has_gaps(map) && (is_too_small ? !is_guessed && (is_rounded_down || !each.may_move)
                                         : each.is_left_to_code)) {
        parts_.push_back(
            {call, each.binding,
             unwritten_hazard(each.store, *each.output, map, workgroups,
                              is_rounded_down ? "round up when dividing by the workgroup's size: "
                                                "one more workgroup along each axis writes it all"
                              : is_too_small ? "the dispatch is too small: a larger one writes more"
                                             : "a larger dispatch writes no more, so look at the "
                                               "address and at the conditions around the store")});
        break;
      }
    }
  }
  return unchecked;
}

bool UnwrittenSearch::stores_to(uint32_t call, const JobBinding& binding) const {
  const JobCall& other = frame_.job.calls[call];
  const auto may_store = [&](const JobBinding& each) {
    return is_writable(each.kind) && is_same_part(each, binding);
  };
  if (std::ranges::none_of(bindings_of(other), may_store)) {
    return false;
  }
  return !frame_.sources[call].plan ||
         std::ranges::any_of(own_stages(frame_, call), [&](const PlannedStage* stage) {
           return std::ranges::any_of(guesses_.influences(*stage).stores, [&](const HostStore& s) {
             const JobBinding* bound = binding_of(other, *stage, s.variable);
             return bound != nullptr && may_store(*bound);
           });
         });
}

// A copy, a clear or a draw may give the rest its contents.
bool UnwrittenSearch::is_only_writer(uint32_t call, ResourceId resource) const {
  for (uint32_t other = 0; other < frame_.sources.size(); ++other) {
    const auto writes = [&](const ResourceUse& use) {
      return use.resource == resource && use.use != Use::read;
    };
    if (other != call && !std::holds_alternative<Dispatch>(frame_.job.calls[other]) &&
        std::ranges::any_of(flow_.uses(other), writes)) {
      return false;
    }
  }
  return true;
}

std::vector<UnwrittenPart> UnwrittenSearch::parts() const {
  std::vector<UnwrittenPart> kept;
  for (const UnwrittenPart& part : parts_) {
    std::vector<bool> leaves_it(frame_.sources.size());
    for (const UnwrittenPart& other : parts_) {
      leaves_it[other.call] =
          leaves_it[other.call] || (is_same_part(other.binding, part.binding) &&
                                    other.hazard.message == part.hazard.message);
    }
    bool is_filled = false;
    for (uint32_t call = 0; call < leaves_it.size() && !is_filled; ++call) {
      is_filled = !leaves_it[call] && stores_to(call, part.binding);
    }
    if (!is_filled) {
      kept.push_back(part);
    }
  }
  return kept;
}

}  // namespace shadestep::findings
