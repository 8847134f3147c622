#include "renderer/editing/frame_renaming.h"

#include <algorithm>
#include <filesystem>

#include "renderer/frame/outline.h"
#include "renderer/inputs/inputs.h"
#include "renderer/plan/plan.h"
#include "renderer/scene/recorded_frame.h"

namespace shadestep {
namespace {

using building::root_of;

// Each is a resource's name, or a path that starts with one.
std::vector<std::string*> wires_of(CallChoice& call) {
  std::vector<std::string*> names;
  const auto add = [&](auto& wire) {
    if (wire) {
      names.push_back(&wire->resource);
    }
  };
  for (auto* wire : {&call.copy, &call.to, &call.indirect, &call.scene.indices}) {
    add(*wire);
  }
  add(call.clear);
  for (auto& [first, second] : call.swap) {
    names.insert(names.end(), {&first, &second});
  }
  for (auto& [variable, wire] : call.bind) {
    names.push_back(&wire.resource);
  }
  for (auto& [attribute, wire] : call.scene.attributes) {
    names.push_back(&wire.from);
  }
  for (const std::span<TargetWire> targets :
       {call.colors ? std::span(*call.colors) : std::span<TargetWire>(),
        call.depth ? std::span(&*call.depth, 1) : std::span<TargetWire>()}) {
    for (TargetWire& target : targets) {
      names.insert(names.end(), {&target.resource, &target.resolve});
    }
  }
  return names;
}

struct RunEntry {
  const ShaderKeys* shader = nullptr;
  const Interface* entry = nullptr;
};

// The chosen one first. Where a draw's other stage is guessed, each that it may be.
std::vector<RunEntry> entries_run_by(const Scene& call, const StageKeys& stages) {
  if (stages.own == nullptr) {
    return {};
  }
  const std::vector<Interface>& own = stages.own->entries();
  const auto chosen =
      std::ranges::find(own, call.entry.empty() ? default_entry(stages.own->program()) : call.entry,
                        &Interface::name);
  if (chosen == own.end()) {
    return {};
  }
  std::vector<RunEntry> entries{{stages.own, &*chosen}};
  const bool is_vertex = chosen->stage == Stage::vertex;
  const ShaderKeys* other = is_vertex ? stages.fragment : stages.vertex;
  const std::optional<std::string>& named =
      is_vertex ? call.partners.fragment : call.partners.vertex;
  if (chosen->stage != Stage::compute && other != nullptr) {
    for (const Interface& entry : other->entries()) {
      if (entry.stage == (is_vertex ? Stage::fragment : Stage::vertex) &&
          named.value_or(entry.name) == entry.name) {
        entries.push_back({other, &entry});
      }
    }
  }
  return entries;
}

class FrameRenamer {
 public:
  FrameRenamer(FrameScene& frame, std::span<const StageKeys> stages, ChoiceMover& mover)
      : frame_(frame), calls_(*frame.calls), stages_(stages), mover_(mover) {}

  void run() {
    for (size_t call = 0; call < calls_.size(); ++call) {
      if (!calls_[call].recorded) {
        survey(call);
      }
    }
    name_resources();
    for (size_t call = 0; call < calls_.size(); ++call) {
      rename_call(call);
    }
    const KeyRule inputs = std::bind_front(&FrameRenamer::frame_key, this);
    mover_.move_inputs(frame_.shared, inputs, [&](std::string_view key) {
      return of_all_calls(&StageKeys::overridden, key);
    });
    mover_.move_expectations(frame_.shared, {}, inputs);
    ChoiceMover::move(frame_.picture, std::bind_front(&FrameRenamer::resource_key, this));
    if (calls_ != *frame_.calls) {
      frame_.calls = share(std::move(calls_));
    }
  }

 private:
  struct CallVariable {
    size_t call = 0;
    const ShaderKeys* shader = nullptr;
    const Resource* declared = nullptr;
    std::string new_name;
    std::string wire;  // Empty unless the call binds it.
  };

  // A draw with no `colors` has targets that are named after its outputs.
  void keep_targets(CallChoice& call, const RunEntry& fragment) {
    std::vector<TargetWire> targets;
    bool is_renamed = false;
    std::vector<Varying> outputs = fragment.entry->outputs;
    std::erase_if(outputs,
                  [](const Varying& each) { return !each.location || each.blend_src == 1U; });
    std::ranges::sort(outputs, {}, &Varying::location);
    for (const Varying& output : outputs) {
      const bool is_first = targets.empty();
      const std::string first(frame_.recorded && !frame_.picture.empty() ? frame_.picture
                                                                         : building::usual_color);
      targets.resize(output.location.value_or(0) + 1);
      targets.back().resource = is_first ? first : output.name;
      is_renamed |= !is_first && fragment.shader->new_name(output.declaration) != output.name;
      fixed_names_.insert(targets.back().resource);
    }
    if (is_renamed) {
      call.colors = std::move(targets);
    }
  }

