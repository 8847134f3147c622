#include "compiler/query/completion.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "compiler/query/call_help.h"
#include "compiler/query/caret_scope.h"
#include "tests/support/linked_text.h"

namespace shadestep::query {
namespace {

// The project is written as for link_project, with a `¦` for the caret.
CaretPlace caret_in(std::string_view project) {
  constexpr std::string_view sign = "¦";
  test::WrittenFiles written = test::written_files(project);
  CaretPlace place{.shader = {{written.files[0]}, {}, written.finder}};
  for (const auto& file : written.files) {
    if (const size_t at = file->text.find(sign); at != std::string::npos) {
      place.file = std::make_shared<ShaderFile>(
          ShaderFile{file->path, std::string(file->text).erase(at, sign.size())});
      place.offset = static_cast<uint32_t>(at);
    }
  }
  place.latest = std::make_shared<Linked>(
      link(with_texts(place.shader, {{place.file->path, place.file->text}})));
  return place;
}

// `a: f32, b: i32`, of those that start with what was typed.
std::string offered(std::string_view project, std::string_view typed = "") {
  const Completions found = complete(CaretScope(caret_in(project)));
  std::string text;
  for (const Completion* each : matching(found.all, typed)) {
    if (each->name.starts_with(typed)) {
      text += (text.empty() ? "" : ", ") + each->name + (each->detail.empty() ? "" : ": ") +
              each->detail;
    }
  }
  return text;
}

// A line for each overload, with the current parameter between stars.
std::string helped(std::string_view project) {
  const std::optional<CallHelp> help = help_with_call(CaretScope(caret_in(project)));
  std::string text;
  for (OverloadText overload : help ? help->overloads : std::vector<OverloadText>()) {
    if (const std::optional<size_t> current = parameter_for(overload, help->argument)) {
      overload.parameters[*current] = "*" + overload.parameters[*current] + "*";
    }
    text += fmt::format("{}({}){}\n", overload.callee, fmt::join(overload.parameters, ", "),
                        overload.rest);
  }
  return text;
}

const std::string lit_shader = R"(
struct Light { @size(16) at: vec3f, power: f32 }
struct Lights { count: atomic<u32>, all: array<Light> }
@group(0) @binding(0) var<storage, read_write> lights: Lights;
@group(0) @binding(1) var image: texture_2d_array<f32>;
@group(0) @binding(2) var smooth_: sampler;
alias Pair = vec2i;
fn nearest(p: vec3f, skip: u32) -> Light { return lights.all[skip]; }
)";

TEST_CASE("completion: names in scope have their types, the nearest first") {
  CHECK(offered("const q0 = 1; fn f(q1: u32) { let q2 = vec2(q1); { var q3 = 1.0; }"
                "for (var q4 = 0; q4 < 2; q4++) { let q5 = ¦; let q6 = 0; } }",
                "q") ==
        "q4: i32, q2: vec2u, q1: u32, q0: abstract-int, quadBroadcast: builtin, quadSwapDiagonal: "
        "builtin, quadSwapX: builtin, quadSwapY: builtin, quantizeToF16: builtin");
  CHECK(offered("var<private> zz: f32; fn f() { let zz = 1u; { let zz = vec3(zz); ¦ } }", "zz") ==
        "zz: vec3u");
  CHECK(offered("fn f() { for (var zi = 0; zi < 2; zi++) {} ¦ }", "zi").empty());
  CHECK(offered(lit_shader + "fn f() { ¦", "near") == "nearest: (p: vec3f, skip: u32) -> Light");
}

TEST_CASE(
    "completion: a start comes before a later word of a name, and the middle of one is none") {
  std::vector<Completion> all;
  for (const char* name : {"cosh", "soft_shadow", "Shape", "subgroupShuffle", "shine", "sh"}) {
    all.push_back({.name = name});
  }
  std::string order;
  for (const Completion* each : matching(all, "sh")) {
    order += each->name + " ";
  }
  CHECK(order == "sh shine Shape soft_shadow subgroupShuffle ");
}

TEST_CASE("completion: errors hide only what depends on them") {
  const std::string broken =
      "fn g( { let = ; \nfn f(z0: vec4f, z1: ) {\n  let z2 = z0 +;\n"
      "  var z3: mat2x2f = oops(;\n  let z4 = z0.xy\n  if (z4.x > ¦\n"
      "const z5 = 2u;\n";
  CHECK(offered(broken, "z") == "z4: vec2f, z3: mat2x2f, z2, z1, z0: vec4f, z5: u32");
}

TEST_CASE("completion: a dot gives the members of any expression") {
  const auto after = [](const std::string& base, std::string_view typed = "") {
    return offered(lit_shader + "fn f(p: ptr<function, Light>) { let a = 2 * " + base + ".¦",
                   typed);
  };
  const std::string light = "at: vec3f, power: f32";
  CHECK(after("lights") == "count: atomic<u32>, all: array<Light>");
  CHECK(after("lights.all[u32(p.power) + 1]") == light);
  CHECK(after("nearest(vec3f(), 0)") == light);
  CHECK(after("(*p)") == light);
  CHECK(after("p") == light);
  CHECK(after("array<Light, 1>()[0]") == light);
  CHECK(after("modf(p.power)") == "fract: f32, whole: f32");
  CHECK(after("Pair()") == "x: i32, y: i32, xy: vec2i, r: i32, g: i32, rg: vec2i");
  CHECK(after("(p.at + 1).zy", "y") == "y: f32, yx: vec2f, yy: vec2f");
  CHECK(after("textureLoad(image, vec2(0), 0, 0)", "bgr") ==
        "bgr: vec3f, bgrr: vec4f, bgrg: vec4f, bgrb: vec4f, bgra: vec4f");
  CHECK(after("p.power").empty());
  CHECK(after("1").empty());
}

TEST_CASE("completion: each place gets its own sort of word") {
  CHECK(offered("@¦ fn f() {}", "w") == "workgroup_size");
  CHECK(offered("fn f(@builtin(¦", "fr") == "frag_depth, front_facing");
  CHECK(offered("struct S { @interpolate(flat, ¦) a: u32 }", "e") == "either");
  CHECK(offered("diagnostic(off, ¦", "d") == "derivative_uniformity");
  CHECK(offered("enable f16, ¦", "s") == "subgroups, subgroup_size_control");
  CHECK(offered("var<storage, ¦") == "read, write, read_write");
  CHECK(offered("fn f(p: ptr<¦", "p") == "private");
  CHECK(offered("var t: texture_storage_2d<¦, write>;", "bg") == "bgra8unorm");
  CHECK(offered("const N = 8; @compute @workgroup_size(¦) fn f() {}", "N") == "N: abstract-int");
  CHECK(offered("const Lo = 1; struct Li { a: f32 } fn f() -> array<¦", "L") == "Li: struct");
  CHECK(offered("¦", "st") == "struct: keyword");
  CHECK(offered("fn f() { ¦ }", "whi") == "while: keyword");
  CHECK(offered("fn f() { let a = ¦ }", "whi").empty());
  for (const char* nothing : {"fn f() { let ¦", "fn ¦", "fn f(a: f32, ¦", "struct S { ¦ }",
                              "var<private> ¦", "// a ¦\n", "/* ¦", "#ifdef ¦\n#endif"}) {
    CHECK_MESSAGE(offered(nothing).empty(), std::string(nothing));
  }
}

TEST_CASE("completion: imported names, used or not, and what a module offers") {
  const std::string library =
      "\n== lib.wesl\nstruct Zone { size: vec2f }\nconst zero = Zone();\n"
      "fn zoom(by: f32) -> Zone { return zero; }\nprivate const zip = 1;";
  const auto in_main = [&](const std::string& text, std::string_view typed = "") {
    return offered("== main.wesl\n" + text + library, typed);
  };
  CHECK(in_main("import package::lib::{zoom as zed};\nfn f() { zed(1); ¦ }", "z") ==
        "zed: (by: f32) -> Zone");
  CHECK(in_main("import package::lib::*;\nfn f() { ¦", "z") == "zero, zoom: (by: f32) -> Zone");
  CHECK(in_main("import package::lib::zero;\nfn f() { zero.¦") == "size: vec2f");
  CHECK(in_main("import package::lib;\nfn f() { lib::zoom(2).¦ }") == "size: vec2f");
  CHECK(in_main("import package::lib;\nfn f() { lib::¦ }", "Z") == "Zone: struct");
  CHECK(in_main("import package::lib::{zero, ¦", "zo") == "zoom: (by: f32) -> Zone");
  CHECK(offered("#import a::b::used\nfn f() { used(); }\n== b.wgsl\n#define_import_path a::b\n"
                "fn used() {}\nfn idle(v: vec2u) { v.¦ }",
                "y") == "y: u32, yx: vec2u, yy: vec2u");
}

TEST_CASE("completion: through macros, inactive code, a toy's prelude and a host's quotes") {
  CHECK(offered("#include \"s.wgsl\"\n#define T S\nfn f(s: T) { s.¦ }\n== s.wgsl\n"
                "struct S {\n#ifdef A\na: f32,\n#else\nb: u32,\n#endif\n}") == "b: u32");
  CHECK(offered("#include \"s.wgsl\"\nfn f(s: S) {\n#ifdef A\n  s.¦\n#endif\n}\n== s.wgsl\n"
                "struct S { a: f32 }") == "a: f32");
  CHECK(offered("#workgroup_count f 1 1 1\n@compute @workgroup_size(1) fn f() { ¦ }", "mou") ==
        "mouse: Mouse");
  const std::string host =
      "== a.js\nconst common = `struct S { a: f32 }`;\nconst code = `${common}\n"
      "@fragment fn f() { var s: S; ";
  CHECK(offered(host + "s.¦ }`;") == "a: f32");
  CHECK(offered(host + "}`;\nconst x = code.¦").empty());
}

TEST_CASE("call help: overloads narrow with the arguments, and the current one is marked") {
  const auto in_body = [](const std::string& code) {
    return helped(lit_shader + "fn f(v: vec2f) { let a = " + code);
  };
  CHECK(in_body("nearest(vec3f(1, 2, 3), (1 + ¦") == "nearest(p: vec3f, *skip: u32*) -> Light\n");
  CHECK(in_body("Light(¦, 1);}") == "Light(*at: vec3f*, power: f32)\n");
  CHECK(in_body("textureSample(image, smooth_, v, ¦") ==
        "textureSample(t: texture_2d_array<f32>, s: sampler, coords: vec2<f32>, *array_index: "
        "i32|u32*, [offset: vec2<i32>]) -> vec4<f32>\n");
  CHECK(in_body("vec4f(v, 1.¦") ==
        "vec4f(xy: vec2<f32>, *zw: vec2<f32>*)\n"
        "vec4f(xy: vec2<f32>, *z: f32*, w: f32)\n");
  CHECK(in_body("Pair(1, ¦") == "Pair(x: i32, *y: i32*)\n");
  CHECK(in_body("mat2x2(v, ¦") == "mat2x2(column0: vec2<T>, *column1: vec2<T>*)\n");
  CHECK(in_body("array(1, 2, ¦") == "array(e0: T, *…*)\n");
  CHECK(in_body("pow(2, ¦").starts_with("pow("));
  CHECK(in_body("pow(2, 3) + ¦").empty());
  CHECK(helped("fn f(a: ¦").empty());
}

}  // namespace
}  // namespace shadestep::query
