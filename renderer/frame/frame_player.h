// Runs as much of a frame as is needed for what is asked of it. What the calls wrote stays in the
// device's process, so a call runs again only if its code or something that reaches it has changed.

#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "renderer/frame/version_keys.h"
#include "renderer/isolation/runner.h"

namespace shadestep {

// Thrown where one call is at fault. Its span is in that call's shader.
struct CallFailure {
  CallSource source;
  Failure failure;
};

struct PlayRequest {
  std::span<const Look> looks;
  std::span<const Version> holds;
  // A call that is likely to run again with other code, so that what reaches it is worth keeping.
  std::optional<uint32_t> focus;
  // For each distinct shader that has to run.
  double timeout_seconds = default_timeout_seconds;
};

struct Played {
  std::vector<ResourceContents> seen;  // One for each look.
  std::vector<KeptVersion> held;       // One for each hold.
  double milliseconds = 0;
};

class FramePlayer {
 public:
  // Throws a CallFailure if a loop is stopped, and a Failure if the device fails.
  Played play(Runner& runner, const CodedFrame& coded, const PlayRequest& request);
  // Drops the versions that have not been of use since it was last called.
  void next_frame();

 private:
  struct Entry {
    Held held;
    uint64_t used = 0;
  };

  void keep(VersionKey key, const Held& held);
  void drop_oldest(uint64_t up_to);

  std::unordered_map<VersionKey, Entry> kept_;
  uint64_t uses_ = 0;  // The clock by which they age.
  uint64_t frame_began_ = 0;
};

}  // namespace shadestep
