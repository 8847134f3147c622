// Renames every declaration of whole shaders, and asks for help all through truncated ones. Those
// of the public corpus are tried where that lies beside the checkout.

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "compiler/pipeline/lowering.h"
#include "compiler/query/bound_names.h"
#include "compiler/query/call_help.h"
#include "compiler/query/caret_scope.h"
#include "compiler/query/completion.h"
#include "compiler/query/rename.h"
#include "compiler/spirv/binary.h"
#include "compiler/spirv/writer.h"
#include "tests/support/linked_text.h"
#include "tests/support/process.h"

namespace shadestep::query {
namespace {

constexpr const char* real_corpus = "../shared/corpus/real.jsonl.xz";

std::map<std::string, std::string> real_shaders() {
  std::istringstream lines(test::run_program({"xz", "-dc", real_corpus}).out);
  std::map<std::string, std::string> shaders;
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json shader = nlohmann::json::parse(line);
    shaders[shader["id"]] = shader["source"];
  }
  return shaders;
}

Linkable lone_shader(const std::string& text) {
  const test::WrittenFiles written = test::written_files(text);
  return {{written.files[0]}, {}, written.finder};
}

// Of each entry point after all passes, without the instructions that hold names.
std::vector<std::vector<uint32_t>> nameless_spirv(const std::string& text) {
  const Checked checked = check(Source("", text));
  REQUIRE(checked.valid);
  const Program& program = checked.program;
  LoweringOptions options;
  for (const Node global : program.globals()) {
    if (global.is(Kind::override_) && !Variable{global}.initializer()) {
      options.overrides[std::string(program.name(global))] = 1;
    }
  }
  std::vector<std::vector<uint32_t>> modules;
  for (const Function entry : program.entry_points()) {
    options.entry = program.name(entry);
    const Lowering lowering = lower(program, options);
    REQUIRE_FALSE(lowering.failure);
    const Outcome<SpirvModule> module = write_spirv(lowering.steps.back().program, options);
    REQUIRE(module);
    std::vector<uint32_t>& words = modules.emplace_back();
    for (const spirv::Instruction instruction : spirv::instructions_of(module->words)) {
      const spv::Op op = instruction.op();
      if (op != spv::OpName && op != spv::OpMemberName && op != spv::OpEntryPoint) {
        words.insert(words.end(), instruction.words.begin(), instruction.words.end());
      }
    }
  }
  return modules;
}

// Each gets a name of its own, so a use that went with the wrong one shows. In a long text only
// every so many are renamed. Returns how many were.
size_t rename_all(const std::string& original) {
  constexpr size_t most_work = 4'000'000;  // Renames times bytes.
  FileTable table;
  std::vector<uint32_t> declarations;
  for (const BoundName& name : bind_names(lone_shader(original), table).names) {
    if (name.is_declared() && name.declaration == name.place) {
      declarations.push_back(name.place.offset);
    }
  }
  std::ranges::sort(declarations);
  const size_t stride = declarations.size() * original.size() / most_work + 1;
  std::string text = original;
  size_t count = 0;
  for (size_t i = 0; i < declarations.size(); i += stride, ++count) {
    const Outcome<Rename> done = rename({.shaders = {lone_shader(text)},
                                         .path = "main.wgsl",
                                         .offset = declarations[i],
                                         .name = fmt::format("renamed{}", i)});
    REQUIRE_MESSAGE(done, done.failure().message());
    const std::vector<Span>& places = done->files.at(0).places;
    for (uint32_t& offset : declarations) {
      const auto before =
          std::ranges::lower_bound(places, offset, {}, &Span::begin) - places.begin();
      offset += static_cast<uint32_t>(before * (done->to.size() - done->from.size()));
    }
    text = with_each_replaced(text, places, done->to);
  }
  CHECK(nameless_spirv(text) == nameless_spirv(original));
  return count;
}

// At the end of the first file cut short at every so many bytes, and there in the whole of it.
// Returns how many completions and overloads came.
size_t ask_everywhere(const std::string& project, size_t stride) {
  const test::WrittenFiles written = test::written_files(project);
  const ShaderFile& whole = *written.files[0];
  const Linkable shader{{written.files[0]}, {}, written.finder};
  const auto latest = std::make_shared<const Linked>(link(shader));
  size_t answers = 0;
  for (uint32_t offset = 0; offset <= whole.text.size(); offset += stride) {
    for (const std::string& text : {whole.text.substr(0, offset), whole.text}) {
      const CaretScope scope(
          {shader, latest, std::make_shared<ShaderFile>(ShaderFile{whole.path, text}), offset});
      answers +=
          complete(scope).all.size() + help_with_call(scope).value_or(CallHelp()).overloads.size();
    }
  }
  return answers;
}

TEST_CASE("rename: the examples compile to the same SPIR-V with every name changed") {
  for (const char* example : {"flock", "prefix_sum", "shadows"}) {
    CHECK(rename_all(test::read_file(fmt::format("assets/examples/{}.wgsl", example))) > 10);
  }
}

TEST_CASE("completion: it answers at every offset of a truncated file, in each dialect") {
  const std::string code =
      "struct S { @size(8) é: array<vec2<f32>, 2> } /* a */ var<private> s: S;\n@fragment fn f("
      "@location(0) x: f32) { for (var i = 0; i < 2; i++) { let a = max(s.é[i].xy, vec2(x, 1.)); } "
      "}\n";
  for (const std::string& project :
       {code,
        "== a.wesl\nimport package::b::{c as d, e::*};\n@if(A) const g = b::c;\n" + code +
            "== b.wesl\nconst c = 1;",
        "#import \"b.wgsl\"::{c,\n}\n#ifdef A\nconst g = #{B};\n#endif\n" + code +
            "== b.wgsl\nconst c = 1;",
        "#include \"b.wgsl\"\n#define F(a) a\nconst g = F(c);\n" + code + "== b.wgsl\nconst c = 1;",
        "== a.js\nconst n = 1, s = `const c = ${n};" + code + "`;"}) {
    CHECK(ask_everywhere(project, 1) > 1000);
  }
}

TEST_CASE("rename: the real shaders compile to the same SPIR-V with their names changed" *
          doctest::test_suite("corpus") * doctest::skip(!std::filesystem::exists(real_corpus))) {
  size_t renames = 0;
  for (const auto& [id, text] : real_shaders()) {
    INFO(id);
    renames += rename_all(text);
  }
  MESSAGE(renames, " renames");
  CHECK(renames > 0);
}

TEST_CASE("completion: it answers all through the real shaders, truncated and whole" *
          doctest::test_suite("corpus") * doctest::skip(!std::filesystem::exists(real_corpus))) {
  constexpr size_t most_work = 300'000;  // Places times bytes.
  size_t places = 0;
  for (const auto& [id, text] : real_shaders()) {
    INFO(id);
    const size_t stride = std::min(text.size() * text.size() / most_work + 1, text.size() / 7);
    places += text.size() / stride + 1;
    CHECK(ask_everywhere(text, stride) > 0);
  }
  MESSAGE(places, " places");
}

}  // namespace
}  // namespace shadestep::query
