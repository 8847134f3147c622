// The readers of directives, toys and host files, on projects that are held in memory.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "compiler/link/host_strings.h"
#include "compiler/link/link.h"
#include "compiler/link/pieces.h"
#include "tests/support/linked_text.h"

namespace shadestep::test {
namespace {

using NamedTexts = std::map<std::string, std::string>;

class FlatProject : public ModuleFinder {
 public:
  explicit FlatProject(NamedTexts texts) : texts_(std::move(texts)) {}

  ImportAnswer find(const ImportRequest& request) override {
    const std::string path =
        (request.kind == ImportRequest::Kind::beside ? request.importer : "") + request.name;
    return texts_.contains(path)
               ? ImportAnswer{std::make_shared<const ShaderFile>(ShaderFile{path, texts_[path]})}
               : ImportAnswer{};
  }
  std::string wesl_path(const std::string& /*path*/) override { return "package::main"; }
  bool uses_bevy(const std::string& /*path*/) override { return false; }

 private:
  NamedTexts texts_;
};

Linked read_named(const std::string& path, const std::string& text, const LinkOptions& options = {},
                  const NamedTexts& others = {}) {
  FlatProject project(others);
  return link({std::make_shared<const ShaderFile>(ShaderFile{path, text})}, options, project);
}

Linked read_c(const std::string& text, const Definitions& definitions = {},
              const NamedTexts& others = {}) {
  return read_named("main.wgsl", text, {Dialect::c, definitions}, others);
}

Linked read_oil(const std::string& text, const Definitions& definitions = {}) {
  return read_named("main.wgsl", text, {Dialect::bevy, definitions});
}

// With one space between pieces, so that layout and comments do not matter.
std::string spaced(std::string_view text) {
  std::string words;
  for (const linking::Piece& piece : linking::solid_pieces(text)) {
    words += fmt::format("{} ", piece.text);
  }
  return words;
}

std::string first_mistake(const Linked& linked) {
  for (const Diagnostic& diagnostic : linked.checked.diagnostics) {
    if (diagnostic.severity == Severity::error) {
      const Place place = linked.source->place(diagnostic.span.begin);
      return fmt::format("{}:{}:{}: {}", place.file, place.line, place.column, diagnostic.message);
    }
  }
  return "";
}

void check_gives(const Linked& linked, std::string_view wgsl) {
  CHECK(first_mistake(linked) == "");
  CHECK(spaced(linked.wgsl.value_or("")) == spaced(wgsl));
}

void check_refuses(const Linked& linked, const char* words) {
  CHECK_FALSE(linked.checked.valid);
  INFO(first_mistake(linked));
  CHECK(first_mistake(linked).c_str() == doctest::Contains(words));
}

std::string times_over(size_t count, const std::string& text) {
  std::string all;
  for (size_t i = 0; i < count; ++i) {
    all += text;
  }
  return all;
}

std::vector<std::string> edits_of(const Linked& linked, LinkEdit::Kind kind) {
  std::vector<std::string> found;
  for (const LinkEdit& edit : linked.edits) {
    if (edit.kind == kind) {
      found.push_back(fmt::format("{}| {}", linked.source->text(edit.span), edit.reason));
    }
  }
  return found;
}

TEST_CASE("directives: conditions are worked out as in C") {
  for (const char* condition :
       {"1 + 2 * 3 == 7", "(1 << 4 | 1) == 0x11", "010 == 8u", "-7 / 2 == -3 && -7 % 2 == -1",
        "defined FLAG && !defined(OTHER)", "FLAG", "!OTHER", "SIZE * 2 == 5", "0 ? 1 / 0 : 1",
        "1 || 1 / 0", "~0 == -1", "2 > 1 == 1", "TWICE(SIZE) == 8 // or /* so", "1 \\\n && 1",
        "(1 << 63) / -1 < 0", "8 - 4 - 2 == 2"}) {
    CAPTURE(condition);
    check_gives(
        read_c(fmt::format("#define TWICE(x) (2 * (x))\n#if {}\nconst yes = 1;\n#else\nno\n#endif",
                           condition),
               {{"FLAG", ""}, {"SIZE", "3 + 1"}}),
        "const yes = 1;");
  }
}

TEST_CASE("directives: each dropped branch and paste names the definition that decided it") {
  const Linked linked =
      read_c("#ifdef A\na\n#if 1 / 0\n#bad\n#endif\n#elif N > 1\nconst b = N;\n#else\nc\n#endif\n",
             {{"N", "2"}});
  check_gives(linked, "const b = 2;");
  CHECK(edits_of(linked, LinkEdit::Kind::dropped) ==
        std::vector<std::string>{"a\n#if 1 / 0\n#bad\n#endif\n| Dropped, because A is not defined.",
                                 "c\n| Dropped, because an earlier branch holds: N is 2."});
  CHECK(edits_of(linked, LinkEdit::Kind::pasted) == std::vector<std::string>{"N| N stands for 2."});
  REQUIRE(linked.definitions.size() == 2);
  CHECK(linked.definitions[0].is_flag);
  CHECK_FALSE(linked.definitions[1].is_flag);
}

TEST_CASE("directives: macros are replaced as in C") {
  const std::pair<std::string, std::string> cases[] = {
      {"#define A B\n#define B 2\nconst a = A; /* A\n#undef B\n*/ const AA = A;",
       "const a = 2; const AA = 2;"},
      {"#define A 1\nconst a = A;\n#undef A\nconst A = 2;", "const a = 1; const A = 2;"},
      {"const x = 1;\n#define x (x + 1)\n#define F(a) a\nconst y = F(x);",
       "const x = 1; const y = (x + 1);"},
      {"#define F(a, b) a * b\nconst y = F(max(1, 2), // why\n F(3, 4));",
       "const y = max(1, 2) * 3 * 4;"},
      {"#define V(n, t) vec ## n##t\nconst y = V(3, f)();", "const y = vec3f();"},
      {"#define F(a) a + 1\n#define G F\n#define H(f) f(2)\nconst F = G(1) + H(F);",
       "const F = 1 + 1 + 2 + 1;"},
      {"#define F() \\\r\n  1\r\n  #  define f 7\r\nconst y = F() + 1.f + f;",
       "const y = 1 + 1.f + 7;"},
      {"#define V(t, ...) vec3##t(__VA_ARGS__)\nconst y = V(f, 1, max(2, 3), 4) + V(f);",
       "const y = vec3f(1, max(2, 3), 4) + vec3f();"},
      {"#define N -1\nconst y = 2-N;", "const y = 2 - -1;"},
  };
  for (const auto& [text, wanted] : cases) {
    check_gives(read_c(text), wanted);
  }
  check_gives(read_c("#define N 1\nconst n = N;", {{"N", "5"}}), "const n = 5;");
  check_gives(read_c("#ifdef on\nconst on = 1;\n#endif", {{"on", ""}}), "const on = 1;");
  CHECK(read_c("#define A\nconst SCALE = 1; const y = SCAEL;")
            .checked.diagnostics.at(0)
            .labels.at(0)
            .message == "did you mean 'SCALE'?");
  check_refuses(read_c("#define F(a) (a + 1)\nconst y = F(wrong);"), "main.wgsl:2:13:");
}

TEST_CASE("directives: files are included, and imported once") {
  const NamedTexts files{
      {"a", "#import <b>\nconst a = b;"},
      {"b", "\xEF\xBB\xBF#import a\r\nconst b = 1; // no line break"},
      {"guarded", "#ifndef G\n#define G\n#include guarded\nconst g = 1;\n#endif"},
      {"once", "#pragma once\nconst o = 1;"},
      {"named", "const NAME = 1;"},
      {"plain", "const p = 3;"},
      {"light", "#include plain\n#define TWO 2\nconst l = p * TWO;"},
      {"extra", "#ifdef SKY\n#include plain\n#endif\n"},
      {"step", "n++;"},
      {"wrong", "\nconst w: u32 = 1.5;"}};
  check_gives(read_c("#import a\n#import \"b\";\nconst c = a;", {}, files),
              "const b = 1; const a = b; const c = a;");
  check_gives(
      read_c("#include guarded\n#include once\n#define X\n#include <guarded>\n#include once", {},
             files),
      "const g = 1; const o = 1;");
  check_gives(
      read_c("#define NAME p\n#include named\n#include named\n#define NAME q\n#include named", {},
             files),
      "const p = 1; const q = 1;");
  check_gives(read_c("fn f() { var n = 0;\n#include step\n#include step\n}", {}, files),
              "fn f() { var n = 0; n++; n++; }");
  check_gives(read_c("#include light\n#define SKY\n#include light\n#include plain", {}, files),
              "const p = 3; const l = p * 2;");
  check_gives(read_c("#include extra\n#define SKY\n#include extra", {}, files), "const p = 3;");
  check_refuses(read_c("#include \"wrong\"\n", {}, files), "wrong:2:");
  check_refuses(read_c("\n#include \"absent\"\n"), "main.wgsl:2:1: cannot find the file 'absent'");
}

TEST_CASE("directives: one message lists the values that the host must give") {
  const std::string text = R"(
    #define COUNT
    #if defined(HALF) && defined(FAST)
    #define Number f16
    #endif
    const KNOWN = 1;
    struct S { MEMBER: f32 }
    var<private> a: array<Number, COUNT>;
    @compute @workgroup_size(WG_SIZE, KNOWN) fn main() { _ = S().MEMBER; })";
  check_refuses(read_c(text), "the definitions 'COUNT', 'Number', 'WG_SIZE' have no value");
  CHECK(read_c(text, {{"COUNT", "2"}, {"Number", "f32"}, {"WG_SIZE", "8"}}).checked.valid);
  const std::string bare = "const a = SIZE;";
  check_refuses(read_named("a.wgsl", bare), "unknown name 'SIZE'");
  CHECK(read_named("a.wgsl", bare + "const b = COUNT;")
            .checked.diagnostics.at(0)
            .labels.at(0)
            .message.c_str() ==
        doctest::Contains("supplies 'COUNT', 'SIZE', use --define SIZE=VALUE"));
  check_gives(read_named("a.py", "s = '@fragment fn f() { _ = WG; }'.replace('WG', n)",
                         {.definitions = {{"WG", "8"}}}),
              "@fragment fn f() { _ = 8; }");
  check_gives(read_named("a.wgsl", bare, {.definitions = {{"SIZE", "8"}}}), "const a = 8;");
  check_refuses(read_oil("const a = #{A} + #B;\n#if C > 1\n#endif"), "'A', 'B', 'C' have no value");
}

TEST_CASE("directives: mistakes and limits are refused at their line") {
  std::string doubling = "#define M0 1\n";
  NamedTexts files{{"self", "#include other"}, {"other", "#include self"}, {"wide0", ""}};
  for (int i = 1; i < 100; ++i) {
    doubling += fmt::format("#define M{0} M{1} M{1}\n", i, i - 1);
    files[fmt::format("deep{}", i)] = fmt::format("#include deep{}", i + 1);
    files[fmt::format("wide{}", i)] =
        fmt::format("#include wide{0}\n#undef X\n#include wide{0}", i - 1);
  }
  const std::pair<std::string, const char*> cases[] = {
      {"\n#if 1\n", ":2:1: this condition has no '#endif'"},
      {"#endif", "has no '#if' before it"},
      {"#if 1\n#else\n#elif 1\n#endif", ":3:1: this '#elif' comes after an '#else'"},
      {"#ifdef\n#endif", "needs a name"},
      {"#if 1 +\n#endif", "expected a number or a name at the end"},
      {"#if 1.5\n#endif", "expected a whole number"},
      {"#if 1 % 0\n#endif", "divides by zero"},
      {"#inclde a", "there is no directive '#inclde'"},
      {"#error too old", "#error too old"},
      {"#define F(a, b) a\nF(1)", "takes 2 arguments, not 1"},
      {"#define F(a) a\nF(1", "have no ')'"},
      {"#include self", "includes itself"},
      {"#include deep1", "deeper than the limit of 64"},
      {"#include wide40", "more includes than the limit of 4096"},
      {doubling + "M99", ":101:1: the macros grow past the limit"},
      {"#if " + times_over(500, "(") + "\n#endif", "deeper than the limit of 128"},
      {"#define F(a) a\n" + times_over(200, "F(") + times_over(200, ")"),
       "deeper than the limit of 128"},
  };
  for (const auto& [text, words] : cases) {
    check_refuses(read_c(text, {}, files), words);
  }
}

TEST_CASE("directives: naga_oil tests and pastes, and replaces no plain word") {
  const std::string text = R"(
    #ifdef OFF
      const a = 1;
    #else ifndef OFF // #{NOT_PASTED}
      const a = 2;
    #endif
    #if N < 3
      const b = 1;
    #else if ON == true
      const N = #{N}u + #N;
      const on = #ON;
    #endif
    #define ON)";
  check_gives(read_oil(text, {{"N", "3"}}), "const a = 2; const N = 3u + 3; const on = true;");
  check_gives(read_oil(text, {{"N", "-1"}, {"OFF", "false"}}), "const a = 1; const b = 1;");
}

constexpr const char* sample_toy = R"(enable f16;
#include <string>
#define ROWS 4
#calcdefine GROUPS (SCREEN_WIDTH + 15) / 16
#storage grid array<float, ROWS>
#workgroup_count main GROUPS (ROWS + 1) 1
@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: uint3) {
  grid[0] = float("a//\n".len) * custom.speed + time.elapsed;
  assert(0, keyDown(32));
  passStore(0, int2(id.xy), passLoad(0, mouse.pos, 0));
  textureStore(screen, id.xy, float4(1));
})";

