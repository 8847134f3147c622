#include "compiler/spirv/image_types.h"

#include "compiler/tree/store.h"

namespace shadestep::spirv {
namespace {

struct ImageFormat {
  spv::ImageFormat format;
  bool extended;  // Not every device can store it.
};

// In the order of TexelFormat. SPIR-V has no BGRA format.
constexpr auto image_formats = std::to_array<ImageFormat>({
    {spv::ImageFormatR8, true},          {spv::ImageFormatR8Snorm, true},
    {spv::ImageFormatR8ui, true},        {spv::ImageFormatR8i, true},
    {spv::ImageFormatRg8, true},         {spv::ImageFormatRg8Snorm, true},
    {spv::ImageFormatRg8ui, true},       {spv::ImageFormatRg8i, true},
    {spv::ImageFormatRgba8, false},      {spv::ImageFormatRgba8Snorm, false},
    {spv::ImageFormatRgba8ui, false},    {spv::ImageFormatRgba8i, false},
    {spv::ImageFormatRgba8, false},      {spv::ImageFormatR16, true},
    {spv::ImageFormatR16Snorm, true},    {spv::ImageFormatR16ui, true},
    {spv::ImageFormatR16i, true},        {spv::ImageFormatR16f, true},
    {spv::ImageFormatRg16, true},        {spv::ImageFormatRg16Snorm, true},
    {spv::ImageFormatRg16ui, true},      {spv::ImageFormatRg16i, true},
    {spv::ImageFormatRg16f, true},       {spv::ImageFormatRgba16, true},
    {spv::ImageFormatRgba16Snorm, true}, {spv::ImageFormatRgba16ui, false},
    {spv::ImageFormatRgba16i, false},    {spv::ImageFormatRgba16f, false},
    {spv::ImageFormatR32ui, false},      {spv::ImageFormatR32i, false},
    {spv::ImageFormatR32f, false},       {spv::ImageFormatRg32ui, true},
    {spv::ImageFormatRg32i, true},       {spv::ImageFormatRg32f, true},
    {spv::ImageFormatRgba32ui, false},   {spv::ImageFormatRgba32i, false},
    {spv::ImageFormatRgba32f, false},    {spv::ImageFormatRgb10A2, true},
    {spv::ImageFormatRgb10a2ui, true},   {spv::ImageFormatR11fG11fB10f, true},
});
static_assert(image_formats.size() == static_cast<size_t>(TexelFormat::rg11b10ufloat) + 1);

// In the order of TextureDimension.
constexpr std::array dimensions = {spv::Dim1D, spv::Dim2D,   spv::Dim2D,
                                   spv::Dim3D, spv::DimCube, spv::DimCube};

}  // namespace

Type texel_scalar(Type texture) {
  return texture.element() ? texture.element() : Store::basic(TypeKind::f32);
}

bool is_arrayed(Type texture) {
  return texture.dimension() == TextureDimension::d2_array ||
         texture.dimension() == TextureDimension::cube_array;
}

bool is_multisampled(Type texture) {
  return texture.texture_kind() == TextureKind::multisampled ||
         texture.texture_kind() == TextureKind::depth_multisampled;
}

std::optional<TexelFormat> texel_format_of(spv::ImageFormat format) {
  for (size_t i = 0; i < image_formats.size(); ++i) {
    if (image_formats[i].format == format) {
      return static_cast<TexelFormat>(i);
    }
  }
  return std::nullopt;
}

Id declare_image(Assembly& assembly, Type texture, Id scalar) {
  const bool storage = texture.texture_kind() == TextureKind::storage;
  const ImageFormat format = storage ? image_formats[static_cast<size_t>(texture.format())]
                                     : ImageFormat{spv::ImageFormatUnknown, false};
  if (format.extended) {
    assembly.require(spv::CapabilityStorageImageExtendedFormats);
  }
  if (texture.dimension() == TextureDimension::d1) {
    assembly.require(storage ? spv::CapabilityImage1D : spv::CapabilitySampled1D);
  } else if (texture.dimension() == TextureDimension::cube_array) {
    assembly.require(spv::CapabilitySampledCubeArray);
  }
  // Vulkan ignores the depth flag: the instruction alone says whether a sample is compared.
  const uint32_t depth = 0;
  return assembly.shared_type(spv::OpTypeImage,
                              {scalar, dimensions[static_cast<size_t>(texture.dimension())], depth,
                               is_arrayed(texture) ? 1U : 0U, is_multisampled(texture) ? 1U : 0U,
                               storage ? 2U : 1U, format.format});
}

}  // namespace shadestep::spirv
