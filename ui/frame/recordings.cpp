#include "ui/frame/recordings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/system/files.h"
#include "renderer/project/recorded_project.h"
#include "renderer/recording/making.h"
#include "renderer/scene/outside_files.h"
#include "ui/debugger/debugger.h"

namespace shadestep::ui {
namespace {

// In the shader's source: where the debugger stands, or else the selection, or else the caret.
std::optional<uint32_t> selected_offset(const Model& model) {
  const Debugger& debugger = model.get<Debugger>();
  if (model.shows(debug_pane) && debugger.recording() != nullptr) {
    return debugger.recording()->site(debugger.paused_state().event).node.span().begin;
  }
  const Selection& selection = model.get<Steps>().selection();
  if (selection.span != Span{} && !selection.link) {
    return selection.span.begin;
  }
  const Workspace& workspace = model.get<Files>().workspace;
  const std::vector<Source::File>& files = model.get<Steps>().lowered()->text->source->files();
  const auto file =
      std::ranges::find(files, workspace.link_name(workspace.current()), &Source::File::name);
  if (!model.shows(source_pane) || file == files.end()) {
    return std::nullopt;
  }
  return file->span.begin + workspace.document().buffer().caret().head;
}

std::optional<Failure> save_recording(const Recording& recording, const std::string& path) {
  const Outcome<std::string> bytes = write_recording(recording);
  return bytes ? write_atomically(path, *bytes) : bytes.failure();
}

}  // namespace

Recordings::Recordings(Model& model)
    : Feature(model),
      worker_(
          [renderer = preview_.step_renderer()](const Request& request,
                                                const Progress<Written>& progress) {
            if (request.does_not_run) {
              return progress.publish(
                  {request, save_recording(as_captured(*request.recording, request.setup.scene),
                                           request.path)});
            }
            Written written{request, Failure(FailureKind::usage,
                                             "the frame changed before it was saved; try again")};
            renderer->lend_project(request.setup,
                                   [&](Project& project) { written = write(project, request); });
            progress.publish(std::move(written));
          },
          model.wake()) {
  files_.save_lent_texts = ask_to_save_recording();
}

Recordings::Written Recordings::write(Project& project, const Request& request) {
  std::vector<std::string> outside =
      request.opened.empty() ? std::vector<std::string>()
                             : outside_files(request.opened, request.opened, request.setup.scene,
                                             {}, loose_files(project));
  if (!std::ranges::includes(request.outside_files, outside)) {
    return {.request = request, .outside_files = std::move(outside)};
  }
  if (request.one_call) {
    const Outcome<CallReport> report = report_selected_call(project);
    return report ? Written{request, save_report(*report, request.path), {}, report->differences}
                  : Written{request, report.failure()};
  }
  Outcome<Recording> recording = record(project, request.step, request.recording.get());
  if (!recording) {
    return {request, recording.failure()};
  }
  recording->selection.step = request.step_name;
  recording->selection.pixel = request.pixel;
  recording->selection.line = request.line;
  return {request, save_recording(*recording, request.path)};
}

void Recordings::on(const SaveRecording& command) {
  if (!files_.may_write(command.path)) {
    return files_.give_up_leaving();
  }
  model_.apply(Play{false});
  wanted_ = command;
}

void Recordings::ask(const SaveRecording& command) {
  worker_.forget();
  if (!preview_.is_current() || steps_.outdated()) {
    if (!command.one_call && is_as_captured(files_.recording().get(), files_.scene)) {
      worker_.ask({.path = command.path,
                   .does_not_run = true,
                   .recording = files_.recording(),
                   .setup = {.scene = files_.scene}});
      return;
    }
    files_.give_up_leaving();
    return model_.tell(Severity::warning, "there is no frame to record until the shader runs");
  }
  if (command.one_call && preview_.shaderless_call) {
    return model_.tell(Severity::warning, "a copy or a clear has no shader to save");
  }
  Request request{.path = command.path,
                  .outside_files = command.outside_files,
                  .one_call = command.one_call,
                  .opened = files_.opened_path(),
                  .recording = files_.recording(),
                  .setup = preview_.rendered()->request.setup,
                  .step = steps_.current().run,
                  .step_name = steps_.current().name};
  if (const std::optional<Pick>& pick = model_.get<Debugger>().pick();
      pick && pick->stage != Stage::vertex && model_.shows(debug_pane)) {
    request.pixel = {pick->at[0], pick->at[1]};
  }
  if (const std::optional<uint32_t> offset = selected_offset(model_)) {
    request.line = recorded_line(steps_.lowered()->text->shader(), *offset);
  }
  worker_.ask(request);
}

void Recordings::take(const Written& written) {
  const std::string& path = written.request.path;
  if (!written.outside_files.empty()) {
    // Enter has just named the file, so it must not also agree.
    model_.apply(ShowDialog{ButtonDialog{
        "Pass these files on?",
        "Whoever gets the recording could see what these files hold. They are hidden, or lie "
        "outside the folder and the repository of what is open.",
        written.outside_files,
        {{"Cancel  (Esc)", Key::escape, Answer{Answer::cancel}},
         {"Include them  (I)", letter('I'),
          SaveRecording{path, written.outside_files, written.request.one_call}}}}});
  } else if (written.request.one_call) {
    model_.tell(written.failure,
                fmt::format("Saved the call in {}. {}", path, fmt::join(written.differences, " ")));
  } else if (!written.failure && written.request.setup.scene.texts == files_.scene.texts) {
    model_.apply(RecordingSaved{path});
  } else {
    model_.tell(written.failure, "Saved " + path);
    files_.give_up_leaving();
  }
}

void Recordings::select_as_recorded(const Recording& recording) {
  const RecordedSelection& selection = recording.selection;
  // What the command line chose wins.
  if (steps_.lowering.skip.empty() && steps_.lowering.with.empty()) {
    steps_.lowering.skip = recording.options.skip;
    steps_.lowering.with = recording.options.with;
  }
  steps_.lowering.optimise |= recording.options.optimise;
  steps_.machine.discard = recording.discard;
  if (steps_.step == "source" && (!selection.step.empty() || !recording.frame.recorded->capture)) {
    steps_.step = selection.step.empty() ? "output" : selection.step;
  }
  if (recording.frame.recorded->capture && selection.step.empty()) {
    model_.show(source_pane);
  }
  if (selection.line.value_or(0) > 0) {
    const CodeText& code = files_.workspace.document().buffer().code();
    const uint32_t start = code.line(std::min(*selection.line, code.line_count()) - 1).begin;
    model_.apply(EditText{{.action = TextEdit::Action::select, .span = {start, start}}});
    model_.show(source_pane);
  }
  if (selection.pixel) {
    const bool draws = std::holds_alternative<Draw>(recording.job().calls.at(files_.scene.call));
    preview_.showing = Showing::call;
    model_.apply(DebugCommand(Pick{draws ? Stage::fragment : Stage::compute,
                                   {(*selection.pixel)[0], (*selection.pixel)[1], 0}}));
  }
  line_to_trace_ = selection.pixel ? selection.line : std::nullopt;
}

bool Recordings::update() {
  bool changed = false;
  if (opened_.changed(files_.recording())) {
    line_to_trace_.reset();
    if (files_.recording()) {
      select_as_recorded(*files_.recording());
      changed = true;
    }
  }
  if (line_to_trace_ && model_.get<Debugger>().recording() != nullptr) {
    model_.apply(DebugCommand(PlaceCursor{*std::exchange(line_to_trace_, std::nullopt) - 1}));
    model_.apply(DebugCommand(RunToCursor{}));
    changed = true;
  }
  if (wanted_ && !steps_.compiling() && !preview_.busy()) {
    ask(*std::exchange(wanted_, std::nullopt));
    changed = true;
  }
  if (const std::optional<Written> written = worker_.take()) {
    take(*written);
    changed = true;
  }
  return changed;
}

Command ask_to_save_call() {
  return ask_to_save(
      "Save this call in a new folder", "",
      [](const std::string& path) -> Command { return SaveRecording{path, {}, true}; }, "report");
}

Command ask_to_save_recording() {
  return [](Model& model) {
    std::filesystem::path name = std::filesystem::path(model.get<Files>().opened_path()).stem();
    name = name.extension() == ".scene" ? name.stem() : name;
    model.apply(ask_to_save("Save a recording", ".recording", with_path<SaveRecording>, name));
    FileDialog dialog = std::get<FileDialog>(model.dialog());
    dialog.cancelled = Answer{Answer::cancel};
    model.apply(ShowDialog{std::move(dialog)});
  };
}

}  // namespace shadestep::ui
