// The first contents of a buffer that no shader gives a type: indices, vertices or counts.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/source/needed.h"
#include "renderer/frame/draft.h"
#include "renderer/inputs/buffer_file.h"
#include "renderer/inputs/file_contents.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep::building {
namespace {

using namespace guessing;

Blob numbers_as_bytes(const std::string& name, const UntypedRecipe& recipe) {
  const auto fail = [&](const std::string& why) {
    throw Failure(FailureKind::usage, fmt::format("buffer '{}': {}", name, why));
  };
  std::vector<uint8_t> bytes(4 * recipe.listed.size());
  for (size_t i = 0; i < recipe.listed.size(); ++i) {
    const std::span<const double> number = std::span(recipe.listed).subspan(i, 1);
    if (const std::string why = out_of_range(recipe.scalar, number); !why.empty()) {
      fail(why);
    }
    write_numbers(recipe.scalar, number, bytes, 4 * i);
  }
  const BufferChoice& file = recipe.declared;
  Blob wide =
      file.bytes.empty()
          ? Blob(std::move(bytes))
          : needed(decode_buffer(file.bytes, file.file, name, recipe.scalar, Repeated::flat));
  if (!recipe.narrows || wide.empty()) {
    return wide;
  }
  const std::vector<uint32_t> indices = wide.as<uint32_t>();
  if (std::ranges::max(indices) > UINT16_MAX) {
    fail(fmt::format("the index {} is no uint16", std::ranges::max(indices)));
  }
  return Blob::of(std::vector<uint16_t>(indices.begin(), indices.end()));
}

}  // namespace

Blob follow_recipe(const std::string& name, const UntypedRecipe& recipe) {
  if (!recipe.declared.bytes.empty() && !holds_numbers(recipe.declared)) {
    return recipe.declared.bytes;
  }
  std::vector<uint8_t> bytes = numbers_as_bytes(name, recipe).as<uint8_t>();
  bytes.resize(std::max(bytes.size(), recipe.least_size));
  return Blob(std::move(bytes));
}

}  // namespace shadestep::building
