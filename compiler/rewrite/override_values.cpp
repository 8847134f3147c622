#include "compiler/rewrite/override_values.h"

#include <fmt/format.h>

#include <cmath>
#include <cstdint>
#include <limits>

#include "compiler/tree/half.h"

namespace shadestep {

namespace {

template <typename Integer>
Value to_integer(Store& store, Type type, double number) {
  const double whole = std::trunc(number);
  const bool fits =
      whole >= std::numeric_limits<Integer>::min() && whole <= std::numeric_limits<Integer>::max();
  return fits ? store.integer(type, static_cast<int64_t>(whole)) : Value{};
}

Value to_float(Store& store, Type type, double number) {
  if (std::abs(number) >= f32_overflow) {
    return {};
  }
  const double single = static_cast<float>(number);
  if (type.is(TypeKind::f32)) {
    return store.floating(type, single);
  }
  const double half = from_half_bits(to_half_bits(single));
  return std::isfinite(half) ? store.floating(type, half) : Value{};
}

// Empty if the number does not fit.
Value convert_number(Store& store, Type type, double number) {
  if (!std::isfinite(number)) {
    return {};
  }
  switch (type.kind()) {
    case TypeKind::boolean:
      return store.boolean(number != 0);
    case TypeKind::i32:
      return to_integer<int32_t>(store, type, number);
    case TypeKind::u32:
      return to_integer<uint32_t>(store, type, number);
    default:
      return to_float(store, type, number);
  }
}

std::unordered_map<std::string, Node> overrides_by_key(const Program& program) {
  std::unordered_map<std::string, Node> by_key;
  for (const Node global : program.globals()) {
    if (global.is(Kind::override_)) {
      by_key.emplace(program.name(global), global);
      if (const Attribute id = global.as<Variable>().attribute(AttributeKind::id)) {
        by_key.emplace(std::to_string(id.number()), global);
      }
    }
  }
  return by_key;
}

}  // namespace

MatchedOverrides match_overrides(Store& store, const Program& program,
                                 const std::map<std::string, double>& given) {
  MatchedOverrides result;
  const auto by_key = overrides_by_key(program);
  for (const auto& [key, number] : given) {
    const auto found = by_key.find(key);
    if (found == by_key.end()) {
      result.unknown_keys.push_back(key);
      continue;
    }
    const Node declaration = found->second;
    const std::string_view name = program.name(declaration);
    const Value value = convert_number(store, declaration.type(), number);
    if (!value) {
      throw CompileError(declaration.span(),
                         fmt::format("the override '{}' is given {}, which does not fit in {}",
                                     name, number, declaration.type().name()));
    }
    if (!result.values.emplace(declaration.symbol(), value).second) {
      throw CompileError(declaration.span(),
                         fmt::format("the override '{}' is given both by name and by id", name));
    }
  }
  return result;
}

}  // namespace shadestep
