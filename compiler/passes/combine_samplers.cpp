// Makes one variable of each texture and the sampler that it is used with, because OpenGL has
// neither on its own.
//
//   var wood: texture_2d<f32>;            @__combined var wood_soft: texture_2d<f32>;
//   var soft: sampler;              ->
//   textureSample(wood, soft, uv)         textureSample(wood_soft, __sampler_of(wood_soft), uv)

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "compiler/reflect/interface.h"
#include "compiler/rewrite/specialised_calls.h"
#include "compiler/tree/walk.h"

namespace shadestep::passes {
namespace {

// A storage texture is an `image2D` in GLSL, which has no sampler.
bool is_combinable(Node node) {
  const Type type = node.type().value_type();
  return type.is_handle() &&
         (!type.is(TypeKind::texture) || type.texture_kind() != TextureKind::storage);
}

bool is_combination(Node node) {
  return node.is(Kind::attribute) ? Attribute{node}.which() == AttributeKind::combined
                                  : node.is(Kind::builtin_call) && node.type().is_handle();
}

// The arguments of a call on a texture that is to be combined. Otherwise they are empty.
TextureArguments combinable_arguments(Node node) {
  const auto call = node.as<BuiltinCall>();
  const TextureArguments given = call && has_flag(call.builtin(), BuiltinFlag::texture)
                                     ? texture_arguments(call)
                                     : TextureArguments{};
  return given.texture && is_combinable(given.texture) ? given : TextureArguments{};
}

class Combiner {
 public:
  Combiner(Rewriter& r, PassContext& context)
      : r_(r), facts_(context.facts), next_binding_(context.options.sampler_start) {
    for (const Node global : r.program().globals()) {
      if (global.is(Kind::var) && Variable{global}.attribute(AttributeKind::binding) &&
          point_of(global).group == 0) {
        next_binding_ = std::max(next_binding_, point_of(global).binding + 1);
      }
    }
    // Calls that sample come first, so that the others can share their pairs.
    for (const bool samples : {true, false}) {
      for_each<BuiltinCall>(r.program().root(), [&](BuiltinCall call) {
        const TextureArguments given = combinable_arguments(call);
        if (given.texture && static_cast<bool>(given.sampler) == samples &&
            pair_for(call, given) == nullptr) {
          pairs_[declaration_of(given.texture)].push_back({declaration_of(given.sampler)});
        }
      });
    }
  }

  Node rewrite(Node node) {
    if (node.is(Kind::var) && is_combinable(node)) {
      return replace_variable(Variable{node});
    }
    if (node.is(Kind::phony) && is_combinable(node.child(0))) {
      r_.because("This only marked as used a variable that is gone now.");
      return {};
    }
    const TextureArguments given = combinable_arguments(node);
    return given.texture ? use_pair(BuiltinCall{node}, given) : r_.descend(node);
  }

 private:
  struct SamplerPair {
    Node sampler;  // Empty where the texture is never sampled.
    Symbol combined = Symbol::none;
  };

  Node declaration_of(Node handle) const {
    return handle ? r_.program().declaration(root_name(handle).symbol()) : Node{};
  }

  BindingPoint point_of(Node global) const {
    return describe_resource(r_.program(), Variable{global}).point;
  }

  static bool compares(Node sampler) {
    return sampler && sampler.type().value_type().is(TypeKind::comparison_sampler);
  }

  // Any pair can tell the texture's size, but GLSL cannot load a texel from one that compares.
  const SamplerPair* pair_for(BuiltinCall call, const TextureArguments& given) {
    const std::vector<SamplerPair>& pairs = pairs_[declaration_of(given.texture)];
    const auto found = std::ranges::find_if(pairs, [&](const SamplerPair& pair) {
      return given.sampler ? pair.sampler == declaration_of(given.sampler)
                           : call.builtin() != Builtin::texture_load || !compares(pair.sampler);
    });
    return found == pairs.end() ? nullptr : &*found;
  }

