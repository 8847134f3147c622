// The pages of the layout lab, in the order of LayoutPage.

#pragma once

#include <optional>
#include <vector>

#include "compiler/host/match.h"
#include "compiler/host/upload.h"
#include "ui/layout/lab.h"
#include "ui/widgets/panes.h"

namespace shadestep::ui::layouts {

// The byte map, with its table where there is room, and before and after at a step that changes it.
class BytesPage {
 public:
  void draw(const LabWindow& lab, Rect area, Rect tools);
  // For the side tab.
  void draw_compact(const LabWindow& lab, Rect area);

 private:
  Halves divide(const LabWindow& lab, Rect area);
  void draw_maps(const LabWindow& lab, Rect area);
  MapDrawing drawing(const LabWindow& lab, const Mapped& mapped) const;
  void point(const LabWindow& lab, const Mapped& mapped, std::optional<PointedField> pointed);

  Watch<uint64_t> selection_;
  SharedScroll scroll_;
  bool reveals_ = false;
  float map_share_ = 0.44F;
  float maps_height_share_ = 0.5F;
};

// One type under every set of rules, side by side.
class RulesPage {
 public:
  void draw(const LabWindow& lab, Rect area, Rect tools);

 private:
  void draw_verdicts(const Context& ui, Rect& area) const;
  void draw_offsets(const Context& ui, Rect area) const;
  void draw_maps(const LabWindow& lab, Rect area);
  void renew(const LabWindow& lab);

  RulesComparison comparison_;
  std::vector<Mapped> maps_;  // Indexed by LayoutRules.
  SharedScroll scroll_;
  float table_share_ = 0.55F;
};

// A pasted C, C++ or Rust struct, lined up with the shader's.
class HostPage {
 public:
  void draw(const LabWindow& lab, Rect area, Rect tools);
  std::string text() const;

 private:
  void renew(const LabWindow& lab);
  void draw_pairing(const LabWindow& lab, Rect& tools) const;

  PasteBox box_{&LayoutChoices::host};
  LayoutLab::Read host_;
  std::optional<Outcome<HostMatch>> match_;  // None while nothing is pasted.
  std::vector<std::string> names_;           // Of the host's structs.
  float text_share_ = 0.44F;
};

// The numbers or bytes that a host uploads, and which member reads each.
class UploadPage {
 public:
  void draw(const LabWindow& lab, Rect area, Rect tools);
  std::string text() const;

 private:
  void renew(const LabWindow& lab);

  PasteBox box_{&LayoutChoices::upload};
  std::optional<Outcome<Upload>> upload_;  // None while nothing is pasted.
  Mapped mapped_;
  float text_share_ = 0.42F;
  float map_share_ = 0.4F;
};

// Host code for the chosen struct, or for all of them, to copy.
class GeneratePage {
 public:
  void draw(const LabWindow& lab, Rect area, Rect tools);
  std::string text() const { return code_.text(); }

 private:
  void renew(const LabWindow& lab);

  CodeText code_;
  std::optional<Failure> failure_;
  bool copied_ = false;
};

}  // namespace shadestep::ui::layouts
