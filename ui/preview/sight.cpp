#include "ui/preview/sight.h"

#include <algorithm>

#include "renderer/frame/selection.h"
#include "renderer/job/targets.h"

namespace shadestep::ui {
namespace {

TextureView view_written(const JobCall& call, ResourceId texture) {
  if (const auto* draw = std::get_if<Draw>(&call)) {
    for (const Attachment& attachment : attachments_of(*draw)) {
      if (attachment.texture == texture.index) {
        return {.dimension = TextureDimension::d2,
                .first_level = attachment.level,
                .levels = 1,
                .first_layer = attachment.layer};
      }
    }
  }
  for (const JobBinding& binding : bindings_of(call)) {
    if (binding.id() == texture && is_writable(binding.kind)) {
      return binding.view;
    }
  }
  if (const auto* copy = std::get_if<Copy>(&call)) {
    return {.first_level = std::get<TexelOrigin>(copy->to).level, .levels = 1};
  }
  const auto* clear = std::get_if<Clear>(&call);
  return clear != nullptr ? clear->view : TextureView{};
}

}  // namespace

std::optional<uint32_t> find_run(const Frame& frame, CallRun run) {
  const auto run_of = [](const CallSource& source) {
    return CallRun{source.choice, source.repeat};
  };
  const auto found = std::ranges::lower_bound(frame.sources, run, {}, run_of);
  if (found == frame.sources.end() || run_of(*found) != run) {
    return std::nullopt;
  }
  return static_cast<uint32_t>(found - frame.sources.begin());
}

std::optional<NamedLook> look_at_target(const Frame& frame, uint32_t call) {
  const std::optional<ResourceId> target = target_of(frame, call);
  if (!target || target->kind != ResourceKind::texture) {
    return std::nullopt;
  }
  return NamedLook{frame.name_of(*target),
                   {.version = {*target, call + 1},
                    .view = view_written(frame.job.calls[call], *target),
                    .decompress = true}};
}

std::optional<NamedLook> look_at_picture(const Frame& frame) {
  if (!frame.picture) {
    return std::nullopt;
  }
  const Version version{{ResourceKind::texture, *frame.picture},
                        static_cast<uint32_t>(frame.sources.size())};
  return NamedLook{std::string(final_picture_name), {.version = version, .decompress = true}};
}

}  // namespace shadestep::ui
