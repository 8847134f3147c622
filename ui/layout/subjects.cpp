#include "ui/layout/subjects.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/layout/byte_map.h"
#include "compiler/layout/salvage.h"

namespace shadestep::ui::layouts {
namespace {

Symbol symbol_of(const LayoutSubject& subject) {
  return subject.variable ? subject.variable.symbol() : subject.type.symbol();
}

// What the same symbol stands for at another step. Empty if it is not there.
Type counterpart(const Program& program, const LayoutSubject& subject) {
  const auto found = std::ranges::find_if(program.globals(), [&](Node global) {
    return global.is(Kind::var | Kind::structure) && global.symbol() == symbol_of(subject);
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

std::vector<Subject> stage_subjects(const PlannedStage& stage, Target target, size_t tree,
                                    bool compares) {
  std::vector<Subject> subjects;
  const PassResult& now = stage.at(tree);
  for (const LayoutSubject& found : layout_subjects(now.program)) {
    Subject& subject = subjects.emplace_back(Subject{found, now.program, now.facts, found.name,
                                                     stage.origin != StageOrigin::second_file});
    const Type written = counterpart(stage.shader.program, subject);
    subject.sent = written ? written : subject.type;
    if (compares && now.changed && subject.space != AddressSpace::function) {
      subject.before_program = stage.at(tree - 1).program;
      subject.before = counterpart(subject.before_program, subject);
      subject.changed = subject.before ? !lies_alike(subject.before, subject.type,
                                                     rules_for(target, subject.space))
                                       : static_cast<bool>(subject.variable);
    }
  }
  return subjects;
}

// Stages share their buffers, but each has its own view of the push constants.
void add_other_stage(std::vector<Subject>& all, std::vector<Subject> others, Stage stage) {
  for (Subject& other : others) {
    const auto same = std::ranges::find(all, other.name, &Subject::name);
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
const Subject* first_that(const Subjects& subjects, const Test& test) {
  const auto found = std::ranges::find_if(subjects.all, test);
  return found == subjects.all.end() ? nullptr : &*found;
}

}  // namespace

Subjects subjects_at(const Lowered& lowered, size_t tree, bool compares) {
  const Plan& plan = lowered.plan;
  const PlannedStage& shown = plan.stage_to_show(tree);
  Subjects subjects{stage_subjects(shown, plan.target, tree, compares), plan.target,
                    lowered.text->checked.program, true};
  for (const PlannedStage& stage : plan.stages) {
    if (&stage != &shown && stage.origin != StageOrigin::generated) {
      add_other_stage(subjects.all, stage_subjects(stage, plan.target, tree, compares),
                      stage.stage());
    }
  }
  std::ranges::stable_partition(
      subjects.all, [](const Subject& subject) { return static_cast<bool>(subject.variable); });
  return subjects;
}

Subjects subjects_in(const CheckedText& text) {
  Salvaged salvaged = salvage_structs(*text.source, text.checked);
  Subjects subjects{.source = salvaged.checked.program,
                    .unresolved = std::move(salvaged.unresolved)};
  for (const LayoutSubject& found : layout_subjects(subjects.source)) {
    subjects.all.push_back({found, subjects.source, {}, found.name, true, found.type});
  }
  return subjects;
}

bool has_new_layout(const Subjects& subjects, const Program& others) {
  return std::ranges::any_of(subjects.all, [&](const Subject& subject) {
    const Node other = others.find_global(subject.name);
    return !subject.variable && (!other || !other.is(Kind::structure) ||
                                 !lies_alike(other.type(), subject.type, LayoutRules::wgsl));
  });
}

const Subject* subject_to_show(const Subjects& subjects, const LayoutChoices& choices,
                               std::string_view step) {
  const Subject* chosen =
      first_that(subjects, [&](const Subject& each) { return each.key == choices.subject; });
  if (chosen != nullptr && (chosen->changed || choices.chosen_at == step)) {
    return chosen;
  }
  if (const Subject* changed = first_that(subjects, &Subject::changed)) {
    return changed;
  }
  return chosen != nullptr || subjects.all.empty() ? chosen : subjects.all.data();
}

const Subject* subject_of(const Subjects& subjects, Node node) {
  if (node.is(Kind::struct_member)) {
    return first_that(subjects, [&](const Subject& each) {
      return !each.variable &&
             std::ranges::any_of(each.program.declaration(each.type.symbol()).children(),
                                 [&](Node member) { return member == node; });
    });
  }
  while (node.is(Accessor::kinds | Kind::load)) {
    node = node.child(0);
  }
  return first_that(subjects, [&](const Subject& each) {
    return each.in_open_file && !each.is_stage_io && symbol_of(each) == node.symbol();
  });
}

}  // namespace shadestep::ui::layouts
