#include "app/reports/layout_json.h"

#include "app/reports/json.h"
#include "compiler/layout/compare.h"
#include "compiler/layout/layout_text.h"
#include "compiler/layout/shrink.h"

namespace shadestep {
namespace {

Json members_json(const ShownLayout& shown, const HostFacts& facts, Layouts& layouts) {
  const Type type = shown.subject.type;
  Json members = Json::array();
  for (uint32_t i = 0; i < type.count(); ++i) {
    const MemberLayout& place = layouts.of(type).members[i];
    const Type part = type.part(i);
    Json& member = members.emplace_back(Json{{"name", type.members()[i].name},
                                             {"type", part.name()},
                                             {"offset", place.offset},
                                             {"size", place.size},
                                             {"align", place.align}});
    if (part.is(TypeKind::array) || part.is(TypeKind::matrix)) {
      member["stride"] = layouts.of(part).stride;
    }
    if (const auto pass = pass_that_added(shown.subject, type.members()[i].name, facts);
        !pass.empty()) {
      member["added_by"] = pass;
    }
  }
  return members;
}

Json padding_json(const ShownLayout& shown) {
  Json gaps = Json::array();
  for (const Field& field : map_bytes(shown.subject.type, "", shown.options).fields) {
    if (field.kind == FieldKind::padding && field.depth == 1) {
      gaps.push_back({{"offset", field.offset},
                      {"size", field.size},
                      {"cause", spelling(field.cause)},
                      {"why", field.why}});
    }
  }
  return gaps;
}

Json comparison_json(Type type) {
  const RulesComparison comparison = compare_rules(type);
  Json all = Json::object();
  for (const RulesVerdict& verdict : comparison.verdicts) {
    Json offsets = Json::array();
    for (const ComparedMember& member : comparison.members) {
      offsets.push_back(
          {{"path", member.path}, {"offset", member.offsets[static_cast<size_t>(verdict.rules)]}});
    }
    all[std::string(spelling(verdict.rules))] = {
        {"size", verdict.size},
        {"first_moved",
         verdict.first_moved ? Json(comparison.members[*verdict.first_moved].path) : Json()},
        {"members", offsets}};
  }
  return all;
}

Json subject_json(const ShownLayout& shown, const HostFacts& facts, bool compares) {
  const LayoutSubject& subject = shown.subject;
  Layouts layouts(shown.options.rules);
  Json json{{"name", subject.name},
            {"size", layouts.of(subject.type).size},
            {"align", layouts.of(subject.type).align},
            {"rules", spelling(layouts.rules())}};
  if (subject.variable) {
    json["space"] = spelling(subject.variable.space());
    json["type"] = subject.type.name();
  }
  if (subject.type.is(TypeKind::structure)) {
    json["members"] = members_json(shown, facts, layouts);
    json["padding"] = padding_json(shown);
    json["bytes_to_save"] = tightest_order(subject.type).saved;
  } else if (layouts.of(subject.type).stride != 0) {
    json["stride"] = layouts.of(subject.type).stride;
  }
  if (const std::optional<std::string> warning = uniform_warning(subject)) {
    json["warning"] = *warning;
  }
  if (compares) {
    json["compared"] = comparison_json(subject.type);
  }
  return json;
}

}  // namespace

std::string layout_json(const std::vector<ShownLayout>& shown, const HostFacts& facts,
                        const std::vector<std::string>& unresolved, bool compares) {
  Json whole{{"structs", Json::array()}, {"buffers", Json::array()}, {"unresolved", unresolved}};
  for (const ShownLayout& each : shown) {
    whole[each.subject.variable ? "buffers" : "structs"].push_back(
        subject_json(each, facts, compares));
  }
  return json_line(whole);
}

std::string match_json(const HostMatch& match) {
  Json structs = Json::array();
  for (const MatchedStruct& pair : match.structs) {
    Json members = Json::array();
    for (const MatchedMember& member : pair.members) {
      members.push_back({{"name", member.name},
                         {"offset", number_or_null(member.offset)},
                         {"host_name", member.host_name},
                         {"host_offset", number_or_null(member.host_offset)},
                         {"problem", member.problem},
                         {"fix", member.fix}});
    }
    structs.push_back({{"name", pair.name},
                       {"size", pair.size},
                       {"host_name", pair.host_name},
                       {"host_size", pair.host_size},
                       {"ok", pair.agrees()},
                       {"members", members}});
  }
  return json_line({{"ok", match.agrees()},
                    {"structs", structs},
                    {"unmatched", match.unmatched},
                    {"assumption", match.assumption}});
}

std::string upload_json(const Upload& upload) {
  Json values = Json::array();
  for (const UploadedValue& value : upload.values) {
    values.push_back({{"offset", value.offset},
                      {"uploaded", value.text},
                      {"reader", value.reader},
                      {"read_as", value.read_as},
                      {"remark", value.remark}});
  }
  return json_line(
      {{"bytes", upload.bytes.size()}, {"summary", upload.summary}, {"values", values}});
}

}  // namespace shadestep
