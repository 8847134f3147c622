#include "compiler/tree/views.h"

namespace shadestep {

Attribute find_attribute(Node attributes, AttributeKind which) {
  for (const Node child : attributes ? attributes.children() : std::span<const Node>{}) {
    if (const auto attribute = child.as<Attribute>(); attribute && attribute.which() == which) {
      return attribute;
    }
  }
  return {};
}

std::optional<Stage> Function::stage() const {
  if (attribute(AttributeKind::vertex)) {
    return Stage::vertex;
  }
  if (attribute(AttributeKind::fragment)) {
    return Stage::fragment;
  }
  return attribute(AttributeKind::compute) ? std::optional(Stage::compute) : std::nullopt;
}

std::optional<Components> Components::parse(std::string_view letters) {
  if (letters.empty() || letters.size() > 4) {
    return std::nullopt;
  }
  Components result;
  result.rgba = letters.front() < 'w';
  for (const char letter : letters) {
    const size_t position = std::string_view(result.rgba ? "rgba" : "xyzw").find(letter);
    if (position == std::string_view::npos) {
      return std::nullopt;
    }
    result.at[result.count++] = static_cast<uint8_t>(position);
  }
  return result;
}

std::string Components::letters() const {
  std::string result;
  for (uint8_t i = 0; i < count; ++i) {
    result += (rgba ? "rgba" : "xyzw")[at[i]];
  }
  return result;
}

uint32_t Components::packed() const {
  return at[0] | at[1] << 2U | at[2] << 4U | at[3] << 6U | count << 8U | (rgba ? 1U << 11U : 0U);
}

Components Swizzle::components() const {
  const auto field = [&](uint32_t shift, uint32_t mask) {
    return static_cast<uint8_t>(record().data >> shift & mask);
  };
  return {{field(0, 3), field(2, 3), field(4, 3), field(6, 3)}, field(8, 7), field(11, 1) != 0};
}

Node visible(Node expression) {
  while (expression.is(Kind::load | Kind::convert) ||
         (expression.is(Kind::deref) && Deref{expression}.is_implicit())) {
    expression = expression.child(0);
  }
  return expression;
}

}  // namespace shadestep
