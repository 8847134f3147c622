// The optimiser's steps, on shaders whose phis, counts and results were worked out from the WGSL.

#include "compiler/optimiser/optimiser.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <thread>

#include "compiler/optimiser/instruction_diff.h"
#include "compiler/spirv/binary.h"
#include "compiler/text/spirv_edits.h"
#include "renderer/verify/verify.h"
#include "tests/renderer/device/planned.h"

namespace shadestep::test {
namespace {

using Texts = std::multiset<std::string>;

class Optimised {
 public:
  explicit Optimised(const std::string& wgsl, const std::vector<std::string>& skip = {}) {
    PlanRequest request =
        request_for("@group(0) @binding(0) var<storage, read_write> o: array<u32, 4>;\n" + wgsl);
    request.options.optimise = true;
    request.options.skip = skip;
    shader = planned(request);
    shader.inputs.buffers.at(0).bytes = Blob::of(std::vector<uint32_t>{2, 3, 0, 0});
  }

  size_t index(std::string_view name) const {
    const size_t found = nearest_step(shader.plan.steps, name);
    REQUIRE(shader.plan.steps[found].name == name);
    return found;
  }
  const Step& step(std::string_view name) const { return shader.plan.steps[index(name)]; }
  SpirvModule module(std::string_view name) const {
    return value_of(module_at(shader.plan, shader.plan.chosen(), step(name)));
  }
  // The WGSL that each instruction with this opcode came from.
  Texts origins(std::string_view name, spv::Op op) const {
    const SpirvModule held = module(name);
    const auto instructions = spirv::instructions_of(held.words);
    REQUIRE(instructions.size() == held.origins.size());
    Texts texts;
    for (size_t at = 0; at < instructions.size(); ++at) {
      if (instructions[at].op() == op) {
        const Node origin = held.origins[at];
        texts.emplace(origin ? shader.request.shader.source->text(origin.span()) : "");
      }
    }
    return texts;
  }
  size_t count(std::string_view name, spv::Op op) const { return origins(name, op).size(); }
  StepRun run(std::string_view name) const {
    return value_of(run_step(shared_runner(), shader.plan, shader.inputs, index(name), {}, 60));
  }
  std::vector<uint32_t> result(std::string_view name = "opt-merge-blocks") const {
    const StepRun done = run(name);
    CHECK(!done.fault);
    return done.result.buffers.at(0).as<uint32_t>();
  }

