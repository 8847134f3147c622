// Keeps the picture in step with the text, the scene and the clock, and works ahead on the
// neighbouring steps.

#pragma once

#include "ui/preview/rendering.h"
#include "ui/steps/steps.h"

namespace shadestep::ui {

class Preview;

struct SetEntry {
  using Owner = Preview;
  std::string name;
};
struct Play {
  using Owner = Preview;
  bool on = true;
};
// With a new process for the device.
struct RunAgain {
  using Owner = Preview;
};
struct SavePicture {
  using Owner = Preview;
  std::string path;
};

// A part of the picture, enlarged.
struct CloseUp {
  std::array<uint32_t, 2> pixel{};
  uint32_t factor = 1;
};

// Of a frame. It opens on its final picture, and then follows the calls until the user chooses.
enum class Showing : uint8_t { opening, call, final_picture };

class Preview final : public Feature {
 public:
  using Feature::Feature;

  bool update() override;
  bool busy() const override { return renderer_.busy(); }
  std::optional<Activity> activity() const override;
  void cancel() override;
  void shader_opened() override;
  void shut_down() override { renderer_.stop(); }

  void on(const SetEntry& command);
  void on(const Play& command);
  void on(const RunAgain& command);
  void on(const SavePicture& command);

  // While that pane is on show, a frame that plays has all of its open call's data read back.
  void read_all_for(PaneId pane) { data_panes_.push_back(pane); }
  // For other workers to borrow its project.
  const std::shared_ptr<StepRenderer>& step_renderer() const { return step_renderer_; }

  // Whether what is on show is of the present text, scene and step.
  bool is_current() const;
  // What the preview alone shows while no call has a run: the picture of the call before, for a
  // moment, or that of a frame with no sources.
  const std::optional<Rendered>& stand_in() const { return stand_in_; }
  // The furthest that the clock has been since the shader was opened.
  uint32_t furthest_frame() const { return furthest_frame_; }
  // The newest, which may be older than the state.
  const std::optional<Rendered>& rendered() const { return rendered_; }
  // Grows each time that it changes.
  uint64_t serial() const { return serial_; }
  // Those of the picture on show, or none.
  const Inputs* inputs() const { return rendered_ ? rendered_->inputs.get() : nullptr; }
  // Whether each frame starts from the last. A toy's may, whatever the scene says.
  bool state_lasts() const;
  bool simulating() const { return step_renderer_->earlier_frame().has_value(); }
  // By the user, since the text or the inputs last changed.
  bool cancelled() const { return cancelled_ == files_.workspace.revision(); }
  // Whether the diffs and the pictures of the steps before and after this one are ready.
  bool neighbours_ready() const { return neighbours_ready_ && steps_.neighbours_ready(); }
  // Counts the shaders that have been opened, and the times that one was set up again.
  uint64_t openings() const { return openings_; }

  PreviewTab tab = PreviewTab::all;
  OutputView output_view;
  Showing showing = Showing::opening;
  std::optional<CallRun> shaderless_call;  // A copy or a clear that is selected.
  std::optional<CloseUp> close_up;  // What this shader opened on, in place of the whole picture.
  bool playing = false;

 private:
  void advance_clock();
  Sight sight() const;
  bool waits_for_plan() const;
  bool render();
  bool render_without_source();
  bool take_picture(const RenderRequest& wanted);
  const Rendered* find_ready(const RenderRequest& request) const;
  void end_stale_run(double now);

  Files& files_ = model_.get<Files>();
  Steps& steps_ = model_.get<Steps>();
  std::optional<Rendered> rendered_;
  std::optional<Rendered> stand_in_;
  std::vector<PaneId> data_panes_;
  uint32_t furthest_frame_ = 0;
  uint64_t serial_ = 0;
  uint64_t openings_ = 0;
  double ticked_ = 0;
  // The pictures of the selected step and of its neighbours, as far as they have been made.
  std::vector<Rendered> ready_;
  Setup setup_;  // The newest that was asked for.
  double setup_since_ = 0;
  bool neighbours_ready_ = false;
  bool preparing_ = false;  // The renderer is working ahead, on a neighbouring step.
  bool overtaken_ = false;  // An edit has made the run in progress pointless.
  double run_since_ = 0;
  std::optional<uint64_t> cancelled_;  // The revision at which the user cancelled.

  std::shared_ptr<StepRenderer> step_renderer_ = std::make_shared<StepRenderer>();
  Worker<RenderRequest, Rendered> renderer_{std::bind_front(&StepRenderer::render, step_renderer_),
                                            model_.wake()};
};

// One of the open call's outputs, by its name.
inline Command view_output(const std::string& name) {
  return in_order(
      {assign(&Preview::output_view, {name}), assign(&Preview::showing, Showing::call)});
}

}  // namespace shadestep::ui
