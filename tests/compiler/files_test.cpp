#include "compiler/system/files.h"

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <filesystem>

#include "compiler/system/process.h"
#include "tests/support/process.h"

namespace shadestep::test {

TEST_CASE("files: a terminal is told from other devices") {
  CHECK(system::is_terminal(std::string("/dev/ptmx")));
  CHECK_FALSE(system::is_terminal(std::string(system::null_device_path)));
}

TEST_CASE("files: a write keeps the mode and the links, and leaves nothing else behind") {
  namespace fs = std::filesystem;
  const Scratch scratch;
  const std::string path = scratch.write("a", "old");
  fs::permissions(path, fs::perms{0640});
  fs::create_symlink("a", scratch.path("link"));
  fs::create_symlink("b", scratch.path("dangling"));
  CHECK_FALSE(write_atomically(scratch.path("link"), "new").has_value());
  CHECK_FALSE(write_atomically(scratch.path("dangling"), "made", {.mode = 0400}).has_value());
  CHECK(read_file(path) == "new");
  CHECK(read_file(scratch.path("b")) == "made");
  CHECK(fs::status(path).permissions() == fs::perms{0640});
  CHECK(fs::status(scratch.path("b")).permissions() == fs::perms{0600});
  CHECK(std::distance(fs::directory_iterator(scratch.path()), {}) == 4);
  CHECK_FALSE(write_atomically(scratch.path(std::string(255, 'n')), "").has_value());
}

TEST_CASE("files: a read-only file and a full disk are refused") {
  const Scratch scratch;
  const std::string path = scratch.write("a", "old");
  std::filesystem::permissions(path, std::filesystem::perms{0444});
  CHECK(write_atomically(path, "new").value().message().ends_with("it is read-only"));
  CHECK(read_file(path) == "old");
  CHECK(write_atomically("/dev/full", "new").has_value());
}

TEST_CASE("files: text takes the line ends of the file that it replaces") {
  const Scratch scratch;
  const auto written_over = [&](std::string_view old) {
    const std::string path = scratch.write("a", old);
    CHECK_FALSE(write_text(path, "a\nb\r\n").has_value());
    return read_file(path);
  };
  CHECK(written_over("x\r\ny\r\n") == "a\r\nb\r\n");
  CHECK(written_over("x\r\ny\n") == "a\nb\r\n");
  CHECK(written_over("") == "a\nb\r\n");
}

TEST_CASE("files: a pipe and an open descriptor are written into, not replaced") {
  const Scratch scratch;
  const std::string log = scratch.write("log", "first ");
  const int appending = open(log.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  CHECK_FALSE(write_text("/dev/fd/" + std::to_string(appending), "second").has_value());
  close(appending);
  CHECK(read_file(log) == "first second");

  const std::string pipe = scratch.path("pipe");
  REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
  const int reading = open(pipe.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  CHECK_FALSE(write_text(pipe, "ab").has_value());
  std::array<char, 3> got{};
  CHECK(read(reading, got.data(), got.size()) == 2);
  close(reading);
  CHECK(std::filesystem::is_fifo(pipe));
}

}  // namespace shadestep::test
