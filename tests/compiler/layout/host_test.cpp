// Checking a host's structs, and following its uploads.

#include <fmt/format.h>

#include "compiler/host/match.h"
#include "compiler/host/read_host.h"
#include "compiler/host/upload.h"
#include "tests/support/structs.h"

namespace shadestep::test {
namespace {

constexpr std::string_view light = "struct Light { power: f32, color: vec3f, range: f32 }";

// Each problem with its fix, on a line, or why there is no answer. Empty if the two agree.
std::string findings(std::string_view wgsl, std::string_view host) {
  const Structs structs(wgsl);
  const Outcome<Host> read = read_host({std::string(host)});
  const Outcome<HostMatch> match =
      read ? match_host(*read, structs.shared(), {.shader = structs.program}) : read.failure();
  if (!match) {
    return match.failure().message();
  }
  std::string text;
  for (const MatchedStruct& pair : match->structs) {
    for (const MatchedMember& member : pair.members) {
      text += member.problem.empty() ? "" : fmt::format("{} {}\n", member.problem, member.fix);
    }
  }
  CHECK(match->agrees() == text.empty());
  return text;
}

// `reader=value` for each number, or its remark.
std::string readings(std::string_view wgsl, std::string_view text,
                     UploadFormat format = UploadFormat::numbers) {
  const Structs structs(wgsl);
  const Outcome<Upload> upload = read_upload(text, format, structs.shared().back());
  if (!upload) {
    return upload.failure().message();
  }
  std::vector<std::string> parts;
  for (const UploadedValue& value : upload->values) {
    parts.push_back(value.remark.empty() ? value.reader + "=" + value.read_as : value.remark);
  }
  return fmt::format("{}; {}", fmt::join(parts, ", "), upload->summary);
}

TEST_CASE("a host's missing padding is named, and the padding mends it") {
  CHECK(findings(light, "struct Light { float power; glm::vec3 color; float range; };") ==
        "The shader reads `color` at 16, and the host writes it at 4. Add `uint8_t "
        "_pad_color[12];` before it.\n"
        "The shader reads `range` at 28, and the host writes it at 16. The changes above move it "
        "there.\n");
  CHECK(
      findings(
          light,
          "struct Light { float power; uint8_t _pad_color[12]; glm::vec3 color; float range; };") ==
      "");
  CHECK(findings(light, "#[repr(C)] struct Light { power: f32, color: Vec3A, range: f32 }") ==
        "`color` is vec3f in the shader, and Vec3A does not lay it out that way. Declare it as "
        "`color: [f32; 3],`.\n"
        "The shader reads `range` at 28, and the host writes it at 32. The changes above move it "
        "there.\n");
}

TEST_CASE("hosts that agree are accepted as people write them") {
  for (const std::string_view host : {
           "struct Light { float power; alignas(16) glm::vec3 color{1.0f}; float range = 2; };",
           "\xEF\xBB\xBF#define N 3\r\ntypedef struct {\r\n  float power, pad[N];\r\n  float "
           "color[N], range;\r\n} light;\r\n",
           "struct Light { float power; [[maybe_unused]] float unused[3]; float r, g, b; float "
           "range; };",
           "namespace a { class GpuLight final { public: GpuLight() : power(1) {} static constexpr "
           "int n = 3;"
           "float glow() const { return power; } float power; alignas(16) std::array<float, n> "
           "color; float range; }; }",
           "#pragma pack(push, 1)\nstruct Header { char a; int b; };\n#pragma pack(pop)\nstruct "
           "Light { float power, pad[3], color[3], range; };",
           "// From a web page.\rstruct\u00A0Light {\r\u00A0\u00A0float power, pad[3], color[3], "
           "range;\u200B\r};",
           "struct V { float x, y, z; }; struct Light { float power; V color "
           "__attribute__((aligned(16))); float range; };",
           "use glam::Vec3; /// A light.\n#[repr(C, align(16))] #[derive(Pod)] pub struct Light"
           "{ pub power: f32, _pad: [u32; N], pub(crate) color: Vec3, range: f32 } const N: usize "
           "= 4 - 1;",
       }) {
    INFO(host);
    CHECK(findings(light, host) == "");
  }
}

TEST_CASE("a host's macros, enums and constants have the values that its compiler gives them") {
  constexpr std::string_view wgsl = "struct S { kind: u32, at: vec4f, all: array<i32, 5> }";
  for (const std::string_view host : {
           "#define N 1 + 2\n#define ALIGN(n) alignas(n)\n#define API\n#define INT int\n"
           "struct API S { unsigned kind; ALIGN(2 * (4 + 4)) float at[4]; INT all[N * 2]; };",
           "enum class Kind : uint32_t { a }; constexpr size_t n{21 % 16};"
           "struct S { Kind kind; alignas(glm::aligned_vec4) glm::vec4 at; int all[n]; int pad[3]; "
           "};",
           "typedef enum { A = 1 << 2, N } kind_t; typedef struct { kind_t kind;"
           "char pad[16 - sizeof(kind_t)]; float at[4]; int all[N], unused[3]; } S;",
           "struct alignas(16) S { enum Kind { a, b }; enum Kind kind; int pad[3]; float at[4]; "
           "int all[b + 4]; };",
           "#[repr(u32)] enum Kind { #[default] A = (1), B } #[repr(C, align(16))] struct S { "
           "kind: Kind,"
           "_pad: [u8; 16 - std::mem::size_of::<Kind>()], at: [f32; 4], all: [i32; (1 << 2) + 1] }",
       }) {
    INFO(host);
    CHECK(findings(wgsl, host) == "");
  }
  CHECK(findings("struct S { kind: u32 }", "enum Kind : uint8_t { a }; struct S { Kind kind; };")
            .ends_with("`uint32_t kind;`.\n"));
}

TEST_CASE("a comment that ends in a backslash takes in the next line in C, and not in Rust") {
  constexpr std::string_view wgsl = "struct S { a: f32, b: f32 }";
  for (const std::string_view host : {
           "struct S { float a; // C:\\shaders\\\n float hidden;\n float b; };",
           "struct S { float a; // \\\r\n float hidden; \\\r\n float too;\r\n float b; };",
           "struct S { float a; // \\ \t\n float hidden;\n float b; };",
           "struct S { float a; // \\\n\n float b; }; // \\",
           "struct S { float a; // not \\ at the end\n float b; };",
           "#define REAL float // \\\n hidden\nstruct S { REAL a, b; };",
           "#[repr(C)] struct S { a: f32, // C:\\shaders\\\n b: f32 }",
           "// \\\n#[repr(C)] struct S { a: f32, b: f32 }",
       }) {
    INFO(host);
    CHECK(findings(wgsl, host) == "");
  }
  CHECK(findings(wgsl, "struct S { float a; // \\\n float b;\n};")
            .starts_with("The host has no `b`."));
  CHECK(findings(wgsl, "struct S { float a; // \\\n more\n Real b; };")
            .ends_with("line 3: unknown type name 'Real'"));
}

TEST_CASE("a struct in a raw string or a nested comment is no struct") {
  for (
      const std::string_view host : {
          R"-(auto wgsl = R"(// "lit \n struct S { float c; };)"; struct S { float a, b; };)-",
          R"-(auto wgsl = u8R"x( )" struct S { float c; }; )x"; struct S { float a, b; };)-",
          R"-(char quote = '\"'; struct S { float a, b; };)-",
          "/* not /* nested */ struct S { float a, b; };",
          "/* a /* b */ struct S { c: f32 } */ #[repr(C)] struct S { a: f32, b: f32 }",
          R"-(const W: &str = r#" " struct S { c: f32 } "#; #[repr(C)] struct S { a: f32, b: f32 })-",
          R"-(const P: &str = r"C:\"; #[repr(C)] struct S { r#a: f32, b: f32 })-",
      }) {
    INFO(host);
    CHECK(findings("struct S { a: f32, b: f32 }", host) == "");
  }
}

TEST_CASE("a struct pairs with one of a like name that has its members") {
  constexpr std::string_view wgsl = "struct Camera { a: f32, b: f32 } struct Fog { c: f32 }";
  for (const std::string_view host : {
           "class Camera { Window* window; }; struct CameraUniform { float b, a; };",
           "struct Camera { eye: Point3<f32> } #[repr(C)] struct GpuCamera { b: f32, a: f32 }",
           "typedef struct { float b, a; } camera_t; struct FogSystem { int count; };",
       }) {
    INFO(host);
    CHECK(findings(wgsl, host)
              .starts_with("The shader reads `a` at 0, and the host writes it at 4."));
  }
  CHECK(findings(wgsl, "struct Camera { float a, b; }; struct CameraOld { float b, a; };") == "");
  CHECK(findings(wgsl, "struct CameraData { float a; Real b; };").ends_with("name 'Real'"));
}

TEST_CASE("a crash in libclang is a message") {
  CHECK(findings(light, "#pragma clang __debug crash\nstruct Light {};")
            .starts_with("libclang failed on the host"));
}

TEST_CASE("C and C++ mean what they mean to a compiler") {
  constexpr std::string_view wgsl =
      "struct P { a: f32, b: f32 } @group(0) @binding(0) var<storage> all: array<P>;";
  for (const std::string_view host : {
           ("#ifndef WIDE\nusing real = float;\n#else\nusing real = double;\n#endif\n"
            "struct P { real a, b; };"),
           "struct Q { protected: int x; }; struct P { float a, b; }",
           "struct A { float a; }; struct E {}; struct B { float b; }; struct P : E, A, B {};",
           "template <class T> struct Two { T a, b; }; using P = Two<float>;",
           "struct P { union { float all[2]; struct { float a, b; }; }; };",
           "typedef struct { _Alignas(8) float a; float b; } P; int class;",
           ("#include <gpu.h>\nint n = gpu::count;\nusing gpu::Queue;\nvoid App::run() {}\n"
            "struct P { float a, b; };"),
           "void draw(Device d) { struct P { float a, b; } p; d.write(p); }",
           "using namespace gpu; struct P { float a = half_of(1), b; void send(Queue q); };",
           "namespace ui { struct P { int x; }; } namespace gfx { struct P { float a, b; }; }",
       }) {
    INFO(host);
    CHECK(findings(wgsl, host) == "");
  }
  for (const std::string_view host : {
           ("#define WIDE\n#ifdef WIDE\ntypedef double real;\n#else\ntypedef float real;\n#endif\n"
            "struct P { real a, b; };"),
           ("namespace x { using real = double; } namespace y { using real = float; }"
            "struct P { x::real a, b; };"),
           "#define WIDE __attribute__((aligned(16)))\nstruct P { float a, b; } WIDE;",
           "#pragma pack(1)\nstruct P { char _tag; float a, b; };",
           "struct P { virtual ~P(); float a, b; };",
           "struct P { float a, *b; };",
       }) {
    const std::string found = findings(wgsl, host);
    CHECK_MESSAGE((found.starts_with("The shader") || found.starts_with("`")), host, found);
  }
}

TEST_CASE("ShaderType places members by WGSL's rules, whatever the repr") {
  for (const std::string_view host : {
           "#[derive(ShaderType)] struct Light { power: f32, color: Vec3, range: f32 }",
           "#[repr(C)] #[derive(encase::ShaderType)] struct Light { power: f32, color: Vec3, "
           "range: f32 }",
           "#[derive(ShaderType)] struct Light { power: f32, #[align(16)] color: [f32; 3], "
           "range: f32 }",
           "#[derive(ShaderType)] struct Light { #[shader(size(16))] power: f32, color: [f32; 3], "
           "range: f32 }",
           "use bevy::prelude::*; #[derive(AsBindGroup)] struct Light { #[uniform(0)] power: f32, "
           "#[texture(1)] map: Map<A, B>, #[uniform(0)] color: Vec3, #[uniform(0)] range: f32 }",
       }) {
    INFO(host);
    CHECK(findings(light, host) == "");
  }
  CHECK(findings(light,
                 "#[derive(ShaderType)] struct Light { power: f32, color: [f32; 3], range: "
                 "f32 }")
            .starts_with("The shader reads `color` at 16, and the host writes it at 4."));
  CHECK(findings("struct S { m: mat3x3f, all: array<vec3f> }",
                 "#[derive(ShaderType)] struct S { m: Mat3, #[size(runtime)] all: Vec<Vec3> }") ==
        "");
}

TEST_CASE("a Rust name means what its module declares or imports") {
  constexpr std::string_view wgsl = "struct S { a: f32 }";
  const std::string modules = "mod x { pub type R = f64; } mod y { pub type R = f32; } ";
  CHECK(findings(wgsl, modules + "use y::R; #[repr(C)] struct S { a: R }") == "");
  CHECK(findings(wgsl, modules + "mod z { use super::y::*; #[repr(C)] struct S { a: R } }") == "");
  CHECK(findings(wgsl, modules + "#[repr(C)] struct S { a: x::R }").starts_with("`a` is f32"));
}

TEST_CASE("a member that both sides have is never padding") {
  CHECK(findings("struct P { _Gloss: f32, _Color: vec3f }",
                 "struct P { float _Gloss, _Color[3], _pad[4]; };")
            .starts_with("The shader reads `_Color` at 16, and the host writes it at 4."));
  CHECK(findings("struct P { a: f32, _Gloss: f32 }", "struct P { float a, _pad; };")
            .starts_with("The host has no `_Gloss`."));
  CHECK(findings("struct P { a: f32, reserved: vec2f }", "struct P { float a, reserved[2], _p; };")
            .starts_with("The shader reads `reserved` at 8"));
  CHECK(findings("struct P { a: vec3f, _pad0: f32 }", "struct P { float a[3], pad_end; };") == "");
  CHECK(findings("struct P { a: vec3f }", "struct P { float a[3], extra; };")
            .find("and the host's 12 after the changes above.") != std::string::npos);
}

TEST_CASE("members of the wrong shape, missing ones and extra ones are each named") {
  CHECK(findings("struct S { m: mat3x3f }", "struct S { glm::mat3 m; };") ==
        "`m` is mat3x3f in the shader, and glm::mat3 does not lay it out that way. Declare it as "
        "`float "
        "m[3][4];`.\n");
  CHECK(findings("struct S { m: mat3x3f }", "#[repr(C)] struct S { m: glam::Mat3A }") == "");
  CHECK(findings("struct S { a: array<vec3f, 2> }", "struct S { glm::vec3 a[2]; };")
            .ends_with("`float a[2][4];`.\n"));
  CHECK(findings("struct S { on: u32 }", "struct S { bool on; };").ends_with("`uint32_t on;`.\n"));
  CHECK(findings("struct S { n: u32 }", "struct S { float n; };").ends_with("`uint32_t n;`.\n"));
  CHECK(findings("struct S { a: f32, b: f32 }", "struct S { float a; };") ==
        "The host has no `b`. Add `float b;` at offset 4.\n");
  CHECK(findings("struct S { a: f32 }", "struct S { float a, b; };") ==
        "The shader has no `b`. Remove it, or name it as padding.\n");
  CHECK(
      findings("struct S { a: f32, b: f32 }", "struct S { float b, a; };") ==
      "The shader reads `a` at 0, and the host writes it at 4. Put the members in the shader's "
      "order: a, b.\n"
      "The shader reads `b` at 4, and the host writes it at 0. The changes above move it there.\n");
  CHECK(findings(light, "struct Light { float color[3], range, power; };")
            .find("Add `uint8_t _pad_color[12];` before it.") != std::string::npos);
  CHECK(findings("struct S { v: vec3f }", "struct S { float v[3]; };")
            .ends_with("Add `uint8_t _pad_end[4];` at the end.\n"));
}

TEST_CASE("a host's struct may be larger than the shader's, unless a buffer has an array of it") {
  const std::string_view host = "struct alignas(16) P { float at[2]; };";
  CHECK(findings("struct P { at: vec2f } @group(0) @binding(0) var<storage> one: P;", host) == "");
  CHECK(findings("struct P { at: vec2f } @group(0) @binding(0) var<storage> all: array<P>;", host)
            .starts_with(
                "The shader's array has an element every 8 bytes, and the host's every 16."));
}

TEST_CASE("a vertex's struct is not held to a buffer's layout") {
  CHECK(findings("struct Vertex { @location(0) at: vec3f, @location(1) normal: vec3f } struct U { "
                 "a: f32 }",
                 "struct Vertex { glm::vec3 at, normal; }; struct U { float a; };") == "");
}

TEST_CASE("what is not understood in a host is named with its line, and never guessed") {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"struct S {\n  Real a;\n};", "line 2: unknown type name 'Real'"},
      {"typedef Unknown real;\nstruct S { real a; };", "line 1: unknown type name 'Unknown'"},
      {"struct S { int a : 3; };", "the bit-field 'a'"},
      {"struct S { float a[COUNT]; };", "undeclared identifier 'COUNT'"},
      {"struct S { alignas(WIDE) float a; };", "undeclared identifier 'WIDE'"},
      {"using math::vec3;\nstruct S { vec3 a; };", "undeclared identifier 'math'"},
      {"PACKED\nstruct S { float a; };", "unknown type name 'PACKED'"},
      {"struct S { float a;", "expected '}'"},
      {"#error no\nstruct S { float a; };", "line 1: no"},
      {"#include \"config.h\"\nstruct S {\n#if X\nint b;\n#endif\nfloat a; };",
       "the macro 'X', and 'config.h' was not found"},
      {"#include \"config.h\"\nstruct S { float a; } WIDE;",
       "the macro 'WIDE', and 'config.h' was not found"},
      {"#include <cglm/cglm.h>\nstruct S { vec4 a; };", "'cglm/cglm.h' was not found"},
      {"#define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES\nstruct S { glm::vec3 a; };", "'glm'"},
      {"namespace x { struct S { int a; }; } struct S { float a; };", "(x::S, S); choose one"},
      {"struct S { a: f32 }", "whose fields Rust may reorder"},
      {"use nalgebra_glm::{Vec3, Vec4}; #[repr(C)] struct S { a: Vec4 }", "the type 'Vec4'"},
      {"use nalgebra_glm::*; #[repr(C)] struct S { a: Vec4 }", "the type 'Vec4'"},
      {"use nalgebra_glm as glam; #[repr(C)] struct S { a: glam::Vec4 }", "the type 'glam::Vec4'"},
      {"use crate::math::Vec4; #[repr(C)] struct S { a: Vec4 }", "the type 'Vec4'"},
      {"#[cfg(a)] type R = f32; #[cfg(b)] type R = f64; #[repr(C)] struct S { a: R }",
       "'R', which is declared twice"},
      {"#[cfg(a)] #[repr(C)] struct S { a: f32 } #[cfg(b)] #[repr(C)] struct S { a: f64 }",
       "'S', which is declared twice"},
      {"#[repr(C)] struct S { #[cfg(a)] a: f32 }", "a field under #[cfg]"},
      {"#[repr(C)] #[cfg_attr(unix, repr(align(16)))] struct S { a: f32 }",
       "'repr' under #[cfg_attr]"},
      {"#[repr(C)] #[derive(Pod, ShaderType)] struct S { a: f32, b: Vec3 }", "which differ"},
      {"#[repr(C)] struct S { a: S }", "'S' inside itself"},
      {"enum K { A } #[repr(C)] struct S { a: K }", "which has no repr such as #[repr(u32)]"},
      {"#[repr(u32)] enum K { A(f32) } #[repr(C)] struct S { a: K }", "which has fields"},
      {"int main() {}", "there is no C, C++ or Rust struct in the host's text"},
  };
  for (const auto& [host, ending] : cases) {
    const std::string found = findings("struct S { a: f32 }", host);
    INFO(std::string(ending));
    CHECK_MESSAGE(found.ends_with(ending), found);
  }
}

