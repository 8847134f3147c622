// WGSL passes a texture's layer beside the coordinates, and has an overload for each option. SPIR-V
// makes the layer the last coordinate, and lists the options behind a mask.

#include "compiler/spirv/textures.h"

#include <algorithm>

#include "compiler/builtins/table.h"
#include "compiler/spirv/image_types.h"

namespace shadestep::spirv {
namespace {

class TextureCallWriter {
 public:
  TextureCallWriter(Code& code, BuiltinCall call, Operands arguments, bool combined)
      : code_(code),
        call_(call),
        arguments_(arguments),
        roles_(texture_arguments(call)),
        image_(given(roles_.texture)),
        combined_(combined) {}

  Operand write() {
    switch (call_.builtin()) {
      case Builtin::texture_dimensions:
        return dimensions();
      case Builtin::texture_num_layers:
        return code_.extract(size(), 2);
      case Builtin::texture_num_levels:
        return query(spv::OpImageQueryLevels, u32_type(), {image()});
      case Builtin::texture_num_samples:
        return query(spv::OpImageQuerySamples, u32_type(), {image()});
      case Builtin::texture_load:
        return load();
      case Builtin::texture_store:
        code_.effect(spv::OpImageWrite, {image(), coordinates().id, given(roles_.value).id});
        return {};
      case Builtin::texture_gather:
      case Builtin::texture_gather_compare:
        return gather();
      default:
        return sample();
    }
  }

 private:
  Operand given(Node role) const {
    const auto nodes = call_.arguments();
    return role ? arguments_[std::ranges::find(nodes, role) - nodes.begin()] : Operand{};
  }

  Operand given_as(Node role, Type type) const {
    return role ? write_conversion(code_, given(role), type) : Operand{code_.number(type, 0), type};
  }

  Id image() const {
    return combined_ ? code_.op(spv::OpImage, image_.type, {image_.id}).id : image_.id;
  }

  bool has_levels() const {
    return image_.type.texture_kind() != TextureKind::storage && !is_multisampled(image_.type);
  }

  uint32_t axes() const {
    const TextureDimension dimension = image_.type.dimension();
    if (dimension == TextureDimension::d1) {
      return 1;
    }
    return dimension == TextureDimension::d3 ? 3 : 2;
  }

  Operand query(spv::Op op, Type type, OperandWords operands) const {
    code_.assembly().require(spv::CapabilityImageQuery);
    return code_.op(op, type, operands);
  }

  // The dimensions, and then the count of layers if it has layers.
  Operand size() const {
    const Type type = u32_type(axes() + (is_arrayed(image_.type) ? 1 : 0));
    return has_levels() ? query(spv::OpImageQuerySizeLod, type,
                                {image(), given_as(roles_.level, i32_type()).id})
                        : query(spv::OpImageQuerySize, type, {image()});
  }

  Operand dimensions() const {
    return is_arrayed(image_.type) ? code_.shuffle(size(), {0, 1}) : size();
  }

  Operand coordinates() const {
    Operand coords = given(roles_.coords);
    if (coords.type.scalar().is_integer()) {
      coords = write_conversion(code_, coords, i32_type(coords.type.count()));
    } else if (call_.builtin() == Builtin::texture_sample_base_clamp_to_edge) {
      coords = within_edge_texels(coords);
    }
    if (!roles_.array_index) {
      return coords;
    }
    const Type scalar = coords.type.scalar();
    return code_.compose(Store::vector(scalar, coords.type.count() + 1),
                         {coords.id, given_as(roles_.array_index, scalar).id});
  }

  Operand within_edge_texels(const Operand& coords) const {
    const Type type = coords.type;
    const Operand texels = write_conversion(code_, size(), type);
    const Id low = code_.op(spv::OpFDiv, type, {code_.number(type, 0.5), texels.id}).id;
    const Id high = code_.op(spv::OpFSub, type, {code_.number(type, 1), low}).id;
    return code_.math(GLSLstd450FClamp, type, {coords.id, low, high});
  }

  // Options must come in the order of their bits.
  void option(spv::ImageOperandsMask bit, OperandWords values) {
    mask_ |= bit;
    options_.insert(options_.end(), values.begin(), values.end());
  }

  Operand finish(spv::Op op, Type type, std::vector<Id> operands) {
    if (roles_.offset) {
      option(spv::ImageOperandsConstOffsetMask, {given(roles_.offset).id});
    }
    if (mask_ != 0) {
      operands.push_back(mask_);
      operands.insert(operands.end(), options_.begin(), options_.end());
    }
    return code_.op(op, type, operands);
  }

  // A depth is the first of four components.
  Operand texel(spv::Op op, std::vector<Id> operands) {
    const Operand four =
        finish(op, Store::vector(texel_scalar(image_.type), 4), std::move(operands));
    return call_.type().is_scalar() ? code_.extract(four, 0) : four;
  }

  Operand load() {
    if (has_levels()) {
      option(spv::ImageOperandsLodMask, {given_as(roles_.level, i32_type()).id});
    } else if (roles_.sample_index) {
      option(spv::ImageOperandsSampleMask, {given_as(roles_.sample_index, i32_type()).id});
    }
    const bool storage = image_.type.texture_kind() == TextureKind::storage;
    return texel(storage ? spv::OpImageRead : spv::OpImageFetch, {image(), coordinates().id});
  }

  // The sampled image and the coordinates, with which every sample and gather begins.
  std::vector<Id> sampling_operands() const {
    const Id coords = coordinates().id;
    if (combined_) {
      return {image_.id, coords};
    }
    return {code_.result(spv::OpSampledImage, code_.types().sampled_image(image_.type),
                         {image_.id, given(roles_.sampler).id}),
            coords};
  }

  Operand gather() {
    const bool compares = static_cast<bool>(roles_.depth_reference);
    std::vector<Id> operands = sampling_operands();
    operands.push_back(compares ? given(roles_.depth_reference).id
                                : given_as(roles_.component, i32_type()).id);
    return texel(compares ? spv::OpImageDrefGather : spv::OpImageGather, std::move(operands));
  }

  Operand sample() {
    const bool implicit = has_flag(call_.builtin(), BuiltinFlag::derivative);
    if (roles_.bias) {
      option(spv::ImageOperandsBiasMask, {given(roles_.bias).id});
    } else if (roles_.ddx) {
      option(spv::ImageOperandsGradMask, {given(roles_.ddx).id, given(roles_.ddy).id});
    } else if (!implicit) {
      option(spv::ImageOperandsLodMask, {given_as(roles_.level, f32_type()).id});
    }
    std::vector<Id> operands = sampling_operands();
    if (!roles_.depth_reference) {
      return texel(implicit ? spv::OpImageSampleImplicitLod : spv::OpImageSampleExplicitLod,
                   std::move(operands));
    }
    operands.push_back(given(roles_.depth_reference).id);
    return finish(implicit ? spv::OpImageSampleDrefImplicitLod : spv::OpImageSampleDrefExplicitLod,
                  f32_type(), std::move(operands));
  }

  Code& code_;
  BuiltinCall call_;
  Operands arguments_;
  TextureArguments roles_;
  Operand image_;
  bool combined_;
  uint32_t mask_ = 0;
  std::vector<Id> options_;
};

}  // namespace

Operand write_texture(Code& code, BuiltinCall call, Operands arguments, bool combined) {
  return TextureCallWriter(code, call, arguments, combined).write();
}

}  // namespace shadestep::spirv
