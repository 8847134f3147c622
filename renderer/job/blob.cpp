#include "renderer/job/blob.h"

#include <functional>
#include <string_view>

namespace shadestep {

uint64_t Blob::fingerprint() const {
  if (empty()) {
    return 0;
  }
  if (shared_->fingerprint == 0) {
    shared_->fingerprint =
        std::hash<std::string_view>{}({reinterpret_cast<const char*>(data()), size()}) | 1U;
  }
  return shared_->fingerprint;
}

}  // namespace shadestep