TEST_CASE("a Rust host that is cut off anywhere gets an answer") {
  constexpr std::string_view host =
      "#[cfg(test)] mod t {} use a::{B, c::*}; const N: usize = 3; type T = [f32; N]; "
      "#[repr(C, align(16))] pub struct Light { #[doc = \"\"] power: f32, color: T }";
  for (size_t length = 2; length < host.size(); ++length) {
    CHECK(findings(light, host.substr(0, length)) != "");
  }
}

TEST_CASE("each uploaded number is followed to the member that reads it") {
  CHECK(readings(light, "const data = new Float32Array([2, /* color */ 1, 0.5, 0, 10]);") ==
        "power=2, lies in padding, lies in padding, lies in padding, color.x=10; 20 bytes, but "
        "Light takes 32.");
  constexpr std::string_view pair = "struct S { a: f32, n: u32 }";
  CHECK(
      readings(pair, "1.5f 3").starts_with("a=1.5, is written by a Float32Array and read as u32;"));
  CHECK(readings(pair, "Float32Array(2) [1.5, 0, buffer: ArrayBuffer(8), length: 2]") ==
        "a=1.5, n=0; 8 bytes, as many as S takes.");
  CHECK(readings(pair, "00 00 80 3f\r\n0x00000007", UploadFormat::hex).starts_with("a=1, n=7;"));
  CHECK(readings("struct S { all: array<vec2f> }", "1 2 3") ==
        "all[0].x=1, all[0].y=2, all[1].x=3; 12 bytes: the array gets 1 whole element, with 4 "
        "bytes left over.");
  CHECK(readings(pair, "float data[] = {1.5f,\u00A00};").starts_with("a=1.5, n=0;"));
  CHECK(readings(pair, "1.5, 0 // a = 1.5").starts_with("a=1.5, n=0;"));
  CHECK(readings(pair, "1,\ntime") == "line 2: 'time' is not a number for a Float32Array");
  CHECK(readings(pair, "0,5; 1,5") == "the numbers seem to have decimal commas; write 0.5 for 0,5");
  CHECK(readings(pair, "0 0 8", UploadFormat::hex) == "line 1: '0' is not whole bytes in hex");
}

