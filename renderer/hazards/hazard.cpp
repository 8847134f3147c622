#include "renderer/hazards/hazard.h"

namespace shadestep::hazards {

std::string_view hazard_name(HazardKind kind) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"NaN or Inf", "index out of bounds", "integer division by zero", "data race",
       "texel out of bounds", "undefined argument", "subgroup lane", "precision", "not written",
       "subgroup size", "WebGPU limit"});
  return names.at(static_cast<size_t>(kind));
}

}  // namespace shadestep::hazards
