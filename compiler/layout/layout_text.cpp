#include "compiler/layout/layout_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/layout/compare.h"
#include "compiler/layout/explain.h"
#include "compiler/layout/shrink.h"

namespace shadestep {
namespace {

std::vector<std::string> field_row(const Field& field, std::string_view added_by) {
  const std::string indent(size_t{2} * (std::max(field.depth, 1U) - 1), ' ');
  std::vector<std::string> row{fmt::to_string(field.offset), fmt::to_string(field.size), "", "",
                               indent + field.name};
  if (!field.type) {
    row.back() +=
        field.kind == FieldKind::padding ? fmt::format("({})", spelling(field.cause)) : "";
    row.push_back(field.why);
    return row;
  }
  row[2] = fmt::to_string(field.align);
  row[3] = field.stride != 0 ? fmt::to_string(field.stride) : "";
  row.push_back(field.type.name());
  if (!added_by.empty()) {
    row.back() += fmt::format(", added by {}", added_by);
  }
  return row;
}

// Elements and columns with no gaps between them are not worth a line each.
bool hides_parts(const Field& field) {
  const Type type = field.type;
  return field.depth > 0 && field.kind == FieldKind::group &&
         !type.scalar().is(TypeKind::structure) && !type.has(TypeTrait::has_padding) &&
         field.stride == type.stride();
}

}  // namespace

std::string tabulate(const TextTable& table, std::string_view sides) {
  std::vector<size_t> widths(sides.size());
  for (const auto& row : table) {
    for (size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], row[i].size());
    }
  }
  std::string text;
  for (const auto& row : table) {
    for (size_t i = 0; i < row.size(); ++i) {
      text += sides[i] == '<' ? fmt::format("  {:<{}}", row[i], widths[i])
                              : fmt::format("  {:>{}}", row[i], widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

std::string_view pass_that_added(const LayoutSubject& subject, std::string_view member,
                                 const HostFacts& facts) {
  const auto added = std::ranges::find(facts.immediates, member, &HostValue::name);
  const bool found = subject.space == AddressSpace::immediate && added != facts.immediates.end();
  return found ? std::string_view(added->pass) : std::string_view();
}

std::string size_summary(Type type, const ByteMap& map, uint32_t runtime_length) {
  Layouts layouts(map.rules);
  const uint64_t padding = map.size() - payload_bytes(type, layouts, runtime_length);
  return fmt::format("{}, aligned to {}, {}", bytes_text(map.size()), map.fields.front().align,
                     padding == 0 ? "no padding" : fmt::format("{} of padding", padding));
}

std::string layout_text(const LayoutSubject& subject, const ByteMapOptions& options,
                        const HostFacts& facts) {
  const ByteMap map = map_bytes(subject.type, subject.name, options);
  std::string text = fmt::format("{} ({}): {}\n", subject.title(), spelling(map.rules),
                                 size_summary(subject.type, map, options.runtime_length));
  TextTable table{{"offset", "size", "align", "stride", "member", "type"}};
  uint32_t hidden_below = UINT32_MAX;
  for (const Field& field : map.fields) {
    if (field.depth <= hidden_below && (field.depth > 0 || map.fields.size() == 1)) {
      table.push_back(field_row(field, pass_that_added(subject, field.path, facts)));
      hidden_below = hides_parts(field) ? field.depth : UINT32_MAX;
    }
  }
  text += tabulate(table, ">>>><<");
  if (subject.type.has(TypeTrait::has_runtime_extent)) {
    text += fmt::format("  The runtime-sized array is shown with a length of {}.\n",
                        options.runtime_length);
  }
  if (subject.type.is(TypeKind::structure) && map.rules == LayoutRules::wgsl &&
      !subject.is_stage_io) {
    const MemberOrder order = tightest_order(subject.type);
    text += order.saved != 0 ? fmt::format("  {}\n", describe_order(subject.type, order)) : "";
  }
  const std::optional<std::string> warning = uniform_warning(subject);
  return text + (warning ? fmt::format("  warning: {}\n", *warning) : "");
}

std::string comparison_text(const LayoutSubject& subject) {
  const RulesComparison comparison = compare_rules(subject.type);
  TextTable table{{"member", "type"}};
  for (const std::string_view rules : spellings(LayoutRules{})) {
    table.front().push_back(std::string(rules) + " ");
  }
  for (const ComparedMember& member : comparison.members) {
    auto& row = table.emplace_back(std::vector{member.path, member.type.name()});
    for (const uint64_t offset : member.offsets) {
      row.push_back(fmt::format("{}{}", offset, offset == member.offsets.front() ? ' ' : '*'));
    }
  }
  table.push_back({"(size)", ""});
  TextTable verdicts;
  for (const RulesVerdict& verdict : comparison.verdicts) {
    table.back().push_back(fmt::format("{} ", verdict.size));
    if (verdict.rules != LayoutRules::wgsl) {
      verdicts.push_back({std::string(spelling(verdict.rules)), verdict.text});
    }
  }
  return subject.title() + "\n" + tabulate(table, "<<>>>>>>>") + "\n" + tabulate(verdicts, "<<");
}

}  // namespace shadestep
