#include "ui/editor/lookups.h"

#include "compiler/query/partial_program.h"

namespace shadestep::ui {

std::optional<query::Lookup> Lookups::at(const std::shared_ptr<const Linked>& link,
                                         uint32_t offset) const {
  std::optional<query::Lookup> found = query::look_up(*link, offset);
  if (link->checked.valid || (found && !found->title.empty())) {
    return found;
  }
  if (link_.lock() != link) {
    link_ = link;
    partial_ = query::partial_program(*link);
  }
  const std::optional<query::Lookup> partly = query::look_up(*link->source, partial_, offset);
  return partly ? partly : found;
}

}  // namespace shadestep::ui