NamedTexts toy_library() {
  return {{"std/string", "struct String { len: uint, chars: array<uint, STRING_MAX_LEN> }"}};
}

TEST_CASE("toys: the prelude, directives, strings and sliders") {
  NamedTexts files = toy_library();
  const Linked bare = read_named("toy.wgsl", sample_toy, {.screen = {100, 50}}, files);
  REQUIRE(first_mistake(bare) == "");
  CHECK(bare.dialect == Dialect::compute_toys);
  CHECK(bare.toy->workgroups.at("main") == std::array<uint32_t, 3>{7, 5, 1});
  for (const char* part : {"@binding(0) var<storage, read_write> grid: array<float, 4>;",
                           "String(4, array<u32, 20>(97, 47, 47, 10, 0,", "speed: f32",
                           "@binding(7) var screen", "2d_array<rgba16float"}) {
    CHECK(bare.wgsl->c_str() == doctest::Contains(part));
  }
  CHECK(bare.wgsl->find("channel0") == std::string::npos);

  files["toy.wgsl.json"] =
      R"({"uniforms": [{"name": "speed", "value": 0.25}], "float32Enabled": true})";
  const Linked saved = read_named("toy.wgsl", sample_toy, {}, files);
  CHECK(saved.toy->sliders.at("speed") == 0.25);
  CHECK(saved.wgsl.value_or("").c_str() == doctest::Contains("2d_array<rgba32float"));

  for (const auto& [json, words] :
       {std::pair{"{\n,", "toy.wgsl.json:2:1: the toy's settings are not valid"},
        {R"({"uniforms": [3]})", "not as compute.toys saves them"},
        {R"({"uniforms": [{"name": "a:f32,b"}]})", "cannot be called"}}) {
    files["toy.wgsl.json"] = json;
    check_refuses(read_named("toy.wgsl", sample_toy, {}, files), words);
  }
  check_refuses(read_named("toy.wgsl", "#storage a u32\n#storage b u32\n#storage c u32"), ":3:1:");
  check_refuses(read_named("toy.wgsl", "#workgroup_count main 1 1"), "three numbers");
}

