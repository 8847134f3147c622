// A buffer's bytes, in WGSL's layout, to and from files of numbers.

#pragma once

#include <array>
#include <string>
#include <string_view>

#include "compiler/source/failure.h"
#include "compiler/tree/type.h"
#include "renderer/inputs/table_layout.h"
#include "renderer/job/blob.h"

namespace shadestep {

struct TypedBuffer {
  std::string name;
  Type type;
  Blob bytes;
  // The width and height of an image that a flat array is, if it has as many elements. Otherwise
  // it is one only if it is square.
  std::array<uint32_t, 2> grid{};
};

// As CSV, TSV, NPY or EXR, by the extension of `path`. For any other, the bytes as they are.
Outcome<std::string> encode_buffer(const TypedBuffer& buffer, std::string_view path);

// From any file of numbers. Raw bytes are passed on, if there are enough for the type.
Outcome<Blob> decode_buffer(const Blob& file, std::string_view path, const std::string& name,
                            Type type, Repeated repeated = Repeated::no);

}  // namespace shadestep
