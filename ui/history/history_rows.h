// A history as a list: each call that touched the spot, and under it its fragments or invocations.

#pragma once

#include <array>
#include <string>
#include <vector>

#include "renderer/history/history.h"

namespace shadestep::ui {

struct HistoryRow {
  enum class Kind : uint8_t { call, invocation, note };

  Kind kind = Kind::note;
  std::string text;
  std::string detail;  // The value that a call left, or a fragment's fate.
  std::string hint;    // All of it, with every digit.
  const history::CallTouch* touch = nullptr;
  std::optional<history::InvocationPick> pick;
  bool is_writer = false;
  bool lost = false;
  std::optional<std::array<uint8_t, 3>> colour;
};

// They point into the history.
std::vector<HistoryRow> history_rows(const history::History& found);

// Whether tracing the pixel of a lone shader shows all that there is to know.
bool adds_nothing_to_trace(const history::History& found);

}  // namespace shadestep::ui
