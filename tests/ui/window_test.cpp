// The built program under Xvfb, with real keys and clicks.

#include <doctest/doctest.h>

#include "renderer/image/image_file.h"
#include "tests/ui/real_window.h"

namespace shadestep::test {
namespace {

constexpr Colour red{255, 0, 0};
constexpr Colour green{0, 255, 0};
constexpr Colour yellow{255, 255, 0};
constexpr Colour white{255, 255, 255};

std::string filled_with(const std::string& rgb) {
  return "@fragment fn main() -> @location(0) vec4f {\n  return vec4f(" + rgb + ", 1);\n}\n";
}

// Finds the text in the editor, and types over it.
void replace(const RealWindow& window, const std::string& text, const std::string& with) {
  window.press({"ctrl+f"});
  window.type(text);
  window.press({"Escape"});
  window.type(with);
}

bool has_draft_with(const RealWindow& window, const std::string& text) {
  std::error_code missing;
  for (const auto& entry :
       std::filesystem::directory_iterator(window.home().path("state/shadestep/drafts"), missing)) {
    if (entry.path().extension() == ".draft" && read_file(entry.path()).ends_with(text)) {
      return true;
    }
  }
  return false;
}

TEST_CASE(
    "window: the first start opens the discard example, and keys, clicks and the palette step") {
  RealWindow window;
  CHECK(window.title() == "discard.wgsl - demote-to-helper - Shadestep");
  window.press({"End"});
  CHECK(window.shows_title("SPIR-V"));
  window.click(120, 93);
  CHECK(window.shows_title("- source -"));
  window.press({"ctrl+p"});
  window.type("step robust");
  window.press({"Return"});
  CHECK(window.shows_title("- robustness -"));
  window.press({"F1", "Escape", "a"});
  window.type("first");
  window.press({"Return"});
  CHECK(window.shows_title("- offset-first-index -"));
  window.press({"ctrl+q"});
  CHECK(window.exits());
}

TEST_CASE("window: the picture follows the file on disk") {
  const Scratch scratch;
  const RealWindow window({scratch.write("a.wgsl", filled_with("1, 0, 0"))});
  CHECK(window.shows_colour(preview_area, red));
  scratch.write("a.wgsl", filled_with("0, 1, 0"));
  CHECK(window.shows_colour(preview_area, green));
}

TEST_CASE("window: typing changes the picture, the edits outlive a kill, and closing asks") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", filled_with("1, 0, 0"));
  RealWindow window({path});
  REQUIRE(window.shows_colour(preview_area, red));
  replace(window, "1, 0, 0", "1, 1, 0");
  REQUIRE(window.shows_colour(preview_area, yellow));
  REQUIRE(eventually([&] { return has_draft_with(window, filled_with("1, 1, 0")); }));

  window.restart();
  CHECK(window.title().starts_with("*a.wgsl"));
  window.press({"ctrl+r"});
  CHECK(window.shows_colour(preview_area, yellow));
  CHECK(read_file(path) == filled_with("1, 0, 0"));

  window.press({"ctrl+q", "Escape", "Escape", "End"});
  CHECK(window.shows_title("*a.wgsl - SPIR-V"));
  window.press({"ctrl+q", "Return"});
  CHECK(window.exits());
  CHECK(read_file(path) == filled_with("1, 1, 0"));
  CHECK_FALSE(has_draft_with(window, ""));
}

TEST_CASE("window: it carries on when its device is lost, and keeps the draft if none works") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", filled_with("1, 0, 0"));
  RealWindow window({path});
  const Scratch& home = window.home();
  std::filesystem::create_directories(home.path("config/vulkan/implicit_layer.d"));
  home.write("config/vulkan/implicit_layer.d/losing.json",
             R"({"file_format_version": "1.1.0", "layer": {"name": "VK_LAYER_SHADESTEP_losing",
                 "type": "GLOBAL", "api_version": "1.3.0", "implementation_version": "1",
                 "description": "Loses the device", "disable_environment": {"KEEP_DEVICE": "1"},
                 "functions": {"vkGetInstanceProcAddr": "instance_function",
                               "vkGetDeviceProcAddr": "device_function"},
                 "library_path": ")" +
                 shadestep_path().replace_filename("liblosing_layer.so").string() + "\"}}");
  window.restart({path});
  REQUIRE(window.shows_colour(preview_area, red));

  const std::string once = home.write("config/lose-once", "");
  replace(window, "1, 0, 0", "1, 1, 0");
  CHECK(window.shows_colour(preview_area, yellow));
  CHECK_FALSE(std::filesystem::exists(once));

  home.write("config/lose-always", "");
  window.press({"alt+t"});
  CHECK(window.exits(3));
  CHECK(window.program().err().find("the unsaved edits come back") != std::string::npos);
  CHECK(has_draft_with(window, filled_with("1, 1, 0")));
  window.forget_program();
}

