// What the checked source says about a place in the text: for hover, and for going to a definition.

#pragma once

#include <optional>
#include <string>

#include "compiler/source/source.h"
#include "compiler/tree/program.h"

namespace shadestep {
struct Linked;
}

namespace shadestep::query {

struct Lookup {
  Span span;                       // In the Source, like `definition`.
  std::string title;               // `gain: f32 = 0.5`
  std::string detail;              // Prose, with code in backticks.
  std::optional<Span> definition;  // The declared name.
};

// `program` is what `check` made of `source`, errors or not.
std::optional<Lookup> look_up(const Source& source, const Program& program, uint32_t offset);
// The same, and for what only linking saw, such as an import, what that did there.
std::optional<Lookup> look_up(const Linked& link, uint32_t offset);

}  // namespace shadestep::query
