// A back end of SPIRV-Cross that keeps the shader's `let`s, and makes their names safe.

#pragma once

#include <algorithm>
#include <spirv_cross/spirv_glsl.hpp>
#include <string>
#include <vector>

#include "compiler/spirv/binary.h"
#include "compiler/text/edit_finder.h"
#include "compiler/text/large_modules.h"
#include "compiler/text/safe_names.h"

namespace shadestep {

template <typename Backend>
class Translator : public LargeModules<Backend> {
 public:
  explicit Translator(std::span<const uint32_t> words) : LargeModules<Backend>(words) {
    this->options.emit_line_directives = true;
    hide_names();
  }

  bool uses(spv::Capability capability) const {
    const auto& declared = this->get_declared_capabilities();
    return std::find(declared.begin(), declared.end(), capability) != declared.end();
  }

  // `module` is what the words were made from.
  Translation translate(const SpirvModule& module, const ReservedWords& reserved, ForcedEdits edits,
                        void (*find_edits)(EditFinder&)) {
    keep_lets();
    keep_calls_in_place();
    keep_switches();
    keep_long_updates_in_loops();
    const std::string text = compile_or_complain();
    RestoredText restored = names_.restore(text, reserved);
    if (edits == ForcedEdits::skip) {
      return {std::move(restored.text)};
    }
    // HLSL and MSL name their builtin variables as GLSL does, but their overrides give expressions.
    const auto builtin_word = [this](spv::BuiltIn builtin, spv::StorageClass storage) {
      // NOLINTNEXTLINE(bugprone-parent-virtual-call)
      return this->spirv_cross::CompilerGLSL::builtin_to_glsl(builtin, storage);
    };
    EditFinder finder(module, {*this, this->ir, text, restored.names, builtin_word});
    find_edits(finder);
    return {std::move(restored.text), finder.take_edits()};
  }

 protected:
  using Instructions = spirv_cross::SmallVector<spirv_cross::Instruction>;

  // `edit` gets each instruction of each function, and appends what should stand in its place.
  template <typename Edit>
  void edit_instructions(const Edit& edit) {
    using spirv_cross::SPIRBlock;
    this->ir.template for_each_typed_id<SPIRBlock>([&](uint32_t /*id*/, SPIRBlock& block) {
      Instructions result;
      for (const spirv_cross::Instruction& instruction : block.ops) {
        edit(instruction, result);
      }
      block.ops = std::move(result);
    });
  }

  spirv_cross::Instruction new_instruction(spv::Op op, std::initializer_list<uint32_t> operands) {
    std::vector<uint32_t>& words = this->ir.spirv;
    const auto length = static_cast<uint32_t>(operands.size());
    words.push_back((length + 1) << spv::WordCountShift | op);
    words.insert(words.end(), operands);
    return {static_cast<uint16_t>(op), static_cast<uint16_t>(length + 1),
            static_cast<uint32_t>(words.size()) - length, length};
  }

 private:
  std::string compile_or_complain() {
    try {
      return this->compile();
    } catch (const spirv_cross::CompilerError& error) {
      throw spirv_cross::CompilerError(names_.as_written(error.what()));
    }
  }

  void hide_names() {
    // Only MSL uses this name. C++ keeps `main`, and hosts of SPIRV-Cross's MSL look for `main0`.
    auto& entry = this->get_entry_point();
    entry.name =
        names_.placeholder(entry.name == "main" ? "main0" : entry.name, SafeNames::Role::global);
    for (uint32_t id = 1; id < this->ir.ids.size(); ++id) {
      spirv_cross::Meta* const meta = this->ir.find_meta(id);
      if (meta == nullptr) {
        continue;
      }
      const auto hide = [&](std::string& name, SafeNames::Role role) {
        name = name.empty() ? name : names_.placeholder(name, role);
      };
      hide(meta->decoration.alias, role_of(id));
      for (auto& member : meta->members) {
        hide(member.alias, SafeNames::Role::local_or_member);
      }
    }
  }

  SafeNames::Role role_of(uint32_t id) const {
    const spirv_cross::Types kind = this->ir.ids[id].get_type();
    if (kind == spirv_cross::TypeType) {
      return SafeNames::Role::type;
    }
    const bool is_local =
        kind == spirv_cross::TypeNone || (kind == spirv_cross::TypeVariable &&
                                          this->get_storage_class(id) == spv::StorageClassFunction);
    return is_local ? SafeNames::Role::local_or_member : SafeNames::Role::global;
  }

  void keep_lets() {
    for (uint32_t id = 1; id < this->ir.ids.size(); ++id) {
      if (this->ir.ids[id].empty() && !this->get_name(id).empty()) {
        this->forced_temporaries.insert(id);
      }
    }
  }

  // SPIRV-Cross moves a call without effects to where its result is used, even past a store to
  // something that its arguments read.
  void keep_calls_in_place() {
    for (const spirv::Instruction& instruction : spirv::instructions_of(this->ir.spirv)) {
      const auto operands = instruction.operands();
      if (instruction.op() == spv::OpFunctionCall && operands.size() > 3) {
        this->forced_temporaries.insert(operands[1]);
      }
    }
  }

  // SPIRV-Cross writes a switch that has only a default as `do {} while (false)`, which would catch
  // a `continue` meant for the loop around it. A case that leads to the default is not printed.
  void keep_switches() {
    using spirv_cross::SPIRBlock;
    this->ir.template for_each_typed_id<SPIRBlock>([](uint32_t /*id*/, SPIRBlock& block) {
      if (block.terminator == SPIRBlock::MultiSelect && block.cases_32bit.empty()) {
        block.cases_32bit.push_back({0, block.default_block});
      }
    });
  }

  // SPIRV-Cross joins a loop's `continuing` statements with commas, to put them in the head of a
  // `for`, even those that it writes with a declaration. This leaves such updates in the body.
  void keep_long_updates_in_loops() {
    for (const uint32_t id : this->ir.ids_for_type[spirv_cross::TypeBlock]) {
      auto& block = this->template get<spirv_cross::SPIRBlock>(id);
      if (this->is_continue(id) &&
          !std::all_of(block.ops.begin(), block.ops.end(),
                       [&](const auto& each) { return is_one_expression(each); })) {
        block.complex_continue = true;
      }
    }
  }

  bool is_one_expression(const spirv_cross::Instruction& instruction) const {
    const auto op = static_cast<spv::Op>(instruction.op);
    if (op == spv::OpLine || op == spv::OpAccessChain || op == spv::OpStore) {
      return true;
    }
    const bool computes = op == spv::OpLoad || op == spv::OpFunctionCall || op == spv::OpExtInst ||
                          (op >= spv::OpVectorExtractDynamic && op <= spv::OpCompositeExtract) ||
                          (op >= spv::OpConvertFToU && op <= spv::OpBitCount);
    if (!computes) {
      return false;
    }
    const spirv_cross::SPIRType& result = this->get_type(this->stream(instruction)[0]);
    return result.array.empty() && result.member_types.empty();
  }

  SafeNames names_;
};

}  // namespace shadestep
