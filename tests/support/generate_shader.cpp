// Expands a typed grammar at random. `$f` stands for an f32 and `$F` for a place that holds one,
// and so on. A block may shadow a variable but keeps its type, so every expansion is well typed.

#include <fmt/core.h>

#include <map>
#include <random>
#include <vector>

#include "tests/support/random_shaders.h"

namespace shadestep::test {
namespace {

constexpr std::string_view prelude = R"(diagnostic(off, derivative_uniformity);
struct Item { @size(8) weight: f32, tint: vec3f, @align(32) turn: mat2x2f, count: i32 }
struct Pool { total: atomic<u32>, best: f32, items: array<Item> }
struct Settings { gain: f32, steps: array<vec2f, 3>, item: Item, turn: mat2x2f }
struct Push { shift: vec2f, mode: u32 }
@group(0) @binding(0) var<storage, read_write> pool: Pool;
@group(0) @binding(1) var<uniform> settings: Settings;
@group(0) @binding(2) var<storage, read_write> numbers: array<i32>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;
@group(1) @binding(2) var canvas: texture_storage_2d<rgba8unorm, write>;
var<immediate> push: Push;
var<private> ticks: i32;
var<private> spare: array<Item, 2>;
override rounds = 3u;
var<workgroup> tile: array<f32, rounds * 2>;
const weights = array(0.25, 0.5, 1);
fn bump(p: ptr<function, i32>) -> i32 { *p += 1; return *p; }
fn tick() -> i32 { ticks++; return ticks; }
fn heavier(p: ptr<storage, Item, read_write>) -> f32 { p.weight *= 2; return p.weight; }
fn length_of(p: ptr<storage, array<Item>, read_write>) -> u32 { return arrayLength(p); }
fn helper0(x: f32) -> f32 { return x; }
)";

constexpr std::string_view locals =
    "var f = x; var i = 1; var u = 2u; var v = vec3f(x); var t = Item(); var a = array<i32, 4>();";

// The first choice of each rule ends the recursion. None is constant, so none fails to evaluate.
using Grammar = std::map<char, std::vector<std::string_view>>;

Grammar shared_grammar() {
  return {
      {'F', {"f", "v.y", "v[$i]", "$T.weight", "pool.best", "$V.x", "$T.turn[$u][1]", "(*(&f))"}},
      {'I', {"i", "a[$i]", "numbers[$u]", "ticks", "$T.count"}},
      {'V', {"v", "$T.tint"}},
      {'T', {"t", "pool.items[$i]", "spare[$u]"}},
      {'f',
       {"f",
        "$F",
        "($f + $f)",
        "($f * 2.5)",
        "(1 - $f)",
        "($f / $f)",
        "-($f)",
        "f32($i)",
        "$h($f)",
        "dot($v, $v)",
        "select($f, 0.5, $b)",
        "clamp($f, 0, 1)",
        "settings.gain",
        "settings.steps[$i].y",
        "weights[$u]",
        "push.shift.x",
        "heavier(&pool.items[$u])",
        "$m[$i].x",
        "$t.weight",
        "modf($f).whole",
        "saturate($f)",
        "length($v)"}},
      {'i',
       {"i", "$I", "($i - $i)", "($i / $i)", "($i % 3)", "($i << $u)", "bump(&i)", "bump(&a[$u])",
        "tick()", "i32($f)", "i32($b)", "firstLeadingBit($i)", "extractBits($i, $u, 4)",
        "frexp($f).exp", "~($i)"}},
      {'u',
       {"u", "($u + rounds)", "($u % $u)", "($u >> 1)", "u32($i)", "bitcast<u32>($f)",
        "arrayLength(&numbers)", "length_of(&pool.items)", "atomicAdd(&pool.total, $u)",
        "atomicLoad(&pool.total)", "push.mode",
        "atomicCompareExchangeWeak(&pool.total, $u, 1).old_value", "countLeadingZeros($u)",
        "textureDimensions(picture, $i).x"}},
      {'b',
       {"(i > 0)", "($f >= $f)", "($i == $i)", "($u != 1)", "($b && $b)", "($b || $b)", "($b & $b)",
        "!($b)", "any($v <= $v)", "(true && $b)",
        "atomicCompareExchangeWeak(&pool.total, 0, $u).exchanged"}},
      {'v',
       {"v", "$V", "vec3($f, 1, $f)", "($v * $f)", "$v.zxy", "cross($v, $v)", "mix($v, $v, $f)",
        "vec3f($m * $v.xy, 0)", "textureLoad(picture, vec2($i), $u).rgb",
        "textureSampleLevel(picture, smoothly, $v.xy, $f).rgb"}},
      {'m',
       {"t.turn", "settings.turn", "($m * $m)", "($m + $m)", "mat2x2($f, 0, 0, $f)",
        "transpose($m)"}},
      {'t', {"t", "$T", "settings.item", "Item($f, $v, $m, $i)"}},
      {'d',
       {"var f = $f;", "var i = $i;", "var t = $t;", "var u: u32;", "let x = $f;", "", "", ""}},
      {'k', {"i++", "$I += $i", "$F = $f", "$I--", "_ = $f", "bump(&i)"}},
      {'s',
       {"i += 1;", "$k;", "$F *= $f;", "$V = $v;", "$V.zx = $v.xy;", "$T = $t;", "u ^= $u;",
        "atomicStore(&pool.total, $u);", "textureStore(canvas, vec2($u), vec4($v, 1));",
        "{ let p = &$T; $k; p.count /= $i; }", "$B", "if $b $B", "if $b $B else if $b $B else $B",
        "if $b { $r }", "switch $i { case 0, 2 $B default $B }", "while $b $L",
        "for (var i = $i; $b; $k) $L", "for ($k; $b;) $L",
        "loop { if $b { break; }\n$l\ncontinuing { $k; break if $b; } }"}},
      {'l',
       {"$s", "$s", "if $b { break; }", "if $b { $s continue; }",
        "switch $u { case 1 { continue; } case 2, default { $l break; } }"}},
      {'B', {"{\n$d $s\n}", "{\n$d $s\n$s\n}"}},
      {'L', {"{\n$d $l\n}", "{\n$d $l\n$l\n}"}},
  };
}

class ShaderGenerator {
 public:
  explicit ShaderGenerator(uint32_t seed) : random_(seed) {}

