// A named texture is as the scene declares it, and otherwise as the calls that use it need it to
// be.

#include <algorithm>
#include <functional>
#include <set>

#include "renderer/frame/draft.h"
#include "renderer/inputs/patterns.h"
#include "renderer/inputs/textures.h"
#include "renderer/inputs/toy.h"
#include "renderer/plan/binding.h"

namespace shadestep::building {
namespace {

using namespace guessing;

// The variable through which the first call to use it reads it.
const Mention* first_reader(const NamedResource& resource) {
  return resource.first_that([&](const Mention& mention) {
    return mention.call == resource.mentions[0].call && mention.role == MentionRole::variable &&
           (!mention.writes() || mention.type.access() != Access::write);
  });
}

class TextureSettler {
 public:
  explicit TextureSettler(FrameDraft& draft) : draft_(draft) {}

  void settle(const NamedResource& resource) {
    if (resource.kind != ResourceKind::texture || !begun_.insert(resource.name).second) {
      return;
    }
    if (resource.recorded) {
      draft_.settled.textures[resource.name].first = {draft_.texture(resource.name)};
      return;
    }
    TextureRequest request{declared(resource), draft_.scene.shared.size};
    TextureInput input{{.name = resource.name, .kind = BindingKind::sampled_texture}};
    const Mention* reader = first_reader(resource);
    if (const Mention* bound = reader != nullptr ? reader : resource.first(MentionRole::variable)) {
      input.type = bound->type;
      request.usual_size = bound->call->scene.size;
      request.toy = toy_of(*bound->call->plan);
      // Twins are guessed under one name, so that they come out alike.
      input.name = resource.twins.size() > 1 ? bound->wire.resource : resource.name;
    }
    request.is_written = resource.written || resource.left_blank;
    request.starts_empty = reader == nullptr || resource.left_blank ||
                           resource.first_that(&Mention::draws_into) != nullptr;
    if (resource.left_blank && input.type && is_depth(input.type)) {
      request.choice.pattern = request.choice.pattern.value_or(Pattern::white);
    }
    follow_uses(resource, request.choice);
    make(resource, input, request);
  }

 private:
  // A twin lends what it has, and so does the variable that first reads it.
  TextureChoice declared(const NamedResource& resource) const {
    const auto& all = draft_.scene.shared.textures;
    auto found = all.find(resource.name);
    for (size_t i = 0; found == all.end() && i < resource.twins.size(); ++i) {
      found = all.find(resource.twins[i]);
    }
    TextureChoice choice = found != all.end() ? found->second : TextureChoice{};
    if (const Mention* reader = first_reader(resource)) {
      const std::string& variable = reader->variable->names[0];
      const auto& own = reader->call->scene.textures;
      const auto given = own.find(variable);
      if (given != own.end() && (!draft_.outline.resources.contains(variable) ||
                                 reader->call->choice->scene.textures.contains(variable))) {
        choice.image = given->second.image;
        choice.files = given->second.files;
        choice.tiles = given->second.tiles;
        choice.pattern = given->second.pattern;
        choice.srgb = given->second.srgb;
        choice.size = given->second.size ? given->second.size : choice.size;
      }
    }
    return choice;
  }

  // None while that one waits for this.
  const Texture* shape_of_other(const std::string& name) {
    settle(draft_.outline.resources.at(name));
    return draft_.settled.textures.contains(name) ? &draft_.texture(name) : nullptr;
  }

  // The targets of one draw have one size.
  std::array<uint32_t, 2> size_as_target(const Mention& drawn) {
    const uint32_t level = drawn.wire.view.first_level;
    for (const TargetWire* other : drawn.call->targets()) {
      if (const Texture* shape = shape_of_other(other->resource)) {
        const auto extent = level_extent(*shape, std::min(other->view.first_level, shape->levels));
        return {extent[0] << std::min(level, 15U), extent[1] << std::min(level, 15U)};
      }
    }
    return drawn.call->scene.size;
  }

  std::optional<TextureFormat> format_by_use(const NamedResource& resource) {
    if (const Mention* stored = resource.first_that([](const Mention& mention) {
          return mention.variable != nullptr &&
                 mention.variable->kind != BindingKind::sampled_texture;
        })) {
      return storage_format(stored->type);
    }
    const Mention* drawn = resource.first_that(&Mention::draws_into);
    if (drawn == nullptr) {
      return std::nullopt;
    }
    if (drawn->role == MentionRole::resolve) {
      const std::vector<const TargetWire*> all = drawn->call->targets();
      const auto from = std::ranges::find(all, drawn->wire.resource, &TargetWire::resolve);
      if (const Texture* shape = shape_of_other((*from)->resource)) {
        return shape->format;
      }
    }
    if (drawn->type) {
      return color_format(drawn->type, drawn->call->scene.draw);
    }
    const Mention* with_stencil = resource.first_that([](const Mention& mention) {
      return mention.role == MentionRole::depth && mention.call->scene.draw.stencil;
    });
    return depth_format((with_stencil != nullptr ? with_stencil : drawn)->call->scene.draw);
  }

