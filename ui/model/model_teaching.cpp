// Where lessons, the gallery and export meet the rest of the model.

#include <fmt/core.h>

#include <algorithm>

#include "renderer/scene/outside_files.h"
#include "ui/gallery/gallery.h"
#include "ui/handout/exporter.h"
#include "ui/lessons/classroom.h"
#include "ui/model/model.h"

namespace shadestep::ui {

struct Model::Teaching {
  lessons::Classroom classroom;
  Gallery gallery;
  handout::Exporter exporter;
  uint64_t shader = 0;    // The lesson ends when another is opened.
  std::string to_select;  // Once the text has been checked, which clears the selection.
};

std::shared_ptr<Model::Teaching> Model::make_teaching(const std::function<void()>& wake) {
  return std::shared_ptr<Teaching>(
      new Teaching{lessons::Classroom(wake), Gallery(wake), handout::Exporter(wake)});
}

const lessons::Classroom& Model::classroom() const { return teaching_->classroom; }
const Gallery& Model::gallery() const { return teaching_->gallery; }
const handout::Exporter& Model::exporter() const { return teaching_->exporter; }
bool Model::in_lesson() const { return classroom().lesson() != nullptr; }
bool Model::teaching_busy() const {
  return classroom().busy() || gallery().busy() || exporter().busy();
}

void Model::show(const lessons::Setting& setting) {
  workspace_.open_page(classroom().page_index(), classroom().lesson()->shader_name, setting.text);
  teaching_->shader = workspace_.shader();
  teaching_->to_select = setting.select;
  selection_ = {.serial = selection_.serial + 1};
  start_afresh(setting.scene, setting.step);
  read_input_files(InputWatch::Which::all);  // The lesson holds them as they were when it opened.
  // The learner's edits may have come back with files joined to them.
  for (size_t file = 0; file + 1 < workspace_.file_count(); ++file) {
    state_.scene.prepend.push_back(workspace_.document(file).path());
  }
  state_.lowering = setting.switches;
  state_.machine.discard = setting.discard;
  View& view = state_.view;
  view.code = setting.code;
  view.preview = setting.preview;
  view.side = setting.side.value_or(SideTab::inputs);
  view.layout.rules.reset();
  view.typing = false;
  if (setting.trace) {
    on(DebugCommand(*setting.trace));
    on(DebugCommand(SeekName{setting.traced_name}));
  }
}

void Model::on(const OpenLesson& command) {
  if (!may_leave(command)) {
    return;
  }
  lessons::Reading reading = lessons::read_lesson(command.name);
  if (reading.source.files().empty()) {
    tell(Severity::error, reading.mistakes.front().message);
    return;
  }
  teaching_->shader = workspace_.shader();
  if (const auto setting = teaching_->classroom.open(command.name, std::move(reading))) {
    workspace_.open_text(classroom().lesson()->shader_name, setting->text);
    show(*setting);
  }
}

void Model::on(const LessonCommand& command) {
  const bool replaces_edits = workspace_.unsaved() && classroom().replaces_text(command);
  if (!may_lose({.text = replaces_edits}, command)) {
    return;
  }
  if (const auto setting = teaching_->classroom.apply(command, workspace_.source()->text())) {
    if (replaces_edits) {
      workspace_.replace_page(classroom().lesson()->shader_name, setting->text);
    }
    show(*setting);
  }
}

void Model::on(const DrawThumbnails& command) {
  teaching_->gallery.draw(command.lessons ? Shelf::lessons : Shelf::examples, state_.machine);
}

void Model::on(const ExportPage& command) {
  if (!may_write(command.path)) {
    return;
  }
  if (!in_lesson() && (lowered() == nullptr || outdated())) {
    tell(Severity::warning, "there are no steps to export until the shader compiles");
    return;
  }
  const lessons::Lesson* lesson = classroom().lesson();
  std::vector<std::string> outside =
      lesson != nullptr ? outside_files(lesson->name, lesson->shader_path, lesson->start.scene)
                        : outside_files(workspace_.path(), workspace_.path(), state_.scene);
  if (!std::ranges::includes(command.outside_files, outside)) {
    teaching_->exporter.propose({command.path, std::move(outside)});
    state_.view.dialog = Dialog::outside_files;
    return;
  }
  const Machine& machine = state_.machine;
  teaching_->exporter.start({command.path,
                             classroom().reading().lesson,
                             {results().compiled.lowered, state_.scene, machine.new_runner(),
                              machine.discard, machine.timeout},
                             state_.output_view});
}

void Model::on(const CancelExport& /*command*/) { teaching_->exporter.cancel(); }

bool Model::update_teaching() {
  Teaching& teaching = *teaching_;
  const std::string& text = workspace_.source()->text();
  if (teaching.classroom.is_open() && teaching.shader != workspace_.shader()) {
    teaching.classroom.apply(CloseLesson{}, text);
    teaching.to_select.clear();
  }
  bool changed = teaching.classroom.update(text, state_.machine);
  changed |= teaching.gallery.update();

  const CheckedText* current = checked();
  const bool has_steps = lowered() != nullptr && !outdated();
  if (!teaching.to_select.empty() && current != nullptr &&
      (has_steps || !current->checked.valid || results().compiled.failure)) {
    const std::string piece = std::exchange(teaching.to_select, "");
    if (const size_t at = text.find(piece); at != std::string::npos) {
      const Span span{static_cast<uint32_t>(at), static_cast<uint32_t>(at + piece.size())};
      on(Select{has_steps ? node_spanning(current->checked.program.root(), span) : Node{}, span});
      changed = true;
    }
  }

  const std::optional<handout::ExportNews> news = teaching.exporter.update();
  if (news && news->flaw && !news->unwritten) {
    tell(Severity::warning, fmt::format("Exported {}, but: {}", news->path, news->flaw->message()));
  } else if (news && news->finished) {
    tell(news->unwritten, "Exported " + news->path);
  }
  return changed || news;
}

}  // namespace shadestep::ui
