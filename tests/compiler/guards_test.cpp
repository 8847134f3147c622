// What the guards add to a step, and what they leave alone.

#include "compiler/guards/guards.h"

#include <doctest/doctest.h>

#include "compiler/check/check.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/print/printer.h"
#include "compiler/reflect/interface.h"
#include "compiler/rewrite/rewriter.h"

namespace shadestep {
namespace {

const Source source("guards.wgsl", R"(
  @group(0) @binding(0) var<storage, read_write> out: array<u32, 4>;
  @compute @workgroup_size(1) fn main() {
    var local = vec4u();
    while out[0] < 3 { out[out[1]] += local[out[2]] + local[out[3] % 4]; }
  })");

TEST_CASE("for text, a step with no pointers or overrides is written as it is") {
  const Program step = check(source).program;
  const Guarded guarded = guard(step, {}, std::nullopt);
  CHECK(guarded.program.root() == step.root());
}

TEST_CASE("for a device, loops and risky indices outside buffers are guarded and listed") {
  const Guarded guarded = guard(check(source).program, {}, DeviceGuards{.status = {{3, 1}}});
  REQUIRE(guarded.loops.size() == 1);
  CHECK(source.text(guarded.loops[0]).starts_with("while"));
  REQUIRE(guarded.indices.size() == 1);
  CHECK(source.text(guarded.indices[0]) == "local[out[2]]");
  CHECK(guarded.uses_status);
  CHECK(reflect(guarded.program, guarded.entry).resources.back().point == BindingPoint{3, 1});
  CHECK(check(Source("again", to_wgsl(guarded.program))).valid);
}

TEST_CASE("on request, the branches that a uniform decides also depend on the status buffer") {
  const Program step = check(Source("", R"(
    @group(0) @binding(0) var<uniform> mode: u32;
    fn twice(x: u32) -> u32 { return x * 2; }
    @compute @workgroup_size(1) fn main() {
      var kept = 0u;
      kept += twice(mode);
      if kept > 7 { return; }
      switch mode { default {} }
      for (var i = 0; i < 4; i++) { if i == 2 { break; } }
    })"))
                           .program;
  const std::string text =
      to_wgsl(guard(step, {}, DeviceGuards{.status = {{3, 1}}, .hides_uniforms = true}).program);
  CHECK(text.find("if guard_never != (kept > 7") != std::string::npos);
  CHECK(text.find("switch u32(guard_never) + mode") != std::string::npos);
  CHECK(text.find("if i == 2") != std::string::npos);
  CHECK(check(Source("again", text)).valid);
  CHECK(to_wgsl(guard(step, {}, DeviceGuards{.status = {{3, 1}}}).program).find("guard_never") ==
        std::string::npos);
}

TEST_CASE("without a binding point there is no status buffer") {
  const Guarded guarded = guard(check(source).program, {}, DeviceGuards{});
  CHECK(!guarded.uses_status);
  CHECK(guarded.loops.size() == 1);
  CHECK(reflect(guarded.program, guarded.entry).resources.size() == 1);
}

TEST_CASE("the guards use the discard flag of demote-to-helper, whatever became of its `if`") {
  const Program source_step = check(Source("", R"(
    @fragment fn main(@location(0) x: f32) {
      for (var y = x; y < 9; y += 1) { if y == 3 { discard; } }
    })"))
                                  .program;
  const auto guarded_text = [](const Program& step) {
    return to_wgsl(guard(step, {}, DeviceGuards{}).program);
  };
  CHECK(source_step.discard_flag() == Symbol::none);
  CHECK(guarded_text(source_step).find("guard_loop(1u, guard_discarded)") != std::string::npos);

  const Program last = lower(source_step, {}).steps.back().program;
  Rewriter r(std::make_shared<Store>(last.store()), last);
  r.apply(Kind::discard,
          [&](Node node) { return node.is(Kind::discard) ? r.block({node}) : r.descend(node); });
  const Program reshaped = r.finish();
  CHECK(reshaped.name(reshaped.discard_flag()) == "discarded");
  CHECK(guarded_text(reshaped).find("guard_loop(1u, discarded)") != std::string::npos);
}

}  // namespace
}  // namespace shadestep