  Planned shader;
};

std::string entry_with(const std::string& body) {
  return "@compute @workgroup_size(1) fn main() {\n" + body + "}";
}

size_t loops_that_run(const StepRun& run) {
  const std::vector<uint32_t> words = run.job.code.stages.at(0).code.spirv.as<uint32_t>();
  return std::ranges::count(spirv::instructions_of(words), spv::OpLoopMerge,
                            &spirv::Instruction::op);
}

TEST_CASE("optimiser: phis stand where a variable's values meet, and know their variable") {
  // `i` and `sum` meet at the header, and `sum` also after the `continue`. `last` meets after the
  // `if`, where one of its values is `sum`'s phi. `fixed` has one value.
  const Optimised loop(entry_with(R"(
    var sum = 0u;
    var fixed = o[1];
    for (var i = 0u; i < o[0] + 3; i++) {
      if i == 1 { continue; }
      sum += i * fixed;
    }
    var last = sum;
    if sum > 100 { last = 100; }
    o[2] = last;)"));
  CHECK(loop.count("opt-dead-code", spv::OpPhi) == 0);
  Texts variables;
  for (const std::string& declaration : loop.origins("opt-ssa", spv::OpPhi)) {
    variables.insert(declaration.substr(0, declaration.find(" =")));
  }
  CHECK(variables == Texts{"var i", "var last", "var sum", "var sum"});
  const std::string text = value_of(disassemble(loop.module("opt-dead-stores"))).text;
  CHECK(text.find("%last_0 = OpPhi %uint %sum_0 ") != std::string::npos);
  // Only the buffer is left, with its two loads and one store.
  CHECK(loop.count("opt-dead-stores", spv::OpVariable) == 1);
  CHECK(loop.count("opt-dead-stores", spv::OpLoad) == 2);
  CHECK(loop.count("opt-dead-stores", spv::OpStore) == 1);
  CHECK(loop.result()[2] == (2 + 3 + 4) * 3);
}

TEST_CASE("optimiser: each inlined copy leads back to the function, and each call is an edit") {
  const Optimised calls("fn f(x: u32) -> u32 { if x > 2 { return x * 7; } return x ^ 9; }" +
                        entry_with("o[2] = f(o[0]); o[3] = f(o[1]);"));
  CHECK(calls.count("SPIR-V", spv::OpReturnValue) == 2);
  CHECK(calls.count("opt-merge-returns", spv::OpReturnValue) == 1);
  CHECK(calls.count("opt-inline", spv::OpFunction) == 1);
  CHECK(calls.origins("opt-merge-blocks", spv::OpIMul) == Texts{"x * 7", "x * 7"});
  const InstructionDiff diff =
      value_of(diff_instructions(calls.module("opt-merge-returns"), calls.module("opt-inline"),
                                 *find_optimiser_pass("opt-inline")));
  REQUIRE(diff.edits.size() == 3);
  CHECK(diff.edits[0].origin.is(Kind::function));
  CHECK(calls.shader.request.shader.source->text(diff.edits[2].origin.span()) == "f(o[1])");
  CHECK(calls.result() == std::vector<uint32_t>{2, 3, 11, 21});
}

TEST_CASE("optimiser: a diff holds only what the pass did, however much follows") {
  std::string body = "let a = o[0]; let b = o[1]; o[2] = a * b; o[3] = a * b;";
  for (int i = 2; i < 40; ++i) {
    body += "o[3] ^= a + " + std::to_string(i) + ";";
  }
  const Optimised twice(entry_with(body), {"opt-simplify"});
  // The second product goes, and its store changes. Each `^=` loses its two pointers to `o[3]`, and
  // its load and its store change.
  const EditCount edits = twice.step("opt-redundancy").edits;
  CHECK(edits.added == 1 + 38 * 2);
  CHECK(edits.removed == edits.added + 1 + 38 * 2);
  CHECK(twice.step("opt-inline").idle());
  CHECK(twice.module("opt-inline").words == twice.module("SPIR-V").words);
}

TEST_CASE("optimiser: structs, vectors and private variables all become values") {
  const Optimised parts("struct P { a: u32, v: vec2u } var<private> g = 5u;" + entry_with(R"(
    var p: P;
    p.a = o[0];
    p.v.y = o[1];
    g += p.v.y;
    o[2] = g * p.a + p.v.x;)"));
  CHECK(parts.count("SPIR-V", spv::OpVariable) == 3);
  CHECK(parts.count("opt-scalars", spv::OpVariable) == 4);
  CHECK(parts.count("opt-dead-stores", spv::OpVariable) == 1);
  CHECK(parts.result()[2] == 16);
}

TEST_CASE("optimiser: a constant argument removes a branch") {
  const Optimised fixed("fn f(n: u32) { if n > 4 { o[2] = 1; } else { o[3] = 1; } }" +
                        entry_with("f(3);"));
  CHECK(fixed.count("opt-constants", spv::OpBranchConditional) == 1);
  CHECK(fixed.count("opt-dead-branches", spv::OpStore) == 1);
  CHECK(fixed.count("opt-merge-blocks", spv::OpLabel) == 1);
  CHECK(fixed.result() == std::vector<uint32_t>{2, 3, 0, 1});
}

TEST_CASE("optimiser: only short counted loops are unrolled, and those also run unrolled") {
  struct Case {
    std::string loop;
    uint32_t turns = 0;
    bool unrolls = false;
  };
  for (const Case& each : std::vector<Case>{
           {"for (var i = 0; i < 5; i++) { TURN }", 5, true},
           {"for (var i = 7u; i >= 2; i -= 2) { TURN }", 3, true},
           {"for (var i = -1; i <= 1; i++) { for (var j = 0u; j < 3; j += 2) { TURN } }", 6, true},
           {"for (var i = 0; i < 32; i++) { TURN }", 32, true},
           {"for (var i = 0; i < 33; i++) { TURN }", 33},
           {"for (var i = 0u; i < o[1]; i++) { TURN }", 3},
           {"var i = 0; loop { if i < 4 { break; } TURN i++; }", 0},
           {"for (var i = 0; i < 5; i++) { if o[0] == 2 && i == 3 { break; } TURN }", 3},
       }) {
    INFO(each.loop);
    std::string loop = each.loop;
    loop.replace(loop.find("TURN"), 4, "let c = a + b; a = b; b = c; o[3] *= 1 + o[0];");
    const Optimised counted(entry_with("var a = o[0]; var b = o[1];" + loop + "o[2] = a;"));
    CHECK(counted.step("opt-unroll").changed == each.unrolls);
    CHECK(counted.count("opt-unroll", spv::OpIMul) == (each.unrolls ? each.turns : 1));
    CHECK((loops_that_run(counted.run("opt-unroll")) == 0) == each.unrolls);
    std::pair<uint32_t, uint32_t> expected{2, 3};
    for (uint32_t turn = 0; turn < each.turns; ++turn) {
      expected = {expected.second, expected.first + expected.second};
    }
    CHECK(counted.result("opt-unroll")[2] == expected.first);
  }
}

TEST_CASE("optimiser: a constant does not take the name of the phi that it replaces") {
  const Optimised swaps(
      entry_with("var x = 7u; var y = 9u; for (var i = 0; i < 2; i++) { let t = x; x = y; y = t; } "
                 "o[2] = x;"));
  CHECK(value_of(disassemble(swaps.module("opt-unroll"))).text.find("%uint_7 = OpConstant") !=
        std::string::npos);
}

TEST_CASE("optimiser: the guards still report an endless loop that is shown as dead code") {
  // The bound is data, since lavapipe 25 does not finish compiling such a loop with a constant one.
  const Optimised endless(
      "fn spin(n: u32) { for (var i = 0u; i != n; i += 2) {} }" +
      entry_with("spin(2 * o[0] + 1); for (var k = 0; k < 2; k++) { o[2]++; }"));
  CHECK(endless.count("opt-merge-blocks", spv::OpLoopMerge) == 0);
  const StepRun run = endless.run("opt-merge-blocks");
  REQUIRE(run.fault);
  CHECK(endless.shader.request.shader.source->text(run.fault->diagnostic.span)
            .starts_with("for (var i"));
}

TEST_CASE("optimiser: the guards still clamp an index") {
  const Optimised wild(entry_with("var a = array(4u, 5, 6); a[0] = o[0]; o[2] = a[o[1] + 9];"),
                       {"robustness"});
  const StepRun run = wild.run("opt-merge-blocks");
  CHECK(run.warnings.size() == 1);
  CHECK(run.result.buffers.at(0).as<uint32_t>()[2] == 6);
}

TEST_CASE("optimiser: the output is right with any one step switched off") {
  const std::string wgsl = R"(
    var<private> seed = 1u;
    fn next() -> u32 { seed *= 3; if seed > 20 { return seed - 20; } return seed; })" +
                           entry_with("for (var i = 0; i < 3; i++) { o[2] += next(); }");
  for (const OptimiserPass& pass : optimiser_passes()) {
    INFO(pass.name);
    const Optimised without(wgsl, {std::string(pass.name)});
    CHECK(without.step(pass.name).switched_off());
    CHECK(without.result()[2] == 3 + 9 + 7);
  }
}

TEST_CASE("optimiser: verify blames the step that changes the output") {
  Optimised sound(entry_with("var x = o[0]; x = x - o[1]; o[2] = x;"));
  const auto verified = [&] {
    const Planned& shader = sound.shader;
    return verify(shared_runner(), shader.request, shader.plan, shader.inputs,
                  {.timeout_seconds = 60});
  };
  CHECK(verified().ok());
  auto& rebuild = sound.shader.plan.steps[sound.index("opt-ssa")].way_to_run->rebuild;
  rebuild = [right = rebuild](const SpirvModule& module) {
    SpirvModule wrong = value_of(right(module));
    std::ranges::replace(wrong.words, 5U << 16U | spv::OpISub, 5U << 16U | spv::OpIAdd);
    return Outcome(wrong);
  };
  Texts blamed;
  for (const StepVerdict& step : verified().steps) {
    if (!step.expected) {
      blamed.insert(step.name);
    }
  }
  CHECK(blamed == Texts{"opt-ssa"});
}

TEST_CASE("optimiser: a crash and a hang of the library are reported against their step") {
  const SpirvModule module = Optimised(entry_with("o[2] = 1;")).module("SPIR-V");
  const OptimiserPass crashing{{.name = "opt-crash"}, [](spvtools::Optimizer&) { std::abort(); }};
  check_fails(Optimiser(crashing)(module), FailureKind::internal,
              "in the step 'opt-crash', SPIRV-Tools crashed");
  const OptimiserPass hanging{{.name = "opt-hang"}, [](spvtools::Optimizer&) {
                                while (true) {
                                  std::this_thread::yield();
                                }
                              }};
  check_fails(Optimiser(hanging)(module), FailureKind::unsupported,
              "in the step 'opt-hang', SPIRV-Tools was stopped");
}

TEST_CASE("optimiser: the SPIR-V step lists what that form forced") {
  const Optimised plain(
      entry_with("var n = 0u; while n < o[0] { if n > 0 && o[1] > 0 { n++; } n++; }"));
  const TargetText text = value_of(explained_spirv(plain.module("SPIR-V")));
  Texts topics;
  for (const ForcedEdit& edit : text.edits) {
    topics.insert(edit.topic);
  }
  CHECK(topics == Texts{"capability", "entry point", "layout", "layout", "binding", "variable",
                        "loop", "short circuit", "branch"});
  const ForcedEdit& loop = *std::ranges::find(text.edits, "loop", &ForcedEdit::topic);
  CHECK(plain.shader.request.shader.source->text(loop.origin.span()).starts_with("while"));
}

}  // namespace
}  // namespace shadestep::test
