#include "tests/ui/driven_model.h"

#include <doctest/doctest.h>

#include <chrono>
#include <thread>

#include "tests/support/process.h"
#include "ui/cost/cost_meter.h"
#include "ui/findings/hazard_watch.h"

namespace shadestep::test {
namespace {

ui::StartState first_state() {
  ui::StartState state;
  state.machine.runner = {.program = shadestep_path(),
                          .environment = {"VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation"}};
  state.machine.timeout = 60;
  return state;
}

}  // namespace

DrivenModel::DrivenModel(const std::string& path) : model_([] {}) {
  ui::start(model_, first_state(), {});
  // Every test would wait for them after every change.
  model_.get<ui::CostMeter>().unasked = false;
  if (!path.empty()) {
    model_.apply(ui::OpenShader{path});
  }
  model_.get<ui::HazardWatch>().unasked = false;  // It would slow every test.
  settle();
}

void DrivenModel::apply(const ui::Command& command) {
  model_.apply(command);
  settle();
}

void DrivenModel::press(ui::Chord chord) {
  const ui::Action* action = ui::action_for(chord, false);
  REQUIRE(action != nullptr);
  apply(action->command(model_));
}

void DrivenModel::settle() {
  now_ += 1;
  while (model_.update(now_) || !model_.settled()) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
}

}  // namespace shadestep::test
