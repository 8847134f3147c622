// A back end of SPIRV-Cross that keeps the shader's `let`s, and makes their names safe.

#pragma once

#include <algorithm>
#include <spirv_cross/spirv_glsl.hpp>
#include <string>
#include <vector>

#include "compiler/spirv/binary.h"
#include "compiler/text/safe_names.h"

namespace shadestep {

template <typename Backend>
class Translator : public Backend {
 public:
  explicit Translator(std::vector<uint32_t> words) : Backend(std::move(words)) {
    this->options.emit_line_directives = true;
    hide_names();
  }

  bool uses(spv::Capability capability) const {
    const auto& declared = this->get_declared_capabilities();
    return std::find(declared.begin(), declared.end(), capability) != declared.end();
  }

  std::string translate(const ReservedWords& reserved) {
    keep_lets();
    keep_calls_in_place();
    keep_switches();
    return names_.restore(this->compile(), reserved);
  }

 private:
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

  SafeNames names_;
};

}  // namespace shadestep
