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
  std::vector<std::string> group;  // The application's, with the outermost first.
  // The length of a first word that most labels have, and that the list leaves out.
  size_t hidden = 0;
};

struct CallRow {
  // A repeated call's own row stands for its last run.
  CallRun run;
  bool is_one_run = false;  // Below that row, once it is unfolded.
  uint32_t group_size = 0;  // If not 0, it is the heading of that many calls, from `run` on.
};

using Unfolded = std::set<std::string, std::less<>>;

// For Unfolded, of the group that begins with that call. A long frame's groups start folded, so
// there it has those that are open, and elsewhere those that are not.
std::string group_key(const ListedCall& first);

// What `before` knew of a call is kept.
std::vector<ListedCall> list_calls(std::span<const CallChoice> choices,
                                   std::span<const ListedCall> before, const FrameScene* frame);
std::vector<CallRow> rows_of_calls(std::span<const CallChoice> choices,
                                   std::span<const ListedCall> calls, const Unfolded& unfolded);
// Of a call, as SelectRun takes it.
CallRun run_of_call(const Frame& frame, uint32_t call, bool is_lone_shader);

// The run's own row, or else its call's, or else its folded group's.
size_t row_of(std::span<const CallRow> rows, CallRun run);

}  // namespace shadestep::ui
