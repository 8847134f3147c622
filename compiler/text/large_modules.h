// Keeps SPIRV-Cross's time in proportion to the module. Left alone, it does several things whose
// cost grows with the square of a function's length, or of the number of functions or structs.

#pragma once

#include <algorithm>
#include <span>
#include <spirv_cross/spirv_glsl.hpp>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

namespace shadestep {

// Its parser compares each named struct with all earlier ones, to merge those of one name. This
// moves the names that cannot match to the end, where it still reads them.
std::vector<uint32_t> with_unique_names_last(std::span<const uint32_t> binary);

// It numbers variables of one name by trying `i_1`, `i_2` and so on from the start each time. This
// numbers all but the first few.
void number_repeated_names(spirv_cross::ParsedIR& ir);

// It finds the loop around each block by walking back, as far as the function's start, unless a
// table has the answer. This fills in the table.
void note_enclosing_loops(spirv_cross::Compiler& compiler, spirv_cross::ParsedIR& ir,
                          const spirv_cross::SPIRFunction& function);

// The names that only one thing has. They are placeholders, so no local gets one by being numbered.
std::unordered_set<std::string> unrivalled_names(const spirv_cross::ParsedIR& ir);

template <typename Backend>
class LargeModules : public Backend {
 public:
  explicit LargeModules(std::span<const uint32_t> binary)
      : Backend(with_unique_names_last(binary)) {}

  std::string compile() override {
    constexpr size_t many_functions = 128;
    constexpr size_t many_blocks = 1000;
    number_repeated_names(this->ir);
    const bool many = this->ir.ids_for_type[spirv_cross::TypeFunction].size() > many_functions;
    if (many) {
      unrivalled_ = unrivalled_names(this->ir);
    }
    this->ir.template for_each_typed_id<spirv_cross::SPIRFunction>(
        [&](uint32_t, spirv_cross::SPIRFunction& function) {
          if (many) {
            function.fixup_hooks_in.push_back([this] { forget_unrivalled_names(); });
          }
          if (function.blocks.size() > many_blocks) {
            note_enclosing_loops(*this, this->ir, function);
            declare_variables_first(function);
          }
        });
    return Backend::compile();
  }

 private:
  // It copies every global name for each function, so that no local takes one.
  void forget_unrivalled_names() {
    std::erase_if(this->resource_names,
                  [&](const std::string& name) { return unrivalled_.contains(name); });
    this->resource_names.rehash(0);
  }

  // It walks the whole function for each variable, to declare it as late as it can. The start is
  // always a right place, so it sees the variables only when that analysis is over.
  void declare_variables_first(spirv_cross::SPIRFunction& function) {
    auto reveal = [this, &function,
                   hidden = std::exchange(function.local_variables, {})]() mutable {
      auto& first_block = this->template get<spirv_cross::SPIRBlock>(function.entry_block);
      for (const spirv_cross::VariableID id : std::exchange(hidden, {})) {
        function.local_variables.push_back(id);
        first_block.dominated_variables.push_back(id);
        auto& variable = this->template get<spirv_cross::SPIRVariable>(id);
        if (!variable.remapped_variable) {
          this->add_local_variable_name(id);
          variable.deferred_declaration = true;
        }
      }
    };
    function.fixup_hooks_in.push_back(std::move(reveal));
  }

  std::unordered_set<std::string> unrivalled_;
};

}  // namespace shadestep
