#include "compiler/query/lookup.h"

#include <doctest/doctest.h>

#include "compiler/check/check.h"

namespace shadestep::query {
namespace {

TEST_CASE("a lookup gives the type, the constant value and the declared name") {
  const std::string text =
      "struct S { a: f32, size: vec2f }\nconst n = 2 * 21;\nfn f(s: S) -> f32 { return s.size.x * "
      "n; }";
  const Source source("s.wgsl", text);
  const Program program = check(source).program;
  const auto at = [&](std::string_view needle) { return static_cast<uint32_t>(text.find(needle)); };

  const std::optional<Lookup> constant = look_up(source, program, at("n; }"));
  REQUIRE(constant);
  CHECK(constant->title == "n: abstract-int = 42");
  CHECK(constant->definition == Span{at("n = 2"), at(" = 2")});

  const std::optional<Lookup> member = look_up(source, program, at("size.x"));
  REQUIRE(member);
  CHECK(member->detail == "At byte 8 of `S`.");
  CHECK(member->definition->begin == at("size:"));
}

}  // namespace
}  // namespace shadestep::query
