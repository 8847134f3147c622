#include "ui/shell/settings.h"

#include <doctest/doctest.h>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using namespace ui;

TEST_CASE("settings: what is saved comes back") {
  const Scratch scratch;
  const Settings settings{1280, 720, true, false, false, 1.625F, {0.2F, 0.3F, 0.4F, 1}};
  CHECK(load_settings(scratch.path("new")).settings == Settings{});
  REQUIRE_FALSE(save_settings(scratch.path("new"), settings));
  const LoadedSettings loaded = load_settings(scratch.path("new"));
  CHECK(loaded.settings == settings);
  CHECK(loaded.problem == "");
}

TEST_CASE("settings: a damaged line loses nothing else") {
  const Scratch scratch;
  for (const std::string damage :
       {"light = tr", "text_scale = 900", "text_scale = nan", "[[\xFF", "colour = 3"}) {
    const std::string text =
        "\xEF\xBB\xBFversion = 1\r\n" + damage + "\r\n# a note\r\nwidth = 1300";
    scratch.write("settings.toml", text);
    const LoadedSettings loaded = load_settings(scratch.path());
    CHECK(loaded.settings == Settings{.width = 1300});
    CHECK(loaded.problem.starts_with("Line 2 of"));
    CHECK(read_file(scratch.path("settings.toml.damaged")) == text);
    CHECK(load_settings(scratch.path()).problem == "");
  }
}

TEST_CASE("settings: a later version's file is read but left alone") {
  const Scratch scratch;
  const std::string text = "version = 2\nlight = true\nsomething = 1\n";
  scratch.write("settings.toml", text);
  const LoadedSettings loaded = load_settings(scratch.path());
  CHECK(loaded.settings.light);
  CHECK_FALSE(loaded.writable);
  CHECK(read_file(scratch.path("settings.toml")) == text);
}

}  // namespace
}  // namespace shadestep::test
