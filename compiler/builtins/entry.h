// One row of the table of builtins. The rows are in the *_table.cpp files, by subject.

#pragma once

#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "compiler/builtins/number.h"
#include "compiler/builtins/open_cases.h"
#include "compiler/builtins/pattern.h"

namespace shadestep::table {

// A call with constant arguments.
struct Evaluation {
  Store& store;
  Type result;
  std::span<const Value> arguments;

  // Makes a scalar or a vector from `component(index)`, which gives Numbers.
  template <typename Component>
  Value vector(Type type, const Component& component) const {
    if (type.is_scalar()) {
      return component(0U).value(store);
    }
    return composite(type, [&](uint32_t index) { return component(index).value(store); });
  }

  // Makes a value of up to four parts from `part(index)`, which gives Values.
  template <typename Part>
  Value composite(Type type, const Part& part) const {
    std::array<Value, 4> parts;
    for (uint32_t index = 0; index < type.count(); ++index) {
      parts[index] = part(index);
    }
    return store.composite(type, std::span(parts).first(type.count()));
  }
};

// Empty for a builtin that is not constant. The functions of doubles and Numbers work on one
// component at a time, and the last on the whole call. Each may throw NoValue.
using Evaluator =
    std::variant<std::monostate, double (*)(double), Number (*)(Number), Number (*)(Number, Number),
                 Number (*)(Number, Number, Number), Value (*)(const Evaluation&)>;

// The SPIR-V instruction for each kind of scalar. Where it is 0, the writer does the job by hand.
struct Opcodes {
  PlainInstruction::Set set = PlainInstruction::Set::none;
  uint16_t for_float = 0;
  uint16_t for_signed = 0;
  uint16_t for_unsigned = 0;
  uint16_t for_bool = 0;
};

constexpr Opcodes by_hand;
constexpr Opcodes core(uint16_t real, uint16_t signed_, uint16_t unsigned_, uint16_t truth = 0) {
  return {PlainInstruction::Set::core, real, signed_, unsigned_, truth};
}
constexpr Opcodes core(uint16_t any) { return core(any, any, any, any); }
constexpr Opcodes glsl(uint16_t real, uint16_t signed_, uint16_t unsigned_) {
  return {PlainInstruction::Set::glsl_std_450, real, signed_, unsigned_};
}
constexpr Opcodes glsl(uint16_t any) { return glsl(any, any, any); }

template <typename... Flag>
constexpr uint16_t flags(Flag... each) {
  return static_cast<uint16_t>((0U | ... | static_cast<uint32_t>(each)));
}
constexpr uint16_t pure = flags(BuiltinFlag::constant, BuiltinFlag::must_use);

struct BuiltinRow {
  Builtin builtin;
  std::string_view spelling;
  uint16_t flags;
  std::string_view description;
  std::vector<Overload> overloads;
  Opcodes instructions = by_hand;
  Evaluator evaluate = std::monostate{};
  std::vector<OpenCase> open = {};
};

constexpr OpenCase past_f16{"abs(a) > $T(65504)", "{a}, and an f16 ends at 65504",
                            "clamp it to that range first"};

std::vector<BuiltinRow> operator_entries();
std::vector<BuiltinRow> math_entries();
std::vector<BuiltinRow> geometry_entries();
std::vector<BuiltinRow> bit_entries();
std::vector<BuiltinRow> texture_entries();
std::vector<BuiltinRow> memory_entries();
std::vector<BuiltinRow> subgroup_entries();

const BuiltinRow& entry(Builtin builtin);
constexpr bool is_operator(Builtin builtin) { return builtin <= Builtin::logical_or; }

}  // namespace shadestep::table
