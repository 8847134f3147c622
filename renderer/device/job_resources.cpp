#include "renderer/device/job_resources.h"

#include "renderer/device/staging.h"
#include "renderer/device/transfers.h"
#include "renderer/job/whole_texture.h"

namespace shadestep::vulkan {

JobResources::JobResources(CommandRecorder& recorder, const Job& job, const Uploads& earlier)
    : recorder_(recorder),
      job_(job),
      earlier_uploads_(earlier),
      resources_{std::vector<SharedBuffer>(job.buffers.size()),
                 std::vector<SharedImage>(job.textures.size()), job.samplers},
      buffer_states_(job.buffers.size(), State::in_job) {
  texture_states_.reserve(job.textures.size());
  for (const Texture& texture : job.textures) {
    texture_states_.push_back(texture.texels.empty() ? State::zeros : State::in_job);
  }
}

void JobResources::start_from(ResourceId resource, const Stored& stored) {
  set(resource, stored, stored.buffer || stored.image ? State::shared : State::zeros);
}

void JobResources::prepare(const ResourceUse& use) {
  const ResourceId resource = use.resource;
  if (resource.kind == ResourceKind::sampler || state_of(resource) == State::own) {
    return;
  }
  if (use.use == Use::read) {
    make_readable(resource);
    return;
  }
  const Stored own = allocate(resource);
  if (use.use == Use::change) {
    fill(resource, own);
  }
  set(resource, own, State::own);
}

Stored JobResources::share(ResourceId resource) {
  if (state_of(resource) == State::zeros) {
    return {};
  }
  make_readable(resource);
  state_of(resource) = State::shared;
  return stored(resource);
}

SharedImage JobResources::peek_image(uint32_t texture) {
  if (texture_states_[texture] == State::in_job) {
    make_readable({ResourceKind::texture, texture});
  }
  return resources_.images[texture];
}

void JobResources::discard(uint32_t texture, const TextureView& view) {
  if (is_whole_view(job_.textures[texture], view)) {
    set({ResourceKind::texture, texture}, {}, State::zeros);
  } else {
    clear_image(recorder_, *resources_.images[texture], view);
  }
}

JobResources::State& JobResources::state_of(ResourceId resource) {
  return (resource.kind == ResourceKind::buffer ? buffer_states_ : texture_states_)[resource.index];
}

const Blob& JobResources::blob_of(ResourceId resource) const {
  return resource.kind == ResourceKind::buffer ? job_.buffers[resource.index]
                                               : job_.textures[resource.index].texels;
}

Stored JobResources::stored(ResourceId resource) const {
  return resource.kind == ResourceKind::buffer
             ? Stored{.buffer = resources_.buffers[resource.index]}
             : Stored{.image = resources_.images[resource.index]};
}

void JobResources::set(ResourceId resource, const Stored& stored, State state) {
  if (resource.kind == ResourceKind::buffer) {
    resources_.buffers[resource.index] = stored.buffer;
  } else {
    resources_.images[resource.index] = stored.image;
  }
  state_of(resource) = state;
}

Stored JobResources::allocate(ResourceId resource) {
  if (resource.kind == ResourceKind::texture) {
    return {.image = recorder_.new_image(job_.textures[resource.index])};
  }
  const SharedBuffer& present = resources_.buffers[resource.index];
  return {.buffer = recorder_.new_buffer(present ? present->size() : blob_of(resource).size())};
}

// With what the resource holds now.
void JobResources::fill(ResourceId resource, const Stored& to) {
  const Stored from = stored(resource);
  if (from.buffer) {
    copy_bytes(recorder_, *from.buffer, 0, *to.buffer, 0, to.buffer->size());
  } else if (from.image) {
    copy_whole(recorder_, *from.image, *to.image);
  } else if (to.buffer) {
    write_bytes(recorder_, blob_of(resource).bytes(), *to.buffer);
  } else if (state_of(resource) == State::zeros) {
    clear_image(recorder_, *to.image);
  } else {
    upload(recorder_, job_.textures[resource.index], to.image);
  }
}

const Stored* JobResources::find_upload(ResourceId resource) const {
  for (const Uploads* uploads : {&earlier_uploads_, &new_uploads_}) {
    for (auto [each, end] = uploads->equal_range(blob_of(resource).data()); each != end; ++each) {
      const Stored& made = each->second.stored;
      if (resource.kind == ResourceKind::buffer
              ? made.buffer != nullptr
              : made.image && made.image->shape() == shape_of(job_.textures[resource.index])) {
        return &made;
      }
    }
  }
  return nullptr;
}

void JobResources::make_readable(ResourceId resource) {
  const State state = state_of(resource);
  if (state == State::shared || state == State::own) {
    return;
  }
  if (const Stored* uploaded = state == State::in_job ? find_upload(resource) : nullptr) {
    set(resource, *uploaded, State::shared);
    return;
  }
  const Stored made = allocate(resource);
  fill(resource, made);
  if (state == State::in_job) {
    new_uploads_.emplace(blob_of(resource).data(), Uploaded{blob_of(resource), made});
  }
  set(resource, made, state == State::in_job ? State::shared : State::own);
}

}  // namespace shadestep::vulkan
