// The structs of a C, C++ or Rust program, as they lie in the bytes that it uploads.

#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep {

enum class StructLanguage : uint8_t { c, cpp, rust, ts };

struct HostSource {
  std::string text;
  std::string path;  // Empty for pasted text.

  // For C and C++. These come after the flags of the project's compile_commands.json.
  std::vector<std::string> defines;  // NAME or NAME=VALUE.
  std::vector<std::string> undefines;
  std::vector<std::string> includes;
  // The folder that holds compile_commands.json. Otherwise it is looked for above `path`.
  std::string build_folder;
};

struct HostType;

struct HostMember {
  std::string name;       // Empty for an anonymous struct or union.
  std::string type_name;  // As it is written.
  const HostType* type = nullptr;
  uint32_t align = 1;  // With its alignas, or its struct's packing.
  uint64_t offset = 0;
};

struct HostType {
  enum class Kind : uint8_t {
    floating,
    signed_,
    unsigned_,
    enumeration,
    other_scalar,  // One that no buffer holds, such as a bool or a pointer.
    array,
    structure,
    union_
  };

  Kind kind = Kind::floating;
  std::string name;
  uint64_t size = 0;
  uint32_t align = 1;
  const HostType* element = nullptr;  // Of an array.
  uint64_t count = 0;                 // 0 for a flexible array.
  uint64_t stride = 0;
  std::vector<HostMember> members;
  // Why it has no layout, with the place. Its members may then lack their types.
  std::string problem;
  bool by_encase = false;  // Rust's `ShaderType` places its members, and not the compiler.

  bool is_scalar() const { return kind < Kind::array; }
};

// A name that the host has for a struct. A typedef gives it a second one.
struct HostStruct {
  std::string name;
  std::string scope;  // Such as `gfx::`.
  const HostType* type = nullptr;
  bool is_included = false;  // From another file than the one that was given.

  std::string full_name() const { return scope + name; }
};

struct Host {
  StructLanguage language = StructLanguage::c;  // Which stands for C++ too.
  std::vector<HostStruct> structs;
  std::vector<std::string> assumptions;          // Sentences.
  std::vector<std::unique_ptr<HostType>> types;  // Each comes after those that it holds.

  const HostType* add(HostType type) {
    return types.emplace_back(std::make_unique<HostType>(std::move(type))).get();
  }
};

// To carry a host from the process that read it.
std::string host_to_bytes(const Host& host);
Host host_from_bytes(const std::string& bytes);

// `The host does not say where ... comes from.`
std::string assumed_from(std::string_view library, const std::vector<std::string>& names);

}  // namespace shadestep
