#include "renderer/trace/regions.h"

#include <algorithm>
#include <cstring>

namespace shadestep::trace {
namespace {

// The regions of one run in turns.
class TurnReport {
 public:
  TurnReport(std::vector<uint32_t> words, const TraceHeader& header)
      : words_(std::move(words)), stride_(size_t{header.region_rows} * row_words) {
    summaries_.resize(std::min(matched(), header.regions));
    for (size_t i = 0; i < summaries_.size(); ++i) {
      std::memcpy(static_cast<void*>(&summaries_[i]), region(i).data(), sizeof(TraceSummary));
    }
  }

  uint32_t matched() const { return words_.front(); }
  const std::vector<TraceSummary>& summaries() const { return summaries_; }

  // The rows of the region here that did what another run's did. Of several such, they pair in
  // order, and a driver that runs a vertex twice need not do so each time.
  std::optional<std::span<const uint32_t>> rows_like(const TurnReport& other, size_t index) const {
    const TraceSummary& wanted = other.summaries_[index];
    auto earlier = std::ranges::count(std::span(other.summaries_).first(index), wanted);
    std::optional<std::span<const uint32_t>> found;
    for (size_t i = 0; i < summaries_.size() && earlier >= 0; ++i) {
      if (summaries_[i] == wanted) {
        found = region(i).subspan(row_words);
        --earlier;
      }
    }
    return found;
  }

 private:
  std::span<const uint32_t> region(size_t index) const {
    return std::span(words_).subspan(words_before_regions + index * stride_, stride_);
  }

  std::vector<uint32_t> words_;
  size_t stride_;
  std::vector<TraceSummary> summaries_;
};

// Should that leave the vertex out, no summary matches, and the whole draw runs instead.
void narrow_to_vertex(Draw& draw, uint32_t vertex) {
  draw.scissor = Area{0, 0, 1, 1};
  draw.instance_count = std::min(draw.instance_count, most_regions);
  if (!draw.indices && vertex - draw.first_vertex < draw.vertex_count) {
    constexpr uint32_t span = 6;  // Whole primitives, of any topology.
    const uint32_t skipped = (std::max((vertex - draw.first_vertex) / span, 1U) - 1) * span;
    draw.first_vertex += skipped;
    draw.vertex_count = std::min(draw.vertex_count - skipped, 3 * span);
  }
}

enum class Company : uint8_t { alone, with_all };

class TurnTaker {
 public:
  TurnTaker(const DebugTarget& target, const StepJob& job, const TraceHeader& measuring)
      : target_(target), job_(job), measuring_(measuring) {}

  Outcome<TurnReport> run(const TraceHeader& header, Company company) const {
    Job job = job_.job;
    const ResourceId report{ResourceKind::buffer, job_.extra_buffers.front()};
    job.buffers[report.index] = Blob::of(empty_report(header));
    if (Draw* draw = job.draw(); draw != nullptr && company == Company::alone) {
      if (target_.stage == Stage::fragment) {
        draw->scissor = quad_of(target_, header.pick);
      } else {
        narrow_to_vertex(*draw, header.pick[0]);
      }
    }
    const Residence residence{.looks = {{{report, static_cast<uint32_t>(job.calls.size())}}},
                              .count = true,  // As in the first run, or lavapipe compiles again.
                              .traced = header.pick,
                              .traced_alone = company == Company::alone};
    const Outcome<ResidentResult> result = target_.runner.run(job, residence, target_.timeout);
    if (!result) {
      return result.failure();
    }
    return TurnReport(std::get<Blob>(result->seen.front()).as<uint32_t>(), header);
  }

