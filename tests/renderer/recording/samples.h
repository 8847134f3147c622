// Recordings as another program would write them from the manual, and mutations of them that keep
// their checksums right.

#pragma once

#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <vector>

#include "renderer/recording/early_versions.h"

namespace shadestep::test {

// It uses every key.
inline nlohmann::json sample_index() {
  return nlohmann::json::parse(R"({
  "device": {"name": "A browser", "kind": "other", "driver": "1.0", "vulkanVersion": "1.3",
             "loopLimit": 9, "features": {"a": true}, "limits": {"b": 4}},
  "options": {"target": "glsl", "entryPoint": "fs", "constants": {"k": 2}, "skip": ["robustness"],
              "with": ["std140"], "until": "glsl", "immediateOffsets": {"m": 8}, "everyCall": true,
              "discard": "demote", "loopBudget": 500},
  "selection": {"call": 1, "step": "std140", "pixel": [3, 2], "line": 1},
  "link": {"dialect": "c", "definitions": {"A": "1", "B": null}, "string": "s", "screen": [4, 4],
           "checksum": 18446744073709551615, "files": 2},
  "linkedText": 0,
  "lasts": true,
  "carried": [{"from": {"buffer": 1}, "to": {"buffer": 0}}, {"from": {"texture": 0}, "to": {"texture": 0}}],
  "picture": 0,
  "sources": [{"label": "a.wgsl", "contents": 0}, {"label": "b.wgsl", "contents": 0}],
  "buffers": [{"label": "data", "contents": 1}, {"label": "out", "contents": 2, "result": 1}],
  "textures": [
    {"label": "canvas", "format": "bgra8unorm", "size": [4, 4, 1], "result": 3},
    {"label": "many", "format": "bgra8unorm", "size": [4, 4, 1], "sampleCount": 4},
    {"label": "z", "format": "depth24plus-stencil8", "size": [4, 4, 1], "sampleCount": 4},
    {"label": "sky", "format": "rgba16float", "size": [2, 2, 6], "mipLevelCount": 2,
     "textureBindingViewDimension": "cube", "linear": true},
    {"label": "fog", "format": "rgba8unorm", "dimension": "3d", "size": [4, 2, 2], "contents": 3}],
  "samplers": [{"magFilter": "linear", "minFilter": "linear", "mipmapFilter": "linear",
                "addressModeU": "repeat", "addressModeV": "mirror-repeat", "addressModeW": "repeat",
                "lodMinClamp": 1, "lodMaxClamp": 2, "maxAnisotropy": 4, "compare": "less"}],
  "calls": [
    {"kind": "dispatch", "label": "step", "once": true,
     "compute": {"module": 0, "entryPoint": "cs", "constants": {"7": 0.5}},
     "bindings": [{"group": 0, "binding": 1, "type": "storage", "buffer": 1, "offset": 256, "size": 16}],
     "immediates": [1, 2, 3, 4], "workgroupCount": [2, 1, 1], "indirect": {"buffer": 0, "offset": 4}},
    {"label": "scenery", "opens": "vertex",
     "vertex": {"module": 0, "entryPoint": "vs"}, "fragment": {"module": 1, "entryPoint": "fs"},
     "bindings": [{"group": 0, "binding": 0, "buffer": 0},
                  {"group": 1, "binding": 0, "type": "sampler", "sampler": 0},
                  {"group": 1, "binding": 1, "type": "texture", "texture": 3, "dimension": "2d-array",
                   "format": "rgba16float", "baseMipLevel": 1, "mipLevelCount": 1,
                   "baseArrayLayer": 2, "arrayLayerCount": 3}],
     "vertexBuffers": [{"buffer": 0, "offset": 8, "arrayStride": 8, "stepMode": "instance",
                        "attributes": [{"shaderLocation": 2, "offset": 4, "format": "unorm8x4"}]}],
     "indexBuffer": {"buffer": 0, "offset": 16, "indexFormat": "uint16"},
     "indexCount": 3, "firstIndex": 1, "baseVertex": -1, "instanceCount": 2, "firstInstance": 1,
     "primitive": {"topology": "line-strip", "cullMode": "back", "frontFace": "cw", "unclippedDepth": true},
     "multisample": {"mask": 5, "alphaToCoverageEnabled": true},
     "viewport": {"x": 0.5, "y": 1, "width": 3, "height": 2}, "minDepth": 0.25, "maxDepth": 0.5,
     "scissorRect": {"x": 1, "y": 1, "width": 2, "height": 2}, "blendConstant": [1, 0, 0, 1],
     "colorAttachments": [{"location": 0, "view": {"texture": 1, "format": "bgra8unorm-srgb"},
       "resolveTarget": {"texture": 0, "format": "bgra8unorm-srgb"}, "loadOp": "clear",
       "clearValue": [0, 0.5, "Infinity", 1], "storeOp": "discard", "writeMask": 7,
       "blend": {"color": {"srcFactor": "constant", "dstFactor": "one-minus-src-alpha"},
                 "alpha": {"dstFactor": "one", "operation": "max"}}}],
     "depthStencilAttachment": {"view": {"texture": 2}, "depthLoadOp": "clear", "depthClearValue": 1,
       "depthStoreOp": "discard", "depthCompare": "less", "depthWriteEnabled": true, "depthBias": -2,
       "depthBiasSlopeScale": 1.5, "depthBiasClamp": 0.25, "stencilLoadOp": "clear",
       "stencilClearValue": 3, "stencilStoreOp": "discard", "stencilReference": 1,
       "stencilFront": {"compare": "equal", "failOp": "zero", "depthFailOp": "invert"},
       "stencilBack": {"passOp": "increment-wrap"}, "stencilReadMask": 15, "stencilWriteMask": 3}},
    {"kind": "copy", "source": {"buffer": 0, "offset": 4, "bytesPerRow": 256, "rowsPerImage": 1},
     "destination": {"texture": 4, "origin": [1, 0, 1]}, "copySize": [2, 1, 1]},
    {"kind": "copy", "source": {"buffer": 0}, "destination": {"buffer": 1, "offset": 8}, "size": 8},
    {"kind": "clear", "buffer": 1, "offset": 4, "size": 4},
    {"kind": "clear", "texture": 2, "aspect": "stencil-only", "clearValue": [0, 2, 0, 0]},
    {"colorAttachments": [{"location": 0, "view": {"texture": 3, "baseMipLevel": 1, "baseArrayLayer": 5}}]}],
  "blobs": [{"size": 7}, {"size": 512, "stored": 2}, {"size": 512, "stored": 0},
            {"size": 64, "stored": 12, "compression": "deflate"}]})");
}

