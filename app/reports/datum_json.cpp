#include "app/reports/datum_json.h"

#include <cmath>

namespace shadestep {

Json to_json(const trace::Datum& datum) {
  if (datum.words.empty()) {
    return nullptr;
  }
  if (datum.type.is(TypeKind::boolean)) {
    return datum.number() != 0;
  }
  if (datum.type.is_scalar()) {
    const double number = datum.number();
    return !std::isfinite(number)  ? Json(datum.text())
           : datum.type.is_float() ? Json(number)
                                   : Json(static_cast<int64_t>(number));
  }
  Json parts = datum.type.is(TypeKind::structure) ? Json::object() : Json::array();
  for (uint32_t i = 0; i < datum.type.count(); ++i) {
    const trace::Datum part = datum.part(i);
    if (parts.is_object()) {
      parts[datum.part_name(i)] = to_json(part);
    } else if (parts.push_back(to_json(part)); part.words.empty()) {
      break;
    }
  }
  return parts;
}

}  // namespace shadestep
