#include <doctest/doctest.h>

#include <string>

#include "tests/support/diagnostics.h"

namespace shadestep::test {
namespace {

std::string viewing_shader(const std::string& size) {
  return "var<workgroup> bytes: buffer<" + size + R"(>;
    fn second(p: ptr<workgroup, buffer>) -> vec4f { let q = p; return *bufferView<vec4f>(q, 16); }
    fn forward(p: ptr<workgroup, buffer>) { _ = second(p); }
    fn f() { forward(&bytes); })";
}

TEST_CASE("a buffer must hold the views that its callees take") {
  CHECK(first_error(viewing_shader("32")) == "");
  CHECK(first_error(viewing_shader("28")) ==
        "'buffer<28>' is too small for the function that it is passed to");
  CHECK(labels(viewing_shader("28")) == "bufferView<vec4f>(q, 16): this view ends at byte 32\n");
}

}  // namespace
}  // namespace shadestep::test
