// Many hosts just join files, so a name that a shader lacks is often declared next to it.

#pragma once

#include <map>
#include <set>
#include <string>

#include "renderer/project/search/disk.h"

namespace shadestep::search {

struct Outline {
  std::set<std::string> declared;  // At module scope.
  bool has_entry_point = false;
};

// Both go by its tokens, so the text may have errors or directives.
bool has_entry_point(std::string_view text);
Outline outline_of(std::string_view text);

class Neighbours {
 public:
  explicit Neighbours(Disk& disk) : disk_(disk) {}

  // For each name that has one, the best file to join in front of `linked`, which lacks the names.
  std::map<std::string, std::string> declaring(const std::set<std::string>& names,
                                               const Linked& linked);

 private:
  const std::vector<Path>& around(const Path& folder);

  Disk& disk_;
  std::map<std::string, std::vector<Path>> around_;
  std::map<std::string, std::pair<File, Outline>> outlines_;
};

}  // namespace shadestep::search
