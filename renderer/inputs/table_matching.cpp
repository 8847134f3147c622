#include "renderer/inputs/table_matching.h"

#include <algorithm>
#include <iterator>
#include <map>

#include "renderer/data/reading.h"
#include "renderer/inputs/table_names.h"
#include "renderer/inputs/typed_bytes.h"

namespace shadestep {
namespace {

using reading::refuse;

void check_usable(const Series& series) {
  if (!series.fault.empty()) {
    refuse("cannot be read: {}", series.fault);
  }
}

// Whether lines or lists of that length suit an element that has these lanes.
bool lines_fit(size_t columns, size_t each, const TableLane& first) {
  if (columns <= 1 || columns % each == 0) {
    return true;
  }
  // A struct may have a list for each member, and a matrix for each column. A vector is one list.
  return scalar_count(first.type) != each
             ? each % columns == 0
             : first.type.is(TypeKind::matrix) && columns == first.type.rows();
}

void check_lines(const NumberTable& table, const TableLayout& layout) {
  const std::vector<TableLane>& lanes = layout.parts[0].lanes;
  const size_t each = lanes.size();
  const size_t columns = table.series[0].columns;
  if (table.commas_may_be_decimal && each == 1 && lanes[0].type.is_float()) {
    refuse("has lines like 1,5, which may be one number or two; write 1.5 or 1, 5");
  }
  if (!lines_fit(columns, each, lanes[0])) {
    refuse("has {} columns, but an element of '{}' takes {}{}", columns, layout.variable, each,
           lanes[0].type.is(TypeKind::matrix) ? ", a matrix column by column" : "");
  }
  if (table.shape.size() == 2 && each > 1 && table.shape[0] == each && columns > each) {
    refuse("has the shape ({0}, {1}), but '{2}' takes {0} numbers a row; transpose or flatten it",
           each, columns, layout.variable);
  }
}

// A host's typed array for a struct or a matrix has zeros for the padding.
std::optional<ColumnMatches> with_padding(const Series& series, const TableLayout& layout) {
  if (series.columns != 0 || layout.type.is(TypeKind::array) || !layout.parts.back().rows ||
      series.numbers.size() * 4 != layout.type.size()) {
    return std::nullopt;
  }
  ColumnMatches matching;
  std::vector<double> padding = series.numbers;
  for (const TablePart& part : layout.parts) {
    for (const TableLane& lane : part.lanes) {
      if (lane.type.scalar().size() != 4) {
        return std::nullopt;
      }
      matching.lanes.push_back(
          {&lane, part.stride, *part.rows, &series.numbers[lane.offset / 4], part.stride / 4});
      for (uint64_t row = 0; row < *part.rows; ++row) {
        padding[(lane.offset + row * part.stride) / 4] = 0;
      }
    }
  }
  return std::ranges::all_of(padding, [](double number) { return number == 0; })
             ? std::optional(matching)
             : std::nullopt;
}

ColumnMatches in_order(const NumberTable& table, const TableLayout& layout) {
  const Series& series = table.series[0];
  check_usable(series);
  if (layout.parts.size() == 1) {
    check_lines(table, layout);
  }
  size_t fixed = 0;
  for (const TablePart& part : layout.parts) {
    fixed += part.rows.value_or(0) * part.lanes.size();
  }
  const size_t given = series.numbers.size();
  ColumnMatches matching;
  if (!layout.parts.back().rows) {
    const size_t each = layout.parts.back().lanes.size();
    if (given < fixed + each || (given - fixed) % each != 0) {
      refuse("has {} numbers, but '{}' takes {}{} for each element", given, layout.variable,
             fixed == 0 ? "" : fmt::format("{} and then ", fixed), each);
    }
    matching.elements = (given - fixed) / each;
  } else if (given != fixed) {
    if (std::optional<ColumnMatches> padded = with_padding(series, layout)) {
      return *std::move(padded);
    }
    refuse("has {} number{}, but '{}' takes {}", given, given == 1 ? "" : "s", layout.variable,
           fixed);
  }
  const double* next = series.numbers.data();
  for (const TablePart& part : layout.parts) {
    const uint64_t rows = part.rows.value_or(matching.elements.value_or(0));
    for (size_t i = 0; i < part.lanes.size(); ++i) {
      matching.lanes.push_back({&part.lanes[i], part.stride, rows, next + i, part.lanes.size()});
    }
    next += rows * part.lanes.size();
  }
  return matching;
}

void split_columns(NumberTable& table) {
  const Series all = table.series[0];
  check_usable(all);
  table.series.clear();
  for (const std::string& name : table.commented_names) {
    table.series.push_back({name});
  }
  for (size_t i = 0; i < all.numbers.size(); ++i) {
    table.series[i % table.series.size()].numbers.push_back(all.numbers[i]);
  }
  table.has_header = true;
}

// Names that are not the shader's are taken in order, if those that are stand where they belong.
bool goes_in_order(const NumberTable& table, std::span<const NamedLanes> named,
                   const TableLayout& layout) {
  const std::vector<TableLane>& lanes = layout.parts.back().lanes;
  const auto unknown =
      static_cast<size_t>(std::ranges::count(named, Likeness::none, &NamedLanes::likeness));
  if (!table.has_header) {
    return named.size() == 1 && unknown == 1 && layout.parts.size() == 1 && lanes[0].path.empty();
  }
  if (unknown == 0 || named.size() != lanes.size()) {
    return false;
  }
  for (size_t i = 0; i < named.size(); ++i) {
    if (named[i].likeness > Likeness::numbered &&
        std::ranges::count(named[i].lanes, std::pair(&layout.parts.back(), &lanes[i])) == 0) {
      return false;
    }
  }
  return true;
}

class NameMatcher {
 public:
  explicit NameMatcher(const TableLayout& layout) : layout_(layout) {}

