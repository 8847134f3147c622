// Writes the files that an update has made, but never over one that a run reads.

#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>

#include "renderer/testing/judging.h"

namespace shadestep::testing {

// One for all the ways to a file.
std::string real_path(const std::string& path);

class GoldenWriter {
 public:
  void protect(const std::string& path);
  // Its inputs, and not its expectations' files.
  void protect(const Scene& scene);
  // The same, with its shaders and all that they import.
  void protect(const Project& project);
  bool protects(const std::string& path) const;

  // It writes none if one of them is an input, or has been written with other contents.
  std::optional<Failure> write(std::span<const Golden> goldens);

 private:
  std::set<std::string> inputs_;
  std::map<std::string, uint64_t> written_;  // The fingerprint of each.
};

}  // namespace shadestep::testing
