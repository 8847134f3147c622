// Everything that is wrong at the moment, from the checker, the passes and the device, as one list.

#pragma once

#include <span>

#include "ui/preview/preview.h"

namespace shadestep::ui {

class Problems;

constexpr PaneId problems_pane{Dock::list, "Problems"};

// A diagnostic, or one of its labels.
struct Problem {
  Severity severity = Severity::error;
  bool is_label = false;
  std::string message;
  std::string place;                   // `water.wgsl:12:5`, or empty.
  Span span;                           // Empty unless it is in the text as that is now.
  std::shared_ptr<const Linked> link;  // If that is another stage's text.
  std::string file_to_join;            // It declares the name that is unknown.
  // The rest are for a hazard.
  std::optional<Command> follow;  // What a click does.
  std::string hint;               // More about it, for the tooltip of its underline.
  bool rests_on_guess = false;
};

// Shows a row of the list in the source.
struct ShowProblem {
  using Owner = Problems;
  size_t index = 0;
};

class Problems final : public Feature {
 public:
  using Feature::Feature;

  bool update() override;
  void shader_opened() override { has_come_forward_ = false; }
  void on(const ShowProblem& command);
  // For the feature that looks for hazards. Their rows come last, and `status` is of its search.
  void set_hazards(std::vector<Problem> rows, std::string status);

  const std::vector<Problem>& list() const { return problems_; }
  // Grows each time that the list changes.
  uint64_t serial() const { return serial_; }
  size_t first_hazard_row() const { return problems_.size() - hazard_rows_; }
  const std::string& hazard_status() const { return hazard_status_; }
  // Labels do not count.
  size_t count(Severity severity) const;
  // The row that was shown last, until something else is selected.
  std::optional<size_t> shown() const {
    return shown_at_ == steps_.selection().serial ? shown_ : std::nullopt;
  }
  // The diagnostic that this row belongs to, and its labels.
  std::span<const Problem> shown_chain() const;

 private:
  bool give_way();

  Steps& steps_ = model_.get<Steps>();
  Watch<std::tuple<uint64_t, uint64_t, std::vector<std::string>>> sources_;
  std::vector<Problem> problems_;
  size_t hazard_rows_ = 0;
  std::string hazard_status_;
  uint64_t serial_ = 0;
  bool has_come_forward_ = false;  // For this shader's hazards.
  // Each pane that did so, and the one that it is to give way to at another step.
  std::vector<std::pair<PaneId, PaneId>> stand_ins_;
  std::optional<size_t> shown_;
  uint64_t shown_at_ = 0;
};

}  // namespace shadestep::ui