// The last is 64 letters `a` in zlib's format.
inline std::string sample_blobs() {
  return std::string("// WGSL\x01\x02\x78\x9c\x4b\x4c\xa4\x0c\x00\x00\x14\x8d\x18\x41", 21);
}

template <typename Sum>
std::string with_sum(std::string bytes, Sum sum) {
  return bytes.append(reinterpret_cast<const char*>(&sum), sizeof sum);
}

inline std::string recording_file(const std::string& index,
                                  const std::string& blobs = sample_blobs()) {
  const std::string bytes = "Shadestep recording, version 3\n" + index + "\n" + blobs;
  uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<uint8_t>(byte);
    for (int bit = 0; bit < 8; ++bit) {
      crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
    }
  }
  return with_sum(bytes, ~crc);
}

class RecordingMutator {
 public:
  explicit RecordingMutator(uint32_t seed) : random_(seed) {}

  // Values of the index are changed, dropped or copied from elsewhere in it. Now and then, bytes
  // are.
  std::string mutant(nlohmann::json index) {
    for (size_t left = 1 + below(3); left > 0; --left) {
      const nlohmann::json other = any_value(index);
      nlohmann::json& value = any_value(index);
      if (value.is_structured() && !value.empty() && below(2) == 0) {
        value.erase(std::next(value.begin(), static_cast<ptrdiff_t>(below(value.size()))));
      } else if (value.is_array() && !value.empty()) {
        value.push_back(nlohmann::json(value[below(value.size())]));
      } else {
        value = replacement(value, other);
      }
    }
    const size_t part = below(16);
    return recording_file(part == 0 ? with_bytes_changed(index.dump()) : index.dump(),
                          part == 1 ? with_bytes_changed(sample_blobs()) : sample_blobs());
  }

  // Of a file of version 1 or 2.
  std::string early_mutant(const std::string& file) {
    const size_t start = file.find('\n') + 1;
    const std::string body = with_bytes_changed(file.substr(start, file.size() - start - 8));
    return with_sum(file.substr(0, start) + body, early_checksum(Blob::of(body).bytes()));
  }

 private:
  size_t below(size_t count) { return random_() % count; }

  uint64_t edge_number() {
    return below(2) == 0 ? below(9) : (uint64_t{1} << below(64)) * (1 + below(2)) - below(2);
  }

  nlohmann::json& any_value(nlohmann::json& index) {
    std::vector<nlohmann::json*> values{&index};
    for (size_t i = 0; i < values.size(); ++i) {
      if (values[i]->is_structured()) {
        for (nlohmann::json& inner : *values[i]) {
          values.push_back(&inner);
        }
      }
    }
    return *values[below(values.size())];
  }

  nlohmann::json replacement(const nlohmann::json& value, const nlohmann::json& other) {
    static const nlohmann::json odd = nlohmann::json::parse(
        R"([null, -1, 1e300, -0.5, "NaN", "", "/a/../b", "\u0000", [], {}, true, "1d", "3d", "cube-array", "copy"])");
    if (below(4) == 0) {
      return below(2) == 0 ? other : odd[below(odd.size())];
    }
    const Spellings formats = spellings(TextureFormat{});
    if (value.is_string() && from_spelling<TextureFormat>(value.get<std::string>())) {
      return formats[below(formats.size())];
    }
    return value.is_number() ? nlohmann::json(edge_number()) : other;
  }

  std::string with_bytes_changed(std::string bytes) {
    for (size_t left = 1 + below(2); left > 0 && !bytes.empty(); --left) {
      const size_t at = below(bytes.size());
      const std::string number = with_sum("", edge_number()).substr(0, size_t{1} << below(4));
      bytes.replace(at, below(8) == 0 ? below(16) : number.size(), number);
    }
    return bytes;
  }

  std::mt19937 random_;
};

}  // namespace shadestep::test
