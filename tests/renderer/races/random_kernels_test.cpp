// Seeded kernels that have no race by construction, and need every barrier and atomic that they
// have.
//
// Each space of memory has a chain: write by one permutation, barrier, read by another, barrier.
// The three chains are shuffled together in a loop, so the barriers of the others often lie between
// a chain's accesses, and must not count.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <deque>
#include <random>

#include "tests/renderer/races/raced.h"

namespace shadestep::test {
namespace {

// A way to hold a value for each invocation. In the statements, {0} is the index.
struct Holder {
  std::string_view type;
  std::string_view write;
  std::string_view read;
};

constexpr auto holders = std::to_array<Holder>({
    {"u32", "{1}[{0}] = v;", "v += {1}[{0}];"},
    {"u32", "{1}[{0}] += v;", "if v != 77777 && {1}[{0}] != 77777 {{ v++; }}"},
    {"u32", "put_{1}(&{1}[{0}], v);", "{{ let p = &{1}[{0}]; v += *p; }}"},
    {"vec4u", "{1}[{0}].y = v;", "v += {1}[{0}].w;"},
    {"Pair", "{1}[{0}] = Pair(v, vec2(v));", "v += {1}[{0}].second.x;"},
    {"Pair", "{1}[{0}].first = v;", "{{ let all = {1}[{0}]; v += all.first; }}"},
    {"mat2x2f", "{1}[{0}][1] = vec2(f32(v));", "v += u32(determinant({1}[{0}]) > 0);"},
    {"array<u32, 10>", "{1}[{0}][round + 7] = v;", "{{ let all = {1}[{0}]; v += all[round]; }}"},
});

struct KernelLine {
  std::string text;
  std::string spoiled;   // In place of the text, it makes a race.
  std::string variable;  // On this one. Empty if the line cannot be spoiled.
};

class RandomKernel {
 public:
  explicit RandomKernel(uint32_t seed) : random_(seed) {
    const uint32_t width = 2U << below(3);
    const uint32_t height = 1U << below(3);
    lanes_ = 2 * width * height;
    add(fmt::format("const lanes = {}u; struct Pair {{ first: u32, second: vec2u }}", lanes_));
    std::vector<std::deque<KernelLine>> chains{
        array_chain("tile", "workgroup",
                    below(2) == 0 ? "workgroupBarrier();" : "v += workgroupUniformLoad(&still);"),
        array_chain("data", "storage", "storageBarrier();"), texture_chain(), counter_chain()};
    add("var<workgroup> still: u32;");
    add(
        fmt::format("@compute @workgroup_size({}, {}, 2) fn main(@builtin(local_invocation_index) "
                    "i: u32, @builtin(workgroup_id) group: vec3u) {{",
                    width, height));
    add("let g = group.x + 2 * group.y; var v = i + 1;");
    add("for (var round = 0u; round < 2; round++) {");
    while (!chains.empty()) {
      std::deque<KernelLine>& chain = chains[below(chains.size())];
      lines.push_back(chain.front());
      chain.pop_front();
      std::erase_if(chains, [](const auto& each) { return each.empty(); });
    }
    add("} }");
  }

  Pipeline pipeline(const KernelLine* spoiled = nullptr) const {
    std::string text;
    for (const KernelLine& line : lines) {
      text += (&line == spoiled ? line.spoiled : line.text) + "\n";
    }
    return Pipeline(text, "dispatch = [2, 2, 1]\ntextures.image.size = [64, 4]");
  }

  std::vector<KernelLine> lines;

 private:
  uint32_t below(size_t limit) { return static_cast<uint32_t>(random_() % limit); }
  void add(std::string text) { lines.push_back({std::move(text)}); }

  // Every invocation reads what another wrote.
  std::array<std::string, 2> permutations() {
    const uint32_t factor = 2 * below(lanes_) + 1;
    const uint32_t shift = below(lanes_);
    const uint32_t other_shift = shift + 1 + below(lanes_ - 1);
    return {fmt::format("(i * {} + {}) % lanes", factor, shift),
            fmt::format("(i * {} + {}) % lanes", factor, other_shift)};
  }

  static std::deque<KernelLine> chain_of(const std::string& variable, std::string write,
                                         std::string read, const std::string& barrier) {
    return {
        {std::move(write)}, {barrier, "", variable}, {std::move(read)}, {barrier, "", variable}};
  }

  std::deque<KernelLine> array_chain(const std::string& name, std::string_view space,
                                     const std::string& barrier) {
    const bool is_buffer = space == "storage";
    const Holder& holder = holders.at(below(holders.size()));
    const std::string_view access = is_buffer ? ", read_write" : "";
    add(fmt::format("{} var<{}{}> {}: array<{}, 4 * lanes>;",
                    is_buffer ? "@group(0) @binding(0)" : "", space, access, name, holder.type));
    add(fmt::format("fn put_{}(p: ptr<{}, u32{}>, v: u32) {{ *p = v; }}", name, space, access));
    const auto [to, from] = permutations();
    const std::string start = is_buffer ? "g * lanes + " : "";
    return chain_of(name, fmt::format(fmt::runtime(holder.write), start + to, name),
                    fmt::format(fmt::runtime(holder.read), start + from, name), barrier);
  }

  std::deque<KernelLine> texture_chain() {
    add("@group(0) @binding(1) var image: texture_storage_2d<r32uint, read_write>;");
    const auto [to, from] = permutations();
    return chain_of("image", fmt::format("textureStore(image, vec2({}, g), vec4(v));", to),
                    fmt::format("v += textureLoad(image, vec2({}, g)).x;", from),
                    "textureBarrier();");
  }

  // Either the invocations of a workgroup share a bin, or one from each workgroup does.
  std::deque<KernelLine> counter_chain() {
    const bool is_buffer = below(2) == 0;
    add("struct Bins { safe: array<atomic<u32>, 4>, plain: array<u32, 4> }");
    add(is_buffer ? "@group(0) @binding(2) var<storage, read_write> bins: Bins;"
                  : "var<workgroup> bins: Bins;");
    const std::string guard = is_buffer ? fmt::format("if i == {}", below(lanes_)) : "";
    const std::string bin = fmt::format("i % {}", 1 + below(3));
    return {{fmt::format("{} {{ atomicAdd(&bins.safe[{}], v); }}", guard, bin),
             fmt::format("{} {{ bins.plain[{}] += v; }}", guard, bin), "bins"}};
  }

  std::mt19937 random_;
  uint32_t lanes_ = 0;
};

TEST_CASE("races: a random kernel has none, and has one without any barrier or atomic") {
  const char* wanted = std::getenv("RACE_SEEDS");
  const uint32_t seeds = wanted != nullptr ? static_cast<uint32_t>(std::stoul(wanted)) : 3;
  for (uint32_t seed = 1; seed <= seeds; ++seed) {
    CAPTURE(seed);
    const RandomKernel kernel(seed);
    const hazards::Hazards sound = races_of(kernel.pipeline());
    CHECK(sound.found.empty());
    CHECK(sound.unchecked.empty());
    for (const KernelLine& line : kernel.lines) {
      if (!line.variable.empty()) {
        CAPTURE(&line - kernel.lines.data());
        const hazards::Hazards spoiled = races_of(kernel.pipeline(&line));
        REQUIRE(spoiled.found.size() == 1);
        CHECK(spoiled.found[0].severity == Severity::error);
        CHECK(spoiled.found[0].place.starts_with(line.variable));
      }
    }
  }
}

}  // namespace
}  // namespace shadestep::test