  // Elsewhere a draw's samples are kept out of sight, and resolved into the named texture.
  static bool shows_samples(const NamedResource& resource) {
    return std::ranges::any_of(resource.mentions, [](const Mention& mention) {
      const std::vector<const TargetWire*> all = mention.call->targets();
      return (mention.role == MentionRole::variable && is_multisampled(mention.type)) ||
             std::ranges::any_of(all, [&](const TargetWire* wire) {
               return wire->resource == mention.wire.resource && !wire->resolve.empty();
             });
    });
  }

  static void reach_views(const NamedResource& resource, TextureChoice& choice) {
    uint32_t levels = 1;
    uint32_t layers = 1;
    for (const Mention& mention : resource.mentions) {
      const TextureView& view = mention.wire.view;
      levels = std::max(levels, view.first_level + view.levels.value_or(1));
      layers = std::max(layers, view.first_layer + view.layers.value_or(1));
      if (mention.role == MentionRole::variable &&
          dimension_of(mention.type) != TextureDimension::d2) {
        choice.dimension = choice.dimension.value_or(dimension_of(mention.type));
      }
    }
    if (resource.written && levels > 1) {
      choice.levels = choice.levels.value_or(levels);
    }
    if (layers > 1 && choice.dimension != TextureDimension::d3 && choice.image.layers == 1) {
      const bool cubes = choice.dimension && is_cube(*choice.dimension);
      choice.layers = choice.layers.value_or(cubes ? round_up(layers, 6) : layers);
    }
  }

  void follow_copy(const NamedResource& resource, TextureChoice& choice) {
    const Mention* copied = resource.first(MentionRole::copied_to);
    const Wire* from = copied != nullptr ? &*copied->call->choice->copy : nullptr;
    const Texture* source = from != nullptr ? shape_of_other(from->resource) : nullptr;
    if (source == nullptr || copied->wire.view != TextureView{}) {
      return;
    }
    const auto extent = level_extent(*source, std::min(from->view.first_level, source->levels));
    choice.size = choice.size.value_or(std::array{extent[0], extent[1]});
    choice.format = choice.format.value_or(source->format);
    if (from->view == TextureView{}) {
      choice.dimension = choice.dimension.value_or(source->dimension);
      choice.layers = choice.layers.value_or(source->layers);
      choice.depth = choice.depth.value_or(source->depth);
    }
  }

  void follow_uses(const NamedResource& resource, TextureChoice& choice) {
    choice.format = choice.format ? choice.format : format_by_use(resource);
    reach_views(resource, choice);
    if (const Mention* drawn = resource.first_that(&Mention::draws_into)) {
      if (!choice.size && choice.image.texels.empty()) {
        choice.size = size_as_target(*drawn);
      }
      choice.samples = choice.samples.value_or(shows_samples(resource) ? drawn->call->samples : 1);
    } else {
      follow_copy(resource, choice);
    }
  }

  void make(const NamedResource& resource, TextureInput& input, const TextureRequest& request) {
    try {
      shape_texture(input, request);
    } catch (const Failure& failure) {
      if (resource.mentions.empty()) {
        throw;
      }
      resource.mentions[0].call->fail(failure);
    }
    const auto lends = [&](const auto& entry) {
      const SettledTexture& old = entry.second;
      Texture painted = input.texture;
      painted.texels = old.first.texture.texels;
      if (!painted.texels.empty() && painted == old.first.texture &&
          old.first.pattern == input.pattern && old.choice == request.choice) {
        input.texture = painted;
      }
      return !input.texture.texels.empty();
    };
    if (needs_paint(input, request) && std::ranges::none_of(draft_.previous.textures, lends) &&
        std::ranges::none_of(draft_.settled.textures, lends)) {
      paint_texture(input, request.choice);
    }
    draft_.count(input.texture.texels);
    draft_.texture(resource.name) = input.texture;
    draft_.settled.textures[resource.name] = {request.choice,
                                              {input.texture, input.pattern, input.guess}};
  }

  FrameDraft& draft_;
  std::set<std::string> begun_;
};

}  // namespace

void settle_textures(FrameDraft& draft) {
  TextureSettler settler(draft);
  for (const auto& [name, resource] : draft.outline.resources) {
    settler.settle(resource);
  }
}

}  // namespace shadestep::building
