// The types at the caret, from the checker itself. It is given a small program that has only the
// declarations in scope, and the expressions in question. For `light.|` that is
//
//   struct Light { colour: vec3f }
//   fn shade(n: vec3f) -> f32 { return f32(); }
//   fn shadestep_scope(light: Light) {
//     let a = shade(light.colour);
//     { let value = light; }
//   }

#pragma once

#include <array>
#include <map>

#include "compiler/query/caret_scope.h"

namespace shadestep::query {

class ScopeTypes {
 public:
  ScopeTypes(const CaretScope& scope, const std::vector<std::string>& expressions);

  // Each is empty where an error hides it. What they give lasts as long as this does.

  // Of one of the scope's locals or globals.
  Node node_of(const Declaration& declaration) const;
  // One of the expressions as an argument: loaded, but still abstract if it was.
  Node value(size_t expression) const;
  // Also of one that cannot be loaded, such as a struct with a runtime-sized array.
  Type type(size_t expression) const;

 private:
  uint32_t write(const std::string& line);
  void write_function(const CaretScope& scope, const std::vector<std::string>& expressions);
  Node node_at(uint32_t offset) const;

  std::string text_;
  std::map<const Declaration*, uint32_t> offsets_;
  // Of each expression's declarations: as a `const`, as a `let`, and by its address.
  std::vector<std::array<uint32_t, 3>> trials_;
  Program program_;
  std::map<uint32_t, Node> nodes_;  // By offset.
};

}  // namespace shadestep::query
