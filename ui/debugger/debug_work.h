// The debugger's runs on the device. They happen on workers.

#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "renderer/trace/recorder.h"
#include "renderer/trace/survey.h"
#include "ui/debugger/debug_commands.h"
#include "ui/debugger/traced_code.h"
#include "ui/preview/rendering.h"

namespace shadestep::ui {

// The step that is on show, and what it ran with.
struct DebuggedStep {
  Setup setup;
  std::shared_ptr<const Inputs> inputs;
  size_t step = 0;
  Stage stage = Stage::fragment;

  bool operator==(const DebuggedStep&) const = default;
  // Whether the two differ at most in what they run with.
  bool has_same_code(const DebuggedStep& other) const;
  trace::DebugTarget target() const;
  // Whether the user wrote such a stage.
  bool can_trace(Stage kind) const;
  // The middle of the picture, or the first vertex or invocation, or the one that calls a function.
  Pick first_pick(Stage kind) const;
};

struct TraceRequest {
  DebuggedStep subject;
  trace::Invocation at{};
  Span focus;

  bool operator==(const TraceRequest&) const = default;
};

struct Recorded {
  TraceRequest request;
  std::shared_ptr<const TracedCode> code;
  std::shared_ptr<const trace::Trace> trace;  // None after a failure.
  std::optional<Failure> failure;
};

// Keeps the instrumented step for as long as only the pick or the inputs change.
class TraceWork {
 public:
  Recorded record(const TraceRequest& request);

 private:
  bool has_recorder_for(const TraceRequest& request) const;

  TraceRequest made_for_;
  std::optional<trace::Recorder> recorder_;
  std::shared_ptr<const TracedCode> code_;
};

enum class Question : uint8_t { values, visits };

struct SurveyRequest {
  DebuggedStep subject;
  Question question = Question::values;
  Node node;

  bool operator==(const SurveyRequest&) const = default;
};

struct Surveyed {
  SurveyRequest request;
  std::optional<Failure> failure;
  trace::ValueMap map;
  PictureView view;
  std::shared_ptr<const Picture> picture;
};

Surveyed survey(const SurveyRequest& request);

}  // namespace shadestep::ui