// Each holds `one_entry`, after a decoy.
constexpr const char* one_entry = "@compute @workgroup_size(64) fn main() { let a = 2; }";
constexpr std::pair<const char*, const char*> host_samples[] = {
    {"a.js", R"(const q = /["`]/g; // `@compute fn no() {}`
      const size = 0x40, body = 'let a = \x32;';
      const shader = /* wgsl */ `@compute @workgroup_size(${size}) // c\n fn main() { ${ body } }`;)"},
    {"a.ts", R"(const n: number = 8
      function other() { const n = 1; return `${{a: `}`}.a}`; }
      const two = 2.0
      export const shader: string = wgsl`@compute @workgroup_size(${n * n}) fn main() { let a = ${two}; }`)"},
    {"joined.js", R"(const head = "@compute", n = 64;
      const m = device.createShaderModule({ label: 'shader', code: head + ' @workgroup_size(' + n + ") fn \u006dain() {" +
        " let a = 2; }" });)"},
    {"lines.js",
     R"(var shader = ['@compute // c', '@workgroup_size(64)', "fn main() { let a = 2; }"].join('\n');)"},
    {"a.html", R"(<p>It's</p><!-- <script>`@compute fn no() {}`</script> -->
      <SCRIPT data-id="no" type="x-shader/wgsl" id='shader'>@compute @workgroup_size(64) fn main() { let a = 2; }</SCRIPT>)"},
    {"b.html", R"(<p>`</p><script type=module>const shader = device.createShaderModule({
      code: `@compute @workgroup_size(64) fn main() { let a = 2; }` });</script>)"},
    {"a.rs", R"rs(fn f<'a>(c: &'a str) -> char { /* /* " */ " */ '"' }
      const shader: &'static str = r##"@compute @workgroup_size(64) // "# \n no
        fn main() { let a = 2; }"##;)rs"},
    {"format.rs", R"(const SIZE: u32 = 64u32; const TWO: f32 = 2.0;
      fn f() { let shader = format!("@compute @workgroup_size({SIZE}) fn ma\
         in() {{ let a = {}; }}", TWO); })"},
    {"a.py", R"(# it's
SIZE = 64
shader: str = f'''@compute @workgroup_size({SIZE})
fn main() {{ let a = 2; }}'''
"not joined")"},
    {"format.py", R"(n = 64
shader = ("@compute @workgroup_size({size}) "
  r'fn main() {{ let a = 2; }} // \n no').format(size=n))"},
    {"percent.py", R"(two, n = 2, 64
shader = "@compute @workgroup_size(%d) " 'fn main() { let a = %s; } // %%' % (n, two))"},
    {"derived.ts", R"(const side = 8 as const, area = side * side, sizes = [area], all = [64];
      const k = { first: sizes, two: 2 };
      const shader = `@compute @workgroup_size(${all}) fn main() { let a = ${k.two}; }`;)"},
    {"a.vue",
     R"(<template><canvas/></template><script setup lang="ts">const side = 8, area = side * side
      const list = [1, 2]
      const shader = `@compute @workgroup_size(${area}) fn main() { let a = ${list[1]}; }`</script>)"},
    {"a.c", R"(#define BODY "let a = \062;"
      char q = '"';
      static const char shader[] = "@compute // c\n" /* joined */
        "@workgroup_size(64) fn main() {" BODY "}";)"},
    {"quoted.c",
     "const char* shader = CODE(\n@compute @workgroup_size(64) fn main() { let a = 2; });"},
    {"quoted.rs",
     "let shader = stringify!(@compute @workgroup_size(64) fn main() { let a = 2; });"},
    {"literal.rs",
     R"(let shader = format!("@compute @workgroup_size({}) fn main() {{ let a = {}; }}", 64u32, 2.0);)"},
    {"a.cpp", R"cpp(constexpr int size = 6'4;
                    const std::string shader =
                        u8R"wgsl(@compute // )"
        @workgroup_size()wgsl" +
                        std::to_string(size) + R"() fn main() { let a = 2; })";)cpp"},
};

