// The programs come from a grammar, in which `[[rule]]` stands for any of that rule's texts.

#include "tests/app/passes/random_program.h"

#include <fmt/format.h>

#include <bit>
#include <cctype>
#include <map>
#include <random>

namespace shadestep::test {
namespace {

using Texts = std::vector<std::string>;

constexpr uint32_t buffer_words = 16384;
constexpr uint32_t max_depth = 5;

constexpr std::string_view helpers = R"(
var<private> trace = 1u;
var<private> cells = array(3u, 1u, 4u, 1u);
var<workgroup> shared_cells: array<u32, 4>;
fn note(x: u32) -> u32 { trace = trace * 31u + x; return trace >> 3u; }
fn next() -> u32 { cells[trace & 3u] += 7u; data.counter++; return note(cells[1]); }
fn twice(x: u32) -> u32 { return x * 2u + (cells[2] & 1u); }
fn in_function(p: ptr<function, u32>, x: u32) -> u32 { *p += x + 1u; return note(*p); }
fn in_array(p: ptr<function, array<u32, 4>>, x: u32) -> u32 { return in_function(&p[x & 3u], x); }
fn in_private(p: ptr<private, u32>, x: u32) -> u32 { *p ^= x; return note(*p); }
fn in_workgroup(p: ptr<workgroup, u32>, x: u32) -> u32 { *p += x; return note(*p); }
fn in_storage(p: ptr<storage, u32, read_write>, x: u32) -> u32 { *p -= x; return note(*p); }
)";

// A rule that is nested too deeply takes the text of its `leaf` rule, if it has one.
std::map<std::string, Texts> base_grammar() {
  return {
      {"leaf value", {"a", "b", "trace", "v.y", "cells[1]", "data.counter", "next()"}},
      {"value",
       {"[[leaf value]]",
        "[[place]]",
        "[[field]]",
        "next()",
        "note([[value]])",
        "twice([[value]])",
        "([[value]] [[operator]] [[value]])",
        "([[value]] [[operator]] [[value]])",
        "([[value]] [[operator]] 5)",
        "([[value]] / ([[value]] | 1))",
        "([[value]] >> ([[value]] & 7))",
        "select([[value]], [[value]], [[condition]])",
        "max([[value]], [[value]])",
        "vec3([[value]], [[value]], [[value]])[ [[value]] % 3]",
        "array([[value]], 9, [[value]], 2)[ [[index]] ]",
        "in_function(&[[local]], [[value]])",
        "in_array(&row, [[value]])",
        "in_private(&cells[ [[index]] ], [[value]])",
        "in_workgroup(&shared_cells[ [[index]] ], [[value]])",
        "in_storage(&data.words[ [[index]] ], [[value]])",
        "atomicAdd(&data.total, [[value]])",
        "arrayLength(&data.tail)",
        "u32([[signed]])",
        "u32([[signed]] < [[signed]])"}},
      {"leaf signed", {"i32(trace)", "i32(a | 0x7fffffff)", "i32((b | 1) << 31)"}},
      {"signed",
       {"i32([[value]])", "([[signed]] [[operator]] [[signed]])", "([[signed]] + 0x7ffffff0)",
        "([[signed]] * -3 / 3)", "(-[[signed]])", "abs([[signed]])", "([[signed]] << (b & 31))",
        "dot(vec2([[signed]]), vec2(3, [[signed]]))", "(abs(-vec3i(v.xyz)) * [[signed]] - 9).y"}},
      {"operator", {"+", "-", "*", "^", "|", "&"}},
      {"index", {"2", "[[value]] & 3", "[[value]] % 4"}},
      {"local", {"a", "b", "row[ [[index]] ]"}},
      {"whole place",
       {"[[local]]", "cells[ [[index]] ]", "data.words[ [[index]] ]", "shared_cells[ [[index]] ]"}},
      {"place", {"[[whole place]]", "[[whole place]]", "v[ [[index]] ]", "v.z"}},
      {"leaf condition", {"(a < b)", "((next() & 1) == 0)"}},
      {"condition",
       {"([[value]] < [[value]])", "(([[value]] & 2) == 0)", "([[condition]] && [[condition]])",
        "([[condition]] || [[condition]])", "![[condition]]"}},
      {"leaf statement", {"a += next();", "b ^= a;", "v.w++;"}},
      {"statement",
       {"[[place]] = [[value]];",
        "[[place]] [[operator]]= [[value]];",
        "[[place]]++;",
        "_ = [[value]];",
        "[[store]]",
        "[[store]]",
        "[[copy]]",
        "v.wx = vec2([[value]], [[value]]);",
        "v.zyx += vec3([[value]]);",
        "{ let p = &[[whole place]]; [[statement]] *p += [[value]]; }",
        "{ var a = [[value]]; let min = [[value]]; [[statement]] b += a + min; }",
        "if [[condition]] { [[statement]] } else if [[condition]] { [[statement]] } else { b++; }",
        "for (var i = 0u; i < 3 && [[condition]]; i += 1 + ([[value]] & 1)) { [[body]] a += i; }",
        "{ var n = 0; while [[condition]] { n++; if n > 2 { break; } [[body]] } }",
        "{ var n = 0; loop { [[body]] continuing { n++; break if [[condition]] || n > 2; } } }",
        "{ var n = 0; loop { n++; if n > 2 { break; } [[body]] } }",
        ("{ var n = 0; loop { if n > 1 { break; } let k = [[value]]; [[body]] continuing { n++; if "
         "[[condition]] { a += k; } } } }"),
        "loop { [[statement]] if [[condition]] { break; } [[statement]] break; }",
        "for (var n = 0; ; n++) { if n == 2 { break; } else { [[body]] } }",
        "{ var s = [[signed]]; s++; s *= [[signed]]; s--; a ^= u32(s); }",
        "if [[condition]] { [[statement]] } else { if [[condition]] { return [[value]]; } }",
        "switch [[value]] { default { [[statement]] if [[condition]] { break; } b++; } }",
        ("switch [[signed]] & 3 { case 1 { [[statement]] } case 2, default { [[statement]] } case "
         "-1, 3 {} }")}},
      {"leaf body", {"if [[condition]] { continue; } a++;", "if [[condition]] { break; } b++;"}},
      {"body",
       {"[[statement]] [[statement]]", "if [[condition]] { continue; } [[statement]]",
        "[[statement]] if [[condition]] { break; }", "if [[condition]] { return [[value]]; }",
        "if [[condition]] { [[body]] } else { [[body]] } a++;", "[[statement]] continue;",
        "if [[condition]] { break; } else { continue; }",
        "switch [[value]] & 3 { case 0 { continue; } case 1, 2 { [[statement]] } default {} } b++;",
        "switch [[value]] & 1 { case 0 { [[body]] } default { [[body]] } } b++;",
        "switch [[value]] { default { [[body]] } } b++;",
        "switch [[value]] { case 1, default { if [[condition]] { continue; } [[body]] } } a++;"}},
  };
}

const Texts edge_values{
    "([[value]] / ([[value]] & 1))",
    "([[value]] % ([[value]] & 3))",
    "u32(i32([[value]] << 31) / (i32([[value]] & 3) - 2))",
    "u32(i32([[value]] * 77777777) % (i32([[value]] & 7) - 4))",
    "([[value]] << [[value]])",
    "u32(i32([[value]]) >> [[value]])",
    "u32(f32(i32([[value]] & 255) - 128) * 67108864.0)",
    "clamp([[value]], [[value]], [[value]])",
    "extractBits([[value]], [[value]] & 63, [[value]] & 63)",
    "insertBits([[value]], [[value]], [[value]] & 63, [[value]] & 63)",
};

// The grammar's own names, and what they are replaced by: names that mean something in GLSL, HLSL
// or MSL or to SPIRV-Cross, or that become equal there.
const Texts plain_names{"a",    "b",      "v",     "row",  "copy",    "n",     "k",
                        "s",    "p",      "trace", "note", "next",    "twice", "cells",
                        "data", "params", "S0",    "S1",   "S2",      "m0",    "m1",
                        "m2",   "words",  "total", "tail", "in_array"};
const Texts awkward_names{"fmod",
                          "extract_bits",
                          "insert_bits",
                          "bitfieldExtract",
                          "mix",
                          "lerp",
                          "mul",
                          "uint",
                          "int",
                          "uint4",
                          "float3",
                          "uvec4",
                          "half",
                          "in",
                          "out",
                          "main0",
                          "comp_main",
                          "kernel",
                          "device",
                          "thread",
                          "constant",
                          "length",
                          "fast",
                          "metal",
                          "as_type",
                          "asuint",
                          "input",
                          "sample",
                          "buffer",
                          "matrix",
                          "and",
                          "not",
                          "M_PI",
                          "INFINITY",
                          "gl_Position",
                          "GL_core_profile",
                          "spvUnsafeArray",
                          "SPIRV_Cross_Input",
                          "_12",
                          "_m0",
                          "_m1_pad",
                          "a__b",
                          "a_b",
                          "a_b_1",
                          "é",
                          "è",
                          "params_m0",
                          "data_block",
                          "push_constants",
                          "memory_order_relaxed",
                          "atomic_uint",
                          "InterlockedAdd",
                          "barrier",
                          "packed_float3",
                          "abs_i32"};

// A type for a buffer, and the ways from it to its scalars.
struct Layout {
  struct Scalar {
    std::string path;
    bool is_float = false;
  };
  std::string name;
  uint32_t size_bound = 0;
  std::vector<Scalar> scalars;
};

class ProgramGenerator {
 public:
  explicit ProgramGenerator(const ProgramRecipe& recipe) : recipe_(recipe), random_(recipe.seed) {
    if (recipe.edge_cases) {
      grammar_["value"].insert(grammar_["value"].end(), edge_values.begin(), edge_values.end());
    }
  }