TEST_CASE("window: a shortcut is on the key that has its label") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", filled_with("1, 0, 0"));
  const RealWindow window({path});
  const auto use_layout = [&](const std::string& layout, const std::string& variant) {
    REQUIRE(run_program({"setxkbmap", "-layout", layout, "-variant", variant}, {window.display()})
                .status == 0);
  };
  // By their codes, these are the keys that say / and Q on a US keyboard.
  use_layout("de", "");
  window.press({"ctrl+2", "ctrl+61"});
  use_layout("us", "dvorak");
  window.press({"ctrl+24"});
  window.type("x");
  window.press({"ctrl+s"});
  CHECK(eventually([&] { return read_file(path) == "x" + filled_with("1, 0, 0"); }));
  const std::string settings = window.home().path("config/shadestep/settings.toml");
  CHECK(eventually([&] {
    return std::filesystem::exists(settings) &&
           read_file(settings).find("text_scale = 0.875") != std::string::npos;
  }));
}

TEST_CASE("window: the file picker saves and opens, and the clipboard carries text") {
  const Scratch scratch;
  const std::string other = scratch.write("other.wgsl", "// other\n");
  const RealWindow window({scratch.write("a.wgsl", filled_with("0, 1, 0"))});
  window.press({"ctrl+a", "ctrl+c", "ctrl+o"});
  window.type("oth");
  window.press({"Tab", "Return"});
  REQUIRE(window.shows_title("other.wgsl"));
  window.press({"ctrl+v", "ctrl+shift+s"});
  window.type("copy");
  window.press({"Return"});
  REQUIRE(window.shows_title("copy.wgsl"));
  CHECK(read_file(scratch.path("copy.wgsl")) == filled_with("0, 1, 0") + "// other\n");
  CHECK(read_file(other) == "// other\n");
}

TEST_CASE("window: the theme, the splitters and the size are remembered") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", filled_with("1, 0, 0"));
  RealWindow window({path});
  window.press({"alt+t"});
  window.xdotool(
      {"mousemove", "272", "600", "mousedown", "1", "mousemove", "400", "600", "mouseup", "1"});
  const auto settings_have = [&](const std::string& line) {
    const std::string file = window.home().path("config/shadestep/settings.toml");
    return std::filesystem::exists(file) && read_file(file).find(line) != std::string::npos;
  };
  REQUIRE(eventually([&] { return settings_have("steps_split = 0.25\n"); }));
  window.xdotool({"search", "--class", "shadestep", "windowsize", "--sync", "1280", "890"});
  window.press({"ctrl+q"});
  REQUIRE(window.exits());
  CHECK(settings_have("width = 1280\n"));

  window.restart({path});
  CHECK(window.shows_colour(code_area, white, 100000));
  CHECK(count_pixels(window.look({1280, 0, 320, 900}), {0, 0, 0}) == 320 * 900);
}

TEST_CASE("window: keys alone reach an input and type in it, and the arrangement is remembered") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", R"(override green = 0.0;
@fragment fn main() -> @location(0) vec4f { return vec4f(1, green, 0, 1); })");
  RealWindow window({path});
  REQUIRE(window.shows_colour(preview_area, red));
  window.press({"alt+i", "F4", "F6", "F6"});
  // Past five tabs, the pane's three buttons, the list, a heading and the input's name.
  window.press(std::vector<std::string>(11, "Tab"));
  window.press({"Return"});
  window.type("1");
  window.press({"Return", "Escape", "F4"});
  CHECK(window.shows_colour(preview_area, yellow));
  window.press({"alt+9"});
  const std::string settings = window.home().path("config/shadestep/settings.toml");
  CHECK(eventually([&] {
    return std::filesystem::exists(settings) &&
           read_file(settings).find("arrangement = \"present\"") != std::string::npos;
  }));
}

TEST_CASE("window: --screenshot saves the settled window, and bad starts name their cause") {
  const Scratch scratch;
  const RealWindow desktop;
  const std::string shader = scratch.write("a.wgsl", filled_with("0, 1, 0"));
  const std::string png = scratch.path("shot.png");
  REQUIRE(run_shadestep({shader, "--screenshot", png}, {desktop.display()}).status == 0);
  const Outcome<Texture> shot = decode_image(read_file(png), png);
  REQUIRE(shot);
  CHECK(count_pixels(to_picture(*shot, default_view(*shot)), green) > 50000);

  const auto fails = [&](const std::string& file, const std::vector<std::string>& environment,
                         int status, const std::string& cause) {
    const Finished finished = run_shadestep({file, "--screenshot", png}, environment);
    CHECK(finished.status == status);
    CHECK_MESSAGE(finished.err.find(cause) != std::string::npos, finished.err);
  };
  fails(scratch.path("none.wgsl"), {desktop.display()}, 2, "none.wgsl': No such file");
  fails(scratch.write("bad.wgsl", "fn main( {}\n"), {desktop.display()}, 1, "bad.wgsl:1:10");
  fails(shader, {"DISPLAY=", "WAYLAND_DISPLAY="}, 2, "no display");
  fails(shader,
        {desktop.display(), "VK_ICD_FILENAMES=" + scratch.path("none.json"),
         "VK_DRIVER_FILES=" + scratch.path("none.json")},
        3, "no Vulkan device");
}

}  // namespace
}  // namespace shadestep::test
