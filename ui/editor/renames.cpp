#include "ui/editor/renames.h"

#include <fmt/format.h>

#include "compiler/query/token_text.h"
#include "ui/editor/kept_guesses.h"
#include "ui/editor/open_texts.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

// `7 places in 2 files`.
std::string extent_of(const query::Rename& rename) {
  size_t places = 0;
  for (const query::RenamedFile& file : rename.files) {
    places += file.places.size();
  }
  return counted(places, "place") +
         (rename.files.size() > 1 ? " in " + counted(rename.files.size(), "file") : "");
}

// `scene`, with what changes by itself or by looking around as it is in `now`.
Scene at_moment_of(Scene scene, const Scene& now) {
  scene.clock = now.clock;
  scene.camera = now.camera;
  scene.texts = now.texts;
  return folded(scene);
}

}  // namespace

void Renames::plan(const Request& request, const Progress<Plan>& progress) {
  query::RenameRequest rename = request.rename;
  rename.should_stop = progress.superseded;
  progress.publish({request.serial, plan_rename(request.open, std::move(rename))});
}

std::optional<Activity> Renames::activity() const {
  return worker_.busy() ? std::optional(Activity{9, "Looking for the name's uses"}) : std::nullopt;
}

void Renames::shader_opened() {
  on(CloseRename{});
  changes_.clear();
  earlier_frame_.reset();
}

void Renames::on(const StartRename& /*command*/) {
  const TextBuffer& buffer = workspace_.document().buffer();
  const Span word = query::word_around(buffer.text(), buffer.caret().span().begin);
  if (word.empty()) {
    return model_.tell(Severity::note, "Put the caret on the name that is to be renamed.");
  }
  ++openings_;
  old_name_ = buffer.text().substr(word.begin, word.size());
  verdict_ = "Looking for its uses…";
  is_refused_ = false;
  OpenSources open = open_sources(model_);
  // All that the window's own project reads is watched from then on, and this reads every shader.
  if (open.project) {
    open.project = std::make_shared<ProjectFiles>();
    open.project->set_unsaved(*open.unsaved);
  }
  request_ = {.revision = workspace_.revision(),
              .open = std::move(open),
              .rename = {.path = workspace_.link_name(workspace_.current()), .offset = word.begin}};
  on(TryName{old_name_});
}

void Renames::on(const TryName& command) {
  if (request_) {
    request_->serial = ++serial_;
    request_->rename.name = command.name;
    is_confirmed_ = false;
    ready_.reset();
    worker_.ask(*request_);
  }
}

void Renames::on(const ConfirmRename& /*command*/) {
  is_confirmed_ = is_open();
  if (ready_) {
    carry_out(*std::exchange(ready_, std::nullopt));
  }
}

void Renames::on(const CloseRename& /*command*/) {
  request_.reset();
  ready_.reset();
  worker_.cancel();
}

void Renames::take(Outcome<ProjectRename> plan) {
  is_refused_ = !plan;
  verdict_ = plan ? extent_of(plan->texts) + ". Enter renames." : plan.failure().message();
  if (plan && is_confirmed_) {
    carry_out(*plan);
  } else if (plan) {
    ready_ = *std::move(plan);
  }
}

bool Renames::update() {
  bool changed = follow_guesses();
  if (request_ && (request_->revision != workspace_.revision() || !model_.typing ||
                   request_->rename.path != workspace_.link_name(workspace_.current()))) {
    on(CloseRename{});
    changed = true;
  }
  if (std::optional<Plan> plan = worker_.take(); plan && is_open() && plan->first == serial_) {
    take(std::move(plan->second));
    changed = true;
  }
  return changed;
}

Renames::Change Renames::change_for(const ProjectRename& rename, bool backwards) {
  const query::Rename& texts = rename.texts;
  Change change{.scene = backwards ? rename.scene.reversed() : rename.scene};
  for (const query::RenamedFile& file : texts.files) {
    Change::File& each = change.files.emplace_back(Change::File{
        file.path,
        file.text,
        query::with_each_replaced(file.text, file.places, texts.to),
        {.action = TextEdit::Action::replace, .text = texts.to, .spans = file.places}});
    if (backwards) {
      std::swap(each.from, each.to);
      each.edit.text = texts.from;
      size_t growth = 0;
      for (Span& span : each.edit.spans) {
        span.begin += static_cast<uint32_t>(growth);
        span.end = span.begin + static_cast<uint32_t>(texts.to.size());
        growth += texts.to.size() - texts.from.size();
      }
    }
  }
  return change;
}

