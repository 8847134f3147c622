// Overloads as people read them, for the editor and for the error when none fits a call.

#include "compiler/builtins/overload_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <string>
#include <vector>

#include "compiler/builtins/candidate.h"

namespace shadestep {
namespace {

using namespace table;

std::vector<Candidate> candidates(Builtin builtin) {
  std::vector<Candidate> all;
  for (const Overload& overload : entry(builtin).overloads) {
    TextureSet rest = overload.textures;
    do {
      all.emplace_back(overload, rest & -rest);
      rest &= rest - 1;
    } while (rest != 0);
  }
  return all;
}

// `f32`, or `i32, u32 or f32`. Abstract numbers convert by themselves, so they go unmentioned.
std::string scalars_text(Scalars scalars) {
  std::string text;
  for (Scalars rest = scalars & ~abstracts; rest != 0; rest &= rest - 1) {
    if (!text.empty()) {
      text += std::has_single_bit(rest) ? " or " : ", ";
    }
    text += Store::basic(static_cast<TypeKind>(std::countr_zero(rest))).name();
  }
  return text;
}

class OverloadWriter {
 public:
  OverloadWriter(Builtin builtin, const Candidate& candidate)
      : builtin_(builtin), candidate_(candidate) {}

  // Puts »« around the parameters in the mask.
  OverloadText overload(uint32_t marked = 0) {
    std::vector<std::string> parts;
    for (const Parameter* parameter : candidate_.parameters()) {
      const size_t index = parts.size();
      std::string text = pattern(parameter->pattern);
      if (!is_operator(builtin_)) {
        text = fmt::format("{}: {}", parameter->name, text);
      }
      if (index >= candidate_.required()) {
        text = fmt::format("[{}]", text);
      }
      parts.push_back((marked >> index & 1U) != 0 ? fmt::format("»{}«", text) : text);
    }
    const TypePattern& result = candidate_.overload().result;
    const bool templated =
        result.form == TypeForm::template_type || result.form == TypeForm::template_pointer;
    const std::string returned = result.form != TypeForm::nothing ? " -> " + pattern(result) : "";
    return {fmt::format("{}{}", spelling(builtin_), templated ? "<U>" : ""), std::move(parts),
            returned + where()};
  }

 private:
  std::string where() const {
    std::vector<std::string> clauses;
    if (!either_shape_.empty()) {
      clauses.push_back(fmt::format("T is {0} or vecN<{0}>", either_shape_));
    }
    if (names_scalar_) {
      clauses.push_back("S is " + scalars_text(candidate_.overload().scalars));
    }
    return clauses.empty() ? "" : fmt::format("  where {}", fmt::join(clauses, "; "));
  }

  std::string element(Element which) {
    constexpr std::array names{"S", "bool", "i32", "u32", "f32", "i32|u32", "i32"};
    const Scalars scalars = candidate_.overload().scalars;
    if (which == Element::variable && std::has_single_bit(scalars)) {
      return scalars_text(scalars);
    }
    names_scalar_ = names_scalar_ || which == Element::variable;
    return names[static_cast<size_t>(which)];
  }

  char size(PatternSize which) const {
    constexpr std::string_view names = "01234NNCRK";
    return names[which > PatternSize::k ? candidate_.size(which) : static_cast<size_t>(which)];
  }

  std::string numeric(const TypePattern& shape) {
    std::string name = element(shape.element);
    if (shape.columns != PatternSize::one) {
      return fmt::format("mat{}x{}<{}>", size(shape.columns), size(shape.rows), name);
    }
    if (shape.rows != PatternSize::one_or_n) {
      return size(shape.rows) == '1' ? name : fmt::format("vec{}<{}>", size(shape.rows), name);
    }
    if (shape.element != Element::variable) {
      return fmt::format("{0}|vecN<{0}>", name);
    }
    either_shape_ = name;
    return "T";
  }

  std::string texture(std::string_view access) {
    const std::string_view dimension = spelling(candidate_.dimension());
    switch (candidate_.texture_kind()) {
      case TextureKind::sampled:
        return fmt::format("texture_{}<{}>", dimension, element(Element::variable));
      case TextureKind::multisampled:
        return fmt::format("texture_multisampled_2d<{}>", element(Element::variable));
      case TextureKind::depth:
        return fmt::format("texture_depth_{}", dimension);
      case TextureKind::depth_multisampled:
        return "texture_depth_multisampled_2d";
      case TextureKind::storage:
        return fmt::format("texture_storage_{}<format, {}>", dimension, access);
      default:
        return "texture_external";
    }
  }

