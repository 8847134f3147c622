// The Verify pane's pages: that of the steps, and those that later features add.

#pragma once

#include "ui/model/registry.h"

namespace shadestep::ui {

constexpr std::string_view steps_page = "Steps";

struct VerifyPage {
  std::string_view name;
  DrawPane (*make)();
};

struct VerifyChoice final : Feature {
  using Feature::Feature;

  std::string_view page = steps_page;
};

}  // namespace shadestep::ui
