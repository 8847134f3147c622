// A model with its screen: when a frame is due, and what goes into it. It needs Dear ImGui but no
// display, so the benchmark runs what the window runs.

#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "ui/shell/appearance.h"
#include "ui/shell/features.h"

namespace shadestep::ui {

class Focus;
class Screen;
class Textures;
struct Fonts;
struct FrameInput;
struct Palette;

class Session {
 public:
  Session(StartState state, Workspace workspace, const std::function<void()>& wake);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  Model& model() { return model_; }
  void apply(const Command& command);
  Focus& focus();

  // How long it may sleep if nothing wakes it.
  double patience() const;
  // Lets the model catch up, and says whether a frame is due. `stirred` says that there is input.
  bool wants_frame(bool stirred, bool minimised);
  void redraw();

  // Sets the fonts and the theme. Call it before Dear ImGui's frame begins.
  const Fonts& restyle(float display_scale);
  const Palette& colours() const;
  void draw(const FrameInput& input, Textures& textures);

 private:
  bool update();

  Model model_;
  std::unique_ptr<Screen> screen_;
  std::unique_ptr<Fonts> fonts_;
  float scale_ = 0;
  int frames_owed_ = 1;
  bool minimised_ = false;
  bool pointer_rests_ = false;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
};

}  // namespace shadestep::ui