  std::string pattern(const TypePattern& shape) {
    switch (shape.form) {
      case TypeForm::numeric:
        return numeric(shape);
      case TypeForm::sampler:
        return "sampler";
      case TypeForm::comparison_sampler:
        return "sampler_comparison";
      case TypeForm::texture:
        return texture("access");
      case TypeForm::readable_texture:
        return texture("read|read_write");
      case TypeForm::writable_texture:
        return texture("write|read_write");
      case TypeForm::atomic_pointer:
        return fmt::format("ptr<storage|workgroup, atomic<{}>, read_write>",
                           element(shape.element));
      case TypeForm::array_pointer:
        return "ptr<storage, array<E>>";
      case TypeForm::workgroup_pointer:
        return "ptr<workgroup, U>";
      case TypeForm::buffer_pointer:
        return "ptr<space, buffer>";
      case TypeForm::storage_pointer:
        return "ptr<storage, U>";
      case TypeForm::frexp_result:
        return "{fract: T, exp: i32|vecN<i32>}";
      case TypeForm::modf_result:
        return "{fract: T, whole: T}";
      case TypeForm::exchange_result:
        return "{old_value: S, exchanged: bool}";
      case TypeForm::template_pointer:
        return "ptr<space, U>";
      default:
        return "U";
    }
  }

  Builtin builtin_;
  const Candidate& candidate_;
  std::string either_shape_;  // The scalar of T, once a T is written.
  bool names_scalar_ = false;
};

std::string one_line(Builtin builtin, const OverloadText& text) {
  const std::vector<std::string>& parts = text.parameters;
  if (!is_operator(builtin)) {
    return fmt::format("{}({}){}", text.callee, fmt::join(parts, ", "), text.rest);
  }
  return parts.size() == 1 ? text.callee + parts[0] + text.rest
                           : fmt::format("{} {} {}{}", parts[0], text.callee, parts[1], text.rest);
}

struct NearMiss {
  Candidate candidate;
  uint32_t misfits = 0;  // A bit for each parameter whose argument is wrong or missing.
  size_t distance = 0;
  size_t order = 0;  // In the table.
};

NearMiss measure(Candidate candidate, std::span<const Node> arguments, size_t order) {
  uint32_t misfits = candidate.bind(arguments);
  const auto parameters = candidate.parameters();
  size_t distance = arguments.size() - std::min(arguments.size(), parameters.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (i >= arguments.size() && i < candidate.required()) {
      misfits |= 1U << i;
    }
    // People seldom pass the wrong texture; they pass the wrong things with it.
    const size_t weight = parameters[i]->role == &TextureArguments::texture ? 8 : 1;
    distance += (misfits >> i & 1U) * weight;
  }
  return {candidate, misfits, distance, order};
}

std::string headline(Builtin builtin, std::span<const Node> arguments) {
  std::vector<std::string> types;
  for (const Node argument : arguments.first(std::min<size_t>(arguments.size(), 10))) {
    types.push_back(argument.type().name());
  }
  if (is_operator(builtin)) {
    return fmt::format("'{}' does not work on '{}'", spelling(builtin),
                       fmt::join(types, "' and '"));
  }
  return fmt::format("no overload of '{}' takes ({}{})", spelling(builtin), fmt::join(types, ", "),
                     types.size() < arguments.size() ? ", ..." : "");
}

std::vector<Label> argument_labels(const NearMiss& miss, std::span<const Node> arguments) {
  std::vector<Label> labels;
  const size_t count = miss.candidate.parameters().size();
  for (size_t i = 0; i < arguments.size() && i <= count; ++i) {
    if (i == count) {
      labels.push_back({arguments[i].span(), "this is one argument too many"});
    } else if ((miss.misfits >> i & 1U) != 0) {
      labels.push_back(
          {arguments[i].span(), fmt::format("this '{}' does not fit", arguments[i].type().name())});
    }
  }
  return labels;
}

}  // namespace

std::vector<OverloadText> overload_texts(Builtin builtin, std::span<const Node> given,
                                         size_t place) {
  std::vector<Candidate> all = candidates(builtin);
  const auto is_possible = [&](Candidate candidate) {
    return candidate.bind(given) == 0 && place < candidate.parameters().size();
  };
  if (std::ranges::any_of(all, is_possible)) {
    std::erase_if(all, std::not_fn(is_possible));
  }
  std::vector<OverloadText> texts;
  texts.reserve(all.size());
  for (const Candidate& candidate : all) {
    texts.push_back(OverloadWriter(builtin, candidate).overload());
  }
  return texts;
}

Diagnostic table::no_overload(Builtin builtin, std::span<const Node> arguments, Span span) {
  constexpr size_t most_shown = 3;
  std::vector<NearMiss> misses;
  for (const Candidate& candidate : candidates(builtin)) {
    misses.push_back(measure(candidate, arguments, misses.size()));
  }
  std::ranges::sort(misses, {},
                    [](const NearMiss& miss) { return std::pair(miss.distance, miss.order); });
  Diagnostic error{Severity::error, span, headline(builtin, arguments),
                   argument_labels(misses[0], arguments)};
  for (const NearMiss& miss : std::span(misses).first(std::min(misses.size(), most_shown))) {
    if (miss.distance <= misses[0].distance + 1) {
      const OverloadText text = OverloadWriter(builtin, miss.candidate).overload(miss.misfits);
      error.labels.push_back({{}, "nearest: " + one_line(builtin, text)});
    }
  }
  return error;
}

}  // namespace shadestep
