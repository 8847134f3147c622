#include "renderer/project/first_nan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "compiler/source/needed.h"
#include "renderer/inputs/rows.h"

namespace shadestep {
namespace {

constexpr size_t most_members = 4096;

bool has_nan_at(const Blob& bytes, Type type, uint64_t offset) {
  const uint32_t width = type.scalar().size();
  const uint32_t infinity = width == 2 ? 0x7C00 : 0x7F800000;
  for (uint64_t at = offset; at < offset + uint64_t{width} * type.count(); at += width) {
    uint32_t bits = 0;
    std::memcpy(&bits, bytes.data() + at, width);
    if ((bits & ~(1U << (8 * width - 1))) > infinity) {
      return true;
    }
  }
  return false;
}

// The first in `now` that `before`, if there is one, does not have.
std::optional<FirstNan> new_nan(const std::string& name, Type type, const Blob& now,
                                const Blob* before) {
  std::optional<FirstNan> first;
  const BufferRows rows(name, type, now.size(), Matrices::by_column);
  for (const BufferColumn& column : rows.columns(most_members)) {
    for (uint64_t i = 0; column.type.scalar().is_float() && i < column.size(); ++i) {
      const uint64_t offset = column.offset_of(i);
      if (has_nan_at(now, column.type, offset) && (!first || offset < first->offset) &&
          (before == nullptr || !has_nan_at(*before, column.type, offset))) {
        first = {.offset = offset, .place = column[i].path};
      }
    }
  }
  return first;
}

bool has_nan_at(const Texture& texture, const std::array<uint32_t, 3>& at) {
  return std::ranges::any_of(texel_at(texture, at[0], at[1], at[2]),
                             [](double channel) { return std::isnan(channel); });
}

std::optional<FirstNan> new_nan(const std::string& name, const Texture& now,
                                const Texture* before) {
  for (uint32_t level = 0; level < now.levels; ++level) {
    const TextureView view{.first_level = level, .levels = 1};
    const Texture is = texture_in_view(now, view);
    const Texture was = before != nullptr ? texture_in_view(*before, view) : Texture{};
    for (uint32_t plane = 0; plane < is.depth * is.layers * is.samples; ++plane) {
      for (uint32_t i = 0; i < is.width * is.height; ++i) {
        const std::array at{i % is.width, i / is.width, plane};
        if (has_nan_at(is, at) && (before == nullptr || !has_nan_at(was, at))) {
          return FirstNan{.texel = at,
                          .level = level,
                          .place = fmt::format("{} at {}, {}", name, at[0], at[1])};
        }
      }
    }
  }
  return std::nullopt;
}

class NanSearch {
 public:
  explicit NanSearch(Project& project)
      : project_(project), frame_(project.frame()), flow_(frame_->job) {}

  // A run of calls that change one resource is looked at once, and call by call only if it must be.
  std::optional<FirstNan> run() {
    const auto count = static_cast<uint32_t>(frame_->job.calls.size());
    std::map<ResourceId, uint32_t> since;
    for (uint32_t call = 0; call < count; ++call) {
      for (const auto& [resource, use] : flow_.uses(call)) {
        const std::optional<Dataflow::Visit> next = flow_.next_visit({resource, call + 1});
        if (use != Use::read && holds_floats(resource) && (!next || next->use != Use::change) &&
            appears(resource, std::exchange(since[resource], call + 1), call + 1)) {
          return first_up_to(call);
        }
      }
    }
    return std::nullopt;
  }

 private:
  bool holds_floats(ResourceId resource) const {
    return resource.kind == ResourceKind::buffer
               ? static_cast<bool>(frame_->type_of(resource))
               : texel_layout(frame_->job.textures[resource.index].format).kind ==
                     ChannelKind::float_;
  }

  std::optional<FirstNan> first_up_to(uint32_t last) {
    for (uint32_t call = 0; call <= last; ++call) {
      for (const auto& [resource, use] : flow_.uses(call)) {
        if (std::optional<FirstNan> found = use != Use::read && holds_floats(resource)
                                                ? appears(resource, call, call + 1)
                                                : std::nullopt) {
          found->call = call;
          found->resource = resource;
          return found;
        }
      }
    }
    return std::nullopt;
  }

  // Between two points of the frame. The earlier one is read only if the later has a NaN.
  std::optional<FirstNan> appears(ResourceId resource, uint32_t from, uint32_t to) {
    const ResourceContents now = contents({resource, to});
    if (!compare(resource, now, nullptr)) {
      return std::nullopt;
    }
    const ResourceContents before = contents({resource, from});
    return compare(resource, now, &before);
  }

  ResourceContents contents(Version version) {
    return needed(project_.look(std::nullopt, std::array{Look{version}})).front();
  }

  std::optional<FirstNan> compare(ResourceId resource, const ResourceContents& now,
                                  const ResourceContents* before) const {
    const std::string& name = frame_->name_of(resource);
    return resource.kind == ResourceKind::buffer
               ? new_nan(name, frame_->type_of(resource), std::get<Blob>(now),
                         std::get_if<Blob>(before))
               : new_nan(name, std::get<Texture>(now), std::get_if<Texture>(before));
  }

  Project& project_;
  std::shared_ptr<const Frame> frame_;
  Dataflow flow_;
};

}  // namespace

Outcome<std::optional<FirstNan>> find_nan(Project& project, uint32_t frames,
                                          const Project::GoOn& go_on) try {
  for (uint32_t looked = 1;; ++looked) {
    needed(project.failure());
    Setup setup = project.setup();
    Clock& clock = setup.scene.clock;
    std::optional<FirstNan> found = NanSearch(project).run();
    if (found) {
      found->frame = clock.frame;
    }
    if (found || looked >= frames || !go_on(clock.frame + 1)) {
      return found;
    }
    clock = at_frame(clock, clock.frame + 1);
    project.adopt(setup);
    project.reach_frame(true);
  }
} catch (const Failure& failure) {
  return failure;
}

}  // namespace shadestep
