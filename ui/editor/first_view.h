// What the window shows when a shader has just been opened.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

// What a shader of a project opens on: the user's own text, in place of the linked one, and of a
// host file's shaders the first.
class FirstView final : public Feature {
 public:
  using Feature::Feature;

  bool update() override;
  void shader_opened() override { is_new_ = true; }

 private:
  bool is_new_ = true;
};

}  // namespace shadestep::ui
