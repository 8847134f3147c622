// The front end as a whole: several errors at once, what survives them, limits and snippets.

#include <fmt/format.h>

#include <vector>

#include "compiler/builder/builder.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/source/limits.h"
#include "compiler/source/violation.h"
#include "tests/compiler/check/mistakes.h"

namespace shadestep::test {
namespace {

std::string declared_names(std::string_view text) {
  const Program program = check(Source("a", text)).program;
  std::string names;
  for (const Node global : program.globals()) {
    names += program.name(global);
  }
  return names;
}

std::string repeat(std::string_view text, size_t count) {
  std::string result;
  for (size_t i = 0; i < count; ++i) {
    result += text;
  }
  return result;
}

// `pattern` for each {0} from 1 to `count`, with {1} one less.
std::string chain(std::string_view pattern, size_t count) {
  std::string result;
  for (size_t i = 1; i <= count; ++i) {
    result += fmt::format(fmt::runtime(pattern), i, i - 1);
  }
  return result;
}

// `shader(limit)` is valid, and `shader(limit + 1)` is refused with the limit's number.
template <typename Shader>
void expect_limit(uint32_t limit, const Shader& shader) {
  INFO(shader(2));
  CHECK(check(Source("a", shader(limit))).valid);
  const Checked past = check(Source("a", shader(limit + 1)));
  REQUIRE(past.diagnostics.size() == 1);
  CHECK(past.diagnostics[0].message.find(fmt::format("limit of {}", limit)) != std::string::npos);
  CHECK(past.diagnostics[0].violation == Violation::past_limit);
}

}  // namespace

TEST_CASE("independent errors are all reported in order, and nothing that follows from them") {
  const Source source("a", R"(fn main() -> f32 {
    let a: i32 = 1.5;
    let b = a + broken() + shape.x;
    if a > 1u + 1i { break; }
    return b;
  }
  struct Shape { x: mat2x2<i32> }
  var<private> shape: Shape;
  fn broken() -> f32 {
    let c = (1 + ;
    return c c;
  })");
  std::vector<uint32_t> lines;
  for (const Diagnostic& diagnostic : check(source).diagnostics) {
    lines.push_back(source.place(diagnostic.span.begin).line);
  }
  CHECK(lines == std::vector<uint32_t>{2, 4, 7, 10, 11});
}

TEST_CASE("declarations follow what they use, and otherwise keep their order") {
  CHECK(declared_names("const z = 1; fn a() { b(); _ = c; } const c = z; fn b() {} const d = 1;") ==
        "zbcad");
  CHECK(declared_names("fn a() { let b = 1; _ = b; } const b = 1;") == "ab");
  CHECK(check(Source("a", chain("const c{1} = c{0};", 20000) + "const c20000 = 1;")).valid);
}

TEST_CASE("sound declarations survive errors") {
  CHECK(declared_names("struct A { a: X } struct B { a: A } struct C { a: f32 }") == "C");
  CHECK(declared_names("fn a() { break; } fn b() { a(); } fn c() {}") == "c");
  CHECK(declared_names("#import bevy::{\n  x,\n}\nstruct A { a: f32 }\n#define_import_path y\n"
                       "@group(0) @binding(0) var<uniform> b: A;\n"
                       "struct C {\n#ifdef X\n  a: f32,\n#endif\n}\nstruct D { a: A }") == "AbD");
}

TEST_CASE("limits") {
  expect_limit(limits::brace_depth,
               [](size_t n) { return "fn f() " + repeat("{", n) + repeat("}", n); });
  expect_limit(limits::expression_depth,
               [](size_t n) { return "const a = " + repeat("(", n) + "1" + repeat(")", n) + ";"; });
  expect_limit(limits::expression_depth,
               [](size_t n) { return "const a = " + repeat("~", n) + "1;"; });
  expect_limit(limits::else_if_chain, [](size_t n) {
    return "fn f(a: bool) { if a {}" + repeat(" else if a {}", n) + "}";
  });
  expect_limit(limits::loop_depth, [](size_t n) {
    return "fn f() {" + repeat("loop {", n) + repeat("break; }", n) + "}";
  });
  expect_limit(limits::call_depth,
               [](size_t n) { return "fn f0() {}" + chain("fn f{0}() {{ f{1}(); }}", n - 1); });
  expect_limit(limits::type_depth, [](size_t n) {
    return "alias A0 = f32;" + chain("alias A{0} = array<A{1}, 1>;", n);
  });
  expect_limit(limits::entry_points, [](size_t n) { return chain("@fragment fn f{0}() {{}}", n); });
  expect_limit(limits::parameters,
               [](size_t n) { return "fn f(" + chain("a{0}: i32,", n) + ") {}"; });
  expect_limit(limits::struct_members,
               [](size_t n) { return "struct S {" + chain("a{0}: i32,", n) + "}"; });
  expect_limit(limits::array_elements,
               [](size_t n) { return "const a = array(" + repeat("1,", n) + ");"; });
  expect_limit(limits::case_selectors, [](size_t n) {
    return "fn f() { switch 1 { case " + chain("{0},", n - 1) + "default {} } }";
  });

  const Source sum("a", "const a = 1" + repeat("+1", limits::tree_height) + ";");
  CHECK(shown(sum, check(sum)).find("limit of 4096") != std::string::npos);
  CHECK(check(sum).diagnostics[0].violation == Violation::past_limit);
  const Source cases("a", "fn f() { switch 1 {" + repeat("default {}", 65536) + "} }");
  CHECK(shown(cases, check(cases)).find("limit of 65535 items") != std::string::npos);
  const Source large("a", std::string(limits::file_bytes + 1, ' '));
  CHECK(shown(large, check(large)).find("limit of 16 MB") != std::string::npos);
}

TEST_CASE("an abstract table is converted once, however often it is used") {
  const Checked checked = check(Source("a", R"(const table = array(1, 2, 3);
    fn f() { let a = table; let b = array(table, table); let c: array<f32, 3> = table; })"));
  const auto value = [&](size_t statement) {
    const Node body = Function{checked.program.find_global("f")}.body();
    return Variable{body.child(statement)}.initializer().value();
  };
  CHECK(value(0) == value(1)[0]);
  CHECK(value(0) == value(1)[1]);
  CHECK(value(0)[2].as_int() == 3);
  CHECK(value(2)[2].as_float() == 3);
}

TEST_CASE("a constant that doubles again and again is refused only where it is spelled out") {
  const Checked checked =
      check(Source("a", "const c0 = 1;" + chain("const c{0} = array(c{1}, c{1});", 24) +
                            "@fragment fn f() { var a = c24; }"));
  REQUIRE(checked.valid);
  CHECK(lower(checked.program, {}).failure.value().message() ==
        "this constant is larger than the limit of 1048576 scalars");
}

TEST_CASE("lowering stops at the limit of growth") {
  const Checked checked =
      check(Source("a", "struct S {" + chain("a{0}: vec3f,", 1000) + "}" +
                            "@group(0) @binding(0) var<storage, read_write> s: S;"
                            "@fragment fn f() { let t = s;" +
                            repeat("s = t;", 1000) + "}"));
  const Failure failure = lower(checked.program, {}).failure.value();
  CHECK(failure.kind == FailureKind::unsupported);
  CHECK(failure.message().find("past the limit of 32 times its size") != std::string::npos);
}

TEST_CASE("a long cycle is shortened") {
  const Source source("a", chain("const c{1} = c{0};", 29) + "const c29 = c0;");
  const Checked checked = check(source);
  REQUIRE(checked.diagnostics.size() == 1);
  CHECK(checked.diagnostics[0].labels.size() == 9);
  CHECK(shown(source, checked).ends_with("the cycle has 30 links\n"));
}

TEST_CASE("a clash of bindings is found among many entry points") {
  const Source source(
      "a", "@group(0) @binding(0) var a: sampler; @group(0) @binding(0) var b: sampler;" +
               chain("@fragment fn f{0}() {{ _ = a; }}", 70) +
               "@fragment fn g() { _ = a; _ = b; }");
  const Checked checked = check(source);
  REQUIRE(checked.diagnostics.size() == 1);
  CHECK(checked.diagnostics[0].message.starts_with("'g' uses both 'a' and 'b'"));
}

TEST_CASE("a flood of errors is cut short") {
  const Checked checked = check(Source("a", "fn f() {" + repeat("break;", 5000) + "}"));
  REQUIRE(checked.diagnostics.size() == limits::reported_errors + 1);
  CHECK(checked.diagnostics.back().message.starts_with("too many errors"));
}

TEST_CASE("a snippet is declared under the given symbol, at the builder's place") {
  Builder builder(std::make_shared<Store>());
  const Symbol scale = builder.store().symbol("scale_1");
  const Symbol twice = builder.store().symbol("twice");
  builder.at({5, 9}).variable(Kind::const_, scale, {{}, {}, builder.i32(2)});
  const std::vector<SnippetName> names{{"K", scale}};

  const Node node =
      check_snippet(builder, "fn f(a: i32) -> f16 { return f16(a * K); }", twice, names);
  CHECK(builder.declaration(twice) == node);
  CHECK(node.as<Function>().body().child(0).span() == Span{5, 9});
  CHECK_THROWS_AS(check_snippet(builder, "fn f() { _ = K; }", twice), CompileError);
}

}  // namespace shadestep::test