TEST_CASE("a vector's name means what the host file says, and an assumption is told") {
  constexpr std::string_view lamp = "struct Lamp { pos: vec3f, power: f32 }";
  const std::string rust = "#[repr(C)] struct Lamp { pos: Vec3, power: f32 }";
  CHECK(findings(lamp, "use glam::Vec3;" + rust).empty());
  CHECK(findings(lamp, "use bevy::math::Vec3A as Vec3;" + rust)
            .starts_with("`pos` is vec3f in the shader, and Vec3A does not lay it out that way. "
                         "Declare it as"));
  CHECK(findings(lamp, "use other::Point as Vec3;" + rust).ends_with("the type 'Vec3'"));
  CHECK(findings(lamp,
                 "struct vec3 { float x, y, z, w; }; struct Lamp { glm::vec3 pos; float power; };")
            .empty());

  const Structs structs(lamp);
  const auto assumption = [&](const std::string& host) {
    return match_host(*read_host({host}), structs.shared())->assumption;
  };
  CHECK(assumption("struct Lamp { vec3 pos; float power; };").ends_with("to be glm's."));
  CHECK(assumption("#include <gpu.h>\nstruct Lamp { float pos[3], power; };") ==
        "`gpu.h` was not found. This takes it to change no layout.");
  CHECK(assumption(rust) ==
        "The host does not say where `Vec3` comes from. This takes it to be glam's.");
  CHECK(assumption("use glam::*;" + rust).empty());
}

}  // namespace
}  // namespace shadestep::test
