// Measures costs on two workers, which give way to the picture.

#pragma once

#include <array>
#include <atomic>
#include <memory>

#include "renderer/cost/costs.h"
#include "renderer/cost/instruction_kinds.h"
#include "ui/preview/background_turns.h"

namespace shadestep::ui {

struct DriverText {
  std::optional<Failure> failure;
  std::string title;  // The driver's name for it.
  CodeText code;
  cost::SortedLines lines;  // Only of the assembly.
};

// What the driver's three steps show.
struct DriverTexts {
  std::optional<cost::GpuName> gpu;
  std::optional<cost::MachineCode> code;
  std::array<DriverText, machine_step_names.size()> forms;
};

// Of the last binary in the plan.
DriverTexts write_driver_texts(const Outcome<cost::OpenGpu>& gpu,
                               const Outcome<cost::CallPipeline>& pipeline, double timeout);

struct CodeRequest {
  static constexpr bool outdates_older = true;

  std::optional<cost::CallPipeline> pipeline;  // None asks for nothing.
  Machine machine;
  std::shared_ptr<Runner> device;

  bool operator==(const CodeRequest& other) const {
    return pipeline == other.pipeline && device == other.device && machine.gpu == other.machine.gpu;
  }
};

struct CodeNews {
  CodeRequest request;
  std::shared_ptr<const DriverTexts> texts;  // If the plan has the driver's steps. They come first.
  std::optional<cost::CodeCosts> costs;
};

struct RunRequest {
  static constexpr bool outdates_older = true;

  Setup setup;
  std::shared_ptr<const Inputs> inputs;  // None asks for nothing.
  Machine machine;
  bool times = false;

  bool same_runs(const RunRequest& other) const {
    return setup == other.setup && inputs == other.inputs;
  }
  bool operator==(const RunRequest& other) const {
    return same_runs(other) && times == other.times;
  }
};

struct RunNews {
  RunRequest request;
  cost::Costs costs;  // The lines, and then the times too.
};

class CostWork {
 public:
  explicit CostWork(std::shared_ptr<StepRenderer> renderer) : renderer_(std::move(renderer)) {}

  // Each of these has a worker.
  void measure_code(const CodeRequest& request, const Progress<CodeNews>& progress);
  void measure_runs(const RunRequest& request, const Progress<RunNews>& progress);

  // Ends what the GPU's compiler is doing. Any thread may call it.
  void cancel_compiling() const;

  BackgroundTurns code_turns;
  BackgroundTurns run_turns;

 private:
  const Outcome<cost::OpenGpu>& gpu_for(const CodeRequest& request);

  std::shared_ptr<StepRenderer> renderer_;
  std::atomic<std::shared_ptr<Runner>> compiler_;
  // Each worker's own. The GPU stays open, since RADV takes longer to start than to compile.
  std::optional<Outcome<cost::OpenGpu>> gpu_;
  std::string gpu_name_;
  std::weak_ptr<Runner> gpu_device_;
  RunNews found_;
};

}  // namespace shadestep::ui
