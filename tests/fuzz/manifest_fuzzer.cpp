// A libFuzzer target for the files that say where modules are. In an input, a line `== PATH` starts
// the text of one of a fixed project's manifests.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "renderer/project/search/search.h"
#include "tests/fuzz/promise.h"

namespace {

namespace fs = std::filesystem;
using namespace shadestep;

constexpr auto manifests = std::to_array<std::string_view>(
    {"Cargo.toml", "Cargo.lock", "wesl.toml", "lib/Cargo.toml", "lib/wesl.toml",
     "node_modules/noise/package.json", "node_modules/noise/dist/weslBundle.js"});
constexpr auto other_files =
    std::to_array<std::string_view>({".git/HEAD", "shaders/a.wesl", "lib/src/a.wesl",
                                     ".cargo/registry/src/index/bevy_render-0.19.1/Cargo.toml",
                                     ".cargo/registry/src/index/bevy_render-0.20.0-rc.1/Cargo.toml",
                                     ".cargo/git/checkouts/lib/1234567/Cargo.toml"});

// In a temporary folder. Its files are empty.
class FixedProject {
 public:
  FixedProject() {
    test::stop_at(mkdtemp(folder_.data()) == nullptr ? "cannot make a folder" : "");
    std::ranges::for_each(manifests, [&](std::string_view name) { make(name); });
    std::ranges::for_each(other_files, [&](std::string_view name) { make(name); });
    setenv("CARGO_HOME", path(".cargo").c_str(), 1);
  }
  FixedProject(const FixedProject&) = delete;
  FixedProject& operator=(const FixedProject&) = delete;
  ~FixedProject() {
    std::error_code gone;
    fs::remove_all(folder_, gone);
  }

  std::string path(std::string_view name) const { return fs::path(folder_) / name; }

 private:
  void make(std::string_view name) const {
    fs::create_directories(fs::path(path(name)).parent_path());
    std::ofstream(path(name)).flush();
  }

  std::string folder_ = fs::temp_directory_path() / "shadestep-XXXXXX";
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const FixedProject project;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  std::map<std::string, std::string> texts;
  for (const std::string_view name : manifests) {
    const std::string heading = fmt::format("== {}\n", name);
    if (const size_t at = input.find(heading); at != std::string::npos) {
      const std::string_view rest = input.substr(at + heading.size());
      texts[project.path(name)] = rest.substr(0, rest.find("\n== "));
    }
  }
  search::Disk disk;
  disk.set_unsaved(texts);
  const std::string shader = project.path("shaders/a.wesl");
  search::Search search(disk, shader, {});
  for (const char* name : {"package::a", "lib::a", "noise", "noise::a::b", "bevy_render::view"}) {
    const search::Found& found = search.find({ImportRequest::Kind::wesl_module, name, shader});
    test::stop_at(found || !found.advice.empty() ? "" : "a missing module has no advice");
  }
  search.wesl_path(shader);
  search.packages();
  return 0;
}
