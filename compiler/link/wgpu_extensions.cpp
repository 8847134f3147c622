// Finds what only wgpu has. No standard WGSL does the same, so it is refused by name.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "compiler/link/bevy.h"
#include "compiler/syntax/lexer.h"
#include "compiler/syntax/old_spelling.h"

namespace shadestep::linking {
namespace {

struct WgpuExtension {
  std::string_view name;
  std::string_view words;        // Each stands between spaces.
  bool is_in_attribute = false;  // Anywhere else, they are just names.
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
    {"mesh shaders", " wgpu_mesh_shader task_payload "},
    {"cooperative matrices", " wgpu_cooperative_matrix coop_mat8x8 coop_mat16x16 "},
    {"multiview", " view_index ", true},
    {"barycentric coordinates", " barycentric barycentric_no_perspective per_vertex ", true},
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

struct ExtensionUse {
  const WgpuExtension* extension;
  Span span;
  std::string_view word;

  std::string message() const {
    return fmt::format(
        "'{}' needs wgpu's extension for {}, which is not standard WGSL and is not supported", word,
        extension->name);
  }
};

// The first of each extension.
std::vector<ExtensionUse> find_extension_uses(std::string_view wgsl) {
  NameTable names;
  const std::vector<Token> tokens = tokenize(wgsl, names);
  std::vector<bool> settled = own_names(tokens, names);
  std::vector<ExtensionUse> uses;
  for (size_t i = 1; i + 1 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool is_in_attribute = i >= 3 && tokens[i - 3].kind == TokenKind::at &&
                                 tokens[i - 1].kind == TokenKind::open_paren;
    if (is_word(token.kind)
            ? (settled[token.name] && !is_in_attribute) || tokens[i - 1].kind == TokenKind::period
            : token.kind != TokenKind::malformed_number) {
      continue;
    }
    const std::string_view word = wgsl.substr(token.span.begin, token.span.size());
    settled[token.name] = word != "atomic";
    const WgpuExtension* extension = extension_with(as_extension_word(word, token, tokens[i + 1]));
    if (extension != nullptr && extension->is_in_attribute == is_in_attribute &&
        std::ranges::count(uses, extension, &ExtensionUse::extension) == 0) {
      uses.push_back({extension, token.span, word});
    }
  }
  return uses;
}

}  // namespace

bool refuse_wgpu_extensions(Linking& linking, const MappedText& wgsl) {
  const std::vector<ExtensionUse> uses = find_extension_uses(wgsl.text());
  for (const ExtensionUse& use : uses) {
    linking.mark_unsupported();
    linking.error(wgsl.origin(use.span), use.message());
  }
  return !uses.empty();
}

void name_wgpu_extensions(Linked& plain, ModuleFinder& finder) {
  // A refusal has to be quick.
  constexpr size_t searched_bytes = 1U << 20U;
  const std::string_view text = plain.wgsl ? *plain.wgsl : plain.source->text();
  std::vector<Diagnostic>& diagnostics = plain.checked.diagnostics;
  for (const ExtensionUse& use : find_extension_uses(text.substr(0, searched_bytes))) {
    const Span span = plain.wgsl ? plain.origin(use.span) : use.span;
    const auto error = std::ranges::find_if(diagnostics, [&](const Diagnostic& each) {
      return each.severity == Severity::error && each.span.contains(span.begin);
    });
    if (error != diagnostics.end()) {
      error->labels.push_back({{}, use.message()});
      plain.unsupported |=
          use.word.starts_with("wgpu_") || finder.uses_bevy(plain.files.back()->path);
    }
  }
}

MappedText respell_push_constants(Linking& linking, MappedText wgsl) {
  Splices splices;
  for (const Span word : find_push_constants(wgsl.text())) {
    splices.push_back({word, "immediate", word});
    const FileSpan at = wgsl.origin(word);
    linking.warn(at, "'push_constant' is wgpu's old name for 'immediate': linking writes that");
    linking.note(LinkEdit::Kind::repaired, at,
                 "Only wgpu has 'push_constant', so linking writes 'immediate'.");
  }
  return splices.empty() ? std::move(wgsl) : spliced(wgsl, std::move(splices));
}

}  // namespace shadestep::linking
