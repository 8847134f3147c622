// The discard lab's results as pictures and sentences.

#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "renderer/verify/discard_lab.h"

namespace shadestep::ui {

struct LabWay {
  std::shared_ptr<const Picture> picture;      // None if it did not run.
  std::shared_ptr<const Picture> differences;  // From the way that our pass takes.
  bool differs = false;
  std::string verdict;  // `212 pixels differ`, or why it did not run.
  std::string stores;   // What reached buffers and storage textures.
};

struct LabSite {
  uint32_t number = 0;  // As the map has it.
  DiscardSite site;
  bool at_risk = false;  // A derivative, and not a `discard`.
  std::string code;
};

struct LabView {
  DiscardLab lab;
  std::shared_ptr<const Source> source;  // Of the fragment stage.
  std::array<LabWay, 3> ways;
  std::vector<LabSite> sites;  // Those that some pixel met, in the order of the text.
  std::shared_ptr<const Picture> overlay;
};

// The overlay's colours. Discarded pixels are also striped.
constexpr std::array<uint8_t, 3> discarded_colour{70, 130, 230};
constexpr std::array<uint8_t, 3> at_risk_colour{255, 170, 40};

Outcome<LabView> view_lab(Runner& runner, const PlanRequest& request, const Plan& plan,
                          const Inputs& inputs, const VerifyOptions& options);
// The picture, dimmed, with the pixels of one site or of all marked on it.
Picture lab_overlay(const LabView& view, std::optional<uint32_t> only_site = std::nullopt);
// What happened to a pixel, and its value each way, a line for each.
std::string lab_pixel_text(const LabView& view, uint32_t x, uint32_t y);

}  // namespace shadestep::ui
