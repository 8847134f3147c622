#include "compiler/host/host_text.h"

#include <fmt/format.h>

#include "compiler/layout/explain.h"
#include "compiler/layout/layout_text.h"

namespace shadestep {
namespace {

std::string number_or_blank(std::optional<uint64_t> number) {
  return number ? fmt::to_string(*number) : "";
}

}  // namespace

std::string match_text(const HostMatch& match) {
  std::string text;
  for (const MatchedStruct& pair : match.structs) {
    text += fmt::format("{} ({}) and the host's {} ({}) {}\n", pair.name, bytes_text(pair.size),
                        pair.host_name, bytes_text(pair.host_size),
                        pair.agrees() ? "agree" : "disagree");
    if (pair.agrees()) {
      continue;
    }
    TextTable table{{"shader", "offset", "host", "offset", ""}};
    std::string fixes;
    for (const MatchedMember& member : pair.members) {
      if (member.offset || member.host_offset) {
        table.push_back({member.name, number_or_blank(member.offset), member.host_name,
                         number_or_blank(member.host_offset), member.problem.empty() ? "" : "!"});
      }
      fixes +=
          member.problem.empty() ? "" : fmt::format("  ! {}\n    {}\n", member.problem, member.fix);
    }
    text += tabulate(table, "<><><") + fixes + "\n";
  }
  if (!match.unmatched.empty()) {
    text += fmt::format("Not checked, since the host has no struct of that name: {}\n",
                        fmt::join(match.unmatched, ", "));
  }
  return match.assumption.empty() ? text : text + match.assumption + "\n";
}

std::string upload_text(const Upload& upload) {
  TextTable table{{"offset", "uploaded", "read by", "as", ""}};
  for (const UploadedValue& value : upload.values) {
    table.push_back(
        {fmt::to_string(value.offset), value.text, value.reader, value.read_as, value.remark});
  }
  return upload.summary + "\n" + tabulate(table, ">><><");
}

}  // namespace shadestep
