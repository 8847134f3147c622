// Calls a function that is no entry point, by generating one around it:
//
//   fn scale(v: vec2f, by: f32) -> vec2f      result = scale(arguments.v, arguments.by);
//
// From there on it is a shader like any other, whose places are still in the user's files.

#pragma once

#include <string>
#include <vector>

#include "renderer/project/lowered.h"

namespace shadestep {

// Without those that are generated.
std::vector<Function> own_entry_points(const CheckedText& text);
// The plain functions of the shader's own file, in its order.
std::vector<std::string> callable_functions(const CheckedText& text);

// The text has no errors. It gets one if it has no such function.
void add_caller(CheckedText& text, const std::string& function);

// The scene under which the text's caller runs just once. With no caller, it stays as it is.
Scene scene_to_call(Scene scene, const CheckedText* text);

// The scene of a lone shader that calls this function, with the other choices of `scene`.
Scene scene_calling(Scene scene, const std::string& function);

// The path in Scene::values of an argument, such as `light.color`.
inline std::string argument_path(const std::string& name) { return "arguments." + name; }

}  // namespace shadestep
