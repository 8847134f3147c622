#include "ui/layout/layout_pane.h"

#include <fmt/format.h>

#include <array>
#include <tuple>

#include "compiler/layout/layout_text.h"
#include "ui/layout/bytes_page.h"
#include "ui/layout/generate_page.h"
#include "ui/layout/host_page.h"
#include "ui/layout/rules_page.h"
#include "ui/layout/upload_page.h"
#include "ui/shell/actions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

using namespace layouts;

// In the order of LayoutPage.
constexpr auto pages =
    std::to_array<std::string_view>({"Bytes", "Compare rules", "Check host", "Upload", "Generate"});

void choose_subject(const Frame& frame, const Subject& subject) {
  LayoutChoices choices = frame.view().layout;
  choices.subject = subject.key;
  choices.chosen_at = frame.model.state().step;
  choices.unfolded = LayoutChoices().unfolded;
  choices.length = 0;
  frame.show(&View::layout, std::move(choices));
}

std::string describe(const Subject& subject) {
  const std::string what = subject.variable
                               ? fmt::format("{} {}", spelling(subject.space), subject.type.name())
                               : "struct";
  return subject.changed ? "changed · " + what : what;
}

void draw_subject_choice(const Lab& lab, Rect box) {
  const Context& ui = lab.ui();
  const Subject& shown = lab.subject;
  place_control(box);
  if (begin_dropdown(ui, "subject",
                     shown.variable ? shown.key + ": " + shown.type.name() : shown.title(),
                     box.width())) {
    for (const Subject& subject : lab.subjects.all) {
      if (choice(ui, subject.key, &subject == &shown, describe(subject))) {
        choose_subject(lab.frame, subject);
      }
    }
    ImGui::EndPopup();
  }
}

void explain_absence(const Frame& frame, Rect area, const Subjects& subjects) {
  if (!subjects.unresolved.empty()) {
    empty_state(frame.ui, area, "No struct resolves",
                fmt::format("`{}` cannot be laid out. See Problems.",
                            fmt::join(subjects.unresolved, "`, `")));
  } else if (subjects.has_steps || !explain_missing_steps(frame, area)) {
    empty_state(frame.ui, area, "No buffers or structs",
                "Those that the shader has at this step are laid out here, byte by byte.");
  }
}

}  // namespace

struct LayoutPane::Parts {
  // Brings all that is computed up to date. None if there is nothing to show.
  std::optional<Lab> prepare(const Frame& frame);
  bool renew_subjects(const Model& model);
  void follow_selection(const Frame& frame, const Subject& shown);
  std::string text(const Lab& lab, LayoutPage page) const;

  Watch<std::tuple<std::shared_ptr<const Lowered>, std::shared_ptr<const CheckedText>, size_t>>
      listed;
  Watch<std::tuple<const Subject*, LayoutChoices, size_t>> viewed;
  Watch<uint64_t> selection;
  Subjects subjects;
  LayoutView view;
  Blob bytes;

  BytesPage bytes_page;
  RulesPage rules_page;
  HostPage host_page;
  UploadPage upload_page;
  GeneratePage generate_page;
};

bool LayoutPane::Parts::renew_subjects(const Model& model) {
  const Compiled& compiled = model.results().compiled;
  if (!listed.changed(
          {compiled.lowered, compiled.text, compiled.lowered ? model.stop_index() : 0})) {
    return false;
  }
  // A text with errors or no entry point has no steps of its own, but it does have structs. While
  // an error leaves them as they were, the last good steps stay up.
  const bool has_own_steps = compiled.lowered && !model.outdated();
  subjects = compiled.text && !has_own_steps ? subjects_in(*compiled.text) : Subjects();
  if (has_own_steps || (compiled.lowered && !compiled.text->checked.valid &&
                        !has_new_layout(subjects, compiled.lowered->text->checked.program))) {
    subjects = subjects_at(*compiled.lowered, model.stop().tree, model.stop().applies_pass());
  }
  return true;
}

// A buffer or struct that is picked in the code comes into view, unless it is part of what is
// there.
void LayoutPane::Parts::follow_selection(const Frame& frame, const Subject& shown) {
  const Selection& selected = frame.model.selection();
  if (!selection.changed(selected.serial) || !selected.node || !subjects.has_steps) {
    return;
  }
  const Subject* wanted = subject_of(subjects, selected.node);
  const auto holds = [&](const Mapped& mapped) {
    return !wanted->variable &&
           std::ranges::count(mapped.map.fields, wanted->type, &Field::type) != 0;
  };
  if (wanted != nullptr && wanted != &shown && !holds(view.now) &&
      !(view.before && holds(*view.before))) {
    choose_subject(frame, *wanted);
  }
}

