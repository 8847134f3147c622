// Each name in a shader's files, and the declaration that it means. The checker's own resolver and
// types say so, as far as errors let them.

#pragma once

#include <compare>
#include <deque>

#include "compiler/query/linkable.h"

namespace shadestep::query {

struct FilePlace {
  uint32_t file = 0;  // In a FileTable.
  uint32_t offset = 0;

  auto operator<=>(const FilePlace&) const = default;
};

// Numbers the files of several shaders alike.
class FileTable {
 public:
  // A file keeps its number, and the text that it first came with.
  uint32_t add(const ShaderFile& file);
  std::optional<uint32_t> find(const std::string& path) const;
  // Its text has no byte-order mark.
  const ShaderFile& operator[](uint32_t number) const { return files_[number]; }
  uint32_t size() const { return static_cast<uint32_t>(files_.size()); }
  // `light.wgsl:12`.
  std::string text_of(FilePlace place) const;

 private:
  std::deque<ShaderFile> files_;
  std::map<std::string, uint32_t> numbers_;  // By identity.
};

struct BoundName {
  // Of its declaration. `other` is a swizzle, a module or anything predeclared.
  enum class Role : uint8_t { local, global, member, other, unknown };

  FilePlace place;
  std::string word;
  bool is_written = true;  // If not, a macro or a directive at that place makes it.
  Role role = Role::other;
  FilePlace declaration;     // Of the first three roles.
  bool enters_file = false;  // It is a global's declaration, or the name that an import gives.
  Span around;               // The global that it is in, in its file.
  // The name that decides whose member it is: its struct's, or the `a` of `a.b[i].member`.
  std::string holder;
  bool is_holder_local = false;

  bool is_declared() const { return role <= Role::member; }
};

struct BoundShader {
  Linkable shader;
  Linked linked;
  std::vector<uint32_t> files;  // The numbers of Linked::files.
  std::vector<BoundName> names;
  Program program;             // Each declaration that has a type, even if its body has errors.
  bool lacks_globals = false;  // Errors keep some out of the program.
  uint32_t failures = 0;
  std::vector<Diagnostic> diagnostics;  // Their spans are in the standard text.

  FilePlace place_of(uint32_t source_offset) const;
  bool has_file(uint32_t file) const;
};

BoundShader bind_names(Linkable shader, FileTable& table);

}  // namespace shadestep::query
