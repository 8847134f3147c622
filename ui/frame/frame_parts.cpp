// The Frame pane and menu, and the offers below the preview.

#include <algorithm>

#include "renderer/scene/recorded_frame.h"
#include "ui/frame/action_ids.h"
#include "ui/frame/call_edits.h"
#include "ui/frame/call_remarks.h"
#include "ui/frame/frame_pane.h"
#include "ui/frame/nan_search.h"
#include "ui/frame/recordings.h"
#include "ui/frame/thumbnails.h"
#include "ui/preview/action_ids.h"
#include "ui/preview/line_to_click.h"
#include "ui/preview/playback.h"
#include "ui/preview/preview_panel.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/panes.h"
#include "ui/widgets/text.h"
#include "ui/widgets/transcript.h"

namespace shadestep::ui {
namespace {

// Whether a second frame could start from what the first has written.
bool has_state(const Rendered& rendered) {
  const Job& job = rendered.frame->job;
  const auto writes_buffer = [](const JobCall& call) {
    return std::ranges::count(bindings_of(call), BindingKind::writable_buffer, &JobBinding::kind) >
           0;
  };
  return job.dispatch() != nullptr &&
         (rendered.is_lone_shader || std::ranges::any_of(job.calls, writes_buffer));
}

void offer_more_frames(const Window& window, Rect& area) {
  const Untranscribed control;
  const Context& ui = window.ui;
  const Preview& preview = window.get<Preview>();
  const std::optional<Rendered>& rendered = preview.rendered();
  if (!rendered || !rendered->frame || moves(preview, *rendered) || !has_state(*rendered) ||
      capture_of(rendered->request.setup.scene) != nullptr) {
    return;
  }
  Rect bar = area.cut_bottom(ui.px(32)).inset(ui.px(8), 0);
  if (icon_button(ui, bar.cut_left(ui.px(27)), Icon::play,
                  "Run it each frame, on what the last frame wrote")) {
    Scene scene = window.get<Files>().scene;
    scene.each_frame = true;
    window.send(SetScene{std::move(scene)});
    window.act(play_action);
  }
  draw_text(ui.fonts.small, bar.inset(ui.px(2), 0), ui.colours.muted,
            rendered->is_lone_shader ? "The compute stage ran once" : "The frame ran once");
}

void draw_offer(const Window& window, Rect& area) {
  const CallEdits& edits = window.get<CallEdits>();
  if (!edits.offer() || edits.offer_declined) {
    offer_more_frames(window, area);
  } else if (draw_line_to_click(window, area, Icon::play, window.ui.colours.accent,
                                edits.offer()->sentence, window.hint(take_offer_action),
                                assign(&CallEdits::offer_declined, true))) {
    window.send(TakeOffer{});
  }
}

// An action on the selected call.
Action on_call(std::string name, Chord chord, Command (*command)(uint32_t choice)) {
  return {std::move(name), chord,
          [command](const Model& model) { return command(model.get<Calls>().selected().choice); }};
}

bool shows_final_picture(const Model& model) {
  return model.get<Preview>().showing != Showing::call;
}

Command switch_picture(const Model& model) {
  return assign(&Preview::showing,
                shows_final_picture(model) ? Showing::call : Showing::final_picture);
}

}  // namespace

void add_frame(Registry& registry) {
  registry.add_feature<Calls>();
  registry.add_feature<CallEdits>();
  registry.add_feature<CallRemarks>();
  registry.add_feature<NanRun>();
  registry.add_feature<Recordings>();
  registry.add_feature<Thumbnails>();
  registry.add(PaneKind{.id = {Dock::frame, "Frame"}, .make = make_pane<FramePane>});
  registry.add(PreviewStrip{draw_offer});
  constexpr Chord down{.key = Key::down, .ctrl = true};
  constexpr Chord up{.key = Key::up, .ctrl = true};
  registry.add_actions(
      Menu::frame, 0,
      {always("Next call", down, MoveSelection{1}),
       always("Previous call", up, MoveSelection{-1}),
       on_call(fold_runs_action.name, plain('L'),
               [](uint32_t call) -> Command { return FoldRuns{call}; }),
       on_call("Fold its group, or list it", shifted(plain('L')),
               [](uint32_t call) -> Command { return FoldGroup{call}; }),
       always("Go to the call that failed", {.key = Key::f8, .ctrl = true}, GoToFailedCall{}),
       {final_picture_action.name, plain('P'), switch_picture, shows_final_picture}});
  registry.add_actions(
      Menu::frame, call_edits_rank,
      {always(add_call_action.name, shifted(plain('A')), ask_to_add_call()),
       on_call("Switch this call on or off", shifted(plain('X')), switch_call_command),
       on_call("Move this call down", shifted(down),
               [](uint32_t call) -> Command { return MoveCall{call, call + 1}; }),
       on_call("Move this call up", shifted(up),
               [](uint32_t call) -> Command { return MoveCall{call, call - 1}; }),
       on_call("Repeat it once more", plain('T'),
               [](uint32_t call) { return repeat_call_command(call, 1); }),
       on_call("Repeat it once less", shifted(plain('T')),
               [](uint32_t call) { return repeat_call_command(call, -1); }),
       on_call("Remove this call", {Key::delete_},
               [](uint32_t call) -> Command { return RemoveCall{call}; }),
       always("Save this call as a report…", shifted(ctrl('B')), ask_to_save_call())});
  registry.add_actions(Menu::frame, 200,
                       {always("Make this shader a frame", shifted(plain('F')),
                               ChangeFrame{[](const Scene& scene) { return scene; }}),
                        always(take_offer_action.name, plain('W'), TakeOffer{}),
                        always("Undo a change to the frame", plain('U'), UndoFrameChange{})});
  registry.add_actions(Menu::run, 10,
                       {always("Run until the first NaN", shifted({Key::space}), RunUntilNan{})});
  registry.add_actions(Menu::file, 105,
                       {always("Save a recording…", shifted(ctrl('E')), ask_to_save_recording())});
}

}  // namespace shadestep::ui
