#include "ui/editor/problems.h"

#include <algorithm>
#include <ranges>

#include "compiler/link/link.h"
#include "compiler/pipeline/own_pass.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

class ProblemList {
 public:
  explicit ProblemList(const CheckedText& current) : current_(current) {}

  void add(const CheckedText& text, const Diagnostic& diagnostic) {
    add(text, diagnostic.severity, false, diagnostic.message, diagnostic.span);
    // What a program printed takes many lines, which its step shows.
    for (const Label& label :
         is_own_fault(diagnostic) ? std::span<const Label>() : diagnostic.labels) {
      add(text, Severity::note, true, label.message, label.span);
    }
  }

  void add(const CheckedText& text, const std::optional<Failure>& failure) {
    if (failure) {
      add(text, failure->diagnostic);
    }
  }

  // The text's own, each with the file that would mend it.
  void add_checked() {
    const std::vector<Diagnostic>& diagnostics = current_.checked.diagnostics;
    for (size_t i = 0; i < diagnostics.size(); ++i) {
      const size_t first_label = problems_.size() + 1;
      add(current_, diagnostics[i]);
      if (const auto offer = std::ranges::find(current_.offers, i, &PrependOffer::diagnostic);
          offer != current_.offers.end()) {
        problems_[first_label].message = "`" + file_name(offer->file) + "` declares it.";
        problems_[first_label].file_to_join = offer->file;
      }
    }
  }

  void add_other_stage(const std::shared_ptr<const Linked>& link) {
    const auto add_row = [&](Severity severity, bool is_label, const auto& what) {
      problems_.push_back({severity, is_label, what.message, place_text(*link->source, what.span),
                           what.span, link});
    };
    for (const Diagnostic& diagnostic : link->checked.diagnostics) {
      add_row(diagnostic.severity, false, diagnostic);
      for (const Label& label : diagnostic.labels) {
        add_row(Severity::note, true, label);
      }
    }
  }

  std::vector<Problem> take() { return std::move(problems_); }

 private:
  void add(const CheckedText& text, Severity severity, bool is_label, const std::string& message,
           Span span) {
    problems_.push_back({severity, is_label, message, place_text(*text.source, span),
                         &text == &current_ ? span : Span{}});
  }

  const CheckedText& current_;
  std::vector<Problem> problems_;
};

// A hazard says more of an index that a guard clamped than the guard's own warning does.
bool is_told_by(std::span<const Problem> hazards, const Diagnostic& warning) {
  return warning.span != Span{} && std::ranges::any_of(hazards, [&](const Problem& hazard) {
           return hazard.severity == Severity::error && !hazard.link &&
                  hazard.span.contains(warning.span.begin);
         });
}

void add_run(ProblemList& list, const Rendered& rendered, std::span<const Problem> hazards) {
  const CheckedText& text = *rendered.request.setup.lowered->text;
  list.add(text, rendered.after.failure);
  if (rendered.after.run) {
    list.add(text, rendered.after.run->fault);
    for (const Diagnostic& warning : rendered.after.run->warnings) {
      if (!is_told_by(hazards, warning)) {
        list.add(text, warning);
      }
    }
  }
}

std::vector<Problem> list_problems(const Compiled& compiled,
                                   const std::optional<Rendered>& rendered,
                                   std::span<const Problem> hazards) {
  if (!compiled.text) {
    return {};
  }
  ProblemList list(*compiled.text);
  list.add_checked();
  bool stages_are_valid = true;
  for (const auto& link : compiled.links | std::views::drop(1)) {
    if (!link->checked.valid) {
      list.add_other_stage(link);
      stages_are_valid = false;
    }
  }
  if (stages_are_valid) {
    list.add(*compiled.text, compiled.failure);
  }
  if (compiled.lowered) {
    list.add(*compiled.lowered->text, compiled.lowered->plan.failure);
  }
  if (rendered) {
    add_run(list, *rendered, hazards);
  }
  return list.take();
}

bool has_errors(std::span<const Problem> problems) {
  return std::ranges::count(problems, Severity::error, &Problem::severity) != 0;
}

