#include "ui/editor/suggestions.h"

#include "compiler/syntax/lexer.h"
#include "ui/editor/renames.h"

namespace shadestep::ui {

void Suggestions::find(const Request& request, const Progress<Found>& progress) {
  const Place& place = *request.place;
  const query::CaretScope scope(
      place_in(request.open, request.links, {place.path, place.text}, place.offset));
  if (!progress.superseded()) {
    progress.publish({request.place, query::complete(scope), query::help_with_call(scope)});
  }
}

Suggestions::Moment Suggestions::now() const {
  const Workspace& workspace = files_.workspace;
  return {workspace.shader(), workspace.current(), buffer().revision(), buffer().caret().head};
}

std::string_view Suggestions::typed() const {
  const uint32_t head = buffer().caret().head;
  const uint32_t begin = query::word_around(buffer().text(), head).begin;
  return std::string_view(buffer().text()).substr(begin, head - begin);
}

// The last answer stays up until the next has come, so that it does not flicker.
const query::CallHelp* Suggestions::call() const {
  return helps_with_call_ && found_.call ? &*found_.call : nullptr;
}

void Suggestions::ask() {
  moment_ = now();
  if (listing_ != Listing::closed || helps_with_call_) {
    const Workspace& workspace = files_.workspace;
    const Span word = query::word_around(buffer().text(), buffer().caret().head);
    Place place{workspace.shader(), workspace.link_name(workspace.current()), buffer().text(),
                word.begin};
    place.text.erase(word.begin, word.size());
    if (!place_ || *place_ != place) {
      place_ = std::make_shared<const Place>(std::move(place));
      // While the text does not link, the last that did knows more.
      Links links = workspace.links();
      const Lowered* lowered = model_.get<Steps>().lowered();
      if (!links.empty() && lowered != nullptr && query::standard_text(*links[0]) == nullptr) {
        links[0] = lowered->text->linked;
      }
      worker_.ask({place_, open_sources(model_), std::move(links)});
    }
  } else {
    place_.reset();
    found_ = {};
  }
  list();
}

void Suggestions::list() {
  listed_.clear();
  const bool is_due =
      listing_ == Listing::asked ||
      (listing_ == Listing::unasked && (!typed().empty() || found_.completions.are_few));
  if (is_due && found_.place == place_) {
    listed_ = query::matching(found_.completions.all, typed());
  }
  if (listing_ == Listing::unasked && listed_.size() == 1 && listed_[0]->name == typed()) {
    listed_.clear();
  }
  row_ = listing_ == Listing::asked && !listed_.empty() ? std::optional<size_t>(0) : std::nullopt;
}

bool Suggestions::update() {
  const bool was_shown = !listed_.empty() || call() != nullptr;
  const bool has_keyboard =
      model_.typing && model_.is_current(source_pane) && !model_.get<Renames>().is_open();
  bool changed = false;
  if (place_ && (!has_keyboard || moment_ != now())) {
    const bool is_same_file =
        std::get<0>(moment_) == std::get<0>(now()) && std::get<1>(moment_) == std::get<1>(now());
    listing_ = Listing::closed;
    helps_with_call_ = helps_with_call_ && has_keyboard && is_same_file;
    ask();
    changed = was_shown;
  }
  if (std::optional<Found> found = worker_.take(); found && found->place == place_) {
    found_ = *std::move(found);
    helps_with_call_ = helps_with_call_ && found_.call;
    if (std::exchange(asked_for_call_, false) && !found_.call) {
      model_.tell(Severity::note, "The caret is not among the arguments of a known function.");
    }
    list();
    if (listing_ == Listing::asked && listed_.empty()) {
      model_.tell(Severity::note, "Nothing that is known fits here.");
      listing_ = Listing::closed;
    }
    changed = true;
  }
  return changed;
}

bool Suggestions::takes(const TextEdit& edit) {
  using enum TextEdit::Action;
  if (listed_.empty() || edit.extend) {
    return false;
  }
  const size_t count = listed_.size();
  constexpr size_t page = 8;
  if (!row_) {
    row_ = edit.action == down ? std::optional<size_t>(0) : std::nullopt;
    return row_.has_value();
  }
  switch (edit.action) {
    case down:
    case up:
      row_ = (*row_ + (edit.action == down ? 1 : count - 1)) % count;
      return true;
    case page_down:
    case page_up:
      row_ = edit.action == page_down ? std::min(*row_ + page, count - 1)
                                      : *row_ - std::min(*row_, page);
      return true;
    case new_line:
    case indent:
      on(TakeCompletion{*row_});
      return true;
    default:
      return false;
  }
}

void Suggestions::on(const EditSource& command) {
  using enum TextEdit::Action;
  const TextEdit& edit = command.edit;
  if (takes(edit)) {
    return;
  }
  const uint64_t revision = buffer().revision();
  const bool was_in_word = !typed().empty();
  if (edit.action == undo || edit.action == redo) {
    model_.apply(UndoOrRedo{edit.action == undo});
  } else {
    files_.on(EditText{edit});
  }
  const char sign = edit.action == type && !edit.text.empty() ? edit.text.back() : '\0';
  const bool goes_on = may_be_in_word(sign) || (edit.erase && edit.action == left && was_in_word);
  const bool opens =
      may_be_in_word(sign) || std::string_view(".@:(<").find(sign) != std::string::npos;
  const bool is_number = !typed().empty() && typed()[0] >= '0' && typed()[0] <= '9';
  if (revision == buffer().revision() || is_number) {
    listing_ = Listing::closed;
  } else if (listing_ == Listing::closed || !goes_on) {
    listing_ = opens ? Listing::unasked : Listing::closed;
  }
  if (sign == '(' || sign == ',') {
    helps_with_call_ = true;
    turns_ = 0;
  }
  ask();
}

void Suggestions::on(const AskForCompletions& /*command*/) {
  listing_ = Listing::asked;
  if (listed_.empty()) {
    place_.reset();
  }
  ask();
}

void Suggestions::on(const AskForCallHelp& /*command*/) {
  turns_ = call() != nullptr ? turns_ + 1 : 0;
  if (!std::exchange(helps_with_call_, true)) {
    asked_for_call_ = true;
    place_.reset();
  }
  ask();
}

// What follows the caret in its word goes too, if the completion ends with it.
void Suggestions::on(const TakeCompletion& command) {
  if (command.row >= listed_.size()) {
    return;
  }
  const std::string name = listed_[command.row]->name;
  const uint32_t head = buffer().caret().head;
  Span word = query::word_around(buffer().text(), head);
  word.end = name.ends_with(buffer().text().substr(head, word.end - head)) ? word.end : head;
  const auto end = static_cast<uint32_t>(word.begin + name.size());
  const uint64_t revision = buffer().revision();
  files_.on(EditText{{.action = TextEdit::Action::replace, .text = name, .spans = {word}}});
  if (revision != buffer().revision()) {
    files_.on(EditText{{.action = TextEdit::Action::select, .span = {end, end}}});
  }
  listing_ = Listing::closed;
  ask();
}

void Suggestions::on(const EscapeFromSource& /*command*/) {
  model_.typing = model_.typing && (!listed_.empty() || call() != nullptr);
  helps_with_call_ = helps_with_call_ && !listed_.empty();
  listing_ = Listing::closed;
  ask();
}

}  // namespace shadestep::ui
