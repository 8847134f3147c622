#include "tests/support/reflected_buffers.h"

#include <fmt/format.h>

#include <spirv_cross/spirv_cross.hpp>

namespace shadestep::test {
namespace {

void list_members(const spirv_cross::Compiler& compiler, const spirv_cross::SPIRType& structure,
                  const std::string& prefix, uint32_t start,
                  std::vector<ReflectedMember>& members) {
  for (uint32_t i = 0; i < structure.member_types.size(); ++i) {
    const spirv_cross::SPIRType& type = compiler.get_type(structure.member_types[i]);
    ReflectedMember member = {.path = prefix + compiler.get_member_name(structure.self, i),
                              .offset = start + compiler.type_struct_member_offset(structure, i)};
    if (!type.array.empty()) {
      member.array_stride = compiler.type_struct_member_array_stride(structure, i);
    }
    if (type.columns > 1) {
      member.matrix_stride = compiler.type_struct_member_matrix_stride(structure, i);
    }
    members.push_back(member);
    if (type.basetype == spirv_cross::SPIRType::Struct) {
      for (size_t level = 0; level < type.array.size(); ++level) {
        member.path += "[0]";
      }
      list_members(compiler, compiler.get_type(type.self), member.path + ".", member.offset,
                   members);
    }
  }
}

ReflectedBuffer describe(const spirv_cross::Compiler& compiler,
                         const spirv_cross::Resource& resource) {
  ReflectedBuffer buffer;
  if (compiler.has_decoration(resource.id, spv::DecorationBinding)) {
    buffer.point = {compiler.get_decoration(resource.id, spv::DecorationDescriptorSet),
                    compiler.get_decoration(resource.id, spv::DecorationBinding)};
  }
  list_members(compiler, compiler.get_type(resource.base_type_id), "", 0, buffer.members);
  return buffer;
}

}  // namespace

Outcome<std::vector<ReflectedBuffer>> reflect_buffers(std::span<const uint32_t> words) {
  try {
    const spirv_cross::Compiler compiler(words.data(), words.size());
    const spirv_cross::ShaderResources resources = compiler.get_shader_resources();
    std::vector<ReflectedBuffer> buffers;
    for (const auto* list : {&resources.uniform_buffers, &resources.storage_buffers,
                             &resources.push_constant_buffers}) {
      for (const spirv_cross::Resource& resource : *list) {
        buffers.push_back(describe(compiler, resource));
      }
    }
    return buffers;
  } catch (const spirv_cross::CompilerError& error) {
    return Failure(FailureKind::unsupported,
                   fmt::format("SPIRV-Cross cannot read this module: {}", error.what()));
  }
}

}  // namespace shadestep::test
