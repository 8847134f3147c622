// The stages of a pipeline, which inputs are made for.

#pragma once

#include <memory>
#include <vector>

#include "compiler/pipeline/lowering.h"
#include "compiler/reflect/interface.h"
#include "compiler/source/source.h"

namespace shadestep {

struct Linked;

// A shader that has no errors.
struct Shader {
  std::shared_ptr<const Source> source;
  Program program;
  std::shared_ptr<const Linked> linked;  // None if it is generated.
};

enum class StageOrigin : uint8_t { chosen, same_file, second_file, generated };

struct PlannedStage {
  Shader shader;
  StageOrigin origin = StageOrigin::chosen;
  Interface interface;  // At the source step.
  Lowering lowering;    // A generated stage has only its source step.

  Stage stage() const { return interface.stage; }
  // `tree` is as in a Step.
  const PassResult& at(size_t tree) const;
};

struct PlannedStages {
  std::vector<PlannedStage> stages;  // In the order in which they run.

  const PlannedStage& chosen() const;
  const PlannedStage* find(Stage stage) const;
};

// Where a generated vertex stage takes its attributes.
constexpr uint32_t clip_position_location = 0;
// Of the attribute for the fragment stage's nth input that has a location.
constexpr uint32_t passed_location(size_t nth) { return static_cast<uint32_t>(nth) + 1; }

}  // namespace shadestep
