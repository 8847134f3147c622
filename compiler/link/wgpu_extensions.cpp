// Finds what only wgpu has. No standard WGSL does the same, so it is refused by name.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "compiler/link/bevy.h"
#include "compiler/syntax/lexer.h"

namespace shadestep::linking {
namespace {

struct WgpuExtension {
  std::string_view name;
  std::string_view words;  // Each stands between spaces.
};

constexpr auto wgpu_extensions = std::to_array<WgpuExtension>({
    {"64-bit integers", " i64 u64 r64uint "},
    {"64-bit floats", " f64 "},
    {"texture atomics",
     " textureAtomicMin textureAtomicMax textureAtomicAdd textureAtomicAnd textureAtomicOr "
     "textureAtomicXor "},
    {"ray queries",
     " wgpu_ray_query wgpu_ray_query_vertex_return acceleration_structure ray_query RayDesc "
     "RayIntersection rayQueryInitialize rayQueryProceed rayQueryGetCommittedIntersection "},
    {"ray tracing pipelines", " wgpu_ray_tracing_pipeline "},
    {"binding arrays", " wgpu_binding_array binding_array "},
    {"push constants", " push_constant "},
    {"mesh shaders", " wgpu_mesh_shader task_payload "},
    {"cooperative matrices", " wgpu_cooperative_matrix coop_mat8x8 coop_mat16x16 "},
    {"multiview", " view_index "},
    {"barycentric coordinates", " barycentric barycentric_no_perspective per_vertex "},
    {"early depth tests", " early_depth_test "},
    {"subgroup barriers", " subgroupBarrier "},
});

const WgpuExtension* extension_with(std::string_view word) {
  const std::string between_spaces = fmt::format(" {} ", word);
  const auto* found = std::ranges::find_if(wgpu_extensions, [&](const WgpuExtension& extension) {
    return extension.words.find(between_spaces) != std::string_view::npos;
  });
  return found == wgpu_extensions.end() ? nullptr : found;
}

// By name: whether the shader gives it a meaning of its own somewhere.
std::vector<bool> own_names(std::span<const Token> tokens, const NameTable& names) {
  using enum TokenKind;
  std::vector<bool> own(names.size());
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    const TokenKind before = tokens[i - 1].kind;
    if (tokens[i + 1].kind == colon || before == fn || before == struct_ || before == alias ||
        before == const_ || before == override_ || before == let || before == var ||
        before == close_template) {
      own[tokens[i].name] = true;
    }
  }
  return own;
}

// The word of the table that a token amounts to: `1lu` is a u64, and `atomic` as an access mode
// allows textureAtomicMax.
std::string_view as_extension_word(std::string_view text, const Token& token, const Token& next) {
  if (token.kind == TokenKind::malformed_number) {
    return text.ends_with("lu") || text.ends_with("li") ? "u64" : text.ends_with("lf") ? "f64" : "";
  }
  return text == "atomic" && next.kind == TokenKind::close_template ? "textureAtomicMax" : text;
}

}  // namespace

bool refuse_wgpu_extensions(Linking& linking, const MappedText& wgsl) {
  NameTable names;
  const std::vector<Token> tokens = tokenize(wgsl.text(), names);
  std::vector<bool> settled = own_names(tokens, names);
  std::vector<const WgpuExtension*> used;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (is_word(token.kind) ? settled[token.name] : token.kind != TokenKind::malformed_number) {
      continue;
    }
    const auto text = std::string_view(wgsl.text()).substr(token.span.begin, token.span.size());
    settled[token.name] = text != "atomic";
    const WgpuExtension* extension = extension_with(as_extension_word(text, token, tokens[i + 1]));
    if (extension != nullptr && std::ranges::count(used, extension) == 0) {
      used.push_back(extension);
      linking.error(wgsl.origin(token.span),
                    fmt::format("'{}' needs wgpu's extension for {}, which is not standard WGSL "
                                "and is not supported",
                                text, extension->name));
    }
  }
  return !used.empty();
}

}  // namespace shadestep::linking
