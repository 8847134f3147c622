// What the checked source says about a place in the text: for hover, and for going to a definition.

#pragma once

#include <optional>
#include <string>

#include "compiler/source/source.h"
#include "compiler/tree/program.h"
#include "ui/model/dialog.h"

namespace shadestep {
struct Linked;
}

namespace shadestep::ui {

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

// The line of the edited file that has this number, or the nearest. Nothing for other words.
std::vector<ListEntry> search_lines(const Model& model, std::string_view query);

}  // namespace shadestep::ui
