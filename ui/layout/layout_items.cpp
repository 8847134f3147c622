#include "ui/layout/layout_items.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/layout/byte_map.h"
#include "compiler/layout/salvage.h"

namespace shadestep::ui::layouts {
namespace {

Symbol symbol_of(const LayoutSubject& item) {
  return item.variable ? item.variable.symbol() : item.type.symbol();
}

// What the same symbol stands for at another step. Empty if it is not there.
Type counterpart(const Program& program, const LayoutSubject& item) {
  const auto found = std::ranges::find_if(program.globals(), [&](Node global) {
    return global.is(Kind::var | Kind::structure) && global.symbol() == symbol_of(item);
  });
  return found == program.globals().end() ? Type{} : found->type().value_type();
}

// Renaming a struct, or wrapping a buffer in a block, moves no byte.
bool lies_alike(Type before, Type after, LayoutRules rules) {
  if (before == after || (after.members().size() == 1 && after.part(0) == before)) {
    return true;
  }
  return std::ranges::equal(map_bytes(before, "", {rules}).fields,
                            map_bytes(after, "", {rules}).fields,
                            [](const Field& a, const Field& b) {
                              return a.path == b.path && a.offset == b.offset && a.size == b.size;
                            });
}

std::vector<LayoutItem> stage_items(const PlannedStage& stage, Target target, size_t tree,
                                    bool compares) {
  std::vector<LayoutItem> items;
  const PassResult& now = stage.at(tree);
  for (const LayoutSubject& found : layout_subjects(now.program)) {
    LayoutItem& item = items.emplace_back(LayoutItem{found, now.program, now.facts, found.name,
                                                     stage.origin != StageOrigin::second_file});
    const Type written = counterpart(stage.shader.program, item);
    item.sent = written ? written : item.type;
    if (compares && now.changed && item.space != AddressSpace::function) {
      item.before_program = stage.at(tree - 1).program;
      item.before = counterpart(item.before_program, item);
      item.changed = item.before
                         ? !lies_alike(item.before, item.type, rules_for(target, item.space))
                         : static_cast<bool>(item.variable);
    }
  }
  return items;
}

// Stages share their buffers, but each has its own view of the push constants.
void add_other_stage(std::vector<LayoutItem>& all, std::vector<LayoutItem> others, Stage stage) {
  for (LayoutItem& other : others) {
    const auto same = std::ranges::find(all, other.name, &LayoutItem::name);
    if (same == all.end()) {
      all.push_back(std::move(other));
    } else if (other.variable && other.space == AddressSpace::immediate &&
               other.type != same->type) {
      other.key = fmt::format("{} ({})", other.name, spelling(stage));
      all.push_back(std::move(other));
    }
  }
}

template <typename Test>
const LayoutItem* first_that(const LayoutItems& items, const Test& test) {
  const auto found = std::ranges::find_if(items.all, test);
  return found == items.all.end() ? nullptr : &*found;
}

}  // namespace

LayoutItems items_at(const Lowered& lowered, size_t tree, bool compares) {
  const Plan& plan = lowered.plan;
  const PlannedStage& shown = plan.stage_to_show(tree);
  LayoutItems items{stage_items(shown, plan.target, tree, compares), plan.target,
                    lowered.text->checked.program, true};
  for (const PlannedStage& stage : plan.stages) {
    if (&stage != &shown && stage.origin != StageOrigin::generated) {
      add_other_stage(items.all, stage_items(stage, plan.target, tree, compares), stage.stage());
    }
  }
  // Before select-entry-point, there are also the buffers of the file's other entry points.
  const auto is_unused = [&](const LayoutItem& item) {
    return std::ranges::none_of(plan.stages, [&](const PlannedStage& stage) {
      return std::ranges::count(stage.interface.resources, item.name, &Resource::name) > 0;
    });
  };
  std::ranges::stable_sort(items.all, {}, [&](const LayoutItem& item) {
    return std::pair(!item.variable,
                     item.variable && is_unused(item) && item.space != AddressSpace::immediate);
  });
  return items;
}

LayoutItems items_in(const CheckedText& text) {
  Salvaged salvaged = salvage_structs(*text.source, text.checked);
  LayoutItems items{.source = salvaged.checked.program,
                    .unresolved = std::move(salvaged.unresolved)};
  for (const LayoutSubject& found : layout_subjects(items.source)) {
    items.all.push_back({found, items.source, {}, found.name, true, found.type});
  }
  return items;
}

bool has_new_layout(const LayoutItems& items, const Program& others) {
  return std::ranges::any_of(items.all, [&](const LayoutItem& item) {
    const Node other = others.find_global(item.name);
    return !item.variable && (!other || !other.is(Kind::structure) ||
                              !lies_alike(other.type(), item.type, LayoutRules::wgsl));
  });
}

const LayoutItem* item_to_show(const LayoutItems& items, const LayoutChoices& choices,
                               std::string_view step) {
  const LayoutItem* chosen =
      first_that(items, [&](const LayoutItem& each) { return each.key == choices.item; });
  if (chosen != nullptr && (chosen->changed || choices.chosen_at == step)) {
    return chosen;
  }
  if (const LayoutItem* changed = first_that(items, &LayoutItem::changed)) {
    return changed;
  }
  return chosen != nullptr || items.all.empty() ? chosen : items.all.data();
}

const LayoutItem* item_of(const LayoutItems& items, Node node) {
  if (node.is(Kind::struct_member)) {
    return first_that(items, [&](const LayoutItem& each) {
      return !each.variable &&
             std::ranges::any_of(each.program.declaration(each.type.symbol()).children(),
                                 [&](Node member) { return member == node; });
    });
  }
  while (node.is(Accessor::kinds | Kind::load)) {
    node = node.child(0);
  }
  return first_that(items, [&](const LayoutItem& each) {
    return each.in_open_file && !each.is_stage_io && symbol_of(each) == node.symbol();
  });
}

}  // namespace shadestep::ui::layouts
