// What is known of a text once SPIRV-Cross has written it: the module's variables and functions,
// the word that stands for each, and where those words are. language_edits.h makes edits of that.

#pragma once

#include <functional>
#include <map>
#include <spirv_cross/spirv_cross.hpp>

#include "compiler/spirv/writer.h"
#include "compiler/text/safe_names.h"
#include "compiler/text/text_outline.h"
#include "compiler/text/translation.h"

namespace shadestep {

struct WrittenBySpirvCross {
  const spirv_cross::Compiler& compiler;
  const spirv_cross::ParsedIR& ir;
  std::string_view text;  // With placeholders.
  const std::unordered_map<std::string_view, ChosenName>& names;
  std::function<std::string(spv::BuiltIn, spv::StorageClass)> builtin_word;
};

// Something that can have a name: an id, or a member of the struct with that id.
struct Nameable {
  uint32_t id = 0;  // 0 for nothing.
  std::optional<uint32_t> member;

  auto operator<=>(const Nameable&) const = default;
};

struct ModuleVariable {
  enum class Use : uint8_t {
    uniform,
    storage,
    immediate,
    texture,
    storage_texture,
    sampler,
    combined,
    input,
    output,
    private_,
    workgroup,
  };

  uint32_t id = 0;
  Use use = Use::private_;
  std::string word;  // In the text.
  std::optional<spv::BuiltIn> builtin;

  bool is_buffer() const { return use <= Use::immediate; }
  bool is_resource() const { return use <= Use::combined; }
  bool is_varying() const { return use == Use::input || use == Use::output; }
};

struct ModuleFunction {
  uint32_t id = 0;
  std::vector<uint32_t> parameters;
  TextLine head;
};

class EditFinder {
 public:
  struct GivenName {
    std::string_view text;
    uint32_t instruction = 0;
  };

  EditFinder(const SpirvModule& module, WrittenBySpirvCross written);

  const spirv_cross::Compiler& compiler() const { return written_.compiler; }
  const spirv_cross::ParsedIR& ir() const { return written_.ir; }
  const TextOutline& outline() const { return outline_; }
  const SpirvModule& module() const { return module_; }
  std::span<const ModuleVariable> variables() const { return variables_; }
  std::span<const ModuleFunction> functions() const { return functions_; }
  const ModuleFunction& entry() const { return functions_[entry_]; }
  // Each language has its own word for the function that holds the entry point's code.
  void find_entry(std::string_view word) {
    functions_[entry_].head = outline_.declaration_of(word);
  }
  // The head of the function that has this parameter, variable or value.
  TextLine head_around(uint32_t local) const;
  // Whether the line is in the body of one of the module's functions.
  bool is_statement(uint32_t line) const;

  // As the SPIR-V has them.
  const std::map<Nameable, GivenName>& given_names() const { return given_names_; }
  std::string_view given_name(Nameable named) const;
  Node origin(Nameable named) const;
  // As the text has it, with placeholders.
  const std::string& word(Nameable named) const;
  // What a word is in the end.
  ChosenName final_name(std::string_view word) const;
  std::string spelled(std::string_view word) const { return final_name(word).text; }
  // Such as `@group(0) @binding(1)` or `@location(0)`.
  std::string wgsl_attributes(const ModuleVariable& variable) const;

  // It is left out if none of its lines is in the text.
  void add(std::string_view topic, Nameable about, const std::vector<TextLine>& lines,
           std::string why);
  // By their first lines.
  std::vector<FoundEdit> take_edits();

 private:
  void add_variable(uint32_t id, spv::StorageClass storage);

  const SpirvModule& module_;
  WrittenBySpirvCross written_;
  TextOutline outline_;
  std::vector<ModuleVariable> variables_;
  std::vector<ModuleFunction> functions_;
  size_t entry_ = 0;
  std::unordered_map<uint32_t, size_t> function_of_;  // By each id that is defined in one.
  std::vector<bool> heads_function_;                  // By line, but for the entry point's.
  std::map<Nameable, GivenName> given_names_;
  std::vector<FoundEdit> edits_;
};

}  // namespace shadestep
