// Between the window's scene and the one that tests run on. Looking around must not fail a test.

#pragma once

#include "renderer/scene/expectations.h"

namespace shadestep::ui {

// `present`, with the camera, the clock, the target and the entry point or function of `saved`.
Scene without_looking_around(const Scene& present, const Scene& saved);
// What the window needs to show a test's run.
Scene scene_of_test(const Scene& tested, const Expectation& expectation);

// Takes the function and its arguments out of the scene, for a test of their own.
Expectation take_function(Scene& scene);
// Whether one of the scene's tests runs what `outline` does. Those that name no entry point run the
// usual one.
bool has_test_like(const Scene& scene, const Expectation& outline, const std::string& usual_entry);

}  // namespace shadestep::ui
