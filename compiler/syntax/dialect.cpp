#include "compiler/syntax/dialect.h"

#include <algorithm>
#include <array>
#include <vector>

#include "compiler/syntax/lexer.h"

namespace shadestep {
namespace {

// Evidence is a list of patterns with `,` between them. A pattern is a run of tokens with spaces
// between them, where `a|b` is either token, `*` any identifier, and `%` any number.
struct DialectSign {
  std::string_view message;
  std::string_view advice;
  std::string_view evidence;
  // Its evidence counts only in a text with no `fn`, since WGSL could hold the same words by
  // mistake.
  bool is_other_language = false;
};

constexpr std::string_view link_first =
    "this text must be linked first; --dialect chooses how, and 'wgsl' there links nothing";

// The first that has evidence wins.
constexpr auto dialects = std::to_array<DialectSign>({
    {"this is GLSL, not WGSL", "translate it to WGSL first, for example with naga",
     "# version %,layout ( location|binding|set|std140|std430|local_size_x|push_constant,"
     "gl_Position|gl_FragColor|gl_FragCoord|gl_GlobalInvocationID,precision highp|mediump|lowp,"
     "void mainImage,uniform|varying|in|out vec2|vec3|vec4|mat3|mat4|sampler2D *",
     true},
    {"this is Metal Shading Language, not WGSL", "translate it to WGSL first",
     "metal_stdlib,namespace metal", true},
    {"this is HLSL, not WGSL", "translate it to WGSL first, for example with Slang",
     "cbuffer *,: register (,[ numthreads,: SV_Target|SV_TARGET|SV_Position|SV_POSITION|SV_Target0,"
     "float2|float3|float4|float4x4|Texture2D|SamplerState *,RWStructuredBuffer|StructuredBuffer <",
     true},
    // HLSL can have this too, so it comes after HLSL's own evidence.
    {"this is GLSL, not WGSL", "translate it to WGSL first, for example with naga", "void main (",
     true},
    {"WGSL has no '#' directives", link_first,
     "# import|define_import_path|include|define|if|ifdef|ifndef|else|endif|pragma|storage|"
     "workgroup_count|dispatch_count|dispatch_once|data,# { * }"},
    {"WGSL has no imports or conditions, as WESL has", link_first,
     "import *|package|super :,import {,@ if|elif (,@ else,package|super : :"},
    {"this is a template: its placeholders must be filled in before it is WGSL",
     "open the text that your program passes to createShaderModule, or make each placeholder an "
     "'override'",
     "$ {,{ { * } },{ { * . * } }"},
    {"this is WGSL's syntax from before 2023, which browsers no longer accept",
     "write '[[stage(vertex)]]' as '@vertex', other '[[name(...)]]' as '@name(...)' and 'type' as "
     "'alias', drop '[[block]]', and put ',' between a struct's members",
     "[ [ stage|block|group|binding|location|builtin|stride|offset|override,@ stage (,type * ="},
});

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t begin = 0; begin <= text.size();) {
    const size_t end = std::min(text.find(separator, begin), text.size());
    parts.push_back(text.substr(begin, end - begin));
    begin = end + 1;
  }
  return parts;
}

class DialectMatcher {
 public:
  explicit DialectMatcher(std::string_view text) : text_(text), tokens_(tokenize(text, names_)) {
    for (size_t i = 0; i + 1 < tokens_.size(); ++i) {
      by_first_byte_[static_cast<uint8_t>(text[tokens_[i].span.begin])].push_back(
          static_cast<uint32_t>(i));
    }
  }

  // The earliest place where any of the patterns matches.
  std::optional<Span> find(std::string_view evidence) const {
    std::optional<Span> earliest;
    for (const std::string_view pattern : split(evidence, ',')) {
      TokenPattern steps;
      for (const std::string_view step : split(pattern, ' ')) {
        steps.push_back(split(step, '|'));
      }
      for (const std::string_view first : steps[0]) {
        const std::optional<Span> found = find_starting(first, steps);
        earliest = found && (!earliest || found->begin < earliest->begin) ? found : earliest;
      }
    }
    return earliest;
  }

 private:
  using TokenPattern = std::vector<std::vector<std::string_view>>;

  bool matches(const Token& token, std::string_view choice) const {
    return text_.substr(token.span.begin, token.span.size()) == choice ||
           (choice == "*" && token.kind == TokenKind::identifier) ||
           (choice == "%" && token.kind == TokenKind::integer);
  }

  std::optional<Span> find_starting(std::string_view first, const TokenPattern& steps) const {
    for (const uint32_t start : by_first_byte_[static_cast<uint8_t>(first[0])]) {
      size_t count = matches(tokens_[start], first) ? 1 : 0;
      while (
          count > 0 && count < steps.size() &&
          std::ranges::any_of(
              steps[count],
              [&](std::string_view choice) { return matches(tokens_[start + count], choice); })) {
        ++count;
      }
      if (count == steps.size()) {
        return Span{tokens_[start].span.begin, tokens_[start + count - 1].span.end};
      }
    }
    return std::nullopt;
  }

  std::string_view text_;
  NameTable names_;
  std::vector<Token> tokens_;
  std::array<std::vector<uint32_t>, 256> by_first_byte_;
};

}  // namespace

std::optional<Diagnostic> recognise_dialect(std::string_view text) {
  // Evidence lies near the top, and a refusal has to be quick.
  constexpr size_t searched_bytes = 1U << 20U;
  const DialectMatcher matcher(text.substr(0, searched_bytes));
  const bool has_function = matcher.find("fn *").has_value();
  for (const DialectSign& dialect : dialects) {
    if (dialect.is_other_language && has_function) {
      continue;
    }
    if (const std::optional<Span> span = matcher.find(dialect.evidence)) {
      return Diagnostic{Severity::error,
                        *span,
                        std::string(dialect.message),
                        {{{}, std::string(dialect.advice)}}};
    }
  }
  return std::nullopt;
}

}  // namespace shadestep
