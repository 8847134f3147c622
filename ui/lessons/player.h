// Compiles and runs a setup just as the window would, with no window.

#pragma once

#include <memory>
#include <optional>
#include <string>

#include "renderer/cost/gpus.h"
#include "renderer/findings/frame_search.h"
#include "renderer/workgroup/memory_log.h"
#include "ui/debugger/debug_work.h"
#include "ui/lessons/lesson.h"

namespace shadestep::ui {
struct DriverTexts;
struct WorkgroupAnswer;
}  // namespace shadestep::ui

namespace shadestep::ui::lessons {

struct PlayedSetup {
  Compiled compiled;
  // The rest needs `compiled.lowered`.
  Step step;
  std::optional<Rendered> rendered;
  std::optional<Recorded> recorded;
  // At one of the driver's steps. Without a GPU that shows its code, each form has a failure.
  std::shared_ptr<const DriverTexts> driver_texts;
  // The traced workgroup's memory, if the setup has a `barrier`.
  std::shared_ptr<const WorkgroupAnswer> workgroup;

  // The shader's first error, or else whatever kept it from running.
  std::optional<Failure> failure() const;
};

// The memory of the workgroup that has this invocation. The setup has run, and has a compute stage.
std::shared_ptr<const WorkgroupAnswer> record_workgroup(const PlayedSetup& played,
                                                        const trace::Invocation& at);
// The one that ends at a PageSetup::barrier, or else the last. The log has at least one.
uint32_t phase_of(const workgroup::MemoryLog& log, uint32_t barrier);

class Player {
 public:
  Player(std::shared_ptr<Runner> runner, double timeout)
      : runner_(std::move(runner)), timeout_(timeout) {}

  // Unless `with_before`, the step before is not run.
  PlayedSetup play(const std::string& file_name, const PageSetup& page_setup,
                   bool with_before = true);
  // Only the shader after every pass, whatever the setup's step.
  PlayedSetup play_to_end(const std::string& file_name, PageSetup page_setup);
  // The lesson's own shader after every pass, on the setup's inputs: what WGSL says it draws.
  const PlayedSetup& reference(const Lesson& lesson, const PageSetup& page_setup);
  // Of a setup that has run.
  findings::FrameHazards hazards(const PlayedSetup& played);

 private:
  std::shared_ptr<const DriverTexts> driver_texts(const PageSetup& page_setup,
                                                  const Rendered& rendered);

  std::shared_ptr<Runner> runner_;
  double timeout_;
  StepRenderer renderer_;
  // It stays open, since RADV takes longer to start than to compile.
  std::optional<Outcome<cost::OpenGpu>> gpu_;
  std::string gpu_name_;
  PageSetup reference_for_;
  std::optional<PlayedSetup> reference_;
};

}  // namespace shadestep::ui::lessons