  void survey(size_t index) {
    CallChoice& call = calls_[index];
    for (const std::string* wire : wires_of(call)) {
      resources_.emplace(root_of(*wire), root_of(*wire));
    }
    for (const RunEntry& run : entries_run_by(call.scene, stages_[index])) {
      if (run.entry->stage == Stage::fragment && !call.colors) {
        keep_targets(call, run);
      }
      for (const Resource& declared : run.entry->resources) {
        auto bound = call.bind.find(declared.name);
        bound = bound != call.bind.end() ? bound : call.bind.find(binding_key(declared.point));
        const BindingKind kind = binding_kind(declared);
        if (kind != BindingKind::sampler) {
          variables_.push_back({index, run.shader, &declared,
                                run.shader->new_name(declared.declaration),
                                bound != call.bind.end() ? bound->second.resource : ""});
        }
        if (is_writable(kind) && bound == call.bind.end()) {
          resources_.emplace(declared.name, declared.name);
        }
      }
    }
  }

  void name_resources() {
    fixed_names_.insert({std::string(building::usual_color), std::string(building::usual_depth)});
    if (const Shared<RecordedFrame>& recorded = frame_.recorded) {
      fixed_names_.insert(recorded->buffer_names.begin(), recorded->buffer_names.end());
      fixed_names_.insert(recorded->texture_names.begin(), recorded->texture_names.end());
    }
    for (const std::string& name : fixed_names_) {
      resources_.emplace(name, name);
    }
    resources_.erase("");
    for (const CallVariable& variable : variables_) {
      const std::string& old = variable.declared->name;
      if (!variable.wire.empty() || old == variable.new_name) {
        continue;
      }
      const bool is_taken = resources_.contains(variable.new_name);
      const bool all_agree = std::ranges::all_of(variables_, [&](const CallVariable& other) {
        return !other.wire.empty() ||
               (other.declared->name == old) == (other.new_name == variable.new_name);
      });
      if (!resources_.contains(old)) {
        mover_.note_clash(is_taken ? variable.new_name : "");
      } else if (all_agree && !is_taken && !fixed_names_.contains(old)) {
        resources_[old] = variable.new_name;
      } else {
        calls_[variable.call].bind.try_emplace(old, Wire{old});
      }
    }
  }

  // Its members are those of the first variable that has them. One that no variable has stays.
  NewKeys resource_key(std::string_view path) const {
    const auto resource = resources_.find(root_of(path));
    const std::string_view rest = path.substr(root_of(path).size());
    NewKeys keys;
    for (const auto& [call, shader, declared, new_name, wire] : variables_) {
      if (resource != resources_.end() &&
          (wire.empty() ? declared->name : wire) == resource->first) {
        keys = {resource->second + shader->parts(declared->type, rest)};
        if (shader->has_parts(declared->type, rest)) {
          break;
        }
      }
    }
    return keys;
  }

  NewKeys of_all_calls(NewKeys (StageKeys::*rule)(std::string_view) const,
                       std::string_view key) const {
    NewKeys keys;
    for (const StageKeys& call : stages_) {
      keys.merge((call.*rule)(key));
    }
    return keys;
  }

  NewKeys frame_key(std::string_view path) const {
    const NewKeys keys = resource_key(path);
    return keys.empty() ? of_all_calls(&StageKeys::input, path) : keys;
  }

  // A call with no label goes by its entry point, or by its file if that is `main`.
  void keep_label(CallChoice& call, const StageKeys& stages) const {
    const std::vector<RunEntry> entries = entries_run_by(call.scene, stages);
    if (entries.empty() || !call.label.empty()) {
      return;
    }
    const Interface& entry = *entries[0].entry;
    const std::string label =
        entry.name == "main" ? std::filesystem::path(call.file).stem().string() : entry.name;
    if (stages.own->new_name(entry.entry) != entry.name &&
        std::ranges::count(expectations_of(frame_.shared), label, &Expectation::call) != 0) {
      call.label = label;
    }
  }

  void rename_call(size_t index) {
    CallChoice& call = calls_[index];
    const StageKeys& stages = stages_[index];
    keep_label(call, stages);
    for (std::string* wire : wires_of(call)) {
      ChoiceMover::move(*wire, std::bind_front(&FrameRenamer::resource_key, this));
    }
    mover_.move(call.bind, std::bind_front(&StageKeys::input, stages));
    mover_.move_inputs(
        call.scene,
        [&](std::string_view path) {
          const NewKeys keys = stages.input(path);
          return keys.empty() ? resource_key(path) : keys;
        },
        std::bind_front(&StageKeys::overridden, stages));
    ChoiceMover::move_entries(call.scene, stages);
  }

  FrameScene& frame_;
  std::vector<CallChoice> calls_;
  std::span<const StageKeys> stages_;
  ChoiceMover& mover_;
  std::vector<CallVariable> variables_;
  ByName<std::string> resources_;      // The new name of each.
  std::set<std::string> fixed_names_;  // Of those that no wire names.
};

}  // namespace

void rename_in_frame(FrameScene& frame, std::span<const StageKeys> calls, ChoiceMover& mover) {
  FrameRenamer(frame, calls, mover).run();
}

}  // namespace shadestep
