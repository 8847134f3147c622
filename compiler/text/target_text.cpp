#include "compiler/text/target_text.h"

#include <fmt/format.h>

#include <charconv>
#include <spirv_cross/spirv_cross_error_handling.hpp>
#include <string_view>

#include "compiler/spirv/shape.h"
#include "compiler/text/bare_text.h"
#include "compiler/text/languages.h"
#include "compiler/text/library_call.h"
#include "compiler/text/line_map.h"

namespace shadestep {
namespace {

// The fewest digits for the same f32, even in a compiler that reads them as a double first.
std::string shortest(std::string_view number) {
  double exact = 0;
  std::from_chars(number.data(), number.data() + number.size(), exact);
  const auto single = static_cast<float>(exact);
  const std::string digits = fmt::format("{}", single);
  double reread = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), reread);
  const bool plain = digits.find('.') != std::string::npos && digits.find('e') == std::string::npos;
  return plain && single == exact && static_cast<float>(reread) == single ? digits
                                                                          : std::string(number);
}

// SPIRV-Cross writes 0.1 as 0.100000001490116119384765625.
std::string shorten_floats(std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  constexpr size_t longest_kept = 10;
  std::string result;
  size_t copied = 0;
  for (size_t dot = text.find('.'); dot != std::string_view::npos; dot = text.find('.', dot + 1)) {
    const size_t begin = text.find_last_not_of(digits, dot - 1) + 1;
    const size_t end = text.find_first_not_of(digits, dot + 1);
    if (begin < dot && end > dot + 1 && end - begin > longest_kept && text[end] != 'e') {
      result.append(text.substr(copied, begin - copied));
      result.append(shortest(text.substr(begin, end - begin)));
      copied = end;
    }
  }
  return result.append(text.substr(copied));
}

// With the directives that lead back to the module's instructions.
Outcome<std::string> translated(const SpirvModule& module, Target target, ForcedEdits edits) {
  const auto translate = target == Target::glsl   ? to_glsl
                         : target == Target::hlsl ? to_hlsl
                                                  : to_msl;
  try {
    Translation translation = translate(number_instructions(module), module, edits);
    translation.text = shorten_floats(translation.text);
    return packed(translation);
  } catch (const spirv_cross::CompilerError& error) {
    return Failure(FailureKind::unsupported,
                   fmt::format("SPIRV-Cross cannot write this shader as {}: {}",
                               rules_of(target).language, error.what()));
  }
}

Outcome<TargetText> mapped_text(const SpirvModule& module, Target target, ForcedEdits edits) {
  if (target == Target::vulkan) {
    return disassemble(module);
  }
  if (const std::optional<spirv::Excess> excess = spirv::excess_for_translation(module.words)) {
    const Node function = module.origins[excess->instruction];
    return Failure(FailureKind::unsupported, excess->message, function ? function.span() : Span{});
  }
  const Outcome<std::string> text =
      call_library("SPIRV-Cross", module.words, [&] { return translated(module, target, edits); });
  if (!text) {
    return text.failure();
  }
  return map_lines(unpacked(*text), module);
}

}  // namespace

Outcome<TargetText> target_text(const SpirvModule& module, Target target) {
  return mapped_text(module, target, ForcedEdits::find);
}

Outcome<std::string> bare_text(const SpirvModule& module, Target target) {
  Outcome<TargetText> text = mapped_text(module, target, ForcedEdits::skip);
  return text ? Outcome(std::move(text->text)) : text.failure();
}

}  // namespace shadestep
