// Reads HLSL's byte addresses back as the members that they stand for, by the buffer's own layout.
//
//   grid.Load(i * 32 + 28)   is   grid.items[…].mass

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "compiler/text/language_edits.h"

namespace shadestep {
namespace {

// SPIRV-Cross writes one as `index * stride + index * stride + offset`.
struct ByteAddress {
  std::vector<uint32_t> strides;
  uint32_t offset = 0;
};

uint32_t number_ending(std::string_view term) {
  uint32_t number = 0;
  std::from_chars(term.data() + term.find_last_not_of("0123456789") + 1, term.data() + term.size(),
                  number);
  return number;
}

// `arguments` begins with the address. An index that is itself a sum has parentheses.
ByteAddress read_address(std::string_view arguments) {
  ByteAddress address;
  int depth = 0;
  size_t at = 0;
  for (; at < arguments.size() && (depth > 0 || (arguments[at] != ',' && arguments[at] != ')'));
       ++at) {
    depth += arguments[at] == '(' || arguments[at] == '[' ? 1 : 0;
    depth -= arguments[at] == ')' || arguments[at] == ']' ? 1 : 0;
    if (depth == 0 && arguments.substr(at).starts_with(" + ")) {
      address.strides.push_back(number_ending(arguments.substr(0, at)));
    }
  }
  address.offset = number_ending(arguments.substr(0, at));
  return address;
}

class PathFinder {
 public:
  PathFinder(const EditFinder& finder, const ByteAddress& address)
      : finder_(finder), strides_(address.strides), offset_(address.offset) {}

  // From a struct to the scalar, or the vector, that is accessed.
  std::string path_in(const spirv_cross::SPIRType& structure, bool to_scalar) {
    const spirv_cross::Compiler& compiler = finder_.compiler();
    auto member = static_cast<uint32_t>(structure.member_types.size() - 1);
    while (member > 0 && compiler.type_struct_member_offset(structure, member) > offset_) {
      --member;
    }
    offset_ -= compiler.type_struct_member_offset(structure, member);
    std::string path = fmt::format(".{}", finder_.given_name({structure.self, member}));
    uint32_t id = structure.member_types[member];
    for (; !compiler.get_type(id).array.empty(); id = compiler.get_type(id).parent_type) {
      path += index(compiler.get_decoration(id, spv::DecorationArrayStride));
    }
    const spirv_cross::SPIRType& type = compiler.get_type(id);
    if (!type.member_types.empty()) {
      return path + path_in(type, to_scalar);
    }
    path +=
        type.columns > 1 ? index(compiler.type_struct_member_matrix_stride(structure, member)) : "";
    return path + (type.vecsize > 1 && to_scalar ? index(type.width / 8) : "");
  }

 private:
  std::string index(uint32_t stride) {
    if (!strides_.empty() && strides_.front() == stride) {
      strides_ = strides_.subspan(1);
      return "[…]";
    }
    const uint32_t constant = offset_ / stride;
    offset_ %= stride;
    return fmt::format("[{}]", constant);
  }

  const EditFinder& finder_;
  std::span<const uint32_t> strides_;
  uint32_t offset_;
};

// `call` is such as `Load3(16)`, `Store<half>(2, x)` or `InterlockedAdd(0, x, y)`, and what
// follows.
std::string why_accessed(const EditFinder& finder, const ModuleVariable& buffer,
                         std::string_view call) {
  const std::string_view method = call.substr(0, call.find('('));
  const std::string quote = fmt::format("{}.{}", finder.spelled(buffer.word), method);
  if (method == "GetDimensions") {
    return fmt::format("`{}` gives the buffer's size in bytes, which is all that it knows.", quote);
  }
  const ByteAddress address = read_address(call.substr(method.size() + 1));
  const bool to_scalar = method.find_first_of("234") == std::string_view::npos;
  return fmt::format(
      "`{}` {} `{}{}` at byte {}{}. The buffer has no types, only addresses.", quote,
      method.starts_with("Load")    ? "reads"
      : method.starts_with("Store") ? "writes"
                                    : "updates",
      finder.given_name({buffer.id}),
      PathFinder(finder, address)
          .path_in(finder.compiler().get_type_from_variable(buffer.id), to_scalar),
      address.offset,
      address.strides.empty()
          ? ""
          : fmt::format(", plus {} for each step of {}", fmt::join(address.strides, " and "),
                        address.strides.size() == 1 ? "the index" : "the indices"));
}

}  // namespace

void find_byte_addresses(EditFinder& finder, const ModuleVariable& buffer) {
  const TextOutline& outline = finder.outline();
  finder.add(
      "byte address", {buffer.id}, {outline.declaration_of(buffer.word)},
      fmt::format("`ByteAddressBuffer` is all that is left of the type of `{}`. HLSL's typed "
                  "buffers are arrays with a layout of their own, so the text computes "
                  "WGSL's offsets itself.",
                  finder.given_name({buffer.id})));
  const std::string prefix = buffer.word + ".";
  for (const uint32_t line : outline.lines_with(buffer.word)) {
    const std::string_view text = outline.text_of(line);
    std::vector<std::string> told;
    for (size_t at = text.find(prefix); at != std::string_view::npos;
         at = text.find(prefix, at + 1)) {
      // A member with the buffer's name is followed by placeholders or a swizzle.
      const std::string_view call = text.substr(at + prefix.size());
      if (call.find_first_of("LSIG") != 0) {
        continue;
      }
      if (std::string why = why_accessed(finder, buffer, call);
          std::ranges::count(told, why) == 0) {
        finder.add("byte address", {}, {line}, told.emplace_back(std::move(why)));
      }
    }
  }
}

}  // namespace shadestep
