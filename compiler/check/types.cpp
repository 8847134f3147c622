// Types as they are written: a name, and for most predeclared ones a template list.

#include "compiler/check/rules.h"

namespace shadestep::checker {
namespace {

// `example` completes the name to something valid, for the message.
void expect_arguments(const CheckContext& context, const Syntax& syntax, uint32_t fewest,
                      uint32_t most, std::string_view example) {
  if (syntax.count >= fewest && syntax.count <= most) {
    return;
  }
  const std::string_view name = context.text(syntax);
  if (most == 0) {
    fail(syntax.span, "'{}' takes no template arguments", name);
  }
  throw CompileError(syntax.span,
                     fmt::format("'{}' has too {} template arguments", name,
                                 syntax.count < fewest ? "few" : "many"),
                     hint(fmt::format("write it like '{}<{}>'", name, example)));
}

template <typename Accept>
Type scalar_argument(CheckContext& context, const Syntax& syntax, std::string_view choices,
                     const Accept& accept) {
  expect_arguments(context, syntax, 1, 1, choices.substr(0, 3));
  const Type type = check_type(context, syntax[0]).type();
  if (!accept(type)) {
    fail(syntax[0].span, "'{}' holds {}, not {}", context.text(syntax), choices, type.name());
  }
  return type;
}

Type basic_type(CheckContext& context, const Syntax& syntax, TypeKind kind) {
  expect_arguments(context, syntax, 0, 0, "");
  if (kind == TypeKind::f16) {
    context.require(Extension::f16, syntax.span);
  }
  return Store::basic(kind);
}

Type vector_type(CheckContext& context, const Syntax& syntax, const TypeWord& word) {
  const Type scalar = word.scalar != TypeKind::void_
                          ? basic_type(context, syntax, word.scalar)
                          : scalar_argument(context, syntax, "f32, f16, i32, u32 or bool",
                                            [](Type type) { return type.is_scalar(); });
  return Store::vector(scalar, word.count);
}

Type matrix_type(CheckContext& context, const Syntax& syntax, const TypeWord& word) {
  const Type scalar = word.scalar != TypeKind::void_
                          ? basic_type(context, syntax, word.scalar)
                          : scalar_argument(context, syntax, "f32 or f16",
                                            [](Type type) { return type.is_float(); });
  return Store::matrix(scalar, word.count, word.rows);
}

Type texture_type(CheckContext& context, const Syntax& syntax, const TypeWord& word) {
  if (word.texture == TextureKind::storage) {
    expect_arguments(context, syntax, 2, 2, "rgba8unorm, write");
    const auto format =
        static_cast<TexelFormat>(check_enumerant(context, syntax[0], WordMeaning::texel_format));
    const auto access =
        static_cast<Access>(check_enumerant(context, syntax[1], WordMeaning::access));
    return context.store().storage_texture(word.dimension, format, access);
  }
  Type sampled;
  if (word.texture == TextureKind::sampled || word.texture == TextureKind::multisampled) {
    sampled = scalar_argument(context, syntax, "f32, i32 or u32", [](Type type) {
      return type.is_integer() || type.is(TypeKind::f32);
    });
  } else {
    expect_arguments(context, syntax, 0, 0, "");
  }
  return context.store().texture(word.texture, word.dimension, sampled);
}

Node check_count(CheckContext& context, const Syntax& syntax, std::string_view what) {
  const Node count = check_expression(context, syntax);
  require_phase(count, Phase::override_, what);
  return count;
}

Node check_array(CheckContext& context, const Syntax& syntax) {
  expect_arguments(context, syntax, 1, 2, "f32, 4");
  const Node element = check_type(context, syntax[0]);
  const Type type = element.type();
  if (!is_plain(type)) {
    fail(syntax[0].span, "an array cannot hold {}", type.name());
  }
  if (type.has(TypeTrait::has_runtime_extent) || type.has(TypeTrait::has_override_extent)) {
    fail(syntax[0].span, "an array's elements need a constant size, which {} does not have",
         type.name());
  }
  const Node count =
      syntax.count > 1 ? check_count(context, syntax[1], "an array's length") : Node{};
  const Node array = context.at(syntax).array_type_name(element, count);
  check_type_size(array.type(), syntax.span);
  return array;
}

Node check_buffer(CheckContext& context, const Syntax& syntax) {
  expect_arguments(context, syntax, 0, 1, "256");
  const Node size = syntax.count > 0 ? check_count(context, syntax[0], "a buffer's size") : Node{};
  const Node buffer = context.at(syntax).buffer_type_name(size);
  const uint32_t unit = context.has(Extension::f16) ? 2 : 4;
  if (buffer.type().count() % unit != 0) {
    fail(syntax[0].span, "a buffer's size must be a multiple of {}", unit);
  }
  return buffer;
}

Node check_pointer(CheckContext& context, const Syntax& syntax) {
  expect_arguments(context, syntax, 2, 3, "function, f32");
  const MemoryView view =
      check_memory_view(context, syntax[0], syntax.count > 2 ? &syntax[2] : nullptr);
  const Node element = check_type(context, syntax[1]);
  check_pointee_type(context, view, element.type(), syntax[1].span);
  return context.at(syntax).pointer_type_name(view.space, element, view.access);
}

Node check_predeclared(CheckContext& context, const Syntax& syntax, const TypeWord& word) {
  Type type;
  switch (word.kind) {
    case TypeKind::array:
      return check_array(context, syntax);
    case TypeKind::buffer:
      return check_buffer(context, syntax);
    case TypeKind::pointer:
      return check_pointer(context, syntax);
    case TypeKind::vector:
      type = vector_type(context, syntax, word);
      break;
    case TypeKind::matrix:
      type = matrix_type(context, syntax, word);
      break;
    case TypeKind::texture:
      type = texture_type(context, syntax, word);
      break;
    case TypeKind::atomic:
      type = context.store().atomic(scalar_argument(context, syntax, "i32 or u32",
                                                    [](Type each) { return each.is_integer(); }));
      break;
    default:
      type = basic_type(context, syntax, word.kind);
  }
  return context.at(syntax).type_name(type, word.count > 0 && syntax.count > 0);
}

}  // namespace

Node check_type(CheckContext& context, const Syntax& syntax) {
  if (syntax.form == SyntaxForm::identifier) {
    const Node declaration = context.declaration_of(syntax);
    if (declaration && declaration.is(Kind::structure | Kind::alias)) {
      expect_arguments(context, syntax, 0, 0, "");
      return context.at(syntax).type_name(declaration.symbol());
    }
    if (!declaration && context.word(syntax).meaning == WordMeaning::type) {
      return check_predeclared(context, syntax, context.word(syntax).type);
    }
  }
  context.fail_misuse(syntax, "a type");
}

std::optional<Shape> inferred_shape(const TypeWord& word) {
  const bool inferred =
      word.kind == TypeKind::array || (word.count > 0 && word.scalar == TypeKind::void_);
  return inferred ? std::optional(Shape{word.kind, word.count, word.rows}) : std::nullopt;
}

bool is_plain(Type type) {
  return type.kind() >= TypeKind::boolean && type.kind() <= TypeKind::atomic;
}

void check_type_size(Type type, Span span) {
  if (type.size() > limits::type_bytes) {
    fail_past_limit(span, fmt::format("{} takes {} bytes, more than the limit of {}", type.name(),
                                      type.size(), limits::type_bytes));
  }
}

}  // namespace shadestep::checker
