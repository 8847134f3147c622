#include "renderer/inputs/table_names.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

namespace shadestep {
namespace {

std::string letters_and_digits(std::string_view name) {
  std::string kept;
  for (const unsigned char c : name) {
    if (c >= 0x80 || std::isalnum(c) != 0) {
      kept += static_cast<char>(std::tolower(c));
    }
  }
  return kept;
}

// JSON and NPY name a member once for all the elements of the arrays around it.
std::string without_indices(std::string path) {
  for (size_t open = 0; (open = path.find('[', open)) != std::string::npos;) {
    path.erase(open, path.find(']', open) + 1 - open);
  }
  return path;
}

// three.js keeps a matrix's numbers in `elements`.
std::vector<std::string> component_names(const TableLane& lane) {
  const uint32_t i = lane.component;
  if (lane.type.is(TypeKind::matrix)) {
    return {fmt::format("[{}][{}]", i / lane.type.rows(), i % lane.type.rows()), ".elements"};
  }
  if (!lane.type.is(TypeKind::vector)) {
    return {};
  }
  std::vector<std::string> names{fmt::format("[{}]", i), {'.', "xyzw"[i]}, {'.', "rgba"[i]}};
  if (lane.type.count() == 2) {
    names.push_back({'.', "uv"[i]});
  }
  return names;
}

// Calls `found` with each name that the path, or something around it, goes by.
void each_name(const std::string& path, const TableLane& lane, const auto& found) {
  for (const std::string& whole : {path, without_indices(path)}) {
    const auto tell = [&](std::string_view name) {
      found(name.substr(name.starts_with('.') ? 1 : 0));
    };
    for (size_t end = 0; end != std::string::npos;) {
      end = whole.find_first_of(".[", end + 1);
      tell(std::string_view(whole).substr(0, end));
    }
    for (const std::string& component : component_names(lane)) {
      tell(whole + component);
    }
  }
}

}  // namespace

std::vector<NamedLanes> lanes_named(std::span<const std::string> names, const TableLayout& layout) {
  std::map<std::string, std::vector<size_t>> wanted;
  for (size_t i = 0; i < names.size(); ++i) {
    wanted[letters_and_digits(names[i])].push_back(i);
  }
  wanted.erase("");
  size_t vectors = 0;
  for (const TablePart& part : layout.parts) {
    vectors += static_cast<size_t>(std::ranges::count_if(part.lanes, [](const TableLane& lane) {
      return lane.type.is(TypeKind::vector) && lane.component == 0;
    }));
  }
  std::vector<NamedLanes> matches(names.size());
  for (const TablePart& part : layout.parts) {
    for (const TableLane& lane : part.lanes) {
      Likeness best = Likeness::exact;
      const auto offer = [&](std::string_view name) {
        const auto found = wanted.find(letters_and_digits(name));
        for (const size_t i :
             found == wanted.end() ? std::span<size_t>() : std::span(found->second)) {
          const bool is_same =
              std::string_view(names[i]).substr(names[i].starts_with('\'') ? 1 : 0) == name;
          const Likeness likeness = is_same               ? best
                                    : name.ends_with(']') ? Likeness::numbered
                                                          : Likeness::loose;
          NamedLanes& match = matches[i];
          if (likeness > match.likeness) {
            match = {likeness};
          }
          if (likeness == match.likeness &&
              (match.lanes.empty() || match.lanes.back().second != &lane)) {
            match.lanes.emplace_back(&part, &lane);
          }
        }
      };
      offer(layout.name_of(lane));
      if (lane.path.starts_with('.')) {
        each_name(lane.path, lane, offer);
      }
      best = Likeness::variant;
      each_name(layout.variable + lane.path, lane, offer);
      if (lane.path.size() > part.path.size()) {
        each_name(lane.path.substr(part.path.size()), lane, offer);
      }
      // `x` alone is clear where there is only one vector. `a` and `b` are channels only beside
      // `r`.
      if (lane.path.empty() || (vectors == 1 && lane.type.is(TypeKind::vector))) {
        each_name("", lane, [&](std::string_view name) {
          if (wanted.contains("r") || (name != "a" && name != "b")) {
            offer(name);
          }
        });
      }
    }
  }
  return matches;
}

}  // namespace shadestep
