// A frame's calls as the Frame pane lists them, with repeats folded.

#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "renderer/scene/frame_scene.h"
#include "ui/preview/sight.h"

namespace shadestep::ui {

struct ListedCall {
  std::string label;
  std::string key;  // No other call has it, and it outlasts edits of the others.
  // These two are as the call last ran, and empty if it has not.
  std::string_view kind;
  std::string target;
};

struct CallRow {
  // A repeated call's own row stands for its last run.
  CallRun run;
  bool is_one_run = false;  // Below that row, once it is unfolded.
};

using Unfolded = std::set<std::string, std::less<>>;

// What `before` knew of a call is kept.
std::vector<ListedCall> list_calls(std::span<const CallChoice> choices,
                                   std::span<const ListedCall> before);
std::vector<CallRow> rows_of_calls(std::span<const CallChoice> choices,
                                   std::span<const ListedCall> calls, const Unfolded& unfolded);
// The run's own row, or else its call's.
size_t row_of(std::span<const CallRow> rows, CallRun run);

}  // namespace shadestep::ui
