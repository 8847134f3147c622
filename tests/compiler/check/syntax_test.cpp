// What the lexer and the parser accept, and what they say about the rest.

#include "compiler/syntax/highlight.h"
#include "compiler/syntax/names.h"
#include "tests/compiler/check/mistakes.h"

namespace shadestep::test {

TEST_CASE("tokens") {
  expect_valid({
      "",
      "/* a /* nested */ comment */ ; // and no final newline",
      "const Δέλτα = 1; const 朝焼け = Δέλτα; const _0 = 2;",
      "const a = 1;\u2028// ends here\u0085const b\u200E= a; const_assert b == 1;",
      "const_assert 0x1F == 31 && 0x1p4f == 16 && 0x.8 == 0.5 && 0x1.f == 1.9375 && 01.5 == 1.5;",
      "const_assert 1e2 == 100 && 1.e1f == 10 && .5 == 0.5 && 2f == 2 && 4294967295u == ~0u;",
      "const_assert 1e-60f == 0; const largest = 3.4028234e38f;",
      "enable f16; const_assert 65504h == 0x1.ffcp15h;",
      "const_assert 3--2 == 5 && --1 == 1;",
  });
  expect_errors({
      {"const a = 1; `/* /* */", "never closed"},
      {"const a =`\u00A01;", "U+00A0 NO-BREAK SPACE"},
      {"const a = true `? 1 : 2;", "select("},
      {"const a = `012;", "not a valid number"},
      {"const a = `1.5u;", "not a valid number"},
      {"const a = `0x;", "not a valid number"},
      {"const a = `2147483648i;", "too large for i32"},
      {"const a = `4294967296u;", "too large for u32"},
      {"const a = `9223372036854775808;", "too large for abstract-int"},
      {"const a = `3.4028235e38f;", "too large for f32"},
      {"const a = `1e400;", "too large for abstract-float"},
      {"enable f16; const a = `70000h;", "too large for f16"},
      {"const a = `0x1.00000001p0f;", "exactly"},
      {"const a = `1h;", "enable f16;"},
      {"const `target = 1;", "reserved word"},
      {"const `loop = 1;", "found the keyword 'loop'"},
      {"const `__a = 1;", "two underscores"},
      {"const `_ = 1;", "expected a name"},
  });
}

TEST_CASE("template lists are told from comparisons") {
  expect_valid({
      "const a = array<vec2<i32>, 1>(); var<private> b: array<vec2<i32>,1>=a;",
      "const a = 1; const_assert a < 2 && a > 0; const_assert (a < 2) == (3 > a);",
      "alias A = array<i32, 1 << 2>; alias B = array<i32, (8 >> 1)>; const a: A = B();",
      "alias A = array<i32, select(1, 2, 3 > 2),>;",
  });
  expect_errors_in_function({
      {"let a = 1; _ = vec2(a < 2, a > `1);", "expected ')'"},
      {"let a = 1; _ = `a<a>(a);", "not a function"},
      {"let a = 1; _ = `a<a>;", "parentheses"},
      {"var a: array<`>;", "expected a template argument"},
  });
}

TEST_CASE("expressions and statements that do not parse") {
  expect_errors_in_function({
      {"_ = 1 & 2 `| 3;", "mixing '&' and '|'"},
      {"_ = true && false `|| true;", "mixing '&&' and '||'"},
      {"_ = 1 + 2 `<< 3;", "mixing '+' and '<<'"},
      {"_ = 1 == 2 `== true;", "mixing '==' and '=='"},
      {"_ = (1 + 2`;", "to match this '('"},
      {"_ = 1 + `;", "expected an expression"},
      {"var a = 1; _ = `++a;", "follows the variable"},
      {"let a = `1\n let b = a;", "expected ';'"},
      {"let a = 1 `2;", "expected ';'"},
      {"let a`;", "every 'let' needs"},
      {"f32 `a = 1;", "var name: type"},
      {"`1 = 2;", "expected a statement"},
      {"(f())`;", "expected an assignment or a call"},
      {"if (true) `return;", "expected '{'"},
      {"for `var i = 0; i < 1; i++ {}", "expected '(' after 'for'"},
      {"for (var i = 0`, i < 1, i++) {}", "';' after the initializer of a 'for'"},
      {"for (var i = 0; i < 1`) {}", "';' after the condition of a 'for'"},
      {"switch 1 `default {}", "'{' after the selector of a 'switch'"},
      {"_ = vec2f().`;", "a member's name after '.'"},
      {"switch 1 { `return; }", "expected 'case'"},
      {"`do { } while (true);", "reserved word"},
      {"`continuing {}", "directly in the body of a 'loop'"},
      {"loop { continuing {} `break; }", "comes last"},
      {"loop { `break if true; }", "last statement of a 'continuing'"},
      {"`@diagnostic(off, a.b) let a = 1;", "cannot have attributes"},
  });
}

TEST_CASE("declarations that do not parse") {
  expect_errors({
      {"`let a = 1;", "use 'const'"},
      {"`a = 1;", "expected a declaration"},
      {"struct S { a: f32`; b: f32; }", "expected ',' or '}'"},
      {"struct S `: T { a: f32 }", "after the name of a struct"},
      {"alias `= f32;", "a name for the alias"},
      {"alias A `f32;", "after the name of an alias"},
      {"fn f `{}", "after the name of a function"},
      {"fn f(`1) {}", "a parameter's name"},
      {"fn f() -> `{}", "a return type"},
      {"@`1 fn f() {}", "the name of an attribute"},
      {"enable `;", "the name of an extension"},
      {"diagnostic(off `a.b);", "after the severity"},
      {"diagnostic(off, `);", "the name of a diagnostic rule"},
      {"fn f(a `f32) {}", "expected ':'"},
      {"fn f() `{", "the file ends here"},
      {"fn f() { if true { }\n`fn g() { f(); }", "to match this '{'"},
      {"@`fragmnet fn f() {}", "did you mean 'fragment'"},
      {"@`const fn f() {}", "only builtin functions"},
      {"@fragment(`) fn f() {}", "no parentheses"},
      {"`@must_use const_assert true;", "cannot have attributes"},
      {"const a = 1; `enable f16;", "before everything else"},
  });
}

TEST_CASE("a dialect gets one message") {
  expect_errors({
      {"`#import bevy_pbr::forward_io::VertexOutput\nfn f(a: VertexOutput) {}",
       "no '#' directives"},
      {"fn f() {\n`#ifdef A\n#endif\n}", "no '#' directives"},
      {"`import package::util::noise;\nfn f() { noise(); }", "WESL"},
      {"`@if(debug) const a = 1;", "WESL"},
      {"`#storage data array<f32, 4>\nfn f() {}", "no '#' directives"},
      {"`#include \"noise.wgsl\"\nfn f() {}", "--dialect"},
      {"@compute @workgroup_size(`${size}) fn f() {}", "template"},
      {"const n = `{{ count }};", "template"},
      {"`[[stage(fragment)]] fn f() {}", "before 2023"},
      {"`type T = f32;", "before 2023"},
      {"`#version 450\nvoid main() {}", "GLSL"},
      {"`void mainImage(out vec4 colour, in vec2 at) {}", "GLSL"},
      {"`float4 main() : SV_Target { return 1; }", "HLSL"},
      {"#include <`metal_stdlib>\nusing namespace metal;", "Metal"},
      {"// #import a\nfn f() { _ = `; }", "expected an expression"},
      {"fn f() { float4 `a; }", "var name: type"},
  });
}

TEST_CASE("highlighting") {
  const std::string_view text =
      "struct S{} @vertex fn f(min: S) { x.max = max(1.5, 0x); } $ /* open";
  std::string classes;
  for (const Highlight& token : highlight_wgsl(text, outline_wgsl(text, 1000))) {
    classes += "iktbfnac.!"[static_cast<size_t>(token.kind)];
  }
  CHECK(classes == "kt..aakf.i.t..i.i.b.n.!...!c");
}

TEST_CASE("highlighting a text in parts gives what the whole gives") {
  const std::string_view text =
      "var<private> a: Late; /* b; /* c; */ struct a; */ let d = a / 2 < e; // f; alias d\n"
      "let g = e > (construct); struct\nLate { m: f32 }; alias Ü = array<Late, 2>; _ = Ü(); /* h;";
  const auto classes = [&](uint32_t part_size) {
    const WgslOutline outline = outline_wgsl(text, part_size);
    CHECK(outline.types == std::set<std::string, std::less<>>{"Late", "Ü"});
    std::vector<std::pair<uint32_t, TokenClass>> all;
    for (const Span part : outline.parts) {
      for (const Highlight& token : highlight_wgsl(text.substr(part.begin, part.size()), outline)) {
        all.emplace_back(part.begin + token.span.begin, token.kind);
      }
    }
    return all;
  };
  CHECK(outline_wgsl(text, 1).parts.size() == 7);
  CHECK(classes(1) == classes(1000));
}

TEST_CASE("names that WGSL has taken") {
  for (const char* name : {"fn", "NULL", "yield", "mat3x2h", "textureLoad", "storage", "r32uint"}) {
    CHECK(is_reserved_name(name));
  }
  for (const char* name : {"position", "handle", "mat2x2i", "pad", ""}) {
    CHECK_FALSE(is_reserved_name(name));
  }
}

}  // namespace shadestep::test