TEST_CASE("strings: each host language's literals, escapes and interpolations") {
  for (const auto& [path, text] : host_samples) {
    INFO(std::string(path));
    std::string windows = "\xEF\xBB\xBF";
    for (const char c : std::string_view(text)) {
      windows += c == '\n' ? "\r\n" : std::string{c};
    }
    check_gives(read_named(path, text), one_entry);
    check_gives(read_named(path, windows, {.string = "shader"}), one_entry);
  }
}

TEST_CASE("strings: one of several is chosen, and lines are the host file's") {
  const std::string text = R"(const common = `fn half() -> f32 { return 0.5; }`;
const good = `${common} @fragment fn f() { _ = half(); }`;
draw(`@fragment fn f() {\n\n
  _ = wrong; }`);)";
  const std::vector<HostShader> shaders = host_shaders({"a.js", text});
  REQUIRE(shaders.size() == 2);
  CHECK(shaders[0].name == "good");
  CHECK(shaders[1].line == 3);
  check_refuses(read_named("a.js", text),
                "has 2 shaders; choose with --string from 1 'good' (line 2), 2 (line 3)");
  check_refuses(read_named("a.js", text, {.string = "3"}), "has no shader '3'");
  CHECK(read_named("a.js", text, {.string = "good"}).checked.valid);
  check_refuses(read_named("a.js", text, {.string = "2"}), "a.js:4:7:");
  check_refuses(read_named("a.js", "const a = 'text';"), "no string in this file holds WGSL");
}

