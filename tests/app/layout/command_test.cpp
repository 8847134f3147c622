// `shadestep layout`, as scripts and builds use it.

#include <doctest/doctest.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "tests/support/process.h"

namespace shadestep::test {
namespace {

constexpr std::string_view light = "struct Light { power: f32, color: vec3f }\n";

Finished layout(std::string_view wgsl, std::vector<std::string> flags = {}) {
  const Scratch scratch;
  flags.insert(flags.begin(), {"layout", scratch.write("a.wgsl", wgsl)});
  return run_shadestep(flags);
}

nlohmann::json layout_json(std::string_view wgsl, std::vector<std::string> flags = {}) {
  flags.emplace_back("--json");
  return nlohmann::json::parse(layout(wgsl, flags).out);
}

TEST_CASE("layout prints a table for a file with no entry point") {
  const Finished run = layout(light);
  CHECK(run.status == 0);
  CHECK(run.out == R"(struct Light (wgsl): 32 bytes, aligned to 16, 16 of padding
  offset  size  align  stride  member       type
       0     4      4          power        f32
       4    12                 (alignment)  `color` is a vec3f, aligned to 16, so 12 bytes are skipped.
      16    12     16          color        vec3f
      28     4                 (tail)       Light is aligned to 16, like `color`, so 4 bytes round its size up to 32.
  The order color, power saves 16 of 32 bytes.
)");
}

TEST_CASE("layout's JSON follows the rules that are asked for") {
  const nlohmann::json wgsl = layout_json(light)["structs"][0];
  CHECK(wgsl["name"] == "Light");
  CHECK(wgsl["size"] == 32);
  CHECK(wgsl["align"] == 16);
  CHECK(wgsl["members"][1] ==
        R"({"name": "color", "type": "vec3f", "offset": 16, "size": 12, "align": 16})"_json);
  CHECK(layout_json(light, {"--rules", "c"})["structs"][0]["members"][1]["offset"] == 4);
  CHECK(layout_json(light, {"--compare"})["structs"][0]["compared"]["scalar"]["first_moved"] ==
        "color");
}

TEST_CASE("layout at a later step says which pass added a push constant") {
  const nlohmann::json json = layout_json(
      "@vertex fn main(@builtin(instance_index) i: u32) -> @builtin(position) vec4f { return "
      "vec4f(f32(i)); }",
      {"--target", "hlsl", "--until", "offset-first-index"});
  CHECK(json["buffers"][0]["space"] == "immediate");
  CHECK(json["buffers"][0]["members"][0]["added_by"] == "offset-first-index");
}

TEST_CASE("layout lowers the buffers of a file that has no entry point") {
  const nlohmann::json json =
      layout_json("struct S { @size(8) a: f32, b: f32 } @group(0) @binding(0) var<storage> s: S;",
                  {"--target", "glsl", "--until", "pad-structs"});
  CHECK(json["structs"][0]["members"][1]["name"] == "pad");
  CHECK(json["structs"][0]["members"][2]["offset"] == 8);
}

TEST_CASE("layout shows the structs that resolve in a dialect or among errors") {
  constexpr std::string_view bevy = R"(#import bevy_pbr::{
    forward_io::VertexOutput,
}
struct Material { tint: vec4f, glow: f32 }
struct Partial { view: View }
struct Switched {
#ifdef FOG
  fog: f32,
#endif
  a: f32,
}
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> material: Material;
@fragment fn main(in: VertexOutput) -> @location(0) vec4f { return pbr::shade(in) }
struct Late { m: Material }
#if BINDINGS >= 3
const count = 256;
struct Either { a: f32 }
#else
const count = 4;
struct Either { a: vec2f }
#endif
struct Counted { all: array<f32, count> }
)";
  const nlohmann::json json = layout_json(bevy);
  REQUIRE(json["structs"].size() == 2);
  CHECK(json["structs"][0]["size"] == 32);
  CHECK(json["structs"][1]["name"] == "Late");
  CHECK(json["unresolved"] == R"(["Partial", "Switched", "Either", "Counted"])"_json);
  CHECK(layout(bevy, {"--struct", "Material"}).status == 0);
  CHECK(layout(bevy, {"--struct", "Partial"}).status == 1);
}

