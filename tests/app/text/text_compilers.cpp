#include "tests/app/text/text_compilers.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <array>
#include <cstring>
#include <set>
#include <sstream>

#include "compiler/check/check.h"
#include "compiler/pipeline/lowering.h"
#include "compiler/text/target_text.h"

namespace shadestep::test {
namespace {

// glslang lacks shader model 6.2's `b.Load<T>(at)` and `b.Store<T>(at, value)`. They become calls
// of functions with the same types.
std::string without_templated_access(std::string text) {
  std::set<std::string> helpers;
  for (const std::string method : {"Load", "Store"}) {
    const std::string mark = "." + method + "<";
    for (size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at)) {
      const size_t begin = text.find_last_of(" (-[!~", at) + 1;
      const size_t end = text.find(">(", at);
      const std::string type = text.substr(at + mark.size(), end - at - mark.size());
      helpers.insert(
          fmt::format("{0} Load_{0}(uint b, uint at) {{ return ({0})0; }} void Store_{0}(uint b, "
                      "uint at, {0} v) {{}} ",
                      type));
      text.replace(begin, end + 2 - begin,
                   fmt::format("{}_{}({}.Load(0), ", method, type, text.substr(begin, at - begin)));
    }
  }
  return fmt::format("{}{}", fmt::join(helpers, ""), text);
}

void erase_between(std::string& text, std::string_view first, std::string_view last) {
  for (size_t at = text.find(first); at != std::string::npos; at = text.find(first)) {
    text.erase(at, text.find(last, at) + last.size() - at);
  }
}

// Each text gets a namespace, and its index as a file name. `sign` is one that it may overload.
std::string in_namespace(std::string text, size_t index) {
  erase_between(text, "#include", "\n");
  erase_between(text, "template<typename T, size_t Num>\nstruct spvUnsafeArray", "\n};");
  erase_between(text, "template<typename T, int Cols, int Rows=Cols>\nstruct spvStorageMatrix",
                "\n};");
  return fmt::format("#line 1 \"text {0}\"\nnamespace text_{0} {{ using metal::sign;\n{1}}}\n",
                     index, text);
}

// In MSL, 1.0 is a float.
Finished run_clang(const Flags& flags) {
  Flags command{"clang++-19",
                "-std=c++17",
                "-w",
                "-fdeclspec",
                "-ferror-limit=0",
                "-fno-caret-diagnostics",
                "-fno-spell-checking",
                "-fbracket-depth=2048",
                "-Xclang",
                "-cl-single-precision-constant",
                "-include",
                "tests/app/text/metal_stdlib"};
  command.insert(command.end(), flags.begin(), flags.end());
  return run_program(command);
}

// A kernel's arguments are told apart by their types. A constant of four bytes is the push-constant
// block, which holds the buffer's size.
constexpr std::string_view kernel_runner = R"(
#include <stdio.h>
alignas(256) char storage[1 << 20], uniforms[1 << 20];
uint size;
template <typename T> struct Argument { static T get() { return T(0); } };
template <typename T> struct Argument<T&> { static T& get() { return *(T*)storage; } };
template <typename T> struct Argument<const T&> {
  static const T& get() { return sizeof(T) == 4 ? *(T*)&size : *(T*)uniforms; }
};
template <typename... T> void run(void (*entry)(T...), const char* path) {
  size = fread(storage, 1, sizeof storage, fopen(path, "rb"));
  __builtin_memcpy(uniforms, storage, size);
  entry(Argument<T>::get()...);
  fwrite(storage, 1, size, stdout);
}
)";

}  // namespace

Outcome<std::string> text_of(const Program& program, const LoweringOptions& options) {
  const Lowering lowering = lower(program, options);
  if (lowering.failure) {
    return *lowering.failure;
  }
  const Outcome<SpirvModule> module = write_spirv(lowering.steps.back().program, lowering.options);
  if (!module) {
    return module.failure();
  }
  const Outcome<TargetText> text = target_text(*module, options.target);
  return text ? Outcome<std::string>(text->text) : text.failure();
}

