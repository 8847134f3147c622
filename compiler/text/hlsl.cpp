// HLSL, with repairs to what SPIRV-Cross makes of our modules: texture reads, atomic stores, and
// the size of a buffer.

#include <fmt/format.h>

#include <array>
#include <map>
#include <spirv_cross/spirv_hlsl.hpp>

#include "compiler/target/options.h"
#include "compiler/text/language_edits.h"
#include "compiler/text/languages.h"
#include "compiler/text/translator.h"

namespace shadestep {
namespace {

bool compares(spv::Op op) {
  return op == spv::OpImageSampleDrefImplicitLod || op == spv::OpImageSampleDrefExplicitLod ||
         op == spv::OpImageDrefGather;
}

class HlslTranslator : public Translator<spirv_cross::CompilerHLSL> {
 public:
  explicit HlslTranslator(std::span<const uint32_t> words) : Translator(words) {
    choose_variables();
    store_by_exchange();
  }

 private:
  // HLSL has no atomic store. SPIRV-Cross writes an exchange too, but often fails to declare the
  // variable for its result.
  void store_by_exchange() {
    std::map<uint32_t, uint32_t> pointer_types;
    edit_instructions([&](const spirv_cross::Instruction& instruction, Instructions& result) {
      const uint32_t* const words = stream(instruction);
      if (instruction.op == spv::OpAccessChain) {
        pointer_types[words[1]] = words[0];
      }
      if (instruction.op != spv::OpAtomicStore) {
        result.push_back(instruction);
        return;
      }
      const uint32_t type =
          get_pointee_type_id(pointer_types.contains(words[0]) ? pointer_types[words[0]]
                                                               : expression_type_id(words[0]));
      result.push_back(
          new_instruction(spv::OpAtomicExchange,
                          {type, ir.increase_bound_by(1), words[0], words[1], words[2], words[3]}));
    });
  }

  // The writer asks for a buffer's size through a second variable on its binding. HLSL forbids two
  // on one register, and needs none. This hides each such variable behind the first.
  void choose_variables() {
    std::map<BindingPoint, uint32_t> owners;
    auto shown = get_active_interface_variables();
    for (const auto& buffer : get_shader_resources().storage_buffers) {
      const BindingPoint point = {get_decoration(buffer.id, spv::DecorationDescriptorSet),
                                  get_decoration(buffer.id, spv::DecorationBinding)};
      const uint32_t owner = owners.try_emplace(point, buffer.id).first->second;
      shown.insert(owner);
      if (owner != buffer.id) {
        owner_of_alias_[buffer.id] = owner;
        shown.erase(buffer.id);
      }
    }
    // HLSL has no `num_workgroups`, so the host passes it in a constant buffer.
    if (const uint32_t counts = remap_num_workgroups_builtin()) {
      shown.insert(counts);
    }
    if (!owner_of_alias_.empty()) {
      set_enabled_interface_variables(std::move(shown));
    }
  }

  std::string to_name(uint32_t id, bool allow_alias) const override {
    const auto alias = owner_of_alias_.find(id);
    return Translator::to_name(alias == owner_of_alias_.end() ? id : alias->second, allow_alias);
  }

  // SPIRV-Cross refuses comparison and integer gathers, which HLSL has, and compares every sample
  // of a texture that is compared anywhere. It cannot be asked for only the rest.
  void emit_texture_op(const spirv_cross::Instruction& instruction, bool /*sparse*/) override {
    const auto op = static_cast<spv::Op>(instruction.op);
    const uint32_t* const words = stream(instruction);
    const uint32_t mask_at = compares(op) || op == spv::OpImageGather ? 5 : 4;
    const uint32_t mask = instruction.length > mask_at ? words[mask_at] : 0;
    // HLSL takes them in SPIR-V's order. A comparison at level 0 has no argument for the level.
    std::vector<uint32_t> arguments(words + 3, words + (compares(op) ? 5 : 4));
    for (uint32_t i = mask_at + (op == spv::OpImageSampleDrefExplicitLod ? 2 : 1);
         i < instruction.length; ++i) {
      arguments.push_back(words[i]);
    }
    emit_op(words[0], words[1],
            op == spv::OpImageFetch ? fetch(words[2], arguments, mask)
                                    : sample(words[2], method(op, mask, words), arguments),
            false);
  }

  std::string method(spv::Op op, uint32_t mask, const uint32_t* words) const {
    static constexpr std::array gathers = {"GatherRed", "GatherGreen", "GatherBlue", "GatherAlpha"};
    switch (op) {
      case spv::OpImageGather:
        return gathers.at(evaluate_constant_u32(words[4]));
      case spv::OpImageDrefGather:
        return "GatherCmp";
      case spv::OpImageSampleDrefImplicitLod:
        return "SampleCmp";
      case spv::OpImageSampleDrefExplicitLod:
        return "SampleCmpLevelZero";
      case spv::OpImageSampleExplicitLod:
        return (mask & spv::ImageOperandsGradMask) != 0 ? "SampleGrad" : "SampleLevel";
      default:
        return (mask & spv::ImageOperandsBiasMask) != 0 ? "SampleBias" : "Sample";
    }
  }

  std::string sample(uint32_t sampled_image, const std::string& method,
                     const std::vector<uint32_t>& arguments) {
    // SPIRV-Cross declares a combined sampler `t` as `t` and `_t_sampler`.
    const auto* pair = maybe_get<spirv_cross::SPIRCombinedImageSampler>(sampled_image);
    std::string call =
        pair != nullptr ? fmt::format("{}.{}({}", to_expression(pair->image), method,
                                      to_expression(pair->sampler))
                        : fmt::format("{0}.{1}(_{0}_sampler", to_expression(sampled_image), method);
    for (const uint32_t argument : arguments) {
      call += ", " + to_expression(argument);
    }
    return call + ")";
  }

  // A sample's index is an argument, and a level the last coordinate.
  std::string fetch(uint32_t image, const std::vector<uint32_t>& arguments, uint32_t mask) {
    const std::string both =
        fmt::format("{}, {}", to_expression(arguments[0]), to_expression(arguments[1]));
    return (mask & spv::ImageOperandsSampleMask) != 0
               ? fmt::format("{}.Load({})", to_expression(image), both)
               : fmt::format("{}.Load(int{}({}))", to_expression(image),
                             expression_type(arguments[0]).vecsize + 1, both);
  }

  std::map<uint32_t, uint32_t> owner_of_alias_;
};

}  // namespace

Translation to_hlsl(std::span<const uint32_t> words, const SpirvModule& module, ForcedEdits edits) {
  HlslTranslator compiler(words);
  spirv_cross::CompilerHLSL::Options options;
  options.enable_16bit_types = compiler.uses(spv::CapabilityFloat16);
  // From 6.2 on, SPIRV-Cross reads buffers with `Load<T>`, which fewer compilers take.
  options.shader_model = options.enable_16bit_types ? 62 : 60;
  options.nonwritable_uav_texture_as_srv = true;
  options.point_size_compat = true;
  compiler.set_hlsl_options(options);
  return compiler.translate(module, hlsl_words(), edits, find_hlsl_edits);
}

}  // namespace shadestep
