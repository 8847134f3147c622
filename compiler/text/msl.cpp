// MSL. SPIRV-Cross numbers the buffers, textures and samplers in the order of their use. The
// repairs here are for workgroup memory and for `half`.

#include <fmt/format.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <map>
#include <spirv_cross/spirv_msl.hpp>

#include "compiler/text/language_edits.h"
#include "compiler/text/languages.h"
#include "compiler/text/translator.h"

namespace shadestep {
namespace {

class MslTranslator : public Translator<spirv_cross::CompilerMSL> {
 public:
  explicit MslTranslator(std::span<const uint32_t> words) : Translator(words) {
    mention_atomic_variables();
  }

  // SPIRV-Cross keeps a bool as a `short` in a struct or in workgroup memory, and leaves out some
  // of the conversions. MSL allows a bool in both, and nothing else in our modules is a `short`.
  std::string compile() override {
    std::string text = Translator::compile();
    constexpr std::string_view word = "short";
    for (size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
      if (text[at - 1] != 'u') {
        text.replace(at, word.size(), "bool");
      }
    }
    return text;
  }

 private:
  // MSL has no global variables, so a function gets those that it uses as arguments. SPIRV-Cross
  // overlooks one that only an atomic operation names. An empty access chain prints nothing.
  void mention_atomic_variables() {
    edit_instructions([&](const spirv_cross::Instruction& instruction, Instructions& result) {
      if (instruction.op >= spv::OpAtomicLoad && instruction.op <= spv::OpAtomicXor) {
        const uint32_t pointer = stream(instruction)[instruction.op == spv::OpAtomicStore ? 0 : 2];
        if (const auto* variable = maybe_get<spirv_cross::SPIRVariable>(pointer)) {
          const uint32_t type = variable->basetype;
          result.push_back(
              new_instruction(spv::OpAccessChain, {type, ir.increase_bound_by(1), pointer}));
        }
      }
      result.push_back(instruction);
    });
  }

  // By now SPIRV-Cross has forgotten which variables were global, and would move a read of one past
  // a barrier or a call.
  void emit_header() override {
    global_variables = globals_;
    Translator::emit_header();
  }

  // An array in workgroup memory is a C array, which is no value until it is copied. SPIRV-Cross's
  // own copy does not compile for one that is a member of a struct.
  void emit_instruction(const spirv_cross::Instruction& instruction) override {
    const uint32_t* const words = stream(instruction);
    if (instruction.op == spv::OpLoad && is_workgroup_array(words[2])) {
      emit_uninitialized_temporary_expression(words[0], words[1]);
      copy_elements(to_name(words[1]), words[2]);
    } else if (instruction.op == spv::OpStore && is_workgroup_array(words[0])) {
      if (const auto* variable = maybe_get_backing_variable(words[0])) {
        flush_variable_declaration(variable->self);
      }
      copy_elements(to_expression(words[0]), words[1]);
      register_write(words[0]);
    } else {
      Translator::emit_instruction(instruction);
    }
  }

  bool is_workgroup_array(uint32_t pointer) const {
    const spirv_cross::SPIRType& type = expression_type(pointer);
    return type.storage == spv::StorageClassWorkgroup && !get_pointee_type(type).array.empty();
  }

  void copy_elements(const std::string& to, uint32_t from) {
    // A loop cannot stand in the head of a `for`.
    if (current_continue_block != nullptr && !current_continue_block->complex_continue) {
      get<spirv_cross::SPIRBlock>(current_continue_block->self).complex_continue = true;
      force_recompile_guarantee_forward_progress();
    }
    const auto& sizes = expression_type(from).array;
    std::string loops;
    std::string indices;
    for (size_t level = sizes.size(); level-- > 0;) {
      loops +=
          fmt::format("for (uint spvI{0} = 0; spvI{0} < {1}; spvI{0}++) ", level, sizes[level]);
      indices += fmt::format("[spvI{}]", level);
    }
    statement(loops, to, indices, " = ", to_enclosed_expression(from), indices, ";");
  }

  // SPIRV-Cross takes these from `fast::` and `precise::`, which have none for `half`.
  void emit_glsl_op(uint32_t type, uint32_t id, uint32_t op, const uint32_t* arguments,
                    uint32_t count) override {
    static const std::map<uint32_t, const char*> plain = {{GLSLstd450Sinh, "sinh"},
                                                          {GLSLstd450Cosh, "cosh"},
                                                          {GLSLstd450Tanh, "tanh"},
                                                          {GLSLstd450Atan2, "atan2"},
                                                          {GLSLstd450Normalize, "normalize"}};
    if (get_type(type).basetype != spirv_cross::SPIRType::Half || !plain.contains(op)) {
      Translator::emit_glsl_op(type, id, op, arguments, count);
    } else if (count == 2) {
      emit_binary_func_op(type, id, arguments[0], arguments[1], plain.at(op));
    } else {
      emit_unary_func_op(type, id, arguments[0], plain.at(op));
    }
  }

  spirv_cross::SmallVector<uint32_t> globals_ = global_variables;
};

}  // namespace

Translation to_msl(std::span<const uint32_t> words, const SpirvModule& module, ForcedEdits edits) {
  MslTranslator compiler(words);
  spirv_cross::CompilerMSL::Options options;
  options.set_msl_version(2, 3);
  compiler.set_msl_options(options);
  return compiler.translate(module, msl_words(), edits, find_msl_edits);
}

}  // namespace shadestep