std::string text_of(const std::string& wgsl, Target target) {
  const Source source("shader.wgsl", wgsl);
  const Checked checked = check(source);
  if (!checked.valid) {
    FAIL(checked.diagnostics.front().message, " in\n", wgsl);
  }
  const Outcome<std::string> text = text_of(checked.program, {.target = target});
  if (!text) {
    FAIL(text.failure().message());
  }
  return *text;
}

std::optional<std::string> glslang_error(const std::string& text, Target target, Stage stage) {
  [[maybe_unused]] static const bool ready = glslang::InitializeProcess();
  constexpr std::array stages = {EShLangVertex, EShLangFragment, EShLangCompute};
  const bool is_hlsl = target == Target::hlsl;
  const std::string source = is_hlsl ? without_templated_access(text) : text;
  const char* const start = source.c_str();

  glslang::TShader shader(stages.at(static_cast<size_t>(stage)));
  shader.setStrings(&start, 1);
  shader.setEntryPoint("main");
  shader.setEnvInput(is_hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl, shader.getStage(),
                     glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
  // glslang lacks most of HLSL's functions for 16-bit types, so `half` is left to mean `float`.
  const unsigned rules = EShMsgSpvRules | EShMsgVulkanRules | EShMsgSuppressWarnings |
                         (is_hlsl ? EShMsgReadHlsl : EShMsgDefault);
  if (shader.parse(GetDefaultResources(), 450, false, static_cast<EShMessages>(rules))) {
    return std::nullopt;
  }
  const std::string log = shader.getInfoLog();
  return log.substr(0, log.find('\n'));
}

std::map<size_t, std::string> msl_errors(const std::vector<std::string>& texts) {
  std::string all;
  for (size_t i = 0; i < texts.size(); ++i) {
    all += in_namespace(texts[i], i);
  }
  const Scratch scratch;
  const Finished done = run_clang({"-fsyntax-only", scratch.write("all.cpp", all)});
  std::map<size_t, std::string> errors;
  std::istringstream lines(done.err);
  std::string error;
  // An error inside a template is followed by a note at the text that used it.
  for (std::string line; std::getline(lines, line);) {
    error = line.find("error: ") != std::string::npos ? line : error;
    if (line.starts_with("text ") && !error.empty()) {
      errors.try_emplace(std::stoul(line.substr(line.find(' '))), std::exchange(error, ""));
    }
  }
  REQUIRE_MESSAGE((done.status == 0) == errors.empty(), done.err);
  return errors;
}

std::vector<Words> run_msl(const std::vector<MslKernel>& kernels, bool sanitised) {
  const Scratch scratch;
  std::string all;
  std::string calls;
  for (size_t i = 0; i < kernels.size(); ++i) {
    const Words& words = kernels[i].words;
    all += in_namespace(kernels[i].text, i);
    calls +=
        fmt::format("run(text_{}::main0, \"{}\");\n", i,
                    scratch.write(std::to_string(i), {reinterpret_cast<const char*>(words.data()),
                                                      words.size() * sizeof(uint32_t)}));
  }
  all += fmt::format("{}int main() {{\n{}}}\n", kernel_runner, calls);
  const Finished built = run_clang(
      {"-O2", "-fno-strict-aliasing", sanitised ? "-fsanitize=undefined" : "-fno-sanitize=all",
       "-fno-sanitize-recover=all", scratch.write("all.cpp", all), "-o", scratch.path("all")});
  REQUIRE_MESSAGE(built.status == 0, built.err);
  const Finished ran = run_program({scratch.path("all")});
  REQUIRE_MESSAGE(ran.status == 0, ran.err);

  std::vector<Words> results;
  std::string_view bytes = ran.out;
  for (const MslKernel& kernel : kernels) {
    const size_t size = kernel.words.size() * sizeof(uint32_t);
    REQUIRE(bytes.size() >= size);
    std::memcpy(results.emplace_back(kernel.words.size()).data(), bytes.data(), size);
    bytes.remove_prefix(size);
  }
  return results;
}

}  // namespace shadestep::test
