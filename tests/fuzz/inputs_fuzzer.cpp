// A libFuzzer target for the files that give a shader its inputs: numbers as CSV, JSON, source code
// or NPY, and scenes. A scene that is read must be written as one that reads the same.

#include <array>
#include <cstdint>

#include "renderer/data/npy.h"
#include "renderer/data/number_table.h"
#include "renderer/scene/scene_file.h"
#include "tests/fuzz/promise.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace shadestep;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const char* name = is_npy(text) ? "a.npy" : std::array{"a.csv", "a.json", "a.txt"}[size % 3];
  if (is_number_table(text, name)) {
    const Outcome<NumberTable> table = read_number_table(text, name);
    test::stop_at(table && table->series.empty() ? "a table has no series" : "");
  }
  if (const Outcome<Scene> scene = parse_scene(text, "a.scene.toml", SceneFiles::skip)) {
    const std::string written = scene_text(*scene);
    const Outcome<Scene> again = parse_scene(written, "a.scene.toml", SceneFiles::skip);
    test::stop_at(!again                          ? again.failure().message() + "\n" + written
                  : scene_text(*again) != written ? "it reads as another scene:\n" + written
                                                  : "");
  }
  return 0;
}