// Gives each a tab, and fails unless each is as it is to be before the change or after it.
std::optional<Failure> Renames::open_files_of(const Change& change) {
  const size_t shown = workspace_.current();
  std::optional<Failure> failure;
  for (const Change::File& file : change.files) {
    failure = failure ? failure : workspace_.show_any(file.path);
    const std::string& text = workspace_.document().buffer().text();
    if (!failure && text != file.from && text != file.to) {
      failure = Failure(FailureKind::usage,
                        fmt::format("`{}` has been edited since", workspace_.document().title()));
    }
  }
  workspace_.show(shown);
  return failure;
}

// After the first time, a file's own history serves if it leads to that text, and so stays in step.
void Renames::apply(const Change& change) {
  using enum TextEdit::Action;
  const size_t shown = workspace_.current();
  for (const Change::File& file : change.files) {
    workspace_.show_any(file.path);
    const TextBuffer& buffer = workspace_.document().buffer();
    for (const auto& [step, back] : {std::pair(undo, redo), {redo, undo}}) {
      const uint64_t revision = buffer.revision();
      if (change.exact_scenes && buffer.text() != file.to) {
        workspace_.edit({.action = step});
      }
      if (buffer.revision() != revision && buffer.text() != file.to) {
        workspace_.edit({.action = back});
      }
    }
    if (buffer.text() != file.to) {
      workspace_.edit(file.edit);
    }
  }
  workspace_.show(shown);
  files_.on(RenameInScene{[&](const Scene& scene) {
    const auto& exact = change.exact_scenes;
    return exact && at_moment_of(exact->first, scene) == folded(scene)
               ? at_moment_of(exact->second, scene)
               : change.scene(scene).scene;
  }});
}

void Renames::carry_out(const ProjectRename& rename) {
  const query::Rename& texts = rename.texts;
  on(CloseRename{});
  if (texts.from == texts.to) {
    return;
  }
  Change forwards = change_for(rename, false);
  if (const std::optional<Failure> failure = open_files_of(forwards)) {
    return model_.tell(Severity::warning, "Nothing was renamed: " + failure->message() + ".");
  }
  const Scene before = files_.scene;
  earlier_frame_ = frame_of_text();
  apply(forwards);
  renamed_revision_ = workspace_.revision();
  forwards.exact_scenes = {before, files_.scene};
  changes_.push_back(std::move(forwards));
  changes_.push_back(change_for(rename, true));
  changes_.back().exact_scenes = {files_.scene, before};
  model_.tell(texts.remark.empty() ? Severity::note : Severity::warning,
              fmt::format("Renamed `{}` to `{}` in {}. {}", texts.from, texts.to, extent_of(texts),
                          texts.remark));
}

// None until the text as it is now has run.
std::shared_ptr<const Frame> Renames::frame_of_text() const {
  const std::optional<Rendered>& rendered = model_.get<Preview>().rendered();
  const Lowered* lowered = rendered ? rendered->request.setup.lowered.get() : nullptr;
  if (!rendered || lowered == nullptr || lowered->text.get() != model_.get<Steps>().checked()) {
    return nullptr;
  }
  return rendered->frame;
}

bool Renames::follow_guesses() {
  if (renamed_revision_ != workspace_.revision()) {
    earlier_frame_.reset();
  }
  const std::shared_ptr<const Frame> frame = earlier_frame_ ? frame_of_text() : nullptr;
  if (!frame) {
    return false;
  }
  Scene scene = files_.scene;
  const std::string key = keep_guesses(*std::exchange(earlier_frame_, nullptr), *frame, scene);
  if (key.empty()) {
    return false;
  }
  files_.on(SetScene{scene});
  changes_.end()[-2].exact_scenes->second = changes_.back().exact_scenes->first = files_.scene;
  model_.tell(Severity::note, fmt::format("Renamed. `{}` keeps what was guessed from the old name, "
                                          "as a choice under Inputs.",
                                          key));
  return true;
}

void Renames::on(const UndoOrRedo& command) {
  using enum TextEdit::Action;
  const std::string before = changes_.empty() ? "" : workspace_.document().buffer().text();
  files_.on(EditText{{.action = command.undo ? undo : redo}});
  const auto has_begun = [&](const Change::File& file) {
    return file.from == before && file.to == workspace_.document().buffer().text() &&
           query::file_identity(file.path) ==
               query::file_identity(workspace_.link_name(workspace_.current()));
  };
  const auto change = std::find_if(changes_.rbegin(), changes_.rend(), [&](const Change& each) {
    return std::ranges::any_of(each.files, has_begun);
  });
  if (change == changes_.rend()) {
    return;
  }
  if (const std::optional<Failure> failure = open_files_of(*change)) {
    files_.on(EditText{{.action = command.undo ? redo : undo}});
    return model_.tell(
        Severity::warning,
        fmt::format("This step is a rename in several files, and {}. Undo that first.",
                    failure->message()));
  }
  apply(*change);
}

}  // namespace shadestep::ui