TEST_CASE("an array's stride is checked where a dialect leaves the binding open") {
  const Scratch scratch;
  const Finished run = layout(
      "struct Dot { at: vec3f }\n@group(#{GROUP}) @binding(0) var<storage> dots: array<Dot>;",
      {"--host", scratch.write("dot.h", "struct Dot { float at[3]; };")});
  CHECK(run.status == 1);
  CHECK(run.out.find("struct takes 16 bytes, and the host's 12") != std::string::npos);
}

TEST_CASE("layout guards a build by its exit status") {
  const Scratch scratch;
  const std::string host = scratch.path("host.h");
  REQUIRE(layout(light, {"--emit", "cpp", "-o", host}).status == 0);
  CHECK(layout(light, {"--host", host}).status == 0);
  const Finished changed = layout("struct Light { color: vec3f, power: f32 }", {"--host", host});
  CHECK(changed.status == 1);
  CHECK(changed.out.find("The shader reads `power` at 12, and the host writes it at 0.") !=
        std::string::npos);
  CHECK(
      layout(light, {"--host", scratch.write("real.h", "struct Light { Real power; };")}).status ==
      2);
  CHECK(layout(light, {"--host", scratch.path("none.h")}).status == 2);
  CHECK(layout(light, {"--struct", "Dark"}).err.find("the shader has Light") != std::string::npos);
}

constexpr std::string_view one_float = "struct S { a: f32 }";

TEST_CASE("a C++ host is read with its includes and definitions") {
  const Scratch scratch;
  const Scratch headers;
  headers.write("real.h",
                "#if WIDTH == 8\nusing real = double;\n#else\nusing real = float;\n#endif");
  const std::string host = scratch.write("s.h", "#include <real.h>\nstruct S { real a; };");
  CHECK(layout(one_float, {"--host", host}).err.find("'real.h' was not found") !=
        std::string::npos);
  CHECK(layout(one_float, {"--host", host, "--include", headers.path()}).status == 0);
  CHECK(layout(one_float, {"--host", host, "--include", headers.path(), "--define", "WIDTH=8"})
            .status == 1);
}

TEST_CASE("compile_commands.json gives a header its flags, and runs and writes nothing") {
  const Scratch scratch;
  std::filesystem::create_directories(scratch.path("build"));
  scratch.write("build/real.h", "typedef REAL real;");
  const std::string compiler = scratch.write("c++", "#!/bin/sh\ntouch " + scratch.path("ran"));
  std::filesystem::permissions(compiler, std::filesystem::perms::owner_all);
  const std::string command = fmt::format(
      "{} -DREAL=double -I. -fplugin=none.so -Xclang -load -Xclang none.so -MD -MF {} -c ../s.cpp",
      compiler, scratch.path("written"));
  scratch.write(
      "build/compile_commands.json",
      nlohmann::json::array(
          {{{"directory", scratch.path("build")}, {"file", "../s.cpp"}, {"command", command}}})
          .dump());
  const std::string host = scratch.write("s.h", "#include <real.h>\nstruct S { real a; };");
  CHECK(layout(one_float, {"--host", host}).status == 1);
  CHECK(layout(one_float, {"--host", host, "--define", "REAL=float"}).status == 0);
  CHECK(!std::filesystem::exists(scratch.path("ran")));
  CHECK(!std::filesystem::exists(scratch.path("written")));
  scratch.write("build/compile_commands.json", "[{");
  CHECK(layout(one_float, {"--host", host}).err.find("compile_commands.json") != std::string::npos);
}

