// A job's resources on the device while its calls are recorded. Each goes there when it is first
// used. What others share is never written: a call that would change it gets a copy.

#pragma once

#include <unordered_map>
#include <vector>

#include "renderer/device/recorder.h"
#include "renderer/job/uses.h"

namespace shadestep::vulkan {

// One version of a resource. With neither, it is a texture of zeros.
struct Stored {
  SharedBuffer buffer;
  SharedImage image;
};

// What was made of a blob and never changed. It keeps the blob, whose address is its key.
struct Uploaded {
  Blob blob;
  Stored stored;
};
using Uploads = std::unordered_multimap<const uint8_t*, Uploaded>;

class JobResources {
 public:
  JobResources(CommandRecorder& recorder, const Job& job, const Uploads& earlier);

  // Has all that was prepared.
  Resources& for_calls() { return resources_; }
  // They count only once the commands have run.
  Uploads& new_uploads() { return new_uploads_; }

  void start_from(ResourceId resource, const Stored& stored);
  void prepare(const ResourceUse& use);
  // What it holds now. That will not change.
  Stored share(ResourceId resource);
  // The same, for commands that are recorded before the next call.
  SharedImage peek_image(uint32_t texture);
  // That part holds zeros from now on.
  void discard(uint32_t texture, const TextureView& view);

 private:
  enum class State : uint8_t { in_job, zeros, shared, own };

  State& state_of(ResourceId resource);
  const Blob& blob_of(ResourceId resource) const;
  Stored stored(ResourceId resource) const;
  void set(ResourceId resource, const Stored& stored, State state);
  Stored allocate(ResourceId resource);
  void fill(ResourceId resource, const Stored& to);
  const Stored* find_upload(ResourceId resource) const;
  void make_readable(ResourceId resource);

  CommandRecorder& recorder_;
  const Job& job_;
  const Uploads& earlier_uploads_;
  Uploads new_uploads_;
  Resources resources_;
  std::vector<State> buffer_states_;
  std::vector<State> texture_states_;
};

}  // namespace shadestep::vulkan
