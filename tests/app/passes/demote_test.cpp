// demote-to-helper on the device. Each shader keeps a checkerboard of 4x4 pixels, so every
// surviving pixel has discarded neighbours. They lie well inside a triangle that is not clipped,
// because old lavapipe's helpers along an edge load zeros.

#include <doctest/doctest.h>

#include "tests/app/passes/buffer_run.h"
#include "tests/support/known_drivers.h"

namespace shadestep::test {
namespace {

constexpr uint32_t pixels = 16;
constexpr uint32_t survivors = 8;

constexpr std::string_view prelude = R"(
  struct Data { count: atomic<u32>, ramp: array<u32, 16>, out: array<u32, 16> }
  @group(0) @binding(0) var<storage, read_write> data: Data;
  @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4f(f32(i % 2) * 2 - 1, 1 - f32(i / 2) * 2, 0, 1);
  }
  fn cut_out(at: vec4f) -> u32 {
    let xy = vec2u(at.xy);
    if (xy.x + xy.y) % 2 == 1 || any(xy >= vec2(4)) { discard; }
    return (xy.y * 4 + xy.x) % 16;
  }
  fn slope(i: u32) -> u32 { return u32(abs(dpdxFine(f32(data.ramp[i])))); }
)";

struct Drawn {
  uint32_t count = 0;
  Words out;
};

// The ramp rises by 3 from each pixel to the next.
Drawn draw(const std::string& body, Flags flags = {}) {
  Words words(1 + 2 * pixels);
  for (uint32_t i = 0; i < pixels; ++i) {
    words[1 + i] = 100 + 3 * i;
  }
  flags.insert(flags.end(), {"--entry", "fs", "--size", "16x16", "--draw", "3"});
  words = run_on_buffer(std::string(prelude) + "@fragment fn fs(@builtin(position) at: vec4f) " +
                            "-> @location(0) vec4f {" + body + "}",
                        words, flags);
  return {words[0], {words.begin() + 1 + pixels, words.end()}};
}

Words in_survivors(uint32_t value) {
  Words words(pixels);
  for (uint32_t i = 0; i < pixels; ++i) {
    words[i] = (i % 4 + i / 4) % 2 == 0 ? value : 0;
  }
  return words;
}

TEST_CASE("a derivative on the right of a masked write still sees the helpers") {
  const std::string body = R"(
    let i = cut_out(at);
    data.out[i] = u32(abs(dpdxFine(f32(data.ramp[i])))) * 10;
    data.out[i] += slope(i);
    return vec4f();)";
  CHECK(draw(body).out == in_survivors(33));
  if (!hides_killing(run_shadestep({"devices"}).out)) {
    CHECK(draw(body, {"--skip", "demote-to-helper"}).out != in_survivors(33));
  }
}

TEST_CASE("helpers write nothing: with +=, ++, pointers, or a value that itself discards") {
  const Drawn drawn = draw(R"(
    data.out[u32(at.y) * 4 + u32(at.x)] = 1 + cut_out(at) / 16;
    let p = &data.out[u32(at.y) * 4 + u32(at.x)];
    *p += 10;
    (*p)++;
    add(p, 100);
    return vec4f(); }
    fn add(p: ptr<storage, u32, read_write>, n: u32) { *p += n;)");
  CHECK(drawn.out == in_survivors(112));
}

TEST_CASE("helpers run no atomic, wherever it stands") {
  const Drawn drawn = draw(R"(
    let i = cut_out(at);
    var n = 0u;
    while atomicAdd(&data.count, 1) < 1000000 && n < 1 { n++; }
    loop { continuing { atomicAdd(&data.count, 10); break if atomicAdd(&data.count, 10) < 1000000; } }
    if n == 0 { n = 5; } else if atomicAdd(&data.count, 100) > 1000000 { n = 6; }
    if n == 1 && atomicAdd(&data.count, 1000) < 1000000 { data.out[i] = 1; }
    return vec4f();)");
  CHECK(drawn.count == survivors * 1122);
  CHECK(drawn.out == in_survivors(1));
}

TEST_CASE("a helper that waits for its own compare-exchange leaves silently") {
  const std::string body = R"(
    let i = cut_out(at);
    loop {
      let seen = atomicLoad(&data.count);
      if atomicCompareExchangeWeak(&data.count, seen, seen + 1).exchanged { break; }
    }
    var rise = 0u;
    for (var n = 0; n < 2; n++) { rise += data.ramp[i]; }
    data.out[i] = rise / data.ramp[i];
    return vec4f();)";
  const Drawn drawn = draw(body);
  CHECK(drawn.count == survivors);
  CHECK(drawn.out == in_survivors(2));
}

TEST_CASE("a discard inside the returned expression leaves the pixel as it was") {
  const auto picture = [](const std::string& body) {
    const Scratch scratch;
    draw("data.out[0] = 0; " + body, {"-o", scratch.path("picture.png")});
    return read_file(scratch.path("picture.png"));
  };
  const std::string in_return = picture("return vec4f(1, f32(cut_out(at) / 16), 0, 1);");
  CHECK(in_return == picture("_ = cut_out(at); return vec4f(1, 0, 0, 1);"));
  CHECK(in_return != picture("return vec4f(1, 0, 0, 1);"));
}

}  // namespace
}  // namespace shadestep::test
