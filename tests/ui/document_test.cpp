#include "ui/files/document.h"

#include <doctest/doctest.h>

#include "tests/support/process.h"
#include "ui/files/user_state.h"
#include "ui/shell/folder_listing.h"

namespace shadestep::ui {
namespace {

using test::read_file;
using test::Scratch;

Document edited(const std::string& path) {
  Document document = *Document::open(path);
  document.buffer().replace({0, 0}, "mine ");
  return document;
}

void edit_and_die(const std::string& path, const std::string& state) {
  REQUIRE(!Recovery(state).keep(edited(path)));
}

TEST_CASE("saving keeps the byte-order mark and every line end") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl",
                                         "\xEF\xBB\xBF"
                                         "one\r\ntwo\nthree");
  Document document = edited(path);
  CHECK(document.dirty());
  CHECK(!document.save());
  CHECK(!document.dirty());
  CHECK(read_file(path) == "\xEF\xBB\xBFmine one\r\ntwo\nthree");
  CHECK(!document.poll_disk());
}

TEST_CASE("a change on disk loads when nothing is unsaved") {
  const Scratch scratch;
  Document document = *Document::open(scratch.write("a.wgsl", "one two"));
  document.buffer().set_caret({5, 5});
  scratch.write("a.wgsl", "first two");
  CHECK(document.poll_disk());
  CHECK(document.buffer().text() == "first two");
  CHECK(document.buffer().caret().head == 7);
  CHECK(!document.dirty());
}

TEST_CASE("a change on disk leaves the caret between characters") {
  const Scratch scratch;
  Document document = *Document::open(scratch.write("a.wgsl", "// é a"));
  document.buffer().set_caret({6, 6});
  scratch.write("a.wgsl", "// è bc");
  CHECK(document.poll_disk());
  CHECK(document.buffer().caret().head == 3);
}

TEST_CASE("unsaved edits and a change on disk never overwrite each other") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", "one");
  Document document = edited(path);
  scratch.write("a.wgsl", "theirs");
  CHECK(document.save());
  CHECK(document.in_conflict());
  CHECK(document.buffer().text() == "mine one");
  CHECK(read_file(path) == "theirs");

  SUBCASE("keeping the edits") {
    document.keep_my_edits();
    CHECK(!document.save());
    CHECK(read_file(path) == "mine one");
  }
  SUBCASE("taking the file, which can be undone") {
    document.take_disk_version();
    CHECK(document.buffer().text() == "theirs");
    document.buffer().undo();
    CHECK(document.buffer().text() == "mine one");
  }
}

TEST_CASE("edits come back until they are discarded, and only a dead window's") {
  const Scratch scratch;
  const std::string path = scratch.write("a.wgsl", "one");
  edit_and_die(path, scratch.path("state"));
  {
    Recovery recovery(scratch.path("state"));
    CHECK(!recovery.take_over(scratch.write("b.wgsl", "")));
    const std::optional<Document> restored = recovery.take_over(path);
    REQUIRE(restored);
    CHECK(restored->buffer().text() == "mine one");
    CHECK(restored->dirty());
    CHECK(!restored->in_conflict());
    CHECK(!Recovery(scratch.path("state")).take_over(path));
  }
  Recovery again(scratch.path("state"));
  CHECK(again.take_over(""));
  again.discard();
  CHECK(std::filesystem::is_empty(scratch.path("state/drafts")));
}

TEST_CASE("only its owner can read a draft") {
  using std::filesystem::perms;
  const Scratch scratch;
  edit_and_die(scratch.write("a.wgsl", "secret"), scratch.path("state"));
  REQUIRE(!std::filesystem::is_empty(scratch.path("state/drafts")));
  for (const auto& entry : std::filesystem::directory_iterator(scratch.path("state/drafts"))) {
    CHECK(entry.status().permissions() == (perms::owner_read | perms::owner_write));
  }
}

TEST_CASE("a draft of version 1 opens whole") {
  using namespace std::string_literals;
  const Scratch scratch;
  const std::string path = std::filesystem::canonical(scratch.write("a.wgsl", "one\r\n"));
  std::filesystem::create_directory(scratch.path("drafts"));
  scratch.write("drafts/4242-0badf00d.lock", "");
  scratch.write("drafts/4242-0badf00d.draft",
                "shadestep draft 1\n" + path + "\0a.wgsl\0"s + "5\0one\r\nmine one\r\n"s);
  std::optional<Document> restored = Recovery(scratch.path()).take_over(path);
  REQUIRE(restored);
  CHECK(restored->buffer().text() == "mine one\r\n");
  restored->buffer().undo();
  CHECK(!restored->dirty());
}

TEST_CASE("recovered edits conflict with a file that changed meanwhile") {
  const Scratch scratch;
  edit_and_die(scratch.write("a.wgsl", "one"), scratch.path("state"));
  scratch.write("a.wgsl", "newer");
  const std::optional<Document> restored = Recovery(scratch.path("state")).take_over("");
  REQUIRE(restored);
  CHECK(restored->in_conflict());
  CHECK(restored->buffer().text() == "mine one");
}

TEST_CASE("recent files are newest first, once each") {
  const Scratch scratch;
  const std::string a = scratch.write("a.wgsl", "");
  const std::string b = scratch.write("b\n.wgsl", "");
  for (const std::string& path : {a, b, a}) {
    remember_recent_file(path, scratch.path("state"));
  }
  CHECK(recent_files(scratch.path("state")) == std::vector{a, b});
}

TEST_CASE("a folder is listed by what has been typed") {
  const Scratch scratch;
  for (const char* name : {"Sky.WGSL", "sea.wgsl", "sea.txt", "land.wgsl"}) {
    scratch.write(name, "");
  }
  std::filesystem::create_directory(scratch.path("stars"));
  std::string names;
  for (const FolderEntry& entry :
       list_folder(scratch.path("s"), std::vector<std::string>{".wgsl"}).entries) {
    names += entry.name + " ";
  }
  CHECK(names == "stars sea.wgsl Sky.WGSL ");
  CHECK(!list_folder(scratch.path("nowhere/"), {}).problem.empty());
}

}  // namespace
}  // namespace shadestep::ui
