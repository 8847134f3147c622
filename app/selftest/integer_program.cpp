#include "app/selftest/integer_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <random>
#include <vector>

namespace shadestep::selftest {
namespace {

constexpr std::string_view program_frame = R"(var<private> table: array<u32, 4>;
var<private> calls: u32;
fn stir(p: ptr<function, u32>, x: u32) -> u32 {{
  calls++;
  *p = *p * 31 + x + calls;
  return *p >> 3;
}}
fn finish(v: vec4u) -> vec4u {{
  return v + vec4(table[0], table[1], table[2], table[3]) * 7 + calls;
}}
fn work(given: vec4u) -> vec4u {{
var v0 = given.x;
var v1 = given.y;
var v2 = given.z;
var v3 = given.w;
{}return finish(vec4(v0, v1, v2, v3));
}}
)";

// The program's variables, on the host.
struct HostVariables {
  FourWords v{};
  FourWords table{};
  uint32_t calls = 0;
};

template <typename Value>
struct Twofold {
  std::string wgsl;
  std::function<Value(HostVariables&)> run;
};

enum class Leaving : uint8_t { no, by_break, by_continue, by_return };

using TwofoldWord = Twofold<uint32_t>;
using TwofoldBool = Twofold<bool>;
using TwofoldStatement = Twofold<Leaving>;

int32_t as_signed(uint32_t word) { return static_cast<int32_t>(word); }
bool has_no_quotient(uint32_t a, uint32_t b) { return b == 0 || (a == 1U << 31U && b == ~0U); }

struct WordOperation {
  std::string_view wgsl;
  uint32_t (*apply)(uint32_t, uint32_t);
};

using Word = uint32_t;
constexpr auto word_operations = std::to_array<WordOperation>({
    {"({} + {})", [](Word a, Word b) { return a + b; }},
    {"({} - {})", [](Word a, Word b) { return a - b; }},
    {"({} * {})", [](Word a, Word b) { return a * b; }},
    {"({} ^ {})", [](Word a, Word b) { return a ^ b; }},
    {"({} | ~{})", [](Word a, Word b) { return a | ~b; }},
    {"({} / {})", [](Word a, Word b) { return b == 0 ? a : a / b; }},
    {"({} % ({} & 7))", [](Word a, Word b) { return b % 8 == 0 ? 0 : a % (b % 8); }},
    {"({} << {})", [](Word a, Word b) { return a << b % 32; }},
    {"({} >> {})", [](Word a, Word b) { return a >> b % 32; }},
    {"u32(i32({}) >> {})", [](Word a, Word b) -> Word { return as_signed(a) >> b % 32; }},
    {"u32(i32({}) / i32({}))",
     [](Word a, Word b) -> Word {
       return has_no_quotient(a, b) ? a : as_signed(a) / as_signed(b);
     }},
    {"u32(i32({}) % i32({}))",
     [](Word a, Word b) -> Word {
       return has_no_quotient(a, b) ? 0 : as_signed(a) % as_signed(b);
     }},
    {"max({}, {})", [](Word a, Word b) { return std::max(a, b); }},
    {"u32(min(i32({}), -i32({})))",
     [](Word a, Word b) -> Word { return std::min(as_signed(a), as_signed(0 - b)); }},
    {"(u32(abs(i32({}))) + countOneBits({}))",
     [](Word a, Word b) -> Word { return (as_signed(a) < 0 ? 0 - a : a) + std::popcount(b); }},
    {"(firstLeadingBit({}) ^ countTrailingZeros({}))",
     [](Word a, Word b) -> Word { return (31 - std::countl_zero(a)) ^ std::countr_zero(b); }},
    {"extractBits({}, {} % 40, 9)",
     [](Word a, Word b) -> Word { return b % 40 >= 32 ? 0 : a >> b % 40 & 511U; }},
});

// Operands are made, and run, in statements of their own, since C++ leaves their order open.
class IntegerWriter {
 public:
  explicit IntegerWriter(uint32_t seed) : random_(seed) {}

  TwofoldStatement block(uint32_t count, uint32_t depth, bool in_loop) {
    std::string wgsl;
    std::vector<TwofoldStatement> all;
    for (uint32_t i = 0; i < count; ++i) {
      wgsl += all.emplace_back(statement(depth, in_loop)).wgsl + "\n";
    }
    return {wgsl, [all](HostVariables& host) {
              for (const TwofoldStatement& each : all) {
                if (const Leaving leaving = each.run(host); leaving != Leaving::no) {
                  return leaving;
                }
              }
              return Leaving::no;
            }};
  }

 private:
  uint32_t below(size_t count) { return static_cast<uint32_t>(random_() % count); }

  // It is never constant, so nothing in it is an error before it runs.
  TwofoldWord word(uint32_t depth) {
    const uint32_t n = below(4);
    if (depth == 0) {
      return {fmt::format("v{}", n), [n](HostVariables& host) { return host.v[n]; }};
    }
    const TwofoldWord a = word(depth - 1);
    switch (below(8)) {
      case 0:
        return {fmt::format("table[{} % 4]", a.wgsl),
                [a](HostVariables& host) { return host.table[a.run(host) % 4]; }};
      case 1:
        return {fmt::format("stir(&v{}, {})", n, a.wgsl), [n, a](HostVariables& host) {
                  const uint32_t x = a.run(host);
                  host.v[n] = host.v[n] * 31 + x + ++host.calls;
                  return host.v[n] >> 3U;
                }};
      default:
        const TwofoldWord b = word(below(depth));
        const WordOperation operation = word_operations.at(below(word_operations.size()));
        return {fmt::format(fmt::runtime(operation.wgsl), a.wgsl, b.wgsl),
                [a, b, operation](HostVariables& host) {
                  const uint32_t first = a.run(host);
                  return operation.apply(first, b.run(host));
                }};
    }
  }