std::optional<Lab> LayoutPane::Parts::prepare(const Frame& frame) {
  const Model& model = frame.model;
  const bool relisted = renew_subjects(model);
  const Subject* subject = subject_to_show(subjects, frame.view().layout, model.state().step);
  if (subject == nullptr) {
    return std::nullopt;
  }
  const std::optional<Rendered>& rendered = model.results().rendered;
  bytes = rendered ? current_bytes(subjects, *subject, *rendered) : Blob();
  const bool renewed = viewed.changed({subject, frame.view().layout, bytes.size()}) || relisted;
  if (renewed) {
    view = view_layout(subjects, *subject, frame.view().layout, bytes.size());
  }
  follow_selection(frame, *subject);
  return Lab{frame, subjects, *subject, view, bytes.bytes(), renewed};
}

std::string LayoutPane::Parts::text(const Lab& lab, LayoutPage page) const {
  switch (page) {
    case LayoutPage::rules:
      return comparison_text(lab.subject);
    case LayoutPage::host:
      return host_page.text();
    case LayoutPage::upload:
      return upload_page.text();
    case LayoutPage::generate:
      return generate_page.text();
    default:
      return layout_text(lab.subject, view.options, lab.subject.facts);
  }
}

LayoutPane::LayoutPane() : parts_(std::make_unique<Parts>()) {}
LayoutPane::~LayoutPane() = default;

void LayoutPane::draw(const Frame& frame, Rect area, Rect tools) {
  const Context& ui = frame.ui;
  const std::optional<Lab> lab = parts_->prepare(frame);
  if (!lab) {
    return explain_absence(frame, area, parts_->subjects);
  }
  const LayoutPage page = lab->choices().page;
  if (transcribing()) {
    replace_transcript(parts_->text(*lab, page));
  }
  if (icon_button(ui, tools.cut_right(ui.px(28)), Icon::copy, "Copy this page as text")) {
    ImGui::SetClipboardText(parts_->text(*lab, page).c_str());
  }
  Rect bar = area.cut_top(ui.px(38)).inset(ui.px(10), 0);
  if (const std::optional<size_t> chosen =
          tool_segments(ui, bar, pages, static_cast<size_t>(page))) {
    lab->choose(&LayoutChoices::page, static_cast<LayoutPage>(*chosen));
  }
  draw_subject_choice(*lab, bar.cut_left(ui.px(320)));
  const Rect line = area.cut_top(ui.px(30)).inset(ui.px(10), 0);
  area.cut_top(ui.px(3));
  switch (page) {
    case LayoutPage::bytes:
      return parts_->bytes_page.draw(*lab, area, line);
    case LayoutPage::rules:
      return parts_->rules_page.draw(*lab, area, line);
    case LayoutPage::host:
      return parts_->host_page.draw(*lab, area, line);
    case LayoutPage::upload:
      return parts_->upload_page.draw(*lab, area, line);
    case LayoutPage::generate:
      return parts_->generate_page.draw(*lab, area, line);
  }
}

void LayoutPane::draw_compact(const Frame& frame, Rect area, Rect tools) {
  const Context& ui = frame.ui;
  const std::optional<Lab> lab = parts_->prepare(frame);
  if (!lab) {
    return explain_absence(frame, area, parts_->subjects);
  }
  if (icon_button(ui, tools.cut_right(ui.px(28)), Icon::copy, "Copy the layout as text")) {
    ImGui::SetClipboardText(parts_->text(*lab, LayoutPage::bytes).c_str());
  }
  if (transcribing()) {
    replace_transcript(parts_->text(*lab, LayoutPage::bytes));
  }
  area.cut_top(ui.px(4));
  Rect bar = area.cut_top(ui.px(30)).inset(ui.px(10), 0);
  if (tool_button(ui, bar, "Open lab")) {
    frame.show(&View::code, CodeTab::layout);
  }
  item_tooltip(ui, hint_for("Layout lab"),
               "The table, other languages' rules, and the host's struct.");
  draw_subject_choice(*lab, bar);
  parts_->bytes_page.draw_compact(*lab, area);
}

}  // namespace shadestep::ui
