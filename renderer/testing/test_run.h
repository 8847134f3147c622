// Brings a project to the frame that a test looks at.

#pragma once

#include <memory>
#include <string>

#include "renderer/project/project.h"
#include "renderer/scene/expectations.h"

namespace shadestep {
struct Recording;
}

namespace shadestep::testing {

// What many tests share, so that one process of the device serves them all.
struct Rig {
  Machine machine;
  std::shared_ptr<Runner> runner;
  std::shared_ptr<ProjectFiles> files;
  std::vector<std::shared_ptr<const OwnPass>> own_passes;  // For every call of every test.
};

struct TestRun {
  std::string shader;  // Empty for a frame that has none.
  Scene scene;
  uint32_t frames = 1;
  LoweringOptions options;
  PassChoices pass_choices = PassChoices::selected_call;
  std::optional<DiscardMode> discard;  // In place of the machine's.
};

// `index` is its place in the scene.
std::string name_of(const Expectation& expectation, size_t index);
// The scene's run, with the expectation's entry point, function and inputs.
TestRun run_of(const Expectation& expectation, const std::string& shader, const Scene& scene);
// The run that gave a recording's results. The scene is the one that it opened as.
TestRun run_of(const Recording& recording, const std::string& shader, const Scene& scene);

// Each of these throws a Failure whose message has its place. The project is a new one.
void start(Project& project, const Rig& rig, const TestRun& run);
// Also fails on an argument or an input of the expectation that fits nothing.
void start(Project& project, const Rig& rig, const TestRun& run, const Expectation& expectation);
std::vector<ResourceContents> look_at(Project& project, std::span<const Look> looks,
                                      std::optional<size_t> step = {});

// For a failure whose span, if it has one, is in the project's selected shader.
Failure placed(const Project& project, const Failure& failure);

}  // namespace shadestep::testing