  TwofoldBool condition(uint32_t depth) {
    if (depth == 0) {
      const TwofoldWord a = word(2);
      const TwofoldWord b = word(1);
      return {fmt::format("(i32({}) < i32({}))", a.wgsl, b.wgsl), [a, b](HostVariables& host) {
                const int32_t first = as_signed(a.run(host));
                return first < as_signed(b.run(host));
              }};
    }
    const TwofoldBool a = condition(below(depth));
    const TwofoldBool b = condition(below(depth));
    const bool is_and = below(2) == 0;
    return {fmt::format("({} {} {})", a.wgsl, is_and ? "&&" : "||", b.wgsl),
            [a, b, is_and](HostVariables& host) {
              return is_and ? a.run(host) && b.run(host) : a.run(host) || b.run(host);
            }};
  }

  TwofoldStatement statement(uint32_t depth, bool in_loop) {
    switch (below(depth == 0 ? 4 : 9)) {
      case 0:
      case 1:
        return addition();
      case 2:
        return table_store();
      case 3:
        return in_loop ? jump() : addition();
      case 4:
      case 5:
        return branch(depth - 1, in_loop);
      case 6:
        return selection(depth - 1, in_loop);
      default:
        return loop(depth - 1);
    }
  }

  // The variable is read before the right side runs.
  TwofoldStatement addition() {
    const uint32_t n = below(4);
    const TwofoldWord value = word(3);
    return {fmt::format("v{} += {};", n, value.wgsl), [n, value](HostVariables& host) {
              const uint32_t old = host.v[n];
              host.v[n] = old + value.run(host);
              return Leaving::no;
            }};
  }

  // The index runs once, and first.
  TwofoldStatement table_store() {
    const TwofoldWord index = word(1);
    const TwofoldWord value = word(2);
    return {fmt::format("table[{} % 4] ^= {};", index.wgsl, value.wgsl),
            [index, value](HostVariables& host) {
              const uint32_t at = index.run(host) % 4;
              host.table[at] ^= value.run(host);
              return Leaving::no;
            }};
  }

  TwofoldStatement jump() {
    constexpr std::array<std::pair<std::string_view, Leaving>, 3> jumps{
        {{"break", Leaving::by_break},
         {"continue", Leaving::by_continue},
         {"return finish(vec4(v0, v1, v2, v3))", Leaving::by_return}}};
    const TwofoldWord value = word(1);
    const auto& [wgsl, leaving] = jumps.at(below(jumps.size()));
    return {fmt::format("if {} % 7 == 3 {{ {}; }}", value.wgsl, wgsl),
            [value, how = leaving](HostVariables& host) {
              return value.run(host) % 7 == 3 ? how : Leaving::no;
            }};
  }

  TwofoldStatement branch(uint32_t depth, bool in_loop) {
    const TwofoldBool test = condition(below(3));
    const TwofoldStatement yes = block(2, depth, in_loop);
    const TwofoldStatement no = block(below(2), depth, in_loop);
    return {fmt::format("if {} {{\n{}}} else {{\n{}}}", test.wgsl, yes.wgsl, no.wgsl),
            [test, yes, no](HostVariables& host) { return (test.run(host) ? yes : no).run(host); }};
  }

  TwofoldStatement selection(uint32_t depth, bool in_loop) {
    const TwofoldWord value = word(1);
    const TwofoldStatement low = block(2, depth, in_loop);
    const TwofoldStatement rest = block(1, depth, in_loop);
    return {fmt::format("switch {} % 4 {{\ncase 0, 1 {{\n{}}}\ncase 2, default {{\n{}}}\n}}",
                        value.wgsl, low.wgsl, rest.wgsl),
            [value, low, rest](HostVariables& host) {
              const Leaving leaving = (value.run(host) % 4 < 2 ? low : rest).run(host);
              return leaving == Leaving::by_break ? Leaving::no : leaving;
            }};
  }

  TwofoldStatement loop(uint32_t depth) {
    const TwofoldWord turns = word(1);
    const TwofoldStatement body = block(3, depth, true);
    const TwofoldStatement continuing = addition();
    return {fmt::format("{{\nvar left = {} % 4 + 1;\nloop {{\n{}continuing {{\n{}\nleft--;\n"
                        "break if left == 0;\n}}\n}}\n}}",
                        turns.wgsl, body.wgsl, continuing.wgsl),
            [turns, body, continuing](HostVariables& host) {
              for (uint32_t left = turns.run(host) % 4 + 1; left > 0; --left) {
                const Leaving leaving = body.run(host);
                if (leaving == Leaving::by_break || leaving == Leaving::by_return) {
                  return leaving == Leaving::by_break ? Leaving::no : leaving;
                }
                continuing.run(host);
              }
              return Leaving::no;
            }};
  }

  std::mt19937 random_;
};

}  // namespace

IntegerProgram integer_program(uint32_t seed) {
  const TwofoldStatement body = IntegerWriter(seed).block(6, 2, false);
  return {fmt::format(program_frame, body.wgsl), [body](const FourWords& given) {
            HostVariables host{given};
            body.run(host);
            for (size_t i = 0; i < host.v.size(); ++i) {
              host.v[i] += host.table[i] * 7 + host.calls;
            }
            return host.v;
          }};
}

}  // namespace shadestep::selftest
