#include "compiler/query/rename.h"

#include <doctest/doctest.h>

#include "tests/support/linked_text.h"

namespace shadestep::query {
namespace {

// The project is written as for link_project. `¦` is the caret, and `§` stands in front of each
// other name that must change. The result is empty, or else the refusal or what went wrong.
std::string try_rename(const std::string& project, const std::string& name,
                       bool is_library = false) {
  const test::WrittenFiles marked = test::written_files(project);
  RenameRequest request{.name = name};
  std::map<std::string, std::vector<uint32_t>> expected;
  FileTexts texts;
  std::vector<Linkable> shaders;
  for (const auto& file : marked.files) {
    std::string& text = texts[file->path] = file->text;
    for (size_t at = text.find('\xC2'); at != std::string::npos; at = text.find('\xC2', at)) {
      if (text.substr(at, 2) == "¦") {
        request.path = file->path;
        request.offset = static_cast<uint32_t>(at);
      }
      expected[file->path].push_back(static_cast<uint32_t>(at));
      text.erase(at, 2);
    }
    const_cast<ShaderFile&>(*file).read_only = is_library && file != marked.files[0];
  }
  shaders.reserve(marked.files.size());
  for (const auto& file : marked.files) {
    shaders.push_back(with_texts({{file}, {}, marked.finder}, texts));
  }
  request.shaders = {shaders[0]};
  request.others = [&] { return shaders; };
  const Outcome<Rename> done = rename(request);
  if (!done) {
    return done.failure().message();
  }
  std::map<std::string, std::vector<uint32_t>> found;
  for (const RenamedFile& file : done->files) {
    for (const Span place : file.places) {
      found[file.path].push_back(place.begin);
    }
  }
  return found == expected ? done->remark : "other places than the marked ones";
}

TEST_CASE("rename: it goes by scope") {
  CHECK(try_rename("const §a = 1; // a\nfn f(b: i32) -> i32 { { let a = ¦a; _ = a; } return §a; }\n"
                   "fn g(a: i32) -> array<i32, §a> { return array(a); }",
                   "c") == "");
  CHECK(try_rename("fn f() { let i = 0; for (var ¦i = i; §i < 2; §i++) { let i = §i; } _ = i;"
                   " loop { continuing { break if i > 0; } } }",
                   "j") == "");
  CHECK(try_rename(
            "struct §S { S: f32 } alias T = array<¦S, 2>; fn f() -> §S { return §S(T()[0].S); }",
            "Longer") == "");
  CHECK(try_rename("@fragment fn f(@builtin(position) ¦position: vec4f) { _ = §position; }", "é") ==
        "");
  CHECK(try_rename("const ¦size = 16; struct S { @size(§size) size: f32 }", "n") == "");
}

TEST_CASE("rename: a member goes by its struct") {
  CHECK(
      try_rename("struct A { §x: vec2f } struct B { x: A }\n"
                 "fn f(p: ptr<function, B>) { let x = p.x; (*p).x.¦x.x = x.§x.x + B().x.§x.yx.x; }",
                 "y") == "");
  CHECK(try_rename("struct A { ¦x: f32,\ny: f32 }", "y") == "`y` is taken, at main.wgsl:2.");
  CHECK(try_rename("fn f(v: vec2f) { _ = v.¦x; }", "y") == "`x` is WGSL's own.");
}

TEST_CASE("rename: it refuses names that cannot be, and captures") {
  const std::string shader =
      "const g = 1;\nfn f(¦a: f32) -> f32 {\n  let b = g;\n"
      "  { let c = 2.0; _ = §a * c; }\n  return sin(§a);\n}";
  CHECK(try_rename(shader, "loop") == "`loop` is a keyword.");
  CHECK(try_rename(shader, "class") == "`class` is a reserved word.");
  CHECK(try_rename(shader, "__a") == "A name cannot begin with two underscores.");
  for (const char* name : {"2a", "a b", "_", "a.b", " a", "a//"}) {
    CHECK(try_rename(shader, name).starts_with("A name is made of"));
  }
  CHECK(try_rename(shader, "") == "A name cannot be empty.");
  CHECK(try_rename(shader, "g") == "It would hide the `g` that main.wgsl:3 uses.");
  CHECK(try_rename(shader, "sin") == "It would hide the `sin` that main.wgsl:5 uses.");
  CHECK(try_rename(shader, "c") == "At main.wgsl:4 it would be hidden by the `c` of main.wgsl:4.");
  CHECK(try_rename(shader, "cos") == "");
  CHECK(try_rename("fn f() { let ¦a = 1; let b = 2; }", "b") ==
        "That would be an error: 'b' is already declared in this scope.");
  CHECK(try_rename("fn ¦f() {}\nfn g() {}", "g") == "`g` is taken, at main.wgsl:2.");
}

TEST_CASE("rename: errors stop it only where they hide a use") {
  CHECK(try_rename("fn f(¦a: f32) {\n  let b = ;\n  _ = §a + nothing;\n}\nfn g(a: ) { a }", "c") ==
        "");
  CHECK(try_rename("const ¦a = 1;\nfn f() {\n  _ = §a;\n  let a = ;\n  _ = a;\n}", "c") == "");
  const std::string hidden =
      "`a` at main.wgsl:2 is in code that has an error, so what it means "
      "cannot be told.";
  CHECK(try_rename("fn f(¦a: f32) {\n  let b = a +;\n}", "c") == hidden);
  CHECK(try_rename("fn f(¦a: f32) { }\n_ = a;\n}", "c") == hidden);
  CHECK(try_rename("struct S { ¦a: f32 }\nfn f(s: S) { let s = ; _ = s.a; }", "c") == hidden);
  CHECK(try_rename("fn f(¦c: f32) {\n  _ = a +;\n}", "a") == hidden);
}

TEST_CASE("rename: macros and inactive code stop it only where they have the word") {
  const std::string directives =
      "#define TWICE(x) (x + x)\n#define G g\n#define NOTHING(x)\n"
      "#define N 2\nconst ";
  CHECK(try_rename(directives + "¦h = 1; const i = TWICE(§h);", "j") == "");
  CHECK(try_rename(directives + "¦g = 1; const i = G;", "j") ==
        "`g` is written by the macro or directive at main.wgsl:5.");
  CHECK(try_rename(directives + "¦h = 1; NOTHING(h)", "j").find("given to one") !=
        std::string::npos);
  CHECK(try_rename(directives + "¦h = 1;", "N") != "");
  const std::string inactive =
      "#ifdef A\nfn g(a: f32) { _ = a; }\n#endif\nfn f(¦a: f32) {\n#ifdef A\n";
  CHECK(try_rename(inactive + "_ = s.a;\n#endif\n_ = §a; }", "b") == "");
  CHECK(try_rename(inactive + "_ = a;\n#endif\n}", "b") ==
        "`a` at main.wgsl:6 is in inactive code, so what it means cannot be told.");
  CHECK(try_rename(inactive + "let b = 1;\n#endif\n}", "b").starts_with("`b` at main.wgsl:6"));
  CHECK(try_rename("#ifdef A\nfn f(a: u32) {\n#else\nfn f(¦a: f32) {\n#endif\n}", "b")
            .starts_with("`a` at main.wgsl:2"));
}

TEST_CASE("rename: a member may be another struct's under other definitions") {
  const std::string structs = "struct A { ¦m: f32 } struct B { m: f32 }\n";
  CHECK(try_rename(
            structs + "fn f() {\n#ifdef X\nlet s = B();\n#else\nlet s = A();\n#endif\n_ = s.m; }",
            "n") == "Inactive code at main.wgsl:4 has another `s`, which may have its own `m`.");
  CHECK(try_rename(structs + "fn f(s: A) {\n#ifdef X\ng(s, A());\n#endif\n_ = s.§m; }", "n") == "");
  CHECK(try_rename(
            "#ifdef X\n#import c::{\nS\n}\n#else\n#import b::S\n#endif\nfn f(s: S) { _ = s.¦m; }\n"
            "== b.wgsl\n#define_import_path b\nstruct S { m: f32 }",
            "n")
            .starts_with("Inactive code at main.wgsl:3 has another `S`"));
}

TEST_CASE("rename: it follows imports, to shaders that are not open too") {
  const std::string project = R"(== main.wesl
import package::lib::{§glow, §glow as shine};
fn f() -> f32 { return ¦glow() + shine() + package::lib::§glow() + package::other::glow(); }
== lib.wesl
fn §glow() -> f32 { return 1; }
fn unused() -> f32 { return §glow(); }
== other.wesl
fn glow() -> f32 { return 2; }
== second.wesl
import package::lib::§glow;
const taken = 1;)";
  CHECK(try_rename(project, "gleam") == "");
  CHECK(try_rename(project, "unused") == "`unused` is taken, at lib.wesl:2.");
  CHECK(try_rename(project, "taken") == "`taken` is taken, at second.wesl:2.");
  CHECK(try_rename(project, "gleam", true).find("lib.wesl:1, which is read-only") !=
        std::string::npos);
  CHECK(try_rename("== main.wesl\nimport package::lib::a as §b;\nconst c = ¦b;\n== lib.wesl\n"
                   "const a = 1;",
                   "d", true) == "");
  CHECK(
      try_rename("#import a::b\nfn f(s: b::S) { _ = s.¦m; }\n== b.wgsl\n#define_import_path a::b\n"
                 "struct S { §m: f32 }\nfn idle(s: S) { _ = s.§m; }",
                 "n") == "");
  CHECK(try_rename("#include \"c.wgsl\"\nconst b = ¦a;\n== c.wgsl\nconst §a = 1;\n== d.wgsl\n"
                   "#include \"c.wgsl\"\nconst b = §a;\n== e.wgsl\nconst a = 2;",
                   "n") == "");
}

TEST_CASE("rename: in a host file it changes only the strings") {
  CHECK(try_rename("== a.js\nconst size = 4;\nconst common = `const §size = ${size};`;\n"
                   "const code = `${common} @compute @workgroup_size(¦size) fn f() {}`;",
                   "n") == "The host's own code keeps its `size`, at a.js:1.");
  CHECK(try_rename("== a.c\nconst char* s = \"@fragment fn f() {\\nlet\\n¦a = 1;\" \"_ = §a; }\";",
                   "n") == "");
}

}  // namespace
}  // namespace shadestep::query
