// Exported pages, as headless Chromium shows them. It opens local files, and can look up no host.

#include <doctest/doctest.h>
#include <unistd.h>

#include <nlohmann/json.hpp>

#include "renderer/image/image_file.h"
#include "tests/support/installed.h"
#include "tests/support/process.h"

namespace shadestep::test {
namespace {

using nlohmann::json;

constexpr std::string_view markup =
    "</script><script>document.title = 'broken'</script> <!-- <img src=x> &amp; {0}";

struct Visit {
  json seen;
  Picture screen;
};

// Opens a copy of the page, with tests/app/reader.js at its end to press the keys.
Visit visit(const std::string& page, const std::string& keys, bool dark) {
  const Scratch folder;
  const std::string copy =
      folder.write("page.html", page + "<script>" + read_file("tests/app/reader.js") + "</script>");
  std::vector<std::string> command{
      "chromium",
      "--headless",
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      "--user-data-dir=" + folder.path("profile"),
      std::string("--blink-settings=preferredColorScheme=") + (dark ? "0" : "1"),
      "--window-size=1400,900",
      "--screenshot=" + folder.path("screen.png"),
      "--dump-dom",
      "file://" + copy + "?" + keys};
  if (geteuid() == 0) {
    command.emplace_back("--no-sandbox");
  }
  const Finished finished = run_program(command);
  INFO(finished.err);
  constexpr std::string_view start = "<output hidden=\"\">";
  const size_t begin = finished.out.rfind(start);
  REQUIRE(begin != std::string::npos);
  std::string report = finished.out.substr(begin + start.size(),
                                           finished.out.rfind("</output>") - begin - start.size());
  const Outcome<Texture> screen = decode_image(read_file(folder.path("screen.png")), "screen.png");
  REQUIRE(screen);
  return {json::parse(report), to_picture(*screen)};
}

bool shows(const json& seen, std::string_view words) {
  return seen["text"].get<std::string>().find(words) != std::string::npos;
}

size_t count_pixels(const Picture& picture, std::array<uint8_t, 3> colour) {
  size_t count = 0;
  for (size_t at = 0; at < picture.rgba.size(); at += 4) {
    count += std::equal(colour.begin(), colour.end(), &picture.rgba[at]) ? 1 : 0;
  }
  return count;
}

TEST_CASE("export: the arrow keys step through a shader's page, and its text stays text" *
          doctest::skip(lacks_program("chromium"))) {
  const Scratch folder;
  const std::string shader = folder.write("<b>.wgsl", "// " + std::string(markup) + R"(
struct Look { @size(16) red: f32, green: f32 }
@group(0) @binding(0) var<uniform> look: Look;
@fragment fn main() -> @location(0) vec4f { return vec4f(look.red, look.green, 1, 1); })");
  const Finished finished = run_shadestep(
      {"export", shader, "--target", "glsl", "--set", "look.red=0", "--set", "look.green=1",
       "--skip", "robustness", "--timeout", "60", "-o", folder.path("a.html")});
  INFO(finished.err);
  REQUIRE(finished.status == 0);

  const auto [seen, screen] =
      visit(read_file(folder.path("a.html")),
            "ArrowLeft,ArrowRight,ArrowRight,ArrowLeft,Shift+ArrowRight,t,t,ArrowRight", true);
  CHECK(seen[0]["title"] == "<b>.wgsl · Shadestep");
  CHECK(seen[0]["outside"] == 0);
  CHECK(shows(seen[0], markup));
  CHECK_FALSE(shows(seen[0], shader));
  const std::string device =
      json::parse(run_shadestep({"devices", "--json"}).out)["devices"][0]["name"];
  CHECK(shows(seen[0], device));
  CHECK(shows(seen[0], "--target glsl"));
  CHECK(shows(seen[0], "--skip robustness"));

  CHECK(seen[1]["sheets"] == json{"source"});
  CHECK(seen[2]["sheets"] == json{"fold-constants"});
  CHECK(seen[3]["sheets"] == json{"pad-structs"});
  CHECK(shows(seen[3], "262,144 pixels changed"));
  CHECK(shows(seen[3], "Layout of look"));
  CHECK_FALSE(shows(seen[3], markup));
  CHECK(seen[4]["sheets"] == json{"fold-constants"});
  CHECK(seen[5]["sheets"] == json{"lower-loops"});

  CHECK(seen[5]["background"] == "rgb(16, 18, 24)");
  CHECK(seen[6]["background"] == "rgb(246, 247, 250)");
  // The step's own picture, and a smaller one of the step before.
  CHECK(count_pixels(screen, {0, 255, 255}) > 50'000);
  CHECK(count_pixels(screen, {0, 0, 255}) > 10'000);
}

TEST_CASE("export: a lesson's answers are hidden until they are asked for" *
          doctest::skip(lacks_program("chromium"))) {
  const Finished finished = run_shadestep({"lesson", "padding", "--timeout", "60", "-o", "-"});
  INFO(finished.err);
  REQUIRE(finished.status == 0);
  const json seen = visit(finished.out, "ArrowRight,answer", false).seen;
  CHECK(seen[0]["background"] == "rgb(246, 247, 250)");
  CHECK(shows(seen[1], "What does the shader now read as radius?"));
  CHECK(shows(seen[1], "0, from the gap."));
  CHECK_FALSE(shows(seen[1], "the sun has shrunk"));
  CHECK(shows(seen[2], "the sun has shrunk"));
  CHECK(shows(seen[2], "look.radius is read from byte 16"));
}

TEST_CASE("export: the folded part of an array is named in full") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", R"(
    @group(0) @binding(0) var<storage, read_write> all: array<u32, 100>;
    @compute @workgroup_size(1) fn main() { all[0] = 1; })");
  const Finished finished = run_shadestep({"export", shader, "--timeout", "60", "-o", "-"});
  CHECK(finished.out.find("[3..98]</span>") != std::string::npos);
}

TEST_CASE("export: a broken shader gives no page, and no page replaces its shader") {
  const Scratch folder;
  CHECK(run_shadestep({"export", folder.write("bad.wgsl", "fn"), "-o", folder.path("a.html")})
            .status == 1);
  CHECK_FALSE(std::filesystem::exists(folder.path("a.html")));
  constexpr std::string_view text = "@compute @workgroup_size(1) fn main() {}";
  const std::string shader = folder.write("good.wgsl", text);
  CHECK(run_shadestep({"export", shader, "-o", shader}).status == 2);
  const std::string lesson =
      folder.write("a.md", "# A\n```lesson\nversion 1\nshader good.wgsl\n```\n## One\n");
  CHECK(run_shadestep({"export", lesson, "-o", shader}).status == 2);
  CHECK(read_file(shader) == text);
}

TEST_CASE("export: a lesson's page lists the hazards of its shader") {
  const Scratch folder;
  folder.write("a.wgsl", R"(@group(0) @binding(0) var<storage, read_write> out: u32;
@compute @workgroup_size(2) fn main() { out += 1; })");
  const Finished finished = run_shadestep(
      {"export", folder.write("a.md", "# A\n```lesson\nversion 1\nshader a.wgsl\n```\n## One\n")});
  CHECK(finished.status == 0);
  CHECK(finished.out.find("Hazards: 1 error") != std::string::npos);
  CHECK(finished.out.find("data race") != std::string::npos);
}

TEST_CASE("export: no page replaces a scene, or a file that the scene names") {
  const Scratch folder;
  const std::string shader = folder.write("a.wgsl", "@compute @workgroup_size(N) fn main() {}");
  for (const std::string& input :
       {folder.write("front.wgsl", "const N = 1;"),
        folder.write("a.scene.toml", "version = 1\nprepend = ['front.wgsl']\n")}) {
    const Finished finished = run_shadestep({"export", shader, "-o", input});
    CHECK(finished.status == 2);
    CHECK(finished.err.find("would overwrite") != std::string::npos);
  }
}

TEST_CASE("export: the pass that cures an unsteady output is not called a race") {
  const Scratch folder;
  const Finished finished = run_shadestep({"export", "--dispatch", "64", folder.write("a.wgsl", R"(
    @group(0) @binding(0) var<storage, read_write> sums: array<u32, 4096>;
    var<workgroup> shared_sums: array<u32, 64>;
    @compute @workgroup_size(64)
    fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
      shared_sums[lane] += id.x;
      workgroupBarrier();
      sums[id.x] = shared_sums[63 - lane];
    })")});
  CHECK(finished.status == 0);
  CHECK(finished.out.find("<small>a race</small>") == std::string::npos);
}

TEST_CASE("export: a page that compared nothing says so on standard error") {
  const Scratch folder;
  const Finished finished =
      run_shadestep({"export", folder.write("a.wgsl", "@compute @workgroup_size(1) fn main() {}")});
  CHECK(finished.status == 0);
  CHECK(finished.out.find("Nothing was compared") != std::string::npos);
  CHECK(finished.err.starts_with("warning: nothing was compared: "));
}

TEST_CASE("export: a lesson takes none of a shader's flags") {
  const Finished finished = run_shadestep({"export", "discard", "--target", "glsl"});
  CHECK(finished.status == 2);
  CHECK(finished.err.find("--target is for a shader") != std::string::npos);
}

}  // namespace
}  // namespace shadestep::test
