#include "renderer/job/draw_state.h"

#include <string_view>

namespace shadestep {

Spellings spellings(IndexFormat) {
  static constexpr std::string_view names[] = {"uint16", "uint32"};
  return names;
}

Spellings spellings(BlendFactor) {
  static constexpr std::string_view names[] = {"zero",
                                               "one",
                                               "src",
                                               "one-minus-src",
                                               "dst",
                                               "one-minus-dst",
                                               "src-alpha",
                                               "one-minus-src-alpha",
                                               "dst-alpha",
                                               "one-minus-dst-alpha",
                                               "src1",
                                               "one-minus-src1",
                                               "src1-alpha",
                                               "one-minus-src1-alpha",
                                               "constant",
                                               "one-minus-constant",
                                               "src-alpha-saturated"};
  return names;
}

Spellings spellings(BlendOperation) {
  static constexpr std::string_view names[] = {"add", "subtract", "reverse-subtract", "min", "max"};
  return names;
}

Spellings spellings(StencilOperation) {
  static constexpr std::string_view names[] = {
      "keep",   "zero",           "replace",       "increment-clamp", "decrement-clamp",
      "invert", "increment-wrap", "decrement-wrap"};
  return names;
}

bool DepthTarget::changes_stencil() const {
  const auto writes = [](const StencilFace& face) { return face != StencilFace{face.comparison}; };
  return stencil &&
         (stencil->clear || !stencil->store ||
          (stencil->write_mask != 0 && (writes(stencil->front) || writes(stencil->back))));
}

}  // namespace shadestep
