// A later feature shows the steps that are a driver's listings.

#pragma once

#include "renderer/plan/steps.h"
#include "ui/model/window.h"
#include "ui/widgets/code_text.h"

namespace shadestep::ui {

struct StepListing {
  const CodeText* code = nullptr;
  std::string why_missing;
};

struct ListingView {
  DrawPane (*make)();  // For the Diff pane, below the explanation.
  StepListing (*listing)(const Model& model, const Step& step);
};

}  // namespace shadestep::ui
