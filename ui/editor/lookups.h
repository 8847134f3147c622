// Answers hover and Go to definition, also in a function that has errors.

#pragma once

#include "compiler/query/lookup.h"
#include "ui/model/model.h"

namespace shadestep::ui {

class Lookups final : public Feature {
 public:
  using Feature::Feature;

  std::optional<query::Lookup> at(const std::shared_ptr<const Linked>& link, uint32_t offset) const;

 private:
  // A text with errors is checked again on the first question about it, and only then.
  mutable std::weak_ptr<const Linked> link_;
  mutable Program partial_;
};

}  // namespace shadestep::ui
