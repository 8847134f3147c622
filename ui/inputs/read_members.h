// Which members of its structs a pipeline can read. It goes by type, so a member counts as read in
// every buffer once it is read in any value of that struct.

#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "renderer/plan/plan.h"

namespace shadestep::ui {

class ReadMembers {
 public:
  explicit ReadMembers(const Plan& plan);

  // `path` leads into a value of this type, as in `.lights[].colour`.
  bool reaches(Type type, std::string_view path) const;

 private:
  void add_whole(Type type);

  // By the names of the struct and the member, since each file has types of its own.
  std::set<std::pair<std::string, std::string>> read_;
  std::set<std::string> whole_;
};

}  // namespace shadestep::ui
