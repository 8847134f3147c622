// The window under Weston, which runs inside an Xvfb so that it can be seen and given keys.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <cstdlib>

#include "renderer/image/image_file.h"
#include "tests/ui/real_window.h"

namespace shadestep::test {
namespace {

class Weston {
 public:
  // It fills the screen. With `idle_seconds`, it then goes to sleep, and shows no window.
  Weston(const RealWindow& screen, int scale, int idle_seconds = 0)
      : server_(
            {"weston", "--backend=x11-backend.so", "--use-pixman", "--no-config", "--socket=weston",
             fmt::format("--scale={}", scale), fmt::format("--width={}", 1600 / scale),
             fmt::format("--height={}", 900 / scale), fmt::format("--idle-time={}", idle_seconds)},
            {screen.display(), "XDG_RUNTIME_DIR=" + home_.path()}) {
    REQUIRE(eventually([&] { return server_.err().find("launching") != std::string::npos; }));
  }

  // GLFW before 3.4 has a build of its own for Wayland, in the folder that this variable names.
  std::vector<std::string> environment() const {
    const char* glfw = std::getenv("SHADESTEP_WAYLAND_GLFW");
    return {"DISPLAY=",
            "WAYLAND_DISPLAY=weston",
            "XDG_SESSION_TYPE=wayland",
            "XDG_RUNTIME_DIR=" + home_.path(),
            "XDG_CONFIG_HOME=" + home_.path("config"),
            "XDG_STATE_HOME=" + home_.path("state"),
            fmt::format("LD_LIBRARY_PATH={}", glfw != nullptr ? glfw : "")};
  }

 private:
  Scratch home_;
  Child server_;
};

std::string plain_shader(std::string_view colour) {
  return fmt::format("@fragment fn main() -> @location(0) vec4f {{ return vec4f({}, 1); }}",
                     colour);
}

bool lacks_wayland() { return std::getenv("SHADESTEP_WAYLAND_GLFW") == nullptr; }

TEST_CASE("wayland: the window fits the screen, follows its file and takes keys, at each scale" *
          doctest::skip(lacks_wayland())) {
  const Scratch folder;
  RealWindow screen;
  screen.forget_program();
  for (const int scale : {1, 2}) {
    CAPTURE(scale);
    const Weston weston(screen, scale);
    const std::string shader = folder.write("a.wgsl", plain_shader("0, 1, 0"));
    const std::string png = folder.path("shot.png");
    REQUIRE(run_shadestep({shader, "--screenshot", png}, weston.environment()).status == 0);
    const Outcome<Texture> shot = decode_image(read_file(png), png);
    REQUIRE(shot);
    CHECK(std::pair(shot->width, shot->height) == std::pair(1600U, 900U));

    Child program({shadestep_path(), shader}, weston.environment());
    CHECK(screen.shows_colour({}, {0, 255, 0}));
    folder.write("a.wgsl", plain_shader("0, 0, 1"));
    CHECK(screen.shows_colour({}, {0, 0, 255}));
    screen.point(800, 450);
    screen.press({"ctrl+q"});
    REQUIRE(eventually([&] { return !program.running(); }));
    CHECK(program.wait().status == 0);
  }
}

TEST_CASE("wayland: the window carries on while it is not shown" * doctest::skip(lacks_wayland())) {
  const Scratch folder;
  RealWindow screen;
  screen.forget_program();
  const Weston weston(screen, 1, 1);
  const auto is_dark = [&] { return count_pixels(screen.look(), {0, 0, 0}, 0) > 1'400'000; };
  REQUIRE(eventually([&] { return !is_dark(); }));
  REQUIRE(eventually(is_dark));
  Child program({shadestep_path(), "--screenshot", folder.path("shot.png")}, weston.environment());
  REQUIRE(eventually([&] { return !program.running(); }));
  CHECK(program.wait().status == 0);
}

TEST_CASE("window: with no driver and no terminal, the cause goes to the desktop") {
  const Scratch folder;
  const RealWindow screen;
  const std::string notifier = folder.write(
      "notify-send", fmt::format("#!/bin/sh\necho \"$@\" >'{}'\n", folder.path("said")));
  std::filesystem::permissions(notifier, std::filesystem::perms::owner_all);
  const Finished finished = run_shadestep(
      {}, {screen.display(), "WAYLAND_DISPLAY=", "PATH=" + folder.path(),
           "XDG_CONFIG_HOME=" + folder.path(), "VK_ICD_FILENAMES=" + folder.path("none.json"),
           "VK_DRIVER_FILES=" + folder.path("none.json")});
  CHECK(finished.status == 3);
  CHECK(read_file(folder.path("said")).find("no Vulkan device") != std::string::npos);
}

}  // namespace
}  // namespace shadestep::test
