// Turns external textures into plain ones, because no graphics API has the type.
//
//   var video: texture_external;  ->  var video: texture_2d<f32>;
//   textureLoad(video, at)            textureLoad(video, at, 0u)

#include <algorithm>

#include "compiler/rewrite/rewriter.h"

namespace shadestep::passes {
namespace {

bool is_external(Type type) {
  return type.is(TypeKind::texture) && type.texture_kind() == TextureKind::external;
}

bool loads_external(Node node) {
  const auto call = node.as<BuiltinCall>();
  return call && call.builtin() == Builtin::texture_load && is_external(call.argument(0).type());
}

bool declares_external(Node global) {
  return global.is(Kind::var) && is_external(global.type().value_type());
}

void run_external_textures(Rewriter& r, PassContext& /*context*/) {
  if (std::ranges::none_of(r.program().globals(), declares_external)) {
    return;
  }
  const Type plain =
      r.store().texture(TextureKind::sampled, TextureDimension::d2, Store::basic(TypeKind::f32));
  r.apply(Kind::type_name | Trait::texture_call, [&](Node node) {
    if (node.is(Kind::type_name) && node.symbol() == Symbol::none && is_external(node.type())) {
      r.because("The frame is bound as one plane of RGBA, which is a plain 2D texture.");
      return r.type_name(plain);
    }
    if (!loads_external(node)) {
      return r.descend(node);
    }
    const BuiltinCall load{node};
    r.because("A plain texture has mip levels, so the load has to name the first.");
    return r.rebuild(load,
                     {Node{}, r.rewrite(load.argument(0)), r.rewrite(load.argument(1)), r.u32(0)});
  });
}

}  // namespace

Pass external_textures() {
  return {
      .name = "external-textures",
      .summary = "Turns external textures into plain 2D textures.",
      .explanation =
          "texture_external is a video frame, a type that no graphics API has. Here the frame is "
          "always one plane of RGBA, so it becomes a texture_2d<f32> at the same binding. That is "
          "simpler than a browser, whose frames may be several planes of YUV: its compiler binds "
          "a texture for each, and converts the colour in the shader.",
      .trigger = "a texture_external",
      .example_before = "var video: texture_external;\n\nlet c = textureLoad(video, at);",
      .example_after = "var video: texture_2d<f32>;\n\nlet c = textureLoad(video, at, 0u);",
      .needs_absent = {Form::other_entry_points, Form::shadowed_names},
      .removes = {Form::external_textures},
      .run = run_external_textures,
  };
}

}  // namespace shadestep::passes
