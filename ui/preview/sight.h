// Where in a frame the preview looks.

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "renderer/frame/frame.h"
#include "renderer/job/residence.h"

namespace shadestep::ui {

// One run of one of a scene's calls. Unlike an index in a frame, it is the same at every moment.
struct CallRun {
  uint32_t choice = 0;
  uint32_t repeat = 0;

  auto operator<=>(const CallRun&) const = default;
};

// What is read back from the device.
enum class ReadBack : uint8_t { everything, pictures, one_picture };

struct Sight {
  bool final_picture = false;
  std::optional<CallRun> call;  // In place of the one that is open.
  ReadBack read_back = ReadBack::everything;

  bool operator==(const Sight&) const = default;
};

struct NamedLook {
  std::string name;
  Look look;
};

constexpr std::string_view final_picture_name = "final picture";

// In the frame's calls. None if it does not run there.
std::optional<uint32_t> find_run(const Frame& frame, CallRun run);
// The part of a texture that a call wrote, just after it. None if it writes only buffers.
std::optional<NamedLook> look_at_target(const Frame& frame, uint32_t call);
std::optional<NamedLook> look_at_picture(const Frame& frame);

}  // namespace shadestep::ui
