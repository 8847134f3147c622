#include "compiler/spirv/line_numbers.h"

namespace shadestep::spirv {

Id LineNumbers::file(std::string_view name) {
  Id& id = files_[name];
  if (id == 0) {
    const OriginScope none(code_.assembly(), {});
    id = code_.assembly().new_id();
    code_.assembly().add(Section::files, spv::OpString, {id}, string_words(name));
  }
  return id;
}

void LineNumbers::mark(Node statement) {
  if (source_ == nullptr || statement.span().empty()) {
    return;
  }
  const uint32_t offset = statement.span().begin;
  if (!line_.contains(offset)) {
    const Place place = source_->place(offset);
    line_ = source_->line_at(offset);
    operands_ = {file(place.file), place.line, place.column};
  } else if (block_ == code_.block()) {
    return;
  }
  block_ = code_.block();
  code_.effect(spv::OpLine, std::span<const uint32_t>(operands_));
}

}  // namespace shadestep::spirv
