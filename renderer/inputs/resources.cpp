// Lists the buffers, textures and samplers of all stages, once each, and links those that feed
// others.

#include <fmt/format.h>

#include <algorithm>

#include "renderer/inputs/feeds.h"
#include "renderer/inputs/guesser.h"
#include "renderer/inputs/toy.h"

namespace shadestep::guessing {
namespace {

struct FoundResource {
  ResourceInput input;
  const Program* program = nullptr;
  bool is_immediate = false;
  bool is_read = false;
};

// The two stages of a draw share one set of bindings, so two variables at one binding are one
// resource, with the larger type.
void add(std::vector<FoundResource>& all, const FoundResource& next) {
  const auto same = std::ranges::find_if(all, [&](const FoundResource& old) {
    return old.input.declaration == next.input.declaration ||
           (old.input.in_draw && next.input.in_draw && old.is_immediate == next.is_immediate &&
            (next.is_immediate || old.input.point == next.input.point));
  });
  if (same == all.end()) {
    all.push_back(next);
    return;
  }
  FoundResource merged = next.input.type.size() > same->input.type.size() ? next : *same;
  merged.input.kind = std::max(same->input.kind, next.input.kind);
  merged.input.in_compute = same->input.in_compute || next.input.in_compute;
  merged.input.in_draw = same->input.in_draw || next.input.in_draw;
  merged.is_read = same->is_read || next.is_read;
  *same = std::move(merged);
}

void add_stage(Guesser& guesser, const PlannedStage& stage, std::vector<FoundResource>& all) {
  Usage usage = find_usage(stage.shader.program, stage.interface);
  const bool computes = stage.stage() == Stage::compute;
  const auto add_resource = [&](const Resource& resource) {
    add(all, {{resource.name, resource.type, resource.declaration, resource.point,
               binding_kind(resource), computes, !computes},
              &stage.shader.program,
              resource.space == AddressSpace::immediate,
              usage.read_variables.contains(resource.declaration)});
  };
  std::ranges::for_each(stage.interface.resources, add_resource);
  if (stage.interface.immediates) {
    add_resource(*stage.interface.immediates);
  }
  for (const std::string_view name : usage.names) {
    guesser.shader_words = std::move(guesser.shader_words) + words_of(name);
  }
  guesser.texel_addressed.merge(usage.texel_addressed);
  guesser.only_negated.merge(usage.only_negated);
  if (stage.stage() != Stage::fragment) {
    (computes ? guesser.compute_usage : guesser.vertex_usage) = std::move(usage);
  }
}

// Whether the scene says what a resource holds. A binding may name another stage's resource too.
bool has_chosen_contents(const Scene& scene, const ResourceInput& input) {
  const auto is_part = [&](const auto& choice) {
    return choice.first.substr(0, choice.first.find_first_of(".[")) == input.name;
  };
  const auto fills = [&](const std::string& key) {
    const auto buffer = scene.buffers.find(key);
    const auto texture = scene.textures.find(key);
    return (buffer != scene.buffers.end() && !buffer->second.file.empty()) ||
           (texture != scene.textures.end() &&
            (!texture->second.image.texels.empty() || texture->second.pattern));
  };
  return std::ranges::any_of(scene.values, is_part) ||
         std::ranges::any_of(scene.meanings, is_part) || fills(input.name) ||
         (input.kind == BindingKind::uniform_buffer && fills(binding_key(input.point)));
}

// A guess needs the very same type for a buffer, and each result goes to one reader in the draw and
// one in the compute stage.
void link_feed(Guesser& guesser, ResourceInput& reader, const std::vector<FoundResource>& all) {
  const std::string* chosen = guesser.choice(guesser.scene.feeds, reader);
  // What the compute stage reads back takes the scene's contents as those of its first frame.
  const bool reads_back = reader.in_compute && reader.kind != BindingKind::uniform_buffer;
  const bool is_open = reads_back || !has_chosen_contents(guesser.scene, reader);
  for (const FoundResource& candidate : all) {
    const ResourceInput& writer = candidate.input;
    if (!writer.in_compute || !writer.writable() || &writer == &reader ||
        !can_feed(writer.type, reader.type)) {
      continue;
    }
    const bool taken = std::ranges::any_of(all, [&](const FoundResource& other) {
      return other.input.fed_by == writer.name && other.input.in_compute == reader.in_compute;
    });
    const bool likely = is_open && !taken && !reader.writable() &&
                        (reader.in_draw || guesser.scene.each_frame) &&
                        (reader.type.is_handle() || reader.type == writer.type);
    if (chosen != nullptr ? *chosen == writer.name : likely) {
      reader.fed_by = writer.name;
      return;
    }
  }
  if (chosen != nullptr && !chosen->empty()) {
    guesser.inputs.unused[reader.name] =
        fmt::format("the compute stage writes no '{}' that could feed it", *chosen);
  }
}

SamplerInput make_sampler(Guesser& guesser, const ResourceInput& resource) {
  SamplerInput input{resource};
  const bool compares = resource.type.is(TypeKind::comparison_sampler);
  const Naming naming{words_of(resource.name)};
  if (const Sampler* chosen = guesser.choice(guesser.scene.samplers, resource)) {
    input.sampler = *chosen;
  } else {
    const bool clamps = compares ||
                        (toy_of(guesser.plan) != nullptr && !naming.matches("repeat")) ||
                        naming.matches("clamp*|lut");
    const bool nearest = naming.matches("nearest|point");
    input.sampler.address.fill(clamps ? AddressMode::clamp_to_edge : AddressMode::repeat);
    input.sampler.magnify = input.sampler.minify = nearest ? Filter::nearest : Filter::linear;
    input.guess =
        fmt::format("It {} and {}, going by its name and type.",
                    nearest ? "takes the nearest texel" : "filters", clamps ? "clamps" : "repeats");
  }
  input.sampler.comparison =
      compares ? std::optional(input.sampler.comparison.value_or(Comparison::less)) : std::nullopt;
  return input;
}

}  // namespace

void collect_resources(Guesser& guesser) {
  std::vector<FoundResource> all;
  for (const PlannedStage& stage : guesser.plan.stages) {
    if (stage.origin != StageOrigin::generated) {
      add_stage(guesser, stage, all);
    }
  }
  std::ranges::sort(guesser.shader_words);
  const auto repeats = std::ranges::unique(guesser.shader_words);
  guesser.shader_words.erase(repeats.begin(), repeats.end());

  for (FoundResource& found : all) {
    ResourceInput& input = found.input;
    if (!found.is_immediate && toy_of(guesser.plan) == nullptr) {
      link_feed(guesser, input, all);
    }
    if (input.kind == BindingKind::sampler) {
      guesser.inputs.samplers.push_back(make_sampler(guesser, input));
    } else if (input.type.is_handle()) {
      guesser.inputs.textures.push_back({input});
    } else {
      guesser.buffers.push_back(
          {{input},
           found.is_immediate,
           found.is_read,
           columns_of(input, *found.program, guesser.scene, guesser.shader_words),
           tail_of(input.type)});
      const auto wired = guesser.wiring.buffers.find(
          found.is_immediate ? std::string(immediates_key) : binding_key(input.point));
      guesser.buffers.back().wired =
          wired == guesser.wiring.buffers.end() ? nullptr : &wired->second;
    }
  }
  std::ranges::stable_sort(guesser.buffers, {}, &BufferDraft::is_immediate);
}

}  // namespace shadestep::guessing
