#include "ui/inputs/pasting.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/tree/store.h"
#include "renderer/inputs/pasted_values.h"
#include "ui/files/files.h"
#include "ui/inputs/member_paths.h"
#include "ui/widgets/wording.h"

namespace shadestep::ui {
namespace {

Type part_of(Type whole, std::string_view step) {
  if (!whole.is(TypeKind::structure)) {
    return whole.is(TypeKind::buffer) ? Store::basic(TypeKind::u32) : whole.element();
  }
  return std::ranges::find(whole.members(), step.substr(1), &Member::name)->type;
}

Numbers transposed(const Numbers& numbers, size_t rows) {
  Numbers turned(numbers.size());
  for (size_t i = 0; i < numbers.size(); ++i) {
    turned[i] = numbers[i % rows * (numbers.size() / rows) + i / rows];
  }
  return turned;
}

// The pasted length replaces the one that a file or an earlier choice gave.
void set_length(Scene& scene, const PasteTarget& target, uint32_t elements) {
  if (target.variable.empty()) {
    scene.buffers.erase(target.path);
    scene.attributes.erase(target.path);
    scene.feeds.erase(target.path);
    scene.draw.call = elements > 1 ? std::nullopt : scene.draw.call;
  } else {
    scene.buffers.erase(target.binding);
    scene.buffers[target.variable] = {.elements = elements};
  }
}

}  // namespace

std::vector<PasteTarget> paste_targets(const ResourceInput& buffer, std::string_view path) {
  std::vector<PasteTarget> targets{
      {buffer.name, buffer.type, buffer.name, binding_key(buffer.point)}};
  for (path.remove_prefix(buffer.name.size()); !path.empty();) {
    const std::string_view part = take_part(path);
    PasteTarget inner = targets.back();
    inner.path += part;
    inner.type = part_of(inner.type, part);
    targets.push_back(inner);
  }
  std::ranges::reverse(targets);
  return targets;
}

void PasteNumbers::operator()(Model& model) const {
  const Type type =
      by_rows ? Store::matrix(target.type.scalar(), target.type.rows(), target.type.count())
              : target.type;
  const Outcome<PastedValues> pasted = read_pasted(
      text, target.path, type, target.variable.empty() ? Repeated::packed : Repeated::no);
  if (!pasted) {
    return model.tell(Severity::error, pasted.failure().message());
  }
  Scene scene = model.get<Files>().scene;
  if (pasted->elements) {
    set_length(scene, target, *pasted->elements);
    erase_within(scene.values, target.path);
  }
  for (const auto& [key, numbers] : pasted->values) {
    erase_within(scene.values, key);
    scene.values[key] = by_rows ? transposed(numbers, target.type.rows()) : numbers;
  }
  model.apply(SetScene{scene});
  model.tell(Severity::note,
             fmt::format("Pasted {} into {}{}", counted(pasted->count, "number"), target.path,
                         !target.type.is(TypeKind::matrix) ? ""
                         : by_rows                         ? ", row by row"
                                                           : ", column by column"));
}

}  // namespace shadestep::ui