bool has_hazards(std::span<const Problem> problems) {
  return std::ranges::any_of(problems, [](const Problem& each) { return each.follow.has_value(); });
}

}  // namespace

bool Problems::give_way() {
  std::erase_if(stand_ins_, [&](const auto& each) {
    return !model_.shows(each.first) || (each.first == source_pane && model_.typing);
  });
  if (steps_.lowered() == nullptr) {
    return false;
  }
  // Edits stands in for Problems in its turn, until the source is on show again.
  const bool is_source = steps_.current().is_source();
  bool gave_way = false;
  for (auto& [stand_in, usual] : stand_ins_) {
    if (stand_in == edits_pane ? is_source && has_hazards(problems_) : !is_source) {
      model_.show(usual);
      std::swap(stand_in, usual);
      gave_way = true;
    }
  }
  std::erase_if(stand_ins_, [](const auto& each) { return each.first == diff_pane; });
  return gave_way;
}

bool Problems::update() {
  const bool gives_way = give_way();
  const Preview& preview = model_.get<Preview>();
  const std::vector<std::string> warnings = model_.get<Files>().warnings();
  if (!sources_.changed({steps_.serial(), preview.serial(), warnings})) {
    return gives_way;
  }
  std::vector<Problem> rows =
      list_problems(steps_.compiled(), preview.rendered(), std::span(problems_).last(hazard_rows_));
  for (const std::string& warning : warnings) {
    rows.push_back({Severity::warning, false, warning});
  }
  const bool had_errors = has_errors(std::span(problems_).first(first_hazard_row()));
  if (has_errors(rows) != had_errors) {
    model_.show(had_errors ? edits_pane : problems_pane);
    stand_ins_.clear();
  }
  std::ranges::move(std::span(problems_).last(hazard_rows_), std::back_inserter(rows));
  problems_ = std::move(rows);
  ++serial_;
  return true;
}

void Problems::set_hazards(std::vector<Problem> rows, std::string status) {
  const bool had_hazards = has_hazards(problems_);
  problems_.resize(first_hazard_row());
  // The rows before them may repeat one.
  if (had_hazards || has_hazards(rows)) {
    sources_ = {};
  }
  hazard_rows_ = rows.size();
  hazard_status_ = std::move(status);
  std::ranges::move(rows, std::back_inserter(problems_));
  ++serial_;
  if (had_hazards || !has_hazards(problems_) || !steps_.current().is_source()) {
    return;
  }
  // At the source, Edits has nothing to list, and Diff has the text without its underlines.
  const bool shows_underlines =
      !std::exchange(has_come_forward_, true) && problems_[first_hazard_row()].span != Span{};
  for (const auto& each :
       {std::pair(problems_pane, edits_pane), std::pair(source_pane, diff_pane)}) {
    if (model_.shows(each.second) && (shows_underlines || each.first == problems_pane)) {
      model_.show(each.first);
      stand_ins_.push_back(each);
    }
  }
}

void Problems::on(const ShowProblem& command) {
  if (command.index >= problems_.size()) {
    return;
  }
  model_.show(problems_pane);
  if (const Span span = problems_[command.index].span;
      span != Span{} && steps_.checked() != nullptr) {
    const std::shared_ptr<const Linked>& link = problems_[command.index].link;
    model_.apply(Select{.span = span, .link = link});
    model_.apply(ShowSource{Span{span.begin, span.begin}, link});
  }
  shown_ = command.index;
  shown_at_ = steps_.selection().serial;
}

std::span<const Problem> Problems::shown_chain() const {
  size_t row = shown().value_or(SIZE_MAX);
  if (row >= problems_.size()) {
    return {};
  }
  size_t end = row + 1;
  while (problems_[row].is_label) {
    --row;
  }
  while (end < problems_.size() && problems_[end].is_label) {
    ++end;
  }
  return std::span(problems_).subspan(row, end - row);
}

size_t Problems::count(Severity severity) const {
  return std::ranges::count_if(problems_, [&](const Problem& problem) {
    return !problem.is_label && problem.severity == severity;
  });
}

}  // namespace shadestep::ui