  Node declare_pair(Variable texture, SamplerPair& pair) {
    r_.because(pair.sampler ? "OpenGL binds a texture and its sampler as one, so each pair that "
                              "the shader uses is a variable, on a binding of its own."
                            : "OpenGL has no texture without a sampler, so the host gives this one "
                              "a sampler that is never used.");
    pair.combined = r_.fresh(fmt::format("{}_{}", r_.name_of(texture),
                                         pair.sampler ? r_.name_of(pair.sampler) : "unsampled"));
    const BindingPoint point{0, next_binding_++};
    facts_.samplers.push_back(
        {std::string(r_.store().name(pair.combined)), point, point_of(texture),
         pair.sampler ? std::optional(point_of(pair.sampler)) : std::nullopt});
    r_.ensure_enabled(Extension::shadestep_intrinsics);
    const Node mark = r_.because("WGSL has no such type, so an attribute of our own marks it.",
                                 [&] { return r_.attribute(AttributeKind::combined); });
    const Node attributes =
        r_.attributes({r_.attribute(AttributeKind::group, {r_.u32(point.group)}),
                       r_.attribute(AttributeKind::binding, {r_.u32(point.binding)}), mark});
    return r_.var(pair.combined, AddressSpace::handle, Access::read,
                  {.attributes = attributes, .type_name = texture.type_name()});
  }

  Node replace_variable(Variable variable) {
    r_.because("It lives on in each combined sampler that it is part of.");
    Node last;
    for (SamplerPair& pair : pairs_[variable]) {
      if (last) {
        r_.declare(last);
      }
      last = declare_pair(variable, pair);
    }
    return last;
  }

  Node use_pair(BuiltinCall call, const TextureArguments& given) {
    const Symbol combined = pair_for(call, given)->combined;
    std::vector<Node> children{call.template_type_name()};
    for (const Node argument : call.arguments()) {
      if (argument == given.texture) {
        r_.because("The texture is reached through its combined sampler.");
        children.push_back(r_.name(combined));
      } else if (argument == given.sampler) {
        r_.because("The sampler is part of the same variable, so GLSL needs no argument for it.");
        children.push_back(
            r_.call(compares(argument) ? Builtin::comparison_sampler_of : Builtin::sampler_of,
                    {r_.name(combined)}));
      } else {
        children.push_back(r_.rewrite(argument));
      }
    }
    return r_.rebuild(call, children);
  }

  Rewriter& r_;
  HostFacts& facts_;
  uint32_t next_binding_;
  std::unordered_map<Node, std::vector<SamplerPair>> pairs_;  // By texture.
};

void run_combine_samplers(Rewriter& r, PassContext& context) {
  if (find_node(r.program().root(), Kind::attribute | Kind::builtin_call, is_combination)) {
    return;
  }
  // Only then does each call name the very texture and sampler that it uses.
  specialise_calls(r, is_combinable);
  Combiner combiner(r, context);
  r.apply(Kind::var | Kind::phony | Trait::texture_call,
          [&](Node node) { return combiner.rewrite(node); });
}

}  // namespace

Pass combine_samplers() {
  return {
      .name = "combine-samplers",
      .summary = "Makes one variable of each texture and its sampler.",
      .explanation =
          "WGSL, Vulkan, Direct3D and Metal keep textures and samplers apart, and pair them at "
          "each call. OpenGL and WebGL have only the pair, a `sampler2D`. So each pair that the "
          "shader uses becomes one variable, and a function that takes a texture or a sampler is "
          "copied for each that it is given. The host is told what to bind together, and here the "
          "device really gets combined image samplers. Compilers for OpenGL need this; the `glsl` "
          "target writes GLSL for Vulkan, which does not.",
      .trigger = "samplers, and textures other than storage textures",
      .example_before =
          "var wood: texture_2d<f32>;\nvar soft: sampler;\n\nlet c = textureSample(wood, soft, "
          "uv);",
      .example_after =
          "@__combined var wood_soft: texture_2d<f32>;\n\n"
          "let c = textureSample(wood_soft, __sampler_of(wood_soft), uv);",
      .needs_absent = {Form::other_entry_points, Form::shadowed_names, Form::pointer_lets,
                       Form::pointer_arguments, Form::external_textures},
      .run = run_combine_samplers,
  };
}

}  // namespace shadestep::passes
