// One window on the user's desktop, with Dear ImGui running in it.

#pragma once

#include <memory>
#include <string>

#include "compiler/source/failure.h"
#include "ui/platform/fonts.h"
#include "ui/platform/input_queue.h"
#include "ui/platform/textures.h"

namespace shadestep::ui {

class Desktop {
 public:
  // With no display this is a usage failure, and with no Vulkan device a device failure.
  // A size of 0 is the one that suits the monitor.
  static Outcome<std::unique_ptr<Desktop>> open(int width, int height);
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  // Sleeps until the user does something, `wake` is called or the time is up. Says whether there is
  // input for a frame.
  bool wait(double seconds);
  // Any thread may call it.
  static void wake();
  bool minimised() const;
  void restore();
  std::pair<int, int> window_size() const;
  // Pixels for each unit of layout, as the monitor asks.
  float display_scale() const;
  void set_title(const std::string& title);

  FrameInput begin_frame(const Fonts& fonts, const Steering& steering);
  // Draws the frame, and copies it to `capture` if that is given. It fails if no device works.
  // False means that the window's size or device changed meanwhile, and the frame was not shown.
  Outcome<bool> end_frame(ImU32 background, Picture* capture = nullptr);
  Textures& textures();

 private:
  struct Parts;
  explicit Desktop(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace shadestep::ui