  std::string module() && {
    const bool fragment = random_() % 2 == 0;
    if (fragment) {
      grammar_['s'].insert(grammar_['s'].end(), {"if $b { discard; }", "discard;"});
      grammar_['f'].insert(grammar_['f'].end(),
                           {"fwidth($f)", "textureSample(picture, smoothly, $v.xy).a"});
    } else {
      grammar_['F'].emplace_back("tile[$u]");
    }
    grammar_['h'] = {"helper0"};
    function("fn helper1(x: f32) -> f32 {", "return $f;");
    grammar_['h'].emplace_back("helper1");
    if (fragment) {
      text_ += "struct Out { @location(0) colour: vec4f, @builtin(frag_depth) depth: f32 }\n";
      function("@fragment fn main(@location(0) x: f32) -> Out {", "return Out(vec4($v, 1), $f);");
    } else {
      function(
          "@compute @workgroup_size(rounds) fn main(@builtin(local_invocation_index) id: u32) { "
          "let x = f32(id);",
          "return;");
    }
    return std::move(text_);
  }

 private:
  void function(std::string_view header, std::string_view exit) {
    grammar_['r'] = {exit};
    expand(fmt::format("{}\n{}\n$s\n$s\n$s\n$r\n}}\n", header, locals), 6);
  }

  void expand(std::string_view pattern, int depth) {
    for (size_t at = 0; at < pattern.size(); ++at) {
      if (pattern[at] == '$') {
        const auto& choices = grammar_.at(pattern[++at]);
        const int rest = depth - 1 - static_cast<int>(random_() % 2);
        expand(choices[depth > 0 ? random_() % choices.size() : 0], rest);
      } else {
        text_ += pattern[at];
      }
    }
  }

  std::mt19937 random_;
  Grammar grammar_ = shared_grammar();
  std::string text_{prelude};
};

}  // namespace

std::string generate_shader(uint32_t seed) { return ShaderGenerator(seed).module(); }

}  // namespace shadestep::test
