// Follows the files that a scene takes its inputs from.

#pragma once

#include <string>
#include <vector>

#include "renderer/scene/scene.h"
#include "ui/files/file_stamp.h"

namespace shadestep::ui {

class InputWatch {
 public:
  // `none` only notes the files that are new to it, which were read a moment ago.
  enum class Which : uint8_t { none, changed, all };

  struct News {
    std::vector<std::string> read;  // Into the scene.
    bool unread_changed = false;
  };

  News read(Scene& scene, Which which);
  // Why each file that has changed could not be read. The scene keeps what it last held.
  const ByName<std::string>& unread() const { return unread_; }

 private:
  ByName<FileStamp> stamps_;
  ByName<std::string> unread_;
};

// What the user chose, whatever the files hold now.
Scene without_contents(Scene scene);

}  // namespace shadestep::ui