  // A column is one lane, so several columns may share a vector's name.
  void give(const Series& series, NamedLanes named, bool is_column) {
    auto& lanes = named.lanes;
    if (is_column) {
      const auto free =
          std::ranges::find_if(lanes, [&](auto lane) { return !given_.contains(lane.second); });
      lanes = {free != lanes.end() ? *free : lanes[0]};
    }
    const TablePart& part = *lanes[0].first;
    check_usable(series);
    const size_t count = series.numbers.size();
    const size_t each = lanes.size();
    if (lanes.back().first != &part) {
      refuse("has one list for '{:.40}', which has arrays in it; name its members", series.name);
    }
    if (!lines_fit(series.columns, each, *lanes[0].second)) {
      refuse("has lists of {} for '{:.40}', which takes {}", series.columns, series.name, each);
    }
    const uint64_t rows = part.rows.value_or(elements_.value_or(std::max<size_t>(count / each, 1)));
    if (count != rows * each) {
      refuse("has {} number{} for '{:.40}', which takes {}{}", count, count == 1 ? "" : "s",
             series.name, each,
             part.stride == 0 ? "" : fmt::format(" for each of {} elements", rows));
    }
    elements_ = part.rows ? elements_ : rows;
    for (size_t i = 0; i < each; ++i) {
      const TableLane* lane = lanes[i].second;
      if (!given_.try_emplace(lane, LaneNumbers{lane, part.stride, rows, &series.numbers[i], each})
               .second) {
        refuse("gives '{}' twice, the second time as '{:.40}'", layout_.name_of(*lane),
               series.name);
      }
    }
  }

  // `stranger` is a name that matched nothing, if there is one.
  ColumnMatches finish(Missing missing, const std::string& stranger) const {
    ColumnMatches matching{.elements = elements_};
    for (const TablePart& part : layout_.parts) {
      for (const TableLane& lane : part.lanes) {
        const std::string_view member =
            std::string_view(lane.path).substr(lane.path.rfind('.') + 1);
        const bool is_padding = member.starts_with("_pad") || member.starts_with("padding") ||
                                reading::without_ends(member, "0123456789_") == "pad";
        if (const auto found = given_.find(&lane); found != given_.end()) {
          matching.lanes.push_back(found->second);
        } else if (!is_padding && (missing == Missing::refused || !stranger.empty())) {
          refuse("has nothing for '{}'{}", layout_.name_of(lane),
                 stranger.empty()
                     ? ""
                     : fmt::format(", and '{}' has no '{:.40}'", layout_.variable, stranger));
        }
      }
    }
    return matching;
  }

 private:
  const TableLayout& layout_;
  std::map<const TableLane*, LaneNumbers> given_;
  std::optional<uint64_t> elements_;
};

}  // namespace

void join_columns(NumberTable& table) {
  const size_t rows = table.series[0].numbers.size();
  Series all{.columns = table.has_header ? table.series.size() : table.series[0].columns};
  for (const Series& series : table.series) {
    check_usable(series);
    if (series.numbers.size() != rows) {
      refuse("has {} numbers under '{:.40}', and {} under '{:.40}'", rows, table.series[0].name,
             series.numbers.size(), series.name);
    }
  }
  for (size_t row = 0; row < rows; ++row) {
    for (const Series& series : table.series) {
      all.numbers.push_back(series.numbers[row]);
    }
  }
  table.series = {std::move(all)};
}

ColumnMatches match_table(NumberTable& table, const TableLayout& layout, Missing missing) {
  if (const auto named = lanes_named(table.commented_names, layout);
      named.size() > 1 && std::ranges::count(named, Likeness::none, &NamedLanes::likeness) == 0) {
    split_columns(table);
  }
  if (!table.has_names()) {
    return in_order(table, layout);
  }
  std::vector<std::string> names;
  std::ranges::transform(table.series, std::back_inserter(names), &Series::name);
  const std::vector<NamedLanes> named = lanes_named(names, layout);
  if (goes_in_order(table, named, layout)) {
    join_columns(table);
    return in_order(table, layout);
  }
  if (table.has_header &&
      std::ranges::all_of(named, [](auto& name) { return name.lanes.empty(); })) {
    refuse("has {} columns, but an element of '{}' takes {}, and none is named like '{}'",
           named.size(), layout.variable, layout.parts.back().lanes.size(),
           layout.name_of(layout.parts.back().lanes[0]));
  }
  NameMatcher matcher(layout);
  std::string stranger;
  for (size_t i = 0; i < named.size(); ++i) {
    if (!named[i].lanes.empty()) {
      matcher.give(table.series[i], named[i], table.has_header);
    } else if (names[i].empty() && !table.has_header) {
      refuse("has some numbers with names, and some without");
    } else if (stranger.empty()) {
      stranger = names[i];
    }
  }
  return matcher.finish(missing, stranger);
}

}  // namespace shadestep
