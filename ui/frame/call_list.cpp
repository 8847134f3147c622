#include "ui/frame/call_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

namespace shadestep::ui {
namespace {

// For a call that has not run. One that has is called what its frame calls it.
std::string label_of(const CallChoice& choice) {
  if (!choice.label.empty()) {
    return choice.label;
  }
  if (!choice.runs_shader()) {
    return choice.copy ? choice.copy->resource + " to " + choice.to->resource
                       : "clear " + choice.clear->resource;
  }
  const std::string& entry = choice.scene.entry;
  return entry.empty() || entry == "main" ? std::filesystem::path(choice.file).stem().string()
                                          : entry;
}

}  // namespace

std::vector<ListedCall> list_calls(std::span<const CallChoice> choices,
                                   std::span<const ListedCall> before) {
  std::map<std::string_view, const ListedCall*> known;
  for (const ListedCall& call : before) {
    known.emplace(call.key, &call);
  }
  std::map<std::string, uint32_t> namesakes;
  std::vector<ListedCall> calls;
  calls.reserve(choices.size());
  for (const CallChoice& choice : choices) {
    const std::string label = label_of(choice);
    const std::string key = fmt::format("{} {}", namesakes[label]++, label);
    const auto old = known.find(key);
    calls.push_back(old != known.end() ? *old->second : ListedCall{label, key});
  }
  return calls;
}

std::vector<CallRow> rows_of_calls(std::span<const CallChoice> choices,
                                   std::span<const ListedCall> calls, const Unfolded& unfolded) {
  std::vector<CallRow> rows;
  for (uint32_t choice = 0; choice < choices.size(); ++choice) {
    const uint32_t runs = choices[choice].repeat;
    rows.push_back({{choice, runs - 1}});
    for (uint32_t run = 0; runs > 1 && unfolded.contains(calls[choice].key) && run < runs; ++run) {
      rows.push_back({{choice, run}, true});
    }
  }
  return rows;
}

size_t row_of(std::span<const CallRow> rows, CallRun run) {
  const auto own = std::ranges::equal_range(rows, run.choice, {},
                                            [](const CallRow& row) { return row.run.choice; });
  const auto first = static_cast<size_t>(own.begin() - rows.begin());
  return own.size() > run.repeat + 1 ? first + 1 + run.repeat : first;
}

}  // namespace shadestep::ui