TEST_CASE("shrinking in place keeps the mark, the line ends and the scene's meaning") {
  const Scratch scratch;
  const std::string rest =
      "@group(0) @binding(0) var<storage> all: array<P>;\r\n"
      "@fragment fn fs() -> @location(0) vec4f {\r\n"
      "  return vec4f(all[1].a, all[1].v.w, all[0].b, f32(arrayLength(&all)));\r\n}\r\n";
  const std::string shader = scratch.write(
      "a.wgsl", "\xEF\xBB\xBFstruct P { a: f32, // about a\r\n v: vec4f, b: f32 }\r\n" + rest);
  scratch.write("a.scene.toml",
                "version = 1\n[values]\nall = [1,2,3,4,5,6, 7,8,9,10,11,12]\n\"all[].b\" = 20\n");
  const auto pixel = [&] {
    const Finished run = run_shadestep({"run", shader, "--size", "2x2", "--pixel", "0,0"});
    return run.out.find("7, 11, 20, 2") != std::string::npos;
  };
  REQUIRE(pixel());
  std::string named = shader;
  SUBCASE("by its own name") {}
  SUBCASE("through a link") {
    named = scratch.path("link.wgsl");
    std::filesystem::create_symlink(shader, named);
  }
  REQUIRE(run_shadestep({"layout", named, "--shrink", "-o", named}).status == 0);
  CHECK(read_file(shader) ==
        "\xEF\xBB\xBFstruct P { v: vec4f,\r\n a: f32, // about a\r\n b: f32 }\r\n" + rest);
  CHECK(pixel());
}

TEST_CASE("a linked shader is shrunk unless that would leave a constructor behind") {
  const auto shader = [](std::string_view members, std::string_view arguments,
                         std::string_view inactive) {
    return "#define N 2\nstruct L { " + std::string(members) + " }\n#ifdef FAR\n" +
           std::string(inactive) + "\n#endif\nconst l = L(" + std::string(arguments) +
           ");\nconst n = N;\n";
  };
  const std::string_view loose = "a: f32, v: vec3f";
  const std::string_view harmless = "fn f(l: L) { éL(); }";
  CHECK(layout(shader(loose, "1, vec3f()", harmless), {"--shrink"}).out ==
        shader("v: vec3f, a: f32", "vec3f(), 1", harmless));
  for (const std::string& text :
       {shader(loose, "1, vec3f()", "const m = L(2, vec3f());"),
        shader(loose, "1, vec3f()", "alias M = L;"), shader(loose, "N, vec3f()", harmless)}) {
    const Finished run = layout(text, {"--shrink"});
    CHECK(run.status == 4);
    CHECK(run.err.find("'L' must be reordered by hand") != std::string::npos);
  }
}

TEST_CASE("shrinking in place is refused where a file holds the struct's bytes") {
  const Scratch scratch;
  const std::string wgsl =
      "struct P { a: f32, v: vec4f, b: f32 } @group(0) @binding(0) var<storage> p: P;";
  const std::string shader = scratch.write("a.wgsl", wgsl);
  scratch.write("a.scene.toml", "version = 1\n[buffers]\n\"0:0\" = { file = \"p.bin\" }\n");
  const Finished run = run_shadestep({"layout", shader, "--shrink", "-o", shader});
  CHECK(run.status == 2);
  CHECK(run.err.find("p.bin', which has P in its old order") != std::string::npos);
  CHECK(read_file(shader) == wgsl);
}

TEST_CASE("layout shrinks a struct, and warns where that makes a uniform less portable") {
  CHECK(layout(light, {"--shrink"}).out == "struct Light { color: vec3f, power: f32 }\n");
  const Finished run = layout(
      "struct S { a: f32, v: vec2f, b: f32, w: vec2f }"
      "@group(0) @binding(0) var<uniform> all: array<S, 2>;",
      {"--shrink"});
  CHECK(run.err.find("saves 8 of 32 bytes") != std::string::npos);
  CHECK(run.err.find("has a stride of 24") != std::string::npos);
}

}  // namespace
}  // namespace shadestep::test
