// What a rename does to the keys by which a scene names the parts of one shader.

#pragma once

#include <set>

#include "compiler/reflect/interface.h"

namespace shadestep {

// What a key becomes. It is several where it stood for several things and only one is renamed, and
// none if it stood for nothing.
using NewKeys = std::set<std::string>;

class ShaderKeys {
 public:
  // The programs have the same symbols.
  ShaderKeys(Program before, Program after);
  ShaderKeys reversed() const { return {after_, before_}; }

  // As they are before.
  const Program& program() const { return before_; }
  const std::vector<Interface>& entries() const { return entries_; }
  std::string new_name(Node declaration) const {
    return std::string(after_.name(declaration.symbol()));
  }

  // Of a function or an override. Any other name stays.
  NewKeys global(std::string_view name, Kind kind) const;
  // A buffer, a texture or a sampler, or a part of one: `lights[2].color`.
  NewKeys variable(std::string_view path) const;
  NewKeys input(std::string_view name, Stage stage) const;
  NewKeys output(std::string_view name) const;
  // A parameter of the function, or a part of one.
  NewKeys argument(std::string_view function, std::string_view path) const;
  // What is generated to call the function: `arguments.hue`, `result.x`.
  NewKeys in_call_of(std::string_view function, std::string_view path) const;
  // The end of a path, such as `[2].color`, in something of this type.
  std::string parts(Type type, std::string_view rest) const;
  bool has_parts(Type type, std::string_view rest) const;

 private:
  // It leaves in `rest` what the type does not have.
  std::string take_parts(Type type, std::string_view& rest) const;
  NewKeys varyings(std::string_view name, Stage stage,
                   std::vector<Varying> Interface::* side) const;

  Program before_;
  Program after_;
  std::vector<Interface> entries_;
};

}  // namespace shadestep
