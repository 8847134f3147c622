#include "ui/shell/settings.h"

#include <doctest/doctest.h>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using namespace ui;

TEST_CASE("settings: what is saved comes back") {
  const Scratch scratch;
  Settings settings{1280, 720, true, true, 1.625F, 2, Task::debug};
  settings.arrangement() = {"Tree,Layout lab,Data", true, false, {0.2F, 0.3F, 0.4F, 1}};
  CHECK(load_settings(scratch.path("new")).settings == Settings{});
  REQUIRE_FALSE(save_settings(scratch.path("new"), settings));
  const LoadedSettings loaded = load_settings(scratch.path("new"));
  CHECK(loaded.settings == settings);
  CHECK(loaded.problem == "");
}

TEST_CASE("settings: a file of version 1 opens whole, as the arrangement for exploring") {
  const Scratch scratch;
  scratch.write("settings.toml", read_file("tests/ui/released/settings.toml"));
  Settings expected{.width = 1366, .height = 768, .light = true, .text_scale = 1.25F};
  expected.arrangement().explanation = false;
  expected.arrangement().lower_panes = false;
  expected.arrangement().splits = {.steps = 0.21F,
                                   .code = 0.7F,
                                   .list = 0.66F,
                                   .preview = 0.52F,
                                   .output = 0.4F,
                                   .lesson = 0.33F,
                                   .page = 0.6F};
  const LoadedSettings loaded = load_settings(scratch.path());
  CHECK(loaded.settings == expected);
  CHECK(loaded.problem == "");
  CHECK(loaded.writable);
}

TEST_CASE("settings: a damaged line loses nothing else") {
  const Scratch scratch;
  for (const std::string damage : {"light = tr", "text_scale = 900", "text_scale = nan", "[[\xFF",
                                   "colour = 3", "arrangement = \"other\"", "panes = 'a\"b'"}) {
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
  const std::string text = "version = 3\nlight = true\nsomething = 1\n";
  scratch.write("settings.toml", text);
  const LoadedSettings loaded = load_settings(scratch.path());
  CHECK(loaded.settings.light);
  CHECK_FALSE(loaded.writable);
  CHECK(read_file(scratch.path("settings.toml")) == text);
}

TEST_CASE("settings: a damaged file stays as it is if no copy can be kept") {
  const Scratch folder;
  const std::string path = folder.write("settings.toml", "version = 2\nwidth = wide\n");
  std::filesystem::create_directory(path + ".damaged");
  CHECK_FALSE(ui::load_settings(folder.path()).writable);
  CHECK(read_file(path) == "version = 2\nwidth = wide\n");
}

}  // namespace
}  // namespace shadestep::test
