// Gives a meaning to the members whose own names leave it open, from what else the pipeline has.

#include <algorithm>

#include "renderer/inputs/guesser.h"
#include "renderer/inputs/naming.h"

namespace shadestep::guessing {
namespace {

void suppose(Column& column, Meaning meaning, std::string why) {
  column.meaning = meaning;
  column.guess = std::move(why);
}

constexpr bool is_from_light(Meaning meaning) {
  return meaning >= Meaning::light_view_projection && is_matrix(meaning);
}

// A draw that makes a shadow map sees the world from the light.
void look_from_light(Column& column) {
  using enum Meaning;
  constexpr std::pair<Meaning, Meaning> counterparts[] = {
      {view, light_view},
      {projection, light_projection},
      {model_view, light_model_view},
      {view_projection, light_view_projection},
      {model_view_projection, light_model_view_projection}};
  for (const auto& [cameras, lights] : counterparts) {
    if (column.meaning == cameras && !column.guess.empty()) {
      suppose(column, lights, "This draw makes a shadow map, so its camera is the light.");
    }
  }
}

// The matrices that the vertex stage reads should take a mesh all the way to the screen.
void complete_camera(Guesser& guesser) {
  std::vector<Column*> matrices;
  bool has_light = false;
  Spaces covered;
  for (BufferDraft& buffer : guesser.buffers) {
    for (Column& column : buffer.columns) {
      const Spaces spaces = spaces_of(column.meaning);
      if (column.type.is(TypeKind::matrix) && column.type.count() == 4 && !spaces.inverse &&
          buffer.input.in_draw && guesser.vertex_usage.names.contains(column.member)) {
        matrices.push_back(&column);
        has_light |= is_from_light(column.meaning);
        covered.view |= spaces.view;
        covered.projection |= spaces.projection;
      }
    }
  }
  std::ranges::stable_partition(matrices, [](const Column* c) { return c->repeats.empty(); });
  for (Column* column : matrices) {
    if (!column->named && !covered.projection) {
      suppose(*column, covered.view ? Meaning::projection : Meaning::model_view_projection,
              "The vertex stage has no other matrix that projects.");
      covered.view = covered.projection = true;
    } else if (!column->named) {
      suppose(*column, Meaning::model, "The vertex stage has other matrices for the camera.");
    } else if (column->meaning == Meaning::projection && !covered.view && !column->guess.empty()) {
      suppose(*column, Meaning::view_projection,
              "Named like a projection, and the vertex stage has no view matrix.");
    }
    column->named = true;
  }
  if (guesser.wiring.staging.from_light && !has_light) {
    std::ranges::for_each(matrices, [](Column* column) { look_from_light(*column); });
  }
  guesser.basis.flat = !covered.projection;
}

// An array that `vertex_index` picks in holds the mesh.
void pull_vertices(const Guesser& guesser, BufferDraft& buffer) {
  const IndexUse& use = guesser.vertex_usage.vertex_index;
  const bool pulled = std::ranges::any_of(use.lookups, [&](const IndexUse::Lookup& lookup) {
    return lookup.variable == buffer.input.declaration;
  });
  if (!pulled || use.table || buffer.input.in_compute || !buffer.input.fed_by.empty()) {
    return;
  }
  for (Column& column : buffer.columns) {
    if (column.repeats.empty() || guesser.scene.meanings.contains(column.key)) {
      continue;
    }
    const bool alone = buffer.columns.size() == 1;
    const Type as_vector =
        column.type.is(TypeKind::f32) ? Store::vector(column.type, 3) : column.type;
    std::optional<Meaning> meaning;
    if (column.type.is_integer()) {
      meaning = alone ? std::optional(Meaning::index) : std::nullopt;
    } else if (!column.type.is(TypeKind::matrix)) {
      meaning = attribute_meaning(column.naming, as_vector);
      meaning = alone && !meaning ? Meaning::position : meaning;
    }
    if (meaning) {
      suppose(column, *meaning,
              "The vertex stage fetches it by vertex_index, so it holds the mesh.");
      column.named = true;
    }
  }
}

// A position that is divided by the picture's size is counted in pixels.
bool works_in_pixels(const Guesser& guesser, const Column& column) {
  const bool is_size = column.meaning == Meaning::resolution || column.meaning == Meaning::width;
  return is_size && guesser.basis.flat &&
         guesser.vertex_usage.attribute_divisors.contains(column.member);
}

void settle(Column& column, const BufferDraft& buffer, bool is_output, bool works_on_pixels) {
  const bool is_size = column.meaning == Meaning::width || column.meaning == Meaning::height;
  if (column.named && column.guess.empty()) {
    return;
  }
  if (is_output || column.atomic) {
    suppose(column, Meaning::zero, "The shader puts its results here.");
  } else if (is_size && !works_on_pixels) {
    suppose(column, Meaning::grid_size, named_like(Meaning::grid_size));
  } else if (column.named) {
    return;
  } else if (column.type.is(TypeKind::matrix)) {
    suppose(column, Meaning::identity, "Its name does not say which matrix it is.");
  } else if (!column.repeats.empty()) {
    suppose(column, Meaning::random, "Its name does not say what it holds.");
  } else {
    suppose(column,
            buffer.input.writable()           ? Meaning::zero
            : column.type.scalar().is_float() ? Meaning::half
                                              : Meaning::one,
            "Its name does not say what it is.");
  }
}

}  // namespace

void settle_meanings(Guesser& guesser) {
  complete_camera(guesser);
  // A light that fades with distance has to stay near.
  if (guesser.wiring.staging.has_shadows &&
      !Naming{guesser.shader_words}.matches("range|radius|atten*|falloff|intensity|power")) {
    guesser.basis.light_scale = 50;
  }
  const bool works_on_pixels =
      guesser.plan.find(Stage::vertex) != nullptr || !guesser.inputs.textures.empty();
  for (BufferDraft& buffer : guesser.buffers) {
    pull_vertices(guesser, buffer);
    const bool is_output =
        buffer.input.writable() &&
        (!buffer.is_read || Naming{words_of(buffer.input.name)}.matches("out|output*|result*|dst"));
    for (Column& column : buffer.columns) {
      settle(column, buffer, is_output, works_on_pixels);
      guesser.basis.in_pixels |= works_in_pixels(guesser, column);
      if (column.meaning == Meaning::light_direction && column.type.count() > 2 &&
          !column.guess.empty() && guesser.only_negated.contains(column.member)) {
        suppose(column, Meaning::light_travel,
                "Named like a light's direction, and the shader negates it.");
      }
    }
  }
}

}  // namespace shadestep::guessing