  RandomProgram generate() {
    declare_buffers();
    text_ += helpers;
    std::string calls = "  shared_cells = array(2u, 7u, 1u, 8u);\n";
    for (uint32_t i = 0; i < recipe_.functions; ++i) {
      text_ += fmt::format("fn case_{}() -> u32 {{\n", i);
      expand(R"(  var a = trace; var b = 2u; var v = vec4(a, 1, 2, 3); var row = array(b, a, 5, 6);
  var copy = params;
  [[statement]]
  [[statement]]
  [[statement]]
  return a + 3 * b + dot(v, vec4u(5, 7, 9, 11)) + (row[0] ^ row[1]) + (row[2] ^ row[3]);
}
)",
             0);
      calls += fmt::format("  data.results[{0}] = case_{0}() + trace;\n", i);
    }
    text_ += fmt::format("@compute @workgroup_size(1) fn main() {{\n{}}}\n", calls);
    // Every word is a small whole f32, so that it is safe to read as any scalar.
    std::vector<uint32_t> words(buffer_words);
    for (uint32_t& word : words) {
      word = std::bit_cast<uint32_t>(static_cast<float>(below(1000)));
    }
    return {recipe_.awkward_names ? renamed() : text_, words};
  }

 private:
  uint32_t below(size_t count) { return static_cast<uint32_t>(random_() % count); }

  std::string renamed() {
    Texts unused = awkward_names;
    std::map<std::string, std::string> names;
    for (const std::string& name : plain_names) {
      const auto chosen = unused.begin() + below(unused.size());
      names[name] = *chosen;
      unused.erase(chosen);
    }
    std::string result;
    std::string word;
    for (const char c : text_) {
      if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
        word += c;
      } else {
        result += (names.contains(word) ? names[word] : word) + c;
        word.clear();
      }
    }
    return result;
  }

  void expand(std::string_view text, uint32_t depth) {
    for (size_t open = text.find("[["); open != std::string_view::npos; open = text.find("[[")) {
      const size_t close = text.find("]]", open);
      std::string rule(text.substr(open + 2, close - open - 2));
      text_ += text.substr(0, open);
      text.remove_prefix(close + 2);
      if (depth + below(3) >= max_depth && grammar_.contains("leaf " + rule)) {
        rule.insert(0, "leaf ");
      }
      const Texts& choices = grammar_.at(rule);
      expand(choices[below(choices.size())], depth + 1);
    }
    text_ += text;
  }

  static Layout nest(std::string name, uint32_t size_bound, const std::string& step,
                     const Layout& inner) {
    Layout outer{std::move(name), size_bound, inner.scalars};
    for (Layout::Scalar& scalar : outer.scalars) {
      scalar.path.insert(0, step);
    }
    return outer;
  }

  static std::string index_below(uint32_t count) { return fmt::format("[ [[value]] % {}]", count); }

  Layout member_type(const std::vector<Layout>& structs) {
    const Layout integer{"u32", 4, {{"", false}}};
    const Layout floating{"f32", 4, {{"", true}}};
    const uint32_t count = 2 + below(3);
    const uint32_t rows = 2 + below(3);
    const std::vector<Layout> choices{
        integer,
        floating,
        nest(fmt::format("vec{}u", count), 16, index_below(count), integer),
        nest("vec3f", 16, ".z", floating),
        nest(fmt::format("mat{}x{}f", count, rows), 64, index_below(count) + index_below(rows),
             floating),
        structs.empty() ? integer : structs[below(structs.size())],
    };
    const Layout& element = choices[below(choices.size())];
    if (below(3) != 0) {
      return element;
    }
    return nest(fmt::format("array<{}, 2>", element.name), element.size_bound * 2, index_below(2),
                element);
  }

  Layout declare_struct(const std::vector<Layout>& earlier) {
    Layout result{fmt::format("S{}", earlier.size()), 32, {}};
    text_ += fmt::format("struct {} {{\n", result.name);
    for (uint32_t i = 0, count = 2 + below(2); i < count; ++i) {
      const Layout type = member_type(earlier);
      const uint32_t size = type.size_bound + 4 * below(4);
      const Texts attributes{"", "", "@align(32) ", fmt::format("@size({}) ", size)};
      text_ += fmt::format("  {}m{}: {},\n", attributes[below(attributes.size())], i, type.name);
      const Layout member = nest("", 0, fmt::format(".m{}", i), type);
      result.scalars.insert(result.scalars.end(), member.scalars.begin(), member.scalars.end());
      result.size_bound += size + 32;
    }
    result.size_bound = (result.size_bound + 31) / 32 * 32;
    text_ += "}\n";
    return result;
  }

  void declare_buffers() {
    std::vector<Layout> structs;
    while (structs.size() < 3) {
      structs.push_back(declare_struct(structs));
    }
    text_ += fmt::format(R"(struct Data {{
  results: array<u32, {}>, counter: u32, total: atomic<u32>, words: array<u32, 4>,
  fixed: S2, tail: array<S2>,
}}
@group(0) @binding(0) var<storage, read_write> data: Data;
@group(0) @binding(1) var<uniform> params: S2;
)",
                         recipe_.functions);
    const std::string element = "data.tail" + index_below(2);
    for (const auto& [path, is_float] : structs.back().scalars) {
      for (const std::string root : {"data.fixed", element.c_str(), "copy", "params"}) {
        grammar_["field"].push_back(fmt::format("u32({}{})", root, path));
        if (root != "params") {
          grammar_["store"].push_back(fmt::format("{}{} = {};", root, path,
                                                  is_float ? "f32([[value]] & 255)" : "[[value]]"));
        }
      }
    }
    grammar_["copy"] = {element + " = copy;", element + " = params;", "copy = " + element + ";",
                        "data.fixed = " + element + ";", "data.fixed.m1 = params.m1;"};
  }

  ProgramRecipe recipe_;
  std::mt19937 random_;
  std::map<std::string, Texts> grammar_ = base_grammar();
  std::string text_;
};

}  // namespace

RandomProgram random_program(const ProgramRecipe& recipe) {
  return ProgramGenerator(recipe).generate();
}

}  // namespace shadestep::test
