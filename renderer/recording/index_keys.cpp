// The keys of a recording's index. Wherever WebGPU has one, a name, a spelling and a usual value
// are WebGPU's. JsonValue finds these functions by their argument, so they stand in its namespace.

#include <algorithm>

#include "renderer/recording/index.h"
#include "renderer/recording/json_fields.h"

namespace shadestep {

// ---- Resources

static void view_dimension(JsonValue& json, std::string_view name,
                           std::optional<TextureDimension>& dimension) {
  int word = dimension ? static_cast<int>(*dimension) + 1 : 0;
  json.choice(name, word, {"auto", "1d", "2d", "2d-array", "3d", "cube", "cube-array"});
  dimension = word == 0 ? std::nullopt : std::optional(static_cast<TextureDimension>(word - 1));
}

static void fields(JsonValue& json, BlobEntry& x) {
  json.key("size", x.size);
  json.key("stored", x.stored, x.size);
  json.choice("compression", x.deflate, {"none", "deflate"});
}

static void fields(JsonValue& json, IndexItem& x) {
  json.maybe("label", x.label);
  json.maybe("contents", x.contents);
  json.maybe("result", x.result);
}

// A browser may know words that this program does not, and then the rest of the frame still counts.
static void noting_flaw(const JsonValue& json, std::string& flaw, const auto& transfer) {
  try {
    transfer();
  } catch (const MalformedArchive& error) {
    if (!json.reading()) {
      throw;
    }
    flaw = error.what();
  }
}

static void shape_fields(JsonValue& json, Texture& shape) {
  using enum TextureDimension;
  json.key("format", shape.format);
  json.key("mipLevelCount", shape.levels, 1);
  json.key("sampleCount", shape.samples, 1);
  json.key("linear", shape.linear, false);

  constexpr std::array dimensions{d2, d1, d3};
  size_t dimension = shape.dimension == d1 ? 1 : shape.dimension == d3 ? 2 : 0;
  std::array size{shape.width, shape.height, shape.depth * shape.layers};
  json.choice("dimension", dimension, {"2d", "1d", "3d"});
  json.key("size", size);
  const bool is_3d = dimensions[dimension] == d3;
  shape.width = size[0];
  shape.height = size[1];
  shape.depth = is_3d ? size[2] : 1;
  shape.layers = is_3d ? 1 : size[2];

  const TextureDimension usual = shape.layers > 1 ? d2_array : dimensions[dimension];
  auto view =
      json.reading() || shape.dimension == usual ? std::nullopt : std::optional(shape.dimension);
  view_dimension(json, "textureBindingViewDimension", view);
  shape.dimension = view.value_or(usual);
}

static void fields(JsonValue& json, IndexTexture& x) {
  fields(json, static_cast<IndexItem&>(x));
  json.maybe("alphaMode", x.alpha_mode);
  noting_flaw(json, x.flaw, [&] { shape_fields(json, x.shape); });
}

static void fields(JsonValue& json, Sampler& x) {
  json.key("magFilter", x.magnify, Filter::nearest);
  json.key("minFilter", x.minify, Filter::nearest);
  json.key("mipmapFilter", x.mipmap, Filter::nearest);
  json.key("addressModeU", x.address[0], AddressMode::clamp_to_edge);
  json.key("addressModeV", x.address[1], AddressMode::clamp_to_edge);
  json.key("addressModeW", x.address[2], AddressMode::clamp_to_edge);
  json.key("lodMinClamp", x.min_level, 0);
  json.key("lodMaxClamp", x.max_level, 32);
  json.key("maxAnisotropy", x.anisotropy, 1);
  json.maybe("compare", x.comparison);
}

static void fields(JsonValue& json, ResourceId& x) {
  if (json.has("texture")) {
    x.kind = ResourceKind::texture;
  }
  json.key(x.kind == ResourceKind::texture ? "texture" : "buffer", x.index);
}

static void fields(JsonValue& json, std::pair<ResourceId, ResourceId>& x) {
  json.key("from", x.first);
  json.key("to", x.second);
}

static void fields(JsonValue& json, TextureView& x) {
  view_dimension(json, "dimension", x.dimension);
  json.maybe("format", x.format);
  json.key("aspect", x.aspect, Aspect::all);
  json.key("baseMipLevel", x.first_level, 0);
  json.maybe("mipLevelCount", x.levels);
  json.key("baseArrayLayer", x.first_layer, 0);
  json.maybe("arrayLayerCount", x.layers);
}

static void fields(JsonValue& json, JobBinding& x) {
  json.key("group", x.point.group);
  json.key("binding", x.point.binding);
  json.choice("type", x.kind,
              {"uniform", "read-only-storage", "storage", "texture", "read-only-storage-texture",
               "storage-texture", "sampler"});
  json.key(is_buffer(x.kind) ? "buffer" : is_texture(x.kind) ? "texture" : "sampler", x.resource);
  json.key("offset", x.offset, 0);
  json.maybe("size", x.size);
  fields(json, x.view);
}

static void fields(JsonValue& json, BufferOffset& x) {
  json.key("buffer", x.buffer);
  json.key("offset", x.offset, 0);
}

// ---- Draws

static void fields(JsonValue& json, IndexStage& x) {
  json.maybe("module", x.module);
  json.maybe("entryPoint", x.entry);
  json.maybe("constants", x.constants);
}

static void fields(JsonValue& json, VertexAttribute& x) {
  json.key("shaderLocation", x.location);
  json.key("offset", x.offset, 0);
  json.key("format", x.format);
}

static void fields(JsonValue& json, VertexBuffer& x) {
  json.key("buffer", x.buffer);
  json.key("offset", x.offset, 0);
  json.key("arrayStride", x.stride);
  json.choice("stepMode", x.per_instance, {"vertex", "instance"});
  json.key("attributes", x.attributes);
}

static void fields(JsonValue& json, IndexBuffer& x) {
  json.key("buffer", x.buffer);
  json.key("offset", x.offset, 0);
  json.key("indexFormat", x.format);
}

static void fields(JsonValue& json, BlendComponent& x) {
  json.key("srcFactor", x.source, BlendFactor::one);
  json.key("dstFactor", x.destination, BlendFactor::zero);
  json.key("operation", x.operation, BlendOperation::add);
}

static void fields(JsonValue& json, Blend& x) {
  json.key("color", x.color, {});
  json.key("alpha", x.alpha, {});
}

static void fields(JsonValue& json, Attachment& x) {
  json.key("texture", x.texture);
  json.key("baseMipLevel", x.level, 0);
  json.key("baseArrayLayer", x.layer, 0);
  json.maybe("format", x.format);
}

// `names` are those of the load operation, the clear value and the store operation.
template <typename Value>
static void load_and_store(JsonValue& json, const std::array<std::string_view, 3>& names,
                           std::optional<Value>& clear, bool& store) {
  bool clears = clear.has_value();
  Value value = clear.value_or(Value{});
  bool discards = !store;
  json.choice(names[0], clears, {"load", "clear"});
  json.key(names[1], value, {});
  json.choice(names[2], discards, {"store", "discard"});
  clear = clears ? std::optional(value) : std::nullopt;
  store = !discards;
}

// A GPURenderPassColorAttachment and its GPUColorTargetState in one.
static void fields(JsonValue& json, ColorTarget& x) {
  json.key("location", x.location);
  json.key("view", x.attachment);
  json.maybe("resolveTarget", x.resolve);
  load_and_store(json, {"loadOp", "clearValue", "storeOp"}, x.clear, x.store);
  json.maybe("blend", x.blend);
  json.key("writeMask", x.write_mask, 0xF);
}

static void fields(JsonValue& json, StencilFace& x) {
  json.key("compare", x.comparison, Comparison::always);
  json.key("failOp", x.fail, StencilOperation::keep);
  json.key("depthFailOp", x.depth_fail, StencilOperation::keep);
  json.key("passOp", x.pass, StencilOperation::keep);
}

// A GPURenderPassDepthStencilAttachment and its GPUDepthStencilState in one.
static void fields(JsonValue& json, DepthTarget& x) {
  json.key("view", x.attachment);
  json.maybe("resolveTarget", x.resolve);
  load_and_store(json, {"depthLoadOp", "depthClearValue", "depthStoreOp"}, x.clear, x.store);
  json.key("depthCompare", x.comparison, Comparison::always);
  json.key("depthWriteEnabled", x.write, false);
  json.key("depthBias", x.bias.constant, 0);
  json.key("depthBiasSlopeScale", x.bias.slope, 0);
  json.key("depthBiasClamp", x.bias.clamp, 0);

  StencilState stencil = x.stencil.value_or(StencilState{});
  load_and_store(json, {"stencilLoadOp", "stencilClearValue", "stencilStoreOp"}, stencil.clear,
                 stencil.store);
  json.key("stencilFront", stencil.front, {});
  json.key("stencilBack", stencil.back, {});
  json.key("stencilReadMask", stencil.read_mask, ~0U);
  json.key("stencilWriteMask", stencil.write_mask, ~0U);
  json.key("stencilReference", stencil.reference, 0);
  x.stencil = stencil == StencilState{} ? std::nullopt : std::optional(stencil);
}

template <typename Rectangle>
  requires std::is_same_v<Rectangle, Viewport> || std::is_same_v<Rectangle, Area>
static void fields(JsonValue& json, Rectangle& x) {
  json.key("x", x.x, 0);
  json.key("y", x.y, 0);
  json.key("width", x.width);
  json.key("height", x.height);
}

// Its targets come first, so that they are known even if the rest is flawed.
static void fields(JsonValue& json, Draw& x) {
  json.maybe("colorAttachments", x.colors);
  json.maybe("depthStencilAttachment", x.depth);
  json.maybe("bindings", x.bindings);
  json.maybe("immediates", x.immediates);
  json.maybe("vertexBuffers", x.vertex_buffers);
  json.maybe("indexBuffer", x.indices);
  json.key(x.indices ? "indexCount" : "vertexCount", x.vertex_count, 0);
  json.key(x.indices ? "firstIndex" : "firstVertex", x.first_vertex, 0);
  if (x.indices) {
    json.key("baseVertex", x.indices->base_vertex, 0);
  }
  json.key("instanceCount", x.instance_count, 1);
  json.key("firstInstance", x.first_instance, 0);
  json.maybe("indirect", x.indirect);
  json.group("primitive", [&](JsonValue& primitive) {
    primitive.key("topology", x.topology, Topology::triangle_list);
    primitive.key("cullMode", x.cull, CullMode::none);
    primitive.key("frontFace", x.front_face, FrontFace::ccw);
    primitive.key("unclippedDepth", x.unclipped_depth, false);
  });
  json.group("multisample", [&](JsonValue& multisample) {
    multisample.key("mask", x.sample_mask, ~0U);
    multisample.key("alphaToCoverageEnabled", x.alpha_to_coverage, false);
  });
  json.maybe("viewport", x.viewport);
  json.key("minDepth", x.min_depth, 0);
  json.key("maxDepth", x.max_depth, 1);
  json.maybe("scissorRect", x.scissor);
  json.key("blendConstant", x.blend_constant, {});
}

// ---- Other calls

static void fields(JsonValue& json, Dispatch& x) {
  json.maybe("bindings", x.bindings);
  json.maybe("immediates", x.immediates);
  json.key("workgroupCount", x.workgroups, {1, 1, 1});
  json.maybe("indirect", x.indirect);
}

static void fields(JsonValue& json, std::variant<RowsInBuffer, TexelOrigin>& end) {
  if (json.has("texture")) {
    end = TexelOrigin{};
  }
  if (auto* texels = std::get_if<TexelOrigin>(&end)) {
    json.key("texture", texels->texture);
    json.key("mipLevel", texels->level, 0);
    json.key("origin", texels->origin, {});
    json.key("aspect", texels->aspect, Aspect::all);
    return;
  }
  auto& rows = std::get<RowsInBuffer>(end);
  json.key("buffer", rows.buffer);
  json.key("offset", rows.offset, 0);
  json.key("bytesPerRow", rows.bytes_per_row, 0);
  json.key("rowsPerImage", rows.rows_per_image, 0);
}

static void fields(JsonValue& json, Copy& x) {
  json.key("source", x.from);
  json.key("destination", x.to);
  json.key("size", x.bytes, 0);
  json.key("copySize", x.extent, {1, 1, 1});
}

static void fields(JsonValue& json, Clear& x) {
  fields(json, x.resource);
  json.key("offset", x.offset, 0);
  json.maybe("size", x.size);
  fields(json, x.view);
  json.key("clearValue", x.value, {});
}

static void fields(JsonValue& json, IndexCall& x) {
  size_t kind = x.call.index();
  json.choice("kind", kind, {"draw", "dispatch", "copy", "clear"});
  if (json.reading()) {
    x.call = std::array<JobCall, 4>{Draw{}, Dispatch{}, Copy{}, Clear{}}[kind];
  }
  json.maybe("label", x.label);
  json.maybe("group", x.notes.group);
  json.maybe("omitted", x.notes.omitted);
  json.maybe("markers", x.notes.markers);
  json.maybe("bindGroups", x.notes.bind_groups);
  json.key("refused", x.notes.refused, false);
  json.key("once", x.once, false);
  if (std::holds_alternative<Draw>(x.call)) {
    json.group("vertex", [&](JsonValue& stage) { fields(stage, x.first); });
    json.group("fragment", [&](JsonValue& stage) { fields(stage, x.fragment); });
    json.choice("opens", x.opens_vertex, {"fragment", "vertex"});
  } else if (std::holds_alternative<Dispatch>(x.call)) {
    json.key("compute", x.first);
  }
  noting_flaw(json, x.flaw, [&] { std::visit([&](auto& call) { fields(json, call); }, x.call); });
}

// ---- The whole

static void fields(JsonValue& json, DeviceInfo& x) {
  json.maybe("name", x.name);
  json.maybe("kind", x.kind);
  json.maybe("driver", x.driver);
  json.maybe("vulkanVersion", x.vulkan_version);
  json.maybe("loopLimit", x.loop_limit);
  json.maybe("features", x.features);
  json.maybe("limits", x.limits);
}

static void fields(JsonValue& json, LoweringOptions& x) {
  json.key("target", x.target, Target::vulkan);
  json.maybe("entryPoint", x.entry);
  json.maybe("constants", x.overrides);
  json.maybe("skip", x.skip);
  json.maybe("with", x.with);
  json.maybe("until", x.until);
  json.key("optimise", x.optimise, false);
  json.maybe("immediateOffsets", x.immediate_offsets);
}

static void fields(JsonValue& json, RecordedSelection& x) {
  json.maybe("call", x.call);
  json.maybe("step", x.step);
  json.maybe("pixel", x.pixel);
  json.maybe("line", x.line);
}

static void fields(JsonValue& json, RecordedLink& x) {
  json.maybe("dialect", x.options.dialect);
  json.maybe("definitions", x.options.definitions);
  json.maybe("string", x.options.string);
  json.key("screen", x.options.screen, LinkOptions{}.screen);
  json.key("checksum", x.own_checksum);
  json.key("files", x.files);
}

static void fields(JsonValue& json, CaptureOrigin& x) {
  json.maybe("page", x.page);
  json.maybe("browser", x.browser);
  json.maybe("frame", x.frame);
  json.key("edited", x.edited, false);
}

static void fields(JsonValue& json, RecordingIndex& x) {
  json.group("device", [&](JsonValue& device) { fields(device, x.rest.device); });
  json.group("options", [&](JsonValue& options) {
    fields(options, x.rest.options);
    options.key("everyCall", x.rest.every_call, false);
    options.key("discard", x.rest.discard, DiscardMode::kill);
    options.maybe("loopBudget", x.loop_budget);
  });
  json.key("selection", x.rest.selection, {});
  json.maybe("link", x.rest.link);
  json.maybe("linkedText", x.linked_text);
  json.key("lasts", x.lasts, false);
  json.maybe("carried", x.carried);
  json.maybe("capture", x.capture);
  json.maybe("omitted", x.omitted);
  json.maybe("picture", x.picture);
  json.maybe("canvases", x.canvases);
  json.maybe("sources", x.sources);
  json.maybe("buffers", x.buffers);
  json.maybe("textures", x.textures);
  json.maybe("samplers", x.samplers);
  json.key("calls", x.calls);
  json.maybe("blobs", x.blobs);
}

// Parsing takes memory by the value, so they are counted first. Those in strings count too.
static void check_index_size(std::string_view json) {
  const auto starts_value = [](char c) { return c == ',' || c == '[' || c == '{'; };
  if (json.size() > limits::index_bytes ||
      std::cmp_greater(std::ranges::count_if(json, starts_value), limits::index_values)) {
    throw MalformedArchive(fmt::format("its index is past the limit of {} MiB or {} values",
                                       limits::index_bytes >> 20U, limits::index_values));
  }
}

std::string index_text(RecordingIndex index) {
  nlohmann::json json;
  JsonValue(json, false).transfer(index);
  std::string text = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  check_index_size(text);
  return text;
}

RecordingIndex parse_index(std::string_view json) {
  check_index_size(json);
  nlohmann::json parsed = nlohmann::json::parse(json, nullptr, false);
  if (parsed.is_discarded()) {
    throw MalformedArchive("its index is not one line of JSON");
  }
  RecordingIndex index;
  JsonValue(parsed, true).transfer(index);
  return index;
}

}  // namespace shadestep
