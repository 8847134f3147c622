// Checking a host's structs, and following its uploads.

#include <fmt/format.h>

#include "compiler/host/match.h"
#include "compiler/host/upload.h"
#include "tests/support/structs.h"

namespace shadestep::test {
namespace {

constexpr std::string_view light = "struct Light { power: f32, color: vec3f, range: f32 }";

// Each problem with its fix, on a line, or why there is no answer. Empty if the two agree.
std::string findings(std::string_view wgsl, std::string_view host) {
  const Structs structs(wgsl);
  const Outcome<HostMatch> match = match_host(host, structs.shared(), {.shader = structs.program});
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
  CHECK(findings(wgsl, "struct S { float a; // \\\n more\n long b; };")
            .ends_with("line 3: the type 'long'"));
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
  CHECK(findings(wgsl, "struct CameraData { float a; long b; };").ends_with("the type 'long'"));
}

TEST_CASE("macros that multiply are cut short") {
  std::string host = "#define M0 1 +\n";
  for (int i = 1; i < 30; ++i) {
    host += fmt::format("#define M{0} M{1} M{1} M{1}\n", i, i - 1);
  }
  CHECK(findings("struct S { a: f32 }", host + "struct S { float a[M29 1]; };")
            .find("line 31: the constant 'M") != std::string::npos);
}

TEST_CASE("members of the wrong shape, missing ones and extra ones are each named") {
  CHECK(findings("struct S { m: mat3x3f }", "struct S { glm::mat3 m; };") ==
        "`m` is mat3x3f in the shader, and mat3 does not lay it out that way. Declare it as `float "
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
      {"struct S {\n  long a;\n};", "line 2: the type 'long'"},
      {"struct S { Vec4 a; };", "the type 'Vec4'"},
      {"struct S { mine::vec4 a; };", "the type 'mine::vec4'"},
      {"struct S { std::function<void()> f; float a; };", "the type 'std::function'"},
      {"struct S { float* a; };", "a pointer, a reference or a macro"},
      {"struct S { int a : 3; };", "the bit-field 'a'"},
      {"struct S { float a[COUNT]; };", "the constant 'COUNT'"},
      {"struct S : Base { float a; };", "a base class"},
      {"struct S { virtual void f(); float a; };", "a virtual function"},
      {"struct S { union { float a; int b; }; };", "the union"},
      {"struct S {\n#if X\nfloat a;\n#endif\n};", "line 2: a preprocessor line inside a struct"},
      {"#pragma pack(1)\nstruct S { float a; };", "line 1: #pragma pack"},
      {"struct S { float a; } __attribute__((packed));", "the attribute 'packed'"},
      {"typedef struct { float a; } S __attribute__((aligned(16)));",
       "'__attribute__' after the name of a typedef"},
      {"#define GLM_FORCE_DEFAULT_ALIGNED_GENTYPES\nstruct S { glm::vec3 a; };",
       "which changes glm's types"},
      {"struct S { a: f32 }", "whose fields Rust may reorder"},
      {"#[repr(C, packed)] struct S { a: f32 }", "repr(packed)"},
      {"use nalgebra_glm::{Vec3, Vec4}; #[repr(C)] struct S { a: Vec4 }", "the type 'Vec4'"},
      {"#pragma pack(push, 1)\n#pragma pack(push, 4)\n#pragma pack(pop)\nstruct S { float a; };",
       "line 1: #pragma pack"},
      {"#[repr(C)] #[cfg_attr(unix, repr(align(16)))] struct S { a: f32 }",
       "a repr under #[cfg_attr]"},
      {"#if A\n#define N 1\n#elif B\n#define N 2\n#else\n#define N 1\n#endif\nstruct S { float "
       "a[N]; };",
       "line 8: the constant 'N'"},
      {"enum { A,\n#if X\nB,\n#endif\nC, N }; struct S { float a[N]; };", "the constant 'N'"},
      {"enum K { A } #[repr(C)] struct S { a: K }", "which has no repr such as #[repr(u32)]"},
      {"#[repr(u32)] enum K { A(f32) } #[repr(C)] struct S { a: K }", "which has fields"},
      {"int main() {}", "there is no C, C++ or Rust struct in the host's text"},
  };
  for (const auto& [host, ending] : cases) {
    const std::string found = findings("struct S { a: f32 }", host);
    CHECK_MESSAGE(found.ends_with(ending), found);
  }
}

TEST_CASE("a host that is cut off anywhere gets an answer") {
  for (const std::string_view host :
       {"#define N 2\n#define F(a, b) a + b\nenum class E : int { a = F(1, sizeof(int)) }; typedef "
        "struct alignas(16) L { static const int n = (N + 1); struct { float "
        "x; } power; std::array<float, n> color; } Light;",
        "use a::B; const N: usize = 3; type T = [f32; N]; #[repr(C, align(16))] pub struct Light { "
        "#[doc = \"\"] power: f32, color: T }"}) {
    for (size_t length = 0; length < host.size(); ++length) {
      CHECK(findings(light, host.substr(0, length)) != "");
    }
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
  CHECK(match_host(rust, structs.shared())->assumption ==
        "The host does not say where `Vec3` comes from. This takes it to be glam's.");
  CHECK(match_host("use glam::*;" + rust, structs.shared())->assumption.empty());
}

}  // namespace
}  // namespace shadestep::test
