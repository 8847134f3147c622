#include "compiler/link/toy_prelude.h"

#include <fmt/format.h>

#include <ranges>
#include <utility>

#include "compiler/link/pieces.h"

namespace shadestep::linking {
namespace {

struct PreludeEntry {
  std::string name;
  std::string text;
};

void add_toy_aliases(std::vector<PreludeEntry>& entries) {
  const auto alias = [&](const std::string& name, const std::string& type) {
    entries.push_back({name, fmt::format("alias {} = {};\n", name, type)});
  };
  for (const auto& [name, type] :
       {std::pair{"int", "i32"}, {"uint", "u32"}, {"float", "f32"}, {"bool", "bool"}}) {
    if (name != std::string_view(type)) {
      alias(name, type);
    }
    for (int n = 2; n <= 4; ++n) {
      alias(fmt::format("{}{}", name, n), fmt::format("vec{}<{}>", n, type));
    }
  }
  for (int columns = 2; columns <= 4; ++columns) {
    for (int rows = 2; rows <= 4; ++rows) {
      alias(fmt::format("float{}x{}", columns, rows), fmt::format("mat{}x{}<f32>", columns, rows));
    }
  }
}

// Each comes after those that it uses.
std::vector<PreludeEntry> prelude_entries(const std::vector<std::string>& sliders,
                                          std::string_view pass_format) {
  std::string members;
  for (const std::string& slider : sliders) {
    members += fmt::format("  {}: f32,\n", slider);
  }
  std::vector<PreludeEntry> entries;
  add_toy_aliases(entries);
  entries.insert(
      entries.end(),
      {{"Time", "struct Time { elapsed: f32, delta: f32, frame: u32 }\n"},
       {"Mouse",
        "struct Mouse { pos: vec2i, zoom: f32, click: i32, start: vec2i, delta: vec2i }\n"},
       {"Custom",
        fmt::format("struct Custom {{\n{}}}\n", sliders.empty() ? "  _none: f32,\n" : members)},
       {"DispatchInfo", "struct DispatchInfo { id: u32 }\n"}});

  int binding = 2;  // The first two are for `#storage`.
  const auto bind = [&](const char* space, const char* name, std::string_view type) {
    entries.push_back({name, fmt::format("@group(0) @binding({}) var{} {}: {};\n", binding++, space,
                                         name, type)});
  };
  bind("<uniform>", "time", "Time");
  bind("<uniform>", "mouse", "Mouse");
  bind("<uniform>", "_keyboard", "array<vec4u, 2>");
  bind("<uniform>", "custom", "Custom");
  bind("<uniform>", "dispatch", "DispatchInfo");
  bind("", "screen", "texture_storage_2d<rgba16float, write>");
  bind("", "pass_in", "texture_2d_array<f32>");
  bind("", "pass_out", fmt::format("texture_storage_2d_array<{}, write>", pass_format));
  bind("", "channel0", "texture_2d<f32>");
  bind("", "channel1", "texture_2d<f32>");
  for (const char* name : {"nearest", "bilinear", "trilinear", "nearest_repeat", "bilinear_repeat",
                           "trilinear_repeat"}) {
    bind("", name, "sampler");
  }

  entries.insert(entries.end(), {{"keyDown", R"(
fn keyDown(code: u32) -> bool {
  let word = code / 32u;
  return extractBits(_keyboard[word / 4u][word % 4u], code % 32u, 1u) != 0u;
}
)"},
                                 {"assert", R"(
// The site counts how often this fails. Here, put a breakpoint on the return.
fn assert(counter: i32, holds: bool) {
  if !holds {
    return;
  }
}
)"},
                                 {"passLoad", R"(
fn passLoad(layer: i32, texel: vec2i, level: i32) -> vec4f {
  return textureLoad(pass_in, texel, layer, level);
}
)"},
                                 {"passStore", R"(
fn passStore(layer: i32, texel: vec2i, value: vec4f) {
  textureStore(pass_out, texel, layer, value);
}
)"},
                                 {"passSampleLevelBilinearRepeat", R"(
fn passSampleLevelBilinearRepeat(layer: i32, uv: vec2f, level: f32) -> vec4f {
  return textureSampleLevel(pass_in, bilinear, fract(uv), layer, level);
}
)"}});
  return entries;
}

}  // namespace

std::string toy_prelude(std::set<std::string_view> names, const std::vector<std::string>& sliders,
                        std::string_view pass_format) {
  const std::vector<PreludeEntry> entries = prelude_entries(sliders, pass_format);
  std::string prelude;
  for (const PreludeEntry& entry : entries | std::views::reverse) {
    if (names.contains(entry.name)) {
      prelude.insert(0, entry.text);
      for (const Piece& piece : solid_pieces(entry.text)) {
        names.insert(piece.text);
      }
    }
  }
  return prelude;
}

std::string whole_toy_prelude() {
  std::string prelude;
  for (const PreludeEntry& entry : prelude_entries({}, "rgba16float")) {
    prelude += entry.text;
  }
  return prelude;
}

}  // namespace shadestep::linking
