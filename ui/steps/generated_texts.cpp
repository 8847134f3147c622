#include "ui/steps/generated_texts.h"

#include <algorithm>
#include <cctype>

#include "compiler/text/edit_source.h"
#include "ui/steps/shown_edits.h"

namespace shadestep::ui {

namespace {

// Where the quote is a whole word, if it is that anywhere on the line.
Span quoted_span(const CodeText& code, const ForcedEdit& edit) {
  const Span line = code.line(edit.lines.front());
  const std::string_view text = code.text(line);
  const std::string_view quote = quote_of(edit);
  const auto in_word = [&](size_t at) {
    return at < text.size() &&
           (std::isalnum(static_cast<unsigned char>(text[at])) != 0 || text[at] == '_');
  };
  size_t at = text.find(quote);
  for (size_t next = at; !quote.empty() && next != std::string_view::npos;
       next = text.find(quote, next + 1)) {
    if (!in_word(next - 1) && !in_word(next + quote.size())) {
      at = next;
      break;
    }
  }
  const auto begin = static_cast<uint32_t>(line.begin + at);
  return quote.empty() || at == std::string_view::npos
             ? Span{}
             : Span{begin, begin + static_cast<uint32_t>(quote.size())};
}

}  // namespace

GeneratedTexts::GeneratedTexts(Model& model)
    : Feature(model),
      writer_([](const BesideRequest& request,
                 const Progress<BesideText>& progress) { progress.publish(write_beside(request)); },
              model.wake()) {}

std::optional<Activity> GeneratedTexts::activity() const {
  return writer_.busy() ? std::optional(Activity{41, "Writing the other target"}) : std::nullopt;
}

void GeneratedTexts::shader_opened() {
  written_.reset();
  writer_.forget();
  sides_ = {};
  rows_.clear();
  chosen_.reset();
}

bool GeneratedTexts::update() {
  // Choosing the target that stands beside swaps the two.
  const Target target = model_.get<Files>().target();
  beside_ = beside_ == target ? own_target_ : beside_;
  own_target_ = target;
  // The search field had the keyboard, and is gone.
  if (model_.is_current(diff_pane) && !shows_generated_text(model_)) {
    model_.typing = false;
  }
  if (beside_ && model_.shows(output_pane) && steps_.lowered() != nullptr && !steps_.compiling()) {
    writer_.ask({{steps_.compiled().lowered, steps_.current(), steps_.machine.discard},
                 *beside_,
                 model_.get<Files>().scene});
  }
  if (std::optional<BesideText> written = writer_.take()) {
    written_ = std::move(written);
  }

  bool changed = false;
  for (const TextSide side : {TextSide::own, TextSide::beside}) {
    changed |= follow(side);
  }
  if (changed || chosen_at_ != steps_.selection().serial) {
    chosen_.reset();
  }
  if (selection_.changed(steps_.selection().serial) || changed) {
    rows_.clear();
    for (const TextSide side : {TextSide::own, TextSide::beside}) {
      light(side);
      for (size_t index = 0; index < at(side).lit_edits.size(); ++index) {
        rows_.push_back({side, index});
      }
    }
    return true;
  }
  return false;
}

// It may be of an earlier text, until the new one is written.
const OutputText* GeneratedTexts::text_for(TextSide side) const {
  if (steps_.lowered() == nullptr) {
    return nullptr;
  }
  const Step& step = steps_.current();
  if (side == TextSide::beside) {
    const bool fits = written_ && written_->request.target == beside_;
    return fits && model_.shows(output_pane) ? &written_->text : nullptr;
  }
  const std::optional<OutputText>& written = steps_.written();
  const std::string wanted =
      model_.shows(output_pane)
          ? output_at(step, steps_.lowered()->plan.target, steps_.spirv_output).name
          : step.name;
  return written && written->request.step.name == wanted ? &*written : nullptr;
}

bool GeneratedTexts::is_fresh(TextSide side) const {
  if (at(side).text == nullptr) {
    return false;
  }
  const WriteRequest& request =
      side == TextSide::own ? at(side).text->request : written_->request.own;
  return request.lowered.get() == steps_.lowered() && request.step.tree == steps_.current().tree;
}

const Store* GeneratedTexts::store_of(TextSide side) const {
  if (!is_fresh(side)) {
    return nullptr;
  }
  return (side == TextSide::own ? steps_.step_view()->after.program : written_->program)
      .store()
      .get();
}

bool GeneratedTexts::follow(TextSide side) {
  const auto index = static_cast<size_t>(side);
  LinkedText& linked = sides_.at(index);
  linked.text = text_for(side);
  const auto request = linked.text != nullptr ? std::optional(linked.text->request) : std::nullopt;
  if (std::exchange(shown_.at(index), request) == request) {
    return false;
  }
  linked.edited.clear();
  if (linked.text != nullptr) {
    for (const ForcedEdit& edit : linked.text->edits) {
      linked.edited.insert(linked.edited.end(), edit.lines.begin(), edit.lines.end());
    }
  }
  std::ranges::sort(linked.edited);
  return true;
}

// An edit of the selection lights its lines, and a line of the selection lights its edits.
void GeneratedTexts::light(TextSide side) {
  LinkedText& linked = sides_.at(static_cast<size_t>(side));
  ++linked.serial;
  linked.lit.clear();
  linked.quoted = {};
  linked.lit_edits.assign(linked.text != nullptr ? linked.text->edits.size() : 0, false);
  const Node selected = is_fresh(side) ? steps_.selection().node : Node();
  const bool is_chosen = chosen_ && chosen_->side == side;
  if (!selected && !is_chosen) {
    return;
  }
  const OutputText& text = *linked.text;
  if (is_chosen) {
    linked.quoted = quoted_span(text.code, text.edits[chosen_->index]);
  }
  const Node source = source_node_of(selected);
  const std::vector<bool> related =
      is_chosen ? std::vector<bool>(text.origins.size())
      : side == TextSide::own
          ? related_lines(text.origins, steps_.step_view()->after.printed, selected)
          : related_lines(text.origins, written_->wgsl, source);
  std::vector<bool> lines = related;
  for (size_t index = 0; index < text.edits.size(); ++index) {
    const ForcedEdit& edit = text.edits[index];
    const bool is_own =
        is_chosen ? index == chosen_->index : source && source_node_of(edit.origin) == source;
    for (const uint32_t line : edit.lines) {
      lines[line] = lines[line] || is_own;
      linked.lit_edits[index] = linked.lit_edits[index] || is_own || related[line];
    }
  }
  for (uint32_t line = 0; line < lines.size(); ++line) {
    if (lines[line]) {
      linked.lit.push_back(text.code.line(line));
    }
  }
}

void GeneratedTexts::select(TextSide side, Node origin) {
  steps_.on(Select{side == TextSide::own ? origin : source_node_of(origin)});
}

void GeneratedTexts::on(const ShowBeside& command) {
  beside_ = command.target != model_.get<Files>().target() ? command.target : std::nullopt;
  if (beside_) {
    model_.show(output_pane);
  }
}

void GeneratedTexts::on(const SelectLine& command) {
  if (is_fresh(command.side) && command.line < at(command.side).text->origins.size()) {
    select(command.side, at(command.side).text->origins[command.line]);
  }
}

void GeneratedTexts::on(const SelectForcedEdit& command) {
  if (is_fresh(command.side) && command.index < at(command.side).text->edits.size()) {
    select(command.side, edit(command).origin);
    chosen_ = command;
    chosen_at_ = steps_.selection().serial;
  }
}

std::span<const SelectForcedEdit> listed_forced_edits(const Model& model) {
  const ShownEdits shown(model);
  return shown.edits.empty() && shown.of_link.empty() ? model.get<GeneratedTexts>().rows()
                                                      : std::span<const SelectForcedEdit>();
}

bool shows_generated_text(const Model& model) {
  const Steps& steps = model.get<Steps>();
  if (steps.lowered() == nullptr) {
    return false;
  }
  const Step* base = steps.base_step();
  const bool is_written = base != nullptr ? base->is_output() || steps.current().is_output()
                                          : steps.current().is_output() && !steps.current().idle();
  return model.is_current(output_pane) || (model.is_current(diff_pane) && is_written);
}

Command next_beside(const Model& model) {
  const std::optional<Target> shown = model.get<GeneratedTexts>().beside();
  if (shown && !model.shows(output_pane)) {
    return ShowBeside{shown};
  }
  // SPIR-V comes last, since the Output tab has a switch for it.
  std::vector<std::optional<Target>> order{std::nullopt, Target::glsl,   Target::hlsl,
                                           Target::msl,  Target::vulkan, std::nullopt};
  std::erase(order, model.get<Files>().target());
  const auto found = std::ranges::find(order, shown);
  return ShowBeside{found == order.end() ? std::nullopt : *std::next(found)};
}

}  // namespace shadestep::ui
