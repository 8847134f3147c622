// Decides what each vertex attribute is, whether it belongs to the vertex or the instance, and
// which mesh suits them.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/source/needed.h"
#include "renderer/inputs/file_contents.h"
#include "renderer/inputs/guesser.h"
#include "renderer/inputs/meshes.h"
#include "renderer/inputs/naming.h"
#include "renderer/scene/mesh_file.h"

namespace shadestep::guessing {
namespace {

struct AttributeDraft {
  AttributeInput input;
  Naming naming;
  uint32_t column = 0;
  bool named = false;
};

// The names of the parameter and the struct that an input is a member of.
Words words_around(const PlannedStage& stage, const Varying& input) {
  const Program& program = stage.shader.program;
  for (const Node parameter : stage.interface.entry.parameters()) {
    if (parameter.type().is(TypeKind::structure)) {
      const Node structure = program.declaration(parameter.type().symbol());
      if (std::ranges::count(structure.children(), input.declaration) != 0) {
        return words_of(program.name(parameter)) + words_of(program.name(structure));
      }
    }
  }
  return {};
}

std::vector<AttributeDraft> drafts_for(const PlannedStage& stage) {
  std::vector<AttributeDraft> drafts;
  for (const Varying& input : stage.interface.inputs) {
    if (input.location) {
      AttributeDraft& draft = drafts.emplace_back();
      draft.input = {{.path = input.name, .key = input.name, .type = input.type}, *input.location};
      draft.naming = {words_of(input.name), words_around(stage, input)};
      if (const std::optional<Meaning> meaning = attribute_meaning(draft.naming, input.type)) {
        draft.input.meaning = *meaning;
        draft.input.guess = named_like(*meaning);
        draft.named = true;
      }
    }
  }
  return drafts;
}

// Three or four vectors in a row whose names differ only at the end: `model_0` to `model_3`.
void find_matrices(std::vector<AttributeDraft>& drafts) {
  const auto stem = [](const AttributeDraft& draft) {
    const Words& words = draft.naming.own;
    return Words(words.begin(), words.end() - (words.empty() ? 0 : 1));
  };
  for (auto first = drafts.begin(); first != drafts.end();) {
    const auto last = std::find_if(first, drafts.end(), [&](const AttributeDraft& draft) {
      return stem(draft) != stem(*first) || draft.input.type != first->input.type;
    });
    const bool is_matrix =
        (last - first == 3 || last - first == 4) && first->input.type.count() >= 3 &&
        first->naming.own.back().size() == 1 &&
        first->naming.matches("mat*|model|transform|instance|world|row|col|column|m|normal");
    for (uint32_t column = 0; first != last; ++first, ++column) {
      if (is_matrix) {
        first->input.meaning = first->naming.matches("normal") ? Meaning::identity : Meaning::model;
        first->input.guess = "Named like a column of an instance's matrix.";
        first->input.per_instance = first->named = true;
        first->column = column;
      }
    }
  }
}

bool has(const std::vector<AttributeDraft>& drafts, Meaning meaning) {
  return std::ranges::any_of(drafts,
                             [&](const AttributeDraft& d) { return d.input.meaning == meaning; });
}

void name_the_rest(std::vector<AttributeDraft>& drafts, bool are_fragment_inputs) {
  for (AttributeDraft& draft : drafts) {
    if (draft.named) {
      continue;
    }
    const Type type = draft.input.type;
    const bool is_float = type.scalar().is_float();
    const bool needs_position = !are_fragment_inputs && !has(drafts, Meaning::position);
    draft.input.meaning = needs_position && type.count() > 1 ? Meaning::position
                          : !is_float        ? (are_fragment_inputs ? Meaning::zero : Meaning::coin)
                          : type.count() > 2 ? Meaning::vertex_color
                                             : Meaning::uv;
    draft.input.guess = fmt::format("Its name says nothing, and its type would suit {}.",
                                    description(draft.input.meaning));
  }
}

// Where the shape comes from `vertex_index` or a corner, all else describes the instance.
void find_instances(std::vector<AttributeDraft>& drafts, const Usage& usage) {
  const IndexUse& index = usage.vertex_index;
  const bool sprites = index.table || has(drafts, Meaning::corner) ||
                       (index.makes_corners() && has(drafts, Meaning::sprite_size));
  for (AttributeDraft& draft : drafts) {
    const Meaning meaning = draft.input.meaning;
    draft.input.per_instance |=
        sprites ? meaning != Meaning::corner
                : draft.naming.matches("^inst*|particle*") || meaning == Meaning::placed ||
                      (meaning == Meaning::coin && usage.instance_index.declared);
  }
  const bool has_shape = usage.vertex_index.declared ||
                         !std::ranges::all_of(drafts, [](auto& d) { return d.input.per_instance; });
  for (AttributeDraft& draft : drafts) {
    Meaning& meaning = draft.input.meaning;
    if (draft.input.per_instance && is_from_mesh(meaning)) {
      const bool particles = sprites || draft.naming.matches("^particle*");
      meaning = meaning == Meaning::position ? (particles ? Meaning::scattered : Meaning::placed)
                : meaning == Meaning::vertex_color ? Meaning::color
                                                   : Meaning::random;
      draft.input.guess = named_like(meaning);
    }
    draft.input.per_instance &= has_shape;
  }
}

void link_feed(Guesser& guesser, AttributeInput& attribute) {
  const auto chosen = guesser.scene.feeds.find(attribute.key);
  const bool is_chosen = chosen != guesser.scene.feeds.end();
  const bool is_open = !is_from_mesh(attribute.meaning) &&
                       !guesser.scene.values.contains(attribute.key) && attribute.from_file.empty();
  if (const auto wired = guesser.wiring.attributes.find(attribute.key);
      wired != guesser.wiring.attributes.end() && (is_open || !wired->second.only_likely)) {
    attribute.fed_by = wired->second.feed;
    attribute.guess = wired->second.only_likely
                          ? fmt::format("An earlier call writes {}.", attribute.fed_by->key)
                          : "";
  }
  for (size_t i = 0; i < guesser.buffers.size(); ++i) {
    const BufferDraft& buffer = guesser.buffers[i];
    for (const Column& column : buffer.columns) {
      const bool fits = buffer.input.in_compute && buffer.input.writable() &&
                        column.repeats.size() == 1 && column.type == attribute.type &&
                        !column.type.scalar().is(TypeKind::f16);
      const bool likely = column.member == attribute.key && is_open;
      if (fits && (is_chosen ? chosen->second == column.key : likely)) {
        attribute.fed_by = {column.key, static_cast<uint32_t>(i), column.offset,
                            static_cast<uint32_t>(column.repeats[0].stride)};
        attribute.guess = is_chosen ? "" : fmt::format("The compute stage writes {}.", column.key);
      }
    }
  }
}

// What an earlier call is only guessed to give has no tie to the corners of a shape that the scene
// lists, so each of its elements gets a copy of the shape.
void repeat_listed_shape(const Guesser& guesser, std::vector<AttributeInput>& attributes) {
  const Scene& scene = guesser.scene;
  const bool is_listed = std::ranges::any_of(attributes, [&](const AttributeInput& each) {
    return each.meaning == Meaning::position && !each.per_instance &&
           scene.values.contains(each.key);
  });
  for (AttributeInput& each : attributes) {
    each.per_instance |= is_listed && each.fed_by && !each.guess.empty() &&
                         guesser.wiring.attributes.contains(each.key) &&
                         !scene.per_instance.contains(each.key);
  }
}

void apply_choices(const Scene& scene, AttributeInput& attribute) {
  if (const auto meaning = scene.meanings.find(attribute.key); meaning != scene.meanings.end()) {
    attribute.meaning = meaning->second;
    attribute.guess.clear();
  }
  if (const auto rate = scene.per_instance.find(attribute.key); rate != scene.per_instance.end()) {
    attribute.per_instance = rate->second;
  }
}

// In a frame, the wiring has seen to the scene's `attributes` and `indices`.
const BufferChoice& wired_file(Guesser& guesser, const std::string& name, std::string_view reader) {
  const auto chosen = guesser.scene.buffers.find(name);
  if (chosen == guesser.scene.buffers.end() || chosen->second.file.empty()) {
    throw Failure(
        FailureKind::usage,
        fmt::format("'{}' comes from '{}', which has no file under [buffers]", reader, name));
  }
  guesser.used_keys.emplace(&guesser.scene.buffers, name);
  return chosen->second;
}

// By its wire, or else from the file of its own name, unless a buffer has that name.
void read_attribute_file(Guesser& guesser, AttributeInput& attribute) {
  const Scene& scene = guesser.scene;
  const auto wired = scene.attributes.find(attribute.key);
  const auto chosen = scene.buffers.find(attribute.key);
  const bool has_own = chosen != scene.buffers.end() && !chosen->second.file.empty() &&
                       std::ranges::none_of(guesser.buffers, [&](const BufferDraft& buffer) {
                         return buffer.input.name == attribute.key;
                       });
  if (guesser.wiring.attributes.contains(attribute.key) ||
      (wired == scene.attributes.end() && !has_own)) {
    return;
  }
  const AttributeWire wire =
      wired != scene.attributes.end() ? wired->second : AttributeWire{attribute.key};
  const BufferChoice& file = wired_file(guesser, wire.from, attribute.key);
  const size_t index = guesser.inputs.draw->attributes.size();
  attribute.from_file = guesser.only_moved ? guesser.previous->draw->attributes[index].from_file
                                           : needed(bytes_from_file(file, attribute, wire));
}

void read_index_file(Guesser& guesser, DrawInput& draw) {
  const Scene& scene = guesser.scene;
  if (scene.indices && !guesser.wiring.indices) {
    const BufferChoice& file = wired_file(guesser, scene.indices->resource, "indices");
    draw.index_format = scene.index_format;
    draw.indices = guesser.only_moved
                       ? guesser.previous->draw->indices
                       : needed(indices_from_file(file, *scene.indices, scene.index_format));
  }
}

// Bevy hands a normal to 2D materials too, but the instance only to 3D ones.
bool is_bevy_2d(const Guesser& guesser, const std::vector<AttributeDraft>& drafts) {
  const auto takes = [&](std::string_view name, uint32_t components) {
    return std::ranges::any_of(drafts, [&](const AttributeDraft& draft) {
      return draft.input.key == name && draft.input.type.count() == components;
    });
  };
  return takes("world_position", 4) && takes("world_normal", 3) && !takes("instance_index", 1) &&
         !std::ranges::binary_search(guesser.shader_words, "normal");
}

void choose_mesh(Guesser& guesser, const std::vector<AttributeDraft>& drafts, bool generated) {
  DrawInput& draw = *guesser.inputs.draw;
  const auto anywhere = [&](Meaning meaning) {
    return has(drafts, meaning) || std::ranges::any_of(guesser.buffers, [&](const BufferDraft& b) {
             return std::ranges::count(b.columns, meaning, &Column::meaning) != 0;
           });
  };
  const bool in_plane = std::ranges::any_of(drafts, [](const AttributeDraft& draft) {
    return draft.input.meaning == Meaning::position && draft.input.type.count() < 3;
  });
  draw.uses_mesh =
      anywhere(Meaning::position) || generated ||
      std::ranges::any_of(drafts, is_from_mesh, [](auto& d) { return d.input.meaning; });
  if (generated && !anywhere(Meaning::normal)) {
    draw.shape = MeshShape::screen;
    draw.mesh_guess = "The file has no vertex stage for it, and it takes no normal.";
  } else if (generated && is_bevy_2d(guesser, drafts)) {
    draw.shape = MeshShape::screen;
    draw.mesh_guess = "It takes what a 2D material does in Bevy, and never reads the normal.";
  } else if (!generated && (guesser.basis.flat || in_plane || anywhere(Meaning::corner))) {
    draw.shape = MeshShape::quad;
    draw.mesh_guess = "The vertex stage works in a plane.";
  } else {
    const bool lit = anywhere(Meaning::normal) || guesser.wiring.staging.has_normals;
    draw.shape = lit ? MeshShape::sphere : MeshShape::cube;
    draw.mesh_guess = lit ? "The shader takes normals." : "The shader takes no normals.";
  }
  const MeshChoice& choice = guesser.scene.mesh;
  if (choice.mesh || choice.shape) {
    draw.shape = choice.mesh ? std::nullopt : choice.shape;
    draw.mesh_guess.clear();
  }
  ValueBasis& basis = guesser.basis;
  basis.file = choice.contents;
  basis.mesh = choice.contents && choice.own_units
                   ? std::shared_ptr<const Mesh>(choice.contents, &choice.contents->vertices)
               : choice.mesh ? choice.mesh
                             : built_in_mesh(*draw.shape);
  const bool has_triangles = !basis.file || basis.file->topology == Topology::triangle_list;
  if (draw.shape != MeshShape::screen && has_triangles &&
      choice.floor.value_or(guesser.wiring.staging.has_floor && !basis.flat)) {
    basis.mesh = std::make_shared<const Mesh>(over_floor(*basis.mesh, !choice.own_units));
    draw.mesh_guess += draw.mesh_guess.empty() || choice.floor ? "" : " Its shadow needs a floor.";
  }
  basis.flat = generated ? draw.shape == MeshShape::screen : basis.flat;
  basis.mesh_scale = has(drafts, Meaning::scattered)                 ? 0.015
                     : basis.flat && has(drafts, Meaning::placed)    ? 0.3
                     : basis.flat && draw.shape != MeshShape::screen ? 0.8
                                                                     : 1;
}

}  // namespace

void choose_geometry(Guesser& guesser) {
  const PlannedStage* vertex = guesser.plan.find(Stage::vertex);
  if (vertex == nullptr) {
    guesser.basis = {.mesh = built_in_mesh(MeshShape::sphere)};
    return;
  }
  const bool generated = vertex->origin == StageOrigin::generated;
  std::vector<AttributeDraft> drafts =
      drafts_for(generated ? *guesser.plan.find(Stage::fragment) : *vertex);
  if (generated) {
    name_the_rest(drafts, true);
    for (size_t i = 0; i < drafts.size(); ++i) {
      drafts[i].input.location = passed_location(i);
    }
    drafts.push_back({{{.path = "@position",
                        .key = "@position",
                        .type = Store::vector(Store::basic(TypeKind::f32), 4),
                        .meaning = Meaning::clip_position,
                        .guess = "Where the generated vertex stage puts the mesh."},
                       clip_position_location}});
  } else {
    find_matrices(drafts);
    name_the_rest(drafts, false);
    find_instances(drafts, guesser.vertex_usage);
  }
  DrawInput& draw = guesser.inputs.draw.emplace();
  for (AttributeDraft& draft : drafts) {
    apply_choices(guesser.scene, draft.input);
    read_attribute_file(guesser, draft.input);
    link_feed(guesser, draft.input);
    const Scene& scene = guesser.scene;
    for (const void* table :
         std::initializer_list<const void*>{&scene.values, &scene.meanings, &scene.per_instance,
                                            &scene.feeds, &scene.attributes}) {
      guesser.used_keys.emplace(table, draft.input.key);
    }
    draw.attributes.push_back(draft.input);
    guesser.attribute_columns.push_back(draft.column);
  }
  repeat_listed_shape(guesser, draw.attributes);
  read_index_file(guesser, draw);
  choose_mesh(guesser, drafts, generated);
}

}  // namespace shadestep::guessing