TEST_CASE("strings: a shader file that the host imports is filled in") {
  const std::string file = "\n== k.wgsl\nconst k = 1;";
  const std::string wanted = "const k = 1; @fragment fn f() { _ = k; }";
  for (const std::string host :
       {"== a.ts\nimport k from 'k.wgsl?raw';\nf(`${k} @fragment fn f() { _ = k; }`)",
        R"(== a.rs
           f(concat!(include_str!("k.wgsl"), " @fragment fn f() { _ = k; }"));)",
        R"(== a.rs
           const K: &str = include_str!("k.wgsl"); f(format!("{K} @fragment fn f() {{ _ = k; }}"));)"}) {
    check_gives(link_project(host + file), wanted);
    check_refuses(link_project(host), "cannot find the file 'k.wgsl'");
  }
  check_refuses(read_named("a.py", "f('@fragment fn f() {{ _ = {0}; }}'.format())"),
                "'argument0' has no value");
}

TEST_CASE("strings: a Rust file's shaders may all be in files") {
  const std::string files = "\n== k.wgsl\nconst k = 1;\n== f.wgsl\n@fragment fn f() { _ = k; }";
  check_gives(link_project(R"(== a.rs
      const S: &str = concat!(include_str!("k.wgsl"), include_str!("f.wgsl"));)" +
                           files),
              "const k = 1; @fragment fn f() { _ = k; }");
  const std::string two = R"(== a.rs
      let first = make(wgpu::include_wgsl!("f.wgsl")); let help = include_str!("help.txt");
      make(Descriptor { label: Some("second"), source: Wgsl(include_str!("k.wgsl").into()) });)";
  check_refuses(link_project(two + files), "from 1 'first' (line 1), 2 'second' (line 2)");
  check_refuses(link_project(two + files, {.string = "first"}), "f.wgsl:1:24: unknown name 'k'");
}

