// What commands write, where to, and what they keep out of it.

#include <doctest/doctest.h>

#include <filesystem>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

// A folder that someone sent, beside one of the user's own.
struct SentFolder : Scratch {
  SentFolder() {
    std::filesystem::create_directory(path("sent"));
    std::filesystem::create_directory(path("private"));
    write("private/diary", "dear diary, 1234");
    write("sent/a.wgsl",
          "@group(0) @binding(0) var<storage, read_write> data: array<u32>;\n"
          "@compute @workgroup_size(1) fn main() { data[0] = data[0]; }");
  }

  void name_in_scene(const std::string& file) const {
    write("sent/a.scene.toml", "version = 1\nbuffers.data.file = '" + file + "'\n");
  }
  Finished record(const std::vector<std::string>& flags = {}) const {
    std::vector<std::string> arguments{"run", shader, "--record", out};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return run_shadestep(arguments);
  }
  void check_refused(const Finished& finished, std::string_view file = "private/diary") const {
    CHECK(finished.status == 2);
    CHECK(finished.err.find(file) != std::string::npos);
    CHECK_FALSE(std::filesystem::exists(out));
  }

  std::string shader = path("sent/a.wgsl");
  std::string out = path("out");
};

TEST_CASE("writing: a page or recording takes in no file from outside") {
  const SentFolder folder;
  std::filesystem::create_symlink("../private/diary", folder.path("sent/link"));
  std::filesystem::create_symlink("../private", folder.path("sent/folder"));
  const std::string lesson =
      folder.write("sent/a.md", "# T\n```lesson\nversion 1\nshader a.wgsl\n```\n## P\nHello.\n");
  for (const std::string& file : std::vector<std::string>{
           "../private/diary", folder.path("private/diary"), "link", "folder/diary"}) {
    folder.name_in_scene(file);
    folder.check_refused(folder.record());
    folder.check_refused(run_shadestep({"export", folder.shader, "-o", folder.out}));
    folder.check_refused(run_shadestep({"lesson", lesson, "-o", folder.out}));
  }
  folder.write("sent/.env", "password");
  folder.name_in_scene(".env");
  folder.check_refused(folder.record(), ".env");

  folder.write("sent/a.md",
               "# T\n```lesson\nversion 1\nshader ../private/diary\n```\n## P\nHello.\n");
  folder.check_refused(run_shadestep({"export", lesson, "-o", folder.out}));

  std::filesystem::rename(folder.shader, folder.path("private/b.wgsl"));
  std::filesystem::create_symlink("../private/b.wgsl", folder.shader);
  folder.check_refused(folder.record(), "private/b.wgsl");
}

TEST_CASE(
    "writing: the user can agree, by a flag or by naming the file, and a repository is inside") {
  const SentFolder folder;
  CHECK(folder.record({"--buffer", "data=" + folder.path("private/diary")}).status == 0);
  folder.name_in_scene("../private/diary");
  CHECK(folder.record({"--allow-outside-files"}).status == 0);
  CHECK(read_file(folder.out).find("dear diary") != std::string::npos);
  std::filesystem::create_directory(folder.path(".git"));
  CHECK(folder.record().status == 0);
  CHECK(run_shadestep({"run", folder.shader, "--record", folder.out}, {"HOME=" + folder.path()})
            .status == 2);
}

TEST_CASE("writing: a page or recording holds no absolute path") {
  const SentFolder folder;
  folder.name_in_scene(folder.path("private/diary"));
  REQUIRE(folder.record({"--allow-outside-files"}).status == 0);
  CHECK(read_file(folder.out).find(folder.path()) == std::string::npos);
  CHECK(run_shadestep({"verify", folder.shader, "--against", folder.out}).err.find("cannot read") ==
        std::string::npos);

  folder.write("sent/a.wgsl",
               "@group(0) @binding(0) var<storage, read_write> data: array<u32>;\n"
               "@compute @workgroup_size(1) fn main() { while data[0] > 0 { data[1]++; } }");
  const std::string page =
      run_shadestep({"export", folder.shader, "--allow-outside-files", "--loop-budget", "9"}).out;
  CHECK(page.find("a.wgsl:2:") != std::string::npos);
  CHECK(page.find(folder.path()) == std::string::npos);
  CHECK(page.find("private/") == std::string::npos);
}

TEST_CASE("writing: outputs differ, and a command that fails saves nothing") {
  const SentFolder folder;
  std::filesystem::create_symlink("out", folder.path("link"));
  folder.check_refused(folder.record({"--dump", "data=" + folder.path("link")}), "both write");
  folder.check_refused(folder.record({"--save-scene", folder.path("sent/../out")}), "both write");
  folder.check_refused(
      run_shadestep({"run", folder.shader, "--record", "-", "--dump", "data=/dev/stdout"}),
      "both write");
  folder.check_refused(
      run_shadestep({"run", folder.shader, "--save-scene", folder.out, "--dump", "absent=-"}),
      "no such buffer");
}

TEST_CASE("writing: a failed write to standard output is an error") {
  const SentFolder folder;
  for (const std::string command : {"--help", "passes", "devices", "check --json $1", "steps $1",
                                    "compile $1", "layout $1", "run $1 --save-scene $2"}) {
    for (const char* redirection : {" >/dev/full", " >&-"}) {
      INFO(command, redirection);
      folder.check_refused(run_program({"sh", "-c", "$0 " + command + redirection, shadestep_path(),
                                        folder.shader, folder.out}),
                           "cannot write standard output");
    }
  }
}

TEST_CASE("writing: control characters from files are spelled out") {
  const SentFolder folder;
  const std::string odd = folder.write("\x1b[2J\u009b\r.wgsl", read_file(folder.shader));
  const std::string broken = folder.write("\x1b[2J\u009b.txt", "// \x1b[2J\n\x1b");
  folder.write("sent/a.scene.toml", "version = 1\nvalues.\"\\u001b[2J\\u009b\" = 1\n");
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{"check", broken},
                                             {"check", "--json", odd},
                                             {"verify", odd},
                                             {"steps", folder.shader, odd},
                                             {"run", folder.shader}}) {
    const Finished finished = run_shadestep(arguments);
    const std::string all = finished.out + finished.err;
    INFO(arguments.front());
    CHECK(all.find("\\u001b[2J\\u009b") != std::string::npos);
    CHECK(all.find_first_of("\x1b\x9b\r") == std::string::npos);
  }
}

}  // namespace
}  // namespace shadestep::test
