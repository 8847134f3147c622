// Shadestep's WGSL compiler as a library. It needs C++20, and no GPU or display.
//
//   find_package(Shadestep 0.1 REQUIRED)
//   target_link_libraries(my_program PRIVATE Shadestep::compiler)
//
// A mistake in the shader or the options comes back as a message, not as an exception. Calls share
// nothing, so any number of threads may make them at once. Each works on a thread of its own, so
// the caller's stack may be small.
//
// GLSL, HLSL and MSL are written by SPIRV-Cross in a short-lived child process, made by `fork`, so
// that no shader can crash or hang the caller. The child keeps none of the caller's files and runs
// none of its signal or exit handlers, and it has ended when the call returns.

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace shadestep::api {

enum class Target : uint8_t { vulkan, glsl, hlsl, msl };

struct Options {
  Target target = Target::vulkan;
  std::string entry;                        // Needed only where there is a real choice.
  std::map<std::string, double> overrides;  // Pipeline constants, by name or decimal id.
  std::string file_name = "shader.wgsl";    // For messages.
  bool keep_steps = false;                  // Fills Compilation::steps.
};

struct Message {
  bool is_error = true;  // Otherwise a warning or a note.
  uint32_t line = 0;     // From 1, or 0 where the mistake is in the options.
  uint32_t column = 0;   // From 1, in code points.
  std::string text;
  std::string report;  // The same for people: with its place, an excerpt and a caret.
};

// The shader after a pass that changed it.
struct Step {
  std::string pass;
  std::string wgsl;
};

// Four bytes that a pass needs the host to put in the push-constant block.
struct PushConstant {
  enum class Kind : uint8_t { first_vertex, first_instance, min_depth, max_depth, buffer_size };

  Kind kind = Kind::first_vertex;
  uint32_t offset = 0;
  uint32_t group = 0;  // With `binding`, the buffer whose size in bytes is wanted.
  uint32_t binding = 0;
};

struct Compilation {
  bool ok = false;  // If not, `messages` has an error and the rest is empty.
  std::vector<Message> messages;
  std::string entry;            // The name of the entry point in `spirv`.
  std::vector<uint32_t> spirv;  // SPIR-V 1.3. @group and @binding are the set and the binding.
  std::string text;             // GLSL, HLSL or MSL. Empty for Target::vulkan.
  std::vector<PushConstant> push_constants;
  std::vector<Step> steps;
};

// Validates a whole module. It is valid if no message is an error.
std::vector<Message> check(std::string_view wgsl, std::string_view file_name = "shader.wgsl");

// Validates a module, and lowers one of its entry points for a target.
Compilation compile(std::string_view wgsl, const Options& options = {});

}  // namespace shadestep::api
