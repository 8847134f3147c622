// Numbers that were copied from a spreadsheet, a console or source code, as a scene's values.

#pragma once

#include <string>
#include <string_view>

#include "compiler/source/failure.h"
#include "compiler/tree/type.h"
#include "renderer/inputs/table_layout.h"
#include "renderer/scene/scene.h"

namespace shadestep {

struct PastedValues {
  ByName<Numbers> values;  // By key, as `lights[].color`: the members that the text gives.
  std::optional<uint32_t> elements;  // The length that it gives a runtime-sized array.
  size_t count = 0;
};

// For what is at `path`: a member, an array, a whole buffer or an attribute.
Outcome<PastedValues> read_pasted(std::string_view text, const std::string& path, Type type,
                                  Repeated repeated = Repeated::no);

}  // namespace shadestep