TEST_CASE("strings: a script's strings and numbers may come from the scripts that it imports") {
  const std::string project = R"(== a.ts
      import { common as shared, SIZE } from './b.js'; import last from './c';
      f(`${shared} @compute @workgroup_size(${SIZE * 2}) fn f() {} ${last}`);
== ./b.ts
      const n = 4; export const SIZE = n + n; export const common = /* wgsl */ `const k = ${n};`;
== ./c.js
      export default `const z = )";
  check_gives(link_project(project + "1;`"),
              "const k = 4; @compute @workgroup_size(16) fn f() {} const z = 1;");
  check_refuses(link_project(project + "wrong;`"), "./c.js:1:33: unknown name 'wrong'");
  check_refuses(link_project(project.substr(0, project.find("\n== ./c.js"))),
                "'last' has no value");
}

TEST_CASE("strings: a number that the program may change is never filled in") {
  for (const auto& [path, before, used] :
       std::vector<std::array<std::string, 3>>{{"a.js", "let n = 1; n <<= 2;", "n"},
                                               {"a.js", "let n = 1; ++n;", "n"},
                                               {"a.js", "const n = [1]; n.push(2);", "n"},
                                               {"a.js", "const n = [1]; n[0] *= 2;", "n[0]"},
                                               {"a.js", "const n = {x: 1}; n.x = 2;", "n.x"},
                                               {"a.js", "const n = {x: 1, ...other};", "n.x"},
                                               {"a.js", "const n = m + 1, m = n + 1;", "n"},
                                               {"a.ts", "const n = 8 as number / 2;", "n"},
                                               {"a.py", "m, n = 1, 2\nm, n = size()", "m"},
                                               {"a.py", "n = 1, 2", "n"}}) {
    CAPTURE(before);
    const std::string string = path == "a.py" ? "f'@fragment fn f() {{ _ = {" + used + "}; }}'"
                                              : "`@fragment fn f() { _ = ${" + used + "}; }`";
    check_refuses(read_named(path, fmt::format("{}\nuse({})", before, string)), "has no value");
  }
}

