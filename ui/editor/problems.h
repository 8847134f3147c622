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
  void on(const ShowProblem& command);

  const std::vector<Problem>& list() const { return problems_; }
  // Labels do not count.
  size_t count(Severity severity) const;
  // The row that was shown last, until something else is selected.
  std::optional<size_t> shown() const {
    return shown_at_ == steps_.selection().serial ? shown_ : std::nullopt;
  }
  // The diagnostic that this row belongs to, and its labels.
  std::span<const Problem> shown_chain() const;

 private:
  Steps& steps_ = model_.get<Steps>();
  Watch<std::tuple<uint64_t, uint64_t, std::vector<std::string>>> sources_;
  std::vector<Problem> problems_;
  std::optional<size_t> shown_;
  uint64_t shown_at_ = 0;
};

}  // namespace shadestep::ui