  // The regions of the run that was measured. None if a turn did something else.
  Outcome<std::vector<std::vector<uint32_t>>> gather(const TurnReport& measured,
                                                     Company company) const {
    const std::vector<TraceSummary>& summaries = measured.summaries();
    const auto count = static_cast<uint32_t>(summaries.size());
    std::vector<std::vector<uint32_t>> regions;
    TraceHeader header = measuring_;
    header.turns = 1;
    size_t longest = 0;
    for (const TraceSummary& summary : summaries) {
      const size_t rows = std::min(summary.rows + 1, most_traced_words / row_words / count);
      longest = std::max(longest, regions.emplace_back(rows * row_words).size());
      // A shader that writes out of bounds can reach the report, so trust no word.
      header.turns = std::max(header.turns, std::min(summary.fewest_turns, most_turns));
    }
    header.regions = std::min(measuring_.regions, 2 * count);
    header.region_rows = static_cast<uint32_t>(longest / row_words / header.turns) + 2;
    for (; header.turn < header.turns; ++header.turn) {
      const Outcome<TurnReport> report = run(header, company);
      if (!report) {
        return report.failure();
      }
      for (size_t i = 0; i < regions.size(); ++i) {
        if (const auto rows = report->rows_like(measured, i)) {
          deal_out(*rows, header, regions[i]);
        } else if (measured.matched() > count && target_.stage == Stage::vertex) {
          regions[i].clear();  // Any of the instances may be the ones that get a region.
        } else {
          return std::vector<std::vector<uint32_t>>{};
        }
      }
    }
    std::erase(regions, std::vector<uint32_t>{});
    return regions;
  }

 private:
  static constexpr uint32_t most_turns = 1U << 16U;

  static void deal_out(std::span<const uint32_t> rows, const TraceHeader& header,
                       std::vector<uint32_t>& region) {
    for (size_t from = 0, to = size_t{header.turn} * row_words; to < region.size();
         from += row_words, to += size_t{header.turns} * row_words) {
      std::ranges::copy(rows.subspan(from, row_words), &region[to]);
    }
  }

  const DebugTarget& target_;
  const StepJob& job_;
  TraceHeader measuring_;
};

}  // namespace

std::vector<uint32_t> empty_report(const TraceHeader& header) {
  std::vector<uint32_t> report(words_before_regions +
                               size_t{header.regions} * header.region_rows * row_words);
  std::ranges::copy(trace_counters, report.begin());
  std::memcpy(&report[trace_counters.size()], &header, sizeof(header));
  return report;
}

Area quad_of(const DebugTarget& target, const Invocation& pixel) {
  const uint32_t x = pixel[0] & ~1U;
  const uint32_t y = pixel[1] & ~1U;
  return Area{x, y, std::min(2U, target.extent()[0] - x), std::min(2U, target.extent()[1] - y)};
}

Outcome<Regions> fetch_at_once(const DebugTarget& target, const StepCode& code,
                               const Invocation& pick, std::optional<Area> only, uint32_t regions,
                               uint32_t words) {
  const TraceHeader header{pick, regions, words / row_words / regions};
  Outcome<ProbedRun> probed = run_probed(target, code, empty_report(header), only, pick);
  if (!probed) {
    return probed.failure();
  }
  Regions fetched{.matched = probed->report.front(), .run = std::move(probed->run)};
  const size_t stride = size_t{header.region_rows} * row_words;
  for (uint32_t i = 0; i < std::min(fetched.matched, regions); ++i) {
    const auto region =
        std::span(probed->report).subspan(words_before_regions + i * stride, stride);
    fetched.words.emplace_back(region.begin() + row_words, region.end());
  }
  return fetched;
}

Outcome<Regions> fetch_in_turns(const DebugTarget& target, const StepCode& code,
                                const Invocation& pick, std::optional<Area> only) {
  // The first run stores only summaries, which say how many turns and rows the others need.
  const TraceHeader measuring{
      .pick = pick, .regions = target.stage == Stage::compute ? 1 : most_regions, .region_rows = 1};
  Outcome<ProbedRun> first = run_probed(target, code, empty_report(measuring), only, pick);
  if (!first) {
    return first.failure();
  }
  Regions fetched{.run = std::move(first->run)};
  const TurnTaker taker(target, fetched.run.job, measuring);
  Outcome<TurnReport> measured = TurnReport(std::move(first->report), measuring);
  // Quick runs that do the same as the whole; then whole runs; then quick runs as they come.
  for (int attempt = 0; attempt < 3; ++attempt) {
    if (attempt == 2) {
      measured = taker.run(measuring, Company::alone);
    }
    if (!measured) {
      return measured.failure();
    }
    fetched.matched = measured->matched();
    if (fetched.matched == 0) {
      return fetched;
    }
    auto regions = taker.gather(*measured, attempt == 1 ? Company::with_all : Company::alone);
    if (!regions) {
      return regions.failure();
    }
    if (!regions->empty()) {
      fetched.words = *std::move(regions);
      return fetched;
    }
  }
  return Failure(FailureKind::unsupported,
                 "this device needs several runs to record so large a shader, and the invocation "
                 "did something else in each of them: the shader has a race");
}

}  // namespace shadestep::trace