TEST_CASE("strings: what is no plain constant is a definition") {
  const std::string text =
      R"(let grows = 1; grows *= 2; const fixed = 3, hidden = 4, half = fixed / 2;
    const make = (hidden) => `@fragment fn f() { _ = vec4(${grows}, ${o.size}, ${fixed}, ${hidden} + ${half}); }`;)";
  check_refuses(read_named("a.js", text), "'grows', 'half', 'hidden', 'o_size' have no value");
  check_gives(
      read_named(
          "a.js", text,
          {.definitions =
               {{"grows", "1"}, {"o_size", "2"}, {"fixed", "9"}, {"hidden", "5"}, {"half", "6"}}}),
      "@fragment fn f() { _ = vec4(1, 2, 9, 5 + 6); }");
  check_gives(
      read_named("a.js",
                 "const n = 2; const s = `#define N ${n}\n@fragment fn f() { let n = N; }`"),
      "@fragment fn f() { let n = 2; }");

  std::string doubling = "const s0 = ' ';";
  for (int i = 1; i < 50; ++i) {
    doubling += fmt::format("const s{0} = `${{s{1}}}${{s{1}}}`;", i, i - 1);
  }
  check_refuses(read_named("a.js", doubling + "f(`${s49} @fragment fn f() {}`)"), "pass the limit");
  check_refuses(read_named("a.js", "const s = `${s} @fragment fn f() {}`"), "'s' has no value");
}

TEST_CASE("mutated directives, toys and host files get a verdict with places in their files") {
  std::vector<std::tuple<std::string, std::string, std::optional<Dialect>>> samples{
      {"toy.wgsl", sample_toy, Dialect::compute_toys},
      {"c.wgsl",
       "#define F(a, b) a ## b F(a, 1)\n#define G (2 << 1)\n#if defined(A) || G / 2 ? 1 : 0\n"
       "#include <std/string>\n#elif 1\n#undef G\n#endif\nconst x = F(G, \\\n(3));",
       Dialect::c},
      {"oil.wgsl",
       "#define A 1\n#if A >= 1\nconst a = #{A}u + #A + ##A##;\n#else ifdef B\n#endif\n",
       Dialect::bevy}};
  for (const auto& [path, text] : host_samples) {
    samples.emplace_back(path, text, std::nullopt);
  }
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 random(1);
  const NamedTexts files = toy_library();
  for (int round = 0; round < 3000; ++round) {
    auto [path, text, dialect] = samples[round % 2 == 0 ? random() % 3 : random() % samples.size()];
    for (uint32_t edits = 1 + random() % 4; edits > 0; --edits) {
      const std::string& donor = std::get<1>(samples[random() % samples.size()]);
      const std::string graft = donor.substr(random() % donor.size(), 1 + random() % 12);
      const size_t at = random() % (text.size() + 1);
      const size_t how = random() % 8;
      text.replace(at, how == 0 ? text.size() : random() % 6,
                   how < 3    ? ""
                   : how == 3 ? std::string{static_cast<char>(random())}
                              : graft);
    }
    CAPTURE(text);
    const Linked linked = read_named(path, text, {dialect}, files);
    const auto inside = [&](const auto& placed) {
      return placed.span.begin <= placed.span.end &&
             placed.span.end <= linked.source->text().size();
    };
    CHECK(linked.checked.valid == first_mistake(linked).empty());
    CHECK(first_mistake(linked).find("internal error") == std::string::npos);
    CHECK(std::ranges::all_of(linked.checked.diagnostics, inside));
    CHECK(std::ranges::all_of(linked.edits, inside));
  }
}

}  // namespace
}  // namespace shadestep::test
