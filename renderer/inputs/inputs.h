// Everything that a pipeline takes from the host, with the scene's choices made and the rest
// guessed. Inputs come from the source step and are in WGSL's layout, so every step gets the same
// bytes. Their types belong to the plan's programs, so keep the plan alive.
//
// Each `guess` says, in a sentence, why that value was picked. It is empty if the user chose it.

#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/tree/node.h"
#include "renderer/job/job.h"
#include "renderer/scene/scene.h"

namespace shadestep {

struct PlannedStages;
struct Resource;
struct Wiring;

enum class Widget : uint8_t {
  number,  // One for each component.
  toggle,
  color,
  direction,
  matrix,
  live,    // Follows the clock, the mouse or the size, until it is given a value.
  camera,  // Follows the camera, until it is given a value.
  mesh,    // Differs for each vertex or instance, until it is given a value.
};

// A scalar, vector or matrix that the user can set.
struct InputField {
  std::string path;  // Its key in Scene::values or, for an override, in Scene::overrides.
  std::string key;   // Its key in Scene::meanings.
  Type type;
  Numbers value;
  Meaning meaning = Meaning::zero;
  Widget widget = Widget::number;
  std::string guess;
};

// What buffers, textures and samplers have in common.
struct ResourceInput {
  std::string name;  // Its key in the scene.
  Type type;
  Node declaration;
  BindingPoint point;
  BindingKind kind = BindingKind::uniform_buffer;
  bool in_compute = false;  // Which stages use it.
  bool in_draw = false;
  std::string fed_by;  // See Scene::feeds.
  std::string guess;   // Of a buffer's length, a texture's contents or a sampler's state.
  // In a call of a frame: the frame's resource that it is, or empty if it is the call's own. And
  // the label of the last call before this one to write that, if there is one.
  std::string wired_to;
  std::string written_by;

  bool writable() const {
    return kind == BindingKind::writable_buffer || kind == BindingKind::writable_texture;
  }
};

struct BufferInput : ResourceInput {
  Blob bytes;
  std::optional<uint32_t> elements;  // Of its runtime-sized array.
  // Its members, with only the first few elements of each array. rows.h reaches the rest.
  std::vector<InputField> fields;
  std::optional<Blob> carried;  // What earlier frames left. A job binds it in place of `bytes`.
};

struct TextureInput : ResourceInput {
  Texture texture;
  std::optional<Pattern> pattern;  // None for an image file.
  std::optional<Texture> carried;
};

struct SamplerInput : ResourceInput {
  Sampler sampler;
};

// With a generated vertex stage, these are the fragment stage's inputs.
struct AttributeInput : InputField {
  uint32_t location = 0;
  bool per_instance = false;
  Blob bytes;      // For each vertex or instance up to the draw's last, in four bytes a component.
  Blob from_file;  // All that its file holds, in the same form.

  // In place of `bytes`: a member of each element of a buffer that the compute stage writes, or a
  // part of one of a frame's buffers.
  struct Feed {
    std::string key;
    uint32_t buffer = 0;  // Among a lone shader's.
    uint64_t offset = 0;
    uint32_t stride = 0;
    std::optional<VertexFormat> format;  // If there is none, that of the attribute's type.
    uint32_t elements = 0;
    std::string wired_to;  // The frame's buffer.

    bool operator==(const Feed&) const = default;
  };
  std::optional<Feed> fed_by;
};

struct DrawInput {
  std::optional<MeshShape> shape;  // None for an OBJ file.
  bool uses_mesh = false;
  DrawCall call;  // In an indexed draw, its vertices and its first vertex count indices.
  std::array<uint32_t, 2> elements{};  // One past the highest vertex_index and instance_index.
  Blob indices;                        // A lone shader's, from a file.
  IndexFormat index_format = IndexFormat::uint32;
  Topology topology = Topology::triangle_list;
  BlendMode blend = BlendMode::none;
  std::vector<AttributeInput> attributes;
  std::string mesh_guess;
  std::string call_guess;
};

struct DispatchInput {
  std::array<uint32_t, 3> workgroups{1, 1, 1};
  std::string guess;
};

struct Inputs {
  Scene scene;                           // That they were made from.
  std::shared_ptr<const Wiring> wiring;  // And this, in a frame.
  // Of the draw's targets, or else of the picture. In a frame it need not be the scene's.
  std::array<uint32_t, 2> size{};
  // A job's buffers, textures and samplers begin with these, in this order, and so do a result's.
  std::vector<BufferInput> buffers;
  std::vector<TextureInput> textures;
  std::vector<SamplerInput> samplers;
  std::vector<BufferInput> immediates;
  // One that keeps a default which is not constant has no value.
  std::vector<InputField> overrides;
  std::optional<DrawInput> draw;
  std::optional<DispatchInput> dispatch;
  // From inputs_of_call: the call as its frame has it, alone, with the resources that it needs.
  std::shared_ptr<const Job> call;

  bool uses_time = false;  // Whether the picture can change with the clock, the mouse, the camera.
  bool uses_mouse = false;
  bool uses_camera = false;
  // The scene's choices that fit nothing in this pipeline, by key, each with the reason.
  ByName<std::string> unused;
};

// `previous` lends what has not changed, so that a new frame or an edit costs little. Unless
// it is `of_same_plan`, it lends only texels and bytes that come out the same.
Outcome<Inputs> make_inputs(const PlannedStages& plan, const Scene& scene,
                            const Inputs* previous = nullptr, bool of_same_plan = true);

BindingKind binding_kind(const Resource& resource);
// How a scalar or a vector crosses into or out of a stage.
ChannelKind channel_kind(Type type);

// One past the highest index that a draw call takes from these.
int64_t index_end(std::span<const uint8_t> indices, IndexFormat format, const DrawCall& call,
                  Topology topology);

// `GROUP:BINDING`.
std::string binding_key(BindingPoint point);
// By name, or by binding_key.
std::optional<size_t> find_buffer(const Inputs& inputs, std::string_view key);

}  // namespace shadestep
