// What lies under an own pass: its processes, its scripts, and its place among ours.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <filesystem>
#include <future>

#include "compiler/check/check.h"
#include "compiler/ownpass/program_pass.h"
#include "compiler/ownpass/scripts.h"
#include "compiler/pipeline/pipeline.h"
#include "compiler/system/filter.h"
#include "compiler/system/isolated.h"
#include "tests/support/eventually.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

bool is_alive(const std::string& id) {
  return std::filesystem::exists(fmt::format("/proc/{}", std::stoi(id)));
}

TEST_CASE("own pass: nothing that a command starts outlives it") {
  const system::Filtered ended = system::run_filter(
      {.command = "setsid sleep 1000 & echo $!", .seconds = 600, .most_bytes = 100});
  CHECK(ended.ending == system::FilterEnding::exited);
  CHECK(!is_alive(ended.output));

  const Scratch folder;
  const std::string ids = folder.write("id", "");
  const system::Cancellation cancellation;
  std::future<void> run = std::async(std::launch::async, [&] {
    const system::CancellationScope scope(cancellation);
    system::run_filter({.command = "sleep 1000 & echo $! >" + system::shell_word(ids) + "; wait",
                        .seconds = 600,
                        .most_bytes = 100});
  });
  CHECK(eventually([&] { return read_file(ids).ends_with('\n'); }));
  cancellation.request();
  CHECK_THROWS_AS(run.get(), system::Interruption);
  CHECK(!is_alive(read_file(ids)));
}

TEST_CASE("own pass: a large text goes through, read or not") {
  const std::string text(size_t{3} << 20U, 'x');
  system::Filter filter{.command = "cat", .input = text, .seconds = 600, .most_bytes = text.size()};
  CHECK((system::run_filter(filter).output == text));
  filter.command = "echo a";
  CHECK(system::run_filter(filter).output == "a\n");
}

TEST_CASE("own pass: a command's scripts are watched, and what it writes is not") {
  using Files = std::vector<std::string>;
  CHECK(scripts_of("A=b python3 'my pass.py' --log out.txt 2>log.sh") == Files{"my pass.py"});
  CHECK(scripts_of("tee in.wgsl | ./first|node a\\ b.js") == Files{"./first", "a b.js"});
  CHECK(scripts_of("cc pass.c -o pass && ./pass") == Files{"pass.c"});
  CHECK(scripts_of("sed s/a/b/").empty());
}

// So the step after any pass, even past `demote-to-helper`, is the same program once it is read
// back.
TEST_CASE("own pass: one that only adds a comment changes nothing, after any pass of any golden") {
  const std::string command = "cat; echo '// more'";
  uint32_t tried = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator("tests/golden")) {
    const std::string name = file.path().parent_path().filename();
    const PipelineEntry* entry = entry_of(find_pass(name));
    if (!file.is_regular_file() || entry == nullptr) {
      continue;
    }
    const std::string text = read_file(file.path());
    const Program program =
        check(Source("", text.substr(0, text.find("// ---- expected")))).program;
    LoweringOptions options{.target = entry->targets.empty() ? Target::vulkan : entry->targets[0],
                            .with = {name}};
    if (lower(program, options).failure) {
      continue;
    }
    options.own_passes = {make_program_pass({"next", command, name, 600}),
                          make_program_pass({"last", command, "remove-continue-in-switch", 600})};
    const Lowering lowering = lower(program, options);
    INFO(file.path().string(), ": ", lowering.failure ? lowering.failure->message() : "");
    CHECK(!lowering.failure);
    for (const PassResult& step : std::span(lowering.steps).subspan(1)) {
      CHECK_MESSAGE((step.pass->own == nullptr || !step.changed), step.name());
    }
    ++tried;
  }
  CHECK(tried > 30);
}

}  // namespace
}  // namespace shadestep::test
