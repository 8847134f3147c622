// Valid shaders of extreme shapes give their text, or a refusal that names a limit.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <array>
#include <set>

#include "compiler/library/shadestep.h"
#include "compiler/text/inspect.h"
#include "compiler/text/library_call.h"

namespace shadestep::api {
namespace {

constexpr std::array text_targets = {Target::glsl, Target::hlsl, Target::msl};

// `{0}` is the line's number, and `{1}` the next one's.
std::string numbered_lines(int count, std::string_view line) {
  std::string text;
  for (int i = 0; i < count; ++i) {
    text += fmt::format(fmt::runtime(line), i, i + 1) + "\n";
  }
  return text;
}

std::string shader_with(std::string_view body, std::string_view globals = "") {
  return fmt::format(R"(@group(0) @binding(0) var<storage, read_write> o: array<f32>;
    {}
    @compute @workgroup_size(1) fn main() {{ var x = o[0]; {} o[0] = x; }})",
                     globals, body);
}

std::string text_for(const std::string& wgsl, Target target) {
  const Compilation result = compile(wgsl, {.target = target});
  if (!result.ok) {
    FAIL(result.messages.at(0).text);
  }
  return result.text;
}

size_t times_in(std::string_view text, std::string_view words) {
  size_t count = 0;
  for (size_t at = text.find(words); at != std::string_view::npos; at = text.find(words, at + 1)) {
    ++count;
  }
  return count;
}

TEST_CASE("2,000 ifs in a row give text") {
  const std::string wgsl = shader_with(numbered_lines(2000, "if x > {0}.0 {{ x -= 1; }}"));
  for (const Target target : text_targets) {
    CHECK(times_in(text_for(wgsl, target), "if (x > ") == 2000);
  }
}

TEST_CASE("2,000 else-ifs give valid SPIR-V, and text that is not mostly indentation") {
  const std::string wgsl =
      shader_with(numbered_lines(2000, "if x == {0}.0 {{ x -= {0}.5; }} else") + "{ x = 0; }");
  CHECK(spirv_complaint(compile(wgsl).spirv).value_or("") == "");
  for (const Target target : text_targets) {
    const std::string text = text_for(wgsl, target);
    CHECK(times_in(text, "if (x == ") == 2000);
    CHECK(text.find(std::string(100, ' ')) == std::string::npos);
  }
}

TEST_CASE("each of a thousand loops declares a counter of its own") {
  const std::string wgsl =
      shader_with(numbered_lines(1000, "for (var i = 0; i < i32(x); i++) {{ x -= {0}.5; }}"));
  for (const Target target : text_targets) {
    const std::string text = text_for(wgsl, target);
    std::set<std::string> counters;
    for (size_t at = text.find(" int i"); at != std::string::npos;
         at = text.find(" int i", at + 1)) {
      CHECK(counters.insert(text.substr(at, text.find_first_of(" ;(", at + 5) - at)).second);
    }
    CHECK(counters.size() == 1000);
  }
}

TEST_CASE("among many functions, a local still does not hide one that it calls") {
  const std::string wgsl =
      shader_with(numbered_lines(300, "x += step{0}(x);") +
                      "{ let a = x * x; x += a; } { let a = x * 3; x = a_1(a); }",
                  numbered_lines(300, "fn step{0}(x: f32) -> f32 {{ return x * {0}.5; }}") +
                      "fn a_1(x: f32) -> f32 { return x + 7; }");
  for (const Target target : text_targets) {
    const std::string text = text_for(wgsl, target);
    CHECK(times_in(text, "float a_1(") == 1);
    CHECK(times_in(text, "float a_1 =") == 0);
  }
}

TEST_CASE("a call tree that doubles at each level is refused by its count") {
  const auto tree = [](int levels) {
    return shader_with(
        fmt::format("x = g{}(x);", levels),
        "fn g0(x: f32) -> f32 { return x + 1; }" +
            numbered_lines(levels, "fn g{1}(x: f32) -> f32 {{ return g{0}(x) + g{0}(x + 1); }}"));
  };
  CHECK(compile(tree(100)).ok);
  for (const Target target : text_targets) {
    CHECK(times_in(text_for(tree(10), target), "float g10(") == 1);
    for (const int levels : {24, 100}) {
      const Message refusal = compile(tree(levels), {.target = target}).messages.at(0);
      CHECK(refusal.text.ends_with("the limit of 2000000 instructions"));
      CHECK(refusal.line > 0);
    }
  }
}

TEST_CASE("a library's failure keeps its kind, and its crash is a failure that names it") {
  const Failure refusal =
      call_library("it", {}, [] { return Failure(FailureKind::unsupported, "no"); }).failure();
  CHECK(refusal.kind == FailureKind::unsupported);
  CHECK(refusal.message() == "no");
  const Failure crash = call_library("it", {}, []() -> std::string { std::abort(); }).failure();
  CHECK(crash.kind == FailureKind::internal);
  CHECK(crash.message() == "it crashed on this shader (Aborted)");
}

}  // namespace
}  // namespace shadestep::api
