#include "ui/shell/window.h"

#include <algorithm>

#include "compiler/system/files.h"
#include "compiler/system/process.h"
#include "compiler/system/user.h"
#include "renderer/image/image_file.h"
#include "ui/editor/problems.h"
#include "ui/platform/desktop.h"
#include "ui/shell/session.h"
#include "ui/shell/welcome.h"
#include "ui/widgets/focus.h"
#include "ui/widgets/theme.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

std::string title_of(const Model& model) {
  const std::string step =
      model.get<Steps>().lowered() != nullptr ? " - " + model.get<Steps>().current().name : "";
  return (model.get<Files>().workspace.unsaved() ? "*" : "") +
         file_name(model.get<Files>().workspace.name()) + step + " - Shadestep";
}

// A screenshot of a shader with errors is still saved, but the command fails as others do.
std::optional<Failure> first_error(const Model& model) {
  const CheckedText* text = model.get<Steps>().checked();
  const auto error =
      std::ranges::find(model.get<Problems>().list(), Severity::error, &Problem::severity);
  if (text == nullptr || text->checked.valid || error == model.get<Problems>().list().end()) {
    return std::nullopt;
  }
  return Failure(FailureKind::invalid, error->place + ": " + error->message);
}

class EventLoop {
 public:
  EventLoop(Desktop& desktop, WindowOptions options, LoadedSettings stored)
      : desktop_(desktop),
        is_bare_(options.state.path.empty() && options.opening.empty()),
        session_(std::move(options.state), std::move(options.workspace), Desktop::wake),
        screenshot_(std::move(options.screenshot)),
        stored_(std::move(stored)) {
    session_.model().get<Appearance>().start_with(stored_.settings);
    if (!stored_.problem.empty()) {
      session_.model().tell(Severity::warning, stored_.problem);
    }
    for (const Command& command : options.opening) {
      session_.apply(command);
    }
    if (screenshot_.empty()) {
      session_.model().get<Files>().remember_in(system::state_folder());
      if (is_bare_ && !stored_.settings.welcomed &&
          !session_.model().get<Files>().workspace.unsaved()) {
        session_.apply(show_welcome());
      }
    }
  }

  std::optional<Failure> run() {
    const Model& model = session_.model();
    while (!model.get<Files>().quitting()) {
      const bool stirred = desktop_.wait(session_.patience());
      const bool due = session_.wants_frame(stirred, desktop_.minimised());
      const bool last = !screenshot_.empty() && !due && model.settled();
      if (!due && !last) {
        keep_settings();
        continue;
      }
      Picture capture;
      const Outcome<bool> shown = draw(last ? &capture : nullptr);
      if (!shown) {
        return with_word_of_drafts(shown.failure());
      }
      if (!*shown) {
        session_.redraw();
      } else if (last) {
        const std::optional<Failure> failure = write_atomically(screenshot_, encode_png(capture));
        return failure ? failure : first_error(model);
      }
    }
    keep_settings();
    return std::nullopt;
  }

 private:
  Failure with_word_of_drafts(Failure failure) {
    if (session_.model().get<Files>().workspace.unsaved()) {
      failure.diagnostic.message += "; the unsaved edits come back at the next start";
    }
    return failure;
  }

  Outcome<bool> draw(Picture* capture) {
    const FrameInput input =
        desktop_.begin_frame(session_.restyle(desktop_.display_scale()), session_.focus().steer());
    session_.draw(input, desktop_.textures());
    if (input.close_requested && !session_.model().get<Files>().quitting() &&
        desktop_.minimised()) {
      desktop_.restore();  // It has a question.
    }
    const Outcome<bool> shown = desktop_.end_frame(session_.colours().pane, capture);
    desktop_.set_title(title_of(session_.model()));
    return shown;
  }

  // Saving waits for the disk, so it waits until a drag or a resize has come to rest.
  void keep_settings() {
    Settings now = session_.model().get<Appearance>().settings();
    std::tie(now.width, now.height) = desktop_.window_size();
    const bool at_rest =
        std::exchange(last_seen_, now) == now || session_.model().get<Files>().quitting();
    if (!stored_.writable || !at_rest || std::exchange(stored_.settings, now) == now) {
      return;
    }
    if (const std::optional<Failure> failure = save_settings(system::config_folder(), now)) {
      session_.model().tell(Severity::warning, "settings are not kept: " + failure->message());
      session_.redraw();
      stored_.writable = false;
    }
  }

  Desktop& desktop_;
  bool is_bare_;  // Nothing was named to open.
  Session session_;
  std::string screenshot_;
  LoadedSettings stored_;
  Settings last_seen_;
};

}  // namespace

// A screenshot is the same for everyone, and leaves nothing behind.
std::optional<Failure> run_window(WindowOptions options) {
  LoadedSettings stored = options.screenshot.empty() ? load_settings(system::config_folder())
                                                     : LoadedSettings{.writable = false};
  const Outcome<std::unique_ptr<Desktop>> desktop =
      Desktop::open(stored.settings.width, stored.settings.height);
  if (!desktop) {
    // Someone who started it from the desktop has no terminal to read.
    if (desktop.failure().kind == FailureKind::device && options.screenshot.empty() &&
        !system::is_terminal(stderr)) {
      system::succeeds({"notify-send", "--urgency=critical", "--icon=shadestep", "--",
                        "Shadestep cannot start", desktop.failure().message()});
    }
    return desktop.failure();
  }
  return EventLoop(**desktop, std::move(options), std::move(stored)).run();
}

}  // namespace shadestep::ui
