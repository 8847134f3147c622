#include "compiler/tree/value_words.h"

#include <bit>

namespace shadestep {

void add_words(Value value, std::vector<uint32_t>& words, size_t most) {
  const Type type = value.type();
  if (type.is_scalar()) {
    words.push_back(type.is_float() ? std::bit_cast<uint32_t>(static_cast<float>(value.as_float()))
                                    : static_cast<uint32_t>(value.as_int()));
    return;
  }
  for (uint32_t i = 0; i < type.count() && words.size() < most; ++i) {
    add_words(value[i], words, most);
  }
}

}  // namespace shadestep
