#include "renderer/findings/written_map.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/instrument/watching.h"
#include "compiler/source/needed.h"
#include "renderer/inputs/rows.h"

namespace shadestep::findings {
namespace {

constexpr size_t most_mapped_members = 64;

// A buffer is one row of words.
std::array<uint32_t, 3> marked_extent(const Inputs& inputs, const Resource& output) {
  if (!output.type.is_handle()) {
    const auto buffer =
        std::ranges::find(inputs.buffers, output.declaration, &BufferInput::declaration);
    return {static_cast<uint32_t>((buffer->bytes.size() + 3) / 4), 1, 1};
  }
  const Texture& texture =
      std::ranges::find(inputs.textures, output.declaration, &TextureInput::declaration)->texture;
  return {texture.width, texture.height, texture.depth * texture.layers};
}

// Fills in the numbers, and gives the index of the first gap.
template <typename IsWritten>
uint64_t measure_runs(WrittenMap& map, const IsWritten& is_written) {
  // A box has one length of run, and a gap between its rows and another between its slices.
  constexpr size_t most_lengths = 2;
  std::set<uint64_t> lengths[2];
  uint64_t first_gap = map.total;
  for (uint64_t begin = 0, end = 0; begin < map.total; begin = end) {
    const bool written = is_written(begin);
    while (end < map.total && is_written(end) == written) {
      ++end;
    }
    map.written += written ? end - begin : 0;
    map.runs += written ? 1 : 0;
    first_gap = written ? first_gap : std::min(first_gap, begin);
    if (std::set<uint64_t>& seen = lengths[written ? 1 : 0];
        seen.size() <= most_lengths && (written || (begin > 0 && end < map.total))) {
      seen.insert(end - begin);
    }
  }
  map.is_regular = std::max(lengths[0].size(), lengths[1].size()) <= most_lengths;
  return first_gap;
}

// Each mark is the number of words that a store wrote from there on.
std::vector<WrittenMap> map_buffer(const Resource& output, std::span<const uint32_t> marks) {
  std::vector<bool> words(marks.size());
  for (uint64_t word = 0, end = 0; word < marks.size(); ++word) {
    end = std::max(end, word + marks[word]);
    words[word] = word < end;
  }
  std::vector<WrittenMap> maps;
  for (const BufferColumn& column :
       BufferRows(output.name, output.type, marks.size() * 4).columns(most_mapped_members)) {
    WrittenMap& map = maps.emplace_back(WrittenMap{column.key, column.size()});
    const uint64_t gap = measure_runs(map, [&](uint64_t index) {
      const uint64_t begin = column.offset_of(index);
      for (uint64_t word = begin / 4; word * 4 < begin + column.type.size(); ++word) {
        if (word >= words.size() || words[word]) {
          return true;
        }
      }
      return false;
    });
    if (gap < map.total) {
      map.first_gap = column[gap].path;
      map.where = fmt::format(
          fmt::runtime(gap == map.written ? "from `{}` on" : "of which the first is `{}`"),
          map.first_gap);
    }
  }
  return maps;
}

WrittenMap map_texture(const Resource& output, std::span<const uint32_t> marks,
                       const std::array<uint32_t, 3>& extent, bool spans_layers) {
  const uint64_t plane = uint64_t{extent[0]} * extent[1];
  uint64_t first = 0;
  // A dispatch of one z is for one layer of an array.
  if (output.type.dimension() == TextureDimension::d2_array && !spans_layers) {
    const auto stored = static_cast<uint64_t>(std::ranges::find(marks, 1U) - marks.begin());
    first = std::min(stored, marks.size() - 1) / plane * plane;
    marks = marks.first(first + plane);
  }
  const auto texel_of = [&](uint64_t index) {
    return std::array{index % extent[0], index % plane / extent[0], index / plane};
  };
  WrittenMap map{output.name, marks.size() - first};
  const uint64_t gap = measure_runs(map, [&](uint64_t index) { return marks[first + index] != 0; });
  std::array<uint64_t, 3> low{UINT64_MAX, UINT64_MAX, UINT64_MAX};
  std::array<uint64_t, 3> high{};
  for (uint64_t index = first; index < marks.size() && gap < map.total; ++index) {
    if (marks[index] == 0) {
      continue;
    }
    const std::array texel = texel_of(index);
    for (size_t axis = 0; axis < 3; ++axis) {
      low[axis] = std::min(low[axis], texel[axis]);
      high[axis] = std::max(high[axis], texel[axis]);
    }
  }
  const size_t axes = extent[2] > 1 ? 3 : extent[1] > 1 ? 2 : 1;
  const std::array missed = texel_of(first + gap);
  map.first_gap =
      fmt::format("{}[{}]", output.name, fmt::join(std::span(missed).first(axes), ", "));
  std::vector<std::string> ranges;
  uint64_t box = 1;
  for (size_t axis = 0; axis < axes; ++axis) {
    ranges.push_back(fmt::format("{} from {} to {}", "xyz"[axis], low[axis], high[axis]));
    box *= high[axis] - low[axis] + 1;
  }
  map.where = box == map.written
                  ? fmt::format("since it reaches only {} of {}", fmt::join(ranges, " and "),
                                fmt::join(std::span(extent).first(axes), " x "))
                  : fmt::format("of which the first is `{}`", map.first_gap);
  return map;
}

}  // namespace

uint64_t cells_of(const Inputs& inputs, const Resource& output) {
  const auto [width, height, planes] = marked_extent(inputs, output);
  return uint64_t{width} * height * planes;
}

StoreMapper::StoreMapper(const trace::DebugTarget& target, std::vector<const Resource*> outputs)
    : target_(target), outputs_(std::move(outputs)) {
  std::vector<BindingPoint> points;
  std::ranges::transform(outputs_, std::back_inserter(points), &Resource::point);
  code_ = needed(write_probed(
      target, [&](const ProbeSetup& setup) { return instrument_for_marks(setup, points); }));
}

std::vector<std::vector<WrittenMap>> StoreMapper::map(const trace::Invocation& workgroups) const {
  Inputs inputs = target_.inputs;
  inputs.dispatch->workgroups = workgroups;
  if (inputs.call) {
    Job call = *inputs.call;
    call.dispatch()->workgroups = workgroups;
    inputs.call = std::make_shared<const Job>(std::move(call));
  }
  std::vector<MarkedRange> ranges;
  auto end = static_cast<uint32_t>(outputs_.size() * sizeof(MarkedRange) / 4);
  for (const Resource* output : outputs_) {
    ranges.push_back({end, marked_extent(inputs, *output)});
    end += static_cast<uint32_t>(cells_of(inputs, *output));
  }
  std::vector<uint32_t> report(words_before_marks);
  trace::append_words<MarkedRange>(report, ranges);
  report.resize(words_before_marks + end);
  const trace::DebugTarget sized{target_.runner, target_.plan,    inputs,         target_.stage,
                                 target_.step,   target_.discard, target_.timeout};
  const trace::ProbedRun probed = needed(run_probed(sized, code_, report));
  needed(probed.run.fault);
  std::vector<std::vector<WrittenMap>> maps;
  for (size_t i = 0; i < outputs_.size(); ++i) {
    const Resource& output = *outputs_[i];
    const auto marks = std::span(probed.report)
                           .subspan(words_before_marks + ranges[i].first, cells_of(inputs, output));
    maps.push_back(
        output.type.is_handle()
            ? std::vector{map_texture(output, marks, ranges[i].extent, target_.extent()[2] > 1)}
            : map_buffer(output, marks));
  }
  return maps;
}

}  // namespace shadestep::findings
