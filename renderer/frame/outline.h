// Who uses what in a frame: each call's wires, chosen or taken by name, and the resources that they
// lead to. It needs only the calls' interfaces.

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "renderer/frame/frame.h"
#include "renderer/scene/frame_scene.h"

namespace shadestep::building {

// The targets of a draw that names none.
constexpr std::string_view usual_color = "picture";
constexpr std::string_view usual_depth = "depth";

// What is at one binding, which two stages may call by two names.
struct BoundVariable {
  const Resource* resource = nullptr;
  BindingKind kind = BindingKind::uniform_buffer;
  std::vector<std::string> names;
  Wire wire;  // It names nothing if the variable is the call's own.

  std::string key() const { return "bind." + names[0]; }
};

struct ColorWire {
  const Varying* output = nullptr;
  TargetWire wire;
};

// One of the scene's calls that is not off. Of a recorded one, only the first four are known.
struct CallOutline {
  uint32_t index = 0;
  const CallChoice* choice = nullptr;
  std::shared_ptr<const Plan> plan;
  std::string label;

  Scene scene;  // It does not point at its frame.
  std::vector<BoundVariable> variables;
  std::vector<ColorWire> colors;
  std::optional<TargetWire> depth;
  uint32_t samples = 1;  // Draws that share a target have the most that any asks for.

  bool draws() const { return plan && plan->find(Stage::vertex) != nullptr; }
  // It has one there.
  const BoundVariable& variable_at(BindingPoint point) const;
  // The colours', then the depth's.
  std::vector<const TargetWire*> targets() const;
  // `key` is the scene's key that is at fault, if one is.
  [[noreturn]] void fail(std::string_view key, const std::string& why) const;
  [[noreturn]] void fail(Failure failure) const;
};

enum class MentionRole : uint8_t {
  variable,
  color,
  depth,
  resolve,
  copied_from,
  copied_to,
  cleared,
  vertices,
  indices,
  indirect,
};

struct Mention {
  const CallOutline* call = nullptr;
  MentionRole role = MentionRole::variable;
  std::string key;
  Wire wire;
  Type type;                                // Of the variable, the output or the attribute.
  const BoundVariable* variable = nullptr;  // For that role.

  bool draws_into() const { return role >= MentionRole::color && role <= MentionRole::resolve; }
  bool writes() const;
};

struct NamedResource {
  std::string name;
  ResourceKind kind = ResourceKind::buffer;
  // Those that it changes places with, and itself. They are alike, so the rest is of them all.
  std::vector<std::string> twins;
  std::vector<Mention> mentions;  // In the order of the calls.
  bool written = false;
  bool left_blank = false;  // A call that is off would have drawn it.
  std::optional<uint32_t> recorded;

  // The first of its mentions that passes the test, or has the role. None if there is none.
  const Mention* first_that(const std::function<bool(const Mention&)>& test) const;
  const Mention* first(MentionRole role) const;
};

// Its mentions point into its calls, so it can be moved but not copied.
struct FrameOutline {
  std::vector<CallOutline> calls;
  ByName<NamedResource> resources;
};

FrameOutline outline_frame(const FrameScene& scene,
                           std::span<const std::shared_ptr<const Plan>> plans);

// `particles` of `particles[].position`.
std::string_view root_of(std::string_view path);
// `; did you mean 'x'?`, or the list if it is short, or nothing.
std::string nearest_of(std::string_view wrong, const std::vector<std::string_view>& known);

}  // namespace shadestep::building
