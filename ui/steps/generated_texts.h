// The generated text on show, and another target's beside it: their forced edits, and what the
// selection lights in each.

#pragma once

#include <array>

#include "ui/steps/beside.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

class GeneratedTexts;

enum class TextSide : uint8_t { own, beside };

struct ShowBeside {
  using Owner = GeneratedTexts;
  std::optional<Target> target;  // None for only the one text.
};
struct SelectLine {
  using Owner = GeneratedTexts;
  TextSide side = TextSide::own;
  uint32_t line = 0;
};
struct SelectForcedEdit {
  using Owner = GeneratedTexts;
  TextSide side = TextSide::own;
  size_t index = 0;

  bool operator==(const SelectForcedEdit&) const = default;
};

struct LinkedText {
  const OutputText* text = nullptr;  // None if there is none for the step on show.
  std::vector<uint32_t> edited;      // The lines that have a forced edit, in order.
  std::vector<Span> lit;
  std::vector<bool> lit_edits;
  Span quoted;          // What the chosen edit's reason begins with.
  uint64_t serial = 0;  // Grows when any of those changes.
};

class GeneratedTexts final : public Feature {
 public:
  explicit GeneratedTexts(Model& model);

  bool update() override;
  bool busy() const override { return writer_.busy(); }
  std::optional<Activity> activity() const override;
  void cancel() override { writer_.cancel(); }
  void shader_opened() override;
  void shut_down() override { writer_.stop(); }

  void on(const ShowBeside& command);
  void on(const SelectLine& command);
  void on(const SelectForcedEdit& command);

  std::optional<Target> beside() const { return beside_; }
  const LinkedText& at(TextSide side) const { return sides_.at(static_cast<size_t>(side)); }
  // That of a text's nodes. None while the text is of an earlier shader or step.
  const Store* store_of(TextSide side) const;
  // The forced edits of both texts.
  std::span<const SelectForcedEdit> rows() const { return rows_; }
  const ForcedEdit& edit(SelectForcedEdit row) const { return at(row.side).text->edits[row.index]; }
  // The one that was selected as such, and not by its origin.
  std::optional<SelectForcedEdit> chosen() const { return chosen_; }
  bool is_lit(SelectForcedEdit row) const {
    return chosen_ ? row == chosen_ : at(row.side).lit_edits[row.index];
  }

 private:
  const OutputText* text_for(TextSide side) const;
  bool is_fresh(TextSide side) const;
  bool follow(TextSide side);
  void light(TextSide side);
  void select(TextSide side, Node origin);

  Steps& steps_ = model_.get<Steps>();
  std::optional<Target> beside_;
  Target own_target_ = Target::vulkan;
  std::optional<BesideText> written_;
  std::array<LinkedText, 2> sides_;
  std::array<std::optional<WriteRequest>, 2> shown_;
  std::vector<SelectForcedEdit> rows_;
  std::optional<SelectForcedEdit> chosen_;
  uint64_t chosen_at_ = 0;  // The selection's serial.
  Watch<uint64_t> selection_;
  Worker<BesideRequest, BesideText> writer_;
};

// Its rows, unless the step has edits of its own.
std::span<const SelectForcedEdit> listed_forced_edits(const Model& model);
// Whether the code pane shows SPIR-V, a target's text or a driver's listing.
bool shows_generated_text(const Model& model);
// Goes through the other targets, and then none.
Command next_beside(const Model& model);

}  // namespace shadestep::ui
