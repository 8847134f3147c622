// How a traced invocation's records get into the report.
//
// A record is a value's scalars, as words. Records that always follow one another make a run, which
// starts on a new row of four words, with the number of its first site. So a record with no value
// costs nothing inside a run. Every invocation that matches the pick (several fragments can cover a
// pixel) takes a region of the report. The pick is in the report too, so picking again needs no new
// pipeline.
//
// The plain way is a store for each row. But a software driver compiles a store as a loop over
// lanes, and takes milliseconds for each, and longer the more there are. So a program can instead
// record in turns: each run keeps only every nth row, holds it in a variable, and needs a store
// only once in n rows. The host runs it n times, and puts the rows together.

#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "compiler/instrument/probe.h"

namespace shadestep {

// The counters as the host sets them. The first counts the invocations that matched.
constexpr std::array<uint32_t, 2> trace_counters{0, 1};

// The words between the counters and the regions.
struct TraceHeader {
  std::array<uint32_t, 3> pick{};
  uint32_t regions = 0;
  uint32_t region_rows = 0;  // The first is for a TraceSummary.
  uint32_t turn = 0;         // This run keeps the rows turn, turn + turns, turn + 2 turns...
  uint32_t turns = 0;
  std::array<uint32_t, 3> padding{};
};

constexpr size_t words_before_regions = trace_counters.size() + sizeof(TraceHeader) / 4;

// In turns, the first row of each region. It is the same in each run that does the same.
struct TraceSummary {
  uint32_t checksum = 0;
  uint32_t rows = 0;          // It saturates.
  uint32_t fewest_turns = 0;  // The most rows that came between two stores.
  uint32_t ended = 0;

  bool operator==(const TraceSummary&) const = default;
};

constexpr uint32_t row_words = 4;

// Of a larger value, only the first scalars are recorded.
constexpr uint32_t most_traced_scalars = 256;

// It must be given the records of a run in the order in which they are evaluated.
class RecordWriter {
 public:
  RecordWriter(Probe& probe, bool takes_turns);

  // WGSL statements that record these expressions, after `site` if they start a run. In turns,
  // those that are `checked` also go into the checksum.
  std::string record(const std::vector<Leaf>& scalars, bool checked);
  // The next record may come after another than the last.
  void end_run() { column_.reset(); }
  bool is_in_run() const { return column_.has_value(); }
  // How many the records so far have begun.
  uint64_t rows() const { return rows_; }

  // For the start of the entry point, just before its first record.
  Node take_region();
  // For the start of each iteration. In turns, it can stand anywhere else too. It ends the run.
  Node catch_up();
  // Once all else is instrumented.
  void finish();

 private:
  Probe& probe_;
  bool takes_turns_;
  bool holds_row_ = true;
  std::optional<uint32_t> column_;  // Of the next word.
  uint64_t rows_ = 0;
};

}  // namespace shadestep
